"""What an agent sees, and what its answer means."""

import math
import operator
from collections.abc import Collection
from typing import Final, NamedTuple, SupportsIndex, cast

from blackjack.game.actions import Action
from blackjack.game.deck import FULL_DECK
from blackjack.game.errors import InputError, quoted
from blackjack.game.hand import Hand
from blackjack.strategy.counting import CountingSystem
from blackjack.variants import Rules

ACTIONS: Final = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.DECLINE,
)
"""The move for each action number. 0 and 1 are as in Gymnasium's own blackjack."""

_USUAL_REACH: Final = 30


class Observation(NamedTuple):
    """A tuple of small whole numbers, so it can be a key in a table."""

    total: int
    up_card: int  # 1 is an ace
    soft: int
    can_hit: int
    can_double: int
    can_split: int
    can_surrender: int
    can_insure: int
    true_count: int  # 0 unless the environment counts


class CharlieObservation(NamedTuple):
    """Under a Charlie rule the right move also turns on the number of cards."""

    total: int
    up_card: int
    soft: int
    can_hit: int
    can_double: int
    can_split: int
    can_surrender: int
    can_insure: int
    true_count: int
    cards: int


def observe(
    rules: Rules, hand: Hand, up: int, legal: Collection[Action], count: int = 0
) -> Observation:
    hit, double, split, surrender, insure = (int(action in legal) for action in ACTIONS[1:6])
    seen = Observation(
        hand.score, up, int(hand.is_soft), hit, double, split, surrender, insure, count
    )
    return cast(Observation, CharlieObservation(*seen, len(hand))) if rules.charlie else seen


def count_range(system: CountingSystem, decks: int) -> range:
    """The counts that an observation tells apart.

    An unbalanced count drifts from its start to its end, and strays by five SDs on the way.
    """
    low, high = -_USUAL_REACH, _USUAL_REACH
    if not system.is_balanced:
        stray = 5 * math.sqrt(decks * sum(system.tag(card) ** 2 for card in FULL_DECK)) / 2
        ends = system.initial_count(decks), system.final_count
        low, high = min(low, math.floor(min(ends) - stray)), max(high, math.ceil(max(ends) + stray))
    return range(low, high + 1)


def move_for(number: SupportsIndex) -> Action:
    try:
        if (index := operator.index(number)) >= 0:
            return ACTIONS[index]
    except (TypeError, IndexError):
        pass
    choices = ", ".join(f"{index} ({action})" for index, action in enumerate(ACTIONS))
    raise InputError(f"{quoted(number)} is not an action. The actions are {choices}.")


def playable(move: Action, legal: Collection[Action]) -> Action:
    """The move if it is legal; if not, the one that takes no card and stakes no more."""
    if move in legal:
        return move
    return Action.DECLINE if Action.DECLINE in legal else Action.STAND
