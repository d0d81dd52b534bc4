"""The worth of every move of every hand against every up card, for one shoe."""

from collections.abc import Collection
from copy import copy
from functools import lru_cache, partial
from math import inf
from typing import Final, NamedTuple, Self

import numpy as np

from blackjack.analysis.hands import (
    BUST,
    COUNTS,
    DEALS,
    DEALT,
    PAIRS,
    Flags,
    Floats,
    Ints,
)
from blackjack.analysis.model import MOVES, Layer, Model, OfferTable, Shape
from blackjack.analysis.policy import NO_MOVE, Choices, MoveTable
from blackjack.analysis.shoes import Shares, SuitCounts
from blackjack.analysis.showdown import Showdown, paid
from blackjack.analysis.splits import Split, split_wins
from blackjack.analysis.suits import Suits
from blackjack.game.cards import Card
from blackjack.game.hand_in_play import Terms

_ROUNDING: Final = 1e-13  # moves this close are tied, and the one that comes first is played


class _Play(NamedTuple):
    returns: Floats  # [hand, up]
    choices: Choices


class Dealt(NamedTuple):
    wins: Floats  # [dealt hand, up]
    is_split: Flags  # [pair, up]


class Solution:
    """Best play by composition, or the `fixed` moves of a strategy.

    Its figures are net wins times the chance of the cards, without the rounds that a peek ends.
    For an EV, divide by the chance of what is known. `spare` is how many more initial bets the
    seat can put up. With `only_up`, no figure for another up card has a meaning.

    Best play treats a split hand as it would the same cards on the same terms with no other hand
    at the table, and resplits whenever it may. This is the method known as CDZ-. Whether a pair is
    split never turns on its suits. The figures are for one spot, with no swap.
    """

    def __init__(
        self, model: Model, shoe: Shares, fixed: MoveTable | None = None, only_up: int | None = None
    ) -> None:
        self.model, self.shoe, self._fixed, self._rows = model, shoe, fixed, model.rows
        self.suits = _suits(model, model.graph.suit_counts)
        self.showdown = Showdown(model, shoe, only_up)
        self._chances = self.showdown.chances
        self._rounding = _ROUNDING * np.einsum("hcu->hu", self._chances[:, : model.payouts.early])
        self._before_peek = self.showdown.before_peek(COUNTS[DEALT])
        self._plays: dict[tuple[Terms, float], _Play] = {}
        self._dealt: dict[Layer, Dealt] = {}

    def played_by(self, fixed: MoveTable) -> Self:
        """Return the solution of the same shoe for these moves, which shares the slowest work."""
        other = copy(self)
        other._fixed, other._plays, other._dealt = fixed, {}, {}
        return other

    def with_suits(self, counts: SuitCounts) -> Self:
        """Return the solution for a hand that is drawn from cards of these suits."""
        other = copy(self)
        other.suits, other._plays, other._dealt = _suits(self.model, counts), {}, {}
        return other

    def house_edge(self) -> float:
        return -float(self.wins_by_up().sum())

    def wins_by_up(self) -> Floats:
        """Return `[up]`: each up card's share of what a round wins. Insurance is never taken."""
        peeked = self.suits.averaged(self.peeked(self._rows.dealt))
        shares: Floats = DEALS @ (self.dealt_wins(self.model.dealt).wins + peeked)
        return shares

    def dealt_wins(self, layer: Layer) -> Dealt:
        """Return what each hand of two cards wins on these terms, whatever its suits."""
        if layer in self._dealt:
            return self._dealt[layer]
        hands, fixed = self._rows.dealt, self._fixed
        wins = self._net(layer, hands, self._play(layer, inf).returns[hands])
        surrender = self.early_surrender(hands)
        if fixed:
            wins = self.suits.averaged(np.where(fixed.surrenders, surrender, wins))
            chosen = [(pair, up) for terms, pair, up in fixed.splits if terms == layer.terms]
            splits = self.split_wins(layer, only=chosen)
            is_split = np.isfinite(splits) & ~fixed.surrenders[PAIRS]
        else:
            wins = self.suits.averaged(np.maximum(wins, surrender))
            cannot_stay = self.choices(layer)[PAIRS] == NO_MOVE
            to_beat = np.where(cannot_stay, surrender[PAIRS], wins[PAIRS])
            splits = self.split_wins(layer, to_beat=to_beat)
            is_split = splits > to_beat
            wins[PAIRS] = np.where(np.isfinite(splits), to_beat, wins[PAIRS])
        wins[PAIRS] = np.where(is_split, splits, wins[PAIRS])
        return self._dealt.setdefault(layer, Dealt(wins, is_split))

    def move_wins(self, layer: Layer, hands: Ints, spare: float = inf) -> Floats:
        """Return `[move, hand, up]`, which is minus infinity for a split or an illegal move."""
        wins = np.full((len(MOVES), len(hands), len(self.model.graph.ups)), -inf)
        for shape, legal, _ in layer.branches:
            rows = np.flatnonzero(legal[hands].any(axis=1))
            if shape.cost <= spare and len(rows):
                figures = self.shape_wins(layer, shape, hands[rows], spare)
                wins[shape.move, rows] = np.where(
                    legal[hands[rows]], figures, wins[shape.move, rows]
                )
        return wins

    def shape_wins(self, layer: Layer, shape: Shape, hands: Ints, spare: float = inf) -> Floats:
        """Return `[hand, up]` for a move that leaves one hand, whether or not it is legal."""
        return self._net(layer, hands, self._returns(layer, shape, hands, spare))

    def split_wins(
        self,
        layer: Layer,
        hand_count: int | None = None,
        spare: float = inf,
        only: Collection[tuple[int, int]] | None = None,
        cards: tuple[Card, ...] = (),
        *,
        to_beat: Floats | None = None,
    ) -> Floats:
        """Return `[pair, up]`, which is minus infinity where the split is illegal or not wanted.

        The seat already holds `hand_count` hands, or else as few as it can on these terms. `only`
        has each pair and up card that is wanted, and `cards` is the one pair, if its suits matter.
        A split that falls short of `to_beat[pair, up]` may be given any figure that does.
        """
        fixed = self._fixed.splits if self._fixed else None
        splits = _splits(self.model, layer, hand_count or layer.fewest_hands, spare, fixed)
        wins = np.full((10, len(self.model.graph.ups)), -inf)
        pairs = paid(self._shared_loss(layer), self._chances[PAIRS])
        for left in (0, inf):
            wanted = {
                cell: split for cell, split in splits[left].items() if only is None or cell in only
            }
            choices = partial(self.choices, spare=left)
            needed = None if to_beat is None else to_beat - pairs
            figures = pairs + split_wins(self.showdown, wanted, choices, self.suits, cards, needed)
            for cell in wanted:
                wins[cell] = figures[cell]
        return wins

    def unsplit(self, hands: Ints = DEALT) -> Floats:
        """Return `[hand, up]`: what a hand as dealt wins if it is played out, and not split."""
        dealt = self.model.dealt
        return self._net(dealt, hands, self._play(dealt, inf).returns[hands])

    def peeked(self, hands: Ints = DEALT) -> Floats:
        """Return `[hand, up]`: what hands as dealt win in the rounds that a peek ends."""
        model, early = self.model, self.model.payouts.early
        wins = model.payouts.wins[model.dealt.ending[hands], 1:early]
        chances = self._before_peek[self._rows.hand[hands], 1:]
        figures: Floats = paid(wins, chances) * model.payouts.peeks
        return figures

    def early_surrender(self, hands: Ints = DEALT) -> Floats:
        """Return `[hand, up]`, less what is `peeked`, so that it compares with a move."""
        offer, values = self.model.surrender, self._rows.hand[hands]
        wins = self._offer_wins(offer)[values] - self.peeked(hands)
        return np.where(offer.asked[values], wins, -inf)

    def insurance(self) -> Floats:
        """Return `[dealt hand, up]`: what the bet wins, or 0 where it is not offered."""
        return self._offer_wins(self.model.insurance)

    def choices(self, layer: Layer, spare: float = inf) -> Choices:
        return self._play(layer, spare).choices

    def _offer_wins(self, offer: OfferTable) -> Floats:
        wins: Floats = np.einsum("chu,hcu->hu", offer.wins, self._before_peek)
        return wins

    def _shared_loss(self, layer: Layer) -> Floats:
        """Return `[column]`: what the hand's stake loses if it is split, and losses are limited."""
        return -np.minimum(self.model.payouts.limits, layer.terms.stake)

    def _net(self, layer: Layer, hands: Ints, returns: Floats) -> Floats:
        is_split = layer.terms in self.model.split_terms
        base = layer.bust + self._shared_loss(layer) if is_split else layer.bust
        return returns + paid(base, self._chances[hands])

    def _returns(self, layer: Layer, shape: Shape, hands: Ints | slice, spare: float) -> Floats:
        after = self.model.layers[shape.after[0]]
        if shape.ends_hand:
            later = self.showdown.ended(after)
        else:
            later = self._play(after, spare - shape.cost).returns
        returns = self._drawing(after, later, hands) if shape.takes_card else later[hands]
        if after is layer:
            return returns
        return returns + paid(after.bust - layer.bust, self._chances[hands])

    def _drawing(self, layer: Layer, returns: Floats, hands: Ints | slice) -> Floats:
        """Return `[hand, up]` for one more card, from the `returns` of the hands that it makes."""
        rows = self._rows
        drawn: Floats = returns.take(rows.plus[hands].T, axis=0).sum(axis=0)
        if len(rows.twins) and len(suited := np.flatnonzero(rows.every[hands] > BUST)):
            twins = rows.every[hands][suited] - BUST - 1
            gains = returns[rows.in_suit[twins]] - returns[rows.plus[rows.twins[twins]]]
            drawn[suited] += paid(self.suits.follows[twins], gains)
        if layer.odd_busts is not None:
            drawn += self.showdown.odd_busts(layer, rows.every[hands])
        return drawn

    def _play(self, layer: Layer, spare: float) -> _Play:
        if (layer.terms, spare) not in self._plays:
            self._plays[layer.terms, spare] = self._work_backwards(layer, spare)
        return self._plays[layer.terms, spare]

    def _work_backwards(self, layer: Layer, spare: float) -> _Play:
        """Go from the longest hands down, as a hit is worth what the hands that it makes are."""
        standing = self.showdown.ended(layer)
        best = standing.copy()
        fixed = self._fixed.choices.get(layer.terms) if self._fixed else None
        choices = np.full(best.shape, NO_MOVE, np.int8) if fixed is None else fixed
        to_beat = np.full(best.shape, -inf)

        def consider(number: int, hands: slice, returns: Floats) -> None:
            shape, legal, _ = layer.branches[number]
            if fixed is None:
                score = returns - shape.move * self._rounding[hands]
                takes = legal[hands] & (score > to_beat[hands])
                np.copyto(to_beat[hands], score, where=takes)
                np.copyto(choices[hands], number, where=takes)
            else:
                takes = choices[hands] == number
            np.copyto(best[hands], returns, where=takes)

        hits = []
        for number, (shape, _, hands) in enumerate(layer.branches):
            if layer.draws_on(shape):
                hits.append(number)
            elif layer.stands(shape):
                consider(number, hands, standing[hands])
            elif shape.cost <= spare:
                consider(number, hands, self._returns(layer, shape, hands, spare))
        for size in self._rows.backwards if hits else ():
            for number in hits:
                consider(number, size, self._drawing(layer, best, size))
        return _Play(best, choices)


@lru_cache(maxsize=8)
def _suits(model: Model, counts: SuitCounts) -> Suits:
    return Suits(model.rows, counts)


@lru_cache(maxsize=16)
def _splits(
    model: Model,
    layer: Layer,
    hand_count: int,
    spare: float,
    fixed: frozenset[tuple[Terms, int, int]] | None,
) -> dict[float, dict[tuple[int, int], Split]]:
    """Return the way to split each pair against each up card, by the money that the split leaves.

    Any money is taken to be enough. A strategy that does not split is priced as if it resplit too.
    """
    found: dict[float, dict[tuple[int, int], Split]] = {0: {}, inf: {}}
    most_hands = model.graph.most_hands - hand_count + 1
    for cell, shape in layer.splits.items():
        if most_hands < 2 or shape.cost > spare:
            continue
        left = inf if spare - shape.cost >= 1 else 0
        is_bound = fixed is not None and (layer.terms, *cell) in fixed
        resplits = tuple(
            (terms, again.after)
            for terms in model.split_terms
            if (again := model.layers[terms].splits.get(cell)) and again.cost <= left
            if not is_bound or (terms, *cell) in (fixed or ())
        )
        found[left][cell] = Split(shape.after, resplits, most_hands)
    return found
