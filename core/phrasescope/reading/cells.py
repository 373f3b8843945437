"""The cells of delimited text and of workbooks, the numbers that they spell, and rows of totals."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.errors import FileError, SettingError
from phrasescope.files import file_errors, zip_members
from phrasescope.limits import MAX_LINE_BYTES
from phrasescope.reading.source import Question, Source

#: Stands for any run of spaces and tabs.
BLANKS = " "
_SEPARATORS = ("|||", "\t", ";", ",", "|")
_SAMPLE_LINES = 200

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_BLANK_SEPARATED_CELL = re.compile(r'"([^"\s][^"]*)"(?![^ \t])|([^ \t]+)')
_NUMBER = re.compile(r"[+-]?(?:[0-9]++\.?|[0-9]*+([.,])[0-9]++)(?:[eE][+-]?[0-9]+)?")
_GROUPED_NUMBER = re.compile(r"[+-]?[0-9]{1,3}([,. '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)([.,])[0-9]+)?")
_ONE_GROUP = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")
_OTHER_MARK = {".": ",", ",": "."}

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))


class Row(NamedTuple):
    """`line` is where the row starts, counted from 1. Cells are stripped; empty ones at the end are gone."""

    line: int
    cells: list[str]


def row_of(line: int, cells: Iterable[str]) -> Row:
    stripped = list(map(str.strip, cells))
    while stripped and not stripped[-1]:
        stripped.pop()
    return Row(line, stripped)


def rows_of_lines(text: Iterable[str], path: Path, separator: str) -> Iterator[Row]:
    """Stream every row that holds anything. Titles, comments and the header are rows like any other."""
    lines = _bounded_lines(text, path)
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and _EXCEL_HINT.fullmatch(sample[0]):
        sample[0] = ""
    return _rows(chain(sample, lines), path, separator, _usual_width(sample, separator)[0])


def could_be_thousands(cell: str) -> str | None:
    """The mark in a number such as 1,234, which only the rest of its file can explain."""
    found = _ONE_GROUP.fullmatch(cell)
    return found[1] if found else None


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that a number shows its file to have, unless it `could_be_thousands`."""
    if plain := _NUMBER.fullmatch(cell.replace("−", "-")):
        return plain[1]
    grouped = _GROUPED_NUMBER.fullmatch(cell)
    return grouped[2] or _OTHER_MARK.get(grouped[1]) if grouped else None


def parse_number(cell: str, decimal: str | None = None) -> float | None:
    """The finite number that a cell spells, or None. `Table.number` knows a file's `decimal` mark."""
    if decimal and could_be_thousands(cell):
        cell = cell.replace(_OTHER_MARK[decimal], "")
    if cell.isalpha() or "_" in cell:
        return None
    try:
        number = float(cell)
    except ValueError:
        text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
        if not _NUMBER.fullmatch(text):
            grouped = _GROUPED_NUMBER.fullmatch(text)
            if grouped is None:
                return None
            text = text.replace(grouped[1], "")
        number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def find_separator(text: Iterable[str], path: Path) -> str:
    """The one that Excel's first line names, or that cuts the most lines evenly, or else `BLANKS`."""
    lines = list(islice(_bounded_lines(text, path), _SAMPLE_LINES))
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]
    lines = [line for line in lines if line.strip() and not line.startswith("#")] or lines
    if mark := next((mark for mark in "\t,;" if _has_cells_of_several_lines(lines, mark)), ""):
        return mark
    found = [mark for mark in _SEPARATORS if 2 * sum(mark in line for line in lines) >= max(len(lines), 1)]
    if "," in found and not any(re.search(r"(?<!\d),|,(?!\d)", line) for line in lines):
        # Every comma lies between digits: they are decimal commas if blanks cut the lines evenly.
        found.insert(found.index(","), BLANKS)
    regular = {mark: _usual_width(lines, mark)[1] for mark in found}
    return max((mark for mark in found if regular[mark]), key=regular.__getitem__, default=BLANKS)


def _has_cells_of_several_lines(lines: Sequence[str], separator: str) -> bool:
    """Whether quoted line breaks make even rows. Most lines may then lie inside a cell, with no separator."""
    with suppress(csv.Error):
        rows = list(csv.reader((line + "\n" for line in lines), delimiter=separator))
        # The sample may end inside the last row.
        widths = {len(row) for row in rows[:-1]}
        is_even = len(widths) == 1 and len(rows[-1]) <= min(widths) > 1
        return is_even and any("\n" in cell for row in rows if len(row) > 1 for cell in row)
    return False


