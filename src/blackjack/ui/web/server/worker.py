"""A thread for work that may take a while, so that messages keep moving meanwhile."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, Final, TypeVar

from blackjack.game.errors import InputError

Made = TypeVar("Made")
_MOST_WAITING: Final = 8


class WorkThread:
    """Does jobs one by one on one thread, as a SQLite connection needs.

    Unlike a `ThreadPoolExecutor`, it does not keep the program from ending while a job is stuck.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread: Thread | None = None

    def run(self, job: Callable[[], Made]) -> asyncio.Future[Made]:
        if self._thread is None:
            self._thread = Thread(target=self._work, daemon=True)
            self._thread.start()
        result: Future[Made] = Future()
        self._jobs.put((job, result))
        return asyncio.wrap_future(result)

    def stop(self) -> None:
        """End the thread after the jobs that are waiting."""
        self._jobs.put(None)

    def _work(self) -> None:
        for job, result in iter(self._jobs.get, None):
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(job())
                except Exception as error:
                    result.set_exception(error)


class Lanes:
    """A thread for each owner while they have work, so nobody waits behind another's."""

    def __init__(self) -> None:
        self._threads: dict[object, WorkThread] = {}
        self._waiting: Counter[object] = Counter()

    async def run(self, owner: object, job: Callable[[], Made]) -> Made:
        if self._waiting[owner] >= _MOST_WAITING:
            raise InputError("Your earlier requests are still being worked out. Wait a moment.")
        self._waiting[owner] += 1
        try:
            return await self._threads.setdefault(owner, WorkThread()).run(job)
        finally:
            self._waiting -= Counter([owner])
            if owner not in self._waiting:
                self._threads.pop(owner).stop()
