"""Choosing every rule: from a list, or by typing shorthand."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any, Final

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static

from blackjack.game.errors import InputError
from blackjack.game.money import format_money
from blackjack.game.rules import Rules
from blackjack.game.rules.notation import read_shorthand, write_shorthand
from blackjack.game.rules.values import CHOICES, COUNTS, SWITCHES
from blackjack.ui.app.screens.page import Dialog
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.app.widgets.menu import Menu
from blackjack.ui.reports.rules import explain

_LABELS: Final = {
    "decks": "Decks",
    "hit_soft_17": "Dealer hits soft 17",
    "natural_pays": "Blackjack pays",
    "hole_card": "Hole card",
    "double": "Double on",
    "double_after_split": "Double after a split",
    "max_hands": "Most hands after splits",
    "resplit_aces": "Resplit aces",
    "hit_split_aces": "Hit split aces",
    "surrender": "Surrender",
    "insurance": "Insurance",
    "stand_on_21": "Stand on 21 unasked",
    "penetration": "Dealt before a shuffle",
    "min_bet": "Least bet",
    "max_bet": "Greatest bet",
}
_VALUES: Final[dict[str, Sequence[Any]]] = {
    **CHOICES,
    **COUNTS,
    **dict.fromkeys(SWITCHES, (False, True)),
    "penetration": (0.0, 0.25, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9),
    "min_bet": [Decimal(bet) for bet in (1, 2, 5, 10, 15, 25, 50, 100)],
    "max_bet": [Decimal(bet) for bet in (100, 200, 500, 1000, 2000, 5000, 10000)],
}


class RulesDialog(Dialog[Rules]):
    """Rules may contradict each other on the way; only sound ones can be taken."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._settings = rules.settings()
        self._list = Menu(*map(self._row, _LABELS))
        self._input = Input(str(rules), placeholder="Shorthand, such as 6D H17 DAS", compact=True)
        self._input.cursor_blink = False
        self._note = Static(classes="complaint", markup=False)

    def compose(self) -> ComposeResult:
        keys = [
            Key("enter", "Use these", self._use, is_default=True),
            Key("left", "Less", partial(self._change, -1)),
            Key("right", "More", partial(self._change, 1)),
            Key("tab", "Type", self.focus_next),
            self.cancel_key(),
        ]
        yield self.box("Custom rules", [self._list, self._input, self._note], keys)

    def press(self, event: events.Key) -> bool:
        is_editing = self._input.has_focus and event.key in ("left", "right")
        return not is_editing and super().press(event)

    def on_option_list_option_highlighted(self) -> None:
        self._check()

    def on_option_list_option_selected(self) -> None:
        self._change(1)

    def on_input_changed(self) -> None:
        with suppress(InputError):  # half-typed; the note says what is missing
            self._settings = Rules().settings() | read_shorthand(self._input.value)
        for index, key in enumerate(_LABELS):
            self._list.replace_option_prompt_at_index(index, self._row(key))
        self._check()

    @property
    def _key(self) -> str:
        return list(_LABELS)[self._list.highlighted or 0]

    def _row(self, key: str) -> Text:
        return Text(f" {_LABELS[key]:<28}◄ {_in_words(self._settings[key]):^8} ►")

    def _change(self, step: int) -> None:
        value, values = self._settings[self._key], list(_VALUES[self._key])
        if value not in values:
            values = sorted([*values, value])
        self._settings[self._key] = values[(values.index(value) + step) % len(values)]
        self._input.value = write_shorthand(self._settings, Rules().settings())

    def _check(self) -> Rules | None:
        try:
            rules = Rules.parse(self._input.value)
        except InputError as error:
            self._note.update(str(error))
            return None
        sentence = explain(rules).get(self._key.replace("max_bet", "min_bet"))
        self._note.update(Text(sentence or "This makes no difference here.", "white"))
        return rules

    def _use(self) -> None:
        if rules := self._check():
            self.close(rules)


def _in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.0%}"
        case Decimal():
            return format_money(value)
    return str(value)
