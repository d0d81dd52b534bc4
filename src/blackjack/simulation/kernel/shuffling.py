"""The shoe. Only the cards that will probably be dealt are shuffled, and more when needed."""

from typing import Final

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from blackjack.simulation.kernel import lapses, luck
from blackjack.simulation.kernel.jit import called, entry, inlined
from blackjack.simulation.kernel.pointers import as_quarters, pointer_to
from blackjack.simulation.kernel.records import (
    BLOCK,
    CARD_DRAW,
    MOST_CARDS,
    ONE_ROUND,
    SUIT_UNIT,
    Extras,
    Record,
    Whole,
)
from blackjack.simulation.kernel.vectors import load, store

_GOLDEN: Final = uint64(0x9E3779B97F4A7C15)
_PICK_BITS: Final = uint64(55)  # which leaves nine for a place in the shoe
_A_FEW_MORE: Final = 16
_FIRST_FEW: Final = 24  # cards, for a player who may leave the shoe after a round or two
# The cards left to choose from, counting down, in four rows so that each pick of a word reads along
# one. It is a table because the compiler makes slow work of a product of loop counters.
_CHOICES: Final = np.arange(MOST_CARDS, -BLOCK, -1).clip(0).astype(uint64).reshape(-1, 4).T.copy()


@inlined
def _mix(word: uint64) -> uint64:
    """Scramble a word as SplitMix64 does, so that evenly spaced words come out random."""
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@inlined
def stream(key: uint64, number: Whole) -> uint64:
    """Return a word of a key's random stream. Each session and each shoe has its own key."""
    return _mix(key + uint64(number) * _GOLDEN)


@inlined
def _whole_blocks(places: int) -> int:
    return (places + BLOCK - 1) & -BLOCK


@inlined
def _four_picks(key: uint64, group: int, end: int, group_varies: bool) -> uint64:
    """Return where the card for each of four places lies, in 16 bits each, from one random word.

    A random fraction times the number of choices has the pick as its whole part, and what is left
    serves again. Four picks from 55 bits are uneven by less than one part in a million.
    """
    fraction, picks = stream(key, group), uint64(0)
    for offset in range(4):
        fraction &= (uint64(1) << _PICK_BITS) - uint64(1)
        skipped = MOST_CARDS - end + offset
        if group_varies:
            fraction *= _CHOICES[uint64(skipped & 3), uint64((skipped >> 2) + group)]
        else:
            fraction *= uint64(end - offset - 4 * group)
        picks |= (fraction >> _PICK_BITS) << uint64(16 * offset)
    return picks + uint64(group * 0x0004_0004_0004_0004 + 0x0003_0002_0001_0000)


@inlined
def _swap(extras: Extras, lane: Record, place: Whole, chosen: Whole) -> Whole:
    cards = lane.cards if extras is None else lane.faces
    card = cards[chosen]
    cards[place], cards[chosen] = card, cards[place]
    return card


@called
def _shuffle(extras: Extras, lane: Record, first: int, stop: int, end: int) -> None:
    """Shuffle the places from `first` to `stop`, by Fisher and Yates's method.

    They take their cards from those before `end`. A pick depends only on the key and the place,
    so a shuffle can be continued later.
    """
    key, group = lane.key, first >> 2
    for index in range(_whole_blocks(stop - (first & -4)) >> 2):
        lane.picks[group + index] = _four_picks(key, group + index, end, True)
    picks = as_quarters(lane.picks)
    for place in range(first, stop):
        _swap(extras, lane, place, picks[place])


@entry
def shuffle_pile(
    lanes: NDArray[np.void], key: uint64, session: int, shoe: int, first: int, stop: int
) -> None:
    """Shuffle these places of the first lane as the kernel would. A refill follows the shoe."""
    lane = pointer_to(lanes[0])
    lane.key = stream(stream(key, session), shoe)
    _shuffle(None, lane, first, stop, stop)


@inlined
def _note_marks(
    tables: Record, conditions: Record | None, lane: Record, first: int, stop: int
) -> None:
    mark = lane.marks[first]
    if conditions is not None and (conditions.has_side_count or conditions.bounds[CARD_DRAW, 1]):
        bet_mark, miscounts = lane.bet_marks[first], conditions.bounds[CARD_DRAW, 1]
        for place in range(first, stop):
            error = lapses.miscount(tables, conditions, lane, place) if miscounts else 0
            mark += tables.strides[lane.cards[place]] + error
            bet_mark += conditions.strides[lane.cards[place]] + error
            lane.marks[place + 1], lane.bet_marks[place + 1] = mark, bet_mark
        return
    for place in range(first, stop):
        mark += tables.strides[lane.cards[place]]
        lane.marks[place + 1] = mark


