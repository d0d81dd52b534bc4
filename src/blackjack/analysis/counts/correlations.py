"""How well a count's tags follow what the removal of each card really does."""

from functools import lru_cache
from typing import Final

import numpy as np

from blackjack.analysis.counts.results import Correlations
from blackjack.analysis.hands import TEN, VALUES, Floats
from blackjack.analysis.shoes import full_shoe
from blackjack.analysis.solution import Solution
from blackjack.strategy.counting import CountingSystem
from blackjack.variants import Rules

CUSTOMARY_GAME: Final = "1D S17 NDAS"
"""Systems are compared at one game, so that each has one betting correlation."""

CUSTOMARY_EFFECTS: Final = (-0.585, 0.394, 0.456, 0.582, 0.745, 0.453, 0.308, 0.026, -0.148, -0.475)
"""`effects_of_removal` for that game, kept to save the time. A test works them out again."""


def correlations(rules: Rules, system: CountingSystem) -> Correlations:
    deck = VALUES.repeat(full_shoe(1))  # so that the tens count four times
    by_value = np.array([system.tags, CUSTOMARY_EFFECTS, VALUES != TEN, effects_of_removal(rules)])
    return Correlations(*np.corrcoef(by_value[:, deck])[0, 1:].tolist())


@lru_cache(maxsize=8)
def effects_of_removal(rules: Rules) -> Floats:
    """What the player gains, in points of edge, when one card of each value has gone."""
    removed = np.eye(len(VALUES) + 1, len(VALUES))  # the last row takes none
    shoes = (full_shoe(rules.decks) - removed).tolist()
    *edges, top = (Solution(rules, tuple(shoe)).house_edge() for shoe in shoes)
    return np.array([100 * (top - edge) for edge in edges], np.float64)
