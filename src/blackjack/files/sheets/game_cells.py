"""The cells that only some games' charts have: `S4`, points, and the dealer's hands as columns.

Each means something else by itself, so their fields are given their meaning here, from the lines
around them, before any table is looked for.
"""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Final

from blackjack.files.sheets.fields import Field, Line, filled, get, is_moves, joined, moves_in
from blackjack.files.sheets.headers import WHOLE, grids_in, list_roles
from blackjack.files.sheets.labels import POINTS, read_label, read_section, read_stage, stage_within
from blackjack.files.sheets.words import read_move
from blackjack.strategy.chart_rows import DEALER_HANDS, UP_CARDS, Row

_WITH_FIGURE: Final = re.compile(r"(s|d[hs]?|r[hs]?)([3-9])")
_DEALERS_KIND: Final = re.compile(r"dealer(?:'?s)?(?: has| shows| hands?| totals?)?\W+(hard|soft)")
_FEWEST_HANDS: Final = 3  # in a header
_MOST_UP_CARDS: Final = 14  # with the faces, and the ace at either end


def read_game_cells(lines: list[Line], *, has_dealer_hands: bool) -> list[Line]:
    """Return a chart's lines, with these cells understood."""
    if has_dealer_hands:
        lines = list(_with_dealer_hands(lines))
    else:
        _check_no_dealer_hands(lines)
    cells = [cell for line in lines for cell in line]
    has_d_for_dealer = any(cell.words == "d2" for cell in cells)  # then D4 is the dealer's 4
    for cell in cells:
        if (said := _WITH_FIGURE.fullmatch(cell.words)) and not (cell.ups and has_d_for_dealer):
            cell.move, cell.ups = read_move({"d": "dh", "r": "rh"}.get(said[1], said[1])), ()
    _read_points(lines)
    return lines


def hits_from(cell: Field) -> int:
    """Return the number of cards from which a cell such as `S4` says to hit, or else 0."""
    return int(said[2]) if (said := _WITH_FIGURE.fullmatch(cell.words)) else 0


def is_points(text: str) -> bool:
    return re.fullmatch(r"[-+]?\d{1,4}", text) is not None


def _read_points(lines: list[Line]) -> None:
    """Let each number in a row of points stand where a move would, and not for an up card."""
    stage = ""
    for line in lines:
        if (named := read_stage(" ".join(filled(line)))) is not None:
            stage = named
        is_labelled = any(POINTS in cell.words for cell in line)
        if len(line) >= WHOLE and (is_labelled or POINTS in (stage, stage_within(line[0].within))):
            runs = (list(run) for _, run in groupby(line, lambda cell: bool(cell.ups)))
            cells = [cell for run in runs if not grids_in(run, len(UP_CARDS)) for cell in run]
            numbers = [cell for cell in cells if is_points(cell.words)]
            for cell in cells:
                cell.ups = ()
            for cell in numbers if len(numbers) >= WHOLE else ():
                cell.move = cell.words


def _check_no_dealer_hands(lines: list[Line]) -> None:
    """Refuse a header of totals that has too many rows under it for them to be the up cards."""
    for at, line in enumerate(lines, 1):
        totals = [] if moves_in(line) else [cell for cell in line if not cell.ups and _hands(cell)]
        if len(totals) >= WHOLE:
            rows = takewhile(is_moves, lines[at : at + _MOST_UP_CARDS + 1])
            if len(list(rows)) > _MOST_UP_CARDS:
                raise totals[0].fault(
                    "these columns are the dealer's totals, and at this table the dealer shows one "
                    "card. If the chart is for another game, name that with --rules."
                )


def _with_dealer_hands(lines: list[Line]) -> Iterator[Line]:
    """Give `ups` to the dealer's hands, in a grid's header or in a list's column for them."""
    is_soft, column = False, None
    for line in lines:
        kinds = set(_DEALERS_KIND.findall(joined(line).words))
        is_soft = kinds == {"soft"} if kinds else is_soft
        if roles := list_roles(line):
            column = roles.get("up")
        elif _read_header(line, is_soft=is_soft):
            column = None
        elif column is not None and (hands := _hands(get(line, column))):
            line[column].ups = hands
        # `Dealer soft` opens no section for the player's soft hands.
        if not kinds or any(isinstance(up, str) for cell in line for up in cell.ups):
            yield [
                cell.saying("") if _DEALERS_KIND.fullmatch(cell.words) else cell for cell in line
            ]
        elif not read_section(joined(line)):
            yield [joined(line)]


def _read_header(line: Line, *, is_soft: bool) -> bool:
    """Read the line as a header of the dealer's hands, if it is one. A second 12 is soft."""
    runs = [list(run) for are, run in groupby(line, lambda cell: bool(_hands(cell))) if are]
    runs = [run for run in runs if len(run) >= (WHOLE if moves_in(line) else _FEWEST_HANDS)]
    for run in runs:
        seen = set(DEALER_HANDS) if is_soft and not any(cell.ups for cell in run) else set()
        for cell in run:
            hands = _hands(cell)
            is_again = seen.issuperset(hands) and not re.search("[a-z]", cell.words)
            cell.ups = (_hands(cell.saying(f"soft {cell}")) if is_again else ()) or hands
            seen.update(cell.ups)
    return bool(runs)


def _hands(cell: Field) -> tuple[str, ...]:
    """Return the dealer's hands that a field names. A 21 is one, though no chart has its column."""
    rows = map(Row.parse, read_label(cell))
    hands = tuple("S12" if row.plain == "PA" else str(row) for row in rows)
    return hands if set(hands) <= {*DEALER_HANDS, "H21"} else ()
