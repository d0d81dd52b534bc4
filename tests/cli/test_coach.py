import subprocess
import sys

import pytest

from blackjack import Rules
from blackjack.training.options import CoachOptions


def one_round(cli, cards, answers, *more, rules="casino"):
    game = ("--rules", rules, "--bet", 10, "--rounds", 1, "--cards", cards)
    return cli("play", *game, *more, answers=answers)


def said(run):
    return " ".join(run.out.split())


def test_json_has_every_seats_decisions(cli):
    seats = ("--seat", "Ann", "--seat", "bot:basic", "--seat", "bot:under-19")
    run = one_round(cli, "T T T A 6 8 8 9 T", ["y", "s"], *seats, "--coach", "--json")
    ann, basic, under = (seat["decisions"] for seat in run.json["seats"])
    assert [(d["played"], d["best"]) for d in ann] == [("insure", "decline"), ("stand", "hit")]
    assert all(decision["cost"] > 0 for decision in ann)
    assert basic[1] == {"played": "stand", "best": "stand", "cost": 0}
    assert (under[1]["played"], under[1]["best"]) == ("hit", "stand")


def test_decisions_are_there_only_with_the_coach_and_even_when_empty(cli):
    assert "decisions" not in one_round(cli, "A 9 K 9", [], "--json").json["seats"][0]
    assert one_round(cli, "A 9 K 9", [], "--json", "--coach").json["seats"][0]["decisions"] == []


@pytest.mark.parametrize(("rules", "move"), [("6D S17 LS", "hit"), ("6D H17 LS", "surrender")])
def test_a_hint_follows_the_rules_and_asks_again(cli, rules, move):
    run = one_round(cli, "T A 5 9", ["?", "n", "?", "s"], rules=rules)
    assert "Hint: decline insurance." in run.out
    assert f"Hint: {move}." in run.out
    assert "stands on 15" in run.out
    assert "Review" not in run.out


def test_the_key_turns_the_coach_on_and_a_mistake_is_priced_in_money(cli):
    text = said(one_round(cli, "6 6 5 T 9", ["c", "h", "s"]))
    assert "Mistake: you hit. Better to double. It cost 3.40 on average." in text
    assert "Decisions: 1 of 2 right (50%)" in text
    assert "hard 11 v 6: you hit; better to double. Cost 3.40" in text


def test_without_bets_a_mistake_is_priced_in_wins(cli):
    run = cli("play", "--coach", "--rounds", 1, "--cards", "T 6 T T 5", answers=["h"])
    assert "of a win on average" in said(run)


def test_odds_are_for_the_unseen_cards_and_say_when_they_fall_back(cli):
    assert "309 unseen cards: hit -0.535, stand -0.541" in said(
        one_round(cli, "T T 6 9", ["s"], "--odds")
    )
    deep = ("--rules", "1D", "--set", "penetration=0.9", "--bet", 5, "--rounds", 12, "--seed", 1)
    deep += ("--seat", "bot:basic") * 3 + ("--seat", "Ann")
    assert "falls back to the chart" in said(cli("play", *deep, "--odds", answers=["s", "n"] * 30))


def test_counting_fills_the_table_and_hides_the_count_until_asked(cli):
    counting = ("play", "--count", "--coach", "--seed", 1, "--rounds", 1)
    text = said(cli(*counting, answers=["50", "n", "s"]))
    assert "casino" in text
    assert "basic #6" in text
    assert "You bet 50. At a true count of 0 the ramp says bet 5." in text
    assert "Running count" not in text
    assert "Running count 0 with about 6.0 decks" in said(cli(*counting, answers=["v"]))


def test_a_count_check_asks_again_after_a_non_number(cli):
    answers = ["s", "n", "many", "99"] * 12
    run = cli("play", "--count", "--seed", 1, "--bet", 5, "--rounds", 7, answers=answers)
    assert "A count is a number" in run.out
    assert "too high" in run.out
    assert "Count checks: 0 of" in run.out


def test_a_ramp_needs_the_count(cli):
    run = cli("play", "--ramp", "1:2")
    assert run.status == 2
    assert "--count" in run.err


def test_a_terminal_gets_the_full_screen_and_the_lobby_unless_a_game_is_described(cli, monkeypatch):
    calls = []
    monkeypatch.setattr("blackjack.cli.play.can_go_full_screen", lambda: True)
    monkeypatch.setattr(
        "blackjack.ui.app.run_app", lambda *a, coaching: calls.append((*a, coaching))
    )
    for arguments in (["--coach"], ["--rules", "strip"], ["--plain"], ["--words"], ["--json"]):
        cli("play", *arguments)
    lobby, strip = calls
    assert lobby == (None, CoachOptions(coach=True))
    assert strip[0].rules == Rules.parse("strip")


@pytest.mark.parametrize("changes", [[], ["--set", "decks=2"]])
def test_noting_the_moves_of_a_classic_game_loads_no_analyser(changes):
    script = (
        "import sys; from blackjack.cli.main import run; run(sys.argv[1:]);"
        "sys.exit(bool({'numpy', 'numba', 'textual'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "play", "--rounds", "5", *changes]
    done = subprocess.run(command, input="h\n" * 60, text=True, capture_output=True)
    assert "After 5 rounds" in done.stdout
    assert done.returncode == 0
