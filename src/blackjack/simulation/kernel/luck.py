"""Measures the luck of each card, so that it can be taken out of the result.

Before a card is drawn, a *row* says what the round would be worth after each of the ten. The
card's luck is its own entry, less the mean entry over the cards that are really left. That
averages exactly zero whatever the row says, so long as the row was chosen without a look at the
card. Poor values therefore leave more noise, but can never bias the estimate.
"""

from numpy import float32, float64, uint64

from blackjack.simulation.kernel.jit import called, inlined
from blackjack.simulation.kernel.records import (
    FIRST_TILT,
    OUTLOOK_BINS,
    OUTLOOK_STEP,
    PEEKED_NATURAL,
    STAND,
    TAG,
    TAG_SQUARED,
    TILTS,
    UNCOUNTED,
    Record,
    Whole,
)
from blackjack.simulation.kernel.vectors import Vector, load, spread, store, total


@inlined
def _vector_at(tables: Record, lane: Record, place: Whole) -> Vector:
    return load(tables.card_vectors[lane.cards[uint64(place)]])


@called
def note_shares(tables: Record, lane: Record, first: int, stop: int, end: int) -> None:
    """Note the mean card from each of these places to `end`, the end of its pile."""
    unseen = load(lane.unseen if first else tables.whole_shoe)
    if first == tables.size:  # the shoe has run dry, and `unseen` is zero
        for place in range(first, end):
            unseen = unseen + _vector_at(tables, lane, place)
    for place in range(uint64(first), uint64(stop)):
        store(lane.shares[place], unseen * spread(tables.reciprocals[uint64(end) - place]))
        unseen = unseen - _vector_at(tables, lane, place)
    store(lane.shares[uint64(stop)], unseen * spread(tables.reciprocals[uint64(end - stop)]))
    store(lane.unseen, unseen)


@inlined
def surprise_at(tables: Record, lane: Record, place: Whole) -> Vector:
    """The card that came, less the mean of those that could have. Past the last card, nothing."""
    if place >= lane.ready:
        return spread(float32(0))
    return _vector_at(tables, lane, place) - load(lane.shares[uint64(place)])


@inlined
def weigh(lane: Record, row: Vector, surprise: Vector) -> None:
    """Add a card's luck to the round's. The row is first fitted to the shoe at the deal."""
    values, at_the_deal = load(row[0]), lane.shares[uint64(lane.start)]
    for tilt in range(TILTS):
        values = values + load(row[1 + tilt]) * spread(at_the_deal[FIRST_TILT + tilt])
    store(lane.round_luck, load(lane.round_luck) + values * surprise)


@inlined
def weigh_deal(tables: Record, lane: Record, spot: int) -> None:
    """The luck of a spot's first two cards, the up card, and what a peek shows."""
    first_place, up_place = lane.start + spot, lane.start + lane.seats
    first, up = lane.cards[uint64(first_place)], lane.cards[uint64(up_place)]
    weigh(lane, tables.first_row, surprise_at(tables, lane, first_place))
    weigh(lane, tables.up_rows[first], surprise_at(tables, lane, up_place))
    weigh(lane, tables.second_rows[up, first], surprise_at(tables, lane, up_place + 1 + spot))
    if tables.peeks:
        row = tables.hand_rows[lane.states[uint64(spot)], STAND, up]
        weigh(lane, row, surprise_at(tables, lane, up_place + 1 + lane.seats))


@inlined
def weigh_dealer_card(tables: Record, lane: Record, dealer: Whole, surprise: Vector) -> None:
    for spot in range(uint64(lane.spots)):
        for hand in range(uint64(lane.hands[spot])):
            weigh(lane, tables.dealer_rows[lane.endings[spot, hand], dealer], surprise)


@inlined
def weigh_hole_card(tables: Record, lane: Record, up: Whole, place: Whole) -> None:
    """The hole card's luck is weighed when it is turned over, with `place` next to be dealt.

    No move depended on it, so it is as likely to be any card not yet seen, but for those that a
    peek would have shown.
    """
    hole_place = lane.start + 2 * lane.seats + 1
    end = tables.size if hole_place < tables.size else tables.size + lane.start
    if place >= end or tables.columns[up, lane.cards[uint64(hole_place)]] == PEEKED_NATURAL:
        return
    hole, others = _vector_at(tables, lane, hole_place), load(lane.shares[uint64(place)])
    could_be = (hole + others * spread(float32(end - place))) * load(tables.hole_cards[up])
    weigh_dealer_card(tables, lane, up, hole - could_be * spread(float32(1) / total(could_be)))


@inlined
def _mean_tag_product(tables: Record, shares: Vector, left: Whole) -> float64:
    """Of two different cards. Unlike the square of the mean tag, it has no drift."""
    product = left * float64(shares[TAG]) ** 2 - shares[TAG_SQUARED]
    return float64(product * tables.reciprocals[uint64(left - 1)])


@inlined
def for_later_rounds(tables: Record, lane: Record, place: Whole) -> float64:
    """What this round's cards did to the worth of the rest of the shoe, in cents.

    The mean of any trait over the cards left is expected to stay as it is, so each change is luck.
    """
    start, stop = lane.start, min(place, tables.size - 2)
    before, after = lane.shares[uint64(start)], lane.shares[uint64(stop)]
    column = min(
        max(int(before[TAG] * tables.bins_per_tag + OUTLOOK_BINS / 2), 0), OUTLOOK_BINS - 1
    )
    outlook = tables.outlook[uint64(start) // uint64(OUTLOOK_STEP), uint64(column)]
    slope, curve, stakes, stakes_slope = outlook[0], outlook[1], outlook[2], outlook[3]
    products = _mean_tag_product(tables, after, tables.size - stop)
    products -= _mean_tag_product(tables, before, tables.size - start)
    return float64(
        (slope + stakes_slope * before[UNCOUNTED]) * (after[TAG] - before[TAG])
        + curve * products
        + stakes * (after[UNCOUNTED] - before[UNCOUNTED])
    )
