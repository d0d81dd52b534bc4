import subprocess
import sys

import pytest

from blackjack import Rules
from blackjack.training.options import CoachOptions
from tests.cli.commands import said


def one_round(cli, cards, answers, *more, rules="casino"):
    game = ("--rules", rules, "--bet", 10, "--rounds", 1, "--cards", cards)
    return cli("play", *game, *more, answers=answers)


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
    assert "count is a number" in run.out
    assert "too high" in run.out
    assert "Count checks: 0 of" in run.out


@pytest.mark.parametrize("option", [("--ramp", "1:2"), ("--indices", "mine.csv")])
def test_a_ramp_and_indices_need_the_count(cli, option):
    run = cli("play", *option)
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
def test_noting_the_moves_of_a_classic_game_loads_no_heavy_library(changes):
    script = (
        "import sys; from blackjack.cli.main import run; run(sys.argv[1:]);"
        "sys.exit(bool({'bs4', 'numpy', 'numba', 'textual'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "play", "--rounds", "5", *changes]
    done = subprocess.run(command, input="s\n" + "h\n" * 60, text=True, capture_output=True)
    assert "After 5 rounds" in done.stdout
    assert done.returncode == 0


def test_a_counter_is_graded_without_asking_and_is_never_told_how_many_cards_are_left(cli):
    text = said(one_round(cli, "T 6 T 9", ["s"], "--count", "--odds", "--seat", "Ann"))
    assert "Right: stand." in text
    assert "for the unseen cards" in text
    assert "309" not in text


@pytest.mark.parametrize(
    ("count", "told"),
    [
        (["--count", "ko"], "Keep the KO count, from -20"),
        (["--count=-1,0,0,0,1,0,0,0,0,0"], "5 is +1"),
        (["--count", "-1,0,0,0,1,0,0,0,0,0"], "5 is +1; aces are -1"),
    ],
)
def test_any_count_with_ones_own_indices_and_ramp(cli, tmp_path, count, told):
    indices = tmp_path / "mine.csv"
    indices.write_text("hand,up,index,at_or_above,below\nH12,2,-30,stand,hit\n")
    own = ("--indices", indices, "--ramp", "-30:3x2", "--seat", "Ann", "--cards", "T T 2 2 K")
    text = said(cli("play", *count, *own, answers=["?", "15x2", "s"]))
    assert told in text
    assert "Hint: bet 15 on each of 2 spots." in text
    assert "Right bet." in text
    assert "Right: stand. This one goes by the count." in text


def test_bots_leave_a_counter_the_spots_that_the_ramp_needs(cli):
    text = said(cli("play", "--count", "--ramp", "2:4x3", "--practice"))
    assert ("basic #4" in text, "basic #5" in text) == (True, False)


@pytest.mark.parametrize(
    ("look", "tray"),
    [("--plain", "Discard tray │██  │    │"), ("--words", "holds about 0.5 of 6 decks")],
)
def test_a_counter_sits_out_and_sees_the_tray_before_betting(cli, look, tray):
    run = cli("play", "--count", "--seed", 1, look, answers=["0"])
    assert "Right to sit out." in run.out
    assert "Player sits out." in run.out
    assert tray in run.out


def test_each_grade_names_its_person_and_a_key_works_for_the_one_who_is_asked(cli):
    seats = ("--seat", "Ann", "--seat", "Bob", "--seat", "Cy", "--coach")
    text = said(one_round(cli, "T T T 6 T T T T", ["s", "c", "s", "s"], *seats))
    assert "The coach is off for Bob." in text
    assert [f"{name}: Right" in text for name in ("Ann", "Bob", "Cy")] == [True, False, True]


def test_a_move_that_the_exact_odds_favour_is_not_called_a_mistake(cli):
    text = said(one_round(cli, "4 T 4 9 4 4", "hhs", "--coach"))
    assert "You stood; the chart says hit." in text
    assert "Mistake:" not in text


def test_each_spot_has_its_own_decisions_in_json(cli):
    run = one_round(cli, "T 2 9 T 3 8 T", "shs", "--spots", 2, "--coach", "--json")
    played = [[each["played"] for each in seat["decisions"]] for seat in run.json["seats"]]
    assert played == [["stand"], ["hit", "stand"]]


def test_the_hint_and_the_review_give_a_side_bets_edge(cli):
    run = one_round(cli, "T 9 9 8", ["?", "10", "s"], "--side-bet", "perfect-pairs", "--coach")
    assert "house edge is 6.11% on perfect-pairs" in said(run)
    assert "Side bet -0.61 perfect-pairs: 6.11% of 10 bet" in said(run)
