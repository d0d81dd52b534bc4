"""Calls that run on a thread of their own, since they may never return."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Final, TypeVar
from weakref import finalize

if TYPE_CHECKING:
    from concurrent.futures import Future

_Result = TypeVar("_Result")
_WAKE_SECONDS: Final = 0.1  # Windows delivers Ctrl-C only between waits


class BackgroundTasks:
    """A thread that runs one call after another. It is a daemon, so quitting never waits for it."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        Thread(target=_run_all, args=[self._calls], daemon=True).start()
        self._end = finalize(self, self._calls.put, None)

    def submit(self, call: Callable[[], _Result]) -> Future[_Result]:
        from concurrent.futures import Future  # the classic game starts without it

        future: Future[_Result] = Future()
        future.set_running_or_notify_cancel()  # so a screen that stops waiting cannot cancel it
        self._calls.put(partial(_fulfil, future, call))
        return future

    def stop(self) -> None:
        """End the thread after the calls that are waiting. Being forgotten does the same."""
        self._end()


def wait_for(future: Future[_Result]) -> _Result:
    """Return the result, in a wait that Ctrl-C can always end."""
    while not is_done_within(future, _WAKE_SECONDS):
        pass
    return future.result()


def is_done_within(future: Future[_Result], seconds: float) -> bool:
    try:
        future.exception(seconds)
    except TimeoutError:
        return False
    return True


def _run_all(calls: SimpleQueue[Callable[[], None] | None]) -> None:
    while call := calls.get():
        call()
        del call  # or it would keep its bot, and so this thread, alive


def _fulfil(future: Future[_Result], call: Callable[[], _Result]) -> None:
    try:
        future.set_result(call())
    except BaseException as error:
        future.set_exception(error)
