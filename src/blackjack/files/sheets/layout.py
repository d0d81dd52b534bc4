"""Bringing the many layouts to one: tables one below another, with a hand to a line."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, groupby, pairwise
from typing import Final

from blackjack.files.sheets.fields import SPACED, Line, filled, get, is_moves, joined, moves_in
from blackjack.files.sheets.headers import WHOLE, grids_in, list_roles
from blackjack.files.sheets.labels import read_play, read_section, read_stage
from blackjack.files.sheets.words import plain, read_threshold

_LONGEST_LABEL: Final = 6  # in words, or in pieces between commas


def panels(lines: list[Line], mark: str) -> list[list[Line]]:
    """The file's parts, each to be read from the top down. There are none without a header."""
    if any(map(_has_hands_across, lines)):
        return _turned(lines, mark in SPACED)
    if not any(grids_in(line, WHOLE) for line in lines):
        return _lists_apart(list(_rejoined(lines, mark))) if any(map(list_roles, lines)) else []
    if mark in SPACED:
        return [
            list(_with_words_grouped(part))
            for band in _bands(lines)
            for part in _side_by_side(band, slack=2)
        ]
    lines = [_with_corner(line, lines[at + 1 : at + 3]) for at, line in enumerate(lines)]
    lines = list(_rejoined(lines, mark)) if mark == "," else lines
    for at, field in chain.from_iterable(map(enumerate, lines)):
        field.offset = at
    return _side_by_side(lines, slack=0)


def _with_corner(line: Line, below: list[Line]) -> Line:
    """Move a header along if it has no field above the labels."""
    is_bare = line[0].ups and any(0 in grid for grid in grids_in(line)) and not moves_in(line)
    has_labels = is_bare and any(row[0].is_label and moves_in(row) for row in below)
    return [line[0].saying(""), *line] if has_labels else line


def _rejoined(lines: list[Line], mark: str) -> Iterator[Line]:
    """Mend labels such as `8,8` that were not quoted, and so spill into the next column."""
    spills: set[int] = set()
    roles: dict[str, int] = {}  # of the list that we are in
    width, ends_in_cards = 0, False
    for line in lines:
        if list_roles(line) or grids_in(line, WHOLE):
            roles, width, ends_in_cards = list_roles(line), len(line), bool(line[-1].ups)
        # `10,10` is not a pair in a line that has just the cells for a 10 and another 10.
        is_counted = roles or (ends_in_cards and len(line) == width and line[-1])
        most = min(len(line) - width if is_counted else len(line), _LONGEST_LABEL - 1)
        taken = {at for role, at in roles.items() if role != "move" or "up" in roles}  # `Play`
        for start in sorted(set(range(width)) - taken if roles else spills):
            line = _with_label_joined(line, start, most, mark, roles.get("up"))
        for grid in () if roles else grids_in(line):
            spills = spills - set(grid) | {at - 1 for at in grid if at and at - 1 not in grid}
            if grid[0] == 0 and grid[-1] == len(line) - 2:  # the labels come last
                spills.add(len(line) - 1)
        yield line


def _with_label_joined(line: Line, start: int, most: int, mark: str, up: int | None) -> Line:
    if mark and re.search(r"\d|^[atjqk]\b", get(line, start + 1).words):
        for end in range(min(start + 1 + most, len(line)), start + 1, -1):
            label = joined(line[start:end], mark)
            mended = [*line[:start], label, *line[end:]]
            fits = (up is None or get(mended, up).ups) and not moves_in(line[start + 1 : end])
            if up is not None and re.fullmatch(r"(1[2-9]|h\d+)\W(\d|10)", label.words):
                continue  # a total and its up card
            if fits and (label.is_label or (read_play(label)[1] and not read_play(line[start])[1])):
                return mended
    return line


def _bands(lines: list[Line]) -> list[list[Line]]:
    """Cut the lines at each heading under which the tables may be of other widths."""
    bands: list[list[Line]] = [[]]
    for line in lines:
        text = " ".join(line)
        if read_stage(text) is not None or plain(text).startswith("dealer has"):
            bands.append([])
        bands[-1].append(line)
    return bands


def _side_by_side(lines: list[Line], slack: int) -> list[list[Line]]:
    """Cut the lines between tables that stand next to each other."""
    grids = [(line, grid) for line in lines for grid in grids_in(line, WHOLE)]
    spans = sorted((line[grid[0]].offset, line[grid[-1]].offset + slack) for line, grid in grids)
    reaches = accumulate((end for _, end in spans), max)
    cuts = [reach for reach, (start, _) in zip(reaches, spans[1:], strict=False) if start > reach]
    parts: list[list[Line]] = [[] for _ in range(len(cuts) + 1)]
    for line in lines:
        for part, piece in groupby(line, lambda field: bisect_left(cuts, field.offset)):
            parts[part].append(list(piece))
    return parts


