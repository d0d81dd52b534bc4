"""The answers as Python functions, and as a notebook shows them."""

import json
from pathlib import Path
from random import choice

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from blackjack import InputError, Player, Rules
from blackjack.analysis import basic_chart, indices, odds, side_bet_edge
from blackjack.simulation import best_ramp, compare, risk, simulate
from blackjack.testing import stacked_dealer

NOTEBOOK = Path(__file__).parent.parent / "examples" / "first_steps.ipynb"


def shown(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")


@pytest.mark.parametrize(
    ("function", "command", "options", "words"),
    [
        (risk, "risk", {"bankroll": 100, "hours": 1, "trips": 200}, "Chance of ruin"),
        (best_ramp, "ramp", {"spread": 12, "rounds": 2e5, "sit_out_below": 0}, "SCORE"),
        (compare, "compare basic under-19", {"rounds": 1e4, "set": "decks=2"}, "worse"),
    ],
)
def test_a_report_is_the_commands_json(cli, function, command, options, words):
    name, *strategies = command.split()
    result = function(*strategies, **options, seed=1)
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    assert result.report == cli(name, *strategies, *flags, "--seed=1", "--json").json
    assert words in shown(result).text
    values = [value for row in result.records() for value in row.values()]
    assert values and all(isinstance(each, str | int | float | None) for each in values)


def test_indices_and_side_bets_are_the_commands(cli):
    result = indices("casino", count="hi-lo", top=3)
    assert result.report == cli("indices", "--top", 3, "--json").json
    assert len(result.records()) == len(shown(result).tbody) == 3
    (side_bet,) = cli("edge", "--side-bet", "21+3", "--json").json["side_bets"]
    assert side_bet_edge("casino", "21+3") == side_bet["house_edge_pct"]


def test_a_chart_is_a_strategy():
    chart = basic_chart("casino")
    ours, named = (simulate(strategy=each, rounds=1e4, seed=1) for each in (chart, "basic"))
    assert ours.records() == [named.records()[0] | {"strategy": "chart"}]
    rows = compare(chart, basic_chart("strip"), rounds=1e3).records()
    assert [row["strategy"] for row in rows] == ["chart 1", "chart 2"]


@pytest.mark.filterwarnings("error")
def test_classes_that_cannot_be_imported_give_one_result_on_any_number_of_workers(in_processes):
    class Moody(Player):
        def wants_to_hit(self, view):
            return view.hand.score < choice([12, 17])

    class Timid(Rules):
        stop: int = 16

        def dealer_hits(self, hand):
            return hand.score < self.stop

    options = {"strategy": Moody, "rounds": 3000, "seed": 1}
    one, two = (simulate(Timid(stop=15), **options, workers=n) for n in (1, 2))
    assert one == two


def test_a_class_that_fails_is_placed_by_its_line_and_hand(in_processes):
    class Broken(Player):
        def wants_to_hit(self, view):
            return 1 / 0

    line = Broken.wants_to_hit.__code__.co_firstlineno + 1
    with pytest.raises(InputError, match=rf"line {line}: Broken raised ZeroDivisionError with"):
        risk(strategy=Broken, bankroll=100, rounds=10, trips=2, workers=2)
    with pytest.raises(InputError, match="Give the class Broken"):
        simulate(strategy=Broken())


def test_a_doubtful_input_is_a_warning():
    with pytest.warns(RuntimeWarning, match="Tags are read from A to T"):
        risk(count="1,1,1,1,1,0,0,0,-1,-1", bankroll=100, rounds=10, trips=2)


def test_a_round_shows_its_cards_and_keeps_a_name_as_text():
    result = stacked_dealer("KS 9H QD 8C", "casino").play(Player("<i>$5 & $6"))
    page = shown(result)
    assert "<i>$5 & $6K♠Q♦ 20win+5" in page.text and not page.i
    assert result.records()[0].items() >= {"cards": "KS QD", "net": 5.0}.items()


def test_charts_and_odds_have_rows():
    chart = basic_chart("free-bet")
    assert len(shown(chart).find_all("td")) == 10 * len(chart.records()) == 10 * len(chart.rows)
    assert odds("casino", "T 6", "6").records()[0]["move"] == "stand"


def test_the_example_runs_in_a_real_kernel(tmp_path):
    cells = json.loads(NOTEBOOK.read_bytes())["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    client = NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    outputs = [each for cell in client.execute().cells for each in cell.get("outputs", ())]
    pages = [each.data["text/html"] for each in outputs if "text/html" in each.get("data", ())]
    assert len(pages) == 4 and "Ann" in pages[0] and "worse" in pages[3]
    assert outputs[-1].text.startswith("House edge: 0.6")
    assert not [each for each in outputs if each.get("name") == "stderr" and "Warning" in each.text]
