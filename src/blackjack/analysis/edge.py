"""The house edge of a round dealt off the top of a shoe."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from blackjack.analysis.results import Edge
from blackjack.analysis.shoes import check_round_can_finish, read_shoe
from blackjack.game.variant import Variant
from blackjack.strategy.chart import Chart
from blackjack.variants.compiler import graph_of

if TYPE_CHECKING:
    from blackjack.analysis.policy import ByTotal, Policy


def policy_edge(
    rules: Variant, policy: Chart | ByTotal | Policy | None, shoe: Iterable[int] | None = None
) -> float:
    """Return the edge against a chart, a `Policy`, or best play."""
    return edge_with_error(rules, policy, shoe).value


def edge_with_error(
    rules: Variant, policy: Chart | ByTotal | Policy | None, shoe: Iterable[int] | None = None
) -> Edge:
    """Return `policy_edge`, which is exact unless the player swaps cards. It is for each spot."""
    graph = graph_of(rules)
    counts = graph.counts if shoe is None else read_shoe(shoe)
    check_round_can_finish(graph, counts, hands=graph.most_hands * graph.linked_spots)
    from blackjack.analysis.model import model_of  # these load NumPy
    from blackjack.analysis.policy import move_table
    from blackjack.analysis.solution import Solution
    from blackjack.analysis.swaps import swap_gain

    model = model_of(rules)
    moves = None if policy is None else move_table(model, policy)
    solution = Solution(model, counts, moves)
    gain = swap_gain(solution, moves)
    return Edge(solution.house_edge() - float(gain.by_up.sum()), gain.error)
