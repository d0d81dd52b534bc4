"""What one change would do to the house edge: another rule, or one card fewer in the shoe."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from blackjack.analysis.edge import policy_edge
from blackjack.analysis.shoes import POINTS, Counts
from blackjack.game.errors import InputError
from blackjack.game.variant import Variant
from blackjack.strategy.chart import Chart

_NO_EFFECT: Final = 1e-12


class RuleChange(NamedTuple):
    key: str
    value: object
    edge: float


def rule_changes(
    rules: Variant, shoe: Counts | None, chart_for: Callable[[Variant], Chart | None]
) -> list[RuleChange]:
    """Return the edge after each single change that moves it, from the best for the player.

    A change is left out if it contradicts another rule, has no exact edge or needs a larger shoe.
    """
    edge = policy_edge(rules, chart_for(rules), shoe)
    changes = []
    for key, value in _alternatives(rules, with_decks=shoe is None):
        with suppress(InputError):
            changed = rules.replace(**{key: value})
            new_edge = policy_edge(changed, chart_for(changed), shoe)
            if abs(new_edge - edge) > _NO_EFFECT:
                changes.append(RuleChange(key, value, new_edge))
    return sorted(changes, key=lambda change: change.edge)


def _alternatives(rules: Variant, *, with_decks: bool) -> Iterator[tuple[str, object]]:
    for key, row in rules.options.items():
        if row.changes_play and (with_decks or key != "decks"):
            yield from ((key, value) for value in row.values if value != getattr(rules, key))


def removal_edges(rules: Variant, shoe: Counts, chart: Chart | None) -> dict[int, float]:
    """Return the edge with one card taken out, by the points of each that the shoe can spare."""
    edges = {}
    for points in POINTS:
        smaller = [count - (each == points) for each, count in zip(POINTS, shoe, strict=True)]
        with suppress(InputError):
            edges[points] = policy_edge(rules, chart, smaller)
    return edges
