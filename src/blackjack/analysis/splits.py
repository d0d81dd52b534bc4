"""The exact worth of a split, with resplits, for a fixed way to play the hands.

Under a fixed strategy the cards that other hands draw change nothing on average, with one
exception: their second cards, which decide whether there is a resplit. A second card that does
not pair is "any card" less "a pair card", and "any card" drops out. What remains is one hand,
played with some number of pair cards set aside, and a weight for each number.

A split may leave its two hands on different terms, as when one has a free stake. Each is then
played, paid and resplit by its own terms. So every order in which the second cards can pair is
followed with the terms of the hands that wait, and each of the terms gets its own weights.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from blackjack.analysis.hands import TWO_CARDS, VALUES, Floats, Ints
from blackjack.analysis.model import Layer, Model
from blackjack.analysis.paths import Paths, follow
from blackjack.analysis.policy import NO_MOVE
from blackjack.analysis.showdown import Aside, Showdown, paid
from blackjack.game.hand_in_play import Terms

_Hands: TypeAlias = tuple[Terms, ...]


class Split(NamedTuple):
    """A way to split a pair."""

    hands: _Hands  # the two that it leaves
    resplits: tuple[tuple[Terms, _Hands], ...]  # the terms that split again, and what they leave
    most_hands: int


class _Start(NamedTuple):
    terms: Terms
    pairs_again: bool
    aside: Aside


def split_wins(
    model: Model,
    showdown: Showdown,
    splits: Mapping[tuple[int, int], Split],
    choices: Callable[[Layer], Ints],
) -> Floats:
    """Return `[pair, up]`: what each of the `splits` wins, times the chance of those cards.

    `choices` gives the `[hand, up]` branches by which the hands of a layer are played.
    """
    ups: dict[_Start, Floats] = defaultdict(lambda: np.zeros(10))
    for (pair, up), split in splits.items():
        for start in _starts(pair, split):
            ups[start][up] = 1
    wins = np.zeros((10, 10))
    if not ups:
        return wins

    first_hands = defaultdict(list)
    for number, (start, ways) in enumerate(ups.items()):
        pair = start.aside.value
        hands = TWO_CARDS[pair, (pair == VALUES) == start.pairs_again]
        paths = Paths(np.full(len(hands), number), hands, np.tile(ways, (len(hands), 1)))
        first_hands[start.terms].append(paths)
    asides = [start.aside for start in ups]

    # A start wins what a bust would, and then its returns.
    due = [(Paths.joined(each), model.layers[terms].bust) for terms, each in first_hands.items()]
    for layer, paths in follow(model, first_hands, choices):
        choice = choices(layer)[paths.hand]
        unasked = paths.where(choice == NO_MOVE)
        due.append((unasked, layer.returns[unasked.hand]))
        for number, (shape, _, _) in enumerate(layer.branches):
            after = model.layers[shape.after[0]]
            if layer.draws_on(shape) and after.odd_busts is None:
                continue
            moving = paths.where(choice == number)
            if (after.bust != layer.bust).any():
                due.append((moving, after.bust - layer.bust))
            if shape.ends_hand:
                ended = moving.drawn() if shape.takes_card else moving
                due.append((ended, after.returns[ended.hand]))
            if shape.takes_card and after.odd_busts is not None:
                for aside, rows in _by_start(moving, asides):
                    busts = showdown.odd_busts(after, moving.hand[rows], aside)
                    wins[aside.value] += (moving.ways[rows] * busts).sum(axis=0)

    paths = Paths.joined([each for each, _ in due])
    amounts = np.concatenate([np.broadcast_to(a, (len(p.hand), a.shape[-1])) for p, a in due])
    for aside, rows in _by_start(paths, asides):
        held = rows[showdown.possible[paths.hand[rows]]]
        chances = showdown.chances(paths.hand[held], amounts[held] != 0, aside)
        wins[aside.value] += np.einsum("hu,hu->u", paths.ways[held], paid(amounts[held], chances))
    return wins


def _by_start(paths: Paths, asides: list[Aside]) -> Iterator[tuple[Aside, Ints]]:
    for number, aside in enumerate(asides):
        yield aside, np.flatnonzero(paths.start == number)


@lru_cache(maxsize=256)
def _starts(pair: int, split: Split) -> list[_Start]:
    """Return each kind of two-card hand that the split leads to, with its `Aside` weights."""
    weights: dict[tuple[Terms, bool], list[int]] = defaultdict(lambda: [0] * (2 * split.most_hands))

    def add(terms: Terms, pairs_again: bool, paired: int, unpaired: int) -> None:
        for more in range(unpaired + 1):
            weights[terms, pairs_again][1 + paired + more] += comb(unpaired, more) * (-1) ** more

    def deal(waiting: _Hands, unpaired: _Hands, kept: _Hands, paired: int) -> None:
        """The `kept` hands cannot split again, and keep whatever second card they get."""
        if not waiting:
            for terms in unpaired:
                add(terms, False, paired, len(unpaired) - 1)
            for terms in kept:
                add(terms, False, paired, len(unpaired))
                add(terms, True, paired, len(unpaired))
        elif 2 + paired < split.most_hands and waiting[0] in resplits:
            deal(resplits[waiting[0]] + waiting[1:], unpaired, kept, paired + 1)
            deal(waiting[1:], unpaired + waiting[:1], kept, paired)
        else:
            deal(waiting[1:], unpaired, kept + waiting[:1], paired)

    resplits = dict(split.resplits)
    deal(split.hands, (), (), 0)
    return [_Start(*kind, Aside(pair, tuple(each))) for kind, each in weights.items()]
