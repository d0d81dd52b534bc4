import pytest
from hypothesis import given

from blackjack import Rules, __version__
from blackjack.cli.commands import COMMANDS
from blackjack.game.rules.notation import PRESETS
from blackjack.ui.reports.rules import explain
from tests.strategies import every_rule


def test_the_presets_are_listed(cli):
    assert all(name in cli("rules").out for name in PRESETS)
    assert cli("rules", "--json").json["presets"]["double-deck"]["decks"] == 2


@pytest.mark.parametrize(
    "arguments", [["2D", "LS"], ["--rules", "2d,ls"], ["LS", "--set", "decks=2"]]
)
def test_a_table_is_explained(cli, arguments):
    out = cli("rules", *arguments).out
    assert "2D H17 DAS LS" in out
    assert "you may surrender" in out
    assert Rules(**cli("rules", *arguments, "--json").json) == Rules.parse("2D LS")


@given(every_rule())
def test_only_rules_that_matter_are_explained(rules):
    sentences = explain(rules)
    assert ("hit_split_aces" in sentences) == (rules.max_hands > 1)
    assert ("soft 17" in sentences["hit_soft_17"]) == rules.hit_soft_17


def test_version(cli):
    assert cli("--version").out == f"blackjack {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_the_common_options(cli, command):
    assert command in cli("--help").out
    run = cli(command, "--help")
    assert run.status == 0
    assert all(option in run.out for option in ("--rules", "--set", "--json"))
