"""Numbers the hands that a player and the dealer can hold, by playing them out in the game."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.results import Outcome
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.game.rules.settlement import (
    Ending,
    awaits_dealer,
    dealer_ending_of,
    ending_of,
    judge,
    winnings,
)
from blackjack.simulation.kernel import ENDINGS


@dataclass(frozen=True)
class Holding:
    """A player's hand, with what else bears on its moves and its payout."""

    hand: Hand
    hands: int = 1  # the seat's, after splits
    last_move: Action | None = None  # set once the hand is finished

    def after(self, move: Action, card: Card) -> "Holding":
        hand = self.hand.plus(card) if move in (Action.HIT, Action.DOUBLE) else self.hand
        return replace(self, hand=hand, last_move=None if move is Action.HIT else move)

    def legal(self, rules: Rules, *, can_pay: bool = True) -> tuple[Action, ...]:
        """The moves that can be made, counting those that the game makes without asking."""
        if len(self.hand) == 1:
            return (Action.HIT,)
        return legal_actions(rules, self.hand, hands=self.hands, can_pay=can_pay) or (Action.STAND,)

    def is_natural(self, rules: Rules) -> bool:
        return self.hands == 1 and rules.is_natural(self.hand)

    def ending(self, rules: Rules) -> Ending:
        return ending_of(
            rules,
            self.hand,
            was_split=self.hands > 1,
            doubled=self.last_move is Action.DOUBLE,
            surrendered=self.last_move is Action.SURRENDER,
        )

    def awaits_dealer(self, rules: Rules) -> bool:
        return awaits_dealer(self.ending(rules))

    def outcome(self, rules: Rules, dealer: Hand) -> Outcome:
        return judge(rules, self.ending(rules), dealer_ending_of(rules, dealer))

    def tenths_won(self, rules: Rules, dealer: Hand) -> int:
        return int(10 * winnings(rules, self.ending(rules), dealer_ending_of(rules, dealer)))


class PlayerStates:
    """Holdings that play and pay alike share a number. Finished ones come below `ENDINGS`."""

    def __init__(self, rules: Rules) -> None:
        self.holdings: dict[int, Holding] = {}
        self.steps: dict[tuple[Action, int], list[int]] = {}  # the next state, for each card
        self._rules = rules
        self._numbers: dict[Hashable, int] = {}
        self._unused = {True: iter(range(ENDINGS)), False: iter(range(ENDINGS, 256))}

    def number(self, holding: Holding) -> int:
        """The holding's number. A new one is numbered with all that it can lead to."""
        key = self._likeness(holding)
        if key not in self._numbers:
            finished = holding.last_move is not None
            number = self._numbers[key] = next(self._unused[finished])
            self.holdings[number] = holding
            for move in () if finished else holding.legal(self._rules):
                if move is not Action.SPLIT:
                    self.steps[move, number] = [
                        self.number(holding.after(move, c)) for c in VALUE_CARDS
                    ]
        return self._numbers[key]

    def _likeness(self, holding: Holding) -> Hashable:
        hand, natural = holding.hand, holding.is_natural(self._rules)
        if holding.last_move:  # every total under 17 fares alike, as does every bust
            return holding.last_move, min(max(hand.score, 16), 22), natural
        if len(hand) == 1:
            return hand.score, holding.hands
        return min(hand.score, 22), hand.is_soft, hand.is_pair, natural, holding.legal(self._rules)


class DealerStates:
    """The same for the dealer's hands of two cards or more."""

    def __init__(self, rules: Rules) -> None:
        self.hands: list[Hand] = []
        self.steps: dict[int, list[int]] = {}  # for the hands that draw
        self._rules = rules
        self._numbers: dict[Hashable, int] = {}

    def number(self, hand: Hand) -> int:
        draws = self._rules.dealer_hits(hand)
        key = min(hand.score, 22), draws and hand.is_soft, self._rules.is_natural(hand)
        if key not in self._numbers:
            number = self._numbers[key] = len(self.hands)
            self.hands.append(hand)
            if draws:
                self.steps[number] = [self.number(hand.plus(card)) for card in VALUE_CARDS]
        return self._numbers[key]
