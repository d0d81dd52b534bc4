"""The first screen: choose the table and the seats, or go on with the last game.

What it opens is imported when it is asked for, so that this screen comes up sooner.
"""

from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from blackjack.files.saved_tables import forget_table
from blackjack.game.errors import InputError
from blackjack.game.names import DEFAULT_NAME
from blackjack.game.rules import MAX_SEATS, Rules
from blackjack.strategy.counting import CountingSystem
from blackjack.table.seating import is_bot_file
from blackjack.table.setup import Setup
from blackjack.training.options import CoachOptions
from blackjack.ui.app.art.banner import paint_banner
from blackjack.ui.app.art.picture import Picture
from blackjack.ui.app.lobby.seats import SeatList
from blackjack.ui.app.lobby.shelf import Shelf
from blackjack.ui.app.lobby.tables import Origin, TableList
from blackjack.ui.app.play.news import short_name
from blackjack.ui.app.preferences import Preferences, with_count
from blackjack.ui.app.screens.help import HelpScreen
from blackjack.ui.app.screens.page import Confirm, Notice, Page
from blackjack.ui.app.widgets.canvas import Canvas
from blackjack.ui.app.widgets.keys import Buttons, Key, KeyBar
from blackjack.ui.console import rules_title

_USUAL_MATCH: Final = 10


class Banner(Canvas):
    def draw(self, width: int, height: int) -> Picture:
        return paint_banner(width, height, self.finish)


