"""Numbers the hands that a player and the dealer can hold, by playing them out in the game.

Hands share a number when the game gives the same answers about them, and about all that they can
lead to. Every hand of up to three cards is asked about. Longer ones are taken to be alike if they
agree in total, softness, length and whole `Ending`.
"""

from collections.abc import Hashable
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple, TypeVar

from blackjack.game.actions import Action
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.verdict import Outcome
from blackjack.simulation.kernel.records import ENDINGS, MOST_HANDS, NO_DEALER, STATES
from blackjack.variants import Rules
from blackjack.variants.legacy.modelling import UnmodelledRuleError, require_values_decide
from blackjack.variants.legacy.moves import legal_actions
from blackjack.variants.legacy.settlement import (
    DealerEnding,
    Ending,
    awaits_dealer,
    awaits_second_card,
    dealer_ending_of,
    ending_of,
    judge,
    loss_limit,
    seat_winnings,
    winnings,
)

_State = TypeVar("_State", bound=Hashable)

ENGINE: Final = "simulator"
UP_CARDS: Final = range(1, 11)
_LARGEST_PAYOUT: Final = 100  # so that no round's net can overflow
_NO_FLOOR: Final = -(2**15)


def tenths(bets: Decimal) -> int:
    """A payout in the kernel's fixed point."""
    if bets * 10 % 1 or abs(bets) > _LARGEST_PAYOUT:
        reason = f"it pays in tenths of a bet up to {_LARGEST_PAYOUT}, and cannot pay {bets}"
        raise UnmodelledRuleError(ENGINE, reason)
    return int(bets * 10)


def _numbered(numbers: dict[_State, int], state: _State, room: range, what: str) -> int:
    if state not in numbers and len(numbers) == len(room):
        raise UnmodelledRuleError(ENGINE, f"it has room for {len(room)} kinds of {what}")
    return numbers.setdefault(state, room.start + len(numbers))


class DealerState(NamedTuple):
    ending: DealerEnding
    steps: tuple[int, ...]  # the state after each card; empty once the dealer stands


