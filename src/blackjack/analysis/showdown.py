"""The chance of a hand together with each way in which the dealer's can end.

Nearly all the analyser's time goes here. The chance that given cards come out in one given order
is a product of falling factorials, whatever the order. So a hand and a dealer's hand have one
joint chance, which serves for every `up`, times the orders in which the dealer can draw it.

That chance has two factors. The *picks* are the ways to pick each value's cards, and the *rest*
divides by the ways to draw so many cards, and allows for any that lie aside in other hands.

Every figure is such a joint chance times an amount, never a conditional one. Figures then add up
without weights, and a hand that the shoe cannot hold is worth 0 with no division by zero.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.hands import BUST, COUNTS, ONE_CARD, SIZE, VALUES, Flags, Floats, Ints
from blackjack.analysis.model import Layer, Model
from blackjack.analysis.payouts import Payouts
from blackjack.analysis.shoes import Shares

_TWO_LONGEST_HANDS: Final = 44  # cards
_BLOCK: Final = 24_000  # numbers at a time: they fit the cache, and BLAS starts no threads
_GROUPS: Final = (VALUES[:2], VALUES[2:])  # each has about 200 different parts among the hands


class Aside(NamedTuple):
    """Cards of one value that lie in other hands: `weights[k]` is the weight of `k` of them."""

    value: int
    weights: tuple[int, ...]


class Column(NamedTuple):
    """The dealer's hands whose chances add up to one column of the payouts."""

    counts: Ints  # [value, hand]
    sizes: Ints
    parts: list[Ints]  # by group
    orders: Floats  # [hand, up]


class _Parts(NamedTuple):
    """The different counts that hands hold of a group of values, and which each hand holds."""

    counts: Ints
    part_of: Ints


def _parts(counts: Ints) -> list[_Parts]:
    parts = []
    for group in _GROUPS:
        keys = counts[:, group] @ 23 ** np.arange(len(group), dtype=np.int64)  # past 32 bits
        _, first, part_of = np.unique(keys, return_index=True, return_inverse=True)
        parts.append(_Parts(counts[first][:, group], part_of))
    return parts


@cache
def _players_parts() -> list[_Parts]:
    return _parts(COUNTS)


@lru_cache(maxsize=8)
def _dealers_parts(payouts: Payouts) -> list[_Parts]:
    return _parts(payouts.dealer_hands.counts)


@lru_cache(maxsize=8)
def columns_under(payouts: Payouts, ups: tuple[int, ...]) -> list[Column]:
    """Return each column, with the orders for these up cards and no hand that has none."""
    counts, orders = payouts.dealer_hands.counts, payouts.dealer_hands.orders[:, ups]
    columns = []
    for number in range(len(payouts.limits)):
        hands = np.flatnonzero((payouts.column_of == number) & orders.any(axis=1))
        parts = [each.part_of[hands] for each in _dealers_parts(payouts)]
        its_orders = np.asfortranarray(orders[hands])  # BLAS's faster layout
        columns.append(Column(counts[hands].T.copy(), counts[hands].sum(axis=1), parts, its_orders))
    return columns


@lru_cache(maxsize=16)
def _final_hands_under(payouts: Payouts, up: int) -> tuple[Ints, Floats, Ints]:
    """Return the counts, orders and ending of each hand that the dealer can make from this `up`."""
    final = payouts.final
    counts, orders = map(np.concatenate, zip(*final.values(), strict=True))
    endings = np.repeat(list(final), [len(each.counts) for each in final.values()])
    follow = orders[:, up] > 0
    return counts[follow], orders[follow, up], endings[follow]


@lru_cache(maxsize=8)
def _wanted_columns(model: Model) -> Flags:
    """Return `[column, hand]`: the early chances, and those that a hand is paid by on any terms."""
    wanted: Flags = np.any([layer.returns != 0 for layer in model.layers.values()], axis=0)
    np.logical_or.at(wanted, model.rows.hand[model.rows.twins], wanted[model.rows.twins])
    wanted[:, : model.payouts.early] = True
    return wanted[:BUST].T.copy()


def _falling(start: Floats | float, length: int, scale: float) -> Floats:
    """`[..., k]` is start * (start - 1) * ... with k factors, each divided by `scale`."""
    factors = np.maximum(np.subtract.outer(start, np.arange(-1, length - 1)), 0) / scale
    factors[..., 0] = 1
    return np.cumprod(factors, axis=-1, dtype=np.float64)


def paid(amounts: Floats, chances: Floats) -> Floats:
    """Return `[hand, up]` from `amounts[hand, column]` and `chances[hand, column, up]`."""
    figures: Floats = np.einsum("...c,...cu->...u", amounts, chances)
    return figures


