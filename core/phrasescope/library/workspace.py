"""The `.workspace` format: the library's entries and what the window showed, as JSON."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from phrasescope.errors import FileError
from phrasescope.files import file_errors, replacing
from phrasescope.library.entries import Entry, Library, Origin

ENDING = ".workspace"
VERSION = 1
_FORMAT = "phrasescope workspace"
_LARGEST_BYTES = 64 << 20


@dataclass(frozen=True)
class Workspace:
    """`views` holds a JSON object for each part of the window, which only that part reads."""

    entries: tuple[Entry, ...]
    views: Mapping[str, Mapping[str, Any]]

    def add_entries_to(self, library: Library) -> None:
        """Link to the files that `library` lacks, under their old ids, by which the views know them."""
        present = {entry.id: entry for entry in library.entries()}
        for entry in self.entries:
            known = present.get(entry.id)
            has_moved = known and not _is_there(known) and _is_there(entry)
            if (known is None or has_moved) and entry.origin is not Origin.BUNDLED:
                library.update(replace(entry, origin=Origin.LINKED))


def write_workspace(workspace: Workspace, path: Path) -> None:
    entries = [entry.to_json() for entry in workspace.entries if entry.origin is not Origin.BUNDLED]
    content = {
        "format": _FORMAT,
        "version": VERSION,
        "folder": os.fspath(path.resolve().parent),
        "entries": entries,
        "views": workspace.views,
    }
    with replacing(path) as temporary:
        temporary.write_text(json.dumps(content, indent=1), "utf-8")


def read_workspace(path: Path) -> Workspace:
    damaged = FileError(path, "this is not a Phrasescope workspace, or it is damaged.")
    with file_errors(path), path.open("rb") as stream:
        text = stream.read(_LARGEST_BYTES)
    try:
        content = json.loads(text)
        if content["format"] != _FORMAT:
            raise damaged
        if content["version"] > VERSION:
            raise FileError(path, "a newer Phrasescope wrote this workspace. Upgrade to open it.")
        folder = path.resolve().parent
        entries = tuple(Entry.from_json(stored, folder) for stored in content["entries"])
        entries = tuple(_moved_along(entry, Path(content.get("folder", folder)), folder) for entry in entries)
        return Workspace(entries, {name: dict(view) for name, view in content["views"].items()})
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise damaged from None


def _moved_along(entry: Entry, old_folder: Path, folder: Path) -> Entry:
    """A folder may be renamed, or handed to a class, with the workspace and its data in it."""
    if _is_there(entry) or not entry.path.is_relative_to(old_folder):
        return entry
    moved = replace(entry, path=folder / entry.path.relative_to(old_folder))
    return moved if _is_there(moved) else entry


def _is_there(entry: Entry) -> bool:
    """Another user's folders may be closed to us, which `Path.exists` raises an error for."""
    return os.access(entry.path, os.F_OK)
