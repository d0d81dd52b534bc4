import pytest

from blackjack import Action, Card, Hand, HandInPlay, Outcome, Rules
from blackjack.analysis import Odds, odds
from blackjack.analysis.live import top_odds
from blackjack.game.errors import InputError
from tests.strategy.questions import EARLY_SURRENDER_ACTIONS, INSURANCE_ACTIONS, legal_actions

CASINO = Rules()
ONE_DECK = Rules(decks=1)
ALL_BUT_TENS = "A 2 3 4 5 6 7 8 9 " * 3


def test_cards_count_by_value_as_text_or_as_objects():
    as_objects = odds(CASINO, Hand.parse("KH 6D"), Card.parse("QC"), seen=Hand.parse("J 5"))
    assert as_objects == odds(CASINO, "T,6", "10", seen="t 5")


def test_seen_cards_can_change_the_best_move():
    assert odds(CASINO, "T 6", "T").best == Action.HIT
    assert odds(CASINO, "T 6", "T", seen="5 5 4").best == Action.STAND


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("1D", 1.5),
        ("1D 6:5", 1.2),
        ("1D ENHC", 1.5 * 34 / 49),
        ("1D hole_card=no-peek 1:1", 34 / 49),
    ],
)
def test_a_natural_is_paid_unless_the_dealer_can_still_tie_it(rules, expected):
    assert odds(Rules.parse(rules), "A K", "A").ev == pytest.approx({"stand": expected})


def test_in_the_classic_game_a_two_card_21_is_ordinary():
    result = odds(Rules.parse("classic"), "A K", "A")

    assert set(result.ev) == {"stand", "hit"}
    assert result.dealer["natural"] == 0
    assert result.ev[Action.STAND] == pytest.approx(1 - result.dealer["21"])
    assert result.insurance is None


def test_insurance_pays_two_to_one_on_half_a_bet():
    assert odds(ONE_DECK, "9 7", "A").insurance == pytest.approx(16 / 49 - 33 / 49 / 2)
    assert odds(ONE_DECK, "9 7", "T").insurance is None


@pytest.mark.parametrize(("rules", "natural"), [("1D", 0), ("1D ENHC", 4 / 49)])
def test_the_dealers_odds_explain_the_worth_of_standing(rules, natural):
    result = odds(Rules.parse(rules), "T 8", "T")
    dealer = result.dealer
    wins = dealer["17"] + dealer["bust"]

    assert dealer["natural"] == pytest.approx(natural)
    assert result.ev[Action.STAND] == pytest.approx(wins - (1 - wins - dealer["18"]))


def test_a_free_hand_wins_its_chance_of_winning_and_loses_nothing():
    paid, free = odds("free-bet", "9 8", "8"), odds("free-bet", "9 8", "8", free=True)
    wins, pushes, loses = (
        sum(each.chance for each in free.endings if each.outcome is outcome)
        for outcome in (Outcome.WIN, Outcome.PUSH, Outcome.LOSE)
    )

    assert pushes == pytest.approx(free.dealer["17"] + free.dealer["22"])
    assert wins + pushes + loses == pytest.approx(1)
    assert (free.ev["stand"], paid.ev["stand"]) == pytest.approx((wins, wins - loses))


def test_a_hand_in_play_is_priced_on_its_own_terms():
    hand = HandInPlay.parse("8 8").changed(stake=0, free=1, is_split=True)
    free = odds("free-bet", "8 8", "9", free=True)

    assert odds("free-bet", hand, "9") == free != odds("free-bet", "8 8", "9")
    assert top_odds(Rules.parse("free-bet"), hand, 9, tuple(free.ev)) == free


def test_a_tie_goes_to_standing_and_to_declining():
    assert Odds(ev={Action.HIT: -1.0, Action.STAND: -1.0}, dealer={}).best == Action.STAND
    assert Odds(ev={Action.INSURE: 1e-16, Action.DECLINE: 0}, dealer={}).best == Action.DECLINE


