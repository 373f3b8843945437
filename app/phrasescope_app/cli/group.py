"""The program that holds the subcommands."""

import errno
import importlib
import sys
from contextlib import suppress

import click

from phrasescope.errors import PhrasescopeError
from phrasescope_app.cli import COMMANDS, INTERRUPTED

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=COMMANDS, ctx=ctx)
        module = importlib.import_module(f"{__package__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            print(end="", flush=True)
        except PhrasescopeError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException("There is not enough free memory.") from None
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            # Or Python would try again as it exits, and report that too.
            with suppress(OSError):
                sys.stdout.close()
            raise click.ClickException(f"The result cannot be written: {error.strerror}.") from None
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="phrasescope", message="Phrasescope %(version)s")
def program() -> None:
    """See how word vectors combine into meaning. `phrasescope [FILE...]` opens the window."""
