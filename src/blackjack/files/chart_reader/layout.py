"""Bringing the many layouts to one: tables one below another, with a hand to a line."""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import Final

from blackjack.files.chart_reader.cells import (
    NO_CELL,
    SPACES,
    WIDE_SPACES,
    Cell,
    ChartError,
    Line,
    cell_at,
    count_moves,
    headers_in,
    joined,
    looks_like_moves,
    up_cards_in,
)
from blackjack.files.chart_reader.labels import is_label, read_section
from blackjack.files.chart_reader.words import is_blank, plain, read_move, read_up_cards

_LONGEST_LABEL: Final = 6  # in words, or in pieces between commas
_MOST_HANDS: Final = 200
_DEALER_HEADING: Final = re.compile(r"(dealer('?s)? ?)?(up ?)?(card|shows|showing|value)?")
_MOVE_HEADING: Final = re.compile(
    r"(best |correct |basic )?(action|move|play|decision|strategy|code)"
)


def panels(lines: list[Line], separator: str) -> list[list[Line]]:
    """The file's parts, each to be read from the top down. There are none without a header."""
    spaced = separator in (SPACES, WIDE_SPACES)
    if any(map(_hand_columns, lines)):
        return _turned(lines, spaced)
    if any(map(_list_columns, lines)):
        return [_unlisted(lines, separator)]
    if not any(len(up_cards_in(line, each)) > 5 for line in lines for each in headers_in(line)):
        return []
    if spaced:
        return [_with_words_grouped(part) for part in _side_by_side(lines, slack=2)]
    lines = _with_corners(lines)
    return _side_by_side(_with_commas_rejoined(lines) if separator == "," else lines, slack=0)


def _with_corners(lines: list[Line]) -> list[Line]:
    """Move a header along if it has no cell above the labels."""
    return [
        [NO_CELL, *(cell._replace(offset=cell.offset + 1) for cell in line)]
        if read_up_cards(line[0].text)
        and headers_in(line)
        and any(is_label(row[0].text) and count_moves(row) for row in lines[index + 1 : index + 3])
        and not count_moves(line)
        else line
        for index, line in enumerate(lines)
    ]


def _with_commas_rejoined(lines: list[Line]) -> list[Line]:
    """Mend labels such as `8,8` that were not quoted, and so spill under an up card."""
    spills: set[int] = set()
    mended = []
    for line in lines:
        for index in sorted(spills):
            line = _rejoined(line, index)
        for header in headers_in(line):
            spills -= set(header)
            spills |= {index - 1 for index in header if index and index - 1 not in header}
            if header[0] == 0 and header[-1] == len(line) - 2:  # the labels come last
                spills.add(len(line) - 1)
        mended.append(line)
    return mended


def _rejoined(line: Line, start: int) -> Line:
    if not re.search(r"\d|^a$|^[tjqk]$", plain(cell_at(line, start + 1).text)):
        return line
    for end in range(min(start + _LONGEST_LABEL, len(line)), start + 1, -1):
        label = joined(line[start:end], ",")
        if is_label(label.text) and not count_moves(line[start + 1 : end]):
            cells = [*line[:start], label, *line[end:]]
            return [cell._replace(offset=index) for index, cell in enumerate(cells)]
    return line


def _side_by_side(lines: list[Line], slack: int) -> list[list[Line]]:
    """Cut the lines between tables that stand next to each other."""
    spans = {
        (line[header[0]].offset, line[header[-1]].offset + slack)
        for line in lines
        for header in headers_in(line)
        if len(up_cards_in(line, header)) > 5
    }
    cuts: list[int] = []
    reach = min(spans)[1]
    for start, end in sorted(spans):
        if start > reach:
            cuts.append(reach)
        reach = max(reach, end)
    parts: list[list[Line]] = [[] for _ in range(len(cuts) + 1)]
    for line in lines:
        pieces: dict[int, Line] = {}
        for cell in line:
            pieces.setdefault(bisect_left(cuts, cell.offset), []).append(cell)
        for part, piece in pieces.items():
            parts[part].append(piece)
    return parts


def _with_words_grouped(lines: list[Line]) -> list[Line]:
    """Where the labels are not on the left, each word has to be a cell of its own."""
    grouped, word_for_word = [], False
    for line in lines:
        header = next((each for each in headers_in(line) if len(each) > 5), None)
        if header:
            word_for_word = header[0] == 0 and len(line) > len(header)
        stays = word_for_word and (header or looks_like_moves(line))
        grouped.append(line if stays else _regrouped(line))
    return grouped


