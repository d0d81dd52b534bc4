"""The players' part of a round: the offers, any swap, then each seat's hands.

A processor loses most time on branches that it cannot foresee, and each hit-or-stand is one. So a
hand is a numbered state, and one lookup, a *run*, plays it through the next two cards. A seat whose
luck is weighed goes card by card instead.
"""

from numpy import int64

from blackjack.simulation.kernel import lapses, luck
from blackjack.simulation.kernel.extras import (
    chart_swaps,
    opening_with_extras,
    shared_suit,
    step_in_suit,
    twin_split_off,
)
from blackjack.simulation.kernel.jit import called, inlined
from blackjack.simulation.kernel.records import (
    ASK,
    ENDINGS,
    MIXED,
    MOVES,
    NO,
    OTHERS,
    PEEKED_NATURAL,
    RICH,
    SHORT,
    UNFINISHED,
    Extras,
    Record,
    Whole,
)


@inlined
def card_at(lane: Record, place: Whole) -> Whole:
    return lane.cards[place]


@inlined
def take(step: Whole, place: Whole) -> tuple[Whole, Whole]:
    """Return the next state and place. A step holds the state and how many cards it takes."""
    return step >> 2, place + (step & 3)


@inlined
def _count_in_round(tables: Record, conditions: Record | None, lane: Record, place: Whole) -> Whole:
    """Return the count of the cards before `place`, all but a hidden one."""
    if not tables.counts:
        return tables.count_at[0]
    mark = lane.marks[place]
    if tables.hides_hole:
        mark -= tables.strides[card_at(lane, lane.start + 2 * lane.seats + 1)]
    if place > tables.size:  # the discards are back in the shoe
        mark -= lane.marks[lane.start] - tables.first_mark
    count = tables.count_at[min(max(mark, 0), tables.last_mark)]  # unready cards can stray
    return count if conditions is None else lapses.misjudged(lane, count)


@inlined
def _bots_answer(lane: Record, place: Whole) -> Whole:
    """Return its next answer. It gave none on cards that are not ready, so there any will do."""
    lane.told += 1
    return lane.answers[lane.told - 1] if place <= lane.ready else NO


@inlined
def _dealt_to(lane: Record, seat: int) -> tuple[Whole, Whole]:
    return card_at(lane, lane.start + seat), card_at(lane, lane.start + lane.seats + 1 + seat)


@called
def make_offers(
    tables: Record, extras: Extras, conditions: Record | None, lane: Record, up: Whole, place: Whole
) -> None:
    """Put each offer to every seat that is still playing and can pay for it."""
    count = _count_in_round(tables, conditions, lane, place)
    for offer in range(tables.offers[up]):
        cost = (lane.bet * tables.offer_costs[up, offer] + 9) // 10  # up to the next cent
        for seat in range(lane.seats):
            (first, second), who = _dealt_to(lane, seat), RICH if seat < lane.spots else OTHERS
            its_cost = cost if who == RICH else 0
            if lane.taken[seat] & tables.final_offers[up] or lane.spare < its_cost:
                continue
            one, other = lane.start + seat, lane.start + lane.seats + 1 + seat
            suit = MIXED if extras is None else shared_suit(lane, one, other)
            answer = tables.answers[up, offer, who, suit, first, second, count]
            if answer == ASK:
                answer = _bots_answer(lane, place)
            if conditions is not None and who == RICH:
                drawn = lapses.draw(conditions, lane, conditions.offer_draws[up, offer], one)
                answer ^= drawn < conditions.wrong_answers[up, offer, suit, first, second, answer]
            lane.taken[seat] |= answer << offer
            lane.spare -= its_cost * answer


@inlined
def make_swaps(
    tables: Record, conditions: Record | None, lane: Record, up: Whole, place: Whole
) -> None:
    """Put the swap to the first of each player's two seats."""
    is_offered, seat = tables.swaps[up] and lane.column != PEEKED_NATURAL, 0
    while seat < lane.seats:
        who = RICH if seat < lane.spots else OTHERS
        answer = chart_swaps(tables, lane, who, seat) * int64(is_offered)
        if tables.is_bot and who == RICH and is_offered:
            answer = _bots_answer(lane, place)
        if conditions is not None and who == RICH and is_offered:
            drawn = lapses.draw(conditions, lane, conditions.swap_draw, lane.start + seat)
            answer ^= int64(drawn < conditions.wrong_swap)
        lane.swapped[seat] = lane.swapped[seat + 1] = answer
        seat += 2


@inlined
def _move_made(
    tables: Record,
    conditions: Record | None,
    lane: Record,
    decision: tuple[Whole, ...],
    seat: int,
    place: Whole,
) -> Whole:
    """Return the move that is really made. A decision is who, the column, state and move meant."""
    if conditions is not None and conditions.likeliest_slip:
        move = lapses.move_played(conditions, lane, decision, seat, place)
        if tables.removes_luck:
            luck.add(lane, luck.of_move(conditions, lane, decision, move, place))
        return move
    return decision[3]


