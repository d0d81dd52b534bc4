import io
import json

import pytest
from rich.console import Console

from blackjack import Rules
from blackjack.storage.database import Database
from blackjack.storage.players import all_players
from blackjack.ui.reports.training import TrainingReport

MOVES = ["s", "n"] * 40


def report(name="Ann", rules=None, encoding="utf-8"):
    with Database() as database:
        made = TrainingReport(database, name, rules)
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    Console(file=file, width=80).print(made)
    file.seek(0)
    return json.loads(json.dumps(made.as_json(), allow_nan=False)), file.read()


@pytest.mark.parametrize(
    ("kind", "answers"),
    [("strategy", MOVES), ("deviations", MOVES), ("count", ["1"] * 3), ("true-count", ["-1"] * 3)],
)
def test_stray_answers_are_asked_again_and_not_scored(cli, home, kind, answers):
    drill = ("drill", kind, "--seed", 4, "--questions", 3, "--json")
    clean = cli(*drill, answers=answers).json
    assert clean["asked"] == 3
    assert cli(*drill, answers=["", "x", "?", "1.5", "[b]", "1e9", *answers]).json == clean
    assert not home.exists()


@pytest.mark.parametrize("kind", ["strategy", "count", "true-count", "deviations"])
def test_the_end_of_input_leaves_cleanly_and_enrols_nobody(cli, kind):
    run = cli("drill", kind, "--rules", "european", "--words")
    assert run.status == 0
    assert "european" in run.out
    assert run.out.isascii()
    with Database() as database:
        assert not all_players(database)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("strategy --rules classic --only pairs", "no splitting"),
        ("count --only soft", "strategy drill"),
        ("strategy --pace 2", "count drill"),
        ("count --countdown --pace 2", "own speed"),
        ("count --pace nan", "--pace"),
        ("strategy --questions 0", "--questions"),
        ("strategy --player bot:basic", "bot"),
        ("poker", "true-count"),
    ],
)
def test_bad_options_are_refused_and_change_nothing(cli, home, arguments, cause):
    run = cli("drill", *arguments.split())
    assert run.status == 2
    assert cause in run.err
    assert not home.exists()


def test_a_miss_is_asked_again_in_the_next_sitting(cli):
    drill = ("drill", "--player", "Ann", "--only", "pairs", "--json")
    first = cli(*drill, "--seed", 1, "--questions", 1, answers=["d"]).json["answers"][0]
    assert first["best"] != "double"
    later = cli(*drill, "--seed", 2, "--questions", 4, answers=["s"] * 4).json["answers"]
    assert first["question"] in [answer["question"] for answer in later]


def test_the_report_adds_up_each_players_sittings(cli):
    drill = ("drill", "--player", "Ann", "--json", "--questions", 10, "--seed")
    runs = [cli(*drill, seed, answers=MOVES).json for seed in (1, 2)]
    cli("drill", "count", "--countdown", "--player", "Bob", answers=["0"])
    figures, text = report(encoding="ascii")
    assert list(figures["activities"]) == ["strategy"]
    assert figures["activities"]["strategy"]["trend"] == [run["accuracy"] for run in runs]
    chart = figures["chart"]
    assert sum(cell["asked"] for cell in chart["cells"]) == 20
    assert chart["own_house_edge_pct"] > chart["house_edge_pct"] == pytest.approx(0.62, abs=0.01)
    assert f"about {chart['own_house_edge_pct']:.2f}%" in text
    assert "Rules: casino" in text
    assert report("Bob")[0]["chart"] is None
    assert report(rules=Rules.parse("strip"))[0]["chart"] is None
    assert "No training yet" in report("Cy")[1]


def test_only_a_right_countdown_sets_a_best_time(cli):
    drill = ("drill", "count", "--countdown", "--player", "Ann", "--seed", 1, "--json")
    best = cli(*drill, answers=["50"]).json["answers"][0]["best"]
    assert report()[0]["activities"]["count"]["best_seconds"] is None
    seconds = cli(*drill, answers=[best]).json["answers"][0]["seconds"]
    assert report()[0]["activities"]["count"]["best_seconds"] == seconds
