"""The published edges are Michael Shackleford's, at Wizard of Odds."""

import csv
from collections import Counter
from decimal import Decimal
from itertools import permutations

import pytest

from blackjack import Hand, Rules
from blackjack.analysis.side_bets import side_bet_edge, side_bet_odds
from blackjack.game.deck import FULL_DECK
from blackjack.game.side_bet import Deal, SideBet
from blackjack.variants.graph import UnmodelledRuleError
from blackjack.variants.side_bets.kinds import SIDE_BETS
from blackjack.variants.side_bets.notation import read_side_bet

TWO_DECKS = Rules(decks=2)


def check_to_the_last_digit(side_bet, decks, percent):
    edge = side_bet_edge(Rules(decks=decks), read_side_bet(side_bet))
    assert Decimal(100 * edge).quantize(Decimal(percent)) == Decimal(percent), side_bet


@pytest.mark.parametrize(
    ("side_bet", "decks", "percent"),
    [
        ("perfect-pairs", 8, "4.0964"),
        ("21+3", 8, "3.7039"),
        ("21+3:9/9/9/9/9", 6, "3.2386"),
        ("lucky-ladies", 6, "24.7089"),
        ("lucky-lucky", 6, "2.66"),
        ("match-the-dealer:4/19", 2, "3.3124"),
    ],
)
def test_published_edges(side_bet, decks, percent):
    check_to_the_last_digit(side_bet, decks, percent)


def test_every_published_edge(outside_data):
    with (outside_data / "reference" / "side_bets.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        check_to_the_last_digit(f"{row['bet']}:{row['pays']}", row["decks"], row["house_edge_pct"])


@pytest.mark.parametrize("rules", [TWO_DECKS, Rules.parse("classic 2D")])
@pytest.mark.parametrize("name", SIDE_BETS)
def test_the_edge_is_the_average_over_every_order_of_the_cards_that_are_left(name, rules):
    side_bet, left = SIDE_BETS[name].usual(), Hand.parse("QH QH QD AH KH 7H 7H 7S 6H 8H").cards
    seen = (Counter(FULL_DECK * 2) - Counter(left)).elements()
    won = [
        side_bet.winnings(Deal(first, second, up, rules.is_natural(Hand((up, hole)))))
        for first, second, up, hole in permutations(left, 4)
    ]
    odds = side_bet_odds(rules, side_bet, [card.code for card in seen])

    assert odds.house_edge == pytest.approx(-float(sum(won)) / len(won), abs=1e-12)
    assert odds.chance_of_losing == pytest.approx(won.count(-1) / len(won), abs=1e-12)


def test_a_card_without_a_suit_is_any_of_its_rank_that_is_left():
    side_bet = read_side_bet("lucky-ladies")
    could_be = {"QH": 1, "QS": 2, "QD": 2, "QC": 2}
    edges = [
        copies * side_bet_odds(TWO_DECKS, side_bet, ["QH", code]).house_edge
        for code, copies in could_be.items()
    ]

    assert side_bet_odds(TWO_DECKS, side_bet, ["QH", "Q"]).house_edge == pytest.approx(
        sum(edges) / 7
    )


def test_a_bet_on_the_order_of_the_cards_is_refused():
    class FirstIsRed(SideBet):
        name, categories, usual_pays = "first-is-red", ("red",), (1,)

        def fits(self, deal):
            return (deal.first.suit.is_red,)

    with pytest.raises(UnmodelledRuleError, match="order"):
        side_bet_edge(TWO_DECKS, FirstIsRed.usual())
