"""Rules that no casino has, each added to the game in one place.

Given a rule's name and a chart file, this prints the house edge by the game and by each engine. It
is a process of its own, so that no table worked out for the real rules is left in a cache.
"""

import json
import sys
from dataclasses import replace
from decimal import Decimal

from blackjack import Hand, Outcome, Rules
from blackjack.analysis import basic_chart, house_edge
from blackjack.game.rules import settlement
from blackjack.game.rules.modelling import UnmodelledRuleError
from blackjack.simulation import simulate
from blackjack.strategy.plan import Plan
from tests.analysis.brute_force import Walk
from tests.simulation.engines import scenario_of
from tests.simulation.test_kernel import check_shoe


def at_the_showdown(outcome, applies):
    usual = settlement._showdown
    settlement._showdown = lambda rules, hand, dealer: (
        outcome if applies(hand, dealer) else usual(rules, hand, dealer)
    )


def before_the_draw(outcome, applies):
    usual = settlement._before_the_draw
    settlement._before_the_draw = lambda hand, dealer_has_natural: (
        outcome if applies(hand) else usual(hand, dealer_has_natural)
    )


def suited_pairs_of_tens_are_naturals():
    usual = Rules.is_natural
    Rules.is_natural = lambda rules, hand: usual(rules, hand) or hand == Hand.parse("TS TS")


def the_dealer_stands_on_hard_16():
    usual = Rules.dealer_hits
    Rules.dealer_hits = lambda rules, hand: usual(rules, hand) and hand.total != "16"


RULES = {
    "23 pushes": lambda: at_the_showdown(Outcome.PUSH, lambda _, dealer: dealer.total == 23),
    "ties lose": lambda: at_the_showdown(Outcome.LOSE, lambda h, dealer: h.total == dealer.total),
    "a doubled 21 is a blackjack": lambda: before_the_draw(
        Outcome.BLACKJACK, lambda hand: hand.doubled and hand.total == 21
    ),
    "a win pays 21 to 20": lambda: settlement._PAYOUTS.update({Outcome.WIN: Decimal("1.05")}),
    "the dealer stands on hard 16": the_dealer_stands_on_hard_16,
    "two tens of spades are a blackjack": suited_pairs_of_tens_are_naturals,
}


TABLE = Rules.parse("casino CSM SP2 insurance=false")
TINY_SHOE = (1, 0, 0, 0, 1, 2, 1, 0, 0, 4)


def by_the_game(chart):
    def follow(view):
        return [chart.action(view.hand, view.up_card.points, view.legal_actions)]

    return Walk(replace(TABLE, max_hands=1), TINY_SHOE, follow).house_edge


def by_the_analyser(chart):
    tiny = house_edge(replace(TABLE, max_hands=1), TINY_SHOE, strategy=chart)
    return {"tiny": tiny, "full": house_edge(TABLE, strategy=chart)}


def by_the_simulator(chart, chart_file):
    """It also plays some shoes beside the game, round by round."""
    scenario = scenario_of(replace(TABLE, penetration=0.75), Plan(chart))
    for key in range(10):
        check_shoe(scenario, key)
    run = simulate(TABLE, strategy=chart_file, rounds=100_000, seed=1, workers=1)
    return {"full": -run.ev_per_round, "error": run.std_error}


def unless_refused(engine, *arguments):
    try:
        return engine(*arguments)
    except UnmodelledRuleError:
        return None


if __name__ == "__main__":
    name, chart_file = sys.argv[1:]
    chart = basic_chart("casino")  # a stored one, which no engine has a hand in
    RULES[name]()
    found = {
        "game": by_the_game(chart),
        "analyser": unless_refused(by_the_analyser, chart),
        "simulator": unless_refused(by_the_simulator, chart, chart_file),
    }
    print(json.dumps(found))
