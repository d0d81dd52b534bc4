"""The shoe. Only the cards that will probably be dealt are shuffled, and more when needed."""

from typing import Final

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from blackjack.simulation.kernel import luck
from blackjack.simulation.kernel.jit import called, entry, inlined
from blackjack.simulation.kernel.records import BLOCK, MOST_CARDS, Record

_GOLDEN: Final = uint64(0x9E3779B97F4A7C15)
_PICK_BITS: Final = uint64(55)  # which leaves nine for a place in the shoe
_A_FEW_MORE: Final = 16
# The cards left to choose from, counting down, in four rows so that each pick of a word reads along
# one. It is a table because the compiler makes slow work of a product of loop counters.
_CHOICES: Final = np.arange(MOST_CARDS, -BLOCK, -1).clip(0).astype(uint64).reshape(-1, 4).T.copy()


@inlined
def _mix(word: uint64) -> uint64:
    """The SplitMix64 generator's scrambler: evenly spaced words in, random words out."""
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@inlined
def _shoe_key(key: uint64, visit: int, shoe: int) -> uint64:
    """Each shoe of a run has its own stream of random words, whoever plays it and whenever."""
    return _mix(_mix(key + uint64(visit) * _GOLDEN) + uint64(shoe) * _GOLDEN)


@inlined
def _whole_blocks(places: int) -> uint64:
    """Rounded up for vector instructions, unless there are too few to be worth it."""
    return uint64((places + BLOCK - 1) & -BLOCK if places > _A_FEW_MORE else (places + 3) & -4)


@inlined
def _pick(lane: Record, first: int, stop: int, end: int) -> None:
    """Choose how far beyond each place its card lies, with one random word for four places.

    A random fraction times the number of choices has the pick as its whole part, and what is left
    serves again. Four picks from 55 bits are uneven by less than one part in a million.
    """
    key = lane.key
    for index in range(_whole_blocks(stop - first) >> uint64(2)):
        group = uint64(first >> 2) + index
        fraction, picks = _mix(key + group * _GOLDEN), uint64(0)
        for offset in range(4):
            fraction &= (uint64(1) << _PICK_BITS) - uint64(1)
            skipped = MOST_CARDS - end + offset
            fraction *= _CHOICES[uint64(skipped & 3), uint64(skipped >> 2) + group]
            picks |= (fraction >> _PICK_BITS) << uint64(16 * offset)
        lane.picks[group] = picks  # read back as four numbers, the lowest first


@called
def _shuffle(lane: Record, first: int, stop: int, end: int) -> None:
    """Fisher-Yates for the places from `first`, a multiple of four, to `stop`.

    They take their cards from those before `end`. A pick depends only on the key and the place,
    so a shuffle can be continued later.
    """
    _pick(lane, first, stop, end)
    cards, picks = lane.cards, lane.picks.view(np.uint16)
    for place in range(uint64(first), uint64(stop)):
        chosen = place + picks[place]
        cards[place], cards[chosen] = cards[chosen], cards[place]


@entry
def shuffle_pile(
    lanes: NDArray[np.void], key: uint64, visit: int, shoe: int, first: int, stop: int
) -> None:
    """Shuffle these places of the first lane as the kernel would. A refill follows the shoe."""
    lanes[0].key = _shoe_key(key, visit, shoe)
    _shuffle(lanes[0], first, stop, stop)


@called
def _prepare(tables: Record, lane: Record, stop: int) -> None:
    """Make the cards up to `stop` ready to be dealt."""
    first, lane.ready = lane.ready, stop
    end = max(stop, tables.size)
    _shuffle(lane, first, stop, end)
    if tables.removes_luck:
        luck.note_shares(tables, lane, first, stop, end)
    else:
        for place in range(_whole_blocks(stop)):
            lane.pairs[place] = lane.cards[place] * 10 + lane.cards[place + uint64(1)]
    if tables.counts:
        mark = lane.marks[first]
        for place in range(uint64(first), uint64(stop)):
            mark += tables.strides[lane.cards[place]]
            lane.marks[place + uint64(1)] = mark


@called
def new_shoe(tables: Record, job: Record, lane: Record) -> None:
    lane.key = _shoe_key(job.key, job.first_visit + lane.visit, lane.shoes)
    lane.shoes += 1
    lane.start = lane.ready = 0
    lane.marks[0] = tables.first_mark
    for place in range(MOST_CARDS):
        lane.cards[place] = tables.fresh[place]
    _prepare(tables, lane, tables.first_shuffled)


@called
def find_more_cards(tables: Record, lane: Record) -> bool:
    """Shuffle more of the shoe, or else the discards. False when there are no more."""
    size = tables.size
    if lane.ready == size + lane.start:
        return False
    for place in range(uint64(lane.start)):
        lane.cards[uint64(size) + place] = lane.cards[place]
    more = min(size, lane.ready + _A_FEW_MORE) if lane.ready < size else size + lane.start
    _prepare(tables, lane, more)
    return True
