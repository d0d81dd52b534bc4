"""Basic strategy for any rules. The presets' charts are stored, so they need no analysis."""

import json
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from blackjack.analysis.edge import policy_edge
from blackjack.game.variant import Variant
from blackjack.strategy.chart import Chart
from blackjack.variants import Rules, as_rules
from blackjack.variants.compiler import nearest_modelled, why_unmodelled

PRESET_FILE: Final = Path(__file__).with_name("preset_charts.json")

_derived: dict[Rules, Chart] = {}


def basic_chart(rules: Rules | str) -> Chart:
    """The total-dependent basic strategy for these rules."""
    rules = as_rules(rules)
    if chart := ready_chart(rules):
        return chart
    from blackjack.analysis.derive import derive_chart  # loads NumPy

    return _derived.setdefault(_play_only(rules), derive_chart(rules))


def playable_chart(rules: Variant) -> Chart:
    """Return a chart for a bot to play: basic strategy, or the nearest modelled game's.

    Whoever seats the bot shows `borrowed_chart_note` too.
    """
    return basic_chart(nearest_modelled(rules))


def borrowed_chart_note(rules: Variant) -> str | None:
    """Return a warning if `playable_chart` is another game's, or else None."""
    if (reason := why_unmodelled(rules)) is None:
        return None
    return (
        f"No basic strategy can be worked out for these rules, as {reason}. "
        f"The chart of {nearest_modelled(rules)} is played instead, and may not be the best."
    )


def ready_chart(rules: Rules) -> Chart | None:
    """The basic strategy if it is known already, so that nobody has to wait for it."""
    key = _play_only(rules)
    return _presets()[key][0] if key in _presets() else _derived.get(key)


def basic_edge(rules: Rules) -> float:
    """The house edge against `basic_chart`, off the top of the shoe."""
    return _edge(_play_only(rules))


@cache
def _edge(rules: Rules) -> float:
    if rules in _presets():
        return _presets()[rules][1]
    return policy_edge(rules, basic_chart(rules))


@lru_cache(maxsize=64)
def _play_only(rules: Rules) -> Rules:
    """The rules, with one value for each key that changes neither the chart nor its edge."""
    return replace(
        rules,
        hole_card="peek" if rules.hole_card == "peek" else "none",
        insurance=False,
        penetration=0,
        min_bet=Decimal(1),
        max_bet=Decimal(1),
    )


@cache
def _presets() -> dict[Rules, tuple[Chart, float]]:
    return {
        _play_only(Rules.parse(name)): (
            Chart(
                tuple(tuple(row.split()) for row in stored["chart"].values()), (*stored["chart"],)
            ),
            stored["edge"],
        )
        for name, stored in json.loads(PRESET_FILE.read_text(encoding="ascii")).items()
    }
