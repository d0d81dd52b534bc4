"""A thread for work that may take a while, so that messages keep moving meanwhile."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Final, TypeVar

from blackjack.game.errors import InputError
from blackjack.table.background import BackgroundTasks

Made = TypeVar("Made")
_MOST_WAITING: Final = 8


class WorkThread(BackgroundTasks):
    """Does jobs one by one on one thread, as a SQLite connection needs."""

    def run(self, job: Callable[[], Made]) -> asyncio.Future[Made]:
        return asyncio.wrap_future(self.submit(job))


class WorkQueues:
    """A thread for each owner while they have work, so nobody waits behind another's."""

    def __init__(self) -> None:
        self._threads: dict[object, WorkThread] = defaultdict(WorkThread)
        self._waiting: Counter[object] = Counter()

    async def run(self, owner: object, job: Callable[[], Made]) -> Made:
        if self._waiting[owner] >= _MOST_WAITING:
            raise InputError("Your earlier requests are still being worked out. Wait a moment.")
        self._waiting[owner] += 1
        try:
            return await self._threads[owner].run(job)
        finally:
            self._waiting -= Counter([owner])
            if owner not in self._waiting:
                self._threads.pop(owner).stop()
