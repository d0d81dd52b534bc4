"""The analyser against figures that others have published.

Unless a test says otherwise, they are the output of Eric Farmer's analyser
(possibly-wrong/blackjack). The charts are Michael Shackleford's, at Wizard of Odds.
"""

import csv
from collections import defaultdict
from functools import cache

import pytest

from blackjack import Rules
from blackjack.analysis import basic_chart, house_edge, odds
from blackjack.analysis.model import model_of
from blackjack.analysis.shoes import full_shoe
from blackjack.analysis.showdown import Showdown
from blackjack.strategy.chart import Chart
from blackjack.strategy.chart_rows import ROWS

DEALER_TOTALS = ("17", "18", "19", "20", "21", "natural", "bust")

best_edge = cache(house_edge)


@pytest.fixture
def table(outside_data):
    def read(name):
        with (outside_data / "reference" / f"{name}.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        assert rows
        return rows

    return read


def rules_of(row):
    return Rules(**{key: value for key, value in row.items() if key in Rules.options})


def published_chart(table, name, rules):
    """The published chart, without the moves that these rules do not have."""
    rows = {row["hand"]: row for row in table(f"charts/{name}")}
    without_das = {"Ph": "H", "Pd": "Dh", "Ps": "S"}

    def code_at(row, up):
        code = rows[row]["A" if up == 1 else str(up)]
        if code in without_das:
            return "P" if rules.double_after_split else without_das[code]
        return code[1].upper() if code[0] == "R" and rules.surrender == "none" else code

    return Chart.build(code_at)


def dealer_alone(rules, up):
    """The chance of this up card with each total, when no player has cards."""
    model, chances = model_of(rules), defaultdict(float)
    for ending, chance in Showdown(model, full_shoe(rules)).dealer_endings(0, up).items():
        total, is_natural, _ = model.graph.dealer_endings[ending]
        chances["natural" if is_natural else str(total)] += chance
    return chances


def chart_name(rules):
    return f"{'1d' if rules.decks == 1 else '4to8d'}_{'h17' if rules.hit_soft_17 else 's17'}"


@pytest.mark.parametrize(
    ("rules", "shoe", "percent"),
    [
        ("1D S17 DAS LS", None, -0.203982313024),
        ("1D H17 NDAS D10 SP2 6:5", None, 1.839901626308),
        ("6D H17 DAS SP3", None, 0.622941975045),
        ("strip", None, 0.261401351177),
        ("casino", (2, 2, 0, 2, 1, 2, 2, 1, 1, 9), -6.086768678391),
    ],
)
def test_edge_of_best_play(rules, shoe, percent):
    assert 100 * house_edge(Rules.parse(rules), shoe) == pytest.approx(percent, abs=1e-8)


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        ("6D S17 ENHC", 0.51417),  # Wizard of Odds, appendix 9
        ("6D H17 ENHC", 0.72705),  # the same
        ("8D H17 LS HSA", 0.373),  # Hugues Hoppe's notebook, and bjstrat
    ],
)
def test_edge_where_farmer_has_no_figure(rules, percent):
    assert 100 * house_edge(Rules.parse(rules)) == pytest.approx(percent, abs=0.002)


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        ("1D H17 NDAS DAN 6:5", 1.3054051652),
        ("6D S17 double=9-10", 1.3162882415),
        ("6D H17 LS D10 DAN 7:5", 0.9456779226),
    ],
)
def test_edge_with_other_doubles_and_pays(rules, percent):
    assert 100 * house_edge(rules) == pytest.approx(percent, abs=1e-8)


@pytest.mark.parametrize(
    ("rule", "points"),
    [("6CC", 0.16), ("7CC", 0.01), ("ES10", 0.24), ("ES", 0.24 + 0.39), ("DAN", 0.23)],
)
def test_what_a_rule_gives_the_player(rule, points):
    """Wizard of Odds."""
    gain = best_edge("8D S17") - house_edge(f"8D S17 {rule}")
    assert 100 * gain == pytest.approx(points, abs=0.015)


def test_a_five_card_charlie_gives_the_published_gain_if_two_card_hands_ignore_it():
    """Wizard of Odds has 1.46. Best play also doubles and splits less, which gains more."""
    usual, charlie = basic_chart("8D S17"), basic_chart("8D S17 5CC")
    mixed = Chart.build(
        lambda row, up: (usual if row in ROWS else charlie).code(row, up), charlie.rows
    )
    edge = house_edge("8D S17 5CC", strategy=mixed)

    assert 100 * (house_edge("8D S17", strategy=usual) - edge) == pytest.approx(1.46, abs=0.015)
    assert house_edge("8D S17 5CC") < edge - 0.0004


