"""Taking the luck out must shrink the error, and never move the mean."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from blackjack import Action, Rules
from blackjack.analysis import basic_chart, house_edge
from blackjack.files.bot_file import BotFile
from blackjack.simulation import chunks
from blackjack.simulation.kernel.records import ENDINGS, ROW_UNIT, WEIGHT_UNIT
from blackjack.simulation.kernel.states import number_states
from blackjack.simulation.kernel.tables import build_tables
from blackjack.simulation.sessions import FAIR, NET, ROUNDS, Sessions
from blackjack.strategy.counting import Counting
from blackjack.strategy.indices import INSURANCE, Index
from blackjack.strategy.plan import Plan
from blackjack.strategy.ramp import Ramp
from tests.simulation.engines import SPLITTER, random_chart, random_counter, scenario_of
from tests.simulation.games import COMPILED, with_mix
from tests.strategies import every_rule

CAREFUL = Path(__file__).parents[2] / "examples" / "careful_bot.py"
INSURES = Index(INSURANCE, 1, Action.INSURE, Action.DECLINE, 3)
ROWS = ["first_row", "up_rows", "second_rows", "pair_rows", "offer_rows", "dealer_rows"]


def play(scenario, sessions, key=1):
    work = Sessions(
        key=key, numbers=range(sessions), rounds=10**6, shoes=scenario.shoes_per_session
    )
    return chunks.play(replace(scenario, removes_luck=True), work)


def z_score(samples, mean=0):
    return abs(samples.mean() - mean) / samples.std() * np.sqrt(len(samples))


def variance_saved(played):
    def spread(nets):
        return np.var(nets - played.sessions[ROUNDS] * nets.sum() / played.sessions[ROUNDS].sum())

    return spread(played.sessions[NET]) / spread(played.sessions[NET] - played.luck)


def counter(rules):
    return Plan(basic_chart(rules), Counting(), (INSURES,), Ramp.parse("1:2,2:4,3:8"))


def spoil(scenario, seed):
    """Give it values that are far too large. All prize tens, so that biases would not cancel."""
    tables, rng = build_tables(replace(scenario, removes_luck=True)), np.random.default_rng(seed)
    sets = tables.values[: tables.record["value_set_at"].max() + 1]
    states = ENDINGS + len(number_states(scenario.rules, scenario.sight).in_play)
    hand_rows = sets["hand_rows"][:, :states, :3, : tables.record["ups"]]
    for rows in (*(sets[name] for name in ROWS), hand_rows):
        terms = rows[..., :10, :]
        terms[:] = rng.integers(-2 * ROW_UNIT, 2 * ROW_UNIT, terms.shape, np.int16)
        rows[..., 9, :] += 3 * ROW_UNIT
    sets["slopes"][:, :states, :, 9] = rng.normal(10, 10, (states, 1)) * ROW_UNIT * WEIGHT_UNIT
    sets["shoe_values"] = rng.normal(5000, 5000, sets["shoe_values"].shape)


@settings(max_examples=6, phases=[Phase.generate])
@given(every_rule(penetration=0), st.integers(0, 10**9))
def test_fresh_shoes_give_the_exact_edge_for_any_rules_and_bad_charts(rules, seed):
    rng = random.Random(seed)
    chart, spots = random_chart(rng), rng.choice([1, 1, 2])
    scenario = scenario_of(rules, Plan(chart), spots=spots, seats=rng.choice([1, 1, 3]))
    played = play(scenario, 5000, seed)
    fair = (played.sessions[NET] - played.luck) / played.sessions[ROUNDS] / (500 * spots)
    assert z_score(fair, -house_edge(rules, strategy=chart)) < 4
    assert variance_saved(played) > 20


@pytest.mark.parametrize("rules", ["free-bet CSM", "free-bet 2D SP2 ENHC CSM"])
def test_free_bet_has_the_analysers_edge(rules):
    played = play(scenario_of(rules), 25_000)
    fair = (played.sessions[NET] - played.luck) / played.sessions[ROUNDS] / 500
    assert z_score(fair, -house_edge(rules, strategy="basic")) < 4
    assert fair.std() / np.sqrt(len(fair)) < 1e-4


@pytest.mark.parametrize(
    ("rules", "seats", "spots", "mix"),
    [
        ("1D H17 ES 90%", 1, 1, "usual"),  # quick rounds, down to the last card
        ("1D ENHC ES10 5CC DAN 90%", 1, 1, "usual"),
        ("1D RSA HSA 90%", 5, 3, "usual"),  # the shoe runs dry
        ("1D OBO RSA HSA 90%", 6, 2, "aces"),  # and rounds are void
        ("1D hole_card=no-peek 90%", 1, 7, "pairs"),
        ("free-bet 1D 90%", 1, 2, "pairs"),
        ("spanish-21 1D 90%", 1, 1, "usual"),
        ("double-exposure 1D 90%", 1, 1, "usual"),
        ("switch 1D 90%", 3, 2, "usual"),
    ],
)
def test_wrong_values_leave_the_estimate_unbiased(rules, seats, spots, mix):
    """Luck is what is taken off, so it must average zero: in all, and at each count."""
    rng = random.Random(seats)
    chart = random_chart(rng, rules=Rules.parse(rules)) if mix == "usual" else SPLITTER
    plan = replace(random_counter(rng, chart), counting=Counting())
    scenario = scenario_of(with_mix(Rules.parse(rules), mix), plan, seats=seats, spots=spots)
    spoil(scenario, seats)
    played = play(scenario, 150_000 // scenario.shoes_per_session)
    build_tables.cache_clear()
    assert variance_saved(played) < 0.5
    assert z_score(played.luck) < 4
    for sums in played.by_count.values():
        luck = sums[:, NET] - sums[:, FAIR]
        assert sums[:, ROUNDS].sum() < 5000 or not luck.any() or z_score(luck) < 4.5


@pytest.mark.parametrize("rules", COMPILED, ids=str)
def test_a_made_up_games_luck_averages_zero_and_is_most_of_its_variance(rules):
    """A seat's hands are valued apart, so a loss limit that they share leaves the most noise."""
    rules = rules.replace(decks=6, penetration=0)
    played = play(scenario_of(rules, Plan(random_chart(random.Random(1)))), 2000)
    assert z_score(played.luck) < 4
    assert variance_saved(played) > 50


