import subprocess
import sys

import pytest
from hypothesis import given, settings

from blackjack import Rules
from blackjack.analysis import house_edge
from blackjack.analysis.basic import basic_chart, basic_edge, ready_chart
from blackjack.analysis.derive import derive_chart
from blackjack.game.rules.notation import PRESETS
from blackjack.strategy.chart import ROWS
from tests.strategies import any_rules


@pytest.mark.parametrize("name", PRESETS)
def test_stored_charts_and_edges_are_what_the_analyser_gives(name):
    """If not, run scripts/make_preset_charts.py."""
    rules = Rules.parse(name)
    chart = derive_chart(rules)

    assert ready_chart(rules) == chart
    assert basic_edge(rules) == pytest.approx(house_edge(rules, strategy=chart), abs=1e-13)


def test_presets_need_no_numpy_whatever_their_limits_and_penetration():
    program = """
import sys
import blackjack.analysis.top
from blackjack import Rules
from blackjack.analysis.basic import basic_chart, basic_edge
rules = Rules.parse("european 50% min_bet=25 insurance=false hole_card=no-peek")
print(basic_chart(rules).code("H11", 10), basic_edge(rules) > 0, "numpy" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert run.stdout == "H True False\n", run.stderr


def test_other_charts_are_ready_once_derived():
    rules = Rules.parse("7D S17 D10 SP3 2:1")
    assert ready_chart(rules) is None

    chart = basic_chart(rules)

    assert ready_chart(rules) is chart
    assert basic_edge(rules) == pytest.approx(house_edge(rules, strategy=chart), abs=1e-13)


@settings(max_examples=8)
@given(any_rules())
def test_a_chart_is_close_behind_best_play_and_names_only_moves_that_exist(rules):
    chart = basic_chart(rules)
    letters = {code[0] for row in chart.cells for code in row}

    assert -1e-12 < basic_edge(rules) - house_edge(rules) < 0.0005
    assert ("D" in letters) == (rules.double != "none")
    assert ("P" in letters) == (rules.max_hands > 1)
    assert ("R" in letters) == (rules.surrender == "late")
    assert set(chart.cells[ROWS.index("H21")] + chart.cells[ROWS.index("S21")]) == {"S"}
