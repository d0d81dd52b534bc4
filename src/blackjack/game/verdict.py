"""How a hand ended: who won, how much, and why."""

from decimal import Decimal
from enum import StrEnum
from typing import Final, NamedTuple


class Outcome(StrEnum):
    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BUST = "bust"
    BLACKJACK = "blackjack"
    SURRENDER = "surrender"


_USUAL_PAYS: Final = {
    Outcome.WIN: Decimal(1),
    Outcome.BLACKJACK: Decimal("1.5"),
    Outcome.PUSH: Decimal(0),
    Outcome.SURRENDER: Decimal("-0.5"),
    Outcome.LOSE: Decimal(-1),
    Outcome.BUST: Decimal(-1),
}


class Verdict(NamedTuple):
    """`reason` is a short id, and `story` follows the player's name, as in `wins with a flush`.

    `pays` is what a stake of 1 wins, or loses if it is negative. The outcome has a default.

    >>> Verdict(Outcome.WIN, "three-sevens", "wins with three sevens", pays=3).winnings(stake=2)
    Decimal('6')
    """

    outcome: Outcome
    reason: str
    story: str
    pays: Decimal | float | None = None

    @property
    def label(self) -> str:
        """The reason as a caption, such as `Three sevens`."""
        return self.reason.replace("-", " ").capitalize()

    @property
    def is_given_up(self) -> bool:
        """Whether the hand is lost by the player's own doing."""
        return self.outcome in (Outcome.BUST, Outcome.SURRENDER)

    def winnings(self, stake: int, free: int = 0) -> Decimal:
        """Return what these stakes win or lose. A free stake can only win."""
        pays = _USUAL_PAYS[self.outcome] if self.pays is None else Decimal(str(self.pays))
        return pays * (stake + free if pays > 0 else stake)
