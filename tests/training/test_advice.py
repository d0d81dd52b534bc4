from dataclasses import replace
from decimal import Decimal

import pytest

from blackjack import Action, Hand, Rules
from blackjack.analysis import odds
from blackjack.game.deck import FULL_DECK
from blackjack.strategy.chart_rows import points_label
from blackjack.strategy.indices import Index
from blackjack.strategy.ramp import Ramp
from blackjack.training.advice import Advice, Grade, advise, live_odds
from blackjack.training.cells import Cell, cases_by_cell
from blackjack.training.counts import Count
from tests.analysis.games import Redoubles
from tests.training.views import EARLY, INSURANCE, counter, doubled, view

HI_LO = counter()


@pytest.mark.parametrize(
    ("spot", "move"),
    [
        (view("T 5", "A", "6D S17 LS"), "hit"),
        (view("T 5", "A", "6D H17 LS"), "surrender"),
        (view("A A", "9", "6D HSA RSA", hands=4), "hit"),
        (view("A A", "6", "strip", hands=3), "split"),
        (view("8 8", "6", hands=4), "stand"),
        (view("6 5", "6", can_pay=False), "hit"),
        (view("A 7", "6", can_pay=False), "stand"),
        (view("A 7", "4"), "double"),
        (view("A 3 4", "4"), "stand"),
        (view("A 3 4", "9"), "hit"),
        (view("T 2 4", "T", "strip"), "hit"),
        (view("A K", "A", asked=INSURANCE), "decline"),
        (view("T 4", "A", "ES", asked=EARLY), "surrender"),
        (view("T 9", "T", "ES", asked=EARLY), "decline"),
        (view("6 5", "T", "uk"), "hit"),
        (view("6 5", "T", "australia"), "double"),
        (view("T 5", "6", "5CC"), "stand"),
        (view("2 3 4 6", "2", "5CC"), "hit"),
        (view("2 3 6", "6", "DAN"), "double"),
        (view("6 5", "6", "D9-10"), "hit"),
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
    assert Advice(spot, HI_LO, count - 1).action == below
    assert Advice(spot, HI_LO, count).action == above
    assert f"{above} at a true count of" in Advice(spot, HI_LO, count - 1).why


def test_the_cost_is_the_gap_off_the_top_whatever_has_been_seen():
    ev = odds(Rules(), "6 5", "6").ev
    graded = Grade("Ann", view("6 5", "6", seen="T " * 40), Action.HIT)
    assert graded.cost == pytest.approx(ev[Action.DOUBLE] - ev[Action.HIT])
    assert graded.money == Decimal("3.40")


def test_beating_the_chart_by_composition_costs_nothing_and_is_said_to_be_favoured():
    ev = odds(Rules(), "4 5 7", "T").ev
    assert ev[Action.STAND] > ev[Action.HIT]
    graded = Grade("Ann", view("4 5 7", "T"), Action.STAND)
    assert (graded.is_right, graded.cost) == (False, 0)
    assert graded.caveat.startswith("The exact odds favour your move")
    assert "exception" in advise(graded.view).why


def test_insurance_costs_its_house_edge():
    graded = Grade("Ann", view("9 8", "A", asked=INSURANCE), Action.INSURE)
    tens = 96 / 309
    assert graded.cost == pytest.approx(0.5 * (1 - tens) - tens)
    assert f"{tens:.1%}" in graded.why


def test_the_reason_sets_the_chances_of_busting_side_by_side():
    why = Grade("Ann", view("T 6", "6"), Action.HIT).why
    busts = (24 * 4 + 96 - 3) / 309  # 6 to 9 and the tens, less the three on the table
    assert f"busts you {busts:.0%}" in why
    assert f"dealer busts {odds(Rules(), 'T 6', '6').dealer['bust']:.0%}" in why


def test_every_wrong_move_in_a_chart_has_one_short_sentence():
    rules = Rules.parse("strip")
    for cell, hands in cases_by_cell(rules).items():
        if cell.up in (1, 6):
            spot = view(
                " ".join(c.code for c in next(iter(hands)).hand), points_label(cell.up), "strip"
            )
            for move in spot.legal_actions:
                why = Grade("Ann", spot, move).why
                assert ". " not in why
                assert len(why) < 180


def test_a_right_deviation_is_right_and_a_missed_one_is_priced_on_the_cards_left():
    rich = view("T 2", "2", seen="2 3 4 5 6 " * 8)
    assert Grade("Ann", rich, Action.STAND, HI_LO).is_right
    assert not Grade("Ann", rich, Action.STAND).is_right
    missed = Grade("Ann", rich, Action.HIT, HI_LO)
    ev = live_odds(rich).ev
    assert missed.cost == pytest.approx(ev[Action.STAND] - ev[Action.HIT])
    assert missed.cost > 0
    assert missed.answer.cell is None  # and so it is not held against the player's chart


def test_a_counter_insures_a_rich_shoe():
    rich = view("9 8", "A", seen="2 3 4 5 6 " * 6, asked=INSURANCE)
    assert Grade("Ann", rich, Action.DECLINE, HI_LO).best is Action.INSURE


def test_a_count_taken_by_eye_is_as_right_as_the_exact_one():
    spot = view("5 4", "2", seen="2 3 7 8 9 7 8 9 7 8 9 7 8 9")  # +5, with 5.67 decks unseen
    assert Count.of(spot).fair == (0,)
    spot = view("5 4", "2", seen="2 3 " + "7 8 9 " * 12)  # +5, with 5.2 decks unseen
    assert Count.of(spot).fair == (0, 1)
    assert Grade("Ann", spot, Action.HIT, HI_LO).is_right
    assert Grade("Ann", spot, Action.DOUBLE, HI_LO).is_right
    assert not Grade("Ann", spot, Action.STAND, HI_LO).is_right


def test_live_odds_give_up_when_the_cards_may_run_out():
    spot = view("T 6", "T", "1D")
    assert live_odds(spot)
    unseen = Hand.parse("2H 3H 9H").cards
    assert live_odds(replace(spot, seen=tuple(set(FULL_DECK) - set(unseen)))) is None


def test_unsplit_twos_are_called_by_their_total():
    assert Grade("Ann", view("2 2", "3", "classic"), Action.STAND).situation == "hard 4 v 3"


def test_a_move_that_the_cards_left_favour_is_said_to_be_so_for_anyone():
    rich = view("T 6", "T", seen="2 3 4 5 " * 8)
    assert live_odds(rich).best is Action.STAND
    graded = Grade("Ann", rich, Action.STAND)
    assert not graded.is_right
    assert "favour your move, for the cards that were unseen" in graded.caveat
    assert not Grade("Ann", rich, Action.DOUBLE).is_favoured


def test_a_counter_is_not_charged_for_a_good_play_that_has_no_index():
    rich = view("5 3", "6", seen="2 3 4 5 6 " * 8)
    graded = Grade("Ann", rich, Action.DOUBLE, HI_LO)
    assert (graded.best, graded.cost, graded.is_favoured) == (Action.HIT, 0, True)


def test_two_decks_have_indices_of_their_own():
    def insures_from(rules):
        spot = view("9 8", "A", rules, asked=INSURANCE)
        return min(n for n in range(9) if Advice(spot, HI_LO, n).action is Action.INSURE)

    assert (insures_from("2D H17 DAS 65%"), insures_from("casino")) == (2, 3)


def test_own_indices_go_by_the_running_count_of_an_unbalanced_system():
    stand = Index("H16", 10, Action.STAND, Action.HIT, -16)
    options = counter("ko", indices=(stand,), ramp=Ramp())
    assert advise(view("T 6", "T", seen="7 7 7 7"), options).action is Action.HIT
    advice = advise(view("T 6", "T", seen="7 7 7 7 7"), options)
    assert advice.action is Action.STAND
    assert "at a running count of -16 or more" in advice.why


def test_an_index_answers_early_surrender_with_playing_on():
    options = counter(indices=(Index("H13", 10, Action.SURRENDER, Action.HIT, 3),), ramp=Ramp())
    advice = Advice(view("T 3", "T", "ES", asked=EARLY), options, 2)
    assert advice.action is Action.DECLINE
    assert "play on below it" in advice.why


def test_under_charlie_a_long_hand_is_a_cell_of_its_own():
    graded = Grade("Ann", view("2 3 4 6", "2", "5CC"), Action.STAND)
    assert graded.answer.cell == Cell("H15 4+ cards", 2)
    assert graded.situation == "hard 15 of 4+ cards v 2"
    assert Grade("Ann", view("2 3 4 6", "2"), Action.STAND).answer.cell == Cell("H15", 2)


def test_a_hand_that_plays_on_after_a_double_goes_by_its_own_row():
    spot = doubled("6 5 5", "A", Redoubles)
    graded = Grade("Ann", spot, Action.STAND)
    assert (graded.best, graded.situation) == (Action.SURRENDER, "doubled hard 16 v A")
    assert graded.cost > 0.1 and graded.answer.cell == Cell("H16 doubled", 1)
