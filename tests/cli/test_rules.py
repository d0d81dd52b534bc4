from dataclasses import replace

import pytest
from hypothesis import given

from blackjack import Dealer, Rules, __version__
from blackjack.analysis import house_edge
from blackjack.cli.commands import COMMANDS
from blackjack.ui.console import rules_title
from blackjack.ui.present.forms import RulesForm
from blackjack.variants.notation import PRESETS
from blackjack.variants.wording import option_sentences
from tests.strategies import every_rule


def test_the_presets_are_listed(cli):
    listed = cli("rules").out
    assert all(name in listed for name in PRESETS)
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
    sentences = option_sentences(rules)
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


def test_a_table_is_kept_found_changed_and_forgotten(cli):
    mine = Rules.parse("8D S17 OBO 6CC D9-10 65% min_bet=7.50")
    assert Rules(**cli("rules", str(mine), "--save", "My Local", "--json").json) == mine
    for name in ("my-local", "My Local", "MY_LOCAL"):
        assert Rules(**cli("rules", "--rules", name, "--json").json) == mine
    assert Rules(**cli("rules", "my-local 2D", "--json").json) == replace(mine, decks=2)
    assert "my-local" in cli("rules").out
    assert "Did you mean my-local?" in cli("edge", "--rules", "my-locl").err
    assert f'It was "{mine}"' in cli("rules", "strip", "--save", "my-local").err
    assert cli("rules", "--forget", "my-local", "--json").json["saved"] == {}
    assert cli("rules", "my-local").status == 2


@pytest.mark.parametrize(
    "name", ["strip", "6D", "h17 das", "../x", "", "x" * 33, "a.toml", "\x1b[2J"]
)
def test_a_name_that_would_be_misread_is_refused(cli, home, name):
    assert cli("rules", "casino", "--save", name).status == 2
    assert not home.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6D pontoon", "Pontoon is another game"),
        ("6D DSA", "Did you mean DAS?"),
        ("austrailia", "Did you mean australia?"),
        ("charlie", "Did you mean 5CC?"),
        ("4CC", "charlie must be 0, 5, 6 or 7"),
        ("OBO PEEK", "hole_card is given twice"),
        ("LS ES", "surrender is given twice"),
        ("OBO LS", "Late surrender comes after"),
        ("double=11-9", "hard totals from 2 to 21"),
        ("zzzzzz", "run: blackjack rules"),
    ],
)
def test_unknown_rules_get_the_cause_and_no_long_list(cli, text, message):
    run = cli("rules", text)
    assert (run.status, message in run.err, len(run.err) < 220) == (2, True, True)


@given(every_rule(min_bet=15))
def test_a_title_is_in_words(rules):
    assert "=" not in rules_title(rules) and "_" not in rules_title(rules)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("classic", "classic"),
        ("min_bet=15", "casino (6D H17 DAS), bets 15 to 500"),
        ("4D penetration=0", "4D H17 DAS CSM"),
        ("2D 65% insurance=no", "2D H17 DAS, no insurance, 65% dealt"),
    ],
)
def test_titles(text, title):
    assert rules_title(Rules.parse(text)) == title


def test_an_empty_rule_file_is_said_to_mean_casino(cli, tmp_path):
    (tmp_path / "empty.toml").write_text("# nothing yet\n")
    run = cli("rules", tmp_path / "empty.toml", "--json")
    assert (Rules(**run.json), "names no rule" in run.err) == (Rules(), True)


@pytest.mark.parametrize(
    "arguments",
    [
        "rules ~nouser/x",
        "stats --export ~nouser/x",
        "stats --restore ~nouser/x",
        "chart --out ~nouser/x.csv",
        "chart --strategy ~nouser/x --out chart.csv",
        "play --seat bot:~nouser/x.py:Bot",
        "simulate --indices ~nouser/x",
        "simulate --rounds 100 --plot ~nouser/x.png",
    ],
)
def test_a_path_in_nobodys_home_is_named(cli, arguments):
    run = cli(*arguments.split())
    assert (run.status, "~nouser" in run.err) == (2, True)


def test_another_game_is_named_and_its_own_rules_come_first(cli):
    assert cli("rules", "free-bet", "--json").json["game"] == "free-bet"
    told = cli("rules", "free-bet").out
    assert told.startswith("Rules: free-bet (6D H17 DAS RSA P22)")
    assert told.index("double free") < told.index("6 decks")


def test_a_users_game_is_explained_by_its_docstring_and_options(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        'import blackjack\nclass Mine(blackjack.Variant):\n    """Dealers stop early."""\n'
        "    stop_at: int = 16\n    def dealer_hits(self, hand): return hand.score < self.stop_at"
    )
    told = cli("rules", f"{tmp_path / 'mine.py'}:Mine 2D", "--set", "stop_at=15").out
    assert told.startswith("Rules: Mine 2D, stop at 15")
    assert told.index("Dealers stop early.") < told.index("stop_at=15")


def test_a_kept_table_stands_wherever_a_preset_can(cli):
    cli("rules", "8D S17", "--save", "big one")
    big = Rules.parse("8D S17")
    assert Dealer("big-one").rules == Rules.parse("Big One") == big
    assert house_edge("big-one") == house_edge(big)
    assert (
        Rules.parse("LS big one")
        == Rules.parse("big one, late surrender")
        == Rules.parse("8D S17 LS")
    )
    assert "strip and big-one are both tables" in cli("rules", "strip big-one").err


def test_files_placed_by_hand_mean_the_same_everywhere(cli, home):
    (home / "tables").mkdir(parents=True)
    for name in ("casino", "Upper Case", "strip-6-5"):
        (home / "tables" / f"{name}.toml").write_text("decks = 3")
    run = cli("rules", "--json")
    assert list(run.json["saved"]) == ["strip-6-5", "upper-case"]
    assert run.json["presets"]["strip-6-5"]["decks"] == 8
    assert "'casino' cannot be used" in run.err
    for name, decks in (("casino", 6), ("Upper Case", 3), ("strip-6-5", 3)):
        assert cli("rules", name, "--json").json["decks"] == decks
        assert RulesForm.read(name).settings["decks"] == decks
    assert cli("edge", "--rules", "strip-6-5", "--strategy", "basic", "--json").json == (
        cli("edge", "--rules", "3D", "--strategy", "basic", "--json").json
    )
    cli("rules", "2D", "--save", "upper-case")
    assert len(list((home / "tables").iterdir())) == 3
    for name in ("casino", "upper case", "strip-6-5"):
        assert cli("rules", "--forget", name).status == 0
    assert cli("rules", "2D", "--save", "strip-6-5").status == 2


def test_a_placard_is_read_back_with_what_was_assumed(cli):
    run = cli("rules", "blackjack pays 6/5, dealer stands on all 17s", "--json")
    assert Rules(**run.json) == Rules.parse("S17 6:5")
    understood, assumed = run.err.splitlines()
    assert "pays 6:5" in understood and "stands on every 17" in understood
    assert "6 decks" in assumed and "No surrender" in assumed and "17" not in assumed
    assert not cli("rules", "S17 6:5").err


def test_help_is_a_command_too(cli):
    assert cli("help").out == cli("--help").out
    assert cli("help", "edge").out == cli("edge", "--help").out
