"""The parts and sections of a strategy chart, and its grid in a terminal for any cells."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Final, NamedTuple

from rich.text import Text

from blackjack.strategy.chart import (
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UP_CARDS,
    is_free_row,
    points_label,
    row_name,
    row_parts,
)

_SECTIONS: Final = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}
_GAP: Final = 4
_OWN_MONEY: Final = "Hands with your own money"
_FREE_HANDS: Final = "Free hands"
_ABOUT_FREE_HANDS: Final = (
    "With only the house's bet on a hand, a push is no better than a loss, so it plays for wins."
)

DrawCell = Callable[[str, int], Text]


class Part(NamedTuple):
    """The hard, soft and pair sections for one kind of stake. A lone part has no heading."""

    heading: str
    note: str
    sections: dict[str, list[str]]  # the rows under each title

    @property
    def rows(self) -> list[str]:
        return [row for rows in self.sections.values() for row in rows]


def parts(rows: Collection[str]) -> list[Part]:
    """Return a chart's main part, and the part for free hands if it has one."""
    main = _sections([row for row in rows if not is_free_row(row)])
    if free := _sections(list(filter(is_free_row, rows))):
        return [Part(_OWN_MONEY, "", main), Part(_FREE_HANDS, _ABOUT_FREE_HANDS, free)]
    return [Part("", "", main)]


def chart_grid(
    cell: DrawCell, *, width: int = 80, cell_width: int = 3, rows: Collection[str] = ROWS
) -> Text:
    """Return each part's tables, side by side as far as `width` allows.

    `cell(row, up)` gives up to `cell_width` characters. Its style colours the whole cell.
    """
    lines: list[Text] = []
    for heading, note, sections in parts(rows):
        if lines:
            lines.append(Text())
        if heading:
            lines += [Text.assemble((heading, "bold underline")), *map(Text, wrap(note, width))]
        lines += _arranged([_table(*each, cell, cell_width) for each in sections.items()], width)
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _sections(rows: Collection[str]) -> dict[str, list[str]]:
    """Return the rows by title. Those for longer hands come just under the row of their total."""
    by_title = {
        title: [row for total in totals for row in rows if row_parts(row)[0] == total]
        for title, totals in _SECTIONS.items()
    }
    return {title: own for title, own in by_title.items() if own}


def _arranged(tables: list[list[Text]], width: int) -> list[Text]:
    """Return the lines of these tables. Those that find no room go under the last that does."""
    step = max(len(table[0]) for table in tables) + _GAP
    across = max(1, (width + _GAP) // step)
    columns = tables[:across]
    for table in tables[across:]:
        columns[-1] = [*columns[-1], Text(), *table]
    return [_side_by_side(pieces, step) for pieces in zip_longest(*columns, fillvalue=Text())]


def row_label(row: str) -> tuple[str, str]:
    """Return a label such as `16`, `A,7` or `8,8`, and `4+` if the row is for that many cards."""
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
    """Centre the text with any odd space on the left, so that the first letters line up."""
    return (" " * ((width - len(text) + 1) // 2) + text).ljust(width)


def _side_by_side(pieces: Sequence[Text], step: int) -> Text:
    line = Text()
    for index, piece in enumerate(pieces):
        if piece:
            line.append(" " * (index * step - len(line))).append(piece)
    return line
