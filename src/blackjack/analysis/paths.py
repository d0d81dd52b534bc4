"""The hands that a fixed way of play comes to, and in how many orders of the cards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from blackjack.analysis.hands import BUST, PLUS, VALUES, Flags, Floats, Ints
from blackjack.analysis.model import Layer, Model
from blackjack.game.hand_in_play import Terms


class Paths(NamedTuple):
    """Rows of hands. `start` is a number by which a caller keeps its starting hands apart."""

    start: Ints
    hand: Ints
    ways: Floats  # [row, up]

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, keep: Flags) -> "Paths":
        """Return the ways at these `[row, up]`, without the rows that have none."""
        ways = self.ways * keep
        rows = np.flatnonzero(ways @ np.ones(10))
        return Paths(self.start[rows], self.hand[rows], ways[rows])

    def drawn(self) -> "Paths":
        """Return the hands that one more card makes, but for those that bust."""
        larger = PLUS[self.hand]
        rows, values = np.nonzero(larger != BUST)
        keys, places = np.unique(
            self.start[rows] * BUST + larger[rows, values], return_inverse=True
        )
        cells = (places[:, None] * 10 + VALUES).ravel()
        ways = np.bincount(cells, self.ways.take(rows, axis=0).ravel(), 10 * len(keys))
        return Paths(keys // BUST, keys % BUST, ways.reshape(-1, 10).astype(float, copy=False))


def follow(
    model: Model, starts: Mapping[Terms, Sequence[Paths]], choices: Callable[[Layer], Ints]
) -> Iterator[tuple[Layer, Paths]]:
    """Yield each layer with the hands that come to be in play in it. None of them is split."""
    waiting = {terms: list(starts.get(terms, ())) for terms in model.layers}
    for terms, layer in model.layers.items():
        if not waiting[terms]:
            continue
        choice = choices(layer)
        draws_on = np.array([*(layer.draws_on(each.shape) for each in layer.branches), False])
        found = [Paths.joined(waiting[terms])]
        while len((drawing := found[-1].where(draws_on[choice[found[-1].hand]])).hand):
            found.append(drawing.drawn())
        paths = Paths.joined(found)
        yield layer, paths
        for number, (shape, _, _) in enumerate(layer.branches):
            if not shape.ends_hand and not draws_on[number]:
                moving = paths.where(choice[paths.hand] == number)
                waiting[shape.after[0]].append(moving.drawn() if shape.takes_card else moving)
