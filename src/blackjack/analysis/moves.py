"""The game's legal moves, and a fixed strategy's choices among them, as arrays."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from blackjack.analysis.examples import distinct, examples
from blackjack.analysis.hands import BUST, COUNTS, HANDS, OF_SIZE, Flags, Ints
from blackjack.analysis.shoes import POINTS
from blackjack.game.actions import Action
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.errors import IllegalActionError, quoted
from blackjack.game.hand import Hand
from blackjack.strategy.chart import Chart
from blackjack.variants import Rules
from blackjack.variants.legacy import Decision
from blackjack.variants.legacy.moves import ANSWERS, is_offered, legal_actions, offers

Legal: TypeAlias = tuple[Action, ...]
Policy: TypeAlias = Callable[[Hand, int, Legal], Action]
"""A fixed strategy: the move for a hand, the up card's points and the legal moves.

It is also asked about early surrender, for which the legal moves are to surrender or decline.
"""

MOVES: Final = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SURRENDER, Action.SPLIT)
STAND, HIT, DOUBLE, SURRENDER, SPLIT = range(len(MOVES))

_TWO_CARD_HANDS: Final = [Hand((first, second)) for first in VALUE_CARDS for second in VALUE_CARDS]
_LONGER: Final = slice(OF_SIZE[3].start, BUST)
_EXAMPLES, _KIND_OF = examples(COUNTS[_LONGER], short=2)


class MoveTable(NamedTuple):
    """How a strategy plays. Two-card hands are indexed `[first card, second card, up]`."""

    first: Ints  # the move on the two cards that were dealt
    after_split: Ints  # the move on a split hand that is not split again
    resplits: Flags  # [pair, up]
    later: Ints  # [hand, up], for three cards or more
    later_undoubled: Ints  # the same, where a split has barred the double

    def splits_only_once(self, pair: int) -> Flags:
        """`[up]`: where the pair is split as dealt, but not when it comes again."""
        once: Flags = (self.first[pair, pair] == SPLIT) & ~self.resplits[pair]
        return once


@lru_cache(maxsize=64)
def legal_moves(rules: Rules, hands: int) -> Flags:
    """`[move, first card, second card, up]`, with early surrender. A hand not asked stands."""
    flags = _as_flags(_two_card_moves(rules, hands))
    if hands == 1:
        flags[SURRENDER] |= _early_surrenders(rules)
    return flags.reshape(-1, 10, 10, 10)


@lru_cache(maxsize=64)
def later_moves(rules: Rules) -> Flags:
    """`[stand, hit or double, hand, up]`, for unsplit hands of three cards or more."""
    flags = np.zeros((DOUBLE + 1, BUST, 10), bool)
    flags[STAND] = True
    flags[:, _LONGER] = _as_flags(_longer_moves(rules))[: DOUBLE + 1, _KIND_OF]
    return flags


@lru_cache(maxsize=256)
def split_bars_later_doubles(rules: Rules, pair: int) -> bool:
    """Whether a hand split from this pair loses a right to double on three cards or more."""
    numbers, ups = np.nonzero(later_moves(rules)[DOUBLE] & (COUNTS[:, [pair]] > 0))
    if not len(numbers):
        return False
    hand = Hand(sorted(HANDS[int(numbers[0])], key=lambda card: card != VALUE_CARDS[pair]))
    return Action.DOUBLE not in legal_actions(rules, hand, POINTS[ups[0]], hands=2)


def move_table(rules: Rules, strategy: Chart | Policy) -> MoveTable:
    """Ask the strategy every question that a round can put to it."""
    by_rows = strategy if isinstance(strategy, Chart) else None  # one hand answers for its row
    policy = strategy.action if isinstance(strategy, Chart) else strategy
    answers: dict[object, list[int]] = {}

    def ask(hand: Hand, by_up: tuple[Legal, ...]) -> list[int]:
        question = (by_rows.row_for(hand) if by_rows else hand, by_up)
        if question not in answers:
            moves = (_ask(policy, hand, *each) for each in zip(POINTS, by_up, strict=True))
            answers[question] = list(map(MOVES.index, moves))
        return answers[question]

    def ask_longer(legal: list[tuple[Legal, ...]]) -> Ints:
        moves = np.zeros((BUST, 10), np.intp)
        if by_rows:
            moves[_LONGER] = np.array(list(map(ask, _EXAMPLES, legal)))[_KIND_OF]
        else:
            kinds = enumerate(_KIND_OF.tolist(), start=_LONGER.start)
            moves[_LONGER] = [ask(HANDS[number], legal[kind]) for number, kind in kinds]
        return moves

    first, second, last = (
        np.array(list(map(ask, _TWO_CARD_HANDS, _two_card_moves(rules, hands))))
        for hands in (1, 2, max(rules.max_hands, 2))
    )
    for place, column in zip(*np.nonzero(_early_surrenders(rules)), strict=True):
        offer = _TWO_CARD_HANDS[place], POINTS[column], ANSWERS[Decision.EARLY_SURRENDER]
        if _ask(policy, *offer) == Action.SURRENDER:
            first[place, column] = SURRENDER
    first, second, last = (each.reshape(10, 10, 10) for each in (first, second, last))
    later = undoubled = ask_longer(_longer_moves(rules))
    if (later == DOUBLE).any():
        undoubled = ask_longer(_longer_moves(rules, can_pay=False))
    after_split = np.where(second == SPLIT, last, second)
    return MoveTable(first, after_split, second.diagonal().T == SPLIT, later, undoubled)


@lru_cache(maxsize=64)
def _two_card_moves(rules: Rules, hands: int) -> list[tuple[Legal, ...]]:
    return [
        tuple(legal_actions(rules, hand, up, hands=hands) for up in POINTS)
        for hand in _TWO_CARD_HANDS
    ]


@lru_cache(maxsize=64)
def _longer_moves(rules: Rules, can_pay: bool = True) -> list[tuple[Legal, ...]]:
    return [
        tuple(legal_actions(rules, hand, up, can_pay=can_pay) for up in POINTS)
        for hand in _EXAMPLES
    ]


@lru_cache(maxsize=64)
def _early_surrenders(rules: Rules) -> Flags:
    """`[two-card hand, up]`: where surrender is a question of its own, before the peek."""
    offer = Decision.EARLY_SURRENDER
    hands = [is_offered(rules, offer, hand) for hand in _TWO_CARD_HANDS]
    return np.outer(hands, [offer in offers(rules, up) for up in POINTS])


def _as_flags(legal: list[tuple[Legal, ...]]) -> Flags:
    """`[move, hand, up]`."""
    kinds, kind_of = distinct(each or (Action.STAND,) for by_up in legal for each in by_up)
    flags = np.array([[move in kind for kind in kinds] for move in MOVES])
    return flags[:, kind_of.reshape(-1, 10)]


def _ask(policy: Policy, hand: Hand, up: int, legal: Legal) -> Action:
    if not legal:
        return Action.STAND
    action = policy(hand, up, legal)
    if action not in legal:
        raise IllegalActionError(
            f"The strategy cannot play {quoted(action)} with {hand}. "
            f"The choices are: {', '.join(legal)}."
        )
    return action
