"""Telling rows from titles, notes and legends, and refusing rows whose cells have slipped."""

import re

from blackjack.files.sheets.fields import Field, Line, filled, get, is_moves, moves_in
from blackjack.files.sheets.headers import Header
from blackjack.files.sheets.labels import read_play
from blackjack.files.sheets.words import read_legend, read_threshold, read_up_cards
from blackjack.game.errors import quoted
from blackjack.strategy.chart import UP_CARDS, points_label


def is_insurance(field: Field) -> bool:
    return re.match(r"(take )?ins(urance|ure)?\b", field.words) is not None


def is_comment(field: Field) -> bool:
    return re.match(r"#(?!\w+[!?]$|n/a)|//", field.words) is not None  # but `#REF!` is damage


def is_list_row(header: Header, line: Line) -> bool:
    if is_comment(line[0]) and not line[0][1:].isdigit():
        return False
    parts = {role: get(line, at) for role, at in header.roles.items()}
    label = get(line, header.label)
    has_move = any(field.move for role, field in parts.items() if role != "up")
    near = line if abs(len(line) - len(header.line)) <= 1 < len(line) - 2 else []  # it may slip
    counts = [each for role, field in parts.items() if "index" in role for each in (field, *near)]
    if read_up_cards(read_play(label)[1] or parts.get("up", "")):
        return True
    return any(map(read_threshold, counts)) or (has_move and (len(parts) > 1 or label.is_label))


def is_grid_row(header: Header, line: Line) -> bool:
    """Whether the line is meant as a hand's row, even if it has faults."""
    label, cells = get(line, header.label), filled(get(line, at) for at in header.ups)
    if not cells or any(is_comment(each) or is_insurance(each) for each in (label, line[0])):
        return False
    if label.is_label:
        is_single = len(cells) == 1 and len(cells[0]) <= 2
        has_answer = any(cell.move or read_threshold(cell) for cell in cells)
        return has_answer or is_single or 2 * len(cells) > len(header.ups)
    if is_moves(cells) or (re.search(r"\d", label) and moves_in(cells) == len(cells)):
        return True
    codes = [cell.words for cell in cells if cell.move not in (None, "Y", "N") and len(cell) < 4]
    return len(set(codes)) < len(codes) and not read_legend(line)


def check_row(header: Header, line: Line, label: Field, *, is_sparse: bool) -> None:
    """Refuse a row whose moves may have slipped under the wrong cards."""
    first, last = min(header.ups), max(header.ups)
    extra, has_notes = get(line, last + 1), bool(get(header.line, last + 1))
    if extra.move and (len(line) > len(header.line) or not has_notes):
        raise extra.fault(f"{quoted(label)} has more moves than the header has cards. Remove one.")
    cells = [get(line, at) for at in header.ups]
    lined_up = is_sparse and any(field.is_blank for field in line[header.label + 1 :])
    if len(filled(cells)) < len(cells) and len(line) < len(header.line) and not lined_up:
        raise line[-1].fault(
            f"{quoted(label)} has fewer cells than the header. Give it one for each of the "
            "dealer's cards; - leaves one empty."
        )
    if has_notes and extra.is_blank and _may_end_in_a_note(header, line, cells):
        raise cells[-1].fault(
            f"{quoted(cells[-1])} could be a move, or the note of a row that is a move short. "
            "Give the row a move for each card, and then a note."
        )
    missing = [up for up in UP_CARDS if not any(up in ups for ups in header.ups.values())]
    strays = [get(line, at) for at in range(header.label + 1, last) if at not in header.ups]
    if missing and (moves_in(strays) or not is_sparse):
        suspects = [at for at in (*range(first, last + 2), first - 1) if at != header.label]
        odd = filled(get(header.line, at) for at in suspects if at not in header.ups)
        cause = f"{quoted(odd[0])} is not a dealer's card, and " if odd else ""
        raise (odd[0] if odd else header.line[last]).fault(
            f"{cause}the header has no column for the dealer's "
            f"{', '.join(map(points_label, missing))}. It needs 2 to 10 and A."
        )


def _may_end_in_a_note(header: Header, line: Line, cells: Line) -> bool:
    """A row that is a move short looks whole if its note is a move's name, such as `split`."""
    *others, last = cells
    is_word = last.move is not None and (len(last) > 3 or last.words == "hit")
    if is_word and all(len(cell) <= 3 and cell != last for cell in others):
        return True
    notes = [row[len(line)] for row in header.body if len(row) > len(line) > max(header.ups)]
    is_odd_one = len(line) == max(header.ups) + 1 and 2 * len(notes) >= len(header.body)
    return is_odd_one and (is_word or moves_in(notes) > 0)
