"""One round, in the order that `Round` plays it.

Most rounds of a lone player need just one of the runs that `seats` describes. `quick_round` plays
those, and `any_round` the rest. A round that goes past the cards that are shuffled leaves no trace,
and is played again.
"""

from numpy import float32, float64, int64

from blackjack.game.variant import MAX_SEATS
from blackjack.simulation.kernel import betting, lapses, luck
from blackjack.simulation.kernel.extras import shared_suit
from blackjack.simulation.kernel.jit import called, inlined
from blackjack.simulation.kernel.records import (
    DEALER_STATES,
    DRAWS_ON,
    ENDINGS,
    SECOND_CARD,
    Extras,
    Record,
    Whole,
)
from blackjack.simulation.kernel.seats import card_at, make_offers, make_swaps, play_seats, take
from blackjack.simulation.kernel.shuffling import find_more_cards
from blackjack.simulation.kernel.vectors import load, spread, store
from blackjack.simulation.sessions import (
    FAIR,
    NET,
    NET_SQUARED,
    PLAYED,
    ROUNDS,
    STAKED,
    STAKED_SQUARED,
)


@inlined
def _dealer_runs(
    tables: Record, lane: Record, dealer: Whole, needs: Whole, place: Whole
) -> tuple[Whole, Whole]:
    while True:
        step = tables.dealer_runs[needs, dealer, lane.pairs[place]]
        if step & 3 != DRAWS_ON:
            return take(step, place)
        dealer, place = step >> 2, place + 2


@inlined
def _weigh_dealer(tables: Record, values: Record, lane: Record, place: Whole, stop: Whole) -> None:
    """Weigh the dealer's second card, and the draw from `place` to `stop`, for all our hands."""
    up = card_at(lane, lane.start + lane.seats)
    second = lane.start + 2 * lane.seats + 1 if tables.has_hole else place
    for spot in range(lane.spots * tables.has_takers[up]):
        row = values.offer_rows[up, lane.taken[spot]]
        luck.add(lane, luck.of_card(values, lane, row, second))
    surprise = luck.turn_hole_card(tables, values, lane, lane.seats, place)
    dealer = tables.dealer_steps[up, card_at(lane, second)] if tables.has_hole else up
    for hand in range(lane.hands):
        ending = lane.endings[hand]
        luck.add(lane, luck.of_wait(tables, values, lane, ending, lane.finish_places[hand], place))
        luck.add(lane, luck.of_hole_card(values, lane, ending, up, surprise))
        luck.add(lane, luck.of_draw(tables, values, lane, ending, dealer, place, stop))


@called
def _second_card_matters(tables: Record, lane: Record, up: Whole) -> bool:
    """Return whether the dealer's second card could change what any seat wins."""
    matters = False
    for card in range(10):
        dealer, without, with_it = tables.dealer_steps[up, card], 0, 0
        for hand in range(lane.finished):
            ending, seat = lane.endings[hand], lane.owners[hand]
            without = max(without + tables.payouts[ending, up], tables.floors[up])
            with_it = max(with_it + tables.payouts[ending, dealer], tables.floors[dealer])
            if lane.owners[hand + 1] != seat:
                offers = tables.offer_pays[up, lane.taken[seat]]
                matters |= without + offers[up] != with_it + offers[dealer]
                without = with_it = 0
    return matters


@inlined
def _play_dealer(tables: Record, lane: Record, needs: Whole, place: Whole) -> tuple[Whole, Whole]:
    """Turn the hole card or take a second, and draw. Return the state and the next place."""
    dealer = card_at(lane, lane.start + lane.seats)
    if tables.has_hole:
        second = card_at(lane, lane.start + 2 * lane.seats + 1)
        dealer = tables.dealer_steps[dealer, second]
    elif not needs and _second_card_matters(tables, lane, dealer):  # every hand is given up
        needs = SECOND_CARD
    return _dealer_runs(tables, lane, dealer, needs, place)


@inlined
def _pay(tables: Record, job: Record, lane: Record, dealer: Whole) -> int:
    """Return the net of all the player's spots. Each is rounded down to the cent."""
    up, net, tenths, hand = card_at(lane, lane.start + lane.seats), 0, 0, 0
    while lane.owners[hand] < lane.spots:
        ending, spot = lane.endings[hand], lane.owners[hand]
        hand += 1
        job.endings[ending, dealer] += 1
        tenths = max(tenths + tables.payouts[ending, dealer], tables.floors[dealer])
        if lane.owners[hand] != spot:
            if lane.taken[spot]:
                tenths += tables.offer_pays[up, lane.taken[spot], dealer]
            net, tenths = net + lane.bet * tenths // 10, 0
    return net


@inlined
def _add_to_sums(job: Record, lane: Record, net: int, its_luck: float) -> None:
    staked = lane.bet * lane.spots
    sums = job.by_count[lane.count, lane.batch]
    job.met[lane.count] = 1
    sums[ROUNDS] += 1
    sums[PLAYED] += staked > 0
    sums[NET] += net
    sums[FAIR] += net - its_luck
    sums[STAKED] += staked
    sums[NET_SQUARED] += float64(net) * net
    sums[STAKED_SQUARED] += float64(staked) * staked
    lane.bankroll += net
    lane.staked += staked
    lane.played += 1


