"""What standing returns: the sum over every hand that the dealer can finish with.

Nearly all the analyser's time goes here. The chance that given cards come out in one given order
is a product of falling factorials, whatever the order. So a hand and a dealer's hand have one
joint chance, which serves for every up card, times the orders in which the dealer can draw it.

Every figure is such a joint chance times an amount, never a conditional one. Figures then add up
without weights, and a hand that the shoe cannot hold is worth 0 with no division by zero.
"""

from functools import cache, lru_cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.hands import COUNTS, NATURAL, ONE_CARD, SIZE, VALUES, Flags, Floats, Ints
from blackjack.analysis.payouts import EarlyReturns, payouts
from blackjack.analysis.shoes import Shares
from blackjack.variants import Rules
from blackjack.variants.legacy.settlement import DealerEnding

_MOST_CARDS: Final = 50  # above a hand, a dealer's hand and the other pair cards together
_BLOCK: Final = 40_000  # numbers at a time: they fit the cache, and BLAS starts no threads
_GROUPS: Final = (VALUES[:2], VALUES[2:])  # each has about 200 different parts among the hands


class Aside(NamedTuple):
    """Cards of one value that lie in other hands: `weights[k]` is the weight of `k` of them."""

    value: int
    weights: tuple[int, ...]


NOTHING_ASIDE: Final = Aside(0, (1,))


class _Parts(NamedTuple):
    """The different counts that hands hold of a group of values, and which each hand holds."""

    counts: Ints
    part_of: Ints


class _DealerHands(NamedTuple):
    """The ten up cards, then the final hands, led by those that matter to most of the player's.

    An up card pays as if the dealer will go as far bust as can be, and each final hand pays the
    difference from that. Most differences are 0, and are left out: other busts, and lower totals.
    """

    counts: Ints  # [hand, value]
    sizes: Ints
    parts: list[_Parts]  # by group
    orders: Floats  # [final hand, up]
    ending_of: Ints  # [final hand]
    paid: list[Floats]  # by the player's class, [hand, up], without the zeros at the end


@lru_cache(maxsize=16)
def _dealer_hands(rules: Rules) -> _DealerHands:
    pays = payouts(rules)
    final = pays.dealer
    worst = final.endings.index(max(final.endings))
    differences = pays.returns - pays.returns[:, [worst]]
    matters = differences.any(axis=2).sum(axis=0)
    is_shown = (matters > 0) | [ending.total <= 21 for ending in final.endings]
    kept = np.flatnonzero(is_shown[final.ending_of])
    kept = kept[np.argsort(-matters[final.ending_of[kept]], kind="stable")]
    orders, ending_of = final.orders[kept], final.ending_of[kept]

    def paid(usually: Floats, difference: Floats) -> Floats:
        rows = np.concatenate([np.diag(usually), orders * difference[ending_of]])
        width = np.flatnonzero(rows.any(axis=1)).max(initial=0) + 1
        return np.asfortranarray(rows[:width])  # BLAS's faster layout

    counts = np.concatenate([COUNTS[ONE_CARD], final.counts[kept]])
    by_class = list(map(paid, pays.returns[:, worst], differences))
    return _DealerHands(counts, counts.sum(axis=1), _parts(counts), orders, ending_of, by_class)


def _parts(counts: Ints) -> list[_Parts]:
    parts = []
    for group in _GROUPS:
        keys = counts[:, group] @ 23 ** np.arange(len(group))
        _, first, part_of = np.unique(keys, return_index=True, return_inverse=True)
        parts.append(_Parts(counts[first][:, group], part_of))
    return parts


@cache
def _players_parts() -> list[_Parts]:
    return _parts(COUNTS)


def _falling(start: Floats | float, length: int, scale: float) -> Floats:
    """`[..., k]` is start * (start - 1) * ... with k factors, each divided by `scale`."""
    factors = np.maximum(np.subtract.outer(start, np.arange(-1, length - 1)), 0) / scale
    factors[..., 0] = 1
    return np.cumprod(factors, axis=-1, dtype=np.float64)


