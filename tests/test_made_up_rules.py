"""A rule that is added in one place is followed by every engine, or refused."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack.analysis import basic_chart
from tests import made_up_rules as made_up

MUST_BE_FOLLOWED = ("23 pushes", "ties lose")


@pytest.mark.parametrize("name", made_up.RULES)
def test_the_engines_agree_with_the_game_or_refuse(name, tmp_path):
    chart, file = basic_chart("casino"), tmp_path / "chart.csv"
    file.write_text(chart.to_csv())
    command = [sys.executable, "-m", made_up.__name__, name, file]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert done.returncode == 0, done.stderr
    game, analyser, simulator = json.loads(done.stdout).values()
    usual = made_up.by_the_analyser(chart)

    assert abs(game - usual["tiny"]) > 1e-4, "the rule makes no difference"
    assert name not in MUST_BE_FOLLOWED or (analyser and simulator)
    if analyser:
        assert analyser["tiny"] == pytest.approx(game, abs=1e-12)
    if analyser and simulator:
        reach = 4 * simulator["error"]
        assert (
            abs(analyser["full"] - simulator["full"])
            < reach
            < abs(analyser["full"] - usual["full"])
        )
