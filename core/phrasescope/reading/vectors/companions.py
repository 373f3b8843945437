"""Word lists beside files of nothing but numbers, such as a NumPy matrix, and what else is said of a row."""

import json
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np

from phrasescope.arrays import Floats
from phrasescope.decoding import decoding
from phrasescope.errors import FileError
from phrasescope.files import COMPRESSED_ENDING, zip_members
from phrasescope.numerics.threads import cancellable
from phrasescope.progress import Progress
from phrasescope.reading.cells import Row, parse_number, split_cells
from phrasescope.reading.roles import Columns, Role, holds_numbers, settle
from phrasescope.reading.source import Question, Source
from phrasescope.reading.table import SAMPLE_ROWS, Table
from phrasescope.reading.vectors.collector import (
    Collector,
    counted,
    examples,
    first_non_finite,
    quoted,
    readable,
)
from phrasescope.spaces.space import Space


def _tells_rows_apart(table: Table, column: int) -> bool:
    return len(set(table.cells(column))) > 0.6 * len(table.sample)


WORD = Role("word", "words|tokens?|terms?|词|词语|单词", _tells_rows_apart)
COUNT = Role("count", "counts|freq|frequency|词频", holds_numbers, optional=True)

_HEADS_A_LIST = re.compile(
    f"word|{WORD.headers}|(key|label|name|title|text|phrase|item|tag)s?|category|class"
)
_GROUPED_COUNT = re.compile(r"[1-9][0-9]{0,2}([,.'\s][0-9]{3})+")
_LIST_ENDINGS = re.compile(r"\.(tsv|txt|csv|json|vocab|words|lst)(\.(gz|bz2|xz))?$")
_ENDINGS = re.compile(r"(\.[a-z]+)?(\.(gz|bz2|xz|zip))?$")
_NAMES_A_LIST = re.compile(r"meta(data)?|words?|vocab(ulary)?|labels?|tokens?|with|headers?|list")
_NAMES_VECTORS = re.compile(r"vec(tor)?s?|tensors?|emb(edding)?s?|matrix|weights")


def bare_name(name: str) -> str:
    return _ENDINGS.sub("", name, count=1)


def word_list_path(path: Path) -> Path:
    """Where the words of a Projector file are written."""
    return path.with_name(f"{Path(COMPRESSED_ENDING.sub('', path.name)).stem}_metadata.tsv")


def word_lists(source: Source) -> list[Source]:
    """The file that the user named, or else those beside the vectors whose names mark them as their words."""
    members = zip_members(source.path)
    if source.words:
        return [Source(source.path, source.words) if source.words in members else Source(Path(source.words))]
    if source.member:
        folder = PurePosixPath(source.member).parent
        beside = [Source(source.path, name) for name in members if PurePosixPath(name).parent == folder]
    else:
        beside = [Source(path) for path in sorted(source.path.parent.glob("*"))]
    written = [other for other in beside if other.name == word_list_path(Path(source.name)).name]
    return written or [other for other in beside if _is_word_list_of(other.name.lower(), source.name.lower())]


def _is_word_list_of(name: str, vectors_name: str) -> bool:
    """`docs_metadata.tsv` goes with `docs_vecs.tsv`, and `model.vocab` or `model.txt` with `model.npy`."""

    def parts(name: str) -> list[str]:
        return re.findall(r"[^\W_]+", bare_name(name))

    def subject(name: str) -> list[str]:
        return [p for p in parts(name) if not (_NAMES_A_LIST.fullmatch(p) or _NAMES_VECTORS.fullmatch(p))]

    marks = re.findall(r"[^\W_]+", name)
    is_marked = any(map(_NAMES_A_LIST.fullmatch, marks)) or parts(name) == parts(vectors_name)
    is_other_text = name != vectors_name and _LIST_ENDINGS.search(name) is not None
    return is_other_text and is_marked and subject(name) == subject(vectors_name)


def add_columns(collector: Collector, columns: Columns, cells: Mapping[int, list[str]]) -> None:
    """Take the words and the counts from their columns, and keep the others as text."""
    table = columns.table
    for at, column in cells.items():
        name = table.names[at] if table.has_header else f"column {at + 1}"
        if at in columns["word"]:
            collector.words = column
        elif at in columns["count"] and None not in (counts := list(map(_count, column))):
            collector.counts = np.array(counts, np.int64)
        elif name and any(column):
            collector.columns[readable(name)] = [readable(cell) for cell in column]


