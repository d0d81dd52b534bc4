"""A first bot's slips are taken as meant, or warned of once."""

import warnings

import pytest

from blackjack import Action, Dealer, IllegalActionError, InputError, Player
from blackjack.game.slips import BotWarning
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


@pytest.mark.parametrize(("answer", "message"), [(None, "None.*as stand"), ("no", "'no'.*as hit")])
def test_an_answer_that_is_no_yes_or_no_gets_one_warning(answer, message):
    dealer, bot = Dealer(seed=1), answering(answer)
    with pytest.warns(BotWarning, match=message) as warned:
        for _ in range(5):
            dealer.play(bot)
    assert [each.filename for each in warned] == [__file__]


@pytest.mark.parametrize(
    ("name", "meant"),
    [("want_to_hit", "wants_to_hit"), ("wantsToHit", "wants_to_hit"), ("descide", "decide")],
)
def test_a_name_that_nearly_matches_gets_one_warning(name, meant):
    with pytest.warns(BotWarning, match=f"Bot.{name} .* Did you mean {meant}") as warned:
        Dealer(seed=1).play(type("Bot", (Player,), {name: lambda self, view: True})())
    assert len(warned) == 1


def test_a_bots_own_helpers_get_none():
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")

        class Bot(Player):
            def wants_to_hit(self, view):
                return self.decides(view)

            def decides(self, view):
                return 0

            def report(self):
                return "fine"

        Dealer(seed=1).play(Bot())
    assert warned == []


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