def split_cells(line: str, separator: str) -> list[str]:
    """One line's cells. Quotes count only around a whole cell, so that a lone `"` can be a word."""
    if separator == BLANKS:
        if '"' not in line:
            return list(filter(None, line.replace("\t", " ").split(" ")))
        return [quoted or plain for quoted, plain in _BLANK_SEPARATED_CELL.findall(line)]
    if '"' not in line or separator == "|||":
        return line.split(separator)
    return _quoted_row(line, (), separator)[0]


def _quoted_row(line: str, following: Iterable[str], separator: str) -> tuple[list[str], int]:
    """The cells, and how many lines they take. Quotes that do not enclose cells are only text."""
    tidy = re.sub(rf'(?<!")" +(?={re.escape(separator)}|$)', '"', line)
    for lines in (chain([line], following), [tidy]):
        ended = (text + "\n" for text in lines)
        reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            return next(reader), reader.line_num
    return line.split(separator), 1


def _usual_width(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """The commonest number of cells above one, and how many lines have it."""
    widths = Counter(len(split_cells(line, separator)) for line in lines)
    del widths[0], widths[1]
    return widths.most_common(1)[0] if widths else (1, 0)


def _bounded_lines(lines: Iterable[str], path: Path) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if len(line) >= MAX_LINE_BYTES:
            raise FileError(path, f"a table's lines can hold {MAX_LINE_BYTES:,} characters at most.", number)
        # Joined files keep their byte-order marks, and old DOS programs end a file with Ctrl-Z.
        yield line.rstrip("\n\x1a").lstrip("\ufeff")


def _rows(lines: Iterator[str], path: Path, separator: str, width: int) -> Iterator[Row]:
    """A row takes several lines if a quoted cell holds line breaks."""
    number, searched = 1, 0

    def following(ahead: Iterator[str], is_whole: bool) -> Iterator[str]:
        nonlocal searched
        size = 0
        for at, text in enumerate(ahead, number + 1):
            searched, size = at, size + len(text) + 1
            if size >= MAX_LINE_BYTES:
                raise FileError(path, f"a quote is not closed within {MAX_LINE_BYTES:,} characters.", number)
            # Tab-separated files are mostly written without quoting: two whole rows are two rows.
            if is_whole and text.count("\t") == width - 1:
                return
            yield text

    while (line := next(lines, None)) is not None:
        # Lines that were searched in vain for a closing quote are not searched again.
        if '"' in line and separator not in (BLANKS, "|||") and number >= searched:
            lines, ahead = tee(lines)
            is_whole = separator == "\t" and line.count("\t") == width - 1
            cells, taken = _quoted_row(line, following(ahead, is_whole), separator)
            del ahead
            deque(islice(lines, taken - 1), 0)
        else:
            cells, taken = split_cells(line, separator), 1
        row = row_of(number, cells)
        if row.cells:
            yield row
        number += taken


if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(source: Source) -> bool:
    if source.member is not None:
        return False
    with file_errors(source.path), source.path.open("rb") as file:
        start = file.read(128) if file.seekable() else b""
    if start.startswith(_OLE_MAGIC):
        return source.path.suffix.lower() not in (".doc", ".ppt")
    if not start.startswith(b"PK"):
        return False
    members = zip_members(source.path)
    is_ods = "content.xml" in members and (_ODS_TYPE in start or source.path.suffix.lower() == ".ods")
    return is_ods or "xl/workbook.xml" in members or "xl/workbook.bin" in members


def read_sheet(source: Source) -> tuple[str, list[Row]]:
    """The name and rows of the chosen sheet, or of the only visible one that holds anything."""
    from python_calamine import SheetVisibleEnum

    with _opened(source) as book:
        name, sheet_named = source.sheet, partial(book.get_sheet_by_name, load_merged_cells=False)
        if name is None:
            shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            filled = [each for each in shown if sheet_named(each).height]
            if not filled:
                raise source.error("the workbook is empty.")
            if len(filled) > 1:
                doubt = f"which sheet holds the data? It could be {', '.join(filled)}."
                advice = f'Choose with --sheet "{filled[0]}", for example.'
                raise Question(source, doubt, "sheet", {each: each for each in filled}, advice)
            name = filled[0]
        elif name not in book.sheet_names:
            known = ", ".join(book.sheet_names)
            raise SettingError("sheet", f"{source.name} has no sheet “{name}”. It has {known}.")
        sheet = sheet_named(name)
        first_line = sheet.start[0] + 1 if sheet.start else 1
        rows = (
            row_of(line, map(_cell_text, cells)) for line, cells in enumerate(sheet.to_python(), first_line)
        )
        return name, [row for row in rows if row.cells]


@contextmanager
def _opened(source: Source) -> "Iterator[CalamineWorkbook]":
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        # Given a path, calamine would trust the name's ending.
        with file_errors(source.path):
            content = io.BytesIO(source.path.read_bytes())
        yield CalamineWorkbook.from_filelike(content)
    except CalamineError as error:
        raise source.error(f"this workbook cannot be read ({error}). Save it again, or as CSV.") from None


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        # A spreadsheet turns the words true and false into these.
        return str(value).lower()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


MOST_TOTALS = 8

_STATISTICS: dict[str, Callable[[Floats], float]] = {
    r"(grand |sub)?totals?|sum|合计|总计|总和": np.sum,
    r"(overall |grand )?(mean|average|avg)|overall|平均[值分数]?|均值": np.mean,
    r"median|中位数": np.median,
    r"min(imum)?|最小值": np.min,
    r"max(imum)?|最大值": np.max,
    r"sd|std|st\.? ?dev|standard deviation|标准差": lambda values: float(np.std(values, ddof=1)),
}
# What stands beside “Mean” or “Total” in a row that sums up. In “minimum wage” nothing does.
_SUMMED_UP = re.compile(
    r"\b(all|grand|ratings?|scores?|values?|similarity|pairs|items|deviation|dev|n/a)\b"
    r"|全部|所有|评分|(?:^| )[^\w ]+$|^(\w+)( \2)+$",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"(count|n)$|(count|source|notes?|n|注|来源|备注) ?[:=：]", re.IGNORECASE)


def is_total_label(label: str) -> bool:
    is_bare = any(re.fullmatch(rf"({name})\W*", label, re.IGNORECASE) for name in _STATISTICS)
    return is_bare or (len(label.split()) <= 5 and bool(_statistic(label) and _SUMMED_UP.search(label)))


def is_footnote(label: str) -> bool:
    return bool(_FOOTNOTE.match(label))


def total_rows(labels: Sequence[str], values: Floats) -> int:
    """How many rows at the end of `values` sum up the others. `labels` name the last rows; NaN is a gap."""
    for count in range(min(len(labels), len(values) - 2), 0, -1):
        foot = zip(labels[-count:], values[-count:], strict=True)
        if all(_sums_up(label, row, values[:-count]) for label, row in foot):
            # A word's own values may well be the least or greatest of a table, whereas a sum is no accident.
            return 0 if count == 1 and re.fullmatch("(min|max)(imum)?|median", labels[-1]) else count
    return 0


def _statistic(label: str) -> Callable[[Floats], float] | None:
    found = (
        call for name, call in _STATISTICS.items() if re.match(rf"({name})(?![\w-])", label, re.IGNORECASE)
    )
    return next(found, None)


def _sums_up(label: str, row: Floats, above: Floats) -> bool:
    statistic = _statistic(label)
    if statistic is None or np.isnan(row).all():
        return False
    # Cells are saved as they are shown, rounded, and in a sum their errors add up.
    rounding = 0.51 * 10.0 ** -_decimals(row[~np.isnan(row)])
    for stated, column in zip(row, above.T, strict=True):
        given = column[~np.isnan(column)].astype(np.float64)
        if np.isnan(stated) or len(given) < 2:
            continue
        slack = rounding * (2 * np.sqrt(len(given)) if statistic is np.sum else 1)
        if not np.isclose(stated, statistic(given), rtol=1e-4, atol=slack):
            return False
    return True


def _decimals(values: Floats) -> int:
    """How many the numbers were written with, from two to six."""
    exact = values.astype(np.float64)
    return next((n for n in range(2, 6) if np.allclose(exact.round(n), exact, rtol=1e-6, atol=0)), 6)
