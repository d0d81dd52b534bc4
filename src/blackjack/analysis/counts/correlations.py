"""How well a count's tags follow what the removal of each card really does."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from blackjack.analysis.counts.results import Correlations
from blackjack.analysis.hands import TEN, VALUES, Floats
from blackjack.analysis.model import model_of
from blackjack.analysis.solution import Solution
from blackjack.game.variant import Variant
from blackjack.strategy.counting import HI_LO, CountingSystem

CUSTOMARY_GAME: Final = "1D S17 NDAS"
"""Systems are compared at one game, so that each has one betting correlation."""

CUSTOMARY_EFFECTS: Final = (-0.585, 0.394, 0.456, 0.582, 0.745, 0.453, 0.308, 0.026, -0.148, -0.475)
"""`effects_of_removal` for that game, kept to save the time. A test works them out again."""


def correlations(rules: Variant, system: CountingSystem) -> Correlations:
    def correlation(effects: ArrayLike, deck: tuple[int, ...]) -> float:
        cards = VALUES.repeat(deck)  # so that each value counts as often as it comes
        with np.errstate(invalid="ignore"):  # a deck with no tens has none with insurance
            figure = np.corrcoef(np.array([system.tags, effects])[:, cards])[0, 1]
        return float(np.nan_to_num(figure))

    return Correlations(
        correlation(CUSTOMARY_EFFECTS, HI_LO.deck),
        correlation(VALUES != TEN, system.deck),
        correlation(effects_of_removal(rules), system.deck),
    )


@lru_cache(maxsize=8)
def effects_of_removal(rules: Variant) -> Floats:
    """Return what the player gains, in points of edge, when one card of each value has gone."""
    removed = np.eye(len(VALUES) + 1, len(VALUES))  # the last row takes none
    model = model_of(rules)
    shoes = np.maximum(model.graph.counts - removed, 0).tolist()
    *edges, top = (Solution(model, tuple(shoe)).house_edge() for shoe in shoes)
    return np.array([100 * (top - edge) for edge in edges], np.float64)
