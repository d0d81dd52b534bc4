import math
from collections import defaultdict

import pytest
from hypothesis import given, settings

from blackjack import Action, Rules
from blackjack.strategy.indices import hi_lo_indices
from blackjack.training.advice import Advice
from blackjack.training.cells import Cell
from blackjack.training.drills import DrillOptions, make_drill
from blackjack.training.progress import Memory
from blackjack.ui.words.drills import tray_lines
from tests.strategies import any_rules


def drill(kind, rules="casino", memories=None, seed=1, **options):
    rules = Rules.parse(rules) if isinstance(rules, str) else rules
    return make_drill(DrillOptions(kind=kind, rules=rules, seed=seed, **options), memories or {})


def hands(asking, count):
    """Questions, each answered as the coach advises."""
    for _ in range(count):
        question = asking.ask()
        mark = question.mark(Advice(question.view, question.true_count).action)
        assert mark.is_right
        asking.learn(mark)
        yield question


@settings(max_examples=6)
@given(any_rules())
def test_any_rules_give_hands_with_a_choice(rules):
    for kind in ("strategy", "deviations"):
        for question in hands(drill(kind, rules), 40):
            view = question.view
            assert len(view.legal_actions) >= 2
            assert Advice(view, question.true_count).action in view.legal_actions
            assert len(set(view.seen)) == len(view.seen)


@pytest.mark.parametrize("only", ["hard", "soft", "pairs"])
def test_only_keeps_to_one_section(only):
    for question in hands(drill("strategy", only=only), 150):
        hand = question.view.hand
        assert only == ("pairs" if hand.is_pair else "soft" if hand.is_soft else "hard")


def test_a_missed_double_comes_back_as_a_hand_that_can_double():
    memories = {Cell("H11", 10): Memory().after(Action.HIT)}
    for seed in range(30):
        assert not drill("strategy", "casino", memories, seed).ask().mark(Action.HIT).is_right


def test_deviations_fall_on_both_sides_of_every_index():
    moves = defaultdict(set)
    for question in hands(drill("deviations", "strip"), 300):
        advice = Advice(question.view, question.true_count)
        assert abs(question.true_count - advice.index.count) <= 2
        moves[advice.index].add(advice.action)
    indices = hi_lo_indices(Rules.parse("strip"))
    assert moves == {index: {index.below, index.at_or_above} for index in indices}


def test_a_missed_deviation_comes_back_soon():
    asking = drill("deviations")
    missed = asking.ask()
    advice = Advice(missed.view, missed.true_count)
    asking.learn(missed.mark(next(m for m in missed.view.legal_actions if m is not advice.action)))
    assert advice.index in [Advice(q.view, q.true_count).index for q in hands(asking, 3)]


def test_cards_are_marked_by_their_hi_lo_count():
    question = drill("count", cards=11, group=3).ask()
    count = sum((2 <= c.points <= 6) - (c.points in (1, 10)) for c in question.cards)
    assert [len(group) for group in question.groups] == [3, 3, 3, 2]
    assert question.mark(count, 5).is_right
    assert not question.mark(count + 1, 5).is_right
    assert question.mark(count, 5).seconds is None


def test_a_countdown_is_timed_and_cannot_be_answered_without_counting():
    asking = drill("count", countdown=True)
    questions = [asking.ask() for _ in range(20)]
    assert all(48 <= len(set(each.cards)) == len(each.cards) < 52 for each in questions)
    assert len({each.mark(0, 30).best for each in questions}) > 2
    assert questions[0].mark(0, 30).seconds == 30


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_true_count_can_be_read_from_the_picture(decks):
    asking = drill("true-count", f"{decks}D")
    for _ in range(30):
        question = asking.ask()
        levels = tray_lines(question)[:-1]
        left = decks * sum("▒" not in level for level in levels) / len(levels)
        assert 0 < left < decks
        assert question.mark(math.floor(question.running / left)).is_right
