import dataclasses
import itertools

import pytest

from blackjack import Card, Hand, InputError, Rank, Suit
from blackjack.game.card_text import read_codes


@pytest.mark.parametrize("text", ["TH", "th", "10h", "10♥", "T♡", "10♥\ufe0f", " tH "])
def test_a_card_is_read_as_people_write_it(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "1", "11", "AX", "AS2", "joker", "\x1b[31m"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(InputError, match="is not a card") as error:
        Card.parse(text)
    assert "\x1b" not in str(error.value)


def test_a_list_is_split_by_commas_or_spaces():
    assert read_codes("a, 10d  k") == ["A", "TD", "K"]


def test_points():
    assert [rank.points for rank in Rank] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


def test_a_card_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Card.parse("AS").rank = Rank.TWO


def test_a_card_face_down_tells_nothing_until_it_is_shown():
    ace, two = Card.parse("AS").hide(), Card.parse("2H").hide()
    assert (ace.rank, ace.suit) == ("hidden", "hidden")
    assert (str(ace), repr(ace)) == (str(two), repr(two))
    assert ace != Card.parse("AS").hide()
    assert ace.hide().show().show() == Card.parse("AS")


def test_the_score_is_the_best_of_all_ways_to_count_the_aces():
    for size in range(1, 7):
        for ranks in itertools.combinations_with_replacement("A23456789K", size):
            hand = Hand.parse(" ".join(ranks))
            lowest = sum(card.points for card in hand)
            totals = [lowest + 10 * raised for raised in range(ranks.count("A") + 1)]
            best = max((total for total in totals if total <= 21), default=lowest)
            assert (hand.score, hand.is_soft, hand.is_bust) == (best, best > lowest, best > 21)


@pytest.mark.parametrize(
    ("cards", "text"),
    [("AS 6H", "A♠ 6♥ (soft 17)"), ("TD 9C 5S", "10♦ 9♣ 5♠ (24, bust)"), ("", "no cards")],
)
def test_a_hand_reads_well(cards, text):
    hand = Hand.parse(cards)
    assert str(hand) == text
    assert eval(repr(hand)) == hand


def test_taking_a_card_leaves_the_old_hand_as_it_was():
    before = Hand.parse("T 6")
    assert (before.plus(Card.parse("5")).score, before.score) == (21, 16)


@pytest.mark.parametrize(("cards", "is_pair"), [("K T", True), ("A T", False), ("4 4 4", False)])
def test_a_pair_is_two_cards_of_equal_value(cards, is_pair):
    assert Hand.parse(cards).is_pair is is_pair


def test_hearts_and_diamonds_are_red():
    assert [suit for suit in Suit if suit.is_red] == [Suit.HEARTS, Suit.DIAMONDS]


def test_hands_are_equal_if_their_cards_are():
    assert Hand.parse("AS 6H") == Hand.parse("as, 6h") != Hand.parse("AS 6D")
    assert Hand.parse("AS 6H") != "AS 6H"
