"""Mistakes, a side count and leaving the shoe, as they are typed."""

from pathlib import Path

import pytest

from blackjack.simulation import simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
BOT = f"{EXAMPLES / 'careful_bot.py'}:Careful"
COUNTER = ["--count", "omega-2", "--ramp", "2:2,5:8"]
ALL = [*COUNTER, "--ace-side-count", "--leave-below", -2, "--error-rate", "1%", "--count-errors", 2]
SHORT = ["--rounds", 200_000, "--seed", 1]


def test_every_condition_is_reported_and_gives_one_result_on_any_workers(cli):
    found = cli("simulate", *ALL, "--rounds", "1e6", "--seed", 1, "--workers", 3, "--json").json
    options = {"ace_side_count": True, "leave_below": -2, "error_rate": 0.01, "count_errors": 2}
    run = simulate(count="omega-2", ramp="2:2,5:8", rounds=1e6, seed=1, workers=1, **options)
    assert run.report == found
    assert found["conditions"].items() >= options.items()
    text = " ".join(cli("simulate", *ALL, *SHORT).out.split())
    assert "side count of aces, leaving below -2, 1% of moves wrong, 2 cards a shoe" in text
    assert all(sentence in text for sentence in found["conditions"]["assumed"])


def test_leaving_takes_two_minutes_out_of_the_hour(cli):
    found = cli("simulate", "--leave-below", -1, *SHORT, "--json").json
    hours = found["rounds"] / 209 + found["shoes_left"] / 30
    assert found["rounds_per_hour"] == round(found["rounds"] / hours) < 190
    assert min(row["count"] for row in found["by_count"]) == -1
    trip = ["--bankroll", 500, "--hours", 1, "--trips", 100, "--seed", 1, "--json"]
    assert (
        abs(cli("risk", "--leave-below", -1, *trip).json["rounds"] - found["rounds_per_hour"]) < 3
    )


def test_contestants_have_conditions_of_their_own(cli):
    own = ["", "--error-rate 2%", "--count-errors=40", "--leave-below -2", "--ace-side-count"]
    found = cli("compare", *(f"basic {each}" for each in own), *COUNTER, *SHORT, "--json").json
    gains = [each["difference"] / each["std_error"] for each in found["differences"]]
    assert max(gains[:2]) < -2 and min(gains[2:]) > 2


def test_the_best_ramp_goes_by_the_side_count_and_keeps_the_leaving(cli):
    ramp = ["ramp", "--count", "hi-opt-2", "--spread", 12, "--leave-below", -4, "--seed", 1]
    plain, aces = (cli(*ramp, "--rounds", "1e6", *on, "--json").json for on in ([], ALL[4:5]))
    assert aces["score"] > 1.1 * plain["score"]
    assert aces["leave_below"] == -4 and aces["conditions"]["ace_side_count"]


def test_rules_that_only_the_python_engine_plays_take_every_condition(cli):
    game = ["simulate", "--rules", f"{EXAMPLES / 'flush_wins.py'}:FlushWins", "--rounds", 1500]
    right = cli(*game, *COUNTER, "--seed", 1, "--json").json
    wrong = cli(*game, *ALL, "--error-rate", "80%", "--seed", 1, "--json").json
    assert wrong["engine"] == "python" and wrong["shoes_left"] > right["shoes_left"] == 0
    assert wrong["ev_interval"][1] < right["ev_interval"][0]


def test_a_condition_that_can_do_nothing_is_pointed_out(cli):
    assert "cost nothing here" in cli("simulate", "--count-errors", 2, *SHORT).out


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--error-rate", 2], "such as 2% or 0.02"),
        (["--error-rate", "nan"], "from 0 to 100%"),
        (["--count-errors", "2%"], "a number of cards"),
        (["--count-errors", -1], "from 0 to 234"),
        (["--count-errors", 1, "--rules", "CSM"], "no count to get wrong"),
        (["--ace-side-count"], "would count twice"),
        (["--leave-below", 1], "before its first round"),
        (["--leave-below", -1, "--count", "ko"], "a count of -20"),
        (["--leave-below", -1, "--progression", "paroli"], "Choose one"),
        (["--error-rate", "1%", "--strategy", BOT], "its own bets and moves"),
        (["--leave-below", -1, "--strategy", BOT], "its own bets and moves"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(cli, options, reason):
    run = cli("simulate", *options)
    assert run.status == 2 and reason in " ".join(run.err.split())


def test_a_folder_of_bots_takes_no_mistakes(cli, tmp_path):
    run = cli("compare", tmp_path, "--error-rate", "1%")
    assert run.status == 2 and "mistakes cannot" in " ".join(run.err.split())
