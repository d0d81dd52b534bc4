"""Numbers a graph's states for the kernel, and finds out whether they fit its tables.

A kernel's state also knows how many hands its seat holds, so splits make no cycles. Hands share a
number when a chart sees no difference between them, or between any that they lead to. A hand of one
suit has a state of its own for as long as the game or a chart can tell it from a mixed one.
"""

from collections.abc import Hashable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from blackjack.game.actions import Action
from blackjack.game.cards import Card, Suit
from blackjack.game.deck import VALUE_CARDS, unsuited
from blackjack.game.errors import InputError
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.variant import Variant
from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.records import ENDINGS, STAND
from blackjack.strategy.plan import Plan
from blackjack.variants.compiler import graph_of
from blackjack.variants.graph import SUITS, DealerState, Graph, State, Step, UnmodelledRuleError

Legal: TypeAlias = tuple[tuple[Action, int], ...]
"""The actions that a hand is asked about, each with the number of its move."""

Opening: TypeAlias = list[list[list[int]]]
"""The state of two cards, by each of `States.suits` and then by their values."""

UP_CARDS: Final = range(10)
_LARGEST_PAYOUT: Final = 100  # so that no round's net can overflow
_FEWEST_CARDS: Final = 16


class DoesNotFitError(InputError):
    """The kernel's tables cannot hold these rules. The message says why."""


def tenths(bets: Decimal) -> int:
    """Return an amount in the kernel's fixed point."""
    if bets * 10 % 1 or abs(bets) > _LARGEST_PAYOUT:
        raise DoesNotFitError(
            f"they pay or take {abs(bets).normalize():f} bets, and it counts in tenths of a bet "
            f"up to {_LARGEST_PAYOUT}"
        )
    return int(bets * 10)


def check_room(needed: int, room: int, what: str) -> None:
    if needed > room:
        raise DoesNotFitError(f"they have more than the {room:,} {what} that it has room for")


class Sight(NamedTuple):
    """What the plans at a table tell apart, besides totals."""

    most_cards: int = 2
    draws: frozenset[tuple[int, ...]] = frozenset()
    suited_draws: frozenset[tuple[int, ...]] = frozenset()

    @classmethod
    def of(cls, plans: list[Plan]) -> "Sight":
        return cls(
            max(plan.most_cards for plan in plans),
            frozenset().union(*(plan.chart.draws for plan in plans)),
            frozenset().union(*(plan.chart.suited_draws for plan in plans)),
        )


class KernelMove(NamedTuple):
    after: tuple[int, ...]  # the state after each card, or the one state if it takes none
    cost: int = 0
    split_off: tuple[int, ...] = ()  # a second hand's state, for each number of hands from now on
    in_suit: tuple[int, ...] = ()  # as `after`, for a card of the hand's suit, if that differs

    @property
    def takes_card(self) -> bool:
        return len(self.after) > 1


class KernelState(NamedTuple):
    """A hand in play. Its first move ends it as it is, and those that take a card come next."""

    chart_sees: Hashable  # None for a single card, which takes its second unasked
    moves: tuple[KernelMove, ...]
    legal: tuple[tuple[Legal, ...], ...]  # by `up`, and then for each of `States.spares`
    suit: Suit | None = None  # of its cards, if a move has an `in_suit`
    twins: tuple[int, ...] = ()  # of a single card: its state in each suit, where suits matter


