"""One round, in the order that `Round` plays it.

A processor loses most time on branches that it cannot foresee, and each hit-or-stand is one. So a
hand is a numbered state, and one lookup, a *run*, plays it through the next two cards. Most rounds
of a lone player need one run: `quick_round` plays those, and `any_round` the rest. Luck is weighed
card by card, so its removal does without runs.

A round that goes past the cards that are shuffled leaves no trace, and is played again.
"""

from numpy import float32, float64, int64, uint64

from blackjack.simulation.kernel import betting, luck
from blackjack.simulation.kernel.jit import called, inlined
from blackjack.simulation.kernel.records import (
    ASK,
    DEALER_STATES,
    DOUBLE,
    DRAWS,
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
    WORST_QUICK_ROUND,
    Record,
    Whole,
)
from blackjack.simulation.kernel.shuffling import find_more_cards
from blackjack.simulation.kernel.vectors import load, spread, store, total
from blackjack.simulation.visits import (
    FAIR,
    NET,
    NET_SQUARED,
    PLAYED,
    ROUNDS,
    STAKED,
    STAKED_SQUARED,
)


@inlined
def _card(lane: Record, place: Whole) -> Whole:
    return lane.cards[uint64(place)]


@inlined
def _take(step: Whole, place: Whole) -> tuple[Whole, Whole]:
    """A step holds the next state, and the number of cards that were taken to reach it."""
    return uint64(step >> 2), int64(place + (step & 3))


@inlined
def _count_in_round(tables: Record, lane: Record, place: Whole) -> Whole:
    """The count of the cards before `place`, all but the hole card."""
    if not tables.counts:
        return tables.count_at[0]
    mark = int64(lane.marks[uint64(place)])
    if tables.has_hole:
        mark -= tables.strides[_card(lane, lane.start + 2 * lane.seats + 1)]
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


@called
def _make_offers(tables: Record, lane: Record, up: Whole, place: Whole) -> int:
    """Early surrender goes round the table, then insurance. Returns how many spots insured."""
    count, insured = _count_in_round(tables, lane, place), 0
    premium = (lane.bet * tables.insurance_costs + 9) // 10
    for offer in (EARLY_SURRENDER, INSURANCE):
        for seat in range(lane.seats):
            first = _card(lane, lane.start + seat)
            second = _card(lane, lane.start + lane.seats + 1 + seat)
            if offer == INSURANCE and (lane.states[seat] < ENDINGS or lane.spare < premium):
                continue
            who = RICH if seat < lane.spots else OTHERS
            answer = _or_bots(lane, tables.answers[offer, who, up, first, second, count], place)
            if answer == SURRENDER:
                lane.states[seat] = tables.surrendered[first, second]
            elif answer == INSURE:
                lane.insured[seat] = 1
                lane.spare -= premium
                insured += 1
    return insured


@inlined
def _play_seat(
    tables: Record, lane: Record, seat: Whole, column: Whole, place: Whole
) -> tuple[Whole, Whole]:
    """Play a seat's hands. Returns the next place, and what they need of the dealer."""
    first, up = _card(lane, lane.start + int64(seat)), _card(lane, lane.start + lane.seats)
    is_ours, state = int64(seat) < lane.spots, uint64(lane.states[seat])
    is_rich = lane.spare >= (2 * MOST_HANDS - 1) * lane.bet
    who = uint64(OTHERS if not is_ours else RICH if is_rich else SHORT)
    hands, finished, needs = uint64(1), uint64(0), 0
    while finished < hands:
        if not tables.removes_luck:
            state, place = _take(tables.runs[state, who, column, lane.pairs[uint64(place)]], place)
        if state < ENDINGS:
            lane.endings[seat, finished] = state
            needs |= tables.needs[up, hands, state]
            finished += uint64(1)
            state = uint64(tables.split_off[hands, first])
            continue
        payer = uint64(RICH) if who == SHORT and lane.spare >= lane.bet else who
        count = _count_in_round(tables, lane, place)
        move = _or_bots(lane, tables.moves[state, payer, column, count], place)
        lane.spare -= lane.bet * (is_ours & ((move == DOUBLE) | (move == SPLIT)))
        hands += uint64(move == SPLIT)
        step = tables.steps[state, move, _card(lane, place)]
        if tables.removes_luck and is_ours and step & 1:
            row = tables.hand_rows[state, move, up]
            luck.weigh(lane, row, luck.surprise_at(tables, lane, place))
        state, place = _take(step, place)
    lane.hands[seat] = hands
    return place, needs


@inlined
def _dealer_runs(
    tables: Record, lane: Record, dealer: Whole, draws: Whole, place: Whole
) -> tuple[Whole, Whole]:
    while True:
        dealer, place = _take(tables.dealer_runs[draws, dealer, lane.pairs[uint64(place)]], place)
        if not draws & tables.dealer_hits[dealer]:
            return dealer, place