@pytest.mark.parametrize(
    ("hand", "up", "seen", "message"),
    [
        ("T T 5", "6", "", "bust at 25"),
        ("T", "6", "", "at least two cards"),
        ("T 6", "6 5", "", "shows one card"),
        ("T 6", "", "", "shows one card"),
        ("A A A A", "A", "", "5 aces, and a 1-deck shoe holds 4"),
        ("T 6", "K", "T " * 15, "17 ten-value cards"),
        ("2 3", "4", ALL_BUT_TENS + "T " * 16 + "9", "too small"),
        ("2 3", "A", ALL_BUT_TENS + "4 5 6 7 8 9", "the dealer has a natural"),
    ],
)
def test_refusals(hand, up, seen, message):
    with pytest.raises(InputError, match=message):
        odds(ONE_DECK, hand, up, seen=seen)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hand": ["T", "6"]}, "A hand is a Hand.*not the list"),
        ({"hand": 16}, "not the int"),
        ({"up": 10}, "The up card is a Card.*not the int"),
        ({"up": Card.parse("T").hide()}, "not the FaceDownCard"),
        ({"seen": ["5", "5"]}, "The seen cards.*not the str"),
        ({"seen": {Card.parse("5"): 3}}, "not the dict"),
        ({"seen": None}, "not the NoneType"),
        ({"rules": {"decks": 1}}, "not the dict"),
    ],
)
def test_wrong_types_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        odds(**{"rules": CASINO, "hand": "T 6", "up": "T"} | arguments)


@pytest.mark.parametrize(("up", "natural"), [("A", 15 / 49), ("T", 4 / 49)])
def test_with_early_surrender_every_figure_is_from_before_the_peek(up, natural):
    early, late = odds("1D ES", "T 6", up), odds("1D LS", "T 6", up)
    before = {move: ev * (1 - natural) - natural for move, ev in late.ev.items()}

    assert (early.after_peek, late.after_peek) == (False, True)
    assert early.ev == pytest.approx(before | {"surrender": -0.5})
    assert early.ev["surrender"] == late.ev["surrender"] == -0.5
    assert early.dealer["natural"] == pytest.approx(natural)


@pytest.mark.parametrize(
    ("rules", "hand", "up"), [("ES10", "T 6", "A"), ("ES", "T 4 2", "T"), ("ES", "A K", "A")]
)
def test_a_hand_that_cannot_be_given_up_early_is_priced_after_the_peek(rules, hand, up):
    assert odds(rules, hand, up) == odds(CASINO, hand, up)


def test_off_the_top_declining_an_early_surrender_is_worth_the_best_play():
    rules = Rules.parse("ES")
    asked = top_odds(rules, Hand.parse("8 8"), 10, EARLY_SURRENDER_ACTIONS)

    assert asked.ev == {"surrender": -0.5, "decline": odds(rules, "8 8", "T").ev["split"]}


def test_a_22_that_pushes_is_kept_apart_from_the_busts():
    plain, pushing = odds(CASINO, "T 3", "6"), odds("P22", "T 3", "6")

    assert "22" not in plain.dealer
    assert pushing.dealer["22"] + pushing.dealer["bust"] == pytest.approx(plain.dealer["bust"])
    assert pushing.ev["stand"] == pytest.approx(plain.ev["stand"] - pushing.dealer["22"])


@pytest.mark.parametrize(("rules", "ev"), [("1D 5CC P22", 1), ("1D 5CC OBO", 1 - 2 * 4 / 46)])
def test_a_charlie_has_no_move_and_loses_only_to_a_natural(rules, ev):
    assert odds(rules, "2 2 3 3 4", "T").ev == pytest.approx({"stand": ev})


def test_off_the_top_prices_only_the_legal_moves():
    whole = odds(CASINO, "8 8", "9").ev
    short_of_money = top_odds(CASINO, Hand.parse("8 8"), 9, (Action.HIT, Action.STAND)).ev

    assert short_of_money == {move: whole[move] for move in (Action.HIT, Action.STAND)}


def test_off_the_top_a_resplit_has_only_the_hands_that_are_left():
    hand = Hand.parse("8 8")
    last = top_odds(CASINO, hand, 6, legal_actions(CASINO, hand, 6, hands=3), 3)

    assert last.ev == pytest.approx(odds(Rules(max_hands=2), hand, "6").ev)


def test_a_blackjack_takes_the_first_bet_from_a_split_hand_as_from_any_other():
    rules, hand, legal = Rules.parse("OBO"), Hand.parse("8 3"), (Action.STAND, Action.DOUBLE)

    assert top_odds(rules, hand, 10, legal, 2).ev == pytest.approx(
        top_odds(rules, hand, 10, legal).ev
    )


def test_off_the_top_21_after_a_split_is_no_natural():
    result = top_odds(CASINO, Hand.parse("T A"), 6, (Action.HIT, Action.STAND), 2)

    assert result.ev[Action.STAND] == pytest.approx(1 - result.dealer["21"])


def test_off_the_top_insurance_is_priced_before_the_peek():
    result = top_odds(ONE_DECK, Hand.parse("T T"), 1, INSURANCE_ACTIONS)

    assert result.ev == pytest.approx({"insure": 14 / 49 - 35 / 49 / 2, "decline": 0})
    assert result.dealer["natural"] == pytest.approx(14 / 49)