def _count(cell: str) -> int | None:
    """A whole number, be it written as 1,200 or 1200.0 or 1e+05."""
    number = parse_number(re.sub(r"\D", "", cell) if _GROUPED_COUNT.fullmatch(cell) else cell)
    return int(number) if number is not None and number.is_integer() and 0 <= number < 1e18 else None


def add_word_list(collector: Collector, progress: Progress) -> None:
    """Name the collector's rows from the one word list that has an entry for each row of the whole file."""
    source = collector.source
    fitting, misfit = [], None
    for candidate in word_lists(source):
        try:
            fitting.append(
                (candidate, cancellable(progress, _read_word_list, candidate, collector, progress))
            )
        except FileError as error:
            misfit = misfit or error
    if not fitting:
        raise misfit or source.error(
            "this file holds vectors but no words. Put a list with a word a line beside it, as "
            f"{bare_name(source.name)}_words.txt, or name one (--words FILE)."
        )
    listing, (names, cells) = fitting[0]
    if any(other != cells for _, (_, other) in fitting):
        listings = examples([other.name for other, _ in fitting])
        raise source.error(f"its words could be those of {listings}. Name one (--words FILE).")
    # The Projector takes each cell as it stands. Other lists may be padded, or quoted by R.
    is_literal = listing.name == word_list_path(Path(source.name)).name
    cells = cells if is_literal else [_unpadded(column) for column in cells]
    if not source.words:
        collector.notes.append(f"The words come from {quoted(listing.name)}.")
    if len(cells) == 1:
        collector.words = cells[0]
        collector.notes += [f"The list's first line, {quoted(name)}, is a header." for name in names if name]
    else:
        sample = [Row(n, [column[n] for column in cells]) for n in range(min(collector.rows, SAMPLE_ROWS))]
        table = Table(source, "utf-8", names, sample)
        texts = [at for at in range(len(cells)) if WORD.fits(table, at) and not table.numeric[at]]
        is_only = len(texts) == 1 and not any(map(WORD.is_named, names))
        columns = settle(table, (WORD, COUNT), {"word": texts} if is_only else {})
        add_columns(collector, columns, dict(enumerate(cells)))
        collector.notes.append(f"Columns: {columns}.")
    if not is_literal:
        collector.unquote_words()


def _read_word_list(
    listing: Source, collector: Collector, progress: Progress
) -> tuple[list[str], list[list[str]]]:
    """Headings and columns. Not by the table reader, which would drop a word such as “ ” or “#”."""
    source, rows = collector.source, collector.rows_in_file
    lines = _lines(listing, source.encoding, progress)
    if len(lines) > rows:
        lines = [line for line in lines if line.strip(" \t") and not re.fullmatch(",,+", line)]
    top = lines[0] if lines else ""
    separator = "\t" if "\t" in top else "," if ".csv" in listing.name.lower() else "\n"
    if ".tsv" not in listing.name and all(re.fullmatch(r"[^ \t]+ [0-9]+", line) for line in lines[:200]):
        separator = " "
    is_quoted = separator == "," or (separator == "\t" and bool(re.match(r'"[^"]*"\t"', top)))

    def split(line: str) -> list[str]:
        return split_cells(line, separator) if is_quoted else line.split(separator)

    first = [cell.strip() for cell in split(top)]
    is_named = any(_HEADS_A_LIST.fullmatch(cell.strip('"').lower()) for cell in first)
    is_counted = len(first) == 2 and first[1].isdecimal()
    has_header = source.header
    if has_header is None and len(first) > 1:
        # A header above a list that lacks one word must not pass for that word: all others would shift.
        has_header = not is_counted and (is_named or len(lines) != rows)
    elif has_header is None:
        has_header = is_named and len(lines) != rows
    if len(lines) - has_header != rows:
        words = counted(len(lines) - has_header, "word")
        problem = f"has {words}, but {source.name} has {counted(rows, 'vector')}."
        if len(lines) == rows + 1 and source.header is None:
            doubt = f"{listing.name} {problem} Is its first line, {quoted(top)}, a header?"
            raise Question(source, doubt, "header", {"A header": True}, "If so, say it with --header.")
        raise listing.error(f"this list {problem}")
    columns: list[list[str]] = [[] for _ in first]
    for cells in map(split, lines[has_header : has_header + collector.rows]):
        for number, column in enumerate(columns):
            column.append(cells[number] if number < len(cells) else "")
    return first if has_header else ["word", "count"] if is_counted else [""] * len(first), columns


