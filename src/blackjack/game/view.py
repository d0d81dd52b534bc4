"""What may be seen of a round. No view holds the hole card or the order of the shoe."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.moves import Move
from blackjack.game.offers import Offer
from blackjack.game.side_bet import Wager
from blackjack.game.variant import Variant
from blackjack.game.verdict import Verdict


@dataclass(slots=True, unsafe_hash=True)
class BetView:
    """What a player knows when it is time to bet. It is their own copy, and changes nothing."""

    rules: Variant
    bankroll: Decimal  # without the money already on the table
    seen: tuple[Card, ...]  # every card shown since the shuffle

    @property
    def cards_unseen(self) -> int:
        """The cards in the shoe, and the hole card while it is down."""
        return self.rules.shoe_size - len(self.seen)


@dataclass(slots=True, unsafe_hash=True)
class View(BetView):
    """What a player knows at a decision."""

    hand: HandInPlay
    dealer: Hand  # the face-up cards
    moves: tuple[Move, ...]
    bet: Decimal  # the initial one, or 0 in a game without bets
    hand_count: int = 1  # how many the seat holds
    offer: Offer | None = None  # the one that `moves` answer
    spot: int = 1  # which of the player's seats this is

    @property
    def up_card(self) -> Card:
        return self.dealer.cards[0]

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return tuple([move.action for move in self.moves])

    def move(self, action: Action) -> Move:
        """Return the move that one of the `legal_actions` stands for."""
        return self.moves[self.legal_actions.index(action)]

    @property
    def is_insurance(self) -> bool:
        return Action.INSURE in self.legal_actions

    @property
    def is_even_money(self) -> bool:
        return self.offer is not None and self.offer.name == "even money"

    @property
    def is_early_surrender(self) -> bool:
        return self.offer is not None and Action.SURRENDER in self.legal_actions


class StakedHand(NamedTuple):
    """A hand on the felt, with its stakes as money."""

    hand: HandInPlay
    bet: Decimal  # the player's own
    free: Decimal  # the house's
    verdict: Verdict | None  # the early one, if it is over without the dealer's draw


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    hands: tuple[StakedHand, ...]
    bet: Decimal  # the initial one
    bankroll: Decimal  # without the player's money on the table
    spot: int = 1
    side_bets: tuple[Wager, ...] = ()
    offers_taken: tuple[Offer, ...] = ()


@dataclass(frozen=True, slots=True)
class TableView:
    """What an onlooker sees: all that a screen needs to draw the table."""

    dealer: Hand  # the face-up cards
    hole_card_down: bool
    seats: tuple[SeatView, ...]
    active: tuple[int, int] | None  # the seat and the hand whose turn it is
    cards_in_shoe: int
    cards_discarded: int