@called
def _prepare(
    tables: Record,
    values: Record,
    extras: Extras,
    conditions: Record | None,
    lane: Record,
    stop: int,
) -> None:
    """Make the cards up to `stop` ready to be dealt."""
    first, lane.ready = lane.ready, stop
    end = max(stop, tables.size)
    _shuffle(extras, lane, first, stop, end)
    if extras is not None:
        for place in range(_whole_blocks(stop)):
            lane.cards[place] = lane.faces[place] & (SUIT_UNIT - 1)
    for place in range(_whole_blocks(stop)):
        lane.pairs[place] = lane.cards[place] * 10 + lane.cards[place + 1]
    if tables.counts:
        _note_marks(tables, conditions, lane, first, stop)
    if tables.removes_luck:
        luck.note_shares(values, lane, first, stop, end)


@called
def _pick_ahead(lane: Record, size: int) -> None:
    """Make the first round's picks for a whole block of shoes, from this one on."""
    session_key, first = lane.session_key, lane.shoes - 1
    for shoe in range(BLOCK):
        key = stream(session_key, first + shoe)
        for group in range(ONE_ROUND // 4):
            lane.first_picks[group * BLOCK + shoe] = _four_picks(key, group, size, False)


@inlined
def _prepare_one_round(
    tables: Record, values: Record, extras: Extras, conditions: Record | None, lane: Record
) -> None:
    """Make a lone player's first round ready. Its few cards are quicker without the loops."""
    size, before, shoe = tables.size, 0, (lane.shoes - 1) % BLOCK
    if not shoe:
        _pick_ahead(lane, size)
    picks = as_quarters(lane.first_picks)
    for place in range(ONE_ROUND):
        card = _swap(extras, lane, place, picks[4 * (place // 4 * BLOCK + shoe) + place % 4])
        if extras is not None:
            lane.cards[place] = card = card % SUIT_UNIT
        if place:
            lane.pairs[place - 1] = before * 10 + card
        before = card
    lane.pairs[ONE_ROUND - 1] = before * 10
    lane.ready = ONE_ROUND
    if tables.counts:
        _note_marks(tables, conditions, lane, 0, ONE_ROUND)
    if tables.removes_luck:
        luck.note_shares(values, lane, 0, ONE_ROUND, size)


@inlined
def shuffle_on(
    tables: Record, values: Record, extras: Extras, conditions: Record | None, lane: Record
) -> None:
    """Make some more of the cards ready, for a player who may leave before they are all needed."""
    stop = min(tables.first_shuffled, lane.ready + min(max(lane.ready, _FIRST_FEW), BLOCK))
    _prepare(tables, values, extras, conditions, lane, stop)


@inlined
def shuffle_on_from(tables: Record, lane: Record) -> Whole:
    """Return the place from which a round calls for `shuffle_on` first."""
    if lane.ready >= tables.first_shuffled:
        return tables.cut
    return lane.ready - max(ONE_ROUND, tables.first_shuffled - tables.cut)


@inlined
def new_shoe(
    tables: Record, values: Record, extras: Extras, conditions: Record | None, lane: Record
) -> None:
    lane.key = stream(lane.session_key, lane.shoes)
    lane.shoes += 1
    lane.start = lane.ready = 0
    lane.marks[0] = tables.first_mark
    if conditions is not None:
        lane.bet_marks[0] = conditions.first_mark
    for place in range(0, MOST_CARDS, BLOCK):
        if place < tables.size:
            store(lane.cards[place:], load(tables.fresh[place:]))
            if extras is not None:
                store(lane.faces[place:], load(tables.fresh_faces[place:]))
    if tables.first_shuffled == ONE_ROUND:
        _prepare_one_round(tables, values, extras, conditions, lane)
    elif conditions is not None and conditions.stay_from:
        shuffle_on(tables, values, extras, conditions, lane)
    else:
        _prepare(tables, values, extras, conditions, lane, tables.first_shuffled)


@called
def find_more_cards(
    tables: Record, values: Record, extras: Extras, conditions: Record | None, lane: Record
) -> bool:
    """Shuffle more of the shoe, or else the discards. Return False when there are no more."""
    size, stop = tables.size, min(tables.size, lane.ready + _A_FEW_MORE)
    if lane.ready == size + lane.start:
        return False
    if lane.ready == size:
        stop = size + lane.start
        cards = lane.cards if extras is None else lane.faces
        for place in range(lane.start):
            cards[size + place] = cards[place]
        if tables.removes_luck:
            luck.note_refill(values, lane)
    _prepare(tables, values, extras, conditions, lane, stop)
    return True
