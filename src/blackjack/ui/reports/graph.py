"""A bankroll over time, as a graph made of characters."""

from collections.abc import Sequence
from typing import Final

from rich.text import Text

from blackjack.game.money import format_money

_BLOCKS: Final = " ▁▂▃▄▅▆▇█"
_ASCII_BLOCKS: Final = " ..::::##"


def money_graph(path: Sequence[float], width: int, height: int, *, plain: bool = False) -> Text:
    """A filled graph, `height` lines tall, with a dotted line at the starting level.

    The axis names the highest and lowest points of the whole path. `plain` keeps to ASCII.
    """
    start, low, high = path[0], min(path), max(path)
    blocks, axis, dot = (_ASCII_BLOCKS, "|", "-") if plain else (_BLOCKS, "│", "·")

    def eighths(value: float) -> int:
        return 1 + round((value - low) / (high - low or 1) * (8 * height - 1))

    def is_ahead(value: float) -> bool:
        return path[-1] >= start if value == start else value > start

    start_row = (eighths(start) - 1) // 8
    labels = {start_row: start, height - 1: high, 0: low} if high > low else {0: low}
    margin = max(len(format_money(value)) for value in labels.values())
    points = _resampled(path, max(2, width - margin - 2))
    lines = []
    for row in reversed(range(height)):
        label = format_money(labels[row]) if row in labels else ""
        line = Text.assemble((f"{label:>{margin}} {axis}", "dim"))
        for value in points:
            level = min(8, max(0, eighths(value) - 8 * row))
            if level:
                line.append(blocks[level], "green" if is_ahead(value) else "red")
            else:
                line.append(dot if row == start_row else " ", "dim")
        lines.append(line)
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _resampled(path: Sequence[float], count: int) -> list[float]:
    """`count` evenly spaced points, from the first to the last."""
    return [path[round(index * (len(path) - 1) / (count - 1))] for index in range(count)]
