"""Reading tables from the top down, into an entry for each cell that holds something."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final, NamedTuple

from blackjack.files.chart_reader.cells import (
    NO_CELL,
    Cell,
    ChartError,
    Line,
    cell_at,
    count_moves,
    headers_in,
    joined,
    looks_like_moves,
)
from blackjack.files.chart_reader.labels import (
    Section,
    is_label,
    read_kind,
    read_label,
    read_section,
)
from blackjack.files.chart_reader.words import is_blank, plain, read_move, read_up_cards
from blackjack.game.errors import quoted
from blackjack.strategy.chart import UP_CARDS, points_label

_HAND_HEADING: Final = re.compile(r"(your |my |player('?s)? ?)?(hands?|cards)|player|you")
_KIND_HEADING: Final = re.compile(r"(hand ?)?(type|kind|section|category|group|table)")


class Entry(NamedTuple):
    """A cell, and the hands and up cards that it speaks for."""

    label: Cell
    rows: tuple[str, ...]
    ups: tuple[int, ...]
    cell: Cell
    section: Section | None


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)
    asides: list[Line] = field(default_factory=list)  # what stands beside the tables' rows
    prose: list[Line] = field(default_factory=list)  # titles, notes and legends
    ace_as_one: bool = False


class _Header(NamedTuple):
    line: Line
    ups: dict[int, tuple[int, ...]]  # by the index of the column
    label: int
    kinds: list[int]  # the columns that may say hard, soft or pair


def read_tables(parts: list[list[Line]]) -> Contents:
    contents = Contents()
    for lines in parts:
        _Reader(contents).read(lines)
    return contents


class _Reader:
    """Keeps track of the section that it is in."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._section: Section | None = None

    def read(self, lines: list[Line]) -> None:
        starts = [index for index, line in enumerate(lines) if headers_in(line)]
        for line in lines[: starts[0] if starts else None]:
            self._read_other(line, len(line))
        for start, end in pairwise([*starts, len(lines)]):
            body = lines[start + 1 : end]
            header = _read_header(lines[start], body)
            corner = header.line[: max(min(header.ups), header.label + 1)]
            self._section = _first_section(corner) or self._section
            for line in body:
                if _is_row(header, line):
                    self._read_row(header, line)
                else:
                    self._read_other(line, max(header.ups) + 1)

    def _read_other(self, line: Line, width: int) -> None:
        """Read a line that is no row: a section's heading, or prose."""
        if looks_like_moves(line) and not _is_remark(line[0]):
            raise ChartError(
                f"{next(cell for cell in line if cell.text).place}: these moves are under no "
                "header. Put a row of the dealer's cards above them, such as hand,2,3,...,10,A."
            )
        _refuse_other_separator(line)
        # `Split` opens a section, but not as one of the moves in a legend.
        others = [cell for cell in line[:width] if not read_section(cell.text)]
        section = None if count_moves(others) else _first_section(line[:width])
        if section:
            self._section = section
            self._contents.asides.append(line[width:])
        else:
            self._contents.prose.append(line)

    def _read_row(self, header: _Header, line: Line) -> None:
        for index in header.kinds:
            self._section = read_kind(cell_at(line, index).text) or self._section
        label = _label_of(header, line)
        rows = read_label(label.text, self._section)
        if not rows:
            raise _label_fault(label, line, self._section)
        cells = [(ups, cell_at(line, index)) for index, ups in header.ups.items()]
        filled = [(ups, cell) for ups, cell in cells if not is_blank(cell.text)]
        if filled == cells[:1] and _spans_the_row(filled[0][1], rows, line):
            filled = [(UP_CARDS, filled[0][1])]
        else:
            self._check_shape(header, line, label, has_gaps=len(filled) < len(cells))
        contents = self._contents
        contents.entries += [Entry(label, rows, ups, cell, self._section) for ups, cell in filled]
        contents.asides.append(line[max(header.ups) + 1 :])
        contents.ace_as_one |= any(plain(header.line[index].text) == "1" for index in header.ups)

    def _check_shape(self, header: _Header, line: Line, label: Cell, *, has_gaps: bool) -> None:
        """Refuse a row whose moves may have slipped under the wrong cards."""
        last = max(header.ups)
        extra = cell_at(line, last + 1)
        has_no_column = len(line) > len(header.line) or not cell_at(header.line, last + 1).text
        if read_move(extra.text) and has_no_column:
            raise ChartError(
                f"{extra.place}: {quoted(label.text)} has more moves than the header has dealer's "
                "cards. Remove the extra move, or mend the header."
            )
        is_sparse = self._section is Section.SURRENDER
        lined_up = is_sparse and any(is_blank(cell.text) for cell in line[header.label + 1 :])
        if has_gaps and len(line) < len(header.line) and not lined_up:
            raise ChartError(
                f"row {label.row}, column {line[-1].column + 1}: {quoted(label.text)} has fewer "
                "cells than the header, so its moves cannot be matched to the dealer's cards. "
                "Give it a cell for each card; - leaves one empty."
            )
        missing = [up for up in UP_CARDS if not any(up in ups for ups in header.ups.values())]
        strays = [
            line[i] for i in range(header.label + 1, min(last, len(line))) if i not in header.ups
        ]
        if missing and (count_moves(strays) or not is_sparse):
            raise _header_fault(header, missing)


