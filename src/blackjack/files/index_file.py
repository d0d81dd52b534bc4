"""Reading a user's own indices: a table with a line for each, in the words that charts use."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from blackjack.files.chart_reader.cells import Line, cell_at, ways_to_split
from blackjack.files.chart_reader.labels import read_label
from blackjack.files.chart_reader.words import is_blank, plain, read_move, read_up_cards
from blackjack.files.text import read_text
from blackjack.game.actions import Action
from blackjack.game.errors import InputError, quoted
from blackjack.game.rules import Rules
from blackjack.strategy.chart import CODES, PAIR_ROWS, ROWS
from blackjack.strategy.counting import read_count
from blackjack.strategy.indices import INSURANCE, Index

_HEADINGS: Final = {
    "hand": r"(player|your)?s?hand|player",
    "up": r"(dealer)?s?up(card)?|dealer(s?card)?",
    "at_or_above": r"(play)?(atorabove|above)|deviation",
    "below": r"(play)?below|otherwise|else",
    "index": r"index|tc|truecount|count",
    "index_s17": r"(index)?s17(index)?",
    "index_h17": r"(index)?h17(index)?",
}
_FORM: Final = "the heading hand,up,at_or_above,below,index and lines such as H16,10,S,H,0"
_MOVES: Final = {code: moves[0] for code, moves in CODES.items()}
_INSURANCE_MOVES: Final = {
    **dict.fromkeys(("insure", "insurance", "take", "i", "y", "yes"), Action.INSURE),
    **dict.fromkeys(("decline", "n", "no"), Action.DECLINE),
}


def read_indices(path: str | Path, rules: Rules) -> tuple[Index, ...]:
    """The file's indices. Of the columns `index_s17` and `index_h17`, the rules choose one."""
    name = f"The index file {quoted(path, 200)}"
    heading, lines = _find_table(read_text(path, "index file"), name)
    columns = _columns(heading)
    own = "index_h17" if rules.hit_soft_17 else "index_s17"
    if own not in columns and "index" not in columns:
        raise InputError(f"{name} has no column for these rules. Add index or {own}.")
    columns["index"] = columns[own if own in columns else "index"]

    found: dict[tuple[str, int, bool], tuple[Index, int]] = {}
    for line in lines:
        cells = {column: cell_at(line, place).text for column, place in columns.items()}
        if _is_aside(line, cells):
            continue
        try:
            if not all(is_blank(cell.text) for cell in line[len(heading) :]):
                raise InputError('It has more cells than the heading. Put "A,7" in quotes.')
            for index in _read_line(cells):
                key = index.row, index.up, index.is_surrender
                earlier, row = found.setdefault(key, (index, line[0].row))
                if earlier != index:
                    raise InputError(f"Line {row} has another index for this play. Keep one.")
        except InputError as error:
            raise InputError(f"{name}, line {line[0].row}: {error}") from None
    if not found:
        raise InputError(f"{name} has no indices. It needs {_FORM}.")
    return tuple(index for index, _ in found.values())


def _find_table(text: str, name: str) -> tuple[Line, list[Line]]:
    """The heading, and the lines under it."""
    for _, lines in ways_to_split(text):
        for place, line in enumerate(lines):
            if _is_heading(line):
                return line, lines[place + 1 :]
    raise InputError(f"{name} has no heading that names its columns. It needs {_FORM}.")


def _columns(line: Line) -> dict[str, int]:
    words = [re.sub(r"\W", "", plain(cell.text)) for cell in line]
    return {
        column: place
        for place, word in reversed(list(enumerate(words)))
        for column, spellings in _HEADINGS.items()
        if re.fullmatch(spellings, word)
    }


def _is_heading(line: Line) -> bool:
    return {"hand", "up", "at_or_above", "below"} <= _columns(line).keys()


def _is_aside(line: Line, cells: dict[str, str]) -> bool:
    """A comment, a repeated heading, or a title or note, which has no card, move or index."""
    if (line[0].text.startswith("#") and not line[0].text[1:].isdigit()) or _is_heading(line):
        return True
    if read_label(cells["hand"]) or read_up_cards(cells["up"]) or read_move(cells["at_or_above"]):
        return False
    return not re.fullmatch(r"[-+]?\d+", plain(cells["index"]))


def _read_line(cells: dict[str, str]) -> Iterator[Index]:
    count = read_count(plain(cells["index"]), "The index")
    insurance = plain(cells["hand"]) in (INSURANCE, "ins")
    rows = (INSURANCE,) if insurance else read_label(cells["hand"])
    if not insurance and (not rows or not set(rows) <= set(ROWS)):
        raise InputError(
            f"{quoted(cells['hand'])} is not a hand. Write H5 to H21, S13 to S21, P2 to P10, PA "
            "or insurance."
        )
    above, below = (_move(cells[column], insurance) for column in ("at_or_above", "below"))
    if above is below:
        raise InputError(f"Both moves are {above}. Give the move on each side of the index.")
    ups = (1,) if insurance and is_blank(cells["up"]) else read_up_cards(cells["up"])
    if not ups or (insurance and ups != (1,)):
        wanted = "A, for insurance" if insurance else "2 to 10 or A"
        raise InputError(f"The up card must be {wanted}, not {quoted(cells['up'])}.")
    if Action.SPLIT in (above, below) and not set(rows) <= set(PAIR_ROWS):
        raise InputError(f"{quoted(cells['hand'])} is no pair to split. Write it as P10 or P8 is.")
    return (Index(row, up, above, below, count) for row in rows for up in ups)


def _move(text: str, insurance: bool) -> Action:
    if insurance:
        move = _INSURANCE_MOVES.get(plain(text))
    else:
        code = read_move(text) or ""
        move = _MOVES.get(code) or _MOVES.get(code + "h")  # a bare D or R
    if move is None:
        choices = "insure or decline" if insurance else "H, S, D, P or R"
        raise InputError(f"{quoted(text)} is not a move here. Write {choices}.")
    return move
