"""Every hand that is not bust, as a multiset of card values linked to the hands one card larger.

The order of its cards makes no difference to a hand, which leaves about 3,000 of them. Hands are
numbered by size, and a card's `value` is its points less one: 0 for an ace, 9 for a ten.
"""

from itertools import accumulate, pairwise
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Ways: TypeAlias = NDArray[np.int32]  # no hand can be drawn in more than 2**20 orders

VALUES: Final = np.arange(10)
ACE: Final = 0
TEN: Final = 9

_BITS: Final = 5  # a key packs the ten counts into one integer
_CARD_KEYS: Final = 1 << _BITS * VALUES


def _unpack(keys: Ints) -> Ints:
    return keys[:, None] >> _BITS * VALUES & (1 << _BITS) - 1


def _keys_by_size() -> list[Ints]:
    sizes = [np.zeros(1, np.intp)]
    while len(sizes[-1]):
        fits = (_unpack(sizes[-1]) @ (VALUES + 1))[:, None] + VALUES + 1 <= 21
        sizes.append(np.array(sorted(set((sizes[-1][:, None] + _CARD_KEYS)[fits].tolist())), int))
    return sizes[:-1]


def _numbers_of(wanted: Ints, keys: Ints) -> Ints:
    """Where each wanted key stands among `keys`, or one past the end."""
    order = keys.argsort()
    nearest = order[keys.searchsorted(wanted, sorter=order) % len(keys)]
    return np.where(keys[nearest] == wanted, nearest, len(keys))


_KEYS_BY_SIZE: Final = _keys_by_size()
_KEYS: Final = np.concatenate(_KEYS_BY_SIZE)

BUST: Final = len(_KEYS)
"""The number of hands, and so a number of its own for every bust hand."""

OF_SIZE: Final = [slice(*ends) for ends in pairwise([0, *accumulate(map(len, _KEYS_BY_SIZE))])]
COUNTS: Final = _unpack(_KEYS)
SIZE: Final[Ints] = COUNTS.sum(axis=1)
_HARD: Final[Ints] = COUNTS @ (VALUES + 1)
IS_SOFT: Final[Flags] = (COUNTS[:, ACE] > 0) & (_HARD <= 11)
SCORE: Final[Ints] = _HARD + 10 * IS_SOFT

PLUS: Final = _numbers_of(_KEYS[:, None] + _CARD_KEYS, _KEYS)
"""`PLUS[hand, value]` is the hand with one more card."""

ONE_CARD: Final[Ints] = PLUS[0]
TWO_CARDS: Final[Ints] = PLUS[ONE_CARD]
NATURAL: Final = int(TWO_CARDS[ACE, TEN])


def number_of(hand: Hand) -> int:
    number = 0
    for card in hand:
        number = int(PLUS[number, card.points - 1])
    return number


def as_hand(counts: Ints) -> Hand:
    """The hand with these counts of each value, from its lowest card up."""
    return Hand([VALUE_CARDS[value] for value in VALUES.repeat(counts).tolist()])


class _HandsByNumber(dict[int, Hand]):
    def __missing__(self, number: int) -> Hand:  # most are never wanted
        return self.setdefault(number, as_hand(COUNTS[number]))


HANDS: Final = _HandsByNumber()


def busts(ways: Ways, hits: Flags) -> tuple[Ints, Floats]:
    """The counts of each bust hand that these `[hand]` draw to, and its `[bust hand, up]` ways."""
    hands, values = np.nonzero((PLUS == BUST) & (hits & ways[:BUST].any(axis=1))[:, None])
    keys, bust_of = np.unique(_KEYS[hands] + _CARD_KEYS[values], return_inverse=True)
    orders = np.zeros((len(keys), 10))
    np.add.at(orders, bust_of, ways[hands])
    return _unpack(keys), orders


def spread(ways: Ways, hits: Flags) -> None:
    """Count the orders in which each hand is reached, by drawing to every hand that `hits`.

    `ways[hand, ..., up]` holds the starting hands, and has a last row for `BUST`.
    """
    for size in OF_SIZE:
        drawing = size.start + np.flatnonzero(hits[size].any(axis=1))
        flow = ways[drawing] * hits[drawing].reshape(-1, *[1] * (ways.ndim - 2), 10)
        if flow.any():
            for larger in PLUS[drawing].T:
                ways[larger] += flow