@pytest.mark.parametrize("rules", ["1D S17 RSA", "6D H17 DAN P22 5CC ES"])
def test_original_bets_only_has_the_edge_of_the_peek_game(rules):
    assert house_edge(f"{rules} OBO") == pytest.approx(house_edge(rules), abs=1e-14)


def test_how_often_the_dealer_ends_on_22():
    """Wizard of Odds: six decks, H17, and a dealer who always plays out."""
    chance = sum(dealer_alone(Rules(), up)["22"] for up in range(10))
    assert chance == pytest.approx(0.073536, abs=5e-7)


def test_aces_against_a_two():
    expected = {
        "stand": -0.274327339258,
        "hit": 0.094776960733,
        "double": -0.019359549009,
        "split": 0.565703802490,
    }
    assert odds(Rules.parse("1D S17 SP2"), "A A", "2").ev == pytest.approx(expected, abs=1e-10)


def test_edge_of_basic_strategy():
    assert 100 * house_edge(Rules(), strategy="basic") == pytest.approx(0.618149, abs=1e-5)


def test_free_bets_edge():
    """Wizard of Odds."""
    assert 100 * best_edge("free-bet") == pytest.approx(1.04, abs=0.03)


@pytest.mark.parametrize(
    ("rule", "points"), [("6:5", 1.36), ("S17", -0.31), ("LS", -0.21), ("NRSA", 0.08)]
)
def test_what_a_rule_costs_in_free_bet(rule, points):
    """Wizard of Odds."""
    change = house_edge(f"free-bet {rule}") - best_edge("free-bet")
    assert 100 * change == pytest.approx(points, abs=0.03)


def test_a_free_soft_17_against_a_five():
    """These come from a separate, plain recursion."""
    expected = {"stand": 0.327719879207, "hit": 0.419292437288, "double": 0.423976172186}
    assert odds("free-bet", "A 6", "5", free=True).ev == pytest.approx(expected, abs=1e-9)


def test_every_hand_of_the_other_games(table):
    rows = table("game_ev")
    assert rows
    for row in rows:
        moves = ("stand", "hit", "double", "surrender")
        expected = {move: float(row[move]) for move in moves if row[move]}
        found = odds(row["rules"], row["hand"], row["dealer"], free=bool(row["free"])).ev
        unsplit = {move: ev for move, ev in found.items() if move != "split"}
        assert unsplit == pytest.approx(expected, abs=1e-9), row


def test_every_edge(table):
    for row in table("house_edge") + table("depleted") + table("more_edges"):
        edge = house_edge(rules_of(row), row.get("shoe"))
        assert 100 * edge == pytest.approx(float(row["house_edge_pct"]), abs=1e-8), row


def test_every_hand(table):
    for row in table("hand_ev"):
        moves = ("stand", "hit", "double", "split")
        figures = {move: row.pop(move) for move in moves}  # here `double` is no rule
        expected = {move: float(figure) for move, figure in figures.items() if figure}
        found = odds(rules_of(row), row["cards"], row["up"]).ev
        assert found == pytest.approx(expected, abs=1e-10), row


def test_every_dealer_outcome(table):
    for row in table("dealer"):
        rules, up = rules_of(row), "A23456789T".index(row["up"])
        chances = dealer_alone(rules, up)
        chances["bust"] = sum(chances[str(total)] for total in range(22, 27))
        share = full_shoe(rules)[up] / rules.shoe_size
        *totals, natural, _bust = found = [chances[each] / share for each in DEALER_TOTALS]
        if row["given_no_natural"] == "true":
            found = [each / (1 - natural) for each in (*totals, 0, found[-1])]
        expected = [float(row[total]) for total in DEALER_TOTALS]
        assert found == pytest.approx(expected, abs=1e-10), row


def test_every_published_charts_edge(table):
    for row in table("chart_edge"):
        rules = rules_of(row)
        edge = house_edge(rules, strategy=published_chart(table, chart_name(rules), rules))
        assert 100 * edge == pytest.approx(float(row["house_edge_pct"]), abs=1e-5), row


@pytest.mark.parametrize("dealer", ["S17", "H17"])
@pytest.mark.parametrize("game", ["1D DAS LS", "1D NDAS", "4D NDAS LS", "6D DAS", "8D DAS LS"])
def test_derived_chart_is_the_published_one(table, game, dealer):
    rules = Rules.parse(f"{game} {dealer}")
    assert basic_chart(rules) == published_chart(table, chart_name(rules), rules)


def test_european_chart_is_the_published_one(table):
    rules = Rules.parse("european")
    assert basic_chart(rules) == published_chart(table, "european", rules)