def test_a_round_has_the_same_luck_whether_or_not_it_is_a_quick_one():
    """Which way a round goes depends on its cards, so any difference would be a bias."""
    for rules in ("2D ES", "2D OBO 5CC", "spanish-21", "double-exposure"):
        plan = random_counter(random.Random(4), basic_chart("casino"))
        scenario = scenario_of(rules, plan, removes_luck=True)
        quick = play(scenario, 300)
        build_tables(scenario).record["is_quick"] = False
        slow = play(scenario, 300)
        build_tables.cache_clear()
        assert (quick.sessions == slow.sessions).all()
        assert quick.luck == pytest.approx(slow.luck, abs=0.05)  # cents, over forty rounds


@pytest.mark.parametrize(
    ("rules", "counts", "options", "times"),
    [
        ("casino", False, {}, 9000),
        ("casino", True, {}, 3500),
        ("1D H17 DAS 75%", True, {}, 200),
        ("casino", False, {"spots": 3, "seats": 2}, 3000),
        ("casino", False, {"progression": "martingale"}, 1000),
        ("macau", False, {}, 2000),
        ("classic", False, {}, 2000),
        ("free-bet", False, {}, 2000),
        ("spanish-21", False, {}, 2000),
        ("double-exposure", False, {}, 2000),
        ("switch", False, {}, 2000),
    ],
)
def test_the_variance_falls_by_hundreds(rules, counts, options, times):
    scenario = scenario_of(rules, counter(rules) if counts else None, **options)
    assert variance_saved(play(scenario, 500 if "progression" in options else 5000)) > times


@pytest.mark.parametrize(
    ("rules", "options"), [("casino", {}), ("1D ES 90%", {"spots": 3, "seats": 4})]
)
def test_a_bot_is_weighed_by_basic_strategys_values(rules, options):
    played = play(scenario_of(rules, BotFile.read(f"{CAREFUL}:Careful"), **options), 60)
    assert z_score(played.luck) < 4
    assert variance_saved(played) > (50 if rules == "casino" else 5)