def _read_header(line: Line, body: list[Line]) -> _Header:
    columns = [index for header in headers_in(line) for index in header]
    ups = {index: read_up_cards(line[index].text) for index in columns}
    labels = Counter(
        index
        for row in body
        for index, cell in enumerate(row)
        if index not in ups and is_label(cell.text)
    )
    most = max(labels.values(), default=0)

    def merit(index: int) -> tuple[bool, int, int]:
        is_named = _HAND_HEADING.fullmatch(plain(cell_at(line, index).text)) is not None
        return is_named and 2 * labels[index] > most, labels[index], -abs(columns[0] - index)

    label = max(labels, key=merit, default=max(columns[0] - 1, 0))
    kinds = [
        index
        for index, cell in enumerate(line)
        if index not in ups
        and index != label
        and (index < min(label, columns[0]) or _KIND_HEADING.fullmatch(plain(cell.text)))
    ]
    return _Header(line, ups, label, kinds)


def _is_row(header: _Header, line: Line) -> bool:
    """Whether the line is meant as a hand's row, even if it has faults."""
    label = cell_at(line, header.label)
    cells = [cell_at(line, index) for index in header.ups]
    filled = [cell for cell in cells if not is_blank(cell.text)]
    if not filled or _is_remark(label) or _is_remark(line[0]):
        return False
    if is_label(label.text):
        is_single = len(filled) == 1 and len(filled[0].text) <= 2
        return count_moves(filled) > 0 or 2 * len(filled) > len(cells) or is_single
    has_number = re.search(r"\d", label.text) is not None
    return looks_like_moves(cells) or (has_number and count_moves(filled) == len(filled))


def _is_remark(cell: Cell) -> bool:
    return plain(cell.text).startswith(("#", "//", "insurance"))


def _label_of(header: _Header, line: Line) -> Cell:
    """The label, with its second card if that has a nameless column of its own."""
    start = header.label
    both = joined([cell_at(line, start), cell_at(line, start + 1)], ",")
    is_spare = start + 1 < min(header.ups) and is_blank(header.line[start + 1].text)
    return both if is_spare and is_label(both.text) else cell_at(line, start)


def _spans_the_row(first: Cell, rows: tuple[str, ...], line: Line) -> bool:
    """Whether a lone first cell is a merged one, as in `17+ Stand` or `A,A Always split`."""
    if line[-1] is NO_CELL:
        return False  # from a list, where each line speaks for one card
    is_range_of_totals = len(rows) > 1 and ("H21" in rows or "H5" in rows or "S21" in rows)
    return read_move(first.text) is not None and (len(first.text) > 2 or is_range_of_totals)


def _first_section(cells: Line) -> Section | None:
    return next(filter(None, (read_section(cell.text) for cell in cells)), None)


def _refuse_other_separator(line: Line) -> None:
    words = re.split(r"[\s,;|]+", joined(line).text.strip())
    if looks_like_moves([Cell(word) for word in words]) and not _is_remark(line[0]):
        raise ChartError(
            f"{line[0].place}: this row is not laid out like its header. "
            "Use the same separator in both, and give each of the dealer's cards one move."
        )


def _label_fault(label: Cell, line: Line, section: Section | None) -> ChartError:
    if is_blank(label.text):
        place = label.place if label.row else line[-1].place
        return ChartError(f"{place}: these moves have no hand. Give the row a label.")
    where = f" in the {section.value} section" if section and is_label(label.text) else ""
    return ChartError(
        f"{label.place}: {quoted(label.text)} is not a hand{where}. Write a total such as "
        "Hard 12 or 17+, a soft hand such as A7 or Soft 18, or a pair such as 8,8."
    )


def _header_fault(header: _Header, missing: list[int]) -> ChartError:
    first, last = min(header.ups), max(header.ups)
    suspects = [*range(first, last + 2), first - 1]
    odd = [cell_at(header.line, i) for i in suspects if i not in header.ups and i != header.label]
    cell = next((cell for cell in odd if cell.text), None)
    cause = f"{quoted(cell.text)} is not a dealer's card, and " if cell else ""
    return ChartError(
        f"{(cell or header.line[last]).place}: {cause}the header has no column for the dealer's "
        f"{', '.join(map(points_label, missing))}. It needs 2 to 10 and A."
    )
