import re

import pytest

from blackjack import Rules
from blackjack.analysis import house_edge
from blackjack.strategy.chart import Chart

CLASSIC = Rules.parse("classic")
SMALL_SHOE = "2,2,0,2,1,2,2,1,1,9"


def test_json_has_the_edge_and_the_loss_per_hour(cli):
    result = cli("edge", "--bet", "25", "--seats", "7", "--json").json
    assert result.pop("exact") is True

    assert result["house_edge_pct"] == pytest.approx(0.6153891229, abs=1e-9)  # Eric Farmer's
    assert result["loss_per_hour"] == pytest.approx(0.006153891229 * 25 * 52)


def test_the_report_names_the_rules_and_the_cost(cli):
    out = cli("edge", "--bet", "25").out

    assert "Rules: casino (6D H17 DAS)" in out
    assert "House edge: 0.6154%" in out
    assert "Betting 25, you lose 32.15 an hour" in out


def test_a_good_shoe_puts_the_player_ahead(cli):
    out = cli("edge", "--shoe", SMALL_SHOE, "--changes", "--removal").out

    assert "-6.0868% of the initial bet (the player is ahead)" in out
    assert "you win" in out
    assert "surrender=late" in out
    assert "decks=" not in out
    assert all(rule in out for rule in ("charlie=5", "push_on_22=true", "surrender=early-ten"))
    assert "\n  3 " not in out  # there is no three to remove
    assert max(map(len, out.splitlines())) <= 80


def test_a_chart_file_has_its_own_edge(cli, tmp_path):
    path = tmp_path / "[red]mine.csv"
    path.write_text(Chart.hitting_under(19).to_csv())
    arguments = ("edge", "--rules", "classic", "--strategy")

    assert cli(*arguments, path, "--json").json == cli(*arguments, "under-19", "--json").json
    assert "[red]mine.csv" in cli(*arguments, path).out.replace("\n", "")


def test_each_change_is_the_difference_between_two_tables(cli):
    arguments = ("--rules", "classic", "--strategy", "mimic-dealer", "--changes", "--json")
    result = cli("edge", *arguments).json
    changes = {(each["key"], each["value"]): each["change_pct"] for each in result["changes"]}
    hits_soft_17 = house_edge(Rules.parse("classic H17"), strategy="mimic-dealer")

    assert result["house_edge_pct"] + changes["hit_soft_17", True] == pytest.approx(
        100 * hits_soft_17
    )
    assert ("hole_card", "peek") not in changes  # there is no natural to peek for
    assert ("double", "any") not in changes  # this player never doubles


def test_each_removal_is_the_difference_between_two_shoes(cli):
    removal = cli("edge", "--rules", "classic", "--removal", "--json").json["removal_pct"]
    no_five = house_edge(CLASSIC, (4, 4, 4, 4, 3, 4, 4, 4, 4, 16))

    assert len(removal) == 10
    assert removal["5"] == pytest.approx(100 * (no_five - house_edge(CLASSIC)))


def test_seen_cards_leave_the_shoe_of_the_main_bet_and_of_the_side_bets(cli):
    arguments = ("edge", "--rules", "1D", "--side-bet", "perfect-pairs:30/10/5", "--seen", "5H,5D")
    result = cli(*arguments, "--json").json
    (side,) = result["side_bets"]
    same_colour, mixed = (12 * 4 + 2) / 50 / 49, 12 * 8 / 50 / 49

    assert result["house_edge_pct"] == 100 * house_edge("1D", (4, 4, 4, 4, 2, 4, 4, 4, 4, 16))
    assert side["name"] == "perfect-pairs"
    assert side["house_edge_pct"] == pytest.approx(100 * (1 - 11 * same_colour - 6 * mixed))
    assert side["categories"] == [
        {"name": "same suit", "pays": 30, "chance": 0},
        {"name": "same colour", "pays": 10, "chance": pytest.approx(same_colour)},
        {"name": "any pair", "pays": 5, "chance": pytest.approx(mixed)},
    ]
    assert "without a suit" not in cli(*arguments).out


def test_the_report_of_a_side_bet_says_what_it_assumes_of_suits(cli):
    out = cli("edge", "--rules", "1D", "--side-bet", "perfect-pairs", "--seen", "5").out

    assert "Side bet perfect-pairs: house edge" in out
    assert re.search(r"same suit +25 to 1 +never", out)
    assert "without a suit" in out


def test_it_says_when_the_shoe_can_spare_no_card(cli):
    assert "too small" in cli("edge", "--shoe", "0,0,0,0,0,0,0,0,0,14", "--removal").out


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--shoe=-1,4,4,4,4,4,4,4,4,16", "cannot be negative"),
        ("--shoe=4,4,four", "ten counts"),
        ("--shoe=", "ten counts"),
        ("--shoe=0,0,0,0,0,0,0,0,0,3", "too small"),
        ("--strategy=basics", "Did you mean basic?"),
        ("--bet=-5", "cannot be negative"),
        ("--seen=5,X", "not a card"),
        ("--seen=A,A,A,A,A --rules=1D", "5 aces"),
        ("--seen=5 --shoe=4,4,4,4,4,4,4,4,4,16", "Give one"),
        ("--side-bet=21+3 --shoe=4,4,4,4,4,4,4,4,4,16", "--seen instead"),
        ("--side-bet=21+3:9/9", "5 pays"),
        ("--side-bet=lucky-lady", "Did you mean lucky-ladies?"),
        ("--side-bet=21+3 --seen=QH,QH --rules=1D", "2 of Q♥"),
        ("--side-bet=21+3 --seen=T,T,T,T,TH --rules=1D", "5 of the rank 10"),
    ],
)
def test_a_refusal_gives_no_number(cli, option, message):
    run = cli("edge", *option.split(), "--json")

    assert (run.status, run.out) == (2, "")
    assert message in run.err
