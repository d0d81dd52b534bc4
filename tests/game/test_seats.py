"""Seats own their hands, and one player's seats share a purse."""

import copy
import pickle
from decimal import Decimal
from functools import reduce

import pytest

from blackjack import Action, Card, Dealer, Hand, InputError, Player
from blackjack.game.bets import Bet
from blackjack.game.round import Phase
from blackjack.game.tally import Tally
from blackjack.testing import stacked_dealer
from tests.game.rounds import play, story


def spots(*amounts):
    return [Bet(Decimal(amount)) for amount in amounts]


def test_a_player_cannot_swap_its_hand():
    class Cheat(Player):
        def decide(self, view):
            self.hand = Hand.parse("A K")
            return Action.STAND

        def take_card(self, card):
            super().take_card(Card.parse("A"))

    assert story(stacked_dealer("T 9 6 T", "casino").play(Cheat())) == "T 6 lose v 9 T"


def test_the_players_hand_mirrors_the_one_in_play():
    class Watcher(Player):
        def take_card(self, card):
            super().take_card(card)
            held.append(self.score)

        def decide(self, view):
            assert self.hand == view.hand
            return Action.SPLIT if view.hand.is_pair else Action.STAND

    held, player = [], Watcher()
    stacked_dealer("8 9 8 T 2 K", "casino").play(player)
    assert (held, player.score) == ([8, 16, 10, 18], 18)


def test_one_player_can_be_in_two_rounds_at_once():
    player = Player()
    first, second = stacked_dealer("T 9 T T", "casino"), stacked_dealer("5 9 6 9 2 5", "casino")
    first.start_game(player, bets=[10])
    second.start_game(player, bets=[20])
    assert (first.round.view.hand.score, second.round.view.hand.score) == (20, 11)
    for dealer in (first, second):
        dealer.play_game()
    assert story(first.end_game()) == "T T win v 9 T"
    assert story(second.end_game()).startswith("5 6 2 5 ")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_an_unseeded_round_can_be_copied_and_goes_on_alike(clone):
    dealer = Dealer("casino")
    dealer.start_game(Player("Ann"), Player("Bob"))
    twin = clone(dealer)
    for each in (dealer, twin):
        each.play_game()
    assert dealer.end_game() == twin.end_game()


def test_a_round_names_its_phases():
    dealer = stacked_dealer("T A 9 7", "casino")
    current = dealer.start_game(Player())
    phases = [current.phase]
    for move in (Action.DECLINE, Action.STAND):
        current.apply(move)
        phases.append(current.phase)
    for step in (dealer.dealers_turn, dealer.end_game):
        step()
        phases.append(current.phase)
    assert phases == list(Phase)


def test_spots_are_dealt_and_paid_as_seats_from_one_bankroll():
    result = play("casino", "T 5 9  T T T", "stand stand", bet=spots(10, 25), bankroll=100)
    assert story(result) == "T T win, 5 T lose v 9 T"
    assert [(s.spot, s.net, s.bankroll) for s in result.seats] == [(1, 10, 85), (2, -25, 85)]


@pytest.mark.parametrize(("move", "cost"), [("double", 10), ("split", 10), ("hit", 0)])
def test_what_one_spot_stakes_the_next_cannot(move, cost):
    dealer = stacked_dealer("5 6 9  5 5 T  K K K", "casino")
    current = dealer.start_game(Player("Ann", 35), bets=[spots(10, 10)])
    current.apply(Action(move))
    while current.view.spot == 1:
        current.apply(Action.STAND)
    assert current.view.bankroll == 15 - cost
    assert (Action.DOUBLE in current.legal_actions) == (not cost)


@pytest.mark.parametrize(("bankroll", "left"), [("7.51", None), ("7.52", "0"), ("8", "0.48")])
def test_insurance_takes_half_the_bet_up_to_the_next_cent(bankroll, left):
    dealer = stacked_dealer("T A 9 7", "casino")
    current = dealer.start_game(Player("Ann", bankroll), bets=["5.01"])
    assert current.view.is_insurance == (left is not None)
    if left:
        current.apply(Action.INSURE)
        assert current.view.bankroll == Decimal(left)


@pytest.mark.parametrize(
    ("bet", "message"), [(spots(*[5] * 8), "7 spots, not 8"), (spots(30, 30), "come to 60")]
)
def test_spots_that_cannot_be_played_are_refused(bet, message):
    with pytest.raises(InputError, match=message):
        play("casino", "", bet=bet, bankroll=50)


def test_a_game_without_money_has_spots_too():
    dealer = stacked_dealer("T 5 9  T T T 2 2")
    dealer.start_game(player := Player(), bets=[spots(0, 0)])
    dealer.play_game()
    assert ([seat.net for seat in dealer.end_game().seats], player.bankroll) == ([1, 0], 1000)


def test_spots_may_take_the_whole_bankroll():
    result = play("casino", "T T 9  T T T", "stand stand", bet=spots(10, 25), bankroll=35)
    assert result.seats[0].bankroll == 70


def test_a_game_without_money_takes_no_notice_of_bets():
    assert stacked_dealer("T 9 T T").start_game(Player(), bets=[5, 5]).view.bet == 0


def test_a_round_that_is_called_off_takes_no_more_moves():
    dealer = stacked_dealer("T 9 T T")
    current = dealer.start_game(Player())
    dealer.call_off()
    assert (current.phase, current.legal_actions) == (Phase.OVER, ())


@pytest.mark.parametrize(
    ("rules", "cards", "kinds"),
    [
        ("casino", "A A K 5", (True, True, False)),
        ("6:5", "A A K 5", (True, False, False)),
        ("casino", "T A K 5", (True, False, False)),
        ("ES", "T A K 5", (False, False, True)),
        ("casino", "T 9 K 5", (False, False, False)),
    ],
)
def test_a_view_says_what_is_asked_and_how_much_is_unseen(rules, cards, kinds):
    view = stacked_dealer(cards, rules).start_game(Player()).view
    assert (view.is_insurance, view.is_even_money, view.is_early_surrender) == kinds
    assert view.cards_unseen == 6 * 52 - 3


def test_a_round_is_tallied_by_the_sign_of_its_net():
    nets = map(Decimal, ["0.5", "2", "1", "-0.5", "-1", "0"])
    assert reduce(Tally.after, nets, Tally()) == (3, 2, 1)
