import pickle
from decimal import Decimal

import pytest

from blackjack import Action, Dealer, Player, Rules
from blackjack.analysis.basic import basic_edge
from blackjack.game.bets import Bet
from blackjack.game.side_bet import Wager
from blackjack.training.advice import Grade
from blackjack.training.options import CoachOptions
from blackjack.training.review import Ledger
from blackjack.variants.side_bets.notation import read_side_bets
from tests.training.views import EARLY, view


def play(ledger, rounds, bets, side_bets=()):
    """Stands on everything. Returns what was won, and the grades."""
    dealer, ann, grades = Dealer(ledger.rules, seed=3), Player("Ann", 100_000), []
    for _ in range(rounds):
        playing = dealer.start_game(ann, bets=[bets])
        while legal := playing.legal_actions:
            move = Action.STAND if Action.STAND in legal else Action.DECLINE
            grades.append(Grade("Ann", playing.view, move))
            ledger.add_move(grades[-1])
            playing.apply(move)
        dealer.dealers_turn()
        ledger.add_round(dealer.end_game().seats, side_bets)
    return ann.bankroll - 100_000, grades


def test_spots_and_side_bets_add_up_to_the_result():
    (pairs,) = read_side_bets(["perfect-pairs"])
    ledger = Ledger("Ann", Rules())
    bets = [Bet(Decimal(10), (Wager(pairs, Decimal(2)),)), Bet(Decimal(25))]
    won, grades = play(ledger, 30, bets, [pairs])
    review = ledger.review()
    parts = {part.label: part.amount for part in review.parts}
    assert (review.rounds, review.wagered) == (30, 30 * 35)
    assert sum(parts.values()) == review.net == won
    assert float(parts["House edge"]) == pytest.approx(-1050 * basic_edge(Rules()), abs=0.005)
    # Of the 311 other cards, 5 match the suit, 6 the colour and 12 only the rank.
    edge = 1 - (5 * 26 + 6 * 13 + 12 * 7) / 311
    assert float(parts["Side bet"]) == pytest.approx(-60 * edge, abs=0.005)
    assert parts["Mistakes"] == -sum(each.money for each in grades) < 0
    assert review.bets_lost == pytest.approx(sum(each.cost for each in grades))


def test_a_repeated_mistake_takes_no_more_room():
    ledger, sizes = Ledger("Ann", Rules()), []
    for _ in range(2):
        for _ in range(50):
            ledger.add_move(Grade("Ann", view("6 5", "6"), Action.HIT))
            ledger.add_round([])
        sizes.append(len(pickle.dumps(ledger)))
    assert sizes[0] == sizes[1]
    assert ledger.review().mistakes == -340


def test_a_mistake_says_what_was_done_then_what_is_better():
    ledger = Ledger("Ann", Rules.parse("ES"))
    ledger.add_move(Grade("Ann", view("T 6", "A", "ES", asked=EARLY), Action.DECLINE))
    ledger.add_move(Grade("Ann", view("4 5 7", "T", "ES"), Action.STAND))
    review = ledger.review()
    early, exception = map(str, review.costliest)
    assert early.startswith("hard 16 v A: you played on; better to surrender.")
    assert "favoured" not in early
    assert exception.endswith("Cost 0. The exact odds favoured your move.")
    assert review.mistakes == 0  # the round has no result yet


def test_a_counters_many_mistakes_are_priced_on_the_way_and_come_to_the_same(monkeypatch):
    def ledger_after_mistakes():
        ledger = Ledger("Ann", Rules())
        for fives in range(6):
            spot = view("6 5", "6", seen="5 " * fives)
            ledger.add_move(Grade("Ann", spot, Action.HIT, CoachOptions(counting=True)))
            ledger.add_round([])
        return ledger

    at_the_end = ledger_after_mistakes()
    monkeypatch.setattr("blackjack.training.review._MOST_UNPRICED", 3)
    on_the_way = ledger_after_mistakes()
    assert len(vars(on_the_way)["_wrong"]) < len(vars(at_the_end)["_wrong"])
    assert on_the_way.review().costliest == at_the_end.review().costliest
    assert on_the_way.review().mistakes == at_the_end.review().mistakes < 0


def test_a_free_hand_and_a_paid_one_with_the_same_cards_are_priced_apart():
    grades = [
        Grade("Ann", view("9 T", "6", "free-bet", hands=2, free=free), Action.HIT)
        for free in (False, True)
    ]
    ledger = Ledger("Ann", grades[0].view.rules)
    for grade in grades:
        ledger.add_move(grade)
    ledger.add_round([])
    paid, free = ledger.review().costliest
    assert (paid.situation, free.situation) == ("hard 19 v 6", "free hard 19 v 6")
    assert paid.money == grades[0].money > free.money == grades[1].money
