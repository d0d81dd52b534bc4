"""What is on the felt at one moment."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from blackjack.game.money import ZERO
from blackjack.game.results import SeatResult
from blackjack.game.tally import Tally
from blackjack.game.view import StakedHand, TableView
from blackjack.variants import Rules


class Plate(NamedTuple):
    """What the rail says of a player, under all of their spots."""

    name: str
    holding: Decimal | Tally | None = None  # the tally is for a game without bets
    streak: int = 0  # wins in a row, if there are enough to mark


class Extra(NamedTuple):
    """A side bet or insurance. It has a `net` once everyone can see how it went."""

    name: str
    stake: Decimal
    net: Decimal | None = None
    paid_for: str = ""


@dataclass(frozen=True, slots=True)
class Place:
    """One spot."""

    plate: Plate
    hands: tuple[StakedHand, ...] = ()
    extras: tuple[Extra, ...] = ()
    result: SeatResult | None = None
    active_hand: int | None = None
    is_asked: bool = False
    next_bet: Decimal = ZERO
    sits_out: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """A replay has no shoe to show, and a counter has to judge the piles by eye."""

    rules: Rules
    table: TableView
    places: tuple[Place, ...]
    shows_shoe: bool = True
    shows_card_counts: bool = True
