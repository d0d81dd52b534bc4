"""Everything that is chosen before a game begins."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Any

from blackjack.game.money import money
from blackjack.game.names import DEFAULT_NAME, name_key
from blackjack.game.player import STARTING_BANKROLL
from blackjack.game.rules import Rules
from blackjack.game.shoe import Shoe
from blackjack.game.stacking import stack_shoe
from blackjack.table.seating import check_seats, is_bot


@dataclass(frozen=True, kw_only=True, slots=True)
class Setup:
    """The options of `blackjack play`. It validates itself."""

    rules: Rules
    seats: tuple[str, ...] = (DEFAULT_NAME,)
    bet: Decimal | None = None
    bankroll: Decimal = Decimal(STARTING_BANKROLL)
    rounds: int | None = None
    seed: int | None = None
    cards: str | None = None
    practice: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "seats", check_seats(self.seats))
        if self.bet is not None:
            self.rules.check_bet(self.bet)
        if self.cards:
            self.new_shoe()  # refuses cards that the shoe does not hold

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if not is_bot(seat))

    @property
    def betting(self) -> bool:
        return self.bet is not None or self.rules.needs_bets

    @property
    def least_bet(self) -> Decimal:
        """What a seat must have to play a round."""
        return (self.bet or self.rules.min_bet) if self.betting else Decimal(0)

    @property
    def is_practice(self) -> bool:
        return self.practice or self.seed is not None or self.cards is not None

    @property
    def is_saved(self) -> bool:
        return bool(self.people) and not self.is_practice

    def is_same_table(self, other: Setup) -> bool:
        def table(setup: Setup) -> object:
            return setup.rules, setup.betting, [name_key(seat) for seat in setup.seats]

        return table(self) == table(other)

    def new_shoe(self) -> Shoe:
        shoe = Shoe.shuffled(self.rules, None if self.seed is None else Random(self.seed))
        stack_shoe(shoe, self.cards or "")
        return shoe

    def to_stored(self) -> dict[str, Any]:
        return {
            "rules": str(self.rules),
            "seats": list(self.seats),
            "bet": None if self.bet is None else str(self.bet),
            "bankroll": str(self.bankroll),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Setup:
        return cls(
            rules=Rules.parse(stored["rules"]),
            seats=tuple(stored["seats"]),
            bet=None if stored["bet"] is None else money(stored["bet"]),
            bankroll=money(stored["bankroll"]),
        )
