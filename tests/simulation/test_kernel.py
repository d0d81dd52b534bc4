"""The kernel against the game: the same cards must give the same round."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from blackjack import Dealer, Outcome, Rules
from blackjack.analysis import basic_chart
from blackjack.game.bets import Bet
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.events import Acted, Refilled
from blackjack.game.shoe import Layout, Shoe, cut_position
from blackjack.simulation import compiled_engine
from blackjack.simulation.kernel import states
from blackjack.simulation.kernel.records import LANE, zeros
from blackjack.simulation.visits import COUNTS, FAIR, NET, ROUNDS, Visits
from blackjack.strategy.bots import PlanPlayer
from blackjack.strategy.counting import Counting
from blackjack.strategy.plan import Plan
from blackjack.variants.graph import UnmodelledRuleError
from blackjack.variants.legacy import settlement
from tests.simulation.engines import (
    MIXES,
    SPLITTER,
    decks_of,
    random_chart,
    random_counter,
    scenario_of,
)
from tests.strategies import every_rule

RICH = Decimal(10**6)


def kernel_after(scenario, key, rounds, bankroll):
    """Play the first rounds of one shoe, and return the result and the lane."""
    lanes = zeros(LANE, 1)
    work = Visits(key=key, numbers=range(1), rounds=rounds, bankroll=int(100 * bankroll))
    return compiled_engine.play(scenario, work, lanes=lanes), lanes[0]


def bets_of(scenario, count, bankroll):
    """As many whole bets as the bankroll covers, or else all of it on one spot."""
    bet = scenario.wanted(count)
    spots = min(scenario.spots_at(count), max(1, int(bankroll // bet))) if bet else 0
    return [Bet(min(bet, bankroll))] * spots


def check_shoe(scenario, key, bankroll=RICH):
    """Compare one shoe round by round. Returns what the rounds were like."""
    rules, plan, size, met = scenario.rules, scenario.player, 52 * scenario.rules.decks, Counter()
    whole, lane = kernel_after(scenario, key, 1000, bankroll)
    cards = [VALUE_CARDS[card] for card in lane["cards"]]
    player = PlanPlayer("First", bankroll, plan=plan)
    others = [
        PlanPlayer("Other", RICH, plan=Plan(scenario.others)) for _ in range(1, scenario.seats)
    ]
    start, by_count, outcomes = 0, defaultdict(lambda: np.zeros(6)), Counter()

    def note(event, _table):
        met["refills"] += isinstance(event, Refilled)
        if isinstance(event, Acted):
            met[f"{event.decision}: {event.action}"] += 1

    for number in range(1, whole.visits[ROUNDS, 0] + 1):
        layout = Layout(*map(tuple, (cards[start:size], cards[:start], cards[size:][:start])))
        shoe = Shoe(layout, cut=cut_position(rules))
        dealer = Dealer(rules, betting=True, shoe=shoe, watcher=note)
        count = min(max(plan.count(dealer.bet_view(player)), COUNTS[0]), COUNTS[-1])
        bets = bets_of(scenario, count, player.bankroll)
        first = player if bets else PlanPlayer("Stand-in", RICH, plan=plan)
        least = rules.min_bet
        round_ = dealer.start_game(first, *others, bets=[bets or least] + [least] * len(others))
        dealer.play_game()
        table = round_.table
        start += len(table.dealer) + sum(len(h.hand) for seat in table.seats for h in seat.hands)
        result = dealer.end_game()
        ours = result.seats[: len(bets)]
        net, staked = int(100 * sum(s.net for s in ours)), int(100 * sum(s.bet for s in ours))
        by_count[count] += 1, net, staked, staked > 0, net**2, staked**2
        outcomes.update(hand.outcome for seat in ours for hand in seat.hands if not result.void)

        played, lane = kernel_after(scenario, key, number, bankroll)
        assert lane["start"] == start, result
        assert played.visits[NET, 0] == 100 * (player.bankroll - bankroll), result
        assert played.visits[:, 0].tolist() == sum(by_count.values())[:3].tolist()
        sums = {n: np.delete(batches[0], FAIR).tolist() for n, batches in played.by_count.items()}
        assert sums == {n: each.tolist() for n, each in by_count.items()}
        assert +played.outcomes == outcomes
        over = not dealer.shoe.discards or player.bankroll < scenario.least_bet
        assert over == (number == whole.visits[ROUNDS, 0])
        met.update(
            voids=result.void,
            resplits=any(len(seat.hands) > 2 for seat in ours),
            returned=any(hand.returned for seat in ours for hand in seat.hands),
            charlies=any(rules.is_charlie(hand.hand) for seat in ours for hand in seat.hands),
            fewer_spots=0 < len(bets) < scenario.spots_at(count),
            ruin=player.bankroll < scenario.least_bet,
        )
    return met


@settings(max_examples=25, phases=[Phase.generate])  # a seed does not shrink
@given(every_rule(), st.integers(0, 10**9))
def test_any_rules_plan_spots_and_shoe_agree_with_the_game(rules, seed):
    rng = random.Random(seed)
    seats = rng.choice([1, 1, 1, 2, 4, 7])
    spots = [rng.choice([1, rng.randint(1, 8 - seats)]) for _ in range(2)]
    chart = random_chart(rng, by_length=rng.random() < 0.5)
    counter = random_counter(rng, chart, f"-1:1.5,1:2x{spots[1]},3:4")
    scenario = scenario_of(
        rules,
        counter if rng.random() < 0.7 else Plan(chart),
        seats=seats,
        spots=spots[0],
        unit=rng.choice([Decimal(5), Decimal("5.01")]),
        others=random_chart(rng),
        removes_luck=rng.random() < 0.3,
    )
    with decks_of(rng.choice(list(MIXES.values()))):
        check_shoe(scenario, seed)
        check_shoe(scenario, seed + 1, bankroll=Decimal(rng.randint(16, 60)))


@pytest.mark.parametrize(
    ("rules", "spots", "rarities"),
    [
        ("2D ES DAN 5CC P22", 1, ["early surrender: surrender", "insurance: insure", "charlies"]),
        ("2D ES10 7:5 D8", 3, ["early surrender: surrender", "fewer_spots", "ruin"]),
        ("2D ES10 OBO RSA", 2, ["play: surrender", "insurance: insure", "returned"]),
    ],
)
def test_the_rarer_turns_of_a_round_are_compared(rules, spots, rarities):
    rng, rules = random.Random(1), Rules.parse(rules)
    plan = replace(random_counter(rng, random_chart(rng, by_length=True)), counting=Counting())
    scenario = scenario_of(rules, plan, spots=spots)
    met = sum((check_shoe(scenario, key) for key in range(12)), Counter())
    met += sum((check_shoe(scenario, key, Decimal(40)) for key in range(8)), Counter())
    assert all(met[each] for each in rarities), met


@pytest.mark.parametrize("mix", ["usual", "pairs", "aces"])
@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_seven_hands_running_one_deck_dry(mix, hole_card):
    rules = Rules.parse("1D RSA HSA", penetration=0.9, hole_card=hole_card)
    plan = replace(random_counter(random.Random(2), SPLITTER), counting=Counting())
    scenario = scenario_of(rules, plan, seats=5, spots=3)
    with decks_of(MIXES[mix]):
        met = sum((check_shoe(scenario, key) for key in range(15)), Counter())
    assert met["refills"] if mix == "usual" else met["voids"] and met["resplits"]


@pytest.mark.parametrize("rules", ["casino", "classic"])
def test_a_visit_is_the_same_in_any_company_and_with_or_without_its_luck(rules):
    scenario = scenario_of(rules, Plan(basic_chart(Rules.parse(rules)), Counting()))
    work = Visits(key=3, numbers=range(300), rounds=1000, shoes=3)
    raw = compiled_engine.play(scenario, work)
    fair = compiled_engine.play(replace(scenario, removes_luck=True), work)
    part = compiled_engine.play(
        replace(scenario, removes_luck=True), replace(work, numbers=range(171, 200))
    )
    assert (raw.visits == fair.visits).all() and not raw.luck.any()
    assert (part.visits == fair.visits[:, 171:200]).all()
    assert (part.luck == fair.luck[171:200]).all()
    by_batch = sum(raw.by_count.values())[:, NET]
    assert (by_batch == np.bincount(np.arange(300) % len(by_batch), raw.visits[NET])).all()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (patch.dict(settlement._PAYOUTS, {Outcome.WIN: Decimal("1.05")}), "cannot pay 1.05"),
        (patch.dict(settlement._PAYOUTS, {Outcome.WIN: Decimal(5000)}), "cannot pay 5000"),
        (patch.object(states, "STATES", 60), "room for 28 kinds of hand"),
        (patch.object(Rules, "dealer_hits", lambda _, hand: hand.score < 23), "dealer draws to"),
    ],
)
def test_what_does_not_fit_the_tables_is_refused(change, reason):
    with change, pytest.raises(UnmodelledRuleError, match=reason):
        states.PlayerStates(Rules(), states.DealerStates(Rules()), most_cards=2)
