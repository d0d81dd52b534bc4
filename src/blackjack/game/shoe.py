"""The dealer's shoe: decks, a cut card and the discard tray."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from blackjack.game.cards import Card
from blackjack.game.deck import Deck
from blackjack.game.variant import Variant


class Layout(NamedTuple):
    """Every card's place between rounds: enough to deal the next round again exactly."""

    cards: tuple[Card, ...]  # top first
    discards: tuple[Card, ...] = ()
    refill: tuple[Card, ...] | None = None  # the discards' order, should the shoe run dry


class Shoe(Deck):
    """A deck that keeps its discards, and is due a shuffle once `cut` cards are among them."""

    def __init__(self, layout: Layout, *, cut: int, rng: Random | None = None) -> None:
        super().__init__(layout.cards, rng=rng)
        self.discards = layout.discards  # the cards of finished rounds, all of which were shown
        self._refill = layout.refill
        self._cut = cut
        self._ran_dry = False

    @classmethod
    def shuffled(cls, rules: Variant, rng: Random | None = None) -> Shoe:
        shoe = cls(Layout(rules.deck() * rules.decks), cut=cut_position(rules), rng=rng)
        shoe.shuffle()
        return shoe

    @property
    def needs_shuffle(self) -> bool:
        return self._ran_dry or len(self.discards) >= self._cut

    def shuffle(self) -> None:
        """Take the discards back and shuffle everything."""
        self._cards += self.discards
        self.discards, self._refill, self._ran_dry = (), None, False
        super().shuffle()

    def discard(self, cards: Iterable[Card]) -> None:
        self.discards += tuple(cards)
        self._refill = None

    def arrange(self, cards: Iterable[Card]) -> None:
        """Let these be the cards to come, top first."""
        self._cards = list(cards)[::-1]

    def layout(self) -> Layout:
        """Return where the cards are. It settles the order of a refill, so that a replay agrees."""
        return Layout(tuple(self), self.discards, self._refill_order())

    def _refill_order(self) -> tuple[Card, ...]:
        if self._refill is None:
            pile = Deck(self.discards, rng=self._rng)
            pile.shuffle()
            self._refill = tuple(pile)
        return self._refill

    def _run_out(self) -> None:
        """Refill from the discards. Cards on the table stay where they are."""
        self._ran_dry = True
        self.arrange(self._refill_order())
        self.discards, self._refill = (), None
        if not self._cards:
            super()._run_out()


def cut_position(rules: Variant) -> int:
    """Return how many cards are dealt before the shoe is due a shuffle."""
    return round(rules.shoe_size * rules.penetration)