def _unpadded(cells: list[str]) -> list[str]:
    """Without spaces at the end, unless they are all that tells some cells apart, as among subword tokens."""
    if not any(cell.endswith(" ") for cell in cells):
        return cells
    bare = [cell.rstrip(" ") or cell for cell in cells]
    return bare if len(set(bare)) == len(set(cells)) else cells


def _lines(listing: Source, encoding: str | None, progress: Progress) -> list[str]:
    encoding = encoding or listing.marked_encoding
    errors = "surrogateescape" if encoding == "utf_8" else "replace"
    lines: list[str] = []
    with listing.open() as contents, decoding(contents.stream, encoding, errors) as text:
        if ".json" in listing.name.lower():
            return _json_words(listing, text.read())
        while batch := text.readlines(1 << 20):
            progress.check()
            lines += [line.removesuffix("\n").lstrip("\ufeff") for line in batch]
    return lines


def _json_words(listing: Source, text: str) -> list[str]:
    try:
        words = json.loads(text.lstrip("\ufeff"))
        if isinstance(words, dict) and sorted(words.values()) == list(range(len(words))):
            words = sorted(words, key=words.__getitem__)
        if isinstance(words, list):
            return [str.encode(word, errors="replace").decode() for word in words]
    except (ValueError, TypeError, RecursionError):
        pass
    raise listing.error("a JSON word list is an array of words, or an object that gives each its row from 0.")


_BLOCK_BYTES = 4 << 20


def is_npy(source: Source) -> bool:
    return source.head.startswith(np.lib.format.MAGIC_PREFIX)


def npy_shape(source: Source) -> tuple[int, int]:
    with source.open() as contents:
        return _npy_header(source, contents.stream)[:2]


def _npy_header(source: Source, stream: BinaryIO) -> tuple[int, int, bool, np.dtype[Any]]:
    """Rows, dimensions, whether the columns lie one after another, and the type of the values."""
    npy = np.lib.format
    try:
        read = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = read(stream)
    except (ValueError, TypeError, SyntaxError, LookupError, TokenError, MemoryError, RecursionError):
        raise source.error("the header of this NumPy file is damaged.") from None
    if dtype.hasobject:
        raise source.error(
            "this array holds pickled Python objects, which could run code, so it is not opened. "
            "Save the matrix alone, with numpy.save(name, numpy.asarray(vectors, dtype='float32'))."
        )
    if dtype.kind not in "fiub" or len(shape) != 2 or shape[0] < 1:
        raise source.error(f"this is not a matrix of numbers, but {dtype} in the shape {shape}.")
    source.check_dimensions(shape[1])
    return shape[0], shape[1], by_column, dtype


def read_npy(source: Source, progress: Progress) -> Space:
    with source.open() as contents:
        rows, dimensions, by_column, dtype = _npy_header(source, contents.stream)
        cut_short = source.error(f"the file ends before the {rows:,} rows that its header promises.")
        if contents.size is not None and contents.size < rows * dimensions * dtype.itemsize:
            raise cut_short

        def read(count: int) -> Floats:
            data = contents.stream.read(count * dtype.itemsize)
            if len(data) < count * dtype.itemsize:
                raise cut_short
            collector.report(progress, contents)
            with np.errstate(over="ignore", invalid="ignore"):
                return np.frombuffer(data, dtype).astype(np.float32, copy=False)

        collector = Collector(source, dimensions)
        wanted = collector.wanted(rows)
        matrix = collector.reserve(wanted)
        step = _BLOCK_BYTES // (4 * dimensions) + 1
        if by_column:
            for column in matrix.T:
                for start in range(0, rows, _BLOCK_BYTES):
                    part = column[start : start + _BLOCK_BYTES]
                    part[:] = read(min(_BLOCK_BYTES, rows - start))[: len(part)]
        for start in range(0, wanted, step):
            block = matrix[start : start + step]
            if not by_column:
                block[:] = read(block.size).reshape(block.shape)
            if (row := first_non_finite(block)) is not None:
                raise source.error(f"row {start + row + 1:,} holds a value that is not a finite number.")
    collector.rows_in_file = rows
    add_word_list(collector, progress)
    return collector.finish()
