"""What the public functions share: showing progress, and taking data, settings and outputs from a user.

A public function lives in a module of this package, and is listed in `phrasescope/__init__.py`.
"""

import json
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from phrasescope.errors import FileError, PhrasescopeError
from phrasescope.files import require_not_held
from phrasescope.numerics.threads import working_for
from phrasescope.progress import Progress
from phrasescope.reading.source import Question, Source
from phrasescope.reading.vectors.native import write_native
from phrasescope.spaces.space import Space

FileName: TypeAlias = str | os.PathLike[str]

SENTENCES, TOKENS = "sentences-in-memory.jsonl", "tokens-in-memory.jsonl"
_READING = ("member", "encoding", "sheet", "header", "decimal", "columns")
_FILE_ENDING = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_BAR_CELLS = 24
_REDRAW_SECONDS = 0.25


@contextmanager
def watching(
    progress: Progress | None = None,
    on_snapshot: Callable[[object], None] | None = None,
    on_note: Callable[[str], None] | None = None,
) -> Iterator[Progress]:
    """The caller's own progress object, or else one that shows a bar and notes, and that Ctrl-C cancels."""
    if progress is not None:
        with working_for(progress):
            yield progress
        return
    progress = Progress(on_snapshot, on_note or print_note)
    with working_for(progress), ExitStack() as stack:
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            stack.enter_context(_cancelling_on_ctrl_c(progress))
        if _is_watched():
            stack.enter_context(_drawing(progress))
        try:
            yield progress
        except Question as question:
            question.add_note('In Python, an option is a keyword: columns={"ROLE": "NAME"}, sheet="NAME"…')
            raise


def print_note(text: str) -> None:
    print_aside(f"Note: {text}")


def print_aside(text: object, end: str = "\n") -> None:
    """Write to standard error, over the bar if there is one."""
    blank = "\r" + " " * _line_width() + "\r" if _is_watched() else ""
    print(f"{blank}{text}{end}", end="", file=sys.stderr, flush=True)


def _is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


def _line_width() -> int:
    return shutil.get_terminal_size().columns - 1


@contextmanager
def _cancelling_on_ctrl_c(progress: Progress) -> Iterator[None]:
    """KeyboardInterrupt alone would reach the main thread only, which then waits for the workers."""

    def cancel(*_: object) -> None:
        progress.cancel()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, cancel)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def _drawing(progress: Progress) -> Iterator[None]:
    """A line that is rewritten in place, which terminals and notebooks both show. A quick call has none."""
    finished = threading.Event()

    def draw() -> None:
        is_drawn = False
        while not finished.wait(_REDRAW_SECONDS):
            status = progress.status
            filled = round(_BAR_CELLS * (status.fraction or 0))
            bar = f"{'━' * filled:·<{_BAR_CELLS}} {status.fraction:4.0%}  " if status.total else ""
            print_aside(f"{bar}{status.stage}  {status.time_left}"[: _line_width()], end="")
            is_drawn = True
        if is_drawn:
            print_aside("", end="")

    drawer = threading.Thread(target=draw, name="phrasescope-bar", daemon=True)
    drawer.start()
    try:
        yield
    finally:
        finished.set()
        drawer.join()


def settings_in(keywords: Mapping[str, object]) -> dict[str, object]:
    """A closing underscore is dropped, for names that Python or the function has taken: `lambda_`."""
    return {name.removesuffix("_"): value for name, value in keywords.items()}


def pop_reading(keywords: dict[str, Any], settings: Container[str] = ()) -> dict[str, Any]:
    """Take out the keywords that say how to read a file, unless a method has them among its `settings`."""
    return {name: keywords.pop(name) for name in _READING if name in keywords and name not in settings}


