"""Choosing who takes a seat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from blackjack.game.errors import InputError
from blackjack.game.names import name_key
from blackjack.table.seating import BOTS
from blackjack.table.setup import Setup
from blackjack.ui.app.screens.page import Dialog, text_field
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.app.widgets.menu import Menu


class SeatDialog(Dialog[Setup]):
    """Closes with the game, its seat at `index` changed."""

    AUTO_FOCUS = "Input"

    def __init__(self, setup: Setup, index: int, saved_names: Sequence[str]) -> None:
        super().__init__()
        self._setup, seats = setup, setup.seats
        self._before, self._after = seats[:index], seats[index + 1 :]
        self._is_taken = index < len(seats)
        seated = {name_key(seat) for seat in seats}
        people = {name: "Saved player" for name in saved_names if name_key(name) not in seated}
        self._choices = people | BOTS
        self._input = text_field(
            setup.seats[index] if self._is_taken else "", "Type a name, or choose below"
        )
        self._list = Menu(
            *(Text.assemble(f"{who:<18} ", (what, "italic")) for who, what in self._choices.items())
        )
        self._list.can_focus = False
        self._complaint = Static(classes="complaint", markup=False)

    def compose(self) -> ComposeResult:
        can_empty = self._is_taken and (self._before or self._after)
        keys = [
            Key("enter", "Sit down", lambda: self._seat(self._input.value), is_default=True),
            Key("ctrl+r", "Empty the seat", self._seat if can_empty else None),
            self.cancel_key(),
            Key("down", "", partial(self._move, 1)),
            Key("up", "", partial(self._move, -1)),
        ]
        title = f"Who takes seat {len(self._before) + 1}?"
        yield self.box(title, [self._input, self._list, self._complaint], keys)

    def on_mount(self) -> None:
        self._list.highlighted = None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._seat(list(self._choices)[event.option_index])

    def _move(self, step: int) -> None:
        self._input.value = list(self._choices)[self._list.step(step)]
        self._input.select_all()

    def _seat(self, *who: str) -> None:
        try:
            self.close(replace(self._setup, seats=(*self._before, *who, *self._after)))
        except InputError as error:
            self._complaint.update(str(error))
