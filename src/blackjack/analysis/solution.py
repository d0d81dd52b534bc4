"""The worth of every move of every hand against every up card, for one shoe."""

from collections.abc import Iterable
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.hands import (
    ACE,
    BUST,
    OF_SIZE,
    PLUS,
    TEN,
    TWO_CARDS,
    VALUES,
    Flags,
    Floats,
    Ints,
)
from blackjack.analysis.moves import (
    DOUBLE,
    HIT,
    SPLIT,
    MoveTable,
    later_moves,
    legal_moves,
    split_bars_later_doubles,
)
from blackjack.analysis.shoes import Shares
from blackjack.analysis.showdown import Showdown
from blackjack.analysis.splits import split_gains
from blackjack.variants import Rules

_ROUNDING: Final = 1e-13  # moves this close are tied, and the one that comes first is played


class _Drawing(NamedTuple):
    hit: Floats  # [hand, up]: the returns of one more card, and of playing on
    later: Ints  # [hand, up]: the move with three cards or more


class Solution:
    """Best play by composition, or the `fixed` moves of a strategy.

    Its figures are returns, as `Showdown` defines them: what the first bet brings back, less any
    further stake, times the chance of the cards. A bust hand returns nothing. None is given that
    the dealer has no natural: for an EV, divide by the chance of what is known, and take off 1.
    """

    def __init__(self, rules: Rules, shoe: Shares, fixed: MoveTable | None = None) -> None:
        self.rules = rules
        self.showdown = Showdown(rules, shoe)
        possible = np.flatnonzero(self.showdown.possible)
        self.stand = np.zeros((BUST + 1, 10))
        self.stand[possible] = self.showdown.returns(possible)
        self._fixed = fixed
        self.hit, self.later = self._work_backwards(may_double=True)

    def returns(self, hands: Ints, *, may_double_later: bool = True) -> Floats:
        """`[move, hand, up]`, for each move but the split, legal or not."""
        hit = self.hit if may_double_later else self._undoubled.hit
        surrender = self.showdown.settled(hands, self.showdown.pays.surrender)
        return np.array([self.stand[hands], hit[hands], self.doubled(hands), surrender])

    def doubled(self, hands: Ints) -> Floats:
        returns: Floats = 2 * self.stand[PLUS[hands]].sum(axis=-2) - self.showdown.played(hands)
        return returns

    def split_returns(self, pairs: Iterable[int], hands: int = 1) -> Floats:
        """`[pair, up]`, for these pairs, in a seat that already holds `hands` hands.

        Best play treats a split hand as it would the same cards unsplit, and resplits whenever
        it may. This is the method known as CDZ-.
        """
        legal, fixed = legal_moves(self.rules, 2), self._fixed
        room = self.rules.max_hands - hands + 1
        most_hands = {pair: room if legal[SPLIT, pair, pair].any() else 2 for pair in pairs}
        moves = fixed.after_split if fixed else _best(self._two_cards, legal)
        gains = self._split_gains(most_hands, moves)
        for pair, most in most_hands.items():
            if fixed and most > 2 and (ups := fixed.splits_only_once(pair)).any():
                gains[pair, ups] = self._split_gains({pair: 2}, moves)[pair, ups]
        return gains + self.showdown.played(TWO_CARDS.diagonal())

    def first_returns(self) -> Floats:
        """`[move, first card, second card, up]` for the cards as dealt, naturals included."""
        splits = legal_moves(self.rules, 1)[SPLIT].any(axis=(1, 2))
        returns = np.concatenate([self._two_cards, np.zeros((1, 10, 10, 10))])
        returns[SPLIT, VALUES, VALUES] = self.split_returns(np.flatnonzero(splits).tolist())
        if natural := self.showdown.pays.natural:
            paid = self.showdown.settled(TWO_CARDS[ACE, [TEN]], natural)
            returns[:, [ACE, TEN], [TEN, ACE]] = paid
        return returns

    def returns_by_up(self) -> Floats:
        """`[up]`: each up card's share of what a bet of 1 brings back."""
        returns = self.first_returns()
        moves = self._fixed.first if self._fixed else _best(returns, legal_moves(self.rules, 1))
        shares: Floats = np.take_along_axis(returns, moves[None], axis=0).sum(axis=(0, 1, 2))
        return shares

    def house_edge(self) -> float:
        return 1 - float(self.returns_by_up().sum())

    @cached_property
    def _two_cards(self) -> Floats:
        return self.returns(TWO_CARDS)

    @cached_property
    def _undoubled(self) -> _Drawing:
        if not (self.later == DOUBLE).any():
            return _Drawing(self.hit, self.later)
        return self._work_backwards(may_double=False)

    def _split_gains(self, most_hands: dict[int, int], moves: Ints) -> Floats:
        barred = {p: n for p, n in most_hands.items() if split_bars_later_doubles(self.rules, p)}
        free = {pair: most for pair, most in most_hands.items() if pair not in barred}
        gains = split_gains(self.showdown, free, moves, self.later)
        if barred:
            hits = self.hit[:BUST] > self.stand[:BUST] * (1 + _ROUNDING)
            as_if_unsplit = (hits & later_moves(self.rules)[HIT]).astype(np.intp)
            later = self._fixed.later_undoubled if self._fixed else as_if_unsplit
            gains += split_gains(self.showdown, barred, moves, later)
        return gains

    def _work_backwards(self, *, may_double: bool) -> _Drawing:
        """From the longest hands down, as hitting is worth what the hands that it makes are."""
        legal, fixed = later_moves(self.rules), self._fixed
        later = np.zeros((BUST, 10), np.intp)
        if fixed:
            later = fixed.later if may_double else fixed.later_undoubled
        hit, best = np.zeros_like(self.stand), self.stand.copy()
        for size in reversed(OF_SIZE[2:]):
            hit[size] = best.take(PLUS[size].T, axis=0).sum(axis=0)
            if not fixed:
                later[size] = legal[HIT, size] & (hit[size] > best[size] * (1 + _ROUNDING))
            np.copyto(best[size], hit[size], where=later[size] == HIT)
            if may_double and legal[DOUBLE, size].any():
                doubled = self.doubled(np.arange(size.start, size.stop))
                if not fixed:
                    gains = doubled > best[size] * (1 + _ROUNDING)
                    later[size][legal[DOUBLE, size] & gains] = DOUBLE
                np.copyto(best[size], doubled, where=later[size] == DOUBLE)
        return _Drawing(hit, later)


def _best(returns: Floats, legal: Flags) -> Ints:
    """The best legal move for each `[first card, second card, up]`."""
    options = np.where(legal[: len(returns)], returns, -np.inf)
    most = options.max(axis=0)
    moves: Ints = (options >= most - _ROUNDING * abs(most)).argmax(axis=0)
    return moves
