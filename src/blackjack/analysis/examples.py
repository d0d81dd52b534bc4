"""Hands to put to the game, each of which answers for others like it.

A short hand answers for itself alone. A longer one answers for all of its size and total, which
spares thousands of questions. A test holds the rules to that.
"""

from collections.abc import Hashable, Iterable
from typing import Final, NamedTuple, TypeVar

import numpy as np

from blackjack.analysis.hands import ACE, COUNTS, VALUES, Ints, as_hand
from blackjack.game.hand import Hand

_Answer = TypeVar("_Answer", bound=Hashable)


class Examples(NamedTuple):
    hands: list[Hand]
    example_of: Ints  # for each hand that was given, a place in `hands`


def examples(counts: Ints, *, short: int = 3) -> Examples:
    """Examples of the hands with these `[hand, value]` counts."""
    size, hard = counts.sum(axis=1), counts @ (VALUES + 1)
    is_soft = (counts[:, ACE] > 0) & (hard <= 11)
    kinds = np.where(size <= short, -np.arange(len(counts)), 128 * size + 2 * hard + is_soft)
    _, firsts, example_of = np.unique(kinds, return_index=True, return_inverse=True)
    return Examples(list(map(as_hand, counts[firsts])), example_of)


def distinct(answers: Iterable[_Answer]) -> tuple[list[_Answer], Ints]:
    """The different answers, and the place of each answer among them."""
    places: dict[_Answer, int] = {}
    place_of = [places.setdefault(answer, len(places)) for answer in answers]
    return list(places), np.array(place_of)


OF_EVERY_HAND: Final = examples(COUNTS)
