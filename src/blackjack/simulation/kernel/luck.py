"""Measures the luck of each card, so that it can be taken out of the result.

Before a card is drawn, a *row* is fitted to the cards left, and says what the round would be worth
after each of the ten. The card's luck is its own entry, less the mean entry over those cards. That
averages exactly zero whatever the row says, so long as it was chosen and fitted without a look at
the card. Poor values therefore leave more noise, but can never bias the estimate. A fallible
player's move is weighed in the same way, against the others that they might have made.
"""

from typing import Final

from numpy import float32, float64, int64

from blackjack.simulation.kernel.extras import chart_swaps
from blackjack.simulation.kernel.jit import inlined
from blackjack.simulation.kernel.records import (
    MIXED,
    ONE_OVER_LEFT,
    PEEK,
    PEEKED_NATURAL,
    RICH,
    ROW_UNIT,
    SHOE_BINS,
    SHOE_STEP,
    SWAPPED,
    TAG,
    TAG_SQUARED,
    UNCOUNTED,
    WEIGHT_UNIT,
    Extras,
    Record,
    Whole,
)
from blackjack.simulation.kernel.vectors import (
    Vector,
    load,
    prefetch,
    rounded,
    spread,
    store,
    store_as_shorts,
    total,
    weighted_sums,
)

_BET: Final = ROW_UNIT * WEIGHT_UNIT  # luck is counted in these parts of a bet


@inlined
def _vector_at(values: Record, lane: Record, place: Whole) -> Vector:
    return load(values.card_vectors[lane.cards[place]])


@inlined
def _note_share(lane: Record, place: int, shares: Vector) -> None:
    store(lane.shares[place], shares)
    store_as_shorts(lane.weights[place], shares * spread(float32(WEIGHT_UNIT)))


@inlined
def note_shares(values: Record, lane: Record, first: int, stop: int, end: int) -> None:
    """Note the mean card from each of these places to `end`, the end of its pile."""
    unseen = load(lane.unseen if first else values.whole_shoe)
    for place in range(first, stop):
        _note_share(lane, place, unseen * spread(values.reciprocals[end - place]))
        unseen = unseen - _vector_at(values, lane, place)
    _note_share(lane, stop, unseen * spread(values.reciprocals[end - stop]))
    store(lane.unseen, unseen)


@inlined
def note_refill(values: Record, lane: Record) -> None:
    """Note that the discards are about to be dealt again."""
    store(lane.unseen, spread(float32(0)))
    lane.unseen[ONE_OVER_LEFT] = 1
    for place in range(lane.start):
        store(lane.unseen, load(lane.unseen) + _vector_at(values, lane, place))


@inlined
def of_card(values: Record, lane: Record, row: Vector, place: Whole) -> Vector:
    """Return a card's luck, as a vector whose total counts. Past the end there is none."""
    if place >= lane.ready:
        return spread(float32(0))
    surprise = _vector_at(values, lane, place) - load(lane.shares[place])
    return weighted_sums(row, lane.weights[place]) * surprise


@inlined
def of_wait(
    tables: Record, values: Record, lane: Record, state: Whole, first: Whole, stop: Whole
) -> Vector:
    """Return a waiting hand's luck, as the cards from `first` to `stop` go to other hands.

    They change its worth by leaving the shoe, whose mean card is expected to stay as it is.
    """
    if lane.column == PEEKED_NATURAL:
        return spread(float32(0))
    before, after = (
        lane.shares[min(first, tables.size - 1)],
        lane.shares[min(stop, tables.size - 1)],
    )
    return load(values.slopes[state, lane.column]) * (load(after) - load(before))


@inlined
def of_deal(
    tables: Record, values: Record, lane: Record, spot: int, seats: int, state: Whole
) -> Vector:
    """Return the luck of a spot's first two cards, the up card, and what the hole card shows."""
    first_place, up_place = lane.start + spot, lane.start + seats
    first, up = lane.cards[first_place], lane.cards[up_place]
    so_far = (
        of_card(values, lane, values.first_row, first_place)
        + of_card(values, lane, values.up_rows[first], up_place)
        + of_card(values, lane, values.second_rows[up, first], up_place + 1 + spot)
    )
    if tables.peeks[up]:
        return so_far + of_card(
            values, lane, values.hand_rows[state, PEEK, up], up_place + 1 + seats
        )
    return so_far


