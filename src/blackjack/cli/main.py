"""The entry point: finds the subcommand, and turns every kind of failure into a clean exit."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Final, NoReturn

import click

from blackjack import __version__
from blackjack.game.errors import InputError, quoted, suggest

_PLANNED: Final = (
    "play",
    "serve",
    "rules",
    "stats",
    "drill",
    "odds",
    "edge",
    "chart",
    "simulate",
    "risk",
    "compare",
    "indices",
    "ramp",
)
COMMANDS: Final = tuple(name for name in _PLANNED if find_spec(f"blackjack.cli.{name}"))
_OWN_OPTIONS: Final = ("-h", "--help", "--version")


class _Commands(click.Group):
    """Imports only the subcommand that runs, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise InputError(
                f"There is no command {quoted(cmd_name)}. {suggest(cmd_name, COMMANDS)}"
            )
        command: click.Command = import_module(f"blackjack.cli.{cmd_name}").command
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="blackjack %(version)s")
def blackjack() -> None:
    """Blackjack for the terminal, with play money. With no command, it plays."""


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        arguments = ["play", *arguments]
    try:
        with blackjack.make_context("blackjack", list(arguments)) as context:
            blackjack.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return 2
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, click.Abort):
        print(file=sys.stderr)
        return 130
    return 0


def main() -> NoReturn:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # one odd character must not end a game
    try:
        status = run(sys.argv[1:])
    except BrokenPipeError:
        # The reader has left. Python flushes again on exit, so give it somewhere to write.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        status = 0
    sys.exit(status)
