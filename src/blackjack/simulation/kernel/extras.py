"""Suits and swaps, which most games do without.

The functions that need them take `extras`, which is True or None. For None, Numba compiles a
version without any of this code.
"""

from numpy import int64

from blackjack.simulation.kernel.jit import inlined
from blackjack.simulation.kernel.records import MIXED, SUIT_UNIT, SWAPPED, Record, Whole


@inlined
def _suit_at(lane: Record, place: Whole) -> Whole:
    return lane.faces[place] // SUIT_UNIT


@inlined
def shared_suit(lane: Record, one: Whole, other: Whole) -> Whole:
    """Return the suit of the cards at these two places, or `MIXED`."""
    suit = _suit_at(lane, one)
    return suit * int64(suit == _suit_at(lane, other))


@inlined
def opening_with_extras(tables: Record, lane: Record, seat: int) -> Whole:
    """Return the state of a seat's two cards, after its offers and any swap."""
    up_place, is_swapped = lane.start + lane.seats, lane.swapped[seat]
    lane.oldest, lane.newest = lane.start + seat, up_place + 1 + (seat ^ is_swapped)
    suit = shared_suit(lane, lane.oldest, lane.newest) if tables.has_suits else MIXED
    up = lane.cards[up_place]
    first, second = lane.cards[lane.oldest], lane.cards[lane.newest]
    return tables.opening[up, lane.taken[seat] + SWAPPED * is_swapped, suit, first, second]


@inlined
def step_in_suit(
    tables: Record, lane: Record, state: Whole, move: Whole, place: Whole, unfinished: Whole
) -> Whole:
    """Return a move's step. A split leaves the oldest card in play, and the newest waiting."""
    card, suit = lane.cards[place], tables.suits[state]
    step = tables.steps[state, move, card]
    if suit != MIXED and suit == _suit_at(lane, place):
        step = tables.suited_steps[state, move, card]
    if tables.splits[state, move]:
        lane.waiting_places[unfinished] = lane.newest
        return 4 * tables.twins[step >> 2, _suit_at(lane, lane.oldest)]
    lane.newest = place if step & 1 else lane.newest
    return step


@inlined
def twin_split_off(tables: Record, lane: Record, mixed: Whole, unfinished: Whole) -> Whole:
    """Begin a hand that was waiting, and return the state of its single card."""
    lane.oldest = lane.waiting_places[unfinished]
    return tables.twins[mixed, _suit_at(lane, lane.oldest)]


@inlined
def chart_swaps(tables: Record, lane: Record, who: Whole, seat: int) -> Whole:
    """Return 1 if the chart would swap the second cards of this seat and the next."""
    up_place = lane.start + lane.seats
    firsts, seconds = lane.pairs[lane.start + seat], lane.pairs[up_place + 1 + seat]
    return tables.chart_swaps[who, lane.cards[up_place], firsts, seconds]
