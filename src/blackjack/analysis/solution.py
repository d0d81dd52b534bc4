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
    OF_SIZE,
    PAIRS,
    PLUS,
    Flags,
    Floats,
    Ints,
)
from blackjack.analysis.model import MOVES, Layer, Model, OfferTable, Shape
from blackjack.analysis.policy import NO_MOVE, MoveTable
from blackjack.analysis.shoes import Shares
from blackjack.analysis.showdown import Showdown, paid
from blackjack.analysis.splits import Split, split_wins
from blackjack.game.hand_in_play import Terms

_ROUNDING: Final = 1e-13  # moves this close are tied, and the one that comes first is played
_EVERY_HAND: Final = np.arange(BUST)


class _Play(NamedTuple):
    returns: Floats  # [hand, up], with a last row for a bust
    choices: Ints  # [hand, up]: the layer's branch


class Solution:
    """Best play by composition, or the `fixed` moves of a strategy.

    Its figures are net wins times the chance of the cards, without the rounds that a peek ends.
    For an EV, divide by the chance of what is known. `spare` is how many more initial bets the
    seat can put up. With `only_up`, no figure for another up card has a meaning.

    Best play treats a split hand as it would the same cards on the same terms with no other hand
    at the table, and resplits whenever it may. This is the method known as CDZ-.
    """

    def __init__(
        self, model: Model, shoe: Shares, fixed: MoveTable | None = None, only_up: int | None = None
    ) -> None:
        self.model, self._fixed = model, fixed
        self.showdown = Showdown(model, shoe, only_up)
        wanted = _wanted_columns(model) & self.showdown.possible[:, None]
        self._chances = self.showdown.chances(_EVERY_HAND, wanted)
        self._rounding = _ROUNDING * self._chances[:, : model.payouts.early].sum(axis=1)
        self._before_peek = self.showdown.before_peek(COUNTS[DEALT])
        self._plays: dict[tuple[Terms, float], _Play] = {}

    def played_by(self, fixed: MoveTable) -> Self:
        """Return the solution of the same shoe for these moves, which shares the slowest work."""
        other = copy(self)
        other._fixed, other._plays = fixed, {}
        return other

    def house_edge(self) -> float:
        return -float(self.wins_by_up().sum())

    def wins_by_up(self) -> Floats:
        """Return `[up]`: each up card's share of what a round wins. Insurance is never taken."""
        dealt, fixed = self.model.dealt, self._fixed
        wins, surrender = self.unsplit(), self.early_surrender()
        if fixed:
            chosen = [(pair, up) for terms, pair, up in fixed.splits if terms == dealt.terms]
            splits = self.split_wins(dealt, only=chosen)
            wins[PAIRS] = np.where(np.isfinite(splits), splits, wins[PAIRS])
            wins = np.where(fixed.surrenders, surrender, wins)
        else:
            splits = self.split_wins(dealt)
            must_split = np.isfinite(splits) & (self._play(dealt, inf).choices[PAIRS] == NO_MOVE)
            wins[PAIRS] = np.where(must_split, splits, np.maximum(wins[PAIRS], splits))
            wins = np.maximum(wins, surrender)
        shares: Floats = DEALS @ (wins + self.peeked())
        return shares

    def move_wins(self, layer: Layer, hands: Ints, spare: float = inf) -> Floats:
        """Return `[move, hand, up]`, which is minus infinity for a split or an illegal move."""
        wins = np.full((len(MOVES), len(hands), 10), -inf)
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
        hand_count: int = 1,
        spare: float = inf,
        only: Collection[tuple[int, int]] | None = None,
    ) -> Floats:
        """Return `[pair, up]`, which is minus infinity where the split is illegal or not wanted.

        `only` has each pair and up card that is wanted. The seat already holds `hand_count` hands.
        """
        fixed = self._fixed.splits if self._fixed else None
        splits = _splits(self.model, layer, hand_count, spare, fixed)
        wins = np.full((10, 10), -inf)
        pairs = paid(self._shared_loss(layer), self._chances[PAIRS])
        for left in (0, inf):
            wanted = {
                cell: split for cell, split in splits[left].items() if only is None or cell in only
            }
            figures = pairs + split_wins(
                self.model, self.showdown, wanted, partial(self.choices, spare=left)
            )
            for cell in wanted:
                wins[cell] = figures[cell]
        return wins

    def unsplit(self) -> Floats:
        """Return `[dealt hand, up]`: what the hand wins if it is played out, and not split."""
        dealt = self.model.dealt
        return self._net(dealt, DEALT, self._play(dealt, inf).returns[DEALT])

    def peeked(self) -> Floats:
        """Return `[dealt hand, up]`: what is won in the rounds that a peek ends."""
        model, early = self.model, self.model.payouts.early
        wins = model.payouts.wins[model.dealt.ending[DEALT], 1:early]
        figures: Floats = paid(wins, self._before_peek[:, 1:]) * model.payouts.peeks
        return figures

    def early_surrender(self) -> Floats:
        """Return `[dealt hand, up]`, less what is `peeked`, so that it compares with a move."""
        wins = self._offer_wins(self.model.surrender) - self.peeked()
        return np.where(self.model.surrender.asked, wins, -inf)

    def insurance(self) -> Floats:
        """Return `[dealt hand, up]`: what the bet wins, or 0 where it is not offered."""
        return self._offer_wins(self.model.insurance)

    def choices(self, layer: Layer, spare: float = inf) -> Ints:
        """Return `[hand, up]`: the branch that a hand takes, if it is not split."""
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

    def _ended(self, layer: Layer, hands: Ints | slice) -> Floats:
        return paid(layer.returns[hands], self._chances[hands])

    def _returns(self, layer: Layer, shape: Shape, hands: Ints | slice, spare: float) -> Floats:
        after = self.model.layers[shape.after[0]]
        if shape.ends_hand and not shape.takes_card:
            returns = self._ended(after, hands)
        elif shape.ends_hand:
            larger = PLUS[hands]
            span = slice(larger.min(), larger.max(initial=0, where=larger != BUST) + 1)
            ended = np.zeros((BUST + 1, 10))
            ended[span] = self._ended(after, span)
            returns = self._drawing(after, ended, hands)
        else:
            playing_on = self._play(after, spare - shape.cost).returns
            returns = (
                self._drawing(after, playing_on, hands) if shape.takes_card else playing_on[hands]
            )
        if after is layer:
            return returns
        return returns + paid(after.bust - layer.bust, self._chances[hands])

    def _drawing(self, layer: Layer, returns: Floats, hands: Ints | slice) -> Floats:
        """Return `[hand, up]` for one more card, from the `returns` of the hands that it makes."""
        drawn: Floats = returns.take(PLUS[hands].T, axis=0).sum(axis=0)
        if layer.odd_busts is not None:
            drawn += self.showdown.odd_busts(layer, _EVERY_HAND[hands])
        return drawn

    def _play(self, layer: Layer, spare: float) -> _Play:
        if (layer.terms, spare) not in self._plays:
            self._plays[layer.terms, spare] = self._work_backwards(layer, spare)
        return self._plays[layer.terms, spare]

    def _work_backwards(self, layer: Layer, spare: float) -> _Play:
        """Go from the longest hands down, as a hit is worth what the hands that it makes are."""
        best = np.zeros((BUST + 1, 10))
        best[:BUST] = standing = self._ended(layer, slice(None))
        fixed = self._fixed.choices.get(layer.terms) if self._fixed else None
        choices = np.full((BUST, 10), NO_MOVE) if fixed is None else fixed
        to_beat = np.full((BUST, 10), -inf)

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
            elif shape.after[0] == layer.terms and not shape.takes_card:
                consider(number, hands, standing[hands])
            elif shape.cost <= spare:
                consider(number, hands, self._returns(layer, shape, hands, spare))
        for size in reversed(OF_SIZE[2:]):
            for number in hits:
                consider(number, size, self._drawing(layer, best, size))
        return _Play(best, choices)


@lru_cache(maxsize=8)
def _wanted_columns(model: Model) -> Flags:
    """Return `[hand, column]`: the chances that a hand is paid by on any terms."""
    wanted: Flags = np.any([layer.returns != 0 for layer in model.layers.values()], axis=0)
    return wanted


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
