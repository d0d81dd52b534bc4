import csv

import pytest

from blackjack.storage.database import FILE_NAME
from tests.cli.commands import players

CASINO = ("play", "--rules", "casino", "--bet", 10)


@pytest.fixture
def played(cli, stack):
    """Ann wins, then splits and wins both hands; Bob loses, then pushes."""
    stack("KS TH 9D QC 6S 8H  8S TD 9H 8D 7C 8C KD QH")
    cli(*CASINO, "--seat", "Ann", "--seat", "Bob", "--rounds", 2, answers="sspsss")


def exported(cli, path):
    assert cli("stats", "--export", path).status == 0
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_with_nothing_saved_no_file_is_made(cli, home):
    assert "Nothing is saved yet" in cli("stats").out
    assert cli("stats", "--json").json == {"players": []}
    assert not home.exists()


def test_the_totals(cli, played):
    keys = ("rounds", "wins", "losses", "pushes", "net", "bankroll")
    totals = {name: [player[key] for key in keys] for name, player in players(cli).items()}
    assert totals == {"Ann": [2, 2, 0, 0, 30, 1030], "Bob": [2, 0, 1, 1, -10, 990]}
    assert cli("stats").out.splitlines()[1].split() == ["Ann", "2", "2", "0", "0", "+30", "1,030"]


def test_one_player_has_a_graph_and_recent_rounds(cli, played):
    shown = cli("stats", "--player", "ann").out
    for part in ("1,030 │", "8♠ K♦ (18)", "K♠ Q♣ (20)", "--replay 2"):
        assert part in shown
    assert "Bob" not in shown


def test_a_replay_tells_the_cards_in_order(cli, played):
    told = cli("stats", "--replay", 1).out
    places = [told.index(card) for card in ("K♠", "10♥", "9♦", "Q♣", "6♠", "8♥", "Bob loses")]
    assert places == sorted(places)
    assert [seat["net"] for seat in cli("stats", "--replay", 2, "--json").json["seats"]] == [20, 0]


def test_the_export_has_a_row_for_each_players_round(cli, played, tmp_path):
    rows = exported(cli, tmp_path / "history.csv")
    assert [(row["player"], row["cards"], row["net"], row["bankroll"]) for row in rows] == [
        ("Ann", "KS QC", "10.00", "1010.00"),
        ("Ann", "8S KD | 8D QH", "20.00", "1030.00"),
        ("Bob", "TH 6S", "-10.00", "990.00"),
        ("Bob", "TD 7C", "0.00", "990.00"),
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2", "'-2"),
        ("Ann;+1", "Ann;'+1"),
        ('O"Neil, 山田', 'O"Neil, 山田'),
        ("x'); DROP TABLE players; ", "x'); DROP TABLE players;"),
    ],
)
def test_a_name_is_never_a_formula_or_a_query(cli, tmp_path, name, cell):
    cli("play", f"--seat={name}", "--rounds", 1, answers="s")
    assert [row["player"] for row in exported(cli, tmp_path / "history.csv")] == [cell]


@pytest.mark.parametrize("answers", [[], [""], ["n"], ["maybe", "q"]])
@pytest.mark.parametrize("option", ["--reset", "--delete"])
def test_nothing_is_erased_without_a_yes(cli, played, option, answers):
    before = players(cli)
    assert "Nothing was changed" in cli("stats", "--player", "Ann", option, answers=answers).out
    assert players(cli) == before


def test_erasing_one_player_leaves_the_other_whole(cli, played):
    bob = players(cli)["Bob"]
    cli("stats", "--player", "Ann", "--reset", answers="y")
    ann = players(cli)["Ann"]
    assert (ann["rounds"], ann["bankroll"], ann["training"]["activities"]) == (0, 1000, {})
    cli("stats", "--player", "Ann", "--delete", "--yes")
    assert players(cli) == {"Bob": bob}
    assert "Bob loses" in cli("stats", "--replay", 1).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--player", "Anne"], "Did you mean Ann?"),
        (["--delete"], "--player NAME"),
        (["--player", "Ann", "--reset", "--delete"], "not both"),
        (["--replay", 10**30], "no saved round"),
        (["--export", "{home}/missing/history.csv"], "cannot be written"),
        (["--export", f"{{home}}/{FILE_NAME}"], "saved-games file itself"),
        (["--export", "{home}/missing/a.csv", "--player", "Ann", "--delete", "--yes"], "written"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(cli, played, home, arguments, message):
    before = (home / FILE_NAME).read_bytes()
    run = cli("stats", *(str(each).format(home=home) for each in arguments))
    assert (run.status, (home / FILE_NAME).read_bytes()) == (2, before)
    assert message in run.err
