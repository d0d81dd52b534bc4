"""Random scenarios, and the check that the kernel plays a game card for card as `Round` does."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path

import numpy as np

from blackjack import Action, Card, Dealer, Rules
from blackjack.analysis import basic_chart
from blackjack.files.bot_file import BotFile
from blackjack.game.bets import Bet
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.events import Acted, Refilled
from blackjack.game.money import whole_cents
from blackjack.game.shoe import Layout, Shoe, cut_position
from blackjack.simulation import compiled_engine, python_engine
from blackjack.simulation.kernel.records import LANE, SUIT_UNIT, zeros
from blackjack.simulation.kernel.tables import build_tables
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.sessions import COUNTS, FAIR, NET, ROUNDS, Sessions
from blackjack.strategy.bots import PlanPlayer
from blackjack.strategy.chart import CODES, Chart, free_row, longer_row, row_parts
from blackjack.strategy.chart_rows import DEALER_HANDS, PAIR_ROWS, ROWS, UP_CARDS
from blackjack.strategy.counting import ESTIMATES, ROUNDINGS, SYSTEMS, Counting
from blackjack.strategy.indices import INSURANCE, Index
from blackjack.strategy.plan import Plan
from blackjack.strategy.ramp import Ramp
from blackjack.variants.compiler import graph_of
from blackjack.variants.graph import SUITS

RICH = Decimal(10**6)
RANDOM_BOT = f"{Path(__file__).with_name('random_bot.py')}:Anything"
SPLITTER = Chart.build(lambda row, up: "P" if row in PAIR_ROWS else "H")


def scenario_of(rules, player=None, **options):
    rules = Rules.parse(rules) if isinstance(rules, str) else rules
    player = player or Plan(basic_chart(rules))
    others = player.chart if isinstance(player, Plan) else basic_chart(Rules())
    usual = {"seats": 1, "spots": rules.linked_spots, "unit": Decimal(5), "others": others}
    return Scenario(rules=rules, name="test", player=player, **usual | options)


@cache
def codes_for(row):
    is_pair = row_parts(row)[0] in PAIR_ROWS
    codes = [code for code in CODES if is_pair or Action.SPLIT not in CODES[code]]
    return codes + ["P"] * 8 * is_pair + ["H"] * 3


def random_chart(rng, *, by_length=False, rules=None):
    """Given the `rules`, it also has the rows and columns that their suits, swap or deal need."""
    graph, more = graph_of(rules or Rules()), [f"{row} doubled" for row in ROWS] * bool(rules)
    if graph.has_suits:
        more += ["H13 6-7", "H14 6-8 suited", "H14 7-7 spades", "H15 7-8 hearts", "H16 6-10 suited"]
    if any(graph.swaps):
        more += [f"{row} points" for row in (*ROWS, "S21 swapped")]

    def code_at(row, up):
        return str(rng.randint(0, 9)) if row.endswith("points") else rng.choice(codes_for(row))

    totals = [row for row in ROWS if row not in PAIR_ROWS] if by_length else []
    longer = [longer_row(row, rng.randint(3, 6)) for row in totals]
    columns = DEALER_HANDS if graph.is_exposed else UP_CARDS
    return Chart.build(code_at, [*longer, *map(free_row, ROWS), *more], columns)


def random_counter(rng, chart, ramp="-1:1.5,1:2,3:4"):
    moves = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SURRENDER, Action.SPLIT]
    columns = sorted(chart.columns)
    plays = (
        Index(
            rng.choice(ROWS), rng.choice(columns), *rng.sample(moves, 2), rng.randint(-4, 4), most
        )
        for most in [None] * 90 + [2] * 10
    )
    system = replace(rng.choice(list(SYSTEMS.values())), red_only=0)
    return Plan(
        chart,
        Counting(system, rng.choice(ROUNDINGS), rng.choice(ESTIMATES)),
        (Index(INSURANCE, 1, Action.INSURE, Action.DECLINE, rng.randint(-3, 3)), *plays),
        Ramp.parse(ramp, sit_out_below=rng.choice([None, -2])),
    )


def kernel_after(scenario, key, rounds, bankroll):
    """Play the first rounds of one shoe, and return the result and the lane."""
    lanes = zeros(LANE, 1)
    work = Sessions(key=key, numbers=range(1), rounds=rounds, bankroll=int(100 * bankroll))
    return compiled_engine.play(scenario, work, lanes=lanes), lanes[0]


def bets_of(scenario, count, bankroll):
    """As many whole bets as the bankroll covers, or else all of it on the fewest spots."""
    bet, fewest = scenario.wanted(count), scenario.rules.linked_spots
    spots = min(scenario.spots_at(count), max(fewest, int(bankroll // bet))) if bet else 0
    return [Bet(min(bet, whole_cents(bankroll / fewest)))] * spots


@cache
def card_of(face):
    return Card(VALUE_CARDS[face % SUIT_UNIT].rank, SUITS[face // SUIT_UNIT - 1])


def cards_in(lane, scenario):
    """The kernel's cards. Where it follows no suits, any will do."""
    faces = lane["faces" if build_tables(scenario).extras else "cards"].tolist()
    return list(map(card_of, faces))


