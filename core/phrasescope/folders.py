"""Where Phrasescope keeps things. PHRASESCOPE_HOME moves all of it to one folder."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """What the user made: the library, trained spaces and parsers, the workspace."""
    return _home() or platformdirs.user_data_path("phrasescope", appauthor=False)


def cache_folder() -> Path:
    """What can be computed again, such as fitted operators and maps."""
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("phrasescope", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("PHRASESCOPE_HOME")
    return Path(home).expanduser().absolute() if home else None
