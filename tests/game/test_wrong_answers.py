"""An answer or an argument of another type is taken as meant, or named."""

import pytest

from blackjack import Action, Dealer, IllegalActionError, InputError, Player
from blackjack.testing import stacked_dealer
from tests.game.rounds import story


def answering(answer):
    return type("Bot", (Player,), {"wants_to_hit": lambda self, view: answer})()


@pytest.mark.parametrize(
    ("answer", "told"),
    [(Action.STAND, "6 5 lose"), ("Stand", "6 5 lose"), (Action.DOUBLE, "6 5 9 win")],
)
def test_a_move_returned_from_wants_to_hit_is_that_move(answer, told):
    assert story(stacked_dealer("6 9 5 T 9", "casino").play(answering(answer))).startswith(told)


def test_such_a_move_is_refused_if_it_is_illegal():
    with pytest.raises(IllegalActionError, match="cannot play 'double'"):
        stacked_dealer("6 9 5 T").play(answering(Action.DOUBLE))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Dealer().play("Ann"), r'Player\("Ann"\), not the str'),
        (lambda: Dealer().play(Player), "not the type"),
        (lambda: Dealer().play([Player()]), "not the list"),
        (lambda: Dealer({"decks": 2}), "Rules are .* not the dict"),
        (lambda: Dealer("casino").start_game(Player(), bets=10), "list of bets"),
        (lambda: Dealer("casino").start_game(Player(), bets="5"), "list of bets"),
        (lambda: Dealer("casino").start_game(Player(), bets=[5, 5]), "list of bets"),
        (lambda: Dealer("casino").start_game(Player(), bets=[[5, 5]]), "must be a number"),
        (lambda: Player(bankroll=10**5000), "must be a number"),
    ],
)
def test_a_value_of_the_wrong_type_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