@contextmanager
def as_sources(data: Iterable[Any], reading: Mapping[str, Any]) -> Iterator[list[Source]]:
    """The files among `data`. What is in memory is written to a file that lasts for the block."""
    columns = {role: str(name) for role, name in (reading.get("columns") or {}).items()}
    choices: dict[str, Any] = {**reading, "columns": columns}
    sources = []
    with ExitStack() as stack:
        for given in data:
            if files := _files_in(given):
                sources += [f if isinstance(f, Source) else Source(Path(f), **choices) for f in files]
                continue
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="phrasescope-")))
            if isinstance(given, Space):
                write_native(given, folder / "in-memory.space")
                sources.append(Source(folder / "in-memory.space"))
            elif is_frame(given):
                given.to_csv(folder / "DataFrame.csv", index=False)
                known: dict[str, Any] = {"encoding": "utf-8", "header": True, "decimal": "."}
                sources.append(Source(folder / "DataFrame.csv", **choices | known))
            else:
                sources.append(Source(_write_sentences(given, folder), encoding="utf-8"))
        yield sources


def is_frame(given: object) -> bool:
    """Told without importing pandas, which is no dependency."""
    return hasattr(given, "columns") and hasattr(given, "to_csv")


def _files_in(given: Any) -> list[Any]:
    """Strings in a list are files only if each is a file's name, so that a misspelt one is reported."""
    if isinstance(given, str | os.PathLike | Source):
        return [given]
    return list(given) if isinstance(given, list | tuple) and all(map(_names_a_file, given)) else []


def _names_a_file(item: object) -> bool:
    if isinstance(item, str):
        return bool(_FILE_ENDING.search(item)) or os.path.lexists(item)
    return isinstance(item, os.PathLike | Source)


def _write_sentences(sentences: Any, folder: Path) -> Path:
    """As JSON, where no comma can be taken for a column's border. The name says whether all were tokens."""
    if (
        not isinstance(sentences, Iterable)
        or isinstance(sentences, Mapping | bytes)
        or hasattr(sentences, "columns")
    ):
        raise PhrasescopeError(
            f"Give a path, a pandas DataFrame or sentences, not {type(sentences).__name__}."
        )
    path, all_tokens = folder / SENTENCES, True
    with path.open("w", encoding="utf-8", errors="replace") as stream:
        for number, sentence in enumerate(sentences, 1):
            if isinstance(sentence, os.PathLike):
                raise PhrasescopeError("Give files as a list of their own, such as sorted(folder.glob(...)).")
            is_tokens = isinstance(sentence, Iterable) and not isinstance(sentence, str | Mapping)
            pieces = list(sentence) if is_tokens else [sentence]
            if not all(isinstance(piece, str) for piece in pieces):
                raise PhrasescopeError(
                    f"Sentence {number:,} is {sentence!r:.40}. Each must be a string or a list of strings."
                )
            text = " ".join("_".join(piece.split()) for piece in pieces) if is_tokens else sentence
            all_tokens &= is_tokens
            stream.write(json.dumps(text, ensure_ascii=False) + "\n")
    if not path.stat().st_size:
        raise PhrasescopeError("There are no sentences. An iterator is empty once it has been read.")
    return path.rename(folder / TOKENS) if all_tokens else path


def check_output(output: Path, inputs: Iterable[FileName], overwrite: bool) -> None:
    """Refuse, before any work is done, an output that cannot be written or would destroy something."""
    if not output.parent.is_dir():
        raise FileError(output, f"the folder {output.parent} does not exist.")
    if not os.access(output.parent, os.W_OK) or (output.exists() and not os.access(output, os.W_OK)):
        raise FileError(output, "this file or its folder is read-only.")
    if not output.exists():
        return
    if any(Path(source).exists() and output.samefile(source) for source in inputs):
        raise FileError(output, "this is also an input. Choose another output.")
    if output.is_dir():
        raise FileError(output, "this is a folder. Name a file.")
    if not overwrite and output.stat().st_size:
        raise FileError(output, "this file exists. Add --force (in Python, overwrite=True) to replace it.")
    require_not_held(output)
