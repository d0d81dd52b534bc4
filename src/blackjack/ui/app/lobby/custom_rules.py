"""Choosing every rule: from a list, or by typing shorthand."""

from contextlib import suppress
from functools import partial
from typing import Final

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.errors import InputError
from blackjack.ui.app.lobby.keeping import KeepDialog
from blackjack.ui.app.screens.page import Dialog, text_field
from blackjack.ui.app.widgets.dials import Dials
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.present.rule_choices import DIALS
from blackjack.ui.reports.rules import explain
from blackjack.variants import Rules
from blackjack.variants.legacy import read_shorthand, write_shorthand

# What a rule would do, for those that `explain` leaves out while they are off.
_IF_ON: Final = {
    "original_bets_only": "Where the dealer does not peek, a blackjack takes only your first bet.",
    "double_any_cards": "With yes, you may double on three cards or more.",
    "charlie": "With a number, that many cards that do not bust win at once.",
    "push_on_22": "With yes, a dealer who busts with exactly 22 only pushes.",
}


class RulesDialog(Dialog[tuple[Rules, str]]):
    """Closes with the rules, and their name if they were kept.

    Rules may contradict each other on the way; only sound ones can be taken.
    """

    AUTO_FOCUS = "Dials"

    def __init__(self, rules: Rules, name: str = "") -> None:
        super().__init__()
        self._table_name = name
        self._dials = Dials(DIALS, rules.settings())
        self._input = text_field(str(rules), "Shorthand, such as 6D H17 DAS")
        self._note = Static(classes="complaint", markup=False)

    def compose(self) -> ComposeResult:
        keys = [
            Key("enter", "Use these", self._use, is_default=True),
            Key("left", "Less", partial(self._change, -1)),
            Key("right", "More", partial(self._change, 1)),
            Key("tab", "Type", self.focus_next),
            Key("k ctrl+s", "Keep", self._keep),
            self.cancel_key(),
        ]
        yield self.box("Custom rules", [self._dials, self._input, self._note], keys)

    def press(self, event: events.Key) -> bool:
        is_editing = self._input.has_focus and event.key in ("left", "right")
        return not is_editing and super().press(event)

    def on_option_list_option_highlighted(self) -> None:
        self._check()

    def on_option_list_option_selected(self) -> None:
        self._change(1)

    def on_input_changed(self) -> None:
        with suppress(InputError):  # half-typed; the note says what is missing
            self._dials.show(Rules().settings() | read_shorthand(self._input.value))
        self._check()

    def _change(self, step: int) -> None:
        self._dials.turn(step)
        self._input.value = write_shorthand(self._dials.settings, Rules().settings())

    def _check(self) -> Rules | None:
        try:
            rules = Rules.parse(self._input.value)
        except InputError as error:
            self._note.update(str(error))
            return None
        sentence = (_IF_ON | explain(rules)).get(self._dials.key.replace("max_bet", "min_bet"))
        self._note.update(Text(sentence or "This makes no difference here.", "white"))
        return rules

    def _use(self) -> None:
        if rules := self._check():
            self.close((rules, ""))

    def _keep(self) -> None:
        if rules := self._check():

            def kept(name: str | None) -> None:
                if name:
                    self.call_later(self.close, (rules, name))

            self.app.push_screen(KeepDialog(rules, self._table_name), kept)
