"""The keys at the foot of the table, which work at any moment."""

from collections.abc import Callable
from dataclasses import replace

from rich.text import Text

from blackjack.strategy.counting import CountingSystem
from blackjack.table.match import standings
from blackjack.table.table import Table
from blackjack.training.options import CoachOptions
from blackjack.ui.app.art.picture import short_name
from blackjack.ui.app.play.coach import CoachPanel
from blackjack.ui.app.preferences import Preferences, with_count
from blackjack.ui.app.screens.help import HelpScreen
from blackjack.ui.app.screens.report import ReviewPage
from blackjack.ui.app.widgets.keys import Key, KeyBar
from blackjack.ui.console import rules_title
from blackjack.ui.present.summary import standings_text


class Footer(KeyBar):
    """The coach's keys are for the person at the keyboard. `catch_up` skips dealing and redraws."""

    def __init__(
        self,
        table: Table,
        coach: CoachPanel,
        preferences: Preferences,
        catch_up: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        self._table = table
        self._coach = coach
        self._preferences = preferences
        self._catch_up = catch_up
        self._leave = leave
        self._shown_for: CoachOptions | None = None

    def update(self) -> None:
        options, setup = self._coach.options, self._table.setup
        if options == self._shown_for:
            return
        self._shown_for = options
        record = (
            ("Standings", self._open_standings) if setup.is_match else ("Stats", self._open_stats)
        )
        self.show(
            [
                self._key("c", "Coach", self._switch_coach, options.coach),
                self._key("o", "Odds", self._switch_odds, options.odds),
                self._key("k", "Count", self._switch_count, options.counting),
                *([self._key("v", "Show", self._coach.show_count)] if options.counting else []),
                self._key("t", *record),
                self._key(
                    "f", "Pace", lambda: self._preferences.next_pace(is_saved=setup.is_saved)
                ),
                self._key("i f1", "Help", self._open_help),
                Key("m", "Menu", self._leave),
                Key("q", "Quit", self.app.exit),
            ]
        )

    def _key(self, keys: str, label: str, action: Callable[[], object], is_on: bool = False) -> Key:
        def act() -> None:
            self._catch_up()
            action()
            self._catch_up()

        return Key(keys, label, act, is_on)

    def _set(self, options: CoachOptions) -> None:
        self._coach.set_options(options)
        self._preferences.set_coaching(self._coach.person or "", options)

    def _switch_coach(self) -> None:
        self._set(replace(self._coach.options, coach=not self._coach.options.coach))

    def _switch_odds(self) -> None:
        self._set(replace(self._coach.options, odds=not self._coach.options.odds))

    def _switch_count(self) -> None:
        from blackjack.ui.app.play.count_dialog import CountDialog  # not needed for the first round

        options, person = self._coach.options, self._coach.person
        if options.counting:
            self._set(with_count(options, None))
            return

        def start(system: CountingSystem | None) -> None:
            if system and self._coach.person == person:
                self._set(with_count(options, system))
                self._catch_up()

        self.app.push_screen(CountDialog(short_name(person or "Onlooker"), options.system), start)

    def _open_help(self) -> None:
        rules, options = self._table.rules, self._coach.options
        is_ready = options.counting and options.is_ready(rules)
        counting = self._table.coach.briefing(options) if is_ready else ""
        self.app.push_screen(HelpScreen(rules, self._table.setup.side_bets, counting))

    def _open_standings(self) -> None:
        coach, now = self._table.coach, self._table.view_for(None)

        def write() -> Text:
            if not now.rounds_played:
                return Text("The standings begin after the first round.")
            return standings_text(standings(now, coach), is_final=now.is_over)

        self.app.push_screen(ReviewPage("Standings", rules_title(now.rules), write))

    def _open_stats(self) -> None:
        from blackjack.ui.app.screens.stats import StatsScreen  # not needed for the first round

        seated = self._table.setup.is_saved
        self.app.push_screen(StatsScreen(self._preferences, self._coach.people, seated=seated))
