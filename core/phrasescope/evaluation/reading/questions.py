"""Analogy files: four words a row, in sections that start with `: name` or are named in a fifth column."""

import re
from collections.abc import Sequence
from pathlib import Path

from phrasescope.errors import FileError
from phrasescope.evaluation.data_sets import Analogies, Question
from phrasescope.evaluation.reading.sheet import has_number, is_comment, split_odd_spaces, spread
from phrasescope.text.tables import Row

_HEADER_CELL = re.compile(
    r"([a-d]|(word|w|term|phrase|词语?)[ _]?[1-4a-d])[*'′]?"
    r"|rating|answer|expected|target|category|section|type|relation|答案|类别",
    re.IGNORECASE,
)
_HEADING_MARKS = (":", "：")
_MOST_TITLE_ROWS = 3


def holds_questions(rows: Sequence[Row]) -> bool:
    """Whether most rows are four words, perhaps with a section's name or a running number."""
    body = [
        row.cells
        for row in map(split_odd_spaces, spread(rows))
        if not is_comment(row) and not _is_heading(row)
    ]
    if 2 * sum(len(cells) == 4 for cells in body) > len(body) and any(map(_is_heading, rows)):
        return True
    worded = [cells for cells in body if len(cells) in (4, 5) and not has_number(cells[-4:])]
    numbered = [cells[0] for cells in worded if has_number(cells[:1])]
    is_running = all(map(str.isdigit, numbered)) and len(set(numbered)) == len(numbered)
    return 2 * len(worded) > len(body) and (is_running or 2 * len(numbered) < len(worded))


def read_questions(path: Path, rows: Sequence[Row]) -> Analogies:
    rows = [row if len(row.cells) > 1 else split_odd_spaces(row) for row in rows]
    # Words repeat, so this spares most rows the closer look.
    names = set(filter(_HEADER_CELL.fullmatch, {row.cells[-1] for row in rows}))
    rows = [row for row in rows if not is_comment(row) and not (row.cells[-1] in names and _is_header(row))]
    start = next((at for at, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]) if _is_heading(row)), 0)
    fives = [row.cells for row in rows if len(row.cells) == 5 and not _is_heading(row)]
    width = 5 if len(fives) > sum(len(row.cells) == 4 for row in rows) else 4
    label = _label_column(fives) if width == 5 else None
    questions: list[Question] = []
    section = ""
    for line, cells in rows[start:]:
        if cells[0].startswith(_HEADING_MARKS):
            section = " ".join(cells).lstrip(":： ")
        elif len(cells) != width or "" in cells:
            if questions or section:
                words = sum(map(bool, cells)) - (width - 4)
                raise FileError(path, f"an analogy is four words, and this row has {words}.", line)
        elif label is None:
            questions.append(Question._make([*cells, section]))
        else:
            group = section if cells[label].isdigit() else cells[label]
            questions.append(Question._make([*cells[:label], *cells[label + 1 :], group]))
    if not questions:
        raise FileError(
            path, "there are no analogies here: rows of four words, such as “man king woman queen”."
        )
    return Analogies(path.name, tuple(questions))


def _is_heading(row: Row) -> bool:
    return row.cells[0].startswith(_HEADING_MARKS)


def _is_header(row: Row) -> bool:
    names = [cell for cell in row.cells if cell]
    return len(names) >= 4 and all(map(_HEADER_CELL.fullmatch, names[-4:]))


def _label_column(rows: Sequence[Sequence[str]]) -> int:
    """The fifth column numbers the rows, or is the end one that varies less."""
    if all(cells[0].isdigit() for cells in rows):
        return 0
    return min((0, 4), key=lambda column: len({cells[column] for cells in rows}))
