"""A fallible player's mistakes, drawn as `simulation.mistakes` describes."""

from numpy import int64, uint64

from blackjack.simulation.kernel.jit import inlined
from blackjack.simulation.kernel.records import (
    CARD_DRAW,
    DRAW_BITS,
    LAST_COUNT,
    MIXED,
    MOVES,
    RICH,
    Record,
    Whole,
)


@inlined
def draw(conditions: Record, lane: Record, kind: Whole, place: Whole) -> Whole:
    product = lane.key * conditions.multipliers[kind, place]
    return int64(product >> uint64(64 - DRAW_BITS))


@inlined
def error(conditions: Record, lane: Record, kind: Whole, place: Whole) -> Whole:
    """Return 1 for too high, -1 for too low, or 0."""
    drawn, bounds = draw(conditions, lane, kind, place), conditions.bounds[kind]
    return 2 * int64(drawn < bounds[0]) - int64(drawn < bounds[1])


@inlined
def miscount(tables: Record, conditions: Record, lane: Record, place: Whole) -> Whole:
    """Return the error in counting this card, in halves."""
    return 2 * error(conditions, lane, CARD_DRAW, place) * int64(place < tables.cut)


@inlined
def misjudged(lane: Record, count: Whole) -> Whole:
    """Return the count that the player takes it for in this round."""
    return min(max(count + lane.count_error, 0), LAST_COUNT)


@inlined
def move_played(
    conditions: Record, lane: Record, decision: tuple[Whole, ...], seat: int, place: Whole
) -> Whole:
    drawn, slip = draw(conditions, lane, seat, place), conditions.slips[decision]
    if drawn < conditions.slip_totals[slip]:
        for each in range(MOVES):
            if drawn < conditions.slip_bounds[slip, each]:
                return conditions.slip_moves[slip, each]
    return decision[3]


@inlined
def may_slip_in_run(
    conditions: Record, lane: Record, seat: Whole, place: Whole, step: Whole
) -> bool:
    """Return False if no hand at all could go wrong, before or after a card that the step takes."""
    margins = 0  # its sign is that of the least, so that one branch tests them all
    for card in range(3):
        drawn = draw(conditions, lane, seat, place + min(card, step & 3))
        margins |= drawn - conditions.likeliest_slip
    return bool(margins < 0)


@inlined
def slips_in_quick_round(
    tables: Record, conditions: Record, lane: Record, count: Whole, step: Whole
) -> bool:
    """Return whether a move goes wrong in a lone player's first run, or an answer may."""
    cards, place = lane.cards[lane.start :], lane.start + 3 + tables.has_hole
    for offer in range(tables.offers[cards[1]]):
        kind = conditions.offer_draws[cards[1], offer]
        if draw(conditions, lane, kind, lane.start) < conditions.likeliest_slip:
            return True
    if not may_slip_in_run(conditions, lane, 0, place, step):
        return False
    state, slips = tables.opening[0, 0, MIXED, cards[0], cards[2]], False
    column = tables.columns[cards[1], cards[3]]
    for card in range(3):
        move = tables.moves[RICH, column, state, count]
        total = conditions.slip_totals[conditions.slips[RICH, column, state, move]]
        slips |= draw(conditions, lane, 0, place + card) < total
        state = tables.steps[state, move, lane.cards[place + card]] >> 2
    return slips
