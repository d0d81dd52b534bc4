"""Asking a question until it gets a usable answer."""

import select
import sys
from collections.abc import Callable
from typing import Final, TypeVar

from rich.console import Console
from rich.text import Text

from blackjack.game.errors import InputError, quoted

_Answer = TypeVar("_Answer")
Aside = Callable[[str], bool]

_WAKE_SECONDS: Final = 0.2


class Quit(Exception):
    """The person asked to leave, or the input ended."""


def ask(
    console: Console,
    question: str | Text,
    read: Callable[[str], _Answer],
    aside: Aside | None = None,
) -> _Answer:
    """Ask until `read` makes something of the answer, which it gets in lower case.

    `read` raises `InputError` to refuse. If `aside` takes the answer, the question comes again.
    """
    while True:
        console.print(question, end=" ", style="bold", soft_wrap=True)
        console.file.flush()
        line = _read_line()
        if not line or not sys.stdin.isatty():
            console.print()  # a terminal would have echoed the end of the line
        answer = line.lstrip("\ufeff").strip().lower()
        if not line or answer in ("q", "quit", "exit"):
            raise Quit
        if aside and aside(answer):
            continue
        try:
            return read(answer)
        except InputError as error:
            console.print(str(error), style="yellow")


def confirm(
    console: Console, question: str, *, default: bool | None = None, aside: Aside | None = None
) -> bool:
    def read(answer: str) -> bool:
        if not answer and default is not None:
            return default
        if answer not in ("y", "yes", "n", "no"):
            raise InputError(f"{quoted(answer)} is not an answer here. Type y or n, or q to quit.")
        return answer.startswith("y")

    return ask(console, question, read, aside)


def _read_line() -> str:
    if not sys.stdin:
        return ""
    if sys.platform != "win32" and sys.stdin.isatty():
        # Python acts on a Ctrl-C that comes just before a read only when that read has ended.
        while not select.select([sys.stdin], [], [], _WAKE_SECONDS)[0]:
            pass
    return sys.stdin.readline()
