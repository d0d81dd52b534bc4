"""The app: it moves between the first screen and the table, and keeps the table open."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual import work

from blackjack.game.errors import InputError
from blackjack.table.bots import Bots, bots_take_a_moment, make_bots
from blackjack.table.opening import open_table
from blackjack.table.seating import is_bot_file
from blackjack.table.setup import Setup
from blackjack.table.table import Table
from blackjack.training.options import CoachOptions
from blackjack.ui.app.background import in_background
from blackjack.ui.app.lobby.screen import Lobby
from blackjack.ui.app.play.screen import Leaving, TableScreen
from blackjack.ui.app.preferences import Preferences
from blackjack.ui.app.screens.page import Notice, Waiting
from blackjack.ui.app.screens.review import ReviewPage
from blackjack.ui.app.themed import ThemedApp
from blackjack.ui.console import rules_title
from blackjack.ui.words.summary import summary_text

_Result = TypeVar("_Result")


class BlackjackApp(ThemedApp):
    """Once it has ended, `summaries` and any `failure` are for printing."""

    TITLE = "Blackjack"

    def __init__(self, setup: Setup | None, coaching: CoachOptions) -> None:
        super().__init__()
        self.preferences = Preferences(coaching)
        self.failure: InputError | None = None
        self._first_setup = setup
        self._summaries: list[Callable[[], Text]] = []

    @property
    def summaries(self) -> list[Text]:
        """They may need the analyser, so they are written only after the screen has gone."""
        return [text for write in self._summaries if (text := write())]

    def on_mount(self) -> None:
        self._host()

    @work
    async def _host(self) -> None:
        """A game from the command line ends the app, unless the player asks for the menu."""
        setup = self._first_setup
        if setup and await self._play(setup, returns=False) is not Leaving.TO_LOBBY:
            self.exit()
            return
        while True:
            if self.failure:
                failure, self.failure = self.failure, None
                await self.push_screen_wait(Notice("The game cannot go on", str(failure)))
            setup = await self.push_screen_wait(Lobby(self.preferences, setup))
            await self._play(setup, returns=True)

    async def _play(self, setup: Setup, *, returns: bool) -> Leaving | None:
        """One sitting, which may begin with an unfinished round at another table.

        It ends with its review if it `returns` to the first screen.
        """
        wanted: Setup | None = setup
        try:
            bots = await self._make_bots(setup)
            while wanted:
                with open_table(wanted, self.preferences.coaching, bots) as table:
                    leaving = await self._sit_at(table)
                wanted = table.next_setup if leaving is Leaving.FINISHED else None
        except InputError as error:
            self.failure = error
            return None
        is_reviewed = table.coach.has_reviews and (returns or leaving is Leaving.TO_LOBBY)
        if is_reviewed or (table.setup.is_match and table.rounds_played):
            page = ReviewPage("How it went", rules_title(table.rules), self._summaries[-1])
            await self.push_screen_wait(page)
        return leaving

    async def _sit_at(self, table: Table) -> Leaving:
        """Quitting cancels the wait, so the summary is noted on every way out."""
        for name in (None, *table.setup.people):
            table.coach.set_options(name, self.preferences.coaching_of(name or ""))
        try:
            leaving = await self.push_screen_wait(TableScreen(table, self.preferences))
        finally:
            self._summaries.append(partial(summary_text, table.view_for(None), table.coach))
        if isinstance(leaving, InputError):
            raise leaving
        # Closing the table saves the grades, and must not be what waits for them.
        if table.setup.is_saved and table.rules.needs_bets and not table.coach.has_chart:
            await self._wait_for(table.coach.study, "Grading your moves, for the drills…")
        return leaving

    async def _make_bots(self, setup: Setup) -> Bots:
        make = partial(make_bots, setup)
        if bots_take_a_moment(setup):
            return await self._wait_for(make, "Working out the bots' strategy for these rules…")
        if any(map(is_bot_file, setup.seats)):
            return await self._wait_for(make, "Starting your bot…")
        return make()

    async def _wait_for(self, work: Callable[[], _Result], message: str) -> _Result:
        await self.push_screen(Waiting(message))
        try:
            return await in_background(work)
        finally:
            if self.is_running:
                self.pop_screen()
