"""The kernel against the game: the same cards must give the same round."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from blackjack import Rules
from blackjack.analysis import basic_chart
from blackjack.simulation import compiled_engine
from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.tables import build_tables
from blackjack.simulation.sessions import NET, Sessions
from blackjack.strategy.chart import Chart
from blackjack.strategy.chart_rows import ROWS
from blackjack.strategy.counting import Counting
from blackjack.strategy.plan import Plan
from blackjack.strategy.ramp import Ramp
from tests.simulation.engines import (
    SPLITTER,
    check_bot,
    check_kernel_agrees,
    check_shoe,
    random_chart,
    random_counter,
    scenario_of,
)
from tests.simulation.games import COMPILED, MIXES, OneSpotOfSuits, SuitsAndSwaps, with_mix
from tests.strategies import every_rule


@settings(max_examples=15, phases=[Phase.generate])  # a seed does not shrink
@given(every_rule(), st.integers(0, 10**9))
def test_any_rules_plan_spots_and_shoe_agree_with_the_game(rules, seed):
    rng = random.Random(seed)
    seats = rng.choice([1, 1, 1, 2, 4, 7])
    spots = [rng.choice([1, rng.randint(1, 8 - seats)]) for _ in range(2)]
    chart = random_chart(rng, by_length=rng.random() < 0.5)
    counter = random_counter(rng, chart, f"-1:1.5,1:2x{spots[1]},3:4")
    scenario = scenario_of(
        with_mix(rules, rng.choice(list(MIXES))),
        counter if rng.random() < 0.7 else Plan(chart),
        seats=seats,
        spots=spots[0],
        unit=rng.choice([Decimal(5), Decimal("5.01")]),
        others=random_chart(rng),
        removes_luck=rng.random() < 0.3,
    )
    check_shoe(scenario, seed)
    check_shoe(scenario, seed + 1, bankroll=Decimal(rng.randint(16, 60)))


@pytest.mark.parametrize("rules", COMPILED, ids=str)
def test_a_made_up_game_agrees(rules):
    assert check_kernel_agrees(rules, by_length=False)["play: hit"]


@pytest.mark.parametrize(
    ("words", "mix"),
    [("", "pairs"), ("DAN LS", "usual"), ("ENHC HSA", "aces"), ("OBO ES10", "pairs")],
)
def test_free_bet_agrees(words, mix):
    rules = with_mix(Rules.parse(f"free-bet 2D {words}"), mix)
    met = check_kernel_agrees(rules, shoes=4, by_length="DAN" in words)
    assert met["play: split free"] and met["free_hands"] and met["ruin"]
    assert met["play: double free"] if mix == "usual" else met["resplits"]


@pytest.mark.parametrize(
    ("rules", "rarity"),
    [
        (OneSpotOfSuits(decks=1, surrender="early", penetration=0.9), "early surrender: surrender"),
        (SuitsAndSwaps(decks=1, penetration=0.9), "swap: swap"),
    ],
)
def test_suits_are_followed_through_offers_splits_swaps_and_refills(rules, rarity):
    rng = random.Random(1)

    def code_at(row, up):
        if row.endswith("points"):
            return str(rng.randint(0, 9))
        return "Rh" if "hearts" in row else "P" if row == "P8" or (row == "P7" and up < 8) else "H"

    chart = Chart.build(code_at, ["H14 6-8 hearts", *(f"{row} points" for row in ROWS)])
    tables = [scenario_of(rules, Plan(chart), seats=seats) for seats in (1, 3)]
    met = sum((check_shoe(each, key) for each in tables for key in range(25)), Counter())
    rarities = ["spade-678", "suited-678", "spade-777", "mixed-777", "resplits", "refills", rarity]
    assert all(met[each] for each in rarities), met


def test_a_chart_may_go_by_suits_where_the_game_does_not():
    rules = Rules.parse("1D CSM")
    chart = Chart.build(lambda row, up: "H" if "suited" in row else "S", ["H20 10-10 suited"])
    met = sum((check_shoe(scenario_of(rules, Plan(chart)), key) for key in range(150)), Counter())
    assert 0 < met["play: hit"] < 10


def test_deals_that_the_table_of_plans_has_no_room_for_are_played_step_by_step(monkeypatch):
    monkeypatch.setattr(records, "QUICK_PLANS", 5)
    rng = random.Random(1)
    plan = replace(random_counter(rng, random_chart(rng)), ramp=Ramp())
    scenario = scenario_of("casino", plan)
    assert check_shoe(scenario, 1)["play: hit"]
    assert build_tables(scenario).record["deals"].max() // records.DEALER_STATES == 4


def test_a_free_move_is_made_with_no_money_to_spare():
    scenario = scenario_of(with_mix(Rules.parse("free-bet 1D CSM"), "pairs"), Plan(SPLITTER))
    met = sum((check_shoe(scenario, key, Decimal(5)) for key in range(40)), Counter())
    assert met["play: split free"] and met["resplits"] and not met["play: split"]


@pytest.mark.parametrize(
    ("rules", "spots", "rarities"),
    [
        (
            "2D ES DAN 5CC P22",
            1,
            ["early surrender: surrender", "insurance: take insurance", "charlies"],
        ),
        ("2D ES10 7:5 D8", 3, ["early surrender: surrender", "fewer_spots", "ruin"]),
        ("2D ES10 OBO RSA", 2, ["play: surrender", "insurance: take insurance", "returned"]),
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
    scenario = scenario_of(with_mix(rules, mix), plan, seats=5, spots=3)
    met = sum((check_shoe(scenario, key) for key in range(15)), Counter())
    check_bot(scenario.rules, 1, SPLITTER, seats=5, spots=3)
    assert met["refills"] if mix == "usual" else met["voids"] and met["resplits"]


@pytest.mark.parametrize("rules", ["casino", "classic"])
def test_a_session_is_the_same_in_any_company_and_with_or_without_its_luck(rules):
    scenario = scenario_of(rules, Plan(basic_chart(Rules.parse(rules)), Counting()))
    work = Sessions(key=3, numbers=range(300), rounds=1000, shoes=3)
    raw = compiled_engine.play(scenario, work)
    fair = compiled_engine.play(replace(scenario, removes_luck=True), work)
    part = compiled_engine.play(
        replace(scenario, removes_luck=True), replace(work, numbers=range(171, 200))
    )
    assert (raw.sessions == fair.sessions).all() and not raw.luck.any()
    assert (part.sessions == fair.sessions[:, 171:200]).all()
    assert (part.luck == fair.luck[171:200]).all()
    by_batch = sum(raw.by_count.values())[:, NET]
    assert (by_batch == np.bincount(np.arange(300) % len(by_batch), raw.sessions[NET])).all()
