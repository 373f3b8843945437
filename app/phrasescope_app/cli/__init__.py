"""The subcommands. Each lives in its own module, imported only when it is run or listed."""

from pathlib import Path

#: The module of `train-parser` is `train_parser`, and its function is `command`.
COMMANDS = (
    "info",
    "neighbours",
    "compose",
    "train",
    "train-parser",
    "parse",
    "evaluate",
    "project",
    "convert",
    "download",
    "methods",
)
#: The status after Ctrl-C.
INTERRUPTED = 130


def handles(first_argument: str) -> bool:
    """Whether this is a subcommand, or a slip for one, rather than a file for the window."""
    is_bare_word = first_argument.replace("-", "").isalpha() and not Path(first_argument).exists()
    return first_argument in COMMANDS or first_argument.startswith("-") or is_bare_word


def run(arguments: list[str]) -> int:
    """Run a subcommand and return its exit status."""
    try:
        from phrasescope_app.cli.group import program

        program(arguments, prog_name="phrasescope")
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit as finished:
        return int(finished.code or 0)
    return 0
