"""What every side bet has in common, insurance being one."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar, Final, NamedTuple

from blackjack.game.cards import Card
from blackjack.game.money import whole_cents

_LOST: Final = Decimal(-1)


class Deal(NamedTuple):
    """All that a side bet can turn on."""

    first: Card
    second: Card
    up: Card
    dealer_has_natural: bool


@dataclass(frozen=True, slots=True)
class SideBet:
    """`pays` has the odds, to 1, for each of the `categories`."""

    name: ClassVar[str]
    categories: ClassVar[tuple[str, ...]]
    usual_pays: ClassVar[tuple[int, ...]]

    pays: tuple[Decimal, ...]

    @classmethod
    def usual(cls) -> SideBet:
        return cls(tuple(map(Decimal, cls.usual_pays)))

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        """Whether the deal fits each category."""
        raise NotImplementedError

    def hits(self, deal: Deal) -> tuple[int, ...]:
        """The places of the categories that are paid. Only the first that fits is."""
        fits = self.fits(deal)
        return (fits.index(True),) if True in fits else ()

    def winnings(self, deal: Deal) -> Decimal:
        """What a stake of 1 wins or loses."""
        hits = self.hits(deal)
        return sum((self.pays[hit] for hit in hits), Decimal(0)) if hits else _LOST

    def turns_on_natural(self, first: Card, second: Card, up: Card) -> bool:
        with_one, without = Deal(first, second, up, True), Deal(first, second, up, False)
        return self.hits(with_one) != self.hits(without)

    def __str__(self) -> str:
        """As `read_side_bet` reads it."""
        return f"{self.name}:{'/'.join(f'{pay.normalize():f}' for pay in self.pays)}"


class Wager(NamedTuple):
    side_bet: SideBet
    stake: Decimal


class Insurance(SideBet):
    name = "insurance"
    categories = ("a dealer's blackjack",)
    usual_pays = (2,)

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        return (deal.dealer_has_natural,)


INSURANCE: Final = Insurance.usual()
INSURANCE_STAKE: Final = Decimal("0.5")  # in initial bets


def insurance_winnings(dealer_has_natural: bool) -> Decimal:
    """What insurance wins or loses, in initial bets."""
    return INSURANCE_STAKE * (INSURANCE.pays[0] if dealer_has_natural else _LOST)


def insurance_cost(bet: Decimal) -> Decimal:
    """What a seat must have to insure: the stake, up to the next cent."""
    return -whole_cents(-bet * INSURANCE_STAKE)