class States:
    """The graph's endings keep their numbers, and hands in play are numbered from `ENDINGS` up.

    Each comes after all that it leads to.
    """

    def __init__(self, graph: Graph, sight: Sight) -> None:
        _check_fit(graph)
        self.graph, self.dealer_states = graph, _dealer_states(graph)
        check_room(len(self.dealer_states), records.DEALER_STATES, "kinds of dealer's hand")
        self.suits = (None, *SUITS) if graph.has_suits or sight.suited_draws else (None,)
        """The suits that are told apart, in the kernel's order. None is for mixed cards."""
        self.in_play: dict[KernelState, int] = {}
        self.examples: dict[Hashable, HandInPlay] = {}  # of what a chart sees
        self._sight = sight
        self._known: dict[tuple[int, int, Suit | None], int | None] = {}

        costs = {step.cost for state in graph.states for step in state.all_steps}
        self.spares = sorted({0, *(cost for cost in costs if cost > 0)}, reverse=True)
        """The amounts of spare money, in bets, at which the legal moves differ."""
        check_room(len(self.spares), records.MOST_SPARES, "different costs of a move")
        self.most_stake = max(state.terms.stake for state in graph.states)
        self.openings = [
            [
                self._opening([step.after for n, step in enumerate(offers) if taken >> n & 1])
                for taken in range(2 ** len(offers))
            ]
            for offers in graph.offers[:10]
        ]
        """By up card, and with a bit for each offer taken."""
        self.swapped_openings = [swap and self._opening([swap.after]) for swap in graph.swaps]

    def _opening(self, changes: list[Mapping[int, int]]) -> Opening:
        def number(state: int, suit: Suit | None) -> int:
            for after in changes:
                state = after.get(state, state)
            return self._number(state, 1, suit)

        dealt = self.graph.opening
        return [[[number(state, suit) for state in row] for row in dealt] for suit in self.suits]

    def _number(self, mixed: int, hands: int, suit: Suit | None = None) -> int:
        """Return the kernel's state for a hand of this suit, whose seat holds this many."""
        state = self.graph.states[self.graph.suited(mixed, suit)]
        if not state.plus:
            return state.ending
        cards = len(state.kind.example)
        if cards > 2 and not self.graph.states[mixed].in_suit:
            suit = None
        key = mixed, hands if cards <= 2 else 0, suit  # no other can split
        if key not in self._known:
            self._known[key] = None
            self._known[key] = self._new_number(mixed, hands, suit)
        if (number := self._known[key]) is None:
            raise DoesNotFitError("they have a move that can be made again and again")
        return number

    def _new_number(self, mixed: int, hands: int, suit: Suit | None) -> int:
        state = self.graph.states[self.graph.suited(mixed, suit)]
        if len(state.kind.example) == 1:
            found = KernelState(None, (KernelMove((0,)), self._draw(state.plus, hands, suit)), ())
            if not suit:
                twins = (self._number(mixed, hands, each) for each in self.suits[1:])
                found = found._replace(twins=tuple(twins))
        else:
            found = self._with_moves(state, hands, suit)
            if not any(map(any, found.legal)):
                return state.ending
        if any(move.in_suit for move in found.moves):
            found = found._replace(suit=suit)
        check_room(len(found.moves), records.MOVES, "moves for one hand")
        number = self.in_play.setdefault(found, ENDINGS + len(self.in_play))
        check_room(len(self.in_play), records.STATES - ENDINGS, "kinds of hand")
        return number

    def _with_moves(self, state: State, hands: int, suit: Suit | None) -> KernelState:
        has_room = hands < self.graph.most_hands
        steps = [step for step in state.all_steps if has_room or not step.move.adds_hand]
        steps.sort(key=lambda step: not step.move.takes_card)
        moves = {KernelMove((state.ending,)): STAND}
        numbers = {id(s): moves.setdefault(self._move(s, hands, suit), len(moves)) for s in steps}

        def legal(up: int, spare: int) -> Legal:
            allowed = state.legal(up, has_room=has_room, spare=spare)
            return tuple([(step.move.action, numbers[id(step)]) for step in allowed])

        by_up: list[tuple[Legal, ...]] = []
        for up in range(len(state.steps)):
            is_as_before = up and state.steps[up] is state.steps[up - 1]
            by_up.append(by_up[-1] if is_as_before else tuple(legal(up, n) for n in self.spares))
        hand = state.example
        if suit and hand.points in self._sight.suited_draws:
            hand = HandInPlay(state.kind.in_suit(suit).example, state.terms)
        length = min(len(hand), self._sight.most_cards)
        its_suit = hand.points in self._sight.suited_draws and suit
        draw = hand.points in self._sight.draws and (hand.points, its_suit)
        sees = hand.score, hand.is_soft, hand.is_pair, length, hand.is_free, hand.doubles, draw
        self.examples.setdefault(sees, hand)
        return KernelState(sees, tuple(moves), tuple(by_up))

    def _move(self, step: Step, hands: int, suit: Suit | None) -> KernelMove:
        if step.move.takes_card:
            return self._draw(step.after, hands, suit, step.cost)
        if not step.move.adds_hand:
            return KernelMove((self._number(step.after[0], hands, suit),), step.cost)
        kept, moved = step.after
        later = (self._number(moved, n) for n in range(hands + 1, self.graph.most_hands + 1))
        return KernelMove((self._number(kept, hands + 1),), step.cost, tuple(later))

    def _draw(
        self, states: tuple[int, ...], hands: int, suit: Suit | None, cost: int = 0
    ) -> KernelMove:
        """Return a move that takes a card, and leads to one of these states of the graph's."""
        after = tuple([self._number(each, hands) for each in states])
        in_suit = tuple([self._number(each, hands, suit) for each in states]) if suit else after
        return KernelMove(after, cost, in_suit=() if in_suit == after else in_suit)


