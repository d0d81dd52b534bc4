"""The figures of the games that have suits, two face-up cards or a swap."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

from blackjack import Action, Hand, HandInPlay, InputError, Outcome, Player, Rules, Suit
from blackjack.analysis import basic_chart, house_edge, odds
from blackjack.analysis.basic import basic_edge
from blackjack.analysis.edge import edge_with_error
from blackjack.analysis.hands import COUNTS, DEALT
from blackjack.analysis.live import view_odds
from blackjack.analysis.model import model_of
from blackjack.analysis.policy import move_table
from blackjack.analysis.solution import Solution
from blackjack.analysis.swaps import gain_from, hand_values
from blackjack.files.rule_file import load_rules
from blackjack.strategy.chart_layout import parts, row_label
from blackjack.testing import stacked_dealer
from blackjack.variants import Spanish21, Switch, as_rules
from tests.analysis.brute_force import (
    Walk,
    check_best_play,
    exactly,
    following,
    random_chart,
    tiny_shoe,
)

SUPER_FUN = load_rules(f"{Path(__file__).parents[2]}/examples/super_fun_21.py:SuperFun21")

best_edge = cache(house_edge)


@pytest.mark.parametrize(
    ("rules", "percent", "within"),
    [
        ("spanish-21", 0.776829, 1e-6),  # MGP's analyser
        ("double-exposure", 1.15, 0.02),  # the shoe-school engine, by its chart
        ("double-exposure 6D S17 NDAS", 0.957, 0.02),
        ("switch", 0.58, 0.04),  # Wizard of Odds
        (SUPER_FUN, 0.94, 0.01),  # 21-blackjack-casino.com
    ],
    ids=str,
)
def test_published_edges(rules, percent, within):
    assert 100 * best_edge(rules) == pytest.approx(percent, abs=within)


@pytest.mark.parametrize(
    ("rules", "hand", "dealer", "move", "ev"),
    [
        ("spanish-21", "6S 7S", "6", "hit", -0.133802718028),
        ("spanish-21", "6 7", "K", "hit", -0.303693563872),
        ("spanish-21", "7D 7D", "7D", "hit", -0.233764553481),
        ("spanish-21 redoubles=2", "A 5", "6", "double", 0.195629605564),
        ("double-exposure 6D", "6 4", "4 5", "double", -0.021079423258),
        ("double-exposure 6D", "2 4 8", "A A", "stand", -0.462665332308),
    ],
)
def test_odds_agree_with_a_separate_plain_recursion(rules, hand, dealer, move, ev):
    assert odds(rules, hand, dealer).ev[move] == pytest.approx(ev, abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "hand", "dealer", "cause"),
    [
        ("double-exposure", "T 6", "T", "shows two cards"),
        ("casino", "T 6", "T 6", "shows one card"),
        ("spanish-21 1D", "7S 7S", "5", "2 7s of spades"),
    ],
)
def test_cards_that_cannot_be_are_refused(rules, hand, dealer, cause):
    with pytest.raises(InputError, match=cause):
        odds(rules, hand, dealer)


def with_deck(game, cards, **settings):
    class Tiny(game):
        def deck(self):
            return Hand.parse(cards).cards

    return Tiny(decks=1, insurance=False, **settings)


class RedBlackjacks(Rules):
    def early_verdict(self, hand):
        usual = super().early_verdict(hand)
        is_red = usual and usual.outcome is Outcome.BLACKJACK and hand.suit is Suit.HEARTS
        return usual._replace(pays=2) if is_red else usual

    natural_always_wins = True


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (
            with_deck(Spanish21, "7S 7S 7S 7S 7H" + " KH" * 7, max_hands=3, double="none"),
            ["H14 7-7", "H14 7-7 spades"],
        ),
        (
            with_deck(Spanish21, "6S 6H 7S 8S 8H KH KH", max_hands=1, surrender="early"),
            ["H13 6-7 suited", "H14 6-8 spades", "H15 7-8"],
        ),
        (with_deck(RedBlackjacks, "AH AS KH KH KS KS", max_hands=1), []),
    ],
)
def test_suits_are_priced_as_the_game_pays_them(rules, rows):
    walk, chart = check_best_play(rules, None), random_chart(Random(3), rules, rows)
    by_chart = Walk(rules, None, following(chart.action))

    assert house_edge(rules, strategy=chart) == exactly(by_chart.house_edge)
    assert max(each.view.hand_count for each in walk.decisions) == rules.max_hands


def edge_from_all_55_shoes(rules, shoe, chart):
    model = model_of(rules)
    moves = move_table(model, chart)
    solution = Solution(model, shoe, moves)
    values = np.zeros((len(DEALT), *hand_values(solution)[0].shape))
    for hand in model.swapped:
        if min(smaller := tuple(shoe - COUNTS[hand])) >= 0:
            values[hand] = hand_values(Solution(model, smaller, moves))[0]
    return solution.house_edge() - gain_from(solution, values, moves.points).sum()


def test_a_swap_is_priced_as_the_game_pays_it():
    rules, shoe = Switch(max_hands=1, insurance=False), tiny_shoe("A:2 6:2 T:7")
    chart = basic_chart("switch")
    walk = Walk(rules, shoe, lambda view: [chart.decide(view)])

    assert edge_from_all_55_shoes(rules, shoe, chart) == exactly(walk.house_edge)
    assert any(Action.SWAP in each.ev for each in walk.decisions)


def test_the_edge_with_swaps_is_within_its_stated_error():
    rules, chart = Switch(decks=1, max_hands=1), basic_chart("switch")
    edge, error = edge_with_error(rules, chart)

    assert error / 20 < abs(edge - edge_from_all_55_shoes(rules, (4,) * 9 + (16,), chart)) < error


def test_each_answer_to_a_swap_is_worth_its_two_hands():
    view = stacked_dealer("A 9 6 K K K", "switch").start_game(Player("Ann")).view
    twenty_one = odds("switch", HandInPlay.parse("A K").changed(is_swapped=True), "6", seen="9 K")
    nineteen = odds("switch", "9 K", "6", seen="A K").ev["stand"]

    assert view_odds(view).ev == exactly(
        {"swap": twenty_one.ev["stand"] + nineteen, "decline": 1 + nineteen}
    )


@pytest.mark.parametrize(
    "rules",
    ["spanish-21", "spanish-21 2D S17 redoubles=2", "double-exposure", "switch", SUPER_FUN],
    ids=str,
)
def test_a_chart_costs_at_most_a_twentieth_of_a_point(rules):
    assert 0 < basic_edge(as_rules(rules)) - best_edge(rules) < 0.0005


@pytest.mark.parametrize(
    ("rules", "cards", "doubles", "dealer", "move"),
    [
        ("spanish-21", "KS 4H", 0, "6", "stand"),
        ("spanish-21", "6S 8H", 0, "6", "stand"),
        ("spanish-21", "6H 8H", 0, "6", "stand"),
        ("spanish-21", "6H 8H", 0, "5", "hit"),
        ("spanish-21", "6S 8S", 0, "6", "hit"),
        ("spanish-21", "7S 7S", 0, "5", "split"),
        ("spanish-21", "2 2 2 2 3 3", 0, "6", "hit"),
        ("spanish-21", "5 6 5", 1, "7", "stand"),
        ("spanish-21", "5 6 5", 1, "8", "surrender"),
        ("double-exposure", "K 9", 0, "K 9", "hit"),
        ("double-exposure", "K 9", 0, "A 7", "stand"),
        ("double-exposure", "K K", 0, "7 7", "split"),
    ],
)
def test_plays_that_only_these_games_have(rules, cards, doubles, dealer, move):
    hand = HandInPlay.parse(cards).changed(doubles=doubles)
    legal = ["stand", "surrender"] if doubles else ["hit", "stand", "split"]
    assert basic_chart(rules).action(hand, Hand.parse(dealer), list(map(Action, legal))) == move


def test_a_hand_that_cannot_pay_to_redouble_is_rescued():
    chart, hand = basic_chart("spanish-21 2D S17 redoubles=2"), HandInPlay.parse("2 3 4")
    moves = Action.STAND, Action.SURRENDER, Action.DOUBLE
    plays = [chart.action(hand.changed(doubles=1), 9, legal) for legal in (moves, moves[:2])]

    assert plays == ["double", "surrender"]


def test_a_charts_layout_has_every_row_once_under_its_own_heading():
    chart = basic_chart("spanish-21")
    play, doubled = parts(chart.rows)

    assert sorted(play.rows + doubled.rows) == sorted(chart.rows)
    assert list(play.sections) == ["Hard", "Soft", "Pairs", "Draws"]
    assert ("6,8", "spades") in map(row_label, play.sections["Draws"])
    assert doubled.heading == "After a double"
    assert parts(basic_chart("switch").rows)[-1].heading == "When to swap"
