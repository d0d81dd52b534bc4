"""A `Table` on a thread of its own, so that the disk never holds up the pages."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from blackjack.game.names import name_key
from blackjack.game.view import BetView
from blackjack.table.bots import Bots, BotTurn
from blackjack.table.opening import open_table
from blackjack.table.prompts import Prompt, StaleReplyError
from blackjack.table.setup import Setup
from blackjack.table.snapshot import ParticipantView, Snapshot
from blackjack.table.table import Table
from blackjack.table.updates import Update
from blackjack.training.options import CoachOptions
from blackjack.ui.web.server.worker import WorkThread
from blackjack.ui.web.views.steps import StepWriter
from blackjack.ui.web.views.text import Data


@dataclass(frozen=True, slots=True)
class TableState:
    """The table after one change. It never changes itself, so any thread may read it."""

    updates: list[Update]
    steps: list[Data]
    felt: Data
    snapshots: Mapping[str | None, Snapshot]  # each person's, and under None a watcher's
    known: Mapping[str | None, BetView]
    seats: tuple[str, ...]  # as `Setup.seats` has them
    bot_turn: BotTurn | None

    @property
    def public(self) -> Snapshot:
        return self.snapshots[None]

    def seated(self, name: str) -> ParticipantView | None:
        key = name_key(name)
        return next((guest for guest in self.public.seated if name_key(guest.name) == key), None)


class HostedTable:
    """Make one with `open`. Only `change` and `close` touch the table."""

    now: TableState

    def __init__(self, table: Table, thread: WorkThread) -> None:
        self.setup = table.setup
        self.next_setup = table.next_setup
        self.coach = table.coach
        self._table = table
        self._thread = thread
        self._closing = ExitStack()
        self._writer = StepWriter(table.view_for(None))
        self._is_closed = False
        # Prompts are numbered afresh at each table, so a number alone could be an old one.
        self._stamp = token_hex(4)

    @classmethod
    async def open(
        cls, setup: Setup, bots: Bots, options_of: Callable[[str | None], CoachOptions]
    ) -> HostedTable:
        def sit_down() -> HostedTable:
            with ExitStack() as stack:
                table = stack.enter_context(open_table(setup, options_of(None), bots))
                for name in setup.people:
                    table.coach.set_options(name, options_of(name))
                hosted = cls(table, thread)
                hosted.now = hosted._after(table.start())
                hosted._closing = stack.pop_all()
                return hosted

        thread = WorkThread()
        try:
            return await thread.run(sit_down)
        except BaseException:
            thread.stop()
            raise

    async def change(self, handler: Callable[[Table], list[Update] | None]) -> TableState:
        if self._is_closed:
            raise StaleReplyError("That table has closed.")
        self.now = await self._thread.run(lambda: self._after(handler(self._table) or []))
        return self.now

    async def close(self, fault: Exception | None = None) -> None:
        """After a `fault`, nothing more is saved."""
        self._is_closed = True
        reason: Any = (type(fault), fault, None) if fault else (None, None, None)
        closed = self._thread.run(lambda: self._closing.__exit__(*reason))
        self._thread.stop()
        await closed

    def id_of(self, prompt: Prompt) -> str:
        return f"{self._stamp}-{prompt.number}"

    def _after(self, updates: list[Update]) -> TableState:
        table, writer = self._table, self._writer
        public = table.view_for(None)
        people = [None, *(guest.name for guest in public.seated if guest.is_person)]
        steps = writer.steps(updates, public)
        return TableState(
            updates,
            steps,
            writer.painter.paint(public.felt, public.result),
            {name: table.view_for(name) if name else public for name in people},
            {name: table.known(name) for name in people},
            tuple(table.participant(guest.name).seat for guest in public.seated),
            table.bot_turn,
        )
