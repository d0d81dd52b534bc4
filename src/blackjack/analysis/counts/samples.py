"""The exact analysis of a row of average shoes, from the lowest counts to the highest."""

from collections.abc import Collection
from typing import Final

import numpy as np

from blackjack.analysis.counts.shoes import AverageShoes
from blackjack.analysis.hands import COUNTS, DEALS, DEALT, ONE_CARD, PAIRS, SIZE, Floats
from blackjack.analysis.model import MOVES, SPLIT, Model
from blackjack.analysis.solution import Solution
from blackjack.game.actions import Action
from blackjack.game.hand_in_play import Terms

LONGEST_HAND: Final = 6  # cards; decisions on more are too rare to move an index

_SHORT: Final = np.flatnonzero(SIZE <= LONGEST_HAND)  # hands are numbered by size
_INSURE, _SURRENDER_EARLY, _STAY_IN = range(len(MOVES), len(MOVES) + 3)


class Samples:
    """Each figure has one value for each of `AverageShoes.samples`.

    An EV is for each time that the cards are dealt, and leaves out the rounds that a peek ends.
    """

    def __init__(self, model: Model, shoes: AverageShoes) -> None:
        self._terms = [layer.terms for layer in (model.dealt, *model.free_layers)]
        evs, edges = zip(*(_analyse(model, shoes.shoe(x)) for x in shoes.samples), strict=True)
        self._evs = _carried_outwards(np.array(evs), shoes.samples)
        self.edges: Floats = np.array(edges)  # the player's, with best play and insurance

    def evs(
        self, terms: Terms, hand: int, up: int, legal: Collection[Action]
    ) -> dict[Action, Floats]:
        """Return the EVs of the moves of an unsplit or a free hand, or of an offer's answers."""
        evs = self._evs[:, self._terms.index(terms), :, hand, up - 1].T
        if Action.INSURE in legal:
            return {Action.INSURE: evs[_INSURE], Action.DECLINE: np.zeros_like(evs[_INSURE])}
        if Action.DECLINE in legal:
            return {Action.SURRENDER: evs[_SURRENDER_EARLY], Action.DECLINE: evs[_STAY_IN]}
        return {move: evs[MOVES.index(move)] for move in legal}


def _analyse(model: Model, shoe: tuple[float, ...]) -> tuple[Floats, float]:
    """Return `[layer, answer, hand, up]`, with NaN if the shoe lacks the cards, and the edge."""
    solution, layers = Solution(model, shoe), (model.dealt, *model.free_layers)
    wins = np.zeros((len(layers), _STAY_IN + 1, len(_SHORT), 10))
    for figures, layer in zip(wins, layers, strict=True):
        figures[: len(MOVES)] = solution.move_wins(layer, _SHORT)
        figures[SPLIT, PAIRS] = solution.split_wins(layer, 1 if layer is model.dealt else 2)

    dealt, insurance = wins[0, :, : len(DEALT)], solution.insurance()
    best = dealt[: len(MOVES)].max(axis=0)
    insuring, comes_first = np.maximum(insurance, 0), model.surrender_comes_first
    dealt[_INSURE], dealt[_SURRENDER_EARLY] = insurance, solution.early_surrender()
    dealt[_STAY_IN] = np.where(np.isfinite(best), best, solution.unsplit()) + insuring * comes_first
    offered = np.maximum(dealt[_STAY_IN], dealt[_SURRENDER_EARLY]) + insuring * ~comes_first
    edge = float((DEALS @ (offered + solution.peeked())).sum())

    cards = COUNTS[_SHORT, None] + COUNTS[ONE_CARD]
    chances = np.where((cards <= shoe).all(axis=-1), solution.showdown.chance(cards), np.nan)
    return np.where(np.isfinite(wins), wins, 0) / chances, edge


def _carried_outwards(evs: Floats, samples: Floats) -> Floats:
    """Where a lopsided shoe cannot hold a hand, its EVs go on as they were going."""
    middle = len(samples) // 2
    for step in (1, -1):
        slope = np.zeros_like(evs[middle])
        for place in range(middle + step, middle + step * (middle + 1), step):
            last, gap = evs[place - step], samples[place] - samples[place - step]
            np.copyto(evs[place], last + slope * gap, where=np.isnan(evs[place]))
            slope = (evs[place] - last) / gap
    return evs
