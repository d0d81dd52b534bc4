"""A figure for any game is the one that the game itself comes to, or it is refused."""

from random import Random

import pytest

from blackjack import Action, Hand, HandInPlay, Rules, Variant
from blackjack.analysis import basic_chart, house_edge, odds
from blackjack.analysis.basic import basic_edge, playable_chart
from blackjack.analysis.effects import rule_changes
from blackjack.analysis.live import view_odds
from blackjack.analysis.named_strategies import load_strategy
from blackjack.analysis.plans import make_strategy
from blackjack.game.errors import InputError
from blackjack.game.options import option
from blackjack.strategy.chart import is_free_row
from blackjack.strategy.chart_rows import HARD_ROWS
from blackjack.strategy.registry import PlanOptions
from blackjack.variants import DoubleExposure, FreeBet
from blackjack.variants.graph import UnmodelledRuleError
from tests.analysis import games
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

ONE_HAND, TWO_HANDS = {"max_hands": 1}, {"max_hands": 2}
NO_PEEK = {"hole_card": "none"}
FIRST_BET_ONLY = {"hole_card": "none", "original_bets_only": True}


TABLES = [
    (games.WinsOn21, TWO_HANDS | NO_PEEK, "A:3 T:7"),
    (games.WinsOn21, ONE_HAND | FIRST_BET_ONLY, "A:2 5:2 6:1 T:3"),
    (games.Bonuses, ONE_HAND | {"double_any_cards": True}, "A:1 4:4 T:3"),
    (games.SplitHandsPayMore, TWO_HANDS, "7:3 T:5"),
    (games.TiesLose, TWO_HANDS, "A:1 9:3 T:5"),
    (games.OddDealer, ONE_HAND, "A:2 4:3 T:3"),
    (games.DealersLongBustPays, ONE_HAND, "4:2 6:2 T:3"),
    (games.MovesByUpCard, TWO_HANDS, "A:1 8:3 T:5"),
    (games.SurrenderAnyTime, TWO_HANDS | NO_PEEK, "A:1 6:3 T:6"),
    (games.MustHit, ONE_HAND, "A:1 3:2 6:1 T:3"),
    (games.MustSplit, TWO_HANDS, "8:3 T:5"),
    (games.Redoubles, ONE_HAND | NO_PEEK | {"surrender": "none"}, "A:1 3:2 5:1 T:3"),
    (games.Redoubles, TWO_HANDS, "4:3 T:7"),
    (DoubleExposure, TWO_HANDS, "A:1 5:3 T:6"),
    (games.Raises, ONE_HAND, "A:1 5:3 T:3"),
    (games.MildBusts, TWO_HANDS | NO_PEEK, "A:1 6:3 T:6"),
    (games.MildBusts, ONE_HAND, "A:1 6:2 T:4"),
    (games.MoreNaturals, ONE_HAND | {"surrender": "early"}, "A:3 6:2 T:3"),
    (games.NaturalTakesHalf, TWO_HANDS | NO_PEEK, "A:1 8:3 T:5"),
    (games.Pontoonish, {}, "A:2 5:2 T:3"),
    (FreeBet, TWO_HANDS | {"surrender": "late"}, "4:3 6:1 T:6"),
    (FreeBet, TWO_HANDS | FIRST_BET_ONLY, "A:2 9:3 T:5"),
    (FreeBet, {"max_hands": 3} | NO_PEEK, "A:4 T:10"),
    (FreeBet, {"max_hands": 4}, "8:6 T:9"),
    (games.FreeHandsNeverResplit, {"max_hands": 4}, "9:6 T:8"),
]


def table(game, settings):
    return game(decks=4, **settings | ({"insurance": False} if issubclass(game, Rules) else {}))


def name_of(value):
    return getattr(value, "__name__", "")


@pytest.mark.parametrize(("game", "settings", "shoe"), TABLES, ids=name_of)
def test_best_play_and_any_chart_win_what_they_do_in_the_game(game, settings, shoe):
    rules, shoe, rng = table(game, settings), tiny_shoe(shoe), Random(len(shoe))
    chart = random_chart(rng, rules, [f"{row} doubled" for row in HARD_ROWS[::2]])
    walk = check_best_play(rules, shoe)
    by_chart = Walk(rules, shoe, following(chart.action))

    assert house_edge(rules, shoe, strategy=chart) == exactly(by_chart.house_edge)
    assert max(each.view.hand_count for each in walk.decisions) > 1 or rules.most_hands == 1


@pytest.mark.parametrize("resplits", [lambda hand: hand.is_free, lambda hand: not hand.is_free])
def test_kept_and_free_hands_may_resplit_differently(resplits):
    def policy(hand, _up, legal):
        if Action.SPLIT in legal and hand.score < 20 and (not hand.is_split or resplits(hand)):
            return Action.SPLIT
        return Action.DOUBLE if hand.is_free and Action.DOUBLE in legal else Action.STAND

    rules, shoe = table(FreeBet, {}), tiny_shoe("9:6 T:8")
    walk = Walk(rules, shoe, following(policy))

    assert house_edge(rules, shoe, strategy=policy) == exactly(walk.house_edge)
    assert max(each.view.hand_count for each in walk.decisions) == 4


