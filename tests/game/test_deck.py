import random
from collections import Counter
from math import factorial, sqrt

import pytest

from blackjack import Card, Deck, Hand, InputError, Rules
from blackjack.game.deck import FULL_DECK, OutOfCardsError
from blackjack.game.shoe import Layout, Shoe
from blackjack.game.stacking import stack_shoe


class SwapsWithAnyCard(Deck):
    """The usual mistake: n**n ways to choose do not divide evenly among n! orders."""

    def shuffle(self):
        for place in range(len(self)):
            other = self._rng.randrange(len(self))
            self._cards[place], self._cards[other] = self._cards[other], self._cards[place]


class NeverLeavesACard(Deck):
    """Fisher-Yates, off by one."""

    def shuffle(self):
        for place in range(len(self) - 1, 0, -1):
            other = self._rng.randrange(place)
            self._cards[place], self._cards[other] = self._cards[other], self._cards[place]


def looks_uniform(counts, cells):
    """Pearson's chi-squared, within five standard deviations of its mean."""
    expected = counts.total() / cells
    observed = [*counts.values(), *[0] * (cells - len(counts))]
    statistic = sum((count - expected) ** 2 / expected for count in observed)
    return statistic < cells + 5 * sqrt(2 * cells)


def shuffles(kind, cards, times):
    rng = random.Random(1)
    for _ in range(times):
        deck = kind(cards, rng=rng)
        deck.shuffle()
        yield tuple(deck)


KINDS = [(Deck, True), (SwapsWithAnyCard, False), (NeverLeavesACard, False)]


@pytest.mark.parametrize(("kind", "is_fair"), KINDS)
def test_every_order_of_four_cards_is_equally_likely(kind, is_fair):
    assert looks_uniform(Counter(shuffles(kind, range(4), 12_000)), factorial(4)) is is_fair


@pytest.mark.parametrize(("kind", "is_fair"), KINDS)
def test_each_of_52_cards_is_equally_likely_in_each_place(kind, is_fair):
    places = Counter(pair for order in shuffles(kind, range(52), 6000) for pair in enumerate(order))
    assert looks_uniform(places, 52 * 52) is is_fair


def test_a_random_card_comes_from_anywhere():
    rng = random.Random(1)
    assert looks_uniform(Counter(Deck(rng=rng).draw_random() for _ in range(5000)), 52)


@pytest.mark.parametrize("take", [Deck.draw, Deck.draw_random])
def test_a_deck_gives_each_card_once_and_then_says_it_is_empty(take):
    deck = Deck()
    deck.shuffle()
    assert len({take(deck) for _ in range(52)}) == 52
    with pytest.raises(OutOfCardsError):
        take(deck)


def test_the_first_card_given_is_the_top():
    assert Deck(Hand.parse("2H 3C")).draw() == Card.parse("2H")


def test_an_unseeded_shuffle_does_not_use_the_global_generator():
    def order():
        random.seed(1)
        return list(Shoe.shuffled(Rules()))

    assert order() != order()


def test_stacking_moves_cards_and_adds_none():
    shoe = Shoe.shuffled(Rules(decks=1), random.Random(1))
    stack_shoe(shoe, "A A A AS 10d")
    assert Counter(shoe) == Counter(FULL_DECK)
    top = [shoe.draw().code for _ in range(5)]
    assert sorted(top[:3]) == ["AC", "AD", "AH"]
    assert top[3:] == ["AS", "TD"]


@pytest.mark.parametrize(("cards", "held"), [("A A A A A", 4), ("KH kh", 1), ("2S 2 2 2 2", 4)])
def test_cards_that_the_shoe_does_not_hold_are_refused(cards, held):
    shoe = Shoe.shuffled(Rules(decks=1))
    before = list(shoe)
    with pytest.raises(InputError, match=f"holds {held}"):
        stack_shoe(shoe, cards)
    assert list(shoe) == before


def test_a_layout_deals_the_same_cards_again_even_past_a_refill():
    shoe = Shoe(Layout(FULL_DECK[:2], FULL_DECK[2:30]), cut=52)
    copy = Shoe(shoe.layout(), cut=52)
    assert copy.discards == FULL_DECK[2:30]  # their order does not give the refill away
    dealt = [shoe.draw() for _ in range(30)]
    assert dealt == [copy.draw() for _ in range(30)]
    assert dealt != list(FULL_DECK[:30])
    assert shoe.needs_shuffle
