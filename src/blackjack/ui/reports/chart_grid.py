"""The shape of a strategy chart in a terminal, for whatever is to be shown in its cells."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import Final

from rich.text import Text

from blackjack.strategy.chart import (
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UP_CARDS,
    points_label,
    row_name,
    row_parts,
)

_SECTIONS: Final = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}
_GAP: Final = 4

DrawCell = Callable[[str, int], Text]


def chart_grid(
    cell: DrawCell, *, width: int = 80, cell_width: int = 3, rows: Collection[str] = ROWS
) -> Text:
    """The hard, soft and pair tables, side by side as far as `width` allows.

    `cell(row, up)` gives up to `cell_width` characters. Its style colours the whole cell.
    """
    tables = [_table(title, each, cell, cell_width) for title, each in sections(rows).items()]
    hard, soft, pairs = tables
    step, blank = max(len(table[0]) for table in tables) + _GAP, Text()
    if width >= 3 * step - _GAP:
        columns = [hard, soft, pairs]
    elif width >= 2 * step - _GAP:
        columns = [hard, [*soft, blank, *pairs]]
    else:
        columns = [[*hard, blank, *soft, blank, *pairs]]
    lines = (_side_by_side(pieces, step) for pieces in zip_longest(*columns, fillvalue=blank))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def sections(rows: Collection[str]) -> dict[str, list[str]]:
    """A chart's rows by title. Those for longer hands come just under the row of their total."""
    return {
        title: [row for total in totals for row in rows if row_parts(row)[0] == total]
        for title, totals in _SECTIONS.items()
    }


def row_label(row: str) -> tuple[str, str]:
    """Under its section's title: `16`, `A,7` or `8,8`, and `4+` if it is for that many cards."""
    plain, cards = row_parts(row)
    length = f"{cards}+" if cards > 2 else ""
    if plain in SOFT_ROWS:
        return f"A,{int(plain[1:]) - 11}", length
    return row_name(plain) if plain in PAIR_ROWS else plain[1:], length


def _table(title: str, rows: Sequence[str], cell: DrawCell, cell_width: int) -> list[Text]:
    labels = [row_label(row) for row in rows]
    if longest := max(len(length) for _, length in labels):
        margins = [f"{hand:>4} {length:<{longest}} " for hand, length in labels]
    else:
        margins = [f"{hand:>5} " for hand, _ in labels]
    ups = "".join(_centred(points_label(up), cell_width) for up in UP_CARDS)
    lines = [Text.assemble((title.ljust(len(margins[0])) + ups, "bold"))]
    for row, margin in zip(rows, margins, strict=True):
        line = Text.assemble((margin, "bold"))
        for up in UP_CARDS:
            drawn = cell(row, up)
            line.append(_centred(drawn.plain, cell_width), drawn.style)
        lines.append(line)
    return lines


def _centred(text: str, width: int) -> str:
    """With an odd space over, it goes on the left, so that the first letters line up."""
    return (" " * ((width - len(text) + 1) // 2) + text).ljust(width)


def _side_by_side(pieces: Sequence[Text], step: int) -> Text:
    line = Text()
    for index, piece in enumerate(pieces):
        if piece:
            line.append(" " * (index * step - len(line))).append(piece)
    return line
