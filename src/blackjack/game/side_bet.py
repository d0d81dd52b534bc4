"""A bet beside the main one. It is settled with the round, so it tells nothing of the hole card."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import ClassVar, Final, NamedTuple

from blackjack.game.cards import Card
from blackjack.game.errors import InputError, quoted
from blackjack.game.money import whole_cents
from blackjack.game.results import SideBetResult

MOST_PAYS: Final = 1_000_000
_LOST: Final = Decimal(-1)


class Deal(NamedTuple):
    """All that a side bet can turn on: the player's first two cards, and the dealer's."""

    first: Card
    second: Card
    up: Card
    dealer_has_natural: bool


@dataclass(frozen=True)
class SideBet:
    """A subclass lists its `categories` from the best down, with `usual_pays`, and writes `fits`.

    >>> class RedPair(SideBet):
    ...     categories, usual_pays = ("two red cards",), (2.5,)
    ...
    ...     def fits(self, deal):
    ...         return (deal.first.suit.is_red and deal.second.suit.is_red,)
    >>> print(RedPair(), RedPair(pays=[3]))
    RedPair:2.5 RedPair:3
    """

    name: ClassVar[str]  # the class's own unless it gives another
    version: ClassVar[int | str] = 1  # a new one whenever the same cards would pay otherwise
    categories: ClassVar[tuple[str, ...]] = ()
    usual_pays: ClassVar[tuple[float | Decimal, ...]] = ()

    pays: tuple[Decimal, ...] = ()  # the odds, to 1, for each category; by default the usual ones

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__)
        cls.usual_pays = vars(cls).get("pays", cls.usual_pays)  # the name that many would guess

    def __post_init__(self) -> None:
        kind, categories, pays = type(self), self.categories, self.pays or self.usual_pays
        if kind.fits is SideBet.fits and kind.hits is SideBet.hits:
            raise InputError(f"{self.name} needs a method `fits(self, deal)`.")
        if not isinstance(categories, tuple | list) or set(map(type, categories)) != {str}:
            raise InputError(f'{self.name} needs `categories`: a tuple of names, as ("a pair",).')
        if not isinstance(pays, tuple | list) or len(pays) != len(categories):
            raise InputError(
                f"{self.name} needs `usual_pays`: a tuple with a number for each of its "
                f"{len(categories)} categories."
            )
        object.__setattr__(self, "pays", tuple(map(self._read_pay, pays)))

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        """Return whether the deal fits each category."""
        raise NotImplementedError

    def hits(self, deal: Deal) -> tuple[int, ...]:
        """Return the places of the categories that are paid. Only the first that fits is."""
        fits = self.fits(deal)
        if not isinstance(fits, (tuple, list)) or len(fits) != len(self.categories):
            raise InputError(
                f"{self.name}.fits must return True or False for each of its "
                f"{len(self.categories)} categories, not {quoted(fits)}."
            )
        for place, does_fit in enumerate(fits):
            if does_fit:
                return (place,)
        return ()

    def winnings(self, deal: Deal) -> Decimal:
        """Return what a stake of 1 wins or loses."""
        hits = self.hits(deal)
        return sum((self.pays[hit] for hit in hits), Decimal(0)) if hits else _LOST

    def turns_on_natural(self, first: Card, second: Card, up: Card) -> bool:
        """Return whether the result with these cards waits on the dealer's second."""
        one, other = Deal(first, second, up, True), Deal(first, second, up, False)
        return (self.hits(one), self.winnings(one)) != (self.hits(other), self.winnings(other))

    def _read_pay(self, pay: object) -> Decimal:
        try:
            if 0 <= (odds := Decimal(str(pay))) < MOST_PAYS:
                return odds
        except InvalidOperation:
            pass
        raise InputError(
            f"{self.name} cannot pay {quoted(pay)}. A pay is the odds to 1, from 0 to "
            f"{MOST_PAYS - 1}, such as 25 or 2.5."
        )

    def __str__(self) -> str:
        return f"{self.name}:{'/'.join(f'{pay.normalize():f}' for pay in self.pays)}"


class Wager(NamedTuple):
    side_bet: SideBet
    stake: Decimal

    def result(self, deal: Deal) -> SideBetResult:
        side_bet = self.side_bet
        hits = tuple(side_bet.categories[hit] for hit in side_bet.hits(deal))
        net = whole_cents(self.stake * Decimal(str(side_bet.winnings(deal))))
        return SideBetResult(side_bet.name, self.stake, net, hits)
