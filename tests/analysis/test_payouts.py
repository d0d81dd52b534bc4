"""The analyser follows a made-up rule that is added to the game, or refuses it."""

from decimal import Decimal

import pytest
from hypothesis import given, settings

from blackjack import Outcome, Rules
from blackjack.analysis import decision, house_edge, moves, odds, payouts, showdown
from blackjack.analysis.examples import OF_EVERY_HAND
from blackjack.analysis.hands import BUST, HANDS
from blackjack.game import payment
from blackjack.variants.graph import UnmodelledRuleError
from blackjack.variants.legacy import modelling, settlement
from blackjack.variants.legacy import moves as game_moves
from blackjack.variants.legacy.moves import legal_actions
from blackjack.variants.legacy.settlement import dealer_ending_of, ending_of
from tests.analysis.brute_force import Walk
from tests.strategies import every_rule

SHOE = (2, 0, 0, 0, 2, 1, 0, 0, 0, 4)
before_the_draw = settlement._before_the_draw


def forget_the_answers():
    for module in (payment, game_moves, modelling, payouts, showdown, moves, decision):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


@pytest.fixture
def add_rule(monkeypatch):
    def add(change):
        monkeypatch.setattr(*change)
        forget_the_answers()

    yield add
    forget_the_answers()


def unless(condition, outcome):
    """The usual verdicts before the draw, with one exception."""
    return lambda hand, dealer_has_natural: (
        outcome
        if condition(hand, dealer_has_natural)
        else before_the_draw(hand, dealer_has_natural)
    )


ALWAYS_21 = settlement, "_before_the_draw", unless(lambda hand, _: hand.total == 21, Outcome.WIN)


def pays(outcome, amount):
    return settlement, "_PAYOUTS", settlement._PAYOUTS | {outcome: Decimal(amount)}


@pytest.mark.parametrize(
    ("rules", "change"),
    [
        ("LS", ALWAYS_21),
        ("ENHC", ALWAYS_21),
        ("ES", pays(Outcome.SURRENDER, "-0.2")),
        ("OBO", pays(Outcome.WIN, "1.1")),
        ("ENHC", pays(Outcome.LOSE, "-0.9")),
        ("PEEK", (Rules, "dealer_hits", lambda _, hand: hand.score < 16)),
        ("PEEK", (Rules, "peeks_under", lambda _, up: up == 1)),
    ],
)
def test_a_rule_that_it_can_follow(rules, change, add_rule):
    rules = Rules.parse(rules, max_hands=1, insurance=False)
    usual = house_edge(rules, SHOE)
    add_rule(change)
    edge = Walk(rules, SHOE, lambda view: view.legal_actions).house_edge

    assert edge != pytest.approx(usual)
    assert house_edge(rules, SHOE) == pytest.approx(edge, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "change", "reason"),
    [
        ("casino", pays(Outcome.BUST, "-0.5"), "a bust hand"),
        ("casino", pays(Outcome.LOSE, "-0.9"), "does not just win"),
        ("OBO", ALWAYS_21, "does not just win"),
        ("ENHC", (settlement, "loss_limit", lambda *_: Decimal(2)), "not paid one by one"),
        ("casino", (Rules, "dealer_hits", lambda _, hand: hand.score != 21), "draws to a bust"),
        (
            "casino",
            (Rules, "is_natural", lambda _, hand: hand.score == 21 and len(hand) < 4),
            "not just an ace and a ten",
        ),
        (
            "casino",
            (settlement, "_before_the_draw", unless(lambda hand, _: hand.doubled, Outcome.WIN)),
            "twice the bet",
        ),
    ],
)
def test_a_rule_that_it_refuses(rules, change, reason, add_rule):
    add_rule(change)

    with pytest.raises(UnmodelledRuleError, match=reason):
        house_edge(rules)
    with pytest.raises(UnmodelledRuleError, match=reason):
        odds(rules, "T 6", "T")


@settings(max_examples=4)
@given(every_rule())
def test_the_game_treats_every_hand_as_it_does_its_example(rules):
    """If not, a new rule looks at the cards of long hands, and `examples` must tell them apart."""

    def answers(hand):
        endings = ending_of(rules, hand), dealer_ending_of(rules, hand)
        return endings, rules.dealer_hits(hand), legal_actions(rules, hand, 10)

    expected = list(map(answers, OF_EVERY_HAND.hands))
    for number in range(BUST):
        assert answers(HANDS[number]) == expected[OF_EVERY_HAND.example_of[number]]
