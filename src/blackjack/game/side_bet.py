"""A bet beside the main one. It is settled with the round, so it tells nothing of the hole card."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar, Final, NamedTuple

from blackjack.game.cards import Card
from blackjack.game.money import whole_cents
from blackjack.game.results import SideBetResult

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

    def result(self, deal: Deal) -> SideBetResult:
        side_bet = self.side_bet
        hits = tuple(side_bet.categories[hit] for hit in side_bet.hits(deal))
        net = whole_cents(self.stake * side_bet.winnings(deal))
        return SideBetResult(side_bet.name, self.stake, net, hits)