@inlined
def _weigh_opening(
    tables: Record,
    values: Record,
    extras: Extras,
    lane: Record,
    seat: int,
    state: Whole,
    place: Whole,
) -> None:
    """Weigh a seat's deal, and its wait for its turn."""
    if extras is None or not tables.has_swap:
        luck.add(lane, luck.of_deal(tables, values, lane, seat, lane.seats, state))
    dealt = lane.start + 2 * lane.seats + 1 + tables.has_hole
    luck.add(lane, luck.of_wait(tables, values, lane, state, dealt, place))


@inlined
def _weigh_wait(tables: Record, values: Record, lane: Record, waiting: Whole, place: Whole) -> None:
    """Weigh the wait of a hand that was split off. Its state is the one known at the split."""
    state, since = tables.split_off[lane.waiting[waiting], 0], lane.split_places[waiting]
    luck.add(lane, luck.of_wait(tables, values, lane, state, since, place))


@inlined
def _opening(tables: Record, extras: Extras, lane: Record, seat: int) -> Whole:
    if extras is not None:
        return opening_with_extras(tables, lane, seat)
    (first, second), taken = _dealt_to(lane, seat), lane.taken[seat]
    up = card_at(lane, lane.start + lane.seats) if taken else 0
    return tables.opening[up, taken, MIXED, first, second]


@inlined
def _play_seat(
    tables: Record,
    values: Record,
    extras: Extras,
    conditions: Record | None,
    lane: Record,
    seat: int,
    who: Whole,
    place: Whole,
) -> tuple[Whole, Whole]:
    """Play a seat's hands. Return the next place, and what they need of the dealer."""
    state = _opening(tables, extras, lane, seat)
    is_weighed = who != OTHERS and tables.removes_luck != 0
    if is_weighed:
        _weigh_opening(tables, values, extras, lane, seat, state, place)
    column, hands, unfinished, needs = lane.column, 1, 1, 0
    while True:
        if not is_weighed:
            step = tables.runs[tables.run_of[who, column, state], lane.pairs[place]]
            if step < UNFINISHED and (
                conditions is None
                or not lapses.may_slip_in_run(conditions, lane, seat, place, step)
            ):
                state, place = take(step, place)
        if state < ENDINGS:
            if who != OTHERS or not tables.has_hole:  # then any seat may need a second card
                hand = lane.finished
                lane.endings[hand], lane.owners[hand] = state, seat
                lane.finished += 1
                lane.finish_places[hand] = place
            needs |= tables.needs[state]
            unfinished -= 1
            if not unfinished:
                return place, needs
            if is_weighed:
                _weigh_wait(tables, values, lane, unfinished, place)
            state = tables.split_off[lane.waiting[unfinished], hands]
            state = state if extras is None else twin_split_off(tables, lane, state, unfinished)
            continue
        payer = RICH if who == SHORT else who
        while who == SHORT and lane.spare < tables.spares[payer] * lane.bet:
            payer += 1
        move = tables.moves[payer, column, state, _count_in_round(tables, conditions, lane, place)]
        if who != OTHERS:
            if move == ASK:
                move = tables.legal[payer, column, state, _bots_answer(lane, place)]
            move = _move_made(tables, conditions, lane, (payer, column, state, move), seat, place)
            lane.spare -= lane.bet * tables.costs[state, move]
        if extras is None:
            step = tables.steps[state, move, card_at(lane, place)]
        else:
            step = step_in_suit(tables, lane, state, move, place, unfinished)
        if step >= UNFINISHED and not step & 1 and tables.splits[state, move]:
            lane.waiting[unfinished], lane.split_places[unfinished] = state * MOVES + move, place
            hands, unfinished = hands + 1, unfinished + 1
        if is_weighed and step & 1:
            luck.add(lane, luck.of_card(values, lane, values.hand_rows[state, move, column], place))
        state, place = take(step, place)


@inlined
def play_seats(
    tables: Record,
    values: Record,
    extras: Extras,
    conditions: Record | None,
    lane: Record,
    place: Whole,
) -> tuple[Whole, Whole]:
    seat = needs = lane.finished = 0
    who = RICH if lane.spare >= tables.most_added * lane.bet * lane.spots else SHORT
    while seat < lane.spots:
        place, their_needs = _play_seat(tables, values, extras, conditions, lane, seat, who, place)
        seat, needs = seat + 1, needs | their_needs
    lane.hands = lane.finished
    while seat < lane.seats:
        place, their_needs = _play_seat(tables, values, extras, None, lane, seat, OTHERS, place)
        seat, needs = seat + 1, needs | their_needs
    lane.owners[lane.finished] = lane.seats  # which ends the list
    return place, needs
