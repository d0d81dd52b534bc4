"""The ramp that `counter` bets by: 1 to 8 units, in step with the edge that its count finds."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from statistics import fmean
from typing import Final

from blackjack.analysis.basic import basic_edge
from blackjack.analysis.counts.results import CountEdge
from blackjack.game.variant import Variant
from blackjack.strategy.counting import FURTHEST_COUNT, HI_LO, Counting
from blackjack.strategy.published import published_indices_hold
from blackjack.strategy.ramp import DEFAULT_RAMP, Ramp
from blackjack.variants import Rules

_TOP_BET: Final = int(DEFAULT_RAMP.steps[-1][1])
_EDGE_A_UNIT: Final = 0.0032  # which gives `DEFAULT_RAMP` for Hi-Lo at the casino preset
_WORST_USUAL_EDGE: Final = 0.0085  # beyond it, `DEFAULT_RAMP` would raise its bets at a loss


def keeps_default_ramp(rules: Variant, counting: Counting) -> bool:
    return counting.system == HI_LO and _is_usual_shoe_game(rules)


def fitted_ramp(rules: Variant, counting: Counting, edges: Sequence[CountEdge]) -> Ramp:
    if keeps_default_ramp(rules, counting):
        return DEFAULT_RAMP
    # Where Hi-Lo keeps its ramp, the others bet as it does at the same edge, for a fair comparison.
    shift = basic_edge(rules) - basic_edge(Rules()) if _is_usual_shoe_game(rules) else 0
    bets = [
        min(max(round((edge + shift) / _EDGE_A_UNIT), 1), _TOP_BET) for edge in _steadied(edges)
    ]
    counts = [-FURTHEST_COUNT, *(each.count for each in edges[1:])]
    steps, last = [], 1
    for count, units in zip(counts, bets, strict=True):
        if units != last and count <= FURTHEST_COUNT:
            steps.append((count, Decimal(units)))
        last = units
    return Ramp(tuple(dict(steps).items()))


def _is_usual_shoe_game(rules: Variant) -> bool:
    return published_indices_hold(rules) and basic_edge(rules) <= _WORST_USUAL_EDGE


def _steadied(edges: Sequence[CountEdge]) -> list[float]:
    """Return edges that only rise with the count, or only fall if its tags are reversed.

    Perfect play can win again in a freak shoe at the bad end, but a few indices cannot.
    """
    middle = fmean([each.count for each in edges], [each.frequency for each in edges])
    way = (
        1 if sum(each.frequency * (each.count - middle) * each.edge for each in edges) >= 0 else -1
    )
    rising = [each.edge for each in edges][::way]
    worst = rising.index(min(rising))
    return [*[rising[worst]] * worst, *accumulate(rising[worst:], max)][::way]
