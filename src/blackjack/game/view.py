"""What may be seen of a round. No view holds the hole card or the order of the shoe."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from blackjack.game.actions import Action, Decision
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.side_bets.wagers import Wager, insurance_winnings


@dataclass(frozen=True, slots=True)
class BetView:
    """What a player knows when it is time to bet."""

    rules: Rules
    bankroll: Decimal  # without the money already on the table
    seen: tuple[Card, ...]  # every card shown since the shuffle

    @property
    def cards_unseen(self) -> int:
        """The cards in the shoe, and the hole card while it is down."""
        return 52 * self.rules.decks - len(self.seen)


@dataclass(frozen=True, slots=True)
class View(BetView):
    """What a player knows at a decision."""

    hand: Hand
    up_card: Card
    legal_actions: tuple[Action, ...]
    bet: Decimal  # 0 in a game without bets
    hand_count: int = 1  # the seat's hands, more than 1 after a split
    decision: Decision = Decision.PLAY
    spot: int = 1  # which of the player's seats this is

    @property
    def is_insurance(self) -> bool:
        return self.decision is Decision.INSURANCE

    @property
    def is_early_surrender(self) -> bool:
        return self.decision is Decision.EARLY_SURRENDER

    @property
    def is_even_money(self) -> bool:
        """Insuring a natural that pays 3:2 wins exactly one bet, whatever the dealer holds."""
        return (
            self.is_insurance
            and self.rules.is_natural(self.hand)
            and self.rules.natural_payout + insurance_winnings(False) == insurance_winnings(True)
        )


class StakedHand(NamedTuple):
    hand: Hand
    bet: Decimal
    doubled: bool = False
    surrendered: bool = False


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    hands: tuple[StakedHand, ...]
    insured: bool
    bankroll: Decimal  # without the player's money on the table
    spot: int = 1
    side_bets: tuple[Wager, ...] = ()


@dataclass(frozen=True, slots=True)
class TableView:
    """What an onlooker sees: all that a screen needs to draw the table."""

    dealer: Hand  # the face-up cards
    hole_card_down: bool
    seats: tuple[SeatView, ...]
    active: tuple[int, int] | None  # the seat and the hand whose turn it is
    cards_in_shoe: int
    cards_discarded: int