@inlined
def any_round(
    tables: Record,
    value_sets: Record,
    extras: Extras,
    conditions: Record | None,
    job: Record,
    lane: Record,
) -> bool:
    """Play the bets that are placed. Return False if more cards had to be shuffled first."""
    values = value_sets[tables.value_set_at[lane.count]]
    up, hole_place = card_at(lane, lane.start + lane.seats), lane.start + 2 * lane.seats + 1
    lane.column = tables.columns[up, card_at(lane, hole_place)]
    for seat in range(MAX_SEATS + 1):
        lane.taken[seat] = 0
    if tables.has_takers[up]:
        make_offers(tables, extras, conditions, lane, up, hole_place + tables.has_hole)
    if extras is not None and tables.has_swap:
        make_swaps(tables, conditions, lane, up, hole_place + tables.has_hole)
    if tables.removes_luck:
        store(lane.round_luck, spread(float32(0)))
        if extras is not None and tables.has_swap:
            luck.prefetch_pair_deal(values, lane)
    place, needs = play_seats(
        tables, values, extras, conditions, lane, hole_place + tables.has_hole
    )
    dealer, stop = _play_dealer(tables, lane, needs, place)

    is_void = stop > lane.ready
    if is_void and find_more_cards(tables, values, extras, conditions, lane):
        return False
    net = 0 if is_void else _pay(tables, job, lane, dealer)
    stop, its_luck = min(stop, lane.ready), 0.0
    if tables.removes_luck:
        if extras is not None and tables.has_swap and lane.spots:
            luck.add(lane, luck.of_pair_deal(tables, values, lane))
        _weigh_dealer(tables, values, lane, place, stop)
        its_luck = luck.add_to_session(tables, values, lane, load(lane.round_luck), lane.bet, stop)
    _add_to_sums(job, lane, net, its_luck)
    lane.start = stop
    if tables.progression and net:
        spots = tables.spots[lane.count]
        lane.wanted, lane.series = betting.next_bet(
            tables.progression, tables.unit, tables.max_bet, spots, lane.bet, net, lane.series
        )
    return True


@called
def _weigh_quick_round(
    tables: Record,
    values: Record,
    extras: Extras,
    conditions: Record | None,
    lane: Record,
    bet: int,
    count: Whole,
    ending: Whole,
    place: Whole,
    stop: Whole,
) -> float64:
    """Do as `luck.add_to_session`, for a round whose dealer drew from `place` to `stop`."""
    dealer = card_at(lane, lane.start + 1)
    if tables.has_hole:
        dealer = tables.dealer_steps[dealer, card_at(lane, lane.start + 3)]
    in_parts = luck.of_run(tables, values, extras, lane, count, ending, place)
    in_parts = in_parts + luck.of_draw(tables, values, lane, ending, dealer, place, stop)
    if conditions is not None and conditions.likeliest_slip:
        in_parts = in_parts + luck.of_right_moves(tables, conditions, lane, count)
    return luck.add_to_session(tables, values, lane, in_parts, bet, stop)


@inlined
def quick_round(
    tables: Record,
    value_sets: Record,
    extras: Extras,
    conditions: Record | None,
    job: Record,
    lane: Record,
) -> bool:
    """Play a lone player's round if one run finishes the hand. If not, change nothing."""
    start = lane.start
    if extras is not None:
        suit = shared_suit(lane, lane.start, lane.start + 2)
        if tables.suit_matters[suit, card_at(lane, lane.start), card_at(lane, lane.start + 2)]:
            return False
    deal = tables.deals[lane.pairs[start], lane.pairs[start + 2]]
    dealt = lane.start + 3 + tables.has_hole
    count = count_now = tables.count_at[0]
    if tables.counts:
        hole = tables.strides[lane.cards[start + 3]] * tables.hides_hole
        count = tables.count_at[lane.marks[start]]
        count_now = tables.count_at[lane.marks[dealt] - hole]
    step = count  # of the ramp
    if conditions is not None:
        count = betting.count_for_bet(tables, conditions, lane)
        if betting.leaves(conditions, lane, count):
            return False
        step = betting.step_bet(conditions, lane, count)
        if lane.count_error:
            count_now = lapses.misjudged(lane, count_now)
    run = tables.plans[count_now, deal // DEALER_STATES]
    its_step = tables.runs[run, lane.pairs[dealt]]
    ending, place = take(its_step, dealt)
    if ending >= ENDINGS:
        return False
    if (
        conditions is not None
        and conditions.likeliest_slip
        and lapses.slips_in_quick_round(tables, conditions, lane, count_now, its_step)
    ):
        return False
    at_the_deal = deal % DEALER_STATES
    needs = tables.needs[ending]
    if not tables.has_hole:
        needs = tables.lone_needs[card_at(lane, lane.start + 1), ending]
    dealer, stop = _dealer_runs(tables, lane, at_the_deal, needs, place)
    if stop > lane.ready:
        return False
    if conditions is not None:
        lane.count = count
    bet = tables.bets[step]
    its_sums = tables.quick_sums[tables.bet_ranks[step], tables.payout_ranks[ending, dealer]]
    sums = job.by_count[count, lane.batch]
    store(sums, load(sums) + load(its_sums))
    if tables.removes_luck:
        values = value_sets[tables.value_set_at[count]]
        sums[FAIR] -= _weigh_quick_round(
            tables, values, extras, conditions, lane, bet, count_now, ending, place, stop
        )
    job.met[count] = 1
    job.endings[ending, dealer] += 1
    lane.bankroll += int64(its_sums[NET])
    lane.staked += bet
    lane.played += 1
    lane.start = stop
    return True
