"""Strategies by name."""

import subprocess
import sys

import pytest

from blackjack import Dealer, InputError, Player, Rules
from blackjack.analysis import basic_chart
from blackjack.analysis.named_strategies import load_strategy
from blackjack.analysis.plans import make_player, make_strategy, takes_a_moment
from blackjack.files.bot_file import BotFile
from blackjack.strategy.published import published_indices
from blackjack.strategy.registry import STRATEGIES, PlanOptions, read_strategy


class MimicDealer(Player):
    def wants_to_hit(self, view):
        return view.rules.dealer_hits(view.hand)


def strategy(rules="casino", notes=None, **options):
    on_note = (notes if notes is not None else []).append
    return make_strategy(Rules.parse(rules), PlanOptions(**options), on_note)


@pytest.mark.parametrize("rules", ["classic", "casino", "strip", "macau"])
@pytest.mark.parametrize(("name", "bot"), [("under-19", Player), ("Mimic-Dealer", MimicDealer)])
def test_a_named_chart_plays_as_its_rule_says(rules, name, bot):
    players = bot("Ann", 10_000), make_player(strategy(rules, strategy=name), "Ann", 10_000)
    dealers = Dealer(rules, seed=1), Dealer(rules, seed=1)
    for _ in range(200):
        assert dealers[0].play(players[0]) == dealers[1].play(players[1])


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_name_means_the_same_however_it_is_written(name):
    for text in (f"bot:{name}", f" BOT: {name.upper()} ", name.replace("-", "_")):
        assert strategy(strategy=text) == strategy(strategy=name)
        assert read_strategy(text).seat == f"bot:{name}"


@pytest.mark.parametrize("mark", ["", "bot:"])
def test_files_are_strategies_too(tmp_path, monkeypatch, mark):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.csv").write_text(basic_chart("strip").to_csv())
    (tmp_path / "mine.py").write_text("from blackjack import Player\nclass Timid(Player): ...")
    assert strategy("strip", strategy=f"{mark}mine.csv").chart == basic_chart("strip")
    assert isinstance(strategy(strategy=f"{mark}mine.py:Timid"), BotFile)
    for text, label in (("mine.csv", "mine"), ("mine.py:Timid", "Timid")):
        name = read_strategy(mark + text)
        assert (name.label, name.seat) == (label, f"bot:{tmp_path / text}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "basci"}, "Did you mean basic"),
        ({"strategy": "bot:countr"}, "Did you mean bot:counter"),
        ({"strategy": "mine.py"}, "FILE.py:Class"),
        ({"strategy": 7}, "not the int"),
        ({"strategy": "mine.py:Timid", "ramp": "1:2"}, "makes its own bets"),
        ({"strategy": "mine.py:Timid", "sit_out_below": 0}, "makes its own bets"),
        ({"count": "zenn"}, "Did you mean zen"),
        ({"count": [1, 2]}, "as text"),
    ],
)
def test_bad_options_name_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        strategy(**options)


@pytest.mark.parametrize("text", ["counter", "bot:counter", "my_bot.py:Careful"])
def test_a_player_that_is_no_chart_is_sent_to_the_simulator(text):
    with pytest.raises(InputError, match="blackjack simulate"):
        load_strategy(text, Rules())


@pytest.mark.parametrize("rules", ["casino", "strip", "european"])
def test_the_counter_keeps_the_published_play_in_a_shoe_game(rules):
    plan = strategy(rules, strategy="counter")
    assert plan == strategy(rules, deviations=True, ramp="2:2,3:4,4:6,5:8")
    assert plan.indices == published_indices(Rules.parse(rules))
    assert not takes_a_moment(Rules.parse(rules), PlanOptions(strategy="counter"))


def test_the_counter_keeps_what_it_is_given():
    assert str(strategy(strategy="counter", ramp="1:3").ramp) == "1:3"
    assert strategy(strategy="counter", sit_out_below=-1).ramp.units(-2) == 0


@pytest.mark.parametrize(
    ("rules", "count", "cause"),
    [("6D CSM", "zen", "shuffles"), ("classic", "hi-lo", "shuffles"), ("6D", "1," * 10, "same")],
)
def test_with_nothing_to_count_the_counter_plays_the_chart_and_says_why(rules, count, cause):
    notes = []
    plan = strategy(rules, notes, strategy="counter", count=count)
    assert (plan.indices, plan.ramp.steps) == ((), ())
    assert len(notes) == 1 and cause in notes[0]


def test_bots_at_preset_tables_are_seated_without_numpy():
    script = """
import sys
from blackjack import Rules
from blackjack.analysis.plans import *
from blackjack.strategy.registry import STRATEGIES
for rules in ("classic", "casino"):
    for name in STRATEGIES:
        make_strategy(Rules.parse(rules), PlanOptions(strategy=name))
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