@inlined
def prefetch_pair_deal(values: Record, lane: Record) -> None:
    """Fetch the last two rows of `of_pair_deal` ahead. There are too many to stay in the cache."""
    four_cards = 100 * lane.pairs[lane.start] + lane.pairs[lane.start + lane.seats]
    prefetch(values.pair_rows[111 + four_cards // 10])
    prefetch(values.pair_rows[1111 + four_cards])


@inlined
def of_pair_deal(tables: Record, values: Record, lane: Record) -> Vector:
    """Return the same for two spots that may swap, whose cards are valued together.

    The swap itself comes after the peek, so the peek is weighed for the hands that the chart wants.
    """
    start, up_place = lane.start, lane.start + lane.seats
    so_far, node = spread(float32(0)), 0
    for place in (start, start + 1, up_place, up_place + 1, up_place + 2):
        so_far = so_far + of_card(values, lane, values.pair_rows[node], place)
        node = 10 * node + 1 + lane.cards[place]
    up = lane.cards[up_place]
    if tables.peeks[up]:
        swaps = chart_swaps(tables, lane, RICH, 0)
        opening = tables.opening[up, SWAPPED * swaps]
        for spot in range(2):
            first, second = lane.cards[start + spot], lane.cards[up_place + 1 + (spot ^ swaps)]
            row = values.hand_rows[opening[MIXED, first, second], PEEK, up]
            so_far = so_far + of_card(values, lane, row, up_place + 1 + lane.seats)
    return so_far


@inlined
def turn_hole_card(
    tables: Record, values: Record, lane: Record, seats: int, place: Whole
) -> Vector:
    """Return its surprise, with `place` next to be dealt, and note the weights for `of_hole_card`.

    No move depended on it, so it is as likely to be any card not yet seen, but for those that a
    peek would have shown.
    """
    up, hole_place = lane.cards[lane.start + seats], lane.start + 2 * seats + 1
    end = tables.size if hole_place < tables.size else tables.size + lane.start
    is_known = not tables.hides_hole or tables.columns[up, lane.cards[hole_place]] == PEEKED_NATURAL
    if is_known or place >= end:
        return spread(float32(0))
    hole, others = _vector_at(values, lane, hole_place), load(lane.shares[place])
    # The counts are made exact, or their errors would tell something of which card is the hole.
    unseen = hole + rounded(others * spread(float32(end - place)))
    weights = unseen * spread(values.reciprocals[end - place + 1] * float32(WEIGHT_UNIT))
    store_as_shorts(lane.hole_weights, weights)
    could_be = unseen * load(values.hole_cards[up])
    return hole - could_be * spread(float32(1) / total(could_be))


@inlined
def of_hole_card(
    values: Record, lane: Record, ending: Whole, up: Whole, surprise: Vector
) -> Vector:
    """Return its luck for one hand, after `turn_hole_card`."""
    return weighted_sums(values.dealer_rows[ending, up], lane.hole_weights) * surprise


@inlined
def of_run(
    tables: Record,
    values: Record,
    extras: Extras,
    lane: Record,
    count: Whole,
    ending: Whole,
    stop: Whole,
) -> Vector:
    """Return the luck of a quick round until the dealer's turn, which comes at `stop`."""
    cards, place = lane.cards[lane.start :], lane.start + 3 + tables.has_hole
    state = tables.opening[0, 0, MIXED, cards[0], cards[2]]
    column = cards[1] if extras is None else tables.columns[cards[1], cards[3]]
    so_far = of_deal(tables, values, lane, 0, 1, state)
    while place < stop:
        move = tables.moves[RICH, column, state, count]
        so_far = so_far + of_card(values, lane, values.hand_rows[state, move, column], place)
        state, place = tables.steps[state, move, lane.cards[place]] >> 2, place + 1
    surprise = turn_hole_card(tables, values, lane, 1, stop)
    return so_far + of_hole_card(values, lane, ending, cards[1], surprise)


@inlined
def of_move(
    conditions: Record, lane: Record, decision: tuple[Whole, ...], played: Whole, place: Whole
) -> Vector:
    """Return a fallible player's luck in making this move, against all that they might have."""
    if place > lane.ready:
        return spread(float32(0))
    worth = conditions.move_values[decision[1], decision[2]]
    return _in_parts(conditions.expected_losses[decision] + worth[played] - worth[decision[3]])


@inlined
def of_right_moves(tables: Record, conditions: Record, lane: Record, count: Whole) -> Vector:
    """Return the same for a quick round, in which no move went wrong."""
    cards, place = lane.cards[lane.start :], lane.start + 3 + tables.has_hole
    state, spared = tables.opening[0, 0, MIXED, cards[0], cards[2]], float32(0)
    column = tables.columns[cards[1], cards[3]]
    for card in range(3):
        move = tables.moves[RICH, column, state, count]
        spared += conditions.expected_losses[RICH, column, state, move]
        state = tables.steps[state, move, lane.cards[place + card]] >> 2
    return _in_parts(spared)


@inlined
def _in_parts(bets: float32) -> Vector:
    return spread(float32(bets * float32(_BET / 16)))


@inlined
def of_draw(
    tables: Record,
    values: Record,
    lane: Record,
    ending: Whole,
    dealer: Whole,
    place: int,
    stop: int,
) -> Vector:
    """Return the luck of the dealer's cards from `place` to `stop`, for one hand."""
    so_far = spread(float32(0))
    while place < stop:
        so_far = so_far + of_card(values, lane, values.dealer_rows[ending, dealer], place)
        dealer, place = tables.dealer_steps[dealer, lane.cards[place]], place + 1
    return so_far


@inlined
def add(lane: Record, more: Vector) -> None:
    store(lane.round_luck, load(lane.round_luck) + more)


@inlined
def _mean_tag_product(values: Record, shares: Vector, left: Whole) -> float32:
    """Return the mean product of two cards' tags. Unlike the mean's square, it has no drift."""
    product = float32(left) * shares[TAG] * shares[TAG] - shares[TAG_SQUARED]
    return float32(product * values.reciprocals[left - 1])


@inlined
def _for_later_rounds(tables: Record, values: Record, lane: Record, place: Whole) -> float32:
    """Return what this round's cards did to the worth of the rest of the shoe, in cents.

    The mean of any trait over the cards left is expected to stay as it is, so each change is luck.
    """
    start, stop = lane.start, min(place, tables.size - 2)
    before, after = lane.shares[start], lane.shares[stop]
    column: Whole = int64(before[TAG] * values.bins_per_tag + float32(SHOE_BINS / 2))
    column = min(max(column, 0), SHOE_BINS - 1)
    row = values.shoe_values[start // SHOE_STEP, column]
    slope, curve, stakes, stakes_slope = row[0], row[1], row[2], row[3]
    products = _mean_tag_product(values, after, tables.size - stop)
    products -= _mean_tag_product(values, before, tables.size - lane.start)
    return float32(
        (slope + stakes_slope * before[UNCOUNTED]) * (after[TAG] - before[TAG])
        + curve * products
        + stakes * (after[UNCOUNTED] - before[UNCOUNTED])
    )


@inlined
def add_to_session(
    tables: Record, values: Record, lane: Record, in_parts: Vector, bet: int, place: Whole
) -> float64:
    """Add a round's luck to the session's. Return the part that fell on the round itself."""
    in_cents = float64(total(in_parts)) * (bet / _BET)
    lane.luck += in_cents
    if tables.cut > 1:
        lane.luck += _for_later_rounds(tables, values, lane, place)
    return in_cents
