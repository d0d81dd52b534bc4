"""The chances that a reason quotes. Who wins is asked of the game, and never restated."""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.moves import Move
from blackjack.game.verdict import Outcome, Verdict
from blackjack.game.view import View
from blackjack.variants.compiler import graph_of


class DealerBusts(NamedTuple):
    """How often the dealer busts and has to pay, and whether any bust does not."""

    chance: float
    has_unpaid: bool
    only_unpaid: int | None  # the lowest bust total, if it never pays and all others always do


class Chances:
    """What may become of the hand in `view`, for the cards that it has not seen."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._rules, self._graph = view.rules, graph_of(view.rules)
        self._up = view.up_card.points - 1
        self._left = list(self._graph.counts)
        for card in view.seen:
            self._left[card.points - 1] -= 1
        is_peeked = self._graph.peeks[self._up] and view.offer is None
        self._holes = [
            0 if is_peeked and self._rules.is_natural(view.dealer.plus(card)) else count
            for card, count in zip(VALUE_CARDS, self._left, strict=True)
        ]

    # If the hand stands

    @property
    def wins(self) -> float:
        return self.dealer(lambda dealer: self._winnings(self.view.hand, dealer) > 0)

    @property
    def loses(self) -> float:
        """The chance of losing money, which a free hand has not. The rest are pushes."""
        return self.dealer(lambda dealer: self._winnings(self.view.hand, dealer) < 0)

    @property
    def pushes(self) -> float:
        verdict = self._rules.verdict
        return self.dealer(lambda dealer: verdict(self.view.hand, dealer).outcome is Outcome.PUSH)

    @property
    def needs_a_bust(self) -> bool:
        """Whether the hand loses to every dealer who does not bust."""
        verdicts = (self._rules.verdict(self.view.hand, d) for d in self._dealers if not d.is_bust)
        return all(verdict.winnings(1) < 0 for verdict in verdicts)

    # The dealer

    @property
    def natural(self) -> float:
        """The chance that the dealer has one. It is 0 after a peek."""
        return self.dealer(self._rules.is_natural)

    @property
    def dealers_natural(self) -> Hand | None:
        """A natural that the dealer may yet turn out to have."""
        return next(filter(self._rules.is_natural, self._dealers), None)

    def dealer(self, happens: Callable[[Hand], bool]) -> float:
        """Return the chance that the dealer finishes with such a hand."""
        return sum(chance for dealer, chance in self._dealers.items() if happens(dealer))

    def dealer_busts(self, hands: list[HandInPlay]) -> DealerBusts:
        """Return the chance of the busts that pay all of these hands."""
        busts = {dealer for dealer in self._dealers if dealer.is_bust}
        paid = {d for d in busts if all(self._winnings(hand, d) > 0 for hand in hands)}
        lowest = min((dealer.score for dealer in busts), default=None)
        is_lowest_alone = paid == {dealer for dealer in busts if dealer.score != lowest}
        chance = self.dealer(paid.__contains__)
        return DealerBusts(chance, paid != busts, lowest if is_lowest_alone else None)

    # The next card

    @property
    def busts(self) -> float:
        return sum(chance for hand, chance in self.after(Action.HIT) if hand.is_bust)

    def after(self, action: Action) -> list[tuple[HandInPlay, float]]:
        """Return the hand after this move and one more card, with the chance of each card."""
        view = self.view
        (hand,) = view.move(action).play(view.hand)
        return [(hand.plus(card), chance) for card, chance in self._next_card.items()]

    def instant_win(self, hand: HandInPlay) -> Verdict | None:
        """Return the verdict on a hand that wins without the dealer's draw."""
        verdict = self._rules.early_verdict(hand)
        return verdict if verdict and verdict.winnings(1) > 0 else None

    def wins_with_two_cards(self) -> list[HandInPlay]:
        """Return the hands that two more cards can make, if all that are not bust win at once."""
        drawn = [hand for hand, _ in self.after(Action.HIT) if not self._rules.early_verdict(hand)]
        longer = [hand.plus(card) for hand in drawn for card in self._next_card]
        alive = [hand for hand in longer if not hand.is_bust]
        return alive if all(map(self.instant_win, alive)) else []

    def has_bonus(self, hand: HandInPlay) -> bool:
        """Return whether the hand is paid more than even money whenever it wins."""
        pays = {self._rules.verdict(hand, dealer).winnings(1) for dealer in self._dealers}
        return min((each for each in pays if each > 0), default=0) > 1

    def natural_takes(self, move: Move) -> bool:
        """Return whether a natural that nobody has looked for would take this move's extra bet."""
        natural, hand = self.dealers_natural, self.view.hand
        if not natural or not move.cost(hand) or self._rules.loss_limit(natural) is not None:
            return False
        drawn = (each.plus(card) for each in move.play(hand) for card in self._next_card)
        return all(self._winnings(each, natural) <= -each.stake for each in drawn)

    def _winnings(self, hand: HandInPlay, dealer: Hand) -> Decimal:
        return self._rules.verdict(hand, dealer).winnings(hand.stake, hand.free)

    @cached_property
    def _next_card(self) -> dict[Card, float]:
        """After a peek the hole card is known not to make a natural, which tells a little."""
        holes, unseen = sum(self._holes), sum(self._left)
        return {
            card: (count - hole / holes) / (unseen - 1)
            for card, count, hole in zip(VALUE_CARDS, self._left, self._holes, strict=True)
            if count
        }

    @cached_property
    def _dealers(self) -> dict[Hand, float]:
        """A hand for each of the graph's states that the dealer can stand on, with its chance."""
        states, hands = self._graph.dealer_states, {self._up: self.view.dealer}  # one for a state
        finals: dict[int, float] = defaultdict(float)
        drawing = {(self._up, tuple(self._left)): 1.0}
        while drawing:
            longer: dict[tuple[int, tuple[int, ...]], float] = defaultdict(float)
            for (state, left), chance in drawing.items():
                draws = self._holes if state == self._up else left
                share = chance / max(1, sum(draws))
                for value, (after, count) in enumerate(zip(states[state].plus, draws, strict=True)):
                    if count and after not in hands:
                        hands[after] = hands[state].plus(VALUE_CARDS[value])
                    if count and states[after].plus:
                        rest = (*left[:value], left[value] - 1, *left[value + 1 :])
                        longer[after, rest] += share * count
                    elif count:
                        finals[after] += share * count
            drawing = longer
        return {hands[state]: chance for state, chance in finals.items()}
