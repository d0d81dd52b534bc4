"""Works out all that is told about a count at a table."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.basic import basic_chart
from blackjack.analysis.counts.correlations import correlations
from blackjack.analysis.counts.default_ramp import fitted_ramp
from blackjack.analysis.counts.results import CountEdge, CountStudy, RatedIndex, turn_key
from blackjack.analysis.counts.samples import Samples
from blackjack.analysis.counts.search import IndexSearch
from blackjack.analysis.counts.shoes import EVERY_COUNT, AverageShoes
from blackjack.analysis.counts.situations import situations
from blackjack.analysis.model import Model, model_of
from blackjack.analysis.policy import MoveTable, move_table
from blackjack.analysis.solution import Solution
from blackjack.analysis.swaps import rough_gain
from blackjack.game.variant import Variant
from blackjack.strategy.chart_rows import Column
from blackjack.strategy.counting import FURTHEST_COUNT, Counting
from blackjack.strategy.indices import Index
from blackjack.strategy.ramp import Ramp

_SELDOM: Final = 5e-4  # the share of rounds at each end whose counts are not worth learning


class Survey(NamedTuple):
    """The slow part of a study, which is the same for any indices."""

    edges: tuple[CountEdge, ...]
    ramp: Ramp
    searches: dict[Column, IndexSearch]


def study(rules: Variant, counting: Counting, given: tuple[Index, ...] | None = None) -> CountStudy:
    """Return a study that rates the `given` indices, or finds all that are worth anything."""
    edges, ramp, searches = survey(rules, counting)
    rated: list[RatedIndex] = []
    turns: dict[str, int] = {}
    for up, search in searches.items():
        indices = search.best() if given is None else [each for each in given if each.up == up]
        rated += search.rate(indices)
        turns |= {turn_key(index): index.count for index in search.turns()}
    rated.sort(key=lambda each: -each.gain)
    return CountStudy(correlations(rules, counting.system), edges, ramp, tuple(rated), turns)


@lru_cache(maxsize=1)  # as a file's indices are checked, and then rated
def survey(rules: Variant, counting: Counting) -> Survey:
    chart, shoes = basic_chart(rules), AverageShoes(rules, counting)
    model = model_of(rules)
    moves = move_table(model, chart)
    samples = Samples(model, shoes, moves)
    edges = _edges(shoes, samples, _bend(model, moves, shoes))
    ramp = fitted_ramp(rules, counting, edges)
    if counting.ace_side_count:  # these shoes go by the count for bets, which has no indices
        return Survey(edges, ramp, {})
    usual = range(max(edges[0].count, -FURTHEST_COUNT), min(edges[-1].count, FURTHEST_COUNT) + 1)
    by_column = situations(model, chart, moves, ramp, shoes, samples)
    return Survey(edges, ramp, {up: IndexSearch(chart, asked, usual) for up, asked in by_column})


def _edges(shoes: AverageShoes, samples: Samples, bend: float) -> tuple[CountEdge, ...]:
    """Return the edge at each count, with the floating advantage, which no full shoe shows.

    A chart wins the same at any depth, so what it loses as counts scatter comes back at each.
    """
    moments = shoes.moments()
    blend = shoes.blend(moments.count, moments.chance, moments.surplus)
    shares, wins = blend.sum(axis=1), blend @ samples.edges
    wins -= bend * np.bincount(moments.count, moments.chance * moments.scatter, len(wins))
    is_usual = np.minimum(shares.cumsum(), shares[::-1].cumsum()[::-1]) > _SELDOM
    return tuple(
        CountEdge(EVERY_COUNT[place], float(shares[place]), float(wins[place] / shares[place]))
        for place in np.flatnonzero(is_usual & (shares > 0))
    )


def _bend(model: Model, moves: MoveTable, shoes: AverageShoes) -> float:
    """Return the term in the square of the surplus, in the player's edge with the chart alone."""
    middle = len(shoes.samples) // 2
    points = shoes.samples[[middle - 2, middle, middle + 2]]
    solutions = (Solution(model, shoes.shoe(surplus), moves) for surplus in points)
    edges = [rough_gain(each, moves.points) - each.house_edge() for each in solutions]
    return float(np.polyfit(points, edges, 2)[0])
