"""Cutting a chart's text into cells, and finding the headers among them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from blackjack.files.chart_reader.labels import read_section
from blackjack.files.chart_reader.words import is_blank, plain, read_move, read_up_cards
from blackjack.game.errors import InputError

WIDE_SPACES: Final = "  "
SPACES: Final = " "
_MARKS: Final = ("\t", ",", ";", "|", ":")

_WORDS: Final = {
    WIDE_SPACES: re.compile(r"[^\s|]+(?: [^\s|]+)*"),
    SPACES: re.compile(r"[^\s|]+"),
}
_TIDY: Final = str.maketrans("│┃║¦，；\u00a0", "||||,; ", "\ufeff\u200b\u200e\u200f\ufe0f")


class Cell(NamedTuple):
    """`row` and `column` count from 1, as an editor or a spreadsheet shows them."""

    text: str
    row: int = 0
    column: int = 0
    offset: int = 0  # how far along the line it starts: in cells, or in characters among spaces

    @property
    def place(self) -> str:
        return f"row {self.row}, column {self.column}"


Line = list[Cell]
NO_CELL: Final = Cell("")


class ChartError(InputError):
    """A fault in a chart. The message begins with its place."""


def ways_to_split(text: str) -> Iterator[tuple[str, list[Line]]]:
    """Each likely separator with its lines: the mark that parts the most moves, then spaces."""
    texts = re.sub(r"\x1b\[[\d;]*m", "", text).translate(_TIDY).split("\n")
    marks = [mark for mark in _MARKS if any(mark in line for line in texts)]
    ways = {separator: _split(texts, separator) for separator in (*marks, *_WORDS)}
    moves = {separator: sum(map(count_moves, lines)) for separator, lines in ways.items()}
    best = max(marks, key=moves.__getitem__, default=None)
    if best and 4 * moves[best] >= moves[SPACES]:  # else the mark is only in labels and notes
        yield best, ways[best]
    for spaces in _WORDS:
        yield spaces, ways[spaces]


def _split(texts: list[str], separator: str) -> list[Line]:
    """The lines that hold anything."""
    if separator in _WORDS:
        lines = [_words(line, row, separator) for row, line in enumerate(texts, 1)]
    else:
        lines = [
            [Cell(field.strip(), row, index + 1, index) for index, field in enumerate(fields)]
            for row, fields in enumerate(_records(texts, separator), 1)
            if any(fields)
        ]
    return [line for line in lines if not all(is_blank(cell.text) for cell in line)]


def _words(line: str, row: int, separator: str) -> Line:
    found = _WORDS[separator].finditer(line.expandtabs())
    return [Cell(word[0], row, column, word.start()) for column, word in enumerate(found, 1)]


def _records(lines: list[str], separator: str) -> list[list[str]]:
    if separator == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    try:
        ended = (line + "\n" for line in lines)
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quote must not swallow the lines after it
        field = rf' *"[^"]*" *(?=[{separator}]|$)|[^{separator}]*'
        return [re.findall(rf"(?:^|[{separator}])({field})", line) for line in lines]


def cell_at(line: Line, index: int) -> Cell:
    return line[index] if 0 <= index < len(line) else NO_CELL


def joined(cells: Sequence[Cell], glue: str = " ") -> Cell:
    """One cell in the place of the first."""
    return cells[0]._replace(text=glue.join(cell.text for cell in cells)) if cells else NO_CELL


def count_moves(cells: Sequence[Cell]) -> int:
    return sum(read_move(cell.text) is not None for cell in cells)


def looks_like_moves(cells: Sequence[Cell]) -> bool:
    """Whether the cells are a row of a chart. A row repeats its moves, and a legend does not."""
    moves = Counter(plain(cell.text) for cell in cells if read_move(cell.text))
    filled = sum(not is_blank(cell.text) for cell in cells)
    return max(moves.values(), default=0) >= 4 and moves.total() >= 0.75 * filled


def headers_in(line: Line) -> list[list[int]]:
    """For each header of up cards in the line, the indexes of its cells."""
    groups: list[list[int]] = []
    seen: set[str] = set()
    for run in _runs(line):
        names = {plain(line[index].text) for index in run}
        if not groups or names & seen:  # a card that comes again begins the next table
            groups.append([])
            seen = set()
        groups[-1] += run
        seen |= names
    if not groups:
        return []
    # Beside moves, a few numbers are a hand's label rather than a header.
    corner = [cell for cell in line[1 : groups[0][0]] if not read_section(cell.text)]
    fewest = 8 if count_moves(corner + line[groups[0][0] :]) else 2
    return [group for group in groups if len(group) > 1 and len(up_cards_in(line, group)) >= fewest]


def up_cards_in(line: Line, indexes: Sequence[int]) -> set[int]:
    return {up for index in indexes for up in read_up_cards(line[index].text)}


def _runs(line: Line) -> Iterator[list[int]]:
    run: list[int] = []
    for index, cell in enumerate([*line, NO_CELL]):
        if read_up_cards(cell.text):
            run.append(index)
        elif run:
            yield run
            run = []
