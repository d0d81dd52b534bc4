import os
import subprocess
import sys

import pytest

from blackjack import Rules
from blackjack.analysis import odds

LOW_CARDS = "2,2,3,3,4,4,5,5"


def test_json_has_the_legal_moves_and_the_dealers_outcomes(cli):
    result = cli("odds", "8,8", "--dealer", "A", "--rules", "strip", "--json").json

    assert result["ev"] == odds(Rules.parse("strip"), "8 8", "A").ev
    assert set(result["ev"]) == {"stand", "hit", "double", "surrender", "split"}
    assert result["best"] == "split"
    assert list(result["dealer"]) == ["17", "18", "19", "20", "21", "natural", "bust"]
    assert result["insurance"] == pytest.approx((3 * 96 / 309 - 1) / 2)


def test_cards_may_come_in_pieces(cli):
    pieces = cli("odds", "T", "6", "--dealer", "K", "--seen", "5,5", "--seen", "4", "--json").json

    assert pieces["ev"] == odds(Rules(), "T 6", "T", seen="5 5 4").ev
    assert "insurance" not in pieces


def test_the_report_names_the_rules_and_ends_with_a_verdict(cli):
    lines = cli("odds", "T,6", "--dealer", "T").out.splitlines()

    assert lines[:2] == ["10,6 (16) against 10", "Rules: casino (6D H17 DAS)"]
    assert lines[-1] == "Hit: it loses 0.5347 bets on average, 0.0063 better than standing."
    assert any("Double" in line and "█" * 20 in line for line in lines)


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("A,K --dealer 5", "Stand: it wins 1.5000 bets on average."),
        ("5S,6S --dealer 6 --rules free-bet", "Double free: it wins"),
        ("5,5 --dealer 6 --rules free-bet", "better than splitting free"),
        ("A,6 --dealer 5 --rules free-bet --free", "A,6 (soft 17, a free hand) against 5"),
        ("7,7,7 --dealer 5", "This table stands on 21 without asking."),
        ("9,7 --dealer A", "decline it"),
        ("9,7 --dealer A --rules 1D --seen 2,3,4", "take it"),
        ("9,7 --dealer A --rules european", "Blackjack"),
        ("9,7 --dealer A --rules ES", "in initial bets, before the dealer peeks"),
        ("9,7 --dealer 6 --rules P22", "22 is not counted as a bust: against it your hand only"),
        ("A,K --dealer 6 --rules P22", "against it your hand wins"),
        ("2,2,3,3,4 --dealer T --rules 5CC", "The hand is over: it wins with a 5-card Charlie."),
        ("2,2,3,3,4 --dealer T --rules uk --set charlie=5", "unless the dealer has a blackjack"),
        (f"T,6 --dealer A --rules 1D,ES --seen {LOW_CARDS}", "take it if you stay in"),
        (f"T,7 --dealer A --rules 1D,ES --seen {LOW_CARDS},6,6,7,8,8,9,9,A,A", "Stay in, insure"),
    ],
)
def test_what_the_report_says(cli, arguments, sentence):
    assert sentence in cli("odds", *arguments.split()).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("5,6 --free", "This game has no free hands"),
        ("T,T --free --rules free-bet", "10,10 cannot be a free hand"),
        ("A,T,T --free --rules free-bet", "cannot be a free hand"),
        ("5,6 --free --rules free-bet,SP1", "no free hands"),
        ("2,2,2,2,2,2 --rules 5CC", "it would be over first"),
    ],
)
def test_a_hand_that_the_game_cannot_have_is_refused(cli, arguments, cause):
    run = cli("odds", *arguments.split(), "--dealer", "6")

    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_it_fits_an_ascii_terminal_and_has_nothing_to_compile():
    arguments = ["-m", "blackjack", "odds", "8,8", "--dealer", "A", "--rules", "strip"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *arguments],
        capture_output=True,
        text=True,
        env=environment,
    )

    assert "###|" in run.stdout
    assert "?" not in run.stdout
    assert max(map(len, run.stdout.splitlines())) <= 80
    assert "numpy" in run.stderr
    assert "numba" not in run.stderr


@pytest.mark.parametrize(
    "arguments", ["T,T,5 --dealer 6", "T,X --dealer 6", "T,6", "A,A,A,A --dealer A --rules 1D"]
)
def test_a_refusal_gives_no_number(cli, arguments):
    run = cli("odds", *arguments.split(), "--json")

    assert (run.status, run.out) == (2, "")
    assert "Error" in run.err