def check_shoe(scenario, key, bankroll=RICH):
    """Compare one shoe round by round. Returns what the rounds were like."""
    rules, plan, size, met = scenario.rules, scenario.player, scenario.rules.shoe_size, Counter()
    whole, lane = kernel_after(scenario, key, 1000, bankroll)
    cards, least = cards_in(lane, scenario), scenario.least_bet * rules.linked_spots
    player = PlanPlayer("First", bankroll, plan=plan)
    stand_in, *others = (
        PlanPlayer("Other", RICH, plan=Plan(scenario.others)) for _ in range(scenario.seats)
    )
    start, by_count, outcomes = 0, defaultdict(lambda: np.zeros(7)), Counter()

    def note(event, _table):
        met["refills"] += isinstance(event, Refilled)
        if isinstance(event, Acted):
            met[f"{event.offer.name if event.offer else 'play'}: {event.move.verb.do}"] += 1

    for number in range(1, whole.sessions[ROUNDS, 0] + 1):
        layout = Layout(*map(tuple, (cards[start:size], cards[:start], cards[size:][:start])))
        shoe = Shoe(layout, cut=cut_position(rules))
        dealer = Dealer(rules, betting=True, shoe=shoe, watcher=note)
        count = min(max(plan.count(dealer.bet_view(player)), COUNTS[0]), COUNTS[-1])
        bets = bets_of(scenario, count, player.bankroll)
        stakes = {player: bets} if bets else {}
        stakes |= dict.fromkeys(others if bets or others else [stand_in], rules.min_bet)
        round_ = dealer.start_game(*stakes, bets=list(stakes.values()))
        dealer.play_game()
        table = round_.table
        start += len(table.dealer) + sum(len(h.hand) for seat in table.seats for h in seat.hands)
        result = dealer.end_game()
        ours = result.seats[: len(bets)]
        net, staked = int(100 * sum(s.net for s in ours)), int(100 * sum(s.bet for s in ours))
        by_count[count] += 1, net, staked, staked > 0, net**2, staked**2, 0
        outcomes.update(hand.outcome for seat in ours for hand in seat.hands if not result.void)

        played, lane = kernel_after(scenario, key, number, bankroll)
        assert lane["start"] == start, result
        assert played.sessions[NET, 0] == 100 * (player.bankroll - bankroll), result
        assert played.sessions[:, 0].tolist() == sum(by_count.values())[:3].tolist()
        sums = {n: np.delete(batches[0], FAIR).tolist() for n, batches in played.by_count.items()}
        assert sums == {n: each.tolist() for n, each in by_count.items()}
        assert +played.outcomes == outcomes
        over = not dealer.shoe.discards or player.bankroll < least
        assert over == (number == whole.sessions[ROUNDS, 0])
        met.update(hand.reason for seat in ours for hand in seat.hands)
        met.update(
            voids=result.void,
            resplits=any(len(seat.hands) > 2 for seat in ours),
            returned=any(hand.returned for seat in ours for hand in seat.hands),
            free_hands=any(not hand.bet for seat in ours for hand in seat.hands),
            charlies=any(hand.reason == "charlie" for seat in ours for hand in seat.hands),
            fewer_spots=0 < len(bets) < scenario.spots_at(count),
            ruin=player.bankroll < least,
        )
    return met


def check_bot(rules, key, others, **options):
    """A bot makes random moves with little money, and the kernel must pay what the dealer did."""
    scenario = scenario_of(rules, BotFile.read(RANDOM_BOT), others=others, **options)
    scenario = replace(scenario, bot_bankroll=5 * scenario.unit)
    work = Sessions(key=key, numbers=range(2), rounds=1000, shoes=scenario.shoes_per_session)
    dealt = python_engine.play(scenario, work)
    replayed = python_engine.play(replace(scenario, removes_luck=True), work)
    assert dealt.sessions[ROUNDS].all() and (dealt.sessions == replayed.sessions).all()
    assert +dealt.outcomes == +replayed.outcomes


def check_kernel_agrees(rules, shoes=2, seed=0, *, by_length=True):
    """Check that the kernel plays these rules as `Round` does, and count what the rounds held.

    Random charts and indices play that many shoes: alone and at a full table, with ample money and
    with little. Then a bot plays. Rules that the kernel cannot hold raise an `InputError`.
    With `by_length`, the full table's chart tells long hands apart, which takes a finer graph.
    """
    rng, met = random.Random(seed), Counter()
    others, unit = random_chart(rng, rules=rules), rules.min_bet
    # The counter's indices tell two cards from three. With this row, the bot shares its states.
    others = Chart.build(others.code, [*others.rows, "H16 3+ cards"], others.columns)
    for seats, spots in ((1, rules.linked_spots), (3, 2)):
        chart = random_chart(rng, by_length=by_length and seats > 1, rules=rules)
        plan = random_counter(rng, chart)
        scenario = scenario_of(rules, plan, seats=seats, spots=spots, others=others, unit=unit)
        for key in range(seed, seed + shoes):
            met += check_shoe(scenario, key)
            met += check_shoe(scenario, key + shoes, bankroll=unit * rng.randint(3, 9))
    check_bot(rules, seed, others, seats=2, spots=2, unit=unit)
    return met