class DealerStates:
    """The first ten are the up cards alone."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._met: dict[Hashable, int] = {}
        self._numbers: dict[DealerState, int] = {}
        self.states = [self._state_of(Hand([up]), draws=True) for up in VALUE_CARDS]
        self.states += self._numbers
        limits = (loss_limit(rules, state.ending) for state in self.states)
        self.floors = [_NO_FLOOR if limit is None else tenths(-limit) for limit in limits]

    def _state_of(self, hand: Hand, *, draws: bool) -> DealerState:
        steps = tuple(self._number(hand.plus(card)) for card in VALUE_CARDS if draws)
        return DealerState(dealer_ending_of(self._rules, hand), steps)

    def _number(self, hand: Hand) -> int:
        draws = self._rules.dealer_hits(hand)
        if draws and hand.is_bust:
            raise UnmodelledRuleError(ENGINE, f"the dealer draws to {hand}")
        likeness = _likeness(hand), dealer_ending_of(self._rules, hand), draws
        if likeness not in self._met:
            state, room = self._state_of(hand, draws=draws), range(len(UP_CARDS), NO_DEALER)
            self._met[likeness] = _numbered(self._numbers, state, room, "dealer's hand")
        return self._met[likeness]


class Fate(NamedTuple):
    """All that becomes of a finished hand."""

    results: tuple[tuple[Outcome, int] | None, ...]  # with the tenths won, by the dealer's state
    awaits_dealer: bool
    awaits_second_card: tuple[tuple[bool, ...], ...]  # by up card and the seat's hands, from one


class Turn(NamedTuple):
    """A hand in play."""

    chart_sees: Hashable
    legal: tuple[tuple[Action, ...], ...]  # by up card, for a seat that can pay another bet
    legal_when_short: tuple[tuple[Action, ...], ...]
    steps: tuple[tuple[Action, tuple[int, ...]], ...]  # the state after each move and card


class PlayerStates:
    """Finished hands are numbered below `ENDINGS`. Charts tell lengths apart up to `most_cards`."""

    def __init__(self, rules: Rules, dealer: DealerStates, most_cards: int) -> None:
        self.fates: dict[Fate, int] = {}
        self.turns: dict[Turn, int] = {}
        self.examples: dict[int, Hand] = {}  # of each turn
        self._rules, self._dealer, self._most_cards = rules, dealer, most_cards
        self._met: dict[Hashable, int] = {}

        deals = [[Hand([first, second]) for second in VALUE_CARDS] for first in VALUE_CARDS]
        self.opening = [[self._in_play(hand, 1) for hand in row] for row in deals]
        self.surrendered = [[self._ended(hand, 1, Action.SURRENDER) for hand in r] for r in deals]
        self.split_off = {
            hands: [self._in_play(Hand([card]), hands) for card in VALUE_CARDS]
            for hands in range(2, rules.max_hands + 1)
        }

    def _in_play(self, hand: Hand, hands: int) -> int:
        """The number of a hand at a seat that has this many. One with no choice left is ended."""
        was_split = hands > 1
        seat = hands if len(hand) <= 2 else was_split, was_split and hand.cards[0].points == 1
        likeness = _likeness(hand), seat, ending_of(self._rules, hand, was_split=was_split)
        if likeness not in self._met:
            if turn := self._turn(hand, hands):
                number = _numbered(self.turns, turn, range(ENDINGS, STATES), "hand")
                self.examples.setdefault(number, hand)
            self._met[likeness] = number if turn else self._ended(hand, hands, Action.STAND)
        return self._met[likeness]

    def _turn(self, hand: Hand, hands: int) -> Turn | None:
        legal, when_short = (self._legal(hand, hands, can_pay) for can_pay in (True, False))
        is_dealt = len(hand) == 2 and hands == 1  # so it may be made an offer
        if not any(legal) and not is_dealt:
            return None
        moves = dict.fromkeys(sum(legal + when_short, (Action.STAND,) * (len(hand) > 1)))
        drawn = [hand.plus(card) for card in VALUE_CARDS]
        steps = tuple((move, self._after(move, hand, hands, drawn)) for move in moves)
        chart_sees = hand.score, hand.is_soft, hand.is_pair, min(len(hand), self._most_cards)
        return Turn(chart_sees, legal, when_short, steps)

    def _legal(self, hand: Hand, hands: int, can_pay: bool) -> tuple[tuple[Action, ...], ...]:
        if len(hand) == 1:
            return ((Action.HIT,),) * len(UP_CARDS)
        rules = self._rules
        return tuple(
            legal_actions(rules, hand, up, hands=hands, can_pay=can_pay) for up in UP_CARDS
        )

    def _after(self, move: Action, hand: Hand, hands: int, drawn: list[Hand]) -> tuple[int, ...]:
        if move is Action.HIT:
            return tuple(self._in_play(each, hands) for each in drawn)
        if move is Action.DOUBLE:
            return tuple(self._ended(each, hands, move) for each in drawn)
        if move is Action.SPLIT:
            return (self._in_play(Hand(hand.cards[:1]), hands + 1),) * len(drawn)
        return (self._ended(hand, hands, move),) * len(drawn)

    def _ended(self, hand: Hand, hands: int, move: Action) -> int:
        doubled, surrendered = move is Action.DOUBLE, move is Action.SURRENDER
        ending = ending_of(
            self._rules, hand, was_split=hands > 1, doubled=doubled, surrendered=surrendered
        )
        if ending not in self._met:
            fate = self._fate(ending)
            self._met[ending] = _numbered(self.fates, fate, range(ENDINGS), "finished hand")
        return self._met[ending]

    def _fate(self, ending: Ending) -> Fate:
        rules, waits = self._rules, awaits_dealer(ending)
        results = tuple(
            None if waits and state.steps else self._result(ending, state.ending, floor)
            for state, floor in zip(self._dealer.states, self._dealer.floors, strict=True)
        )
        seats = [[ending] * hands for hands in range(1, MOST_HANDS + 1)]
        second_card = tuple(
            tuple(rules.hole_card == "none" and awaits_second_card(rules, s, up) for s in seats)
            for up in UP_CARDS
        )
        return Fate(results, waits, second_card)

    def _result(self, ending: Ending, dealer: DealerEnding, floor: int) -> tuple[Outcome, int]:
        won = tenths(winnings(self._rules, ending, dealer))
        if 10 * sum(seat_winnings(self._rules, [ending] * 2, dealer)) != max(2 * won, floor):
            raise UnmodelledRuleError(ENGINE, "a seat's hands are not paid one by one")
        return judge(self._rules, ending, dealer), won


@lru_cache(maxsize=16)
def number_hands(rules: Rules, most_cards: int) -> tuple[PlayerStates, DealerStates]:
    require_values_decide(rules, ENGINE)
    dealer = DealerStates(rules)
    return PlayerStates(rules, dealer, most_cards), dealer


def _likeness(hand: Hand) -> Hashable:
    if len(hand) <= 2:
        return tuple(sorted(card.points for card in hand))
    return hand.score, hand.is_soft, 0 if hand.is_bust else len(hand)
