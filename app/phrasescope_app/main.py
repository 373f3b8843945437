"""The `phrasescope` command: a subcommand if one is named, the window otherwise."""

import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

from phrasescope_app.signals import exit_on_signals
from phrasescope_app.system_libraries import require_system_libraries


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        # Under this locale Python cannot read a Chinese argument or file name.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if not (arguments := sys.argv[1:]):
        return window()
    from phrasescope_app import cli

    if cli.handles(arguments[0]):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Windows gives a redirected stream a code page, which cannot hold most words.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # A command's objects, most of them from imports, last until it ends. Searching them for garbage
        # again and again, and once more at exit, would take a fifth of a short command's time.
        gc.set_threshold(500_000)
        exit_on_signals()
        status = cli.run(arguments)
        if status == cli.INTERRUPTED:
            # Python would wait for the threads that Cancel has left to end unseen, such as the compiler's.
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(status)
        gc.freeze()
        sys.exit(status)
    return window()


def window() -> None:
    """The `phrasescope-window` command, which on Windows has no console."""
    require_system_libraries()
    from phrasescope_app.launch import open_window

    sys.exit(open_window([Path(argument) for argument in sys.argv[1:]]))
