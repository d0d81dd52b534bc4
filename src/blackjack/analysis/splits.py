"""The exact worth of a split, with resplits, for a fixed way to play the hands.

Under a fixed strategy the cards that other hands draw change nothing on average, with one
exception: their second cards, which decide whether there is a resplit. A second card that does
not pair is "any card" less "a pair card", and "any card" drops out. What remains is one hand,
played with some number of pair cards set aside, and a weight for each number.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

import numpy as np

from blackjack.analysis.hands import (
    BUST,
    PLUS,
    TWO_CARDS,
    VALUES,
    Floats,
    Ints,
    spread,
)
from blackjack.analysis.moves import DOUBLE, HIT, STAND
from blackjack.analysis.showdown import Aside, Showdown


def _second_cards(most_hands: int, paired: int = 0, unpaired: int = 0) -> Iterator[tuple[int, int]]:
    """How many second cards pair and how many do not, for each order in which they can come.

    An order ends when every hand has its second card, or when no more splits are allowed.
    """
    hands = 2 + paired
    if hands in (most_hands, unpaired):
        yield paired, unpaired
    else:
        yield from _second_cards(most_hands, paired + 1, unpaired)
        yield from _second_cards(most_hands, paired, unpaired + 1)


@cache
def aside_weights(most_hands: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """`Aside` weights for a hand whose second card does not pair, and for one whose does."""
    plain, pair = [0] * (2 * most_hands - 2), [0] * (2 * most_hands - 2)

    def add(weights: list[int], hands: int, paired: int, unpaired: int) -> None:
        for more in range(unpaired + 1):
            weights[1 + paired + more] += hands * comb(unpaired, more) * (-1) ** more

    for paired, unpaired in _second_cards(most_hands):
        add(plain, unpaired, paired, unpaired - 1)
        if past_the_limit := 2 + paired - unpaired:  # these hands keep whatever they are dealt
            add(plain, past_the_limit, paired, unpaired)
            add(pair, past_the_limit, paired, unpaired)
    return tuple(plain), tuple(pair)


def split_gains(showdown: Showdown, most_hands: dict[int, int], moves: Ints, later: Ints) -> Floats:
    """`[pair, up]`: the net win of splitting, times the chance of the pair and the up card.

    `most_hands` names the pairs, each with how many hands it may become. `moves[pair, second
    card, up]` is a split hand's first move, and `later[hand, up]` says how it goes on.
    """
    openings = [
        (Aside(pair, weights), VALUES[(pair == VALUES) == pairs_again])
        for pair, most in most_hands.items()
        for pairs_again, weights in enumerate(aside_weights(most))
    ]
    drawn = np.zeros((BUST + 1, len(openings), 10), np.int32)
    standing = np.zeros_like(drawn)
    gains = np.zeros((10, 10))
    for place, (aside, seconds) in enumerate(openings):
        hands, move = TWO_CARDS[aside.value, seconds], moves[aside.value, seconds]
        standing[hands, place] = move == STAND
        np.add.at(drawn[:, place], PLUS[hands], (move == HIT)[:, None].astype(np.int32))
        np.add.at(standing[:, place], PLUS[hands], (move == DOUBLE)[:, None] * np.int32(2))
        stakes = 1 + (move == DOUBLE)
        gains[aside.value] -= (stakes * showdown.played(hands, aside)).sum(axis=0)

    spread(drawn, later == HIT)
    if len(doubling := np.flatnonzero((later == DOUBLE).any(axis=1))):
        doubled = drawn[doubling] * (later[doubling] == DOUBLE)[:, None]
        for larger in PLUS[doubling].T:
            standing[larger] += 2 * doubled
        for place, (aside, _) in enumerate(openings):
            held = doubled[:, place].any(axis=1)
            staked = doubled[held, place] * showdown.played(doubling[held], aside)
            gains[aside.value] -= staked.sum(axis=0)
    drawn[:BUST] *= (later == STAND)[:, None]
    standing += drawn
    reached = (np.einsum("hou->ho", standing[:BUST]) > 0) & showdown.possible[:, None]
    for place, (aside, _) in enumerate(openings):
        hands = np.flatnonzero(reached[:, place])
        gains[aside.value] += (standing[hands, place] * showdown.returns(hands, aside)).sum(axis=0)
    return gains
