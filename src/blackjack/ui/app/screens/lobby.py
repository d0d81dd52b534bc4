"""The first screen: choose the table and the seats, or continue the last game."""

from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from blackjack.game.names import DEFAULT_NAME
from blackjack.game.rules import MAX_SEATS, Rules
from blackjack.game.rules.notation import PRESETS
from blackjack.storage.database import Database, StorageError
from blackjack.storage.players import all_players
from blackjack.table.opening import last_setup
from blackjack.table.seating import is_bot_file
from blackjack.table.setup import Setup
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.banner import paint_banner
from blackjack.ui.app.art.picture import Picture
from blackjack.ui.app.play.stage import short_name
from blackjack.ui.app.preferences import Preferences
from blackjack.ui.app.screens.help import HelpScreen
from blackjack.ui.app.screens.page import Page
from blackjack.ui.app.widgets.canvas import Canvas
from blackjack.ui.app.widgets.keys import Buttons, Key, KeyBar
from blackjack.ui.app.widgets.menu import Menu
from blackjack.ui.console import rules_title

_CUSTOM: Final = len(PRESETS)
_NAME_COLUMNS: Final = 15


class Banner(Canvas):
    def draw(self, width: int, height: int) -> Picture:
        return paint_banner(width, height, self.finish)


class Lobby(Page[Setup]):
    """Closes with the game to play. `chosen` is the game just left, if any."""

    def __init__(self, preferences: Preferences, chosen: Setup | None = None) -> None:
        super().__init__()
        self._preferences = preferences
        self._read_saved_games()
        self._setup = Setup(
            rules=chosen.rules if chosen else Rules.parse("classic"),
            seats=chosen.seats if chosen else self._usual_seats(),
            practice=chosen.is_practice if chosen else False,
        )
        self._tables = Menu(id="tables")
        self._seats = Menu(id="seats")
        self._seats.can_focus = False
        self._note = Static(id="note", markup=False)
        self._buttons = Buttons()
        self._footer = KeyBar()
        self._custom_rules: Rules | None = None

    def compose(self) -> ComposeResult:
        self._tables.border_title, self._seats.border_title = "Table", "Seats"
        yield Banner()
        with Vertical(id="choices"):
            yield Horizontal(self._tables, self._seats)
            yield self._note
            yield self._buttons
        yield self._footer

    def on_mount(self) -> None:
        self._list_tables(self._setup.rules)
        self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._seats:
            self._seats.highlighted = None
            self._choose_seat(event.option_index)
        elif event.option_index == _CUSTOM:
            self._edit_rules()

    def _read_saved_games(self) -> None:
        self._last, self._names, self._trouble = None, [], ""
        try:
            with Database(create=False) as database:
                self._last = last_setup(database)
                self._names = [player.name for player in all_players(database)]
        except StorageError as error:
            self._trouble = str(error)

    def _usual_seats(self) -> tuple[str, ...]:
        """Those of the last game. A bot file is code, so it runs only when asked for."""
        seats = self._last.seats if self._last else ()
        return tuple(seat for seat in seats if not is_bot_file(seat)) or (DEFAULT_NAME,)

    def _list_tables(self, chosen: Rules) -> None:
        presets = [Rules.parse(name) for name in PRESETS]
        if chosen not in presets:
            self._custom_rules = chosen
        rows = {name: preset.summary for name, preset in PRESETS.items()}
        rows["custom"] = str(self._custom_rules or "Choose every rule yourself")
        self._tables.set_options(Text(name.ljust(_NAME_COLUMNS) + rows[name]) for name in rows)
        self._tables.highlighted = presets.index(chosen) if chosen in presets else _CUSTOM

    def _chosen_rules(self) -> Rules:
        index = self._tables.highlighted or 0
        if index == _CUSTOM:
            return self._custom_rules or Rules()
        return Rules.parse(list(PRESETS)[index])

    def _show(self) -> None:
        setup, last = self._setup, self._last
        seats = [Text(seat) for seat in setup.seats]
        seats += [Text("empty", "dim")] * (MAX_SEATS - len(seats))
        self._seats.set_options(
            Text.assemble((f"{number} ", palette.CHIPS), seat)
            for number, seat in enumerate(seats, start=1)
        )
        self._note.update(self._note_text())
        self._buttons.show(
            [
                Key("enter", "Practise" if setup.practice else "Play", self._play, is_default=True),
                Key("c", "Continue", self._continue if last else None),
                Key("a", "Add a seat", self._add_seat if len(setup.seats) < MAX_SEATS else None),
                Key("r", "Change rules", self._edit_rules),
                *(Key(str(n + 1), "", partial(self._choose_seat, n)) for n in range(MAX_SEATS)),
            ]
        )
        self._footer.show(
            [
                Key("p", f"Practice: {'on' if setup.practice else 'off'}", self._switch_practice),
                Key("t", "Stats", self._open_stats),
                Key(
                    "i f1 ?", "Help", lambda: self.app.push_screen(HelpScreen(self._chosen_rules()))
                ),
                Key("q", "Quit", self.app.exit),
            ]
        )

    def _note_text(self) -> Text:
        if self._setup.practice:
            return Text("A practice game saves nothing.")
        if self._trouble:
            return Text("Saved games cannot be opened. T says why; P plays without.", "yellow")
        if self._last:
            seats = ", ".join(short_name(seat) for seat in self._last.seats)
            return Text(f"Last game: {rules_title(self._last.rules)} with {seats}")
        return Text("Choose a table with the arrows and a seat by its number, or just press Enter.")

    def _play(self) -> None:
        if self._tables.highlighted == _CUSTOM and not self._custom_rules:
            self._edit_rules()
            return
        self.close(replace(self._setup, rules=self._chosen_rules()))

    def _continue(self) -> None:
        self.close(self._last and replace(self._last, practice=self._setup.practice))

    def _switch_practice(self) -> None:
        self._setup = replace(self._setup, practice=not self._setup.practice)
        self._show()

    def _add_seat(self) -> None:
        self._choose_seat(len(self._setup.seats))

    def _choose_seat(self, index: int) -> None:
        from blackjack.ui.app.screens.seat import SeatDialog

        def seat(seats: tuple[str, ...] | None) -> None:
            self._setup = replace(self._setup, seats=seats or self._setup.seats)
            self._show()

        self.app.push_screen(SeatDialog(self._setup.seats, index, self._names), seat)

    def _edit_rules(self) -> None:
        from blackjack.ui.app.screens.custom_rules import RulesDialog

        def use(rules: Rules | None) -> None:
            if rules:
                self._list_tables(rules)

        self.app.push_screen(RulesDialog(self._chosen_rules()), use)

    def _open_stats(self) -> None:
        from blackjack.ui.app.screens.stats import StatsScreen

        stats = StatsScreen(self._preferences, self._setup.people, seated=False)
        self.app.push_screen(stats, self._read_again)

    def _read_again(self, _closed: None) -> None:
        self._read_saved_games()
        self._show()
