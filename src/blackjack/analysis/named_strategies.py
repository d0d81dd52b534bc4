"""The chart of a strategy that has one: a built-in strategy, or a chart file."""

from collections.abc import Callable
from typing import Final

from blackjack.analysis.basic import basic_chart
from blackjack.game.errors import InputError, quoted
from blackjack.strategy.chart import Chart
from blackjack.strategy.registry import BASIC, MIMIC_DEALER, UNDER_19, StrategyKind, read_strategy
from blackjack.variants import Rules


def _mimic_dealer(rules: Rules) -> Chart:
    plain = Chart.hitting_under(17)
    return Chart.build(
        lambda row, up: "H" if row == "S17" and rules.hit_soft_17 else plain.code(row, up)
    )


_CHARTS: Final[dict[str, Callable[[Rules], Chart]]] = {
    BASIC: basic_chart,
    UNDER_19: lambda _rules: Chart.hitting_under(19),
    MIMIC_DEALER: _mimic_dealer,
}


def load_strategy(
    text: str, rules: Rules, *, on_note: Callable[[str], object] | None = None
) -> Chart:
    """The chart of a named strategy, or the one in a file.

    `on_note` is given each sentence about what the reader filled in, assumed or passed over.
    """
    name = read_strategy(text)
    if name.text in _CHARTS:
        return _CHARTS[name.text](rules)
    if name.kind is not StrategyKind.CHART_FILE:
        raise InputError(
            f"{quoted(text, 200)} is no fixed chart, so it has no exact figures. "
            "Give it to blackjack simulate or blackjack compare instead."
        )
    from blackjack.files.chart_reader import read_chart  # a seated bot starts without it

    reading = read_chart(name.text, rules, basic=lambda: basic_chart(rules))
    if on_note:
        for note in reading.notes:
            on_note(note)
    return reading.chart


def strategy_name(text: str) -> str | None:
    """The built-in strategy that the text means, or None for a file."""
    name = read_strategy(text)
    return None if name.is_file else name.text
