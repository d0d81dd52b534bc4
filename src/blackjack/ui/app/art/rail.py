"""The table's wooden edge, with each player's name and money."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from rich.style import Style

from blackjack.game.money import format_money
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import Picture, column, longest_fit, row, shorten
from blackjack.ui.present.felt import Plate, Spot

RAIL_ROWS: Final = 2
_LONGEST_NAME: Final = 30
_WOOD: Final = Style(color=palette.CREAM, bgcolor=palette.WOOD)


def paint_rail(
    spots: Sequence[Spot], asked: str | None, spans: Sequence[range], width: int, finish: Finish
) -> Picture:
    rail = Picture(width, RAIL_ROWS)
    rail.write(0, 0, (" " if finish is Finish.COLOUR else "─") * width, _WOOD)
    rail.write(0, 1, " " * width, _WOOD)
    for plate, group in groupby(zip(spots, spans, strict=True), lambda each: each[0].plate):
        own_spans = [span for _, span in group]
        left, right = own_spans[0].start, own_spans[-1].stop
        if len(own_spans) > 1:
            rail.paste(_bracket(own_spans), left, 0)
        drawn = _plate(plate, right - left - 1, is_asked=plate.name == asked)
        rail.paste(drawn, left + (right - left - drawn.width) // 2, 0)
    return rail


def _bracket(spans: Sequence[range]) -> Picture:
    """Return a line that joins the spots of one player."""
    first, last = spans[0], spans[-1]
    start, stop = len(first) // 2, last.start - first.start + len(last) // 2
    bracket = Picture(stop + 1, 1)
    bracket.write(start, 0, f"╰{'─' * (stop - start - 1)}╯", _WOOD + palette.LETTERING)
    return bracket


def _plate(plate: Plate, room: int, *, is_asked: bool) -> Picture:
    streak = _streak(plate, room)
    names = [f" {shorten(plate.name, _LONGEST_NAME)} ", plate.name]
    name = longest_fit(names, room - streak.width)
    top = row([Picture.label(name, palette.ACTIVE if is_asked else _WOOD + palette.STRONG), streak])
    holding = longest_fit(_holding_wordings(plate), room - 2 if room > 12 else room)
    return column([top, Picture.label(holding, _WOOD)])


def _streak(plate: Plate, room: int) -> Picture:
    """Return the mark of a streak, which leaves at least the beginning of the name."""
    if not plate.streak:
        return Picture()
    wordings = [f" ★ {plate.streak} in a row ", f"★{plate.streak}", ""]
    kept = len(plate.name) + 2 if room > 12 else 4
    text = longest_fit(wordings, max(room - min(kept, _LONGEST_NAME), 3 if room > 12 else 0))
    return Picture.label(text, _WOOD + palette.STARRED)


def _holding_wordings(plate: Plate) -> list[str]:
    if plate.bankroll is not None:
        money = format_money(plate.bankroll)
        return [f"bankroll {money}", money, money.replace(",", "")]
    if plate.saved_tally is None:
        return [""]
    wins, losses, pushes = plate.saved_tally
    return [str(plate.saved_tally), f"W{wins} L{losses} P{pushes}", f"{wins}-{losses}-{pushes}"]
