"""Rules that the kernel cannot hold are simulated on the Python engine, with real cards."""

import random
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from math import comb
from pathlib import Path

import numpy as np
import pytest

from blackjack import Rules
from blackjack.simulation import chunks, simulate
from blackjack.simulation.kernel.states import Sight, why_not_compiled
from blackjack.simulation.python_engine import KernelShoe
from blackjack.simulation.sessions import Sessions
from blackjack.strategy.plan import Plan
from tests.simulation import games
from tests.simulation.engines import RANDOM_BOT, random_chart, random_counter, scenario_of
from tests.simulation.test_shuffling import chi_square_z

FLUSH_WINS = f"{Path(__file__).parents[2] / 'examples' / 'flush_wins.py'}:FlushWins"


def warned(rules, match, **options):
    """Simulate, and expect that warning among any others."""
    with pytest.warns(RuntimeWarning) as caught:
        run = simulate(rules, **{"rounds": 200, "seed": 1, "strategy": "under-19"} | options)
    assert [each for each in caught if match in str(each.message)], caught.list
    return run


@pytest.mark.parametrize(("rules", "reason"), games.NOT_COMPILED, ids=lambda each: str(each)[:12])
def test_what_the_kernel_cannot_hold_is_played_and_the_reason_given(rules, reason):
    assert reason in why_not_compiled(rules, Sight())
    report = warned(rules, reason).report
    assert (report["engine"], report["luck_removed"], report["rounds"]) == ("python", False, 200)
    assert reason in " ".join(report["notes"])


@pytest.mark.parametrize(
    ("rules", "options", "bankroll"),
    [
        ("free-bet 1D 90%", {"seats": 5, "spots": 2}, None),  # the shoe runs dry
        ("2D ES OBO", {"spots": 3, "unit": Decimal("5.01")}, 9000),
        ("2D", {"progression": "oscar", "spots": 2}, None),
        ("2D", {"progression": "martingale"}, 20000),
        ("spanish-21 1D", {"seats": 2}, 9000),
        ("switch 2D", {"seats": 3, "unit": Decimal("5.01")}, 9001),
    ],
)
def test_both_engines_play_a_plan_alike(rules, options, bankroll):
    rng = random.Random(3)
    chart = random_chart(rng, rules=Rules.parse(rules))
    plan = Plan(chart) if "progression" in options else random_counter(rng, chart, "0:2,2:3x2")
    scenario = scenario_of(rules, plan, **options)
    points = 10 if bankroll else 0
    work = Sessions(key=5, numbers=range(8), rounds=40, shoes=9, bankroll=bankroll, points=points)
    compiled, python = (
        chunks.play(replace(scenario, why_not_compiled=reason), work) for reason in (None, "a test")
    )
    assert (compiled.sessions == python.sessions).all() and (compiled.paths == python.paths).all()
    assert +compiled.outcomes == +python.outcomes
    assert compiled.by_count.keys() == python.by_count.keys()
    assert all((sums == python.by_count[n]).all() for n, sums in compiled.by_count.items())


@pytest.mark.parametrize("rules", [Rules(decks=1), games.MoreOffers(decks=1), games.DoubleDecks()])
def test_a_shoe_holds_the_games_own_cards_in_a_fair_order(rules):
    shoes = [list(KernelShoe(rules, 7, session, 0)) for session in range(1500)]
    assert Counter(shoes[0]) == Counter(rules.deck() * rules.decks)
    for place in (0, 1, len(shoes[0]) // 2, -1):
        seen = Counter(shoe[place] for shoe in shoes)
        assert chi_square_z([seen[card] for card in set(rules.deck())]) < 4
    suits = Counter(card.suit for card in shoes[0]).values()
    chance = sum(comb(cards, 2) for cards in suits) / comb(len(shoes[0]), 2)
    suited = np.array(
        [[a.suit is b.suit for a, b in zip(s[:40:2], s[1:40:2], strict=True)] for s in shoes]
    )
    assert abs(suited.mean() - chance) < 4 * suited.std() / np.sqrt(suited.size)


def test_a_rule_about_suits_and_faces_is_met_as_often_as_it_should_be():
    class RedKings(games.RedWins):
        def moves(self, hand, dealer):
            return ()

        def showdown(self, hand, dealer):
            return super().showdown(hand, dealer)._replace(pays=0)

    rules = RedKings(decks=1, penetration=0, natural_pays="none", hole_card="none", insurance=False)
    run = warned(rules, "knows no suits", rounds=6000)
    exact = (5 * comb(4, 2) + comb(26, 2) - 1) / comb(52, 2)  # two red kings pay as kings
    assert abs(run.ev_per_round - exact) < 4 * run.std_error < 0.03


def test_a_class_from_a_file_gives_one_result_on_any_number_of_workers(cli, in_processes):
    arguments = ["simulate", "--rules", FLUSH_WINS, "--rounds", 3000, "--seed", 1, "--json"]
    one, two = (cli(*arguments, "--workers", workers) for workers in (1, 2))
    assert one.json == two.json and one.err == two.err
    assert "knows no suits" in one.json["notes"][0] and "Python engine" in one.json["notes"][1]
    assert all(one.err.count(note[:30]) == 1 for note in one.json["notes"])


def test_a_class_that_cannot_be_pickled_is_played_by_one_worker(in_processes):
    class Local(games.RedWins):
        _lock = threading.Lock()

    alone = warned(Local, "knows no suits", workers=1)
    assert warned(Local, "cannot be sent to other processes", workers=2) == alone


def test_a_script_needs_no_main_guard_for_a_chart_its_own_class_or_a_bot(tmp_path):
    (tmp_path / "script.py").write_text(f"""
from blackjack import Rules
from blackjack.simulation import runs, simulate

class Mine(Rules):
    pass

print(simulate(rounds=1e6).rounds)
runs._FEW_ROUNDS = 0
print(simulate(Mine, rounds=50, workers=2, raw=True, strategy={RANDOM_BOT!r}).rounds)
""")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "1000000\n50\n"), done.stderr
    assert "cannot be sent" not in done.stderr


def test_a_class_is_never_taken_for_the_game_whose_name_it_has():
    game = type("Rules", (games.BustsAreSaved,), {"name": "casino", "hole_card": "peek"})
    options = {"rounds": 2000, "seed": 1, "strategy": "under-19"}
    before, own, after = (simulate(rules, **options) for rules in (Rules, game, Rules))
    assert before == after and own.ev_per_round != before.ev_per_round


def test_every_command_plays_such_rules(cli):
    rules = ["--rules", FLUSH_WINS, "--seed", 1]
    text = cli("simulate", *rules, "--rounds", 300, "--ramp", "1:2", "--seats", 2).out
    assert "Python engine" in text and "that of 6D H17 DAS" in text and "luck" not in text
    trips = cli("risk", *rules, "--bankroll", 20, "--rounds", 30, "--trips", 20, "--json").json
    assert trips["engine"] == "python" and 0 < trips["ruin_probability"] < 1
    contestants = "basic --rules casino", "basic", RANDOM_BOT
    compared = cli("compare", *contestants, *rules, "--rounds", 400, "--json").json
    assert [each["engine"] for each in compared["strategies"]] == ["compiled", "python", "python"]
    assert not compared["luck_removed"]
    assert compared["differences"][0]["std_error"] < compared["strategies"][0]["std_error"]