def up_of(graph: Graph, first: int, second: int) -> int:
    """Return the graph's `up` when the dealer is dealt these two values."""
    return graph.up_of(Hand([VALUE_CARDS[first], VALUE_CARDS[second]][: len(graph.ups[0])]))


def dealt_hand(first: int, second: int, suit: Suit | None = None) -> HandInPlay:
    cards = VALUE_CARDS[first], VALUE_CARDS[second]
    return HandInPlay([Card(card.rank, suit) for card in cards] if suit else unsuited(cards))


def _dealer_states(graph: Graph) -> tuple[DealerState, ...]:
    """Return the graph's, made to begin with the ten single cards if it begins with two."""
    if not graph.is_exposed:
        return graph.dealer_states
    different = list(dict.fromkeys(graph.dealer_states))
    numbers = [10 + different.index(state) for state in graph.dealer_states]
    singles = [  # no round ends at one, so any ending will do
        DealerState(0, tuple(up_of(graph, first, second) for second in UP_CARDS))
        for first in UP_CARDS
    ]
    return tuple(
        DealerState(ending, tuple(numbers[each] for each in plus))
        for ending, plus in singles + different
    )


def _check_fit(graph: Graph) -> None:
    if graph.is_exposed and any((*graph.offers, *graph.swaps)):
        raise DoesNotFitError("the dealer shows two cards, and its offers go by one")
    if sum(graph.counts) < _FEWEST_CARDS:
        raise DoesNotFitError(f"their shoe has fewer than the {_FEWEST_CARDS} cards that it needs")
    check_room(sum(graph.counts), records.MOST_CARDS, "cards in a shoe")
    check_room(graph.most_hands, records.MOST_HANDS, "hands at a seat")
    check_room(len(graph.endings), ENDINGS, "ways for a hand to be paid")
    amounts = {won for ending in graph.endings for won in ending.wins}
    amounts |= {ending.loss_limit for ending in graph.dealer_endings}
    for offers in graph.offers:
        check_room(len(offers), records.MOST_OFFERS, "offers in a round")
        for step in offers:
            amounts |= {step.offer.stake, *step.wins}
            is_unchanged = all(before == after for before, after in step.after.items())
            if not (is_unchanged or step.offer.yes.ends_hand or step is offers[-1]):
                raise DoesNotFitError(f"{step.offer.name} changes a hand before another offer")
    for amount in sorted(filter(None, amounts), key=abs):
        tenths(amount)


_states_of = lru_cache(maxsize=16)(States)  # by the graph, which tables with other limits share


def number_states(rules: Variant, sight: Sight) -> States:
    """Return the kernel's states. Every graph tells two cards from three or more."""
    return _states_of(graph_of(rules, with_lengths=sight.most_cards > 3), sight)


def why_not_compiled(rules: Variant, sight: Sight) -> str | None:
    """Return why the kernel cannot play these rules, or None if it can."""
    try:
        number_states(rules, sight)
    except UnmodelledRuleError as error:
        return error.reason
    except DoesNotFitError as error:
        return str(error)
    return None
