"""Rounds at the edge of what the rules allow."""

from blackjack import Action, Dealer, Player
from blackjack.testing import stacked_dealer
from tests.game.rounds import play, story


def test_a_pair_is_split_up_to_the_tables_limit_and_no_further():
    current = stacked_dealer("8 6 8 T 8 8 8", "casino").start_game(Player())
    hands = []
    while Action.SPLIT in current.legal_actions:
        current.apply(Action.SPLIT)
        hands.append(current.view.hand_count)
    assert (hands, current.view.hand.is_pair) == ([2, 3, 4], True)


def test_a_doubled_hand_can_push():
    result = play("casino", "6 9 5 T 8", "double")
    assert (story(result), result.seats[0].net) == ("6 5 8 push v 9 T", 0)


def test_a_shoe_lasts_beyond_its_first_round():
    dealer = Dealer("casino", seed=1)
    dealer.play(Player())
    assert dealer.shoe.discards and not dealer.shoe.needs_shuffle
