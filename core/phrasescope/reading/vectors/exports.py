"""Writing other tools' formats, which hold words and vectors only. Each change or loss gets a note."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from phrasescope.arrays import Floats, dense
from phrasescope.errors import FileError
from phrasescope.files import creating, replacing, require_not_held
from phrasescope.limits import MAX_DIMENSIONS, MAX_WORD_BYTES
from phrasescope.progress import Progress
from phrasescope.reading.vectors.collector import counted, examples, first_non_finite, quoted
from phrasescope.reading.vectors.companions import word_list_path
from phrasescope.spaces.space import Space

_VALUES_PER_BLOCK = 100_000
_BREAKS_A_WORD = re.compile("[\0- \ud800-\udfff]|^\ufeff|^$")
_BREAKS_A_CELL = re.compile("[\0-\x1f\ud800-\udfff]|^\ufeff")


def write_word2vec(
    space: Space, path: Path, progress: Progress, binary: bool = False, header: bool = True
) -> None:
    """Without the `header`, this is GloVe's format."""
    _check_dimensions(space, path)
    words = _row_names(space, path, _BREAKS_A_WORD, progress)
    with replacing(path) as temporary, creating(temporary) as file:
        if header:
            file.write(b"%d %d\n" % (len(words), space.dimensions))
        for start, vectors in _blocks(space, path, progress):
            values = [row.tobytes() for row in vectors.astype("<f4")] if binary else _formatted(vectors, b" ")
            rows = zip(words[start : start + len(vectors)], values, strict=True)
            file.write(b"".join([b"%b %b\n" % (word.encode(), row) for word, row in rows]))
    _note_losses(space, progress, keeps_labels=False)


def write_projector(space: Space, path: Path, progress: Progress) -> None:
    """Two files cannot be renamed at once. So when both are on disk, the old vectors go first and the new
    ones come last: at no moment do vectors stand beside another space's words.
    """
    _check_dimensions(space, path)
    columns = {"word": _row_names(space, path, re.compile(f"{_BREAKS_A_CELL.pattern}|^$"), progress)}
    parts = _parts(space)
    if all(part.counts is not None for part in parts):
        columns["count"] = [str(n) for part in parts if part.counts is not None for n in part.counts]
    for name in dict.fromkeys(name for part in parts for name in part.columns if name not in columns):
        cells = [cell for part in parts for cell in part.columns.get(name, [""] * len(part))]
        columns[_BREAKS_A_CELL.sub(" ", name)] = [_BREAKS_A_CELL.sub(" ", cell) for cell in cells]
    # The Projector skips a line of nothing but white space, which would shift every later word.
    if not all("".join(cells).replace("\ufeff", "").strip() for cells in zip(*columns.values(), strict=True)):
        columns["row" + "_" * ("row" in columns)] = [str(row) for row in range(len(columns["word"]))]
    with replacing(path) as vectors_path, replacing(word_list_path(path)) as metadata_path:
        with creating(vectors_path) as file:
            for _, vectors in _blocks(space, path, progress):
                file.write(b"\n".join(_formatted(vectors, b"\t")) + b"\n")
        with metadata_path.open("w", encoding="utf-8", newline="\n") as metadata:
            # The Projector expects a header exactly when there are several columns.
            if len(columns) > 1:
                metadata.write("\t".join(columns) + "\n")
            metadata.writelines("\t".join(cells) + "\n" for cells in zip(*columns.values(), strict=True))
        for written in (vectors_path, metadata_path):
            with written.open("rb+") as file:
                os.fsync(file.fileno())
        for old in (path, word_list_path(path)):
            require_not_held(old)
        if path.exists():
            shutil.copymode(path, vectors_path)
            path.resolve().unlink()
    progress.note(f"The words are in {word_list_path(path).name}.")
    _note_losses(space, progress, keeps_labels=True)


def _parts(space: Space) -> list[Space]:
    return [space, space.phrases] if space.phrases else [space]


def _check_dimensions(space: Space, path: Path) -> None:
    if space.dimensions > MAX_DIMENSIONS:
        raise FileError(path, f"only a .space file can hold more than {MAX_DIMENSIONS:,} dimensions.")


def _row_names(space: Space, path: Path, forbidden: re.Pattern[str], progress: Progress) -> list[str]:
    """The words, then the observed phrases, with `_` for what the format cannot hold; all distinct."""
    names = [name for part in _parts(space) for name in part.words]
    given: set[str] = set()
    changed = []
    for row, name in enumerate(progress.checking(names)):
        if len(name) > MAX_WORD_BYTES // 4 and len(name.encode(errors="replace")) >= MAX_WORD_BYTES:
            raise FileError(path, f"only a .space file can hold a word as long as {quoted(name)}.")
        if row < len(space) and not forbidden.search(name):
            continue
        wanted = spelling = forbidden.sub("_", name)
        number = 1
        while spelling in given or spelling in space:
            number += 1
            spelling = f"{wanted}#{number}"
        given.add(spelling)
        names[row] = spelling
        if row < len(space) or spelling not in (name, name.replace(" ", "_")):
            changed.append(spelling)
    if changed:
        progress.note(
            f"Changed {counted(len(changed), 'word')} that this format cannot hold, or not twice, to "
            f"{examples(changed)}."
        )
    if space.phrases:
        progress.note(
            f"Wrote {counted(len(space.phrases), 'observed phrase')} after the words, "
            f"such as {quoted(names[len(space)])}."
        )
    return names


def _blocks(space: Space, path: Path, progress: Progress) -> Iterator[tuple[int, Floats]]:
    """Dense rows, a few at a time, each block with the number of its first row."""
    progress.stage(f"Writing {path.name}", sum(map(len, _parts(space))))
    step = _VALUES_PER_BLOCK // space.dimensions + 1
    for offset, part in zip((0, len(space)), _parts(space), strict=False):
        for start in range(0, len(part), step):
            vectors = dense(part.vectors[start : start + step])
            if (row := first_non_finite(vectors)) is not None:
                raise FileError(path, f"the vector of {quoted(part.words[start + row])} is not finite.")
            yield offset + start, vectors
            progress.advance(len(vectors))


def _formatted(vectors: Floats, separator: bytes) -> list[bytes]:
    """Each value in the fewest digits that read back as the same float32."""
    import orjson

    text = orjson.dumps(np.ascontiguousarray(vectors, np.float32), option=orjson.OPT_SERIALIZE_NUMPY)
    return text[2:-2].replace(b",", separator).split(b"]%b[" % separator)


def _note_losses(space: Space, progress: Progress, keeps_labels: bool) -> None:
    lost = [*space.attachments]
    if space.contexts:
        lost.append("the names of the dimensions")
    if not keeps_labels:
        lost += ["counts"] * (space.counts is not None)
        lost += dict.fromkeys(name for part in _parts(space) for name in part.columns)
    if lost:
        progress.note(f"Only a .space file also keeps: {', '.join(lost)}.")
