import numpy as np
import pytest

from blackjack import Action, Rules
from blackjack.analysis import basic_chart, house_edge
from blackjack.analysis.edge import policy_edge
from blackjack.analysis.model import model_of
from blackjack.analysis.solution import Solution
from blackjack.game.errors import IllegalActionError, InputError

CASINO = Rules()
CLASSIC = Rules.parse("classic")


def test_a_strategy_is_a_name_a_chart_or_a_path(tmp_path):
    chart = basic_chart(CLASSIC)
    path = tmp_path / "mine.csv"
    path.write_text(chart.to_csv())

    assert len({house_edge(CLASSIC, strategy=each) for each in ("basic", chart, path)}) == 1


def test_a_function_and_its_chart_have_one_edge():
    def under_19(hand, _up, _legal):
        return Action.HIT if hand.score < 19 else Action.STAND

    assert policy_edge(CLASSIC, under_19) == house_edge(CLASSIC, strategy="under-19")


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalActionError, match="cannot play 'double'"):
        policy_edge(CLASSIC, lambda *_: Action.DOUBLE)


def test_a_shoe_may_be_any_ten_integers():
    assert house_edge(CLASSIC, np.array([4] * 9 + [16])) == house_edge(CLASSIC)


@pytest.mark.parametrize("strategy", [{"H16": "S"}, 17, ["basic"], b"basic"])
def test_a_strategy_of_the_wrong_type_is_refused(strategy):
    with pytest.raises(InputError, match=f"not the {type(strategy).__name__}"):
        house_edge(CASINO, strategy=strategy)


def test_a_policy_may_count_its_cards_and_is_asked_about_early_surrender():
    rules = Rules.parse("2D 5CC ES DAN NDAS")
    chart = basic_chart(rules)

    assert policy_edge(rules, chart.action) == policy_edge(rules, chart)


def test_fractional_counts_give_an_edge_between_those_of_the_whole_ones():
    low, middle, high = (
        Solution(model_of(CASINO), (24, 24, 24, 24, fives, 24, 24, 24, 24, 96)).house_edge()
        for fives in (20, 20.5, 21)
    )
    assert middle == pytest.approx((low + high) / 2, abs=(high - low) / 100)


def test_in_a_shoe_of_tens_every_round_is_a_push():
    assert house_edge(CASINO, [0] * 9 + [14]) == pytest.approx(0, abs=1e-13)


def test_the_edge_settles_as_the_shoe_grows_without_end():
    large, larger = (house_edge(CLASSIC, [size] * 9 + [4 * size]) for size in (100_000, 250_000))

    assert large == pytest.approx(larger, abs=1e-6)


@pytest.mark.parametrize(
    ("shoe", "message"),
    [
        ([4] * 9, "ten counts, not 9"),
        (52, "ten counts, not the int"),
        (dict.fromkeys(range(1, 11), 24), "not the dict"),
        (set(range(20, 30)), "not the set"),
        (b"4444444444", "not the bytes"),
        (np.array(52), "not the ndarray"),
        ([True] * 10, "aces must be a whole number"),
        ([4] * 9 + [-1], "ten-value cards cannot be negative"),
        ([4.5] + [4] * 9, "aces must be a whole number"),
        ([4] * 9 + [10**30], "1,000,000 at most"),
        ([0] * 10, "too small"),
        ([0] * 9 + [13], "too small"),  # three busts of 30, a 20 that hits, and the dealer's two
    ],
)
def test_bad_shoes_are_refused(shoe, message):
    with pytest.raises(InputError, match=message):
        house_edge(CASINO, shoe)
