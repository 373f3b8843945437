"""The library as the window sees it."""

import threading
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal

import phrasescope as ps
from phrasescope.files import digest, stamp
from phrasescope.library.entries import Entry, Library
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind, Source
from phrasescope.reading.vectors import input_files
from phrasescope.spaces.space import Space

if TYPE_CHECKING:
    # The window opens without these.
    from phrasescope.parsing.parser import Parser
    from phrasescope.parsing.trees import Tree


class LibraryState(QObject):
    """After changing `store`, from a worker or not, call `refresh` on the GUI thread."""

    changed = Signal()

    def __init__(self, store: Library) -> None:
        super().__init__()
        self.store = store
        self._entries = store.entries()
        # A space is read once and shared for as long as anything holds it.
        self._spaces: WeakValueDictionary[tuple[object, ...], Space] = WeakValueDictionary()
        self._lock = threading.Lock()

    def entries(self, *kinds: Kind) -> list[Entry]:
        """The entries of these kinds, or all."""
        return [entry for entry in self._entries if not kinds or entry.kind in kinds]

    def find(self, id: object) -> Entry | None:
        return next((entry for entry in self._entries if entry.id == id), None)

    def holding(self, source: Source) -> Entry | None:
        """The entry that a reader got this source from: its file, or the folder that its file is in."""
        around = [entry for entry in self._entries if source.path.is_relative_to(entry.path)]
        return max(
            reversed(around),
            key=lambda entry: (len(entry.path.parts), entry.options == source.options),
            default=None,
        )

    def as_last_read(self, path: Path, kinds: Collection[Kind] = ()) -> tuple[Source, Kind | None]:
        """For a worker: a file's remembered answers and kind, if it is here as one of `kinds`, or as any."""
        resolved = path.resolve()
        for entry in reversed(self.entries(*kinds)):
            if entry.path == resolved and "member" not in entry.options:
                return replace(entry.source, limit=None, words=None), entry.kind
        return Source(path), None

    def refresh(self) -> None:
        entries = self.store.entries()
        if entries != self._entries:
            self._entries = entries
            self.changed.emit()

    def update(self, entry: Entry, **changes: Any) -> None:
        """Change fields of an entry, if it is still in the library."""
        present = self.find(entry.id)
        if present and (changed := replace(present, **changes)) != present:
            self.store.update(changed)
            self.refresh()

    def load_space(self, entry: Entry, progress: Progress) -> Space:
        """For a worker."""
        key = (entry.path, stamp(*input_files(entry.path, entry.source.words)), *entry.options.items())
        with self._lock:
            space = self._spaces.get(key)
        if space is None:
            space = ps.load(entry.source, progress)
            # Built here so that the GUI thread never has to.
            _ = space.index
        with self._lock:
            return self._spaces.setdefault(key, space)

    def keep_space(self, space: Space, name: str, progress: Progress) -> Entry:
        """For a worker: save a new space into the library. Then `AppState.use` the entry, or `refresh`."""
        entry = self.store.keep(name, Kind.SPACE, ".space", lambda path: ps.save(space, path, progress))
        return self.store.update(replace(entry, summary=space_summary(space)))


def sizes_of(space: Space) -> dict[str, int]:
    return {"words": len(space), "phrases": len(space.phrases or ()), "dimensions": space.dimensions}


def space_summary(space: Space) -> str:
    return f"{len(space):,} words × {space.dimensions:,}"


def parser_of(entry: Entry) -> "Parser":
    """For a worker, as is `trees_of`. The last few that were read stay in memory."""
    return _parser(entry.path, digest(entry.path))


def keep_parser(library: Library, parser: "Parser", name: str, progress: Progress) -> Entry:
    return library.keep(name, Kind.PARSER, ".parser", lambda path: ps.save(parser, path, progress))


def trees_of(entry: Entry, progress: Progress) -> list["Tree"]:
    from phrasescope.parsing.trees.treebank import read_treebank

    encoding = entry.source.encoding
    kept = _room_for_trees(entry.path, digest(entry.path), encoding)
    if not kept:
        progress.stage(f"Reading {entry.name}")
        kept[:] = read_treebank(entry.path, progress, encoding)
    return kept


@lru_cache(3)
def _parser(path: Path, content: str) -> "Parser":
    return ps.load_parser(path)


@lru_cache(3)
def _room_for_trees(path: Path, content: str, encoding: object) -> list["Tree"]:
    return []
