"""What the analyser tells about one decision."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from blackjack.game.actions import Action
from blackjack.variants.legacy.settlement import DealerEnding


@dataclass(frozen=True, slots=True, kw_only=True)
class Odds:
    """EVs are in initial bets. If `after_peek`, all is given that the dealer has no natural.

    `dealer` is the chance of each of `17` to `21`, `natural` and `bust`, should the player stand.
    Where a 22 is paid differently from other busts it has a key of its own, and is not in `bust`.
    `endings` is the same for the rules of payment, with one ending that stands for `bust`.
    `insurance` is the EV of that side bet before the peek, where the table offers it.
    """

    ev: Mapping[Action, float]
    dealer: Mapping[str, float]
    insurance: float | None = None
    after_peek: bool = False
    endings: Mapping[DealerEnding, float] = field(default_factory=dict, repr=False)

    @property
    def best(self) -> Action:
        """The move with the highest EV. A tie goes to standing, or to declining an offer."""
        most = max(self.ev.values())
        tied = [action for action, ev in self.ev.items() if ev >= most - 1e-12]
        return next((each for each in tied if each in (Action.STAND, Action.DECLINE)), tied[0])


def best_first(odds: Odds) -> list[Action]:
    """The moves by their EV, led by `odds.best` even where another ties with it."""
    return sorted(odds.ev, key=lambda move: (move is not odds.best, -odds.ev[move]))
