"""Tables written for a spreadsheet to open."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from phrasescope.files import replacing

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def table_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Numbers stay numbers. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def write_csv(rows: Iterable[Sequence[object]], path: Path) -> None:
    """With tabs for commas, if the name ends in `.tsv`."""
    text = table_text(rows, "\t" if path.suffix.lower() == ".tsv" else ",")
    with replacing(path) as temporary:
        # Without the byte order mark, Excel reads Chinese as mojibake.
        temporary.write_text(text, "utf-8-sig", "backslashreplace", newline="")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