def test_a_free_hands_moves_are_priced_by_what_they_add_to_the_round():
    walk = Walk(table(FreeBet, TWO_HANDS | NO_PEEK), tiny_shoe("A:1 5:3 T:6"), every_move)
    free = [each for each in walk.decisions if each.view.hand.is_free]

    assert free
    for decision in free[:: len(free) // 20]:
        ev = view_odds(decision.view).ev
        rest_of_round = [decision.ev[move] - ev[move] for move in decision.view.legal_actions]
        assert max(rest_of_round) == exactly(min(rest_of_round))


def test_a_seat_with_no_spare_money_still_makes_free_moves():
    check_best_play(table(FreeBet, {"max_hands": 3}), tiny_shoe("5:4 T:9"), bankroll=BET)


def test_a_seat_redoubles_only_as_far_as_its_money_goes():
    rules, shoe = table(games.Redoubles, ONE_HAND), tiny_shoe("3:2 5:1 T:4")
    walk = check_best_play(rules, shoe, bankroll=3 * BET)

    assert walk.house_edge > house_edge(rules, shoe)


@pytest.mark.parametrize(
    ("game", "settings", "reason"),
    [
        (games.HeartsWin, {}, "no suits"),
        (games.SuitedPairsWin, {}, "split turns on suits"),
        (games.BustsTie, {}, "paid by the dealer's total"),
        (games.LongNaturals, {}, "more than two cards"),
        (games.NaturalTakesTwo, NO_PEEK, "share a limit"),
        (games.WinsOn21, FIRST_BET_ONLY, "share a limit"),
        (games.LosesOneBet, {}, "limit on losses"),
        (games.Dithers, {}, "come back to terms"),
        (games.RaisesThenSplits, {}, "split after another move"),
        (games.OffersToStand, {}, "offer of a stand"),
    ],
    ids=name_of,
)
def test_a_rule_that_it_refuses_still_has_a_chart_for_a_bot(game, settings, reason):
    rules, notes = game(**settings), []
    for figure in (house_edge, basic_chart, lambda rules: odds(rules, "T 6", "T")):
        with pytest.raises(UnmodelledRuleError, match=reason):
            figure(rules)

    plan = make_strategy(rules, PlanOptions(), notes.append)
    assert plan.chart == playable_chart(rules)
    assert len(notes) == 1 and reason in notes[0] and "may not be the best" in notes[0]


def test_the_shoe_is_made_of_the_games_own_deck():
    assert house_edge(games.NoTens) == exactly(house_edge(Rules(), [24] * 9 + [0]))
    with pytest.raises(InputError, match="holds 0"):
        odds(games.NoTens, "T 6", "5")


def test_a_dealer_who_draws_further_needs_a_larger_shoe():
    class Greedy(Rules):
        def dealer_hits(self, hand):
            return hand.score < 21

    shoe = tiny_shoe("A:1 T:4")
    assert house_edge(Rules(max_hands=1), shoe) < 0
    with pytest.raises(InputError, match="too small"):
        house_edge(Greedy(max_hands=1), shoe)


def test_a_users_class_does_not_get_the_figures_of_a_game_with_its_name():
    class Twin(games.TiesLose):
        name = "casino"

    assert basic_edge(Twin()) > basic_edge(Rules()) + 0.05
    assert basic_chart(Twin) != basic_chart("casino")


@pytest.mark.parametrize(
    ("rules", "longest"),
    [
        (FreeBet(), 2),
        (FreeBet(double_any_cards=True), 3),
        (games.Bonuses(), 4),
        (games.MustHit(), 2),
        (games.SurrenderAnyTime(), 2),
        (games.MovesByUpCard(), 2),
        (games.NoTens(), 2),
        (games.Pontoonish(decks=6), 2),
    ],
    ids=str,
)
def test_a_chart_is_close_behind_best_play_with_the_rows_that_the_game_needs(rules, longest):
    chart = basic_chart(rules)

    assert -1e-12 < basic_edge(rules) - house_edge(rules) < (0.002 if longest > 3 else 0.0005)
    assert chart.most_cards == longest
    assert any(map(is_free_row, chart.rows)) == isinstance(rules, FreeBet)


def test_a_chart_never_stands_where_the_game_forbids_it():
    assert basic_chart(games.MustHit).code("H13", 5) == "H"


def test_a_free_double_is_no_reason_to_pay_for_one():
    chart, moves = basic_chart("free-bet DAN"), (Action.HIT, Action.STAND, Action.DOUBLE)
    plays = [chart.action(Hand.parse(cards), 10, moves) for cards in ("5 4", "2 3 4")]

    assert plays == [Action.DOUBLE, Action.HIT]


def test_a_free_hand_has_its_own_rows():
    chart, moves = basic_chart("free-bet"), (Action.HIT, Action.STAND)
    paid = HandInPlay.parse("8 9")

    assert chart.action(paid, 8, moves) is Action.STAND
    assert chart.action(paid.changed(stake=0, free=1), 8, moves) is Action.HIT
    assert "P8 free" in chart.rows and "P10 free" not in chart.rows


def test_mimicking_the_dealer_asks_the_dealer():
    chart = load_strategy("mimic-dealer", games.OddDealer())

    assert [chart.code(row, 5) for row in ("H18", "S18", "P9", "H19")] == ["H", "H", "H", "S"]


def test_a_users_own_option_is_among_the_changes():
    class Generous(Variant):
        tie_pays: int = option(0, "A tie pays", values=(0, 1))

        def showdown(self, hand, dealer):
            is_tie = hand.score == dealer.score
            return games.win(self.tie_pays) if is_tie else super().showdown(hand, dealer)

    changes = rule_changes(Generous(), (4,) * 9 + (16,), lambda _rules: None)

    assert changes == [("tie_pays", 1, exactly(house_edge(Generous(tie_pays=1))))]
