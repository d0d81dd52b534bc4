"""The players' part of a round: the offers, then each seat's hands.

A processor loses most time on branches that it cannot foresee, and each hit-or-stand is one. So a
hand is a numbered state, and one lookup, a *run*, plays it through the next two cards. A seat whose
luck is weighed goes card by card instead.
"""

from numpy import int64, uint64

from blackjack.simulation.kernel import luck
from blackjack.simulation.kernel.jit import called, inlined, whole
from blackjack.simulation.kernel.records import (
    ASK,
    ENDINGS,
    MOVES,
    NO,
    OTHERS,
    RICH,
    SHORT,
    UNFINISHED,
    Record,
    Whole,
)


@inlined
def card_at(lane: Record, place: Whole) -> Whole:
    return lane.cards[uint64(place)]


@inlined
def take(step: Whole, place: Whole) -> tuple[Whole, Whole]:
    """Return the next state and place. A step holds the state and how many cards it takes."""
    return uint64(step >> 2), int64(place + (step & 3))


@inlined
def _count_in_round(tables: Record, lane: Record, place: Whole) -> Whole:
    """Return the count of the cards before `place`, all but the hole card."""
    if not tables.counts:
        return tables.count_at[0]
    mark = int64(lane.marks[uint64(place)])
    if tables.has_hole:
        mark -= tables.strides[card_at(lane, lane.start + 2 * lane.seats + 1)]
    if place > tables.size:  # the discards are back in the shoe
        mark -= int64(lane.marks[uint64(lane.start)]) - tables.first_mark
    return tables.count_at[min(uint64(mark), uint64(tables.last_mark))]  # unready cards can stray


@inlined
def _bots_answer(lane: Record, place: Whole) -> Whole:
    """Return its next answer. It gave none on cards that are not ready, so there any will do."""
    lane.told += 1
    return uint64(lane.answers[uint64(lane.told - 1)] if place <= lane.ready else NO)


@inlined
def _dealt_to(lane: Record, seat: int) -> tuple[Whole, Whole]:
    return card_at(lane, lane.start + seat), card_at(lane, lane.start + lane.seats + 1 + seat)


@called
def make_offers(tables: Record, lane: Record, up: Whole, place: Whole) -> None:
    """Put each offer to every seat that is still playing and can pay for it."""
    count = _count_in_round(tables, lane, place)
    for offer in range(tables.offers[up]):
        cost = (lane.bet * tables.offer_costs[up, offer] + 9) // 10  # up to the next cent
        for seat in range(lane.seats):
            (first, second), who = _dealt_to(lane, seat), RICH if seat < lane.spots else OTHERS
            its_cost = cost if who == RICH else 0
            if lane.taken[uint64(seat)] & tables.final_offers[up] or lane.spare < its_cost:
                continue
            answer = int64(tables.answers[up, offer, who, first, second, count])
            if answer == ASK:
                answer = int64(_bots_answer(lane, place))
            lane.taken[uint64(seat)] |= answer << offer
            lane.spare -= its_cost * answer


@inlined
def _play_seat(
    tables: Record, values: Record | None, lane: Record, seat: int, who: Whole, place: Whole
) -> tuple[Whole, Whole]:
    """Play a seat's hands. Return the next place, and what they need of the dealer."""
    (first, second), up = _dealt_to(lane, seat), card_at(lane, lane.start + lane.seats)
    state, taken = uint64(tables.opening[0, 0, first, second]), lane.taken[uint64(seat)]
    if taken:
        state = uint64(tables.opening[up, taken, first, second])
    if values is not None:
        luck.add(lane, luck.of_deal(tables, values, lane, seat, lane.seats, state))
    column, hands, unfinished, needs = uint64(lane.column), uint64(1), uint64(1), 0
    while True:
        if values is None:
            step = tables.runs[tables.run_of[who, column, state], lane.pairs[uint64(place)]]
            if step < UNFINISHED:
                state, place = take(step, place)
        if state < ENDINGS:
            if who != OTHERS or not tables.has_hole:  # then any seat may need a second card
                hand = uint64(lane.finished)
                lane.endings[hand], lane.owners[hand] = state, seat
                lane.finished += 1
            needs |= tables.needs[state]
            unfinished -= uint64(1)
            if not unfinished:
                return place, needs
            state = uint64(tables.split_off[lane.waiting[unfinished], hands])
            continue
        payer = uint64(RICH) if who == SHORT else who
        while who == SHORT and lane.spare < tables.spares[payer] * lane.bet:
            payer += uint64(1)
        move = tables.moves[payer, column, state, _count_in_round(tables, lane, place)]
        if who != OTHERS:
            if move == ASK:
                move = tables.legal[payer, up, state, _bots_answer(lane, place)]
            lane.spare -= lane.bet * tables.costs[state, move]
        step = tables.steps[state, move, card_at(lane, place)]
        if step >= UNFINISHED and not step & 1 and tables.splits[state, move]:
            lane.waiting[unfinished] = state * uint64(MOVES) + move
            hands, unfinished = hands + uint64(1), unfinished + uint64(1)
        if values is not None and step & 1:
            luck.add(lane, luck.of_card(values, lane, values.hand_rows[state, move, up], place))
        state, place = take(step, place)


@inlined
def play_seats(
    tables: Record, values: Record | None, lane: Record, place: Whole
) -> tuple[Whole, Whole]:
    seat = needs = lane.finished = whole(0)
    while seat < lane.spots:
        who = uint64(RICH if lane.spare >= tables.most_added * lane.bet else SHORT)
        place, their_needs = _play_seat(tables, values, lane, seat, who, place)
        seat, needs = seat + 1, needs | their_needs
    lane.hands = lane.finished
    while seat < lane.seats:
        place, their_needs = _play_seat(tables, None, lane, seat, uint64(OTHERS), place)
        seat, needs = seat + 1, needs | their_needs
    lane.owners[uint64(lane.finished)] = lane.seats  # which ends the list
    return place, needs
