"""The analyser against the game itself, for the rules that have no outside figure."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import Action, Rules
from blackjack.analysis import house_edge
from blackjack.analysis.edge import policy_edge
from blackjack.analysis.live import view_odds
from tests.analysis.brute_force import (
    BET,
    Walk,
    check_best_play,
    every_move,
    exactly,
    following,
    random_chart,
    tiny_shoe,
)
from tests.strategies import every_rule


@st.composite
def tables(draw):
    """Any rules, with a shoe that is just large enough for them and still quick to walk."""
    rules = draw(every_rule(decks=4, insurance=False, max_hands=draw(st.sampled_from([1, 2, 1]))))
    return rules, tiny_shoe(draw(st.sampled_from(SHOES[rules.max_hands])))


SHOES = {
    1: ["A:3 2:2 T:4", "A:1 2:4 T:4", "A:2 3:1 6:2 T:3", "A:4 5:2 T:3"],
    2: ["A:3 T:7", "A:1 6:2 T:6", "2:3 T:7"],
}


@settings(max_examples=8)
@given(tables())
def test_best_play_under_any_rules(table):
    check_best_play(*table)


@settings(max_examples=10)
@given(tables(), st.integers(0, 999))
def test_any_chart_under_any_rules(table, seed):
    (rules, shoe), chart = table, random_chart(Random(seed))
    walk = Walk(rules, shoe, following(chart.action))

    assert house_edge(rules, shoe, strategy=chart) == exactly(walk.house_edge)


@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        ("classic", "A:2 5:1 6:2 9:1 T:3"),
        ("SP1 ENHC", "A:2 5:1 6:2 T:4"),
        ("SP1 LS 6:5", "A:2 6:2 9:2 T:3"),
        ("SP1 ES 5CC DAN P22 7:5 stand_on_21=false", "A:3 2:2 T:4"),
        ("SP1 ES10 OBO 6CC DAN double=12-15", "A:4 2:2 T:4"),
    ],
)
def test_best_play_is_the_best_of_every_way_to_play(rules, shoe):
    walk = check_best_play(Rules.parse(rules, insurance=False), tiny_shoe(shoe))

    assert len(walk.decisions) > 50


@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        ("ENHC SP2 HSA", "A:3 8:3 T:5"),
        ("SP3 RSA S17 hole_card=no-peek NDAS", "A:4 9:4 T:7"),
        ("SP4 LS", "8:6 T:9"),
        ("SP2 D9", "5:3 6:2 T:5"),
        ("SP2 OBO DAN HSA 5CC", "A:3 2:2 T:7"),
        ("SP2 ES DAN NDAS P22", "A:1 2:3 T:7"),
    ],
)
def test_split_hands_are_played_as_if_each_were_alone(rules, shoe):
    walk = check_best_play(Rules.parse(rules, insurance=False), tiny_shoe(shoe))

    assert any(each.view.hand_count > 1 for each in walk.decisions)


@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        ("OBO SP3 HSA RSA DAN", "A:4 9:4 T:7"),
        ("SP4 RSA LS", "A:5 T:13"),
        ("SP2 NDAS D9 hole_card=no-peek 2:1", "2:3 7:3 T:5"),
        ("classic SP3 DOA", "A:1 8:4 T:8"),
    ],
)
def test_any_chart_has_the_edge_that_it_has_in_the_game(rules, shoe):
    rules, shoe, chart = Rules.parse(rules), tiny_shoe(shoe), random_chart(Random(1))
    walk = Walk(rules, shoe, following(chart.action))

    assert house_edge(rules, shoe, strategy=chart) == exactly(walk.house_edge)
    assert max(each.view.hand_count for each in walk.decisions) >= min(rules.max_hands, 3)


def test_declining_an_early_surrender_keeps_the_right_to_insure():
    walk = Walk(Rules.parse("SP1 ES"), tiny_shoe("A:1 6:2 T:4"), every_move)
    asked = [each for each in walk.decisions if each.view.is_early_surrender]

    assert any((view_odds(each.view).insurance or 0) > 0 for each in asked)
    for decision in asked:
        assert view_odds(decision.view).ev == exactly(decision.ev)


def test_a_seat_that_cannot_pay_to_double_later_is_not_priced_as_if_it_could():
    rules, shoe = Rules.parse("SP1 ES DAN insurance=false"), tiny_shoe("A:1 2:2 3:2 T:4")
    walk = Walk(rules, shoe, every_move, bankroll=BET)

    assert walk.house_edge > house_edge(rules, shoe)
    for decision in walk.decisions:
        assert view_odds(decision.view).ev == exactly(decision.ev)


def test_a_split_that_takes_the_last_of_the_money_is_priced_without_doubles():
    rules = Rules.parse("SP2 insurance=false")
    check_best_play(rules, tiny_shoe("5:3 6:1 T:5"), bankroll=2 * BET)


def test_a_policy_may_look_at_the_cards_and_refuse_a_resplit():
    def policy(hand, up, legal):
        if Action.SPLIT in legal and (Action.SURRENDER in legal or up == 7):
            return Action.SPLIT
        cards = sorted(card.points for card in hand)
        return Random(f"{cards} {up} {legal}").choice([m for m in legal if m != Action.SPLIT])

    rules, shoe = Rules.parse("SP3 LS"), tiny_shoe("7:5 T:7")
    walk = Walk(rules, shoe, following(policy))

    assert policy_edge(rules, policy, shoe) == exactly(walk.house_edge)


def test_insurance_and_the_last_split_hand_are_priced_by_what_they_add_to_the_round():
    walk = Walk(Rules.parse("SP2 HSA double=none"), tiny_shoe("A:2 9:3 T:5"), every_move)
    insured = [each for each in walk.decisions if each.view.is_insurance]
    split = [each for each in walk.decisions if each.view.hand_count == 2 and each.on_last_hand]

    assert insured
    assert split
    for decision in insured + split[:: len(split) // 20]:
        ev = view_odds(decision.view).ev
        rest_of_round = [decision.ev[move] - ev[move] for move in decision.view.legal_actions]
        assert max(rest_of_round) == exactly(min(rest_of_round))