def _regrouped(words: Line) -> Line:
    """Put together the words of a corner, a label or a sentence, which spaces have parted."""
    for header in headers_in(words):
        if len(header) > 5 or read_section(joined(words[: header[0]]).text):
            return [joined(words[: header[0]]), *(words[index] for index in header)]
    for size in range(min(_LONGEST_LABEL, len(words) - 1), 0, -1):
        label, rest = joined(words[:size]), words[size:]
        if not is_label(label.text) or is_blank(words[size - 1].text):
            continue
        if len(rest) <= 3 and plain(rest[0].text) == "always":
            return [label, joined(rest)]
        if 2 * count_moves(rest) >= sum(not is_blank(cell.text) for cell in rest):
            return [label, *rest]
    first_move = next((index for index, word in enumerate(words) if read_move(word.text)), 0)
    if count_moves(words[first_move:]) == len(words) - first_move > 5:
        return [joined(words[:first_move]), *words[first_move:]]  # a row whose label is at fault
    return [_sentence(words)]


def _sentence(words: Line) -> Cell:
    """The words as one cell. Wide gaps stay wide, as they part the items of a legend."""
    text = words[0].text
    for left, right in pairwise(words):
        text += " " * min(2, right.offset - left.offset - len(left.text)) + right.text
    return words[0]._replace(text=text)


def _hand_columns(line: Line) -> list[int]:
    """Where the hands are, if the line is the header of a chart with a hand to a column."""
    hands = [index for index, cell in enumerate(line) if is_label(cell.text)]
    only_hands = sum(not read_up_cards(line[index].text) for index in hands)
    is_header = only_hands >= 4 and len(line) < _MOST_HANDS and count_moves(line) <= 1
    return hands if is_header and 2 * len(hands) > sum(bool(c.text) for c in line) else []


def _turned(lines: list[Line], spaced: bool) -> list[list[Line]]:
    """Swap rows and columns, in each table by itself."""
    starts = [
        index
        for index, line in enumerate(lines)
        if _hand_columns(line) or any(len(header) > 5 for header in headers_in(line))
    ]
    parts = []
    for start, end in pairwise([*starts, len(lines)]):
        header, below = lines[start], lines[start + 1 : end]
        rows = list(filter(_is_up_cards_row, below))
        above = lines[start - 1] if start and count_moves(lines[start - 1]) <= 1 else []
        if spaced:
            first = next(index for index, cell in enumerate(header) if is_label(cell.text))
            header, above = [joined(header[:first]), *header[first:]], [joined(above)]
        for row in rows:
            if _width(row) > _width(header) or len(row) < _width(header):
                raise ChartError(
                    f"{row[-1].place}: the row has {_width(row)} cells, and its header "
                    f"{_width(header)}. Give each hand one move, and quote labels such as 8,8."
                )
        table = [above, header, *rows]
        parts.append([[cell_at(line, index) for line in table] for index in range(len(header))])
    used = {cell.row for part in parts for line in part for cell in line}
    return [
        *parts,
        [[joined(line)] if spaced else line for line in lines if line[0].row not in used],
    ]


def _is_up_cards_row(line: Line) -> bool:
    has_card = any(read_up_cards(cell.text) for cell in line)
    return looks_like_moves(line) or (has_card and count_moves(line) > len(line) // 4)


def _width(line: Line) -> int:
    return max(index for index, cell in enumerate(line, 1) if cell.text)


def _list_columns(line: Line) -> tuple[int, int] | None:
    """Where the up card and the move are, if the line heads a list with a cell to a line."""
    names = [plain(cell.text) for cell in line]
    ups = [i for i, name in enumerate(names) if re.match("dealer|up", name)]
    ups = [index for index in ups if _DEALER_HEADING.fullmatch(names[index])]
    moves = [index for index, name in enumerate(names) if _MOVE_HEADING.fullmatch(name)]
    return (ups[0], moves[0]) if ups and moves and 3 <= sum(map(bool, names)) <= 6 else None


def _unlisted(lines: list[Line], separator: str) -> list[Line]:
    """Turn a list of hand, up card and move into a table."""
    start, (up, move) = next(
        (index, found) for index, line in enumerate(lines) if (found := _list_columns(line))
    )
    header = lines[start]
    others = [index for index in range(len(header)) if index not in (up, move)]
    cards = [Cell(str(points), header[0].row, up + 1) for points in range(2, 12)]
    table = [*lines[:start], [*(header[index] for index in others), *cards]]
    for line in lines[start + 1 :]:
        for index in others:  # a label with the separator in it has made the line too long
            end = index + 1 + len(line) - len(header)
            if end > index + 1 and is_label((label := joined(line[index:end], separator)).text):
                line = [*line[:index], label, *line[end:]]
        ups = read_up_cards(cell_at(line, up).text)
        if ups and len(line) > move:
            if not any(is_label(cell_at(line, index).text) for index in others):
                raise ChartError(
                    f"row {line[0].row}, column {others[-1] + 1}: there is no hand here. "
                    "Write one such as Hard 12, A7 or 8,8."
                )
            moves = [line[move] if read_up_cards(c.text)[0] in ups else NO_CELL for c in cards]
            table.append([*(cell_at(line, index) for index in others), *moves])
        elif read_move(cell_at(line, move).text) and not _list_columns(line):
            raise ChartError(
                f"row {line[0].row}, column {up + 1}: the dealer's card must be 2 to 10 or A."
            )
        else:
            table.append([joined(line)])
    return table
