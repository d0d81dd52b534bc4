"""`simulate` as it is typed, and what `risk`, `compare` and `ramp` share with it."""

import io
import sys

import pytest

from blackjack import Rules
from blackjack.cli.main import run as run_command
from blackjack.simulation import runs
from blackjack.simulation.estimates import Estimate
from blackjack.strategy.published import published_indices
from blackjack.ui import progress
from blackjack.ui.console import make_console
from blackjack.ui.reports import figures

COUNTER = ["--count", "hi-lo", "--ramp", "1:2,2:4,3:8", "--deviations"]
TRIP = ["risk", "--bankroll", 300, "--bet", 15, "--seed", 1]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_json_has_the_figures_in_units(cli):
    report = cli("simulate", "--rounds", "1e5", "--seed", 3, "--bet", 25, "--json").json
    assert (report["rounds"], report["seed"], report["average_bet"]) == (100_000, 3, 1)
    assert report["sd_per_round"] == pytest.approx(1.16, abs=0.02)
    assert report["raw_std_error"] == pytest.approx(1.16 / 100_000**0.5, rel=0.1)
    assert report["ev_interval"][0] < report["ev_per_round"] < report["ev_interval"][1]


def test_the_report_has_every_part(cli):
    out = cli("simulate", "--rounds", "2e5", "--seed", 1, *COUNTER, "--bankroll", 5000).out
    for part in ("casino (6D H17 DAS)", "seed 1", "player has the edge", "EV per hour", "SD",
                 "blackjack 4.", "or more", "N0", "SCORE", "with 5,000"):  # fmt: skip
        assert part in out
    assert "Kelly" not in out


def test_a_bankroll_adds_no_count_to_the_text(cli):
    assert "Count" not in cli("simulate", "--rounds", "1e4", "--bankroll", 5000).out


@pytest.mark.parametrize(
    "options", ["--sit-out-below 9 --rounds 30", "--progression oscar --raw --rounds 3000"]
)
def test_where_no_interval_would_be_true_there_is_none(cli, options):
    arguments = ["simulate", *options.split(), "--seed", 1, "--bankroll", 500]
    report, out = cli(*arguments, "--json").json, cli(*arguments).out
    unknown = [key for key in report if key.endswith(("_interval", "std_error"))]
    assert {report[key] for key in unknown} == {None}
    assert not report["sign_is_known"]
    assert report["notes"][0] in " ".join(out.split())
    assert "95%" not in out


def test_a_precision_does_not_wait_for_a_player_who_never_bets(cli):
    report = cli("simulate", "--sit-out-below", 100, "--precision", "1%", "--json").json
    assert (report["ev_per_round"], report["precision_reached"]) == (0, False)


def test_a_short_run_says_so(cli):
    assert "too short" in cli("simulate", "--rounds", 1000, "--seed", 1, "--raw").out


