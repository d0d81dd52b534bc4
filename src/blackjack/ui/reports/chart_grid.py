"""The shape of a strategy chart in a terminal, for whatever is to be shown in its cells."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Final

from rich.text import Text

from blackjack.strategy.chart import (
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    UP_CARDS,
    points_label,
    row_name,
)

SECTIONS: Final = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}

_LABEL_WIDTH: Final = 6
_CELL_WIDTH: Final = 3
_SECTION_WIDTH: Final = _LABEL_WIDTH + _CELL_WIDTH * len(UP_CARDS)
_GAP: Final = 4

DrawCell = Callable[[str, int], Text]


def chart_grid(cell: DrawCell, *, width: int = 80) -> Text:
    """The hard, soft and pair tables, side by side as far as `width` allows.

    `cell(row, up)` gives up to three characters. Its style colours the whole cell.
    """
    hard, soft, pairs = (_section(title, rows, cell) for title, rows in SECTIONS.items())
    blank = Text()
    if width >= 3 * _SECTION_WIDTH + 2 * _GAP:
        columns = [hard, soft, pairs]
    elif width >= 2 * _SECTION_WIDTH + _GAP:
        columns = [hard, [*soft, blank, *pairs]]
    else:
        columns = [[*hard, blank, *soft, blank, *pairs]]
    lines = map(_side_by_side, zip_longest(*columns, fillvalue=blank))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def row_label(row: str) -> str:
    """A row's label under its section's title: `16`, `A,7` or `8,8`."""
    if row in SOFT_ROWS:
        return f"A,{int(row[1:]) - 11}"
    return row_name(row) if row in PAIR_ROWS else row[1:]


def _section(title: str, rows: Sequence[str], cell: DrawCell) -> list[Text]:
    ups = "".join(_padded(points_label(up)) for up in UP_CARDS)
    lines = [Text.assemble((title.ljust(_LABEL_WIDTH) + ups, "bold"))]
    for row in rows:
        line = Text.assemble((row_label(row).rjust(_LABEL_WIDTH - 1) + " ", "bold"))
        for up in UP_CARDS:
            drawn = cell(row, up)
            line.append(_padded(drawn.plain), drawn.style)
        lines.append(line)
    return lines


def _padded(text: str) -> str:
    return (text if len(text) >= _CELL_WIDTH else f" {text}").ljust(_CELL_WIDTH)


def _side_by_side(pieces: Sequence[Text]) -> Text:
    line = Text()
    for index, piece in enumerate(pieces):
        if piece:
            line.append(" " * (index * (_SECTION_WIDTH + _GAP) - len(line))).append(piece)
    return line
