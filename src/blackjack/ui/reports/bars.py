"""Bars for reports, in block characters or in ASCII."""

from rich.console import Console
from rich.text import Text

from blackjack.ui.console import can_draw


def bar(console: Console, share: float, width: int) -> str:
    """A bar that fills `share` of `width` cells."""
    return ("█" if can_draw(console) else "#") * round(min(share, 1) * width)


def signed_bar(console: Console, share: float, width: int, *, good: bool) -> Text:
    """A bar of up to `width` cells, left of an axis if `share` is negative and right if not."""
    drawn, style = bar(console, abs(share), width), "green" if good else "red"
    left, right = (drawn, "") if share < 0 else ("", drawn)
    axis = "│" if can_draw(console) else "|"
    return Text.assemble((left.rjust(width), style), (axis, "dim"), (right, style))
