"""Where a player stands with one chart: their own house edge, and the cells that make it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from blackjack.analysis.basic import basic_edge
from blackjack.game.variant import Variant
from blackjack.training.cells import Cell, error_cost, frequencies
from blackjack.training.progress import Memory


@dataclass(frozen=True)
class Standing:
    rules: Variant
    memories: Mapping[Cell, Memory]

    @cached_property
    def leaks(self) -> dict[Cell, float]:
        """What each cell adds to the house edge, going by the recent answers. The dearest first."""
        leaks = {}
        for cell, memory in self.memories.items():
            lost = sum(error_cost(self.rules, cell, wrong) for wrong in memory.recent if wrong)
            if lost:
                leaks[cell] = frequencies(self.rules)[cell] * lost / len(memory.recent)
        return dict(sorted(leaks.items(), key=lambda item: -item[1]))

    @property
    def table_edge(self) -> float:
        return basic_edge(self.rules)

    @property
    def own_edge(self) -> float:
        """An estimate, which takes it that cells never answered are played right."""
        return self.table_edge + sum(self.leaks.values())

    @property
    def coverage(self) -> float:
        """The share of a game's decisions that fall in cells the player has answered."""
        chances = frequencies(self.rules)
        return sum(chances.get(cell, 0) for cell in self.memories) / sum(chances.values())
