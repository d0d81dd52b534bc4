"""The simulator against the analyser, published figures and the mathematics of its own errors."""

import csv
import math
from collections import Counter

import numpy as np
import pytest
from blackjack.simulation.setup import Choices, make_setup

from blackjack import Rules
from blackjack.analysis import basic_chart, house_edge
from blackjack.analysis.named_strategies import load_strategy
from blackjack.simulation import bankroll, chunks, estimates, simulate
from blackjack.simulation.runs import Run, play_rounds
from blackjack.simulation.visits import NET, ROUNDS, Visits

COUNTER = {"ramp": "1:2,2:4,3:8", "deviations": True}


@pytest.mark.parametrize(
    ("text", "strategy"),
    [("strip", "basic"), ("european", "basic"), ("classic", "under-19"), ("1D HSA RSA", "basic")],
)
def test_a_shuffle_after_every_round_gives_the_exact_edge(text, strategy):
    rules = Rules.parse(text, penetration=0)
    run = simulate(rules, rounds=4e6, seed=1, strategy=strategy)
    exact = house_edge(rules, strategy=load_strategy(strategy, rules))
    assert run.ev_per_round == pytest.approx(-exact, abs=3.5 * run.std_error)


@pytest.mark.parametrize(("text", "edge"), [("6D H17 DAS", 0.00639), ("6D S17 DAS", 0.00426)])
def test_a_cut_card_gives_the_edge_that_wizard_of_odds_publishes(text, edge):
    run = simulate(text, rounds=4e7, seed=2)
    assert run.ev_per_round == pytest.approx(-edge, abs=0.0001 + 3 * run.std_error)
    if "H17" in text:
        assert run.sd_per_round == pytest.approx(1.160, abs=0.002)


def test_a_gentle_and_a_steep_ramp_bracket_what_wizard_of_odds_found_for_hi_lo():
    """It gives 0.587% at an average bet of 1.68, for bets of 1 to 10 on an unknown ramp."""
    gentle, run = (
        simulate("strip", rounds=5e7, seed=3, ramp=ramp, deviations=True)
        for ramp in ("0:1.5,1:2,2:3,3:4,8:10", "1:2,2:3,3:5,4:7,5:10")
    )
    assert [gentle.average_bet, run.average_bet] == pytest.approx([1.68, 1.68], abs=0.1)
    assert gentle.report["ev_per_money_bet"] < 0.00587 < run.report["ev_per_money_bet"]
    edges = {row["count"]: row["edge"] for row in run.report["by_count"]}
    assert edges[-3] < edges[-1] < 0 < edges[2] < edges[4]


def test_the_interval_covers_the_exact_edge_95_times_in_100():
    rules = Rules(penetration=0)
    exact, setup = (
        -500 * house_edge(rules, strategy=basic_chart(rules)),
        make_setup(rules, Choices()),
    )
    covered = 0
    for seed in range(600):
        work = Visits(key=Run(seed=seed, workers=1).key, numbers=range(3000), rounds=1)
        low, high = estimates.per_round(chunks.tally_shoes([setup], work), 0).interval
        covered += low <= exact <= high
    assert covered / 600 == pytest.approx(0.95, abs=0.027)  # three SDs


def test_errors_match_the_scatter_between_seeds_when_counting_and_when_paired():
    setups = [make_setup(Rules(), Choices(**each)) for each in (COUNTER, {"ramp": "1:2,2:4,3:8"})]
    found = []
    for seed in range(250):
        tally = chunks.tally_shoes(setups, Visits(key=seed, numbers=range(300), rounds=1000))
        ev, edge = estimates.per_round(tally, 0), estimates.per_money_bet(tally, 0)
        found.append((ev, edge, estimates.difference(tally, 0, 1)))
    for same_figure in zip(*found, strict=True):
        scatter = np.std([each.value for each in same_figure])
        assert np.mean([each.std_error for each in same_figure]) == pytest.approx(scatter, rel=0.14)
    assert found[0][2].std_error < found[0][0].std_error


def test_rounds_that_move_together_in_a_shoe_widen_the_error():
    """A hundred shoes that each win or lose all of their 25 rounds are 100 tosses, not 2,500."""
    shoes = np.array([[25, 25 * sign, 25] for sign in (1, -1) * 50], dtype=object)
    rounds = Counter({(0, 1, 1): 1250, (0, 1, -1): 1250})
    tally = chunks.Tally(100, shoes.sum(axis=0), shoes.T @ shoes, [rounds], [Counter()])
    assert estimates.per_round(tally, 0).std_error == pytest.approx(1 / math.sqrt(99))