def _lists_apart(lines: list[Line]) -> list[list[Line]]:
    """Cut the lines between lists that stand next to each other, under the same names."""
    parts: defaultdict[int, list[Line]] = defaultdict(list)
    cuts: list[int] = []
    for line in lines:
        if list_roles(line):
            cuts = _starts_of_lists(line)
        for part, (start, end) in enumerate(pairwise([0, *cuts, None])):
            parts[part] += filter(filled, [line[start:end]])
    return list(parts.values())


def _starts_of_lists(header: Line) -> list[int]:
    """Return where the second list and any later ones begin. The last may have extra columns."""
    names = [field.words for field in filled(header)]
    starts = [at for at, field in enumerate(header) if field.words == names[0]]
    width = [*names, names[0]].index(names[0], 1)
    if names[: width * len(starts)] == names[:width] * len(starts):
        return starts[1:]
    if len(names) - len(set(names)) > 1:
        raise header[starts[1]].fault("lists that stand side by side need the same columns.")
    return []


def _with_words_grouped(lines: list[Line]) -> Iterator[Line]:
    """Where the labels are not on the left, each word has to be a field of its own."""
    word_for_word = False
    for line in lines:
        if grids := grids_in(line, WHOLE):
            word_for_word = grids[0][0] == 0 and len(line) > len(grids[0])
        yield line if word_for_word and (grids or is_moves(line)) else _regrouped(line)


def _regrouped(words: Line) -> Line:
    """Put together the words of a corner, a label or a sentence, which spaces have parted."""
    for grid in grids_in(words):
        corner, after = joined(words[: grid[0]]), joined(words[grid[-1] + 1 :])
        if len(grid) >= WHOLE or read_section(corner) or isinstance(words[grid[0]].ups[0], str):
            return [corner, *(words[at] for at in grid), *filled([after])]
    sizes = range(min(_LONGEST_LABEL, len(words) - 1), 0, -1)
    for size in sorted(sizes, key=lambda size: len(words) - size == 9):  # `12 3+` and nine more
        label, rest = joined(words[:size]), words[size:]
        if not label.is_label or words[size - 1].is_blank:
            continue
        if len(rest) <= 3 and rest[0].words == "always":
            return [label, joined(rest)]
        counts = sum(len(rest) > 8 for word in rest if read_threshold(word))
        if 2 * (moves_in(rest) + counts) >= len(filled(rest)):
            return [label, *rest]
    first = next((at for at, word in enumerate(words) if word.move), 0)
    if moves_in(words[first:]) == len(words) - first > 5:
        return [joined(words[:first]), *words[first:]]  # a row whose label is at fault
    text = str(words[0])
    for left, right in pairwise(words):  # wide gaps stay wide: they part the items of a legend
        text += " " * min(2, right.offset - left.offset - len(left)) + right
    return [words[0].saying(text)]


def _has_hands_across(line: Line) -> bool:
    """Whether the line is the header of a chart with a hand to a column."""
    hands = [field for field in line if field.is_label]
    sure = sum(not hand.ups and hand[-1] not in "+-" for hand in hands)
    are_most = 2 * len(hands) > len(filled(line))
    return sure >= 4 and are_most and len(line) < 200 and moves_in(line) <= 1


def _turned(lines: list[Line], spaced: bool) -> list[list[Line]]:
    """Swap rows and columns, in each table by itself. The last part is what is left over."""
    rest, parts = dict(enumerate(lines)), []
    starts = [at for at in rest if _has_hands_across(lines[at]) or grids_in(lines[at], WHOLE)]
    for start, end in pairwise([*starts, len(lines)]):
        header = rest.pop(start)
        above = rest.pop(start - 1, []) if moves_in(lines[start - 1]) <= 1 else []
        rows = [rest.pop(at) for at in range(start + 1, end) if _is_up_cards_row(lines[at])]
        if spaced:
            first = next(at for at, field in enumerate(header) if field.is_label)
            header, above = [joined(header[:first]), *header[first:]], [joined(above)]
        width = max(at for at, field in enumerate(header, 1) if field)
        if odd := next((row for row in rows if any(row[width:]) or len(row) < width), None):
            raise odd[-1].fault(
                f"the row has {len(odd)} cells, and its header {width}. "
                "Give each hand one move, and quote labels such as 8,8."
            )
        parts.append([[get(line, at) for line in (above, header, *rows)] for at in range(width)])
    return [*parts, [[joined(line)] if spaced else line for line in rest.values()]]


def _is_up_cards_row(line: Line) -> bool:
    return is_moves(line) or (any(field.ups for field in line) and moves_in(line) > len(line) // 4)
