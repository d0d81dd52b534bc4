"""Users' bots on the Python engine."""

import random

import pytest

from blackjack import InputError
from blackjack.simulation import python_engine, simulate

BOTS = """
import os
import random
from blackjack import Player, Rules
from blackjack.analysis.plans import counter_plan
from blackjack.strategy import bots, counting

class Plain(Player):
    pass

class Counting(bots.PlanPlayer):
    def __init__(self, name):
        super().__init__(name, plan=counter_plan(Rules(), counting.Counting()))

class Moody(Player):
    def wants_to_hit(self, view):
        return view.hand.score < random.randint(12, 18)

class Chatty(Player):
    def wants_to_hit(self, view):
        print("hello"); return False

class Oops(Exception):
    pass

class Broken(Player):
    def wants_to_hit(self, view):
        raise Oops("no idea")

class Vanishing(Player):
    def wants_to_hit(self, view):
        os._exit(3)

class Shy(Player):
    def bet(self, view):
        return 0

class Greedy(Player):
    def bet(self, view):
        return 60

class Tithing(Player):
    def bet(self, view):
        return min(view.bankroll // 10, view.rules.max_bet)

class Forgetful(Player):
    def wants_to_hit(self, view):
        pass
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots.py").write_text(BOTS)


@pytest.mark.parametrize(
    ("bot", "twin", "options"),
    [
        ("Plain", "under-19", {"rules": "classic"}),
        ("Counting", "counter", {"seats": 2, "count": "hi-lo"}),
    ],
)
def test_both_engines_give_one_result_from_one_seed(bot, twin, options):
    python, compiled = (
        simulate(rounds=1000, seed=1, strategy=strategy, raw=True, **options).report
        for strategy in (f"bots.py:{bot}", twin)
    )
    assert (python["engine"], compiled["engine"]) == ("python", "compiled")
    assert python | {key: compiled[key] for key in ("engine", "strategy", "plan")} == compiled


def test_both_engines_give_the_same_trips(cli):
    arguments = ["risk", "--bankroll", 60, "--bet", 15, "--rounds", 60, "--trips", 50, "--seed", 1]
    python, compiled = (
        cli(*arguments, "--json", "--strategy", strategy).json
        for strategy in ("bots.py:Plain", "under-19")
    )
    assert python | {"engine": "compiled", "strategy": "under-19"} == compiled


def test_a_bot_that_uses_random_repeats_in_any_number_of_processes(in_processes):
    state = random.getstate()
    one, two = (simulate(rounds=3000, seed=2, strategy="bots.py:Moody", workers=n) for n in (1, 2))
    assert one == two
    assert random.getstate() == state


def test_other_users_of_random_do_not_disturb_a_bot(monkeypatch):
    options = {"rounds": 500, "seed": 2, "strategy": "bots.py:Moody"}
    alone, shoe = simulate(**options), python_engine.KernelShoe

    def meddling(*arguments):
        random.random()
        return shoe(*arguments)

    monkeypatch.setattr(python_engine, "KernelShoe", meddling)
    assert simulate(**options) == alone


def test_a_fault_in_another_process_names_the_line_and_the_hand(in_processes):
    with pytest.raises(InputError, match=r"bots.py, line 28: Broken raised Oops with .* against"):
        simulate(rounds=1, seed=1, strategy="bots.py:Broken", workers=2)


def test_a_bot_that_ends_its_process_does_not_hang_the_run(in_processes):
    with pytest.raises(InputError, match="ended abruptly"):
        simulate(rounds=20, seed=1, strategy="bots.py:Vanishing", workers=2)


def test_printing_does_not_spoil_the_json(cli):
    run = cli("simulate", "--rounds", 20, "--strategy", "bots.py:Chatty", "--json")
    assert run.json["rounds"] == 20
    assert "hello" in run.err


def test_the_report_says_which_engine_ran(cli):
    assert "Python engine" in cli("simulate", "--rounds", 20, "--strategy", "bots.py:Plain").out
    assert "compiled engine" in cli("simulate", "--rounds", 20).out


def test_a_bot_may_sit_every_round_out(cli):
    assert "sat out" in cli("simulate", "--rounds", 100, "--strategy", "bots.py:Shy").out


def test_a_bot_that_never_bets_is_never_ruined(cli):
    shy = ["--strategy", "bots.py:Shy", "--bankroll", 100, "--rounds", 100]
    assert cli("simulate", *shy, "--json").json["risk_of_ruin"] == 0
    assert "100%" not in cli("simulate", *shy).out
    assert cli("risk", *shy, "--trips", 2, "--json").json["ruin_probability"] == 0


def test_a_bot_sees_the_bankroll_that_was_given_and_the_report_says_so(cli):
    tithing = ["simulate", "--rounds", 400, "--seed", 1, "--strategy", "bots.py:Tithing"]
    assert 5 < cli(*tithing, "--bankroll", 1000, "--json").json["average_bet"] < 30
    assert "goes back to 1,000" in cli(*tithing, "--bankroll", 1000).out
    assert "a billion" in cli(*tithing).out


def test_a_long_run_does_not_end_when_the_bot_runs_short():
    assert simulate(rounds=300, seed=1, strategy="bots.py:Greedy", bankroll=70).average_bet == 12


def test_a_mistake_is_told_once_however_many_chunks_make_it(cli):
    run = cli("simulate", "--rounds", 3000, "--strategy", "bots.py:Forgetful", "--json")
    assert run.err.count("Forgetful") == 1


def test_in_python_a_mistake_is_a_warning():
    with pytest.warns(RuntimeWarning, match="Forgetful"):
        simulate(rounds=20, strategy="bots.py:Forgetful")


def test_wanting_to_bet_more_than_is_left_of_a_trips_bankroll_is_ruin(cli):
    arguments = ["--bankroll", 50, "--rounds", 10, "--trips", 5, "--json"]
    report = cli("risk", *arguments, "--strategy", "bots.py:Greedy").json
    assert (report["ruin_probability"], report["expected_net"]) == (1, 0)
