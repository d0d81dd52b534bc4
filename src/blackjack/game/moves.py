"""What a player may do with a hand. A game chooses its moves, and each brings its own words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, NamedTuple

from blackjack.game.actions import Action
from blackjack.game.hand_in_play import HandInPlay


class Verb(NamedTuple):
    """The forms in which a move is told."""

    do: str
    does: str
    did: str
    doing: str


@dataclass(frozen=True)
class Move:
    """A player chooses a move by its `action`. One that raises the stake overrides both methods."""

    action: Action
    verb: Verb
    takes_card: bool = False
    ends_hand: bool = False
    adds_hand: bool = False

    def play(self, hand: HandInPlay) -> tuple[HandInPlay, ...]:
        """Return the hands that take this one's place, before any card is dealt."""
        return (hand,)

    def cost(self, hand: HandInPlay) -> int:
        """Return how many more initial bets the player must put up."""
        return 0

    @property
    def label(self) -> str:
        """The move's name on a button."""
        return self.verb.do.capitalize()


HIT: Final = Move(Action.HIT, Verb("hit", "hits", "hit", "hitting"), takes_card=True)
STAND: Final = Move(Action.STAND, Verb("stand", "stands", "stood", "standing"), ends_hand=True)