@pytest.mark.parametrize("rounds", [1, 57, 300_001])
def test_a_run_is_the_first_rounds_of_one_endless_row_of_whole_shoes(rounds):
    """However it was cut into chunks, so the cut card has its full effect."""
    setup, run = make_setup(Rules(), Choices(**COUNTER)), Run(seed=5, workers=2)
    tally = play_rounds([setup], rounds, run)
    whole = chunks.play(setup, Visits(key=run.key, numbers=range(tally.shoes - 1), rounds=1000))
    left = rounds - whole.visits[ROUNDS].sum()
    last = chunks.play(
        setup, Visits(key=run.key, numbers=range(tally.shoes - 1, tally.shoes), rounds=left)
    )
    assert tally.rounds_of(0) == rounds
    assert tally.sums[NET] == whole.visits[NET].sum() + last.visits[NET].sum()


def test_a_seed_gives_one_result_on_any_number_of_workers():
    runs = [simulate(rounds=2e6, seed=9, workers=n, seats=3, **COUNTER) for n in (1, 2, 5)]
    assert runs[0] == runs[1] == runs[2]
    assert simulate(rounds=2e6, seed=10, seats=3, **COUNTER).ev_per_round != runs[0].ev_per_round


def test_an_unseeded_run_can_be_repeated():
    run = simulate(rounds=5000)
    assert simulate(rounds=5000, seed=run.seed) == run
    assert simulate(rounds=5000).seed != run.seed


def test_a_very_short_run_claims_nothing():
    for rounds in (1, 2, 5):
        for seed in range(10):
            assert simulate(rounds=rounds, seed=seed).std_error >= 1 / math.sqrt(rounds) - 1e-12


def test_sitting_out_changes_the_bets_and_not_the_cards():
    staying, leaving = (
        simulate(rounds=1e6, seed=4, count="hi-lo", sit_out_below=below).report
        for below in (None, 1)
    )
    good = [row for row in staying["by_count"] if row["count"] >= 1]
    assert [row for row in leaving["by_count"] if row["edge"] is not None] == good
    assert leaving["rounds_played"] == round(1e6 * sum(row["frequency"] for row in good))
    assert leaving["average_bet"] == 1


def test_the_bankroll_figures_follow_their_formulas():
    report = simulate(rounds=1e7, seed=6, bet=10, bankroll=10_000, **COUNTER).report
    ev, variance = report["ev_per_round"], report["sd_per_round"] ** 2
    assert report["n0"] == pytest.approx(variance / ev**2)
    assert report["score"] == pytest.approx(1e6 / report["n0"])
    assert report["risk_of_ruin"] == pytest.approx(math.exp(-2 * ev * 1000 / variance))
    assert report["ev_per_hour"] == pytest.approx(209 * ev)
    assert sum(report["outcomes"].values()) == pytest.approx(1)
    needed = bankroll.bankroll_for(0.05, ev, variance**0.5)
    assert bankroll.risk_of_ruin(ev, variance**0.5, needed) == pytest.approx(0.05)


def test_a_kelly_bet_is_the_bankroll_times_the_edge_over_the_variance():
    def rows(n):
        return [bankroll.AtCount(c, n, n, n, n * 0.005 * (c - 1), n * 1.25) for c in range(-5, 6)]

    assert str(bankroll.kelly_ramp(rows(10**7), 1000, top=12)) == "2:4,3:8,4:12"
    assert str(bankroll.kelly_ramp(rows(10**7), 50, top=12)) == ""
    assert bankroll.kelly_ramp(rows(100), 1000, top=12) is None


def test_the_published_charts_give_their_exact_edge(outside_data):
    reference = outside_data / "reference"
    for row in csv.DictReader((reference / "chart_edge.csv").read_text().splitlines()):
        edge = float(row.pop("house_edge_pct")) / 100
        rules = Rules.parse("casino", penetration=0, **row)
        name = f"{'1d' if rules.decks == 1 else '4to8d'}_{'h' if rules.hit_soft_17 else 's'}17.csv"
        run = simulate(rules, rounds=2e6, seed=8, strategy=reference / "charts" / name)
        assert run.ev_per_round == pytest.approx(-edge, abs=3.5 * run.std_error)
