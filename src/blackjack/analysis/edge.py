"""The house edge of a round dealt off the top of a shoe."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from blackjack.analysis.shoes import check_round_can_finish, full_shoe, read_shoe
from blackjack.strategy.chart import Chart
from blackjack.variants import Rules

if TYPE_CHECKING:
    from blackjack.analysis.moves import Policy


def policy_edge(
    rules: Rules, policy: Chart | Policy | None, shoe: Iterable[int] | None = None
) -> float:
    """The edge against a chart, a function of the hand, up card and legal moves, or best play.

    A function may count a hand's cards, but with three or more their order must not matter to it.
    """
    counts = full_shoe(rules.decks) if shoe is None else read_shoe(shoe)
    check_round_can_finish(rules, counts, hands=rules.max_hands)
    from blackjack.analysis.moves import move_table  # these two load NumPy
    from blackjack.analysis.solution import Solution

    fixed = None if policy is None else move_table(rules, policy)
    return Solution(rules, counts, fixed).house_edge()