class Showdown:
    """One shoe against one dealer. Its figures are indexed `[hand, up]`."""

    def __init__(self, rules: Rules, shoe: Shares) -> None:
        self._shoe, self._cards = np.array(shoe, float), sum(shoe)
        self.pays = payouts(rules)
        self._dealer = _dealer_hands(rules)
        self._picks = _falling(self._shoe, _MOST_CARDS, self._cards)
        draws = _falling(self._cards, _MOST_CARDS, self._cards)
        self._per_draw = np.divide(1, draws, out=np.zeros_like(draws), where=draws > 0)
        self._rests: dict[Aside, Floats] = {}
        self._tables = [self._group_table(group) for group in range(len(_GROUPS))]
        self.possible: Flags = (self._shoe - COUNTS).min(axis=1) > -1

    def chance(self, counts: Ints, aside: Aside = NOTHING_ASIDE) -> Floats:
        """The chance that these cards, and those aside, come out in one given order."""
        rest = self._rest(aside)[counts[..., aside.value], counts.sum(axis=-1)]
        chance: Floats = self._picks[VALUES, counts].prod(axis=-1) * rest
        return chance

    def dealt(self, hands: Ints, aside: Aside = NOTHING_ASIDE) -> Floats:
        """The chance of each hand with each up card."""
        return self.chance(COUNTS[hands][..., None, :] + COUNTS[ONE_CARD], aside)

    def dealer_natural(self, hands: Ints, aside: Aside = NOTHING_ASIDE) -> Floats:
        """The part of `dealt` in which the dealer has a natural."""
        chance = self.chance(COUNTS[hands] + COUNTS[NATURAL], aside)
        natural: Floats = chance[..., None] * (COUNTS[NATURAL] * (self.pays.natural is not None))
        return natural

    def played(self, hands: Ints, aside: Aside = NOTHING_ASIDE) -> Floats:
        """The part of `dealt` in which a further stake is at risk: not peeked away or refunded."""
        dealt, spared = self.dealt(hands, aside), self.pays.spares_further_stakes
        return dealt - self.dealer_natural(hands, aside) * spared if spared.any() else dealt

    def settled(self, hands: Ints, returns: EarlyReturns) -> Floats:
        """What hands bring back if they end as a natural or a surrender does."""
        natural = self.dealer_natural(hands)
        return (self.dealt(hands) - natural) * returns.usually + natural * returns.against_natural

    def dealer_endings(self, hand: int, up: int) -> dict[DealerEnding, float]:
        """The chance of the hand with each of the dealer's endings. The last has other busts."""
        dealer, endings = self._dealer, self.pays.dealer.endings
        chances = self.chance(COUNTS[hand] + dealer.counts)
        sums = np.bincount(dealer.ending_of, chances[10:] * dealer.orders[:, up])
        found = {endings[place]: float(sums[place]) for place in set(dealer.ending_of.tolist())}
        found[max(endings)] = 0
        found[max(endings)] = max(float(chances[up]) - sum(found.values()), 0.0)
        return dict(sorted(found.items()))

    def returns(self, hands: Ints, aside: Aside = NOTHING_ASIDE) -> Floats:
        """What a bet of 1 brings back on each hand that stands, such as 2 for a win."""
        rest, rest_rows = self._rest_table(hands, aside)
        low, high = self._tables
        low_rows, high_rows = (parts.part_of[hands] for parts in _players_parts())
        classes = self.pays.class_of[hands]
        result = np.empty((len(hands), 10))
        for each_class, paid in enumerate(self._dealer.paid):
            alike, width = np.flatnonzero(classes == each_class), len(paid)
            step = _BLOCK // width
            for start in range(0, len(alike), step):
                block = alike[start : start + step]
                joint = low[low_rows[block], :width]
                joint *= high[high_rows[block], :width]
                joint *= rest[rest_rows[block], :width]
                result[block] = joint @ paid
        return result

    def _group_table(self, group: int) -> Floats:
        """`[part, dealer's hand]`: the factor of the joint chance that a group of values gives."""
        players, dealers = _players_parts()[group], self._dealer.parts[group]
        table = np.ones((len(players.counts), len(dealers.counts)))
        for value, held, drawn in zip(
            _GROUPS[group], players.counts.T, dealers.counts.T, strict=True
        ):
            table *= self._picks[value, np.arange(held.max() + 1)[:, None] + drawn][held]
        # No index is out of range: "clip" only spares NumPy the check.
        return table.take(dealers.part_of, axis=1, mode="clip")

    def _rest(self, aside: Aside) -> Floats:
        """`[cards of the aside's value, all cards]`: the rest of a chance, after the picks."""
        if aside not in self._rests:
            terms, counts = len(aside.weights), np.arange(_MOST_CARDS - len(aside.weights))
            picks = _falling(self._shoe[aside.value] - counts, terms, self._cards) * aside.weights
            self._rests[aside] = picks @ self._per_draw[np.arange(terms)[:, None] + counts]
        return self._rests[aside]

    def _rest_table(self, hands: Ints, aside: Aside) -> tuple[Floats, Ints]:
        """`_rest` for each kind of hand with each dealer's hand, and the kind of each hand.

        A hand's kind is its place in the flattened `_rest`. Two hands' places add up as their
        cards do. With nothing aside, only the size matters.
        """
        rest = self._rest(aside)
        stride = 0 if aside is NOTHING_ASIDE else len(rest)
        places = COUNTS[hands, aside.value] * stride + SIZE[hands]
        kinds, kind_of = np.unique(places, return_inverse=True)
        dealers = self._dealer.counts[:, aside.value] * stride + self._dealer.sizes
        by_place = rest.take(kinds[:, None] + np.arange(dealers.max() + 1))
        return by_place.take(dealers, axis=1, mode="clip"), kind_of