class Showdown:
    """One shoe against one dealer. The columns are those of `Payouts`.

    With `only_up`, the `chances` are for that up card alone, which takes far less work.
    """

    def __init__(self, model: Model, shoe: Shares, only_up: int | None = None) -> None:
        self.model, self._only_up = model, only_up
        self._shoe, self._cards = np.array(shoe, float), sum(shoe)
        self._payouts, self._rows, self._ups = model.payouts, model.rows, len(model.graph.ups)
        most_cards = _TWO_LONGEST_HANDS + 2 * model.graph.most_hands
        self._picks = _falling(self._shoe, most_cards, self._cards)
        draws = _falling(self._cards, most_cards, self._cards)
        self.per_draw: Floats = np.divide(1, draws, out=np.zeros_like(draws), where=draws > 0)
        """`[cards]`: the factor of a chance that follows the picks, with nothing aside."""
        self._tables = [self._group_table(group) for group in range(len(_GROUPS))]
        self._ended: dict[Layer, Floats] = {}
        self.possible: Flags = np.logical_and.reduce(self._shoe[:, None] + 1 > COUNTS.T)

    @cached_property
    def chances(self) -> Floats:
        """`[row, column, up]`, without the rounds that a peek has ended.

        Past the early columns, a chance is left at 0 unless the hand is ever paid by it.
        """
        only_up = self._only_up
        ups = slice(None) if only_up is None else slice(only_up, only_up + 1)
        columns = columns_under(self._payouts, tuple(range(self._ups)[ups]))
        chances = np.zeros((len(self._rows.hand), len(columns), self._ups))
        for number, wanted in enumerate(_wanted_columns(self.model) & self.possible):
            hands, column = np.flatnonzero(wanted), columns[number]
            if not len(column.sizes):
                continue
            rests = self.per_draw[np.arange(SIZE[-1] + 1)[:, None] + column.sizes]
            chances[hands, number, ups] = self.column_chances(column, hands, rests, SIZE[hands])
        chances[BUST:] = chances[self._rows.hand[BUST:]]
        return chances

    def ended(self, layer: Layer) -> Floats:
        """Return `[row, up]`: what a hand returns on these terms if it ends as it is."""
        if layer not in self._ended:
            self._ended[layer] = paid(layer.returns, self.chances)
        return self._ended[layer]

    def column_chances(self, column: Column, hands: Ints, rests: Floats, rest_of: Ints) -> Floats:
        """Return `[hand, up]`. `rests[rest_of[hand], dealer's hand]` is what follows the picks."""
        # No index is out of range: "clip" only spares NumPy the check.
        low, high = (
            table.take(parts, axis=1, mode="clip")
            for table, parts in zip(self._tables, column.parts, strict=True)
        )
        low_of, high_of = (parts.part_of[hands] for parts in _players_parts())
        chances = np.empty((len(hands), column.orders.shape[1]))
        step = _BLOCK // (len(column.sizes) + 1) + 1
        for start in range(0, len(hands), step):
            block = slice(start, start + step)
            joint = low.take(low_of[block], axis=0, mode="clip")
            joint *= high.take(high_of[block], axis=0, mode="clip")
            joint *= rests.take(rest_of[block], axis=0, mode="clip")
            np.matmul(joint, column.orders, out=chances[block])
        return chances

    def chance(self, counts: Ints, aside: Aside | None = None) -> Floats:
        """Return the chance that these cards, and those aside, come out in one given order."""
        sizes = counts.sum(axis=-1)
        rest = (
            self.rests([aside])[0, counts[..., aside.value], sizes]
            if aside
            else self.per_draw[sizes]
        )
        chance: Floats = self._picks[VALUES, counts].prod(axis=-1) * rest
        return chance

    def rests(self, asides: Sequence[Aside]) -> Floats:
        """Return `[aside, cards of its value, all cards]`: the factor that follows the picks.

        The asides must have as many weights each.
        """
        values, weights = map(np.array, zip(*asides, strict=True))
        terms = weights.shape[1]
        counts = np.arange(len(self.per_draw) - terms)
        picks = _falling(self._shoe[values, None] - counts, terms, self._cards) * weights[:, None]
        rests: Floats = picks @ self.per_draw[np.arange(terms)[:, None] + counts]
        return rests

    def dealer_endings(self, hand: int, up: int) -> dict[int, float]:
        """Return the chance of the hand and the up card with each of the dealer's endings."""
        counts, orders, endings = _final_hands_under(self._payouts, up)
        chances = self.chance(COUNTS[hand] + counts) * orders
        sums = np.bincount(endings, chances, len(self.model.graph.dealer_endings)).tolist()
        return {ending: sums[ending] for ending in self._payouts.final}

    def dealt(self, counts: Ints) -> Floats:
        """Return `[..., up]`: the chance of the cards with these counts and the face-up ones."""
        shown = self._payouts.shown
        chances: Floats = self.chance(counts[..., None, :] + shown.counts) @ shown.orders
        return chances

    def after_peek(self, counts: Ints) -> Floats:
        """Return `[hand, up]`: the chance that they are `dealt`, and no peek ends the round."""
        chances = self.before_peek(counts)
        return np.where(self._payouts.peeks, chances[:, 0], chances.sum(axis=1))

    def before_peek(self, counts: Ints, aside: Aside | None = None) -> Floats:
        """Return `[hand, early column, up]` for the hands with these counts, bust or not."""
        dealers = [self._payouts.shown, *self._payouts.naturals]
        chances = [self.chance(counts[:, None] + d.counts, aside) @ d.orders for d in dealers]
        chances[0] -= sum(chances[1:])
        return np.stack(chances, axis=1)

    def odd_busts(self, layer: Layer, hands: Ints, aside: Aside | None = None) -> Floats:
        """Return `[row, up]`: what a card returns on these terms when it busts the hand."""
        returns = np.zeros((len(hands), self._ups))
        if layer.odd_busts is not None:
            rows, values = np.nonzero(layer.odd_busts[hands].any(axis=2))
            held = COUNTS[self._rows.hand[hands[rows]]]
            chances = self.before_peek(held + COUNTS[ONE_CARD[values]], aside)
            chances[:, 1:] *= ~self._payouts.peeks
            np.add.at(returns, rows, paid(layer.odd_busts[hands[rows], values], chances))
        return returns

    def _group_table(self, group: int) -> Floats:
        """Return `[player's part, dealer's part]`: a group of values' factor of the chance."""
        players, dealers = _players_parts()[group], _dealers_parts(self._payouts)[group]
        table = np.ones((len(players.counts), len(dealers.counts)))
        for value, held, drawn in zip(
            _GROUPS[group], players.counts.T, dealers.counts.T, strict=True
        ):
            table *= self._picks[value, np.arange(held.max() + 1)[:, None] + drawn][held]
        return table