@inlined
def _play_dealer(
    tables: Record, lane: Record, needs: Whole, insured: int, place: Whole
) -> tuple[Whole, Whole]:
    """Turn the hole card or take a second, and draw. Returns the state and the next place."""
    up, draws = _card(lane, lane.start + lane.seats), uint64(needs & DRAWS)
    second = lane.start + 2 * lane.seats + 1 if tables.has_hole else place
    if tables.removes_luck:
        for _ in range(insured):
            luck.weigh(lane, tables.insurance_rows[up], luck.surprise_at(tables, lane, second))
    dealer, must_take = uint64(up), not tables.has_hole and (needs | insured) != 0
    if tables.has_hole:
        dealer = uint64(tables.dealer_steps[up, _card(lane, second)])
        if not tables.removes_luck:
            return _dealer_runs(tables, lane, dealer, draws, place)
        luck.weigh_hole_card(tables, lane, up, place)
    while must_take or draws & tables.dealer_hits[dealer]:
        if tables.removes_luck:
            luck.weigh_dealer_card(tables, lane, dealer, luck.surprise_at(tables, lane, place))
        dealer = uint64(tables.dealer_steps[dealer, _card(lane, place)])
        place, must_take = place + 1, False
    return dealer, place


@inlined
def _pay(tables: Record, job: Record, lane: Record, dealer: Whole) -> int:
    """The net of all the player's spots. Each is rounded down to the cent."""
    net = 0
    for spot in range(uint64(lane.spots)):
        tenths = 0
        for hand in range(uint64(lane.hands[spot])):
            ending = lane.endings[spot, hand]
            tenths = max(tenths + tables.payouts[ending, dealer], tables.floors[dealer])
            job.endings[ending, dealer] += lane.bet > 0
        net += lane.bet * (tenths + lane.insured[spot] * tables.insurance_pays[dealer]) // 10
    return net


@inlined
def _book(tables: Record, job: Record, lane: Record, net: int, place: Whole) -> None:
    staked, round_luck = lane.bet * lane.spots, float64(0)
    if tables.removes_luck:
        round_luck = float64(total(load(lane.round_luck))) * lane.bet
        lane.luck += round_luck
        if tables.cut > 1:
            lane.luck += luck.for_later_rounds(tables, lane, place)
    sums = job.by_count[tables.count_at[lane.marks[uint64(lane.start)]], uint64(lane.batch)]
    sums[ROUNDS] += 1
    sums[PLAYED] += staked > 0
    sums[NET] += net
    sums[FAIR] += net - round_luck
    sums[STAKED] += staked
    sums[NET_SQUARED] += float64(net) ** 2
    sums[STAKED_SQUARED] += float64(staked) ** 2
    lane.bankroll += net
    lane.staked += staked
    lane.played += 1
    lane.start = place
    if tables.progression and net:
        betting.follow_progression(tables, lane, net)


@called
def any_round(tables: Record, job: Record, lane: Record) -> bool:
    """Play the bets that are placed. False if more cards had to be shuffled first."""
    start, seats = lane.start, lane.seats
    for seat in range(uint64(seats)):
        first, second = (
            _card(lane, start + int64(seat)),
            _card(lane, start + seats + 1 + int64(seat)),
        )
        lane.states[seat], lane.insured[seat] = tables.opening[first, second], 0
    up, place = _card(lane, start + seats), start + 2 * seats + 1 + tables.has_hole
    insured = _make_offers(tables, lane, up, place) if tables.has_takers[up] else 0
    if tables.removes_luck:
        store(lane.round_luck, spread(float32(0)))
        for spot in range(lane.spots):
            luck.weigh_deal(tables, lane, spot)

    column, needs = tables.columns[up, _card(lane, start + 2 * seats + 1)], 0
    for seat in range(uint64(seats)):
        place, their_needs = _play_seat(tables, lane, seat, column, place)
        needs |= their_needs
    dealer, place = _play_dealer(tables, lane, needs, insured, place)

    is_void = place > lane.ready
    if is_void and find_more_cards(tables, lane):
        return False
    net = 0 if is_void else _pay(tables, job, lane, dealer)
    _book(tables, job, lane, net, min(place, lane.ready))
    return True


@inlined
def quick_round(tables: Record, job: Record, lane: Record) -> bool:
    """Play a lone player's round if one run finishes the hand. If not, change nothing."""
    start = uint64(lane.start)
    deal = tables.deals[lane.pairs[start], lane.pairs[start + uint64(2)]]
    place = start + uint64(4)
    count = count_now = tables.count_at[0]
    if tables.counts:
        hole = tables.strides[lane.cards[start + uint64(3)]]
        count = tables.count_at[lane.marks[start]]
        count_now = tables.count_at[lane.marks[place] - hole]
    run = tables.plans[uint64(deal // DEALER_STATES), count_now]
    ending, after = _take(tables.quick_runs[run, lane.pairs[place]], int64(place))
    if ending >= ENDINGS:
        return False
    dealer = uint64(deal % DEALER_STATES)
    dealer, after = _dealer_runs(tables, lane, dealer, uint64(tables.draws[ending]), after)
    if after > lane.ready:
        return False
    bet = tables.bets[count]
    booking = tables.bookings[
        count, uint64(tables.lone_payouts[ending, dealer] - WORST_QUICK_ROUND)
    ]
    sums = job.by_count[count, uint64(lane.batch)]
    store(sums, load(sums) + load(booking))
    job.endings[ending, dealer] += bet > 0
    lane.bankroll += int64(booking[NET])
    lane.staked += bet
    lane.played += 1
    lane.start = after
    return True
