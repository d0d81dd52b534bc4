"""What one change would do to the house edge: another rule, or one card fewer in the shoe."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, NamedTuple

from blackjack.analysis.edge import policy_edge
from blackjack.analysis.shoes import POINTS, Counts
from blackjack.game.errors import InputError
from blackjack.strategy.chart import Chart
from blackjack.variants import Rules
from blackjack.variants.legacy import CHOICES, COUNTS, SWITCHES

# Insurance, the limits and the penetration do nothing to a round off the top.
_VALUES: Final[dict[str, Sequence[Any]]] = {
    **COUNTS,
    **CHOICES,
    **{key: (False, True) for key in SWITCHES if key != "insurance"},
}
_NO_EFFECT: Final = 1e-12


class RuleChange(NamedTuple):
    key: str
    value: object
    edge: float


def rule_changes(
    rules: Rules, shoe: Counts | None, chart_for: Callable[[Rules], Chart | None]
) -> list[RuleChange]:
    """The edge after each single change that moves it, from the best for the player.

    A change is left out if it contradicts another rule, or if the shoe is too small for it.
    """
    edge = policy_edge(rules, chart_for(rules), shoe)
    changes = []
    for key, value in _alternatives(rules, with_decks=shoe is None):
        with suppress(InputError):
            changed = replace(rules, **{key: value})
            new_edge = policy_edge(changed, chart_for(changed), shoe)
            if abs(new_edge - edge) > _NO_EFFECT:
                changes.append(RuleChange(key, value, new_edge))
    return sorted(changes, key=lambda change: change.edge)


def _alternatives(rules: Rules, *, with_decks: bool) -> Iterator[tuple[str, Any]]:
    for key, values in _VALUES.items():
        if with_decks or key != "decks":
            yield from ((key, value) for value in values if value != getattr(rules, key))


def removal_edges(rules: Rules, shoe: Counts, chart: Chart | None) -> dict[int, float]:
    """By its points, the edge with one card taken out, for each card that the shoe can spare."""
    edges = {}
    for points in POINTS:
        smaller = [count - (each == points) for each, count in zip(POINTS, shoe, strict=True)]
        with suppress(InputError):
            edges[points] = policy_edge(rules, chart, smaller)
    return edges
