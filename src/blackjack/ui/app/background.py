"""Slow work, done off the screen's thread. The threads are daemons, so quitting never waits."""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import Lock, Thread
from typing import Final, Generic, TypeVar

from textual.message_pump import MessagePump

from blackjack.game.errors import InputError
from blackjack.table.background import BackgroundTasks

_Answer = TypeVar("_Answer")
_ONE_AT_A_TIME: Final = Lock()


async def in_background(work: Callable[[], _Answer]) -> _Answer:
    """Return what `work` does on another thread. That of `asyncio.to_thread` would delay exit."""
    return await asyncio.wrap_future(BackgroundTasks().submit(work))


class Latest(Generic[_Answer]):
    """A worker that answers only its newest question. Older ones are dropped."""

    def __init__(self, owner: MessagePump, deliver: Callable[[_Answer], None]) -> None:
        self._owner = owner
        self._deliver = deliver
        self._question: Callable[[], _Answer] | None = None

    def ask(self, question: Callable[[], _Answer]) -> None:
        self._question = current = partial(question)  # a new object, even for the same question
        Thread(target=self._work_out, args=[current], daemon=True).start()

    def forget(self) -> None:
        self._question = None

    def _work_out(self, question: Callable[[], _Answer]) -> None:
        with _ONE_AT_A_TIME:
            if question is self._question:
                try:
                    self._owner.call_later(self._arrive, question, question())
                except InputError as error:  # a mistake in a user's game, for the app to report
                    self._owner.call_later(_raise, error)

    def _arrive(self, question: Callable[[], _Answer], answer: _Answer) -> None:
        if question is self._question:
            self._deliver(answer)


def _raise(error: InputError) -> None:
    raise error
