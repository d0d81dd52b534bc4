"""The players' part of a round: the offers, then each seat's hands.

A processor loses most time on branches that it cannot foresee, and each hit-or-stand is one. So a
hand is a numbered state, and one lookup, a *run*, plays it through the next two cards. A seat whose
luck is weighed goes card by card instead.
"""

from numpy import int64, uint64

from blackjack.simulation.kernel import luck
from blackjack.simulation.kernel.jit import called, inlined
from blackjack.simulation.kernel.records import (
    ASK,
    DOUBLE,
    EARLY_SURRENDER,
    ENDINGS,
    INSURANCE,
    INSURE,
    MOST_HANDS,
    OTHERS,
    RICH,
    SHORT,
    SPLIT,
    STAND,
    SURRENDER,
    UNFINISHED,
    Record,
    Whole,
)


@inlined
def card_at(lane: Record, place: Whole) -> Whole:
    return lane.cards[uint64(place)]


@inlined
def take(step: Whole, place: Whole) -> tuple[Whole, Whole]:
    """A step holds the next state, and the number of cards that were taken to reach it."""
    return uint64(step >> 2), int64(place + (step & 3))


@inlined
def _count_in_round(tables: Record, lane: Record, place: Whole) -> Whole:
    """The count of the cards before `place`, all but the hole card."""
    if not tables.counts:
        return tables.count_at[0]
    mark = int64(lane.marks[uint64(place)])
    if tables.has_hole:
        mark -= tables.strides[card_at(lane, lane.start + 2 * lane.seats + 1)]
    if place > tables.size:  # the discards are back in the shoe
        mark -= int64(lane.marks[uint64(lane.start)]) - tables.first_mark
    return tables.count_at[min(uint64(mark), uint64(tables.last_mark))]  # unready cards can stray


@inlined
def _or_bots(lane: Record, move: Whole, place: Whole) -> Whole:
    """The move, or the bot's answer if it is to be asked. None was given on unready cards."""
    if move != ASK:
        return uint64(move)
    lane.told += 1
    return uint64(lane.answers[uint64(lane.told - 1)] if place <= lane.ready else STAND)


@inlined
def _dealt_to(lane: Record, seat: int) -> tuple[Whole, Whole]:
    return card_at(lane, lane.start + seat), card_at(lane, lane.start + lane.seats + 1 + seat)


@called
def make_offers(tables: Record, lane: Record, up: Whole, place: Whole) -> None:
    """Early surrender goes round the table, then insurance."""
    count = _count_in_round(tables, lane, place)
    premium = (lane.bet * tables.insurance_costs + 9) // 10  # up to the next cent
    for offer in range(EARLY_SURRENDER, INSURANCE + 1):
        for seat in range(lane.seats):
            if offer == INSURANCE and (lane.surrendered >> seat & 1 or lane.spare < premium):
                continue
            (first, second), who = _dealt_to(lane, seat), RICH if seat < lane.spots else OTHERS
            answer = _or_bots(lane, tables.answers[offer, who, up, first, second, count], place)
            lane.surrendered |= (answer == SURRENDER) << seat
            lane.insured |= (answer == INSURE) << seat
            lane.spare -= premium * (answer == INSURE)


@inlined
def _play_seat(
    tables: Record, values: Record | None, lane: Record, seat: int, who: Whole, place: Whole
) -> tuple[Whole, Whole]:
    """Play a seat's hands. Returns the next place, and what they need of the dealer."""
    (first, second), up = _dealt_to(lane, seat), card_at(lane, lane.start + lane.seats)
    state = uint64(tables.opening[lane.surrendered >> seat & 1, first, second])
    if values is not None:
        luck.add(lane, luck.of_deal(tables, values, lane, seat, lane.seats, state))
    column, hands, finished, needs = uint64(lane.column), uint64(1), uint64(0), 0
    while finished < hands:
        if values is None:
            step = tables.runs[tables.run_of[who, column, state], lane.pairs[uint64(place)]]
            if step < UNFINISHED:
                state, place = take(step, place)
        if state < ENDINGS:
            if who != OTHERS:
                lane.endings[uint64(lane.hands)], lane.owners[uint64(lane.hands)] = state, seat
                lane.hands += 1
            needs |= tables.needs[up, hands, state]
            finished += uint64(1)
            state = uint64(tables.split_off[hands, first])
            continue
        payer = uint64(RICH) if who == SHORT and lane.spare >= lane.bet else who
        move = tables.moves[payer, column, state, _count_in_round(tables, lane, place)]
        if who != OTHERS:
            move = _or_bots(lane, move, place)
            lane.spare -= lane.bet * ((move == DOUBLE) | (move == SPLIT))
        hands += uint64(move == SPLIT)
        step = tables.steps[state, move, card_at(lane, place)]
        if values is not None and step & 1:
            luck.add(lane, luck.of_card(values, lane, values.hand_rows[state, move, up], place))
        state, place = take(step, place)
    return place, needs


@inlined
def play_seats(
    tables: Record, values: Record | None, lane: Record, place: Whole
) -> tuple[Whole, Whole]:
    seat = needs = lane.hands = 0
    while seat < lane.spots:
        who = uint64(RICH if lane.spare >= (2 * MOST_HANDS - 1) * lane.bet else SHORT)
        place, their_needs = _play_seat(tables, values, lane, seat, who, place)
        seat, needs = seat + 1, needs | their_needs
    while seat < lane.seats:
        place, their_needs = _play_seat(tables, None, lane, seat, uint64(OTHERS), place)
        seat, needs = seat + 1, needs | their_needs
    return place, needs