@pytest.mark.parametrize(
    "arguments",
    [
        "simulate --rounds 2e5 --count omega-2 --sit-out-below -1 --bankroll 900",
        "simulate --rounds 2e5 --count ko --ramp -4:2,0:4 --seats 7",
        "simulate --rounds 1 --rules classic --bankroll 10",
        "risk --bankroll 300 --bet 15 --hours 4 --trips 2000",
        "risk --bankroll 300 --bet 15 --rounds 1 --trips 1",
        "risk --target 10% --rounds 50 --trips 300 --spots 2 --progression oscar",
        "compare basic counter basic --rounds 1e5 --bankroll 900",
        "ramp --spread 12 --rounds 1e5 --bankroll 900 --risk 5% --chip 25",
        "simulate --rounds 1e5 --progression martingale --spots 2 --seats 3 --bankroll 500",
    ],
)
def test_reports_fit_80_columns_in_ascii(arguments, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    assert run_command([*arguments.split(), "--seed", "1"]) == 0
    lines = stream.buffer.getvalue().decode().splitlines()
    assert lines[0].startswith("Rules: ")
    assert max(map(len, lines)) <= 80


def test_own_tags_and_an_own_index_file_match_the_built_in_ones(cli, tmp_path):
    lines = [
        f"{i.row},{i.up},{i.at_or_above},{i.below},{i.count}" for i in published_indices(Rules())
    ]
    (tmp_path / "mine.csv").write_text("\n".join(["hand,up,at_or_above,below,index", *lines]))
    common = ["simulate", "--rounds", "1e5", "--seed", 1, "--json"]
    own = cli(*common, "--count", "-1,1,1,1,1,1,0,0,0,-1", "--indices", "mine.csv").json
    assert own == cli(*common, "--deviations").json
    assert own != cli(*common, "--count", "zen", "--indices", "mine.csv").json


def test_a_ramp_beyond_the_table_maximum_is_held_to_it_with_a_note(cli):
    run = cli("simulate", "--rounds", 1000, "--ramp=-100:200", "--json")
    assert run.json["average_bet"] == 100
    assert "table's limits" in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *(
            (["simulate", "--rounds", n], "rounds must be")
            for n in (0, -5, 1.5, "nan", "x", "1e99")
        ),
        (["simulate", "--ramp", "1-2"], "COUNT:UNITS"),
        *((["simulate", "--precision", x], "A precision") for x in (0, -1, "nan", "inf", "x%")),
        (["simulate", "--seats", 5, "--spots", 4], "7 spots"),
        (["simulate", "--seats", 7, "--ramp", "3:4x2"], "7 spots"),
        (["simulate", "--progression", "martingal"], "Did you mean martingale?"),
        (["simulate", "--progression", "paroli", "--ramp", "1:2"], "Choose one"),
        (["simulate", "--progression", "paroli", "--strategy", "counter"], "Choose one"),
        (["simulate", "--count", "hi-li"], "Did you mean hi-lo?"),
        (["simulate", "--workers", 0], "workers must be"),
        (["simulate", "--seats", 8], "--seats"),
        (["simulate", "--strategy", "bot.py"], "FILE.py:Class"),
        (["simulate", "--strategy", "bot.py:Bot", "--ramp", "1:2"], "its own bets"),
        (["simulate", "--strategy", "basics"], "Did you mean basic?"),
        (["simulate", "--plot", "plot.txt"], ".png"),
        (["simulate", "--plot", "nowhere/plot.png"], "folder that exists"),
        (["simulate", "--bankroll", 0], "does not cover"),
        (TRIP, "--hours 4"),
        ([*TRIP, "--hours", 1, "--rounds", 5], "--hours 4"),
        ([*TRIP, "--hours", "nan"], "--hours must be"),
        ([*TRIP, "--rounds", 0], "rounds in a trip"),
        ([*TRIP, "--rounds", 9, "--trips", 0], "trips must be"),
        ([*TRIP, "--rounds", 9, "--bet", 400], "does not cover"),
        ([*TRIP, "--rounds", 9, "--bet", 1], "limits"),
        (["compare", "basic"], "from 2 to"),
        (["compare", "basic", "basic --seed 2"], "Only counting options"),
        (["compare", "basic", "basic --rules 9D"], "decks"),
        (["compare", "basic", "basic --spots 8"], "spots must be"),
        (["compare", "basic", "--penetrations", "50%,deep"], "penetration"),
        ([*TRIP, "--rounds", 9, "--target", "5%"], "either"),
        (["risk", "--rounds", 9], "either"),
        *((["risk", "--rounds", 9, "--target", x], "less than 100%") for x in (0, 5, "100%", "x")),
        (["risk", "--rounds", 9, "--target", "0.0001%"], "0.0002% or more"),
        (["risk", "--rounds", 9, "--target", "0.0002%", "--trips", 50], "--trips 5,000,000"),
        (["risk", "--rounds", 9, "--target", "1%", "--trips", 50], "--trips 1,000"),
        ([*TRIP, "--rounds", 9, "--bet", 200, "--spots", 2], "each of 2 spots"),
    ],
)
def test_bad_input_gets_a_clear_message(cli, arguments, message):
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("command", "words"),
    [("simulate", "EV per round"), ("ramp --spread 12 --most-spots 2", "Win per hour")],
)
def test_ctrl_c_reports_what_was_finished(cli, monkeypatch, command, words):
    def stop_early(setups, rounds, run, on_progress, play=runs.play_rounds):
        def then_stop(so_far):
            on_progress(so_far)
            raise KeyboardInterrupt

        return play(setups, rounds, run, then_stop)

    monkeypatch.setattr(runs, "play_rounds", stop_early)
    run = cli(*command.split(), "--rounds", "2e6")
    assert run.status == 130
    assert words in run.out
    assert "of 2,000,000 rounds" in run.err


def test_a_precision_that_would_take_hours_says_so_first(cli, monkeypatch):
    def stop_early(scenarios, goal, run, on_progress, play=runs.play_rounds):
        def until_a_million(so_far):
            on_progress(so_far)
            if so_far.rounds_of(0) > 1e6:
                raise KeyboardInterrupt

        return play(scenarios, goal, run, until_a_million)

    monkeypatch.setattr(runs, "play_rounds", stop_early)
    monkeypatch.setattr(progress, "SETTLING_SECONDS", 0)
    assert cli("simulate", "--precision", "1e-8").err.count("This will take about") == 1
    assert "This will take" not in cli("simulate", "--rounds", "2e6").err


@pytest.mark.parametrize("name", ["bot:counter", "Counter", "bot:basic", "mimic_dealer"])
def test_every_spelling_of_a_name_works(cli, name):
    common = ["simulate", "--rounds", 1000, "--seed", 1, "--raw", "--json", "--strategy"]
    plain = name.lower().removeprefix("bot:").replace("_", "-")
    assert cli(*common, name).json | {"strategy": plain} == cli(*common, plain).json


@pytest.mark.parametrize(
    ("estimate", "alone", "with_margin"),
    [
        (Estimate(-0.0063912, 0.00003), "-0.00639", "-0.00639 ± 0.00006"),
        (Estimate(14.2718, 0.06), "14.3", "+14.27 ± 0.12"),
        (Estimate(361877, 25000), "360,000", "+360,000 ± 50,000"),
    ],
)
def test_no_more_digits_are_shown_than_are_known(estimate, alone, with_margin):
    assert figures.known(estimate) == alone
    assert figures.with_margin(make_console(), estimate) == with_margin


def test_plots(cli, tmp_path):
    pytest.importorskip("matplotlib")
    assert cli("simulate", "--rounds", "1e5", "--rounds-per-hour", 9, "--plot", "a.svg").status == 0
    assert "Edge by count" in (tmp_path / "a.svg").read_text()
    assert cli(*TRIP, "--rounds", 50, "--trips", 100, "--plot", "b.png").status == 0
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")
    depths = ["--penetrations", "50%,90%", "--rounds", "1e5"]
    assert cli("compare", "basic --ramp 2:8", *depths, "--plot", "c.svg").status == 0
    assert (tmp_path / "c.svg").read_text().count("ramp 2:8: casino") == 1


def test_a_plot_names_its_missing_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert "blackjack-lab[plot]" in cli("simulate", "--plot", "a.png").err