class Lobby(Page[Setup]):
    """Closes with the game to play. `left` is the game just left, if any."""

    def __init__(self, preferences: Preferences, left: Setup | None = None) -> None:
        super().__init__()
        self._preferences = preferences
        self._shelf = Shelf.read()
        self._left = left
        self._setup = _like(left) if left else Setup(rules=Rules(), seats=_usual(self._shelf.last))
        self._tables, self._seats = TableList(), SeatList()
        self._note = Static(id="note", markup=False)
        self._buttons, self._footer = Buttons(), KeyBar()

    def compose(self) -> ComposeResult:
        yield Banner()
        with Vertical(id="choices"):
            yield Horizontal(self._tables, self._seats)
            yield self._note
            yield self._buttons
        yield self._footer

    def on_mount(self) -> None:
        self._tables.fill(self._shelf, self._left.rules if self._left else None)
        if self._shelf.unfinished:
            self._tables.highlighted = 0
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._seats:
            self._seats.highlighted = None
            if event.option_index < MAX_SEATS:
                self._choose_seat(event.option_index)
            else:
                self._edit_options()
        elif self._tables.chosen.origin is Origin.CUSTOM:
            self._edit_rules()

    @property
    def _rules(self) -> Rules:
        return self._tables.chosen.rules or Rules()

    @property
    def _coaching(self) -> CoachOptions:
        """The first person's."""
        return self._preferences.coaching_of(next(iter(self._setup.people), ""))

    @property
    def _unfinished(self) -> Setup | None:
        """That game, while its row is chosen."""
        unfinished = self._shelf.unfinished
        is_chosen = self._tables.chosen.origin is Origin.UNFINISHED
        return unfinished.setup if unfinished and is_chosen else None

    def _show(self) -> None:
        setup, is_kept = self._setup, self._tables.chosen.origin is Origin.KEPT
        self._tables.show_edge()
        self._seats.show(self._unfinished or setup, self._coaching)
        self._note.update(self._note_text(), layout=False)
        self._buttons.show(
            [
                Key("enter", self._verb(), self._play, is_default=True),
                Key("c", "Continue", self._continue if self._shelf.last else None),
                Key("m", "Match", self._switch_match),
                Key("a", "Add a seat", self._add_seat if len(setup.seats) < MAX_SEATS else None),
                Key("r", "Rules", self._edit_rules),
                Key("o", "Options", self._edit_options),
                Key("x delete", "", self._forget if is_kept else None),
                Key("w", "", self._explain_trouble if self._shelf.trouble else None),
                *(Key(str(n + 1), "", partial(self._choose_seat, n)) for n in range(MAX_SEATS)),
            ]
        )
        self._footer.show(
            [
                Key("d", "Drills", self._open_drills),
                Key("s", "Strategy chart", self._open_chart),
                Key("e", "Edge", self._open_edge),
                Key("t", "Stats", self._open_stats),
                Key("p", "Practice", self._switch_practice, setup.practice),
                Key("i f1 ?", "Help", self._open_help),
                Key("q", "Quit", self.app.exit),
            ]
        )

    def _verb(self) -> str:
        if self._unfinished:
            return "Go on"
        return "Practise" if self._setup.practice else "Play"

    def _note_text(self) -> Text:
        setup, last = self._setup, self._shelf.last
        if self._unfinished:
            return Text("A round was left unfinished. Enter goes on with it.", "bold yellow")
        if setup.is_match:
            rival = "A adds a rival" if len(setup.seats) == 1 else "nothing is saved"
            return Text(f"A match from equal chips. O sets its length; {rival}.")
        if setup.practice:
            return Text("A practice game saves nothing.")
        if self._shelf.trouble:
            return Text("Saved games cannot be opened. W says why; P plays without.", "yellow")
        if self._tables.chosen.origin is Origin.KEPT:
            return Text("A table of your own. R changes it; X forgets it.")
        if last:
            seats = ", ".join(short_name(seat) for seat in last.seats)
            return Text(f"Last game: {rules_title(last.rules)} with {seats}")
        return Text("Choose a table with the arrows and a seat by its number, or just press Enter.")

    def _play(self) -> None:
        if unfinished := self._unfinished:
            self.close(unfinished)
        elif not self._tables.chosen.rules:
            self._edit_rules()
        elif self._shelf.trouble and self._setup.is_saved:
            self._explain_trouble()
        else:
            self.close(replace(self._setup, rules=self._rules))

    def _continue(self) -> None:
        last = self._shelf.last
        self.close(last and replace(last, practice=self._setup.practice))

    def _change(self, setup: Setup | None) -> None:
        """Whoever changes the game wants a new one, not the unfinished round."""
        if setup:
            self._setup = setup
            if self._unfinished:
                self._tables.fill(self._shelf, self._rules)
            self._show()

    def _switch_practice(self) -> None:
        self._change(replace(self._setup, practice=not self._setup.practice))

    def _switch_match(self) -> None:
        is_match = not self._setup.is_match
        self._change(
            replace(self._setup, is_match=is_match, rounds=_USUAL_MATCH if is_match else None)
        )

    def _add_seat(self) -> None:
        self._choose_seat(len(self._setup.seats))

    def _choose_seat(self, index: int) -> None:
        from blackjack.ui.app.lobby.seat_dialog import SeatDialog

        self.app.push_screen(SeatDialog(self._setup, index, self._shelf.names), self._change)

    def _edit_options(self) -> None:
        from blackjack.ui.app.lobby.options import OptionsDialog

        def use(chosen: tuple[Setup, CountingSystem | None] | None) -> None:
            if chosen:
                setup, system = chosen
                if with_count(self._coaching, system) != self._coaching:
                    self._preferences.set_everyones_count(system)
                self._change(setup)

        self.app.push_screen(OptionsDialog(self._setup, self._coaching), use)

    def _edit_rules(self) -> None:
        from blackjack.ui.app.lobby.custom_rules import RulesDialog

        def use(chosen: tuple[Rules, str] | None) -> None:
            if chosen:
                self._read_again(*chosen)

        listing = self._tables.chosen
        name = listing.name if listing.origin is Origin.KEPT else ""
        self.app.push_screen(RulesDialog(self._rules, name), use)

    def _forget(self) -> None:
        name, rules = self._tables.chosen.name, self._rules

        def forget(is_sure: bool | None) -> None:
            try:
                if is_sure:
                    forget_table(name)
                    self._read_again(rules)
            except InputError as error:
                self.app.push_screen(Notice("Nothing was changed", str(error)))

        self.app.push_screen(Confirm("Forget a table", f"Forget {name} ({rules})?"), forget)

    def _explain_trouble(self) -> None:
        self.app.push_screen(Notice("Saved games cannot be opened", self._shelf.trouble))

    def _open_help(self) -> None:
        self.app.push_screen(HelpScreen(self._rules, self._setup.side_bets))

    def _open_drills(self) -> None:
        from blackjack.ui.app.drill.menu import DrillMenu

        setup = self._setup
        name = setup.people[0] if setup.people and not setup.practice else None
        self.app.push_screen(DrillMenu(self._rules, name, self._coaching), self._come_back)

    def _open_chart(self) -> None:
        from blackjack.ui.app.lobby.study import chart_page

        self.app.push_screen(chart_page(self._rules))

    def _open_edge(self) -> None:
        from blackjack.ui.app.lobby.study import edge_page

        page = edge_page(replace(self._setup, rules=self._rules))
        self.app.push_screen(page, self._come_back)

    def _open_stats(self) -> None:
        from blackjack.ui.app.screens.stats import StatsScreen

        stats = StatsScreen(self._preferences, self._setup.people, seated=False)
        self.app.push_screen(stats, self._come_back)

    def _come_back(self, _closed: None) -> None:
        listing = self._tables.chosen
        self._read_again(None if self._unfinished else listing.rules, listing.name)

    def _read_again(self, rules: Rules | None, name: str = "") -> None:
        self._shelf = Shelf.read()
        self._tables.fill(self._shelf, rules, name)
        self._show()


def _usual(last: Setup | None) -> tuple[str, ...]:
    """That game's seats. A bot file is code, so it runs only when asked for."""
    seats = last.seats if last else ()
    return tuple(seat for seat in seats if not is_bot_file(seat)) or (DEFAULT_NAME,)


def _like(left: Setup) -> Setup:
    """As much of a game as this screen can show and change."""
    return Setup(
        rules=left.rules,
        seats=left.seats,
        practice=left.practice or left.seed is not None or left.cards is not None,
        spots=left.spots,
        side_bets=left.side_bets,
        is_match=left.is_match,
        rounds=left.rounds if left.is_match else None,
    )
