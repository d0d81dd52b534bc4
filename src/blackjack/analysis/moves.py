"""The game's legal moves, and a fixed strategy's choices among them, as arrays."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from blackjack.analysis.hands import BUST, IS_SOFT, SCORE, SIZE, Flags, Ints, hand_of
from blackjack.analysis.shoes import POINTS
from blackjack.game.actions import Action
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.errors import IllegalActionError, quoted
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.strategy.chart import Chart, row_of

Policy: TypeAlias = Callable[[Hand, int, tuple[Action, ...]], Action]
"""A fixed strategy: the move for a hand, the up card's points and the legal moves."""

MOVES: Final = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SURRENDER, Action.SPLIT)
STAND, HIT, DOUBLE, SURRENDER, SPLIT = range(len(MOVES))

_TWO_CARD_HANDS: Final = [Hand((first, second)) for first in VALUE_CARDS for second in VALUE_CARDS]


class Choices(NamedTuple):
    """How a strategy plays. Two-card hands are indexed `[first card, second card, up]`."""

    first: Ints  # the move on the two cards that were dealt
    after_split: Ints  # the move on a split hand that is not split again
    resplits: Flags  # [pair, up]
    hits: Flags  # [hand, up], for three cards or more

    def splits_only_once(self, pair: int) -> Flags:
        """`[up]`: where the pair is split as dealt, but not when it comes again."""
        once: Flags = (self.first[pair, pair] == SPLIT) & ~self.resplits[pair]
        return once


@lru_cache(maxsize=64)
def legal_moves(rules: Rules, hands: int) -> Flags:
    """`[move, first card, second card]`. A hand that is not asked stands."""
    legal = [legal_actions(rules, hand, hands=hands) or (Action.STAND,) for hand in _TWO_CARD_HANDS]
    return np.array([[move in each for each in legal] for move in MOVES]).reshape(-1, 10, 10)


def may_hit(rules: Rules) -> Flags:
    """Which hands of three cards or more are asked."""
    return (SIZE > 2) & ((SCORE < 21) | (not rules.stand_on_21))


def fixed_choices(rules: Rules, strategy: Chart | Policy) -> Choices:
    """Ask the strategy every question that a round can put to it."""
    policy = strategy.action if isinstance(strategy, Chart) else strategy
    by_rows = isinstance(strategy, Chart)  # then one hand can answer for its whole row
    answers: dict[object, list[int]] = {}

    def ask(hand: Hand, hands: int = 1) -> list[int]:
        legal = legal_actions(rules, hand, hands=hands)
        question = (row_of(hand) if by_rows else hand, legal)
        if question not in answers:
            answers[question] = [_ask(policy, hand, up, legal) for up in POINTS]
        return answers[question]

    first, second, last = (
        np.array([ask(hand, hands) for hand in _TWO_CARD_HANDS]).reshape(10, 10, 10)
        for hands in (1, 2, max(rules.max_hands, 2))
    )
    asked = np.flatnonzero(may_hit(rules))
    kinds = (2 * SCORE + IS_SOFT)[asked] if by_rows else asked
    _, examples, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    hits = np.zeros((BUST, 10), bool)
    hits[asked] = np.array([ask(hand_of(number)) for number in asked[examples]])[kind_of] == HIT
    after_split = np.where(second == SPLIT, last, second)
    return Choices(first, after_split, second.diagonal().T == SPLIT, hits)


def _ask(policy: Policy, hand: Hand, up: int, legal: tuple[Action, ...]) -> int:
    if not legal:
        return STAND
    action = policy(hand, up, legal)
    if action not in legal:
        raise IllegalActionError(
            f"The strategy cannot play {quoted(action)} with {hand}. "
            f"The choices are: {', '.join(legal)}."
        )
    return MOVES.index(action)
