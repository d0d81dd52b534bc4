"""What `--strategy` means: a strategy's name, or the path of a chart file."""

import os
from collections.abc import Callable
from typing import Final

from blackjack.analysis.basic import basic_chart
from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.rules import Rules
from blackjack.strategy.chart import Chart


def _mimic_dealer(rules: Rules) -> Chart:
    plain = Chart.hitting_under(17)
    return Chart.build(
        lambda row, up: "H" if row == "S17" and rules.hit_soft_17 else plain.code(row, up)
    )


NAMED_STRATEGIES: Final[dict[str, Callable[[Rules], Chart]]] = {
    "basic": basic_chart,
    "under-19": lambda _rules: Chart.hitting_under(19),
    "mimic-dealer": _mimic_dealer,
}


def load_strategy(
    text: str, rules: Rules, *, on_note: Callable[[str], object] | None = None
) -> Chart:
    """The chart of a named strategy, or the one in a file.

    `on_note` is given each sentence about what the reader filled in, assumed or passed over.
    """
    if name := strategy_name(text):
        return NAMED_STRATEGIES[name](rules)
    if text.strip().lower().removeprefix("bot:") == "counter" or ".py:" in text.lower():
        raise InputError(
            f"{quoted(text, 200)} is no fixed chart, so it has no exact figures. "
            "Give it to blackjack simulate or blackjack compare instead."
        )
    if not any(mark in text for mark in "./\\") and not os.path.exists(text):  # noqa: PTH110
        raise InputError(
            f"There is no strategy or chart file {quoted(text)}. {suggest(text, NAMED_STRATEGIES)}"
        )
    from blackjack.files.chart_reader import read_chart  # a seated bot starts without it

    reading = read_chart(text, rules, basic=lambda: basic_chart(rules))
    if on_note:
        for note in reading.notes:
            on_note(note)
    return reading.chart


def strategy_name(text: str) -> str | None:
    """The named strategy that the text means, in any case and with or without `bot:`."""
    name = text.strip().lower().removeprefix("bot:").replace("_", "-").replace(" ", "-")
    return name if name in NAMED_STRATEGIES else None
