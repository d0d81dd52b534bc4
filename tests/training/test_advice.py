from dataclasses import replace
from decimal import Decimal

import pytest

from blackjack import Action, Card, Hand, Rules
from blackjack.analysis import odds
from blackjack.game.actions import INSURANCE_ACTIONS, Decision
from blackjack.game.deck import FULL_DECK
from blackjack.game.rules.moves import legal_actions
from blackjack.game.view import BetView, View
from blackjack.strategy.chart import points_label
from blackjack.strategy.ramp import DEFAULT_RAMP
from blackjack.training.advice import Advice, advise, grade, live_odds
from blackjack.training.cells import hands_by_cell
from blackjack.training.counts import BetGrade, Count, CountCheck, fair_counts


def view(cards, up, rules="casino", *, seen="", hands=1, can_pay=True, insurance=False):
    rules, hand, up = Rules.parse(rules), Hand.parse(cards), Card.parse(up)
    legal = legal_actions(rules, hand, hands=hands, can_pay=can_pay)
    shown = (*Hand.parse(seen), *hand, up)
    legal = INSURANCE_ACTIONS if insurance else legal
    kind = Decision.INSURANCE if insurance else Decision.PLAY
    return View(rules, Decimal(500), shown, hand, up, legal, Decimal(10), hands, kind)


@pytest.mark.parametrize(
    ("spot", "move"),
    [
        (view("T 5", "A", "6D S17 LS"), "hit"),
        (view("T 5", "A", "6D H17 LS"), "surrender"),
        (view("A A", "9", "6D HSA RSA", hands=4), "hit"),
        (view("A A", "6", "6D RSA", hands=3), "split"),
        (view("8 8", "6", hands=4), "stand"),
        (view("6 5", "6", can_pay=False), "hit"),
        (view("A 7", "6", can_pay=False), "stand"),
        (view("A 7", "4"), "double"),
        (view("A 3 4", "4"), "stand"),
        (view("A 3 4", "9"), "hit"),
        (view("T 2 4", "T", "strip"), "hit"),
        (view("A K", "A", insurance=True), "decline"),
    ],
)
def test_advice_is_the_chart_among_the_legal_moves(spot, move):
    advice = advise(spot)
    assert advice.action == move
    assert advice.why.endswith(".")


@pytest.mark.parametrize(
    ("cards", "up", "rules", "count", "below", "above"),
    [
        ("5 4", "2", "casino", 1, "hit", "double"),
        ("T 5", "9", "strip", 2, "hit", "surrender"),
        ("T 5", "T", "strip", 0, "hit", "surrender"),
        ("T T", "6", "casino", 4, "stand", "split"),
    ],
)
def test_a_counter_changes_at_the_index(cards, up, rules, count, below, above):
    spot = view(cards, up, rules)
    assert Advice(spot, count - 1).action == below
    assert Advice(spot, count).action == above
    assert f"{above} at a true count of" in Advice(spot, count - 1).why


def test_the_cost_is_the_gap_off_the_top_whatever_has_been_seen():
    ev = odds(Rules(), "6 5", "6").ev
    graded = grade("Ann", view("6 5", "6", seen="T " * 40), Action.HIT)
    assert graded.cost == pytest.approx(ev[Action.DOUBLE] - ev[Action.HIT])
    assert graded.money == Decimal("3.40")


def test_beating_the_chart_by_composition_is_a_mistake_that_costs_nothing():
    ev = odds(Rules(), "4 5 7", "T").ev
    assert ev[Action.STAND] > ev[Action.HIT]
    graded = grade("Ann", view("4 5 7", "T"), Action.STAND)
    assert (graded.is_right, graded.cost) == (False, 0)
    assert "exception" in graded.why


def test_insurance_costs_its_house_edge():
    graded = grade("Ann", view("9 8", "A", insurance=True), Action.INSURE)
    tens = 96 / 309
    assert graded.cost == pytest.approx(0.5 * (1 - tens) - tens)
    assert f"{tens:.1%}" in graded.why


def test_the_reason_sets_the_chances_of_busting_side_by_side():
    why = grade("Ann", view("T 6", "6"), Action.HIT).why
    busts = (24 * 4 + 96 - 3) / 309  # 6 to 9 and the tens, less the three on the table
    assert f"busts you {busts:.0%}" in why
    assert f"dealer busts {odds(Rules(), 'T 6', '6').dealer['bust']:.0%}" in why


def test_every_wrong_move_in_a_chart_has_one_short_sentence():
    rules = Rules.parse("strip")
    for cell, hands in hands_by_cell(rules).items():
        if cell.up in (1, 6):
            spot = view(" ".join(c.code for c in next(iter(hands))), points_label(cell.up), "strip")
            for move in spot.legal_actions:
                why = grade("Ann", spot, move).why
                assert ". " not in why
                assert len(why) < 180


def test_a_right_deviation_is_right_and_a_missed_one_is_priced_on_the_cards_left():
    rich = view("T 2", "2", seen="2 3 4 5 6 " * 8)
    assert grade("Ann", rich, Action.STAND, counting=True).is_right
    assert not grade("Ann", rich, Action.STAND).is_right
    missed = grade("Ann", rich, Action.HIT, counting=True)
    ev = live_odds(rich).ev
    assert missed.cost == pytest.approx(ev[Action.STAND] - ev[Action.HIT])
    assert missed.cost > 0
    assert missed.cell is None  # and so it is not held against the player's chart


def test_a_counter_insures_a_rich_shoe():
    rich = view("9 8", "A", seen="2 3 4 5 6 " * 6, insurance=True)
    assert grade("Ann", rich, Action.DECLINE, counting=True).best is Action.INSURE


def test_a_count_taken_by_eye_is_as_right_as_the_exact_one():
    spot = view("5 4", "2", seen="2 3 7 8 9 7 8 9 7 8 9 7 8 9")  # +5, with 5.67 decks unseen
    assert fair_counts(spot) == (0, 0)
    spot = view("5 4", "2", seen="2 3 " + "7 8 9 " * 12)  # +5, with 5.2 decks unseen
    assert fair_counts(spot) == (0, 1)
    assert grade("Ann", spot, Action.HIT, counting=True).is_right
    assert grade("Ann", spot, Action.DOUBLE, counting=True).is_right
    assert not grade("Ann", spot, Action.STAND, counting=True).is_right


def test_live_odds_give_up_when_the_cards_may_run_out():
    spot = view("T 6", "T", "1D")
    assert live_odds(spot)
    unseen = Hand.parse("2H 3H 9H").cards
    assert live_odds(replace(spot, seen=tuple(set(FULL_DECK) - set(unseen)))) is None


def test_bets_are_graded_by_the_ramp_and_the_bankroll():
    seen = Hand.parse("2 3 4 5 6 " * 4).cards  # a true count of +3
    rich = BetView(Rules(), Decimal(500), seen)
    assert BetGrade.of("Ann", rich, Decimal(20), DEFAULT_RAMP).is_right
    assert BetGrade.of("Ann", rich, Decimal(5), DEFAULT_RAMP).best == 20
    assert BetGrade.of("Ann", replace(rich, bankroll=Decimal(8)), Decimal(8), DEFAULT_RAMP).is_right


def test_a_count_check_says_how_far_off_it_was():
    assert str(CountCheck(3, Count(5, 104))).startswith("You are 2 too low. Running count +5")
    assert CountCheck(5, Count(5, 104)).is_right


def test_unsplit_twos_are_called_by_their_total():
    assert grade("Ann", view("2 2", "3", "classic"), Action.STAND).situation == "hard 4 v 3"
