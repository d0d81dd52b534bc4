"""What kind of game it is: a match, several spots, side bets and counting."""

from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.errors import InputError
from blackjack.game.variant import MAX_SEATS
from blackjack.strategy.counting import SYSTEMS, CountingSystem
from blackjack.table.setup import Setup
from blackjack.training.options import CoachOptions
from blackjack.ui.app.screens.page import Dialog
from blackjack.ui.app.widgets.dials import Dials
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.present.questions import pay_table
from blackjack.ui.present.rule_choices import Dial
from blackjack.variants.side_bets.kinds import SIDE_BETS

_OFF: Final = "off"
_DIALS: Final = {
    "match": Dial("Rounds in a match", (0, 5, 10, 20, 30, 50, 100), zero="no match"),
    "spots": Dial("Spots for each person", range(1, MAX_SEATS + 1)),
    **{name: Dial(f"Side bet: {name}", (False, True)) for name in SIDE_BETS},
    "count": Dial("Counting practice", (_OFF, *(system.name for system in SYSTEMS.values()))),
}
_ABOUT: Final = {
    "match": "Everyone starts with equal chips. The standings go by money and by quality of "
    "play. A match is not saved.",
    "spots": "Each person plays this many hands side by side, from one bankroll.",
    "count": "Your count is checked now and then, and the advice follows it. At the table, "
    "K lets each person choose a count of their own.",
}


class OptionsDialog(Dialog[tuple[Setup, CountingSystem | None]]):
    """Closes with the game, and the count that its people keep."""

    AUTO_FOCUS = "Dials"

    def __init__(self, setup: Setup, coaching: CoachOptions) -> None:
        super().__init__()
        self._setup = setup
        offered = {each.name: each for each in setup.side_bets}
        self._side_bets = {name: kind.usual() for name, kind in SIDE_BETS.items()} | offered
        self._systems = {system.name: system for system in (*SYSTEMS.values(), coaching.system)}
        settings = {
            "match": setup.rounds if setup.is_match else 0,
            "spots": setup.spots,
            **{name: name in offered for name in SIDE_BETS},
            "count": coaching.system.name if coaching.counting else _OFF,
        }
        self._dials = Dials(_DIALS, settings)
        self._note = Static(classes="complaint", markup=False)

    def compose(self) -> ComposeResult:
        keys = [
            Key("enter", "Use these", self._use, is_default=True),
            Key("left", "Less", partial(self._change, -1)),
            Key("right space", "More", partial(self._change, 1)),
            self.cancel_key(),
        ]
        yield self.box("Options", [self._dials, self._note], keys)

    def on_option_list_option_highlighted(self) -> None:
        self._check()

    def on_option_list_option_selected(self) -> None:
        self._change(1)

    def _change(self, step: int) -> None:
        self._dials.turn(step)
        self._check()

    def _check(self) -> Setup | None:
        chosen, key = self._dials.settings, self._dials.key
        try:
            setup = replace(
                self._setup,
                is_match=bool(chosen["match"]),
                rounds=chosen["match"] or None,
                spots=chosen["spots"],
                side_bets=tuple(each for name, each in self._side_bets.items() if chosen[name]),
            )
        except InputError as error:
            self._note.update(str(error))
            return None
        self._note.update(Text(_ABOUT.get(key) or pay_table(self._side_bets[key]), "white"))
        return setup

    def _use(self) -> None:
        if setup := self._check():
            self.close((setup, self._systems.get(self._dials.settings["count"])))
