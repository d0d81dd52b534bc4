"""How a round ended, and what each hand won."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from blackjack.game.hand import Hand


class Outcome(StrEnum):
    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BUST = "bust"
    BLACKJACK = "blackjack"
    SURRENDER = "surrender"


@dataclass(frozen=True, slots=True)
class HandResult:
    hand: Hand
    bet: Decimal  # after any double
    outcome: Outcome
    net: Decimal

    @property
    def returned(self) -> Decimal:
        """The part of a beaten hand's bet that comes back, as original bets only allows."""
        is_beaten = self.outcome in (Outcome.LOSE, Outcome.BUST)
        return self.bet + self.net if self.bet and is_beaten else Decimal(0)


@dataclass(frozen=True, slots=True)
class SideBetResult:
    name: str
    bet: Decimal
    net: Decimal
    categories: tuple[str, ...] = ()  # those that were paid


@dataclass(frozen=True, slots=True)
class SeatResult:
    """`net` includes insurance and side bets. With no bet it is 1, -1 or 0, and no money moves."""

    name: str
    hands: tuple[HandResult, ...]
    bet: Decimal  # before any double or split
    insurance_net: Decimal
    net: Decimal
    bankroll: Decimal  # after the round, with all of this player's spots paid
    spot: int = 1
    side_bets: tuple[SideBetResult, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundResult:
    """A round is `void` when the cards ran out; then every hand is a push."""

    dealer: Hand
    seats: tuple[SeatResult, ...]
    void: bool = False

    def __str__(self) -> str:
        lines = [f"Dealer: {self.dealer}"]
        for seat in self.seats:
            lines += [f"{seat.name}: {each.hand} {each.outcome}" for each in seat.hands]
        return "\n".join(lines)
