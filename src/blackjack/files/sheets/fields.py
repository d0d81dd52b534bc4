"""A table's fields, and lines of them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Self

from blackjack.files.sheets.labels import Section, read_label
from blackjack.files.sheets.words import plain, read_move, read_up_cards
from blackjack.game.errors import InputError


class SheetError(InputError):
    """A fault in a file's tables. The message begins with its place."""


class Field(str):
    """A cell's text, which knows its place and what it could mean."""

    __slots__ = ("column", "is_blank", "move", "offset", "row", "ups", "within", "words")

    def __new__(cls, text: str, *_place: object) -> Self:
        return super().__new__(cls, text)

    def __init__(self, text: str, row: int = 0, column: int = 0, within: str = "", offset: int = 0):
        self.row, self.column = row, column  # from 1, as an editor or a spreadsheet shows them
        self.within = within  # its sheet, or its keys in JSON, which has no rows
        self.offset = offset  # where it starts: in fields, or in characters among spaces
        self.words, self.move, self.ups = plain(text), read_move(text), read_up_cards(text)
        self.is_blank = self.words.strip("-.·: ") in ("", "na", "nan", "null")

    def saying(self, text: str) -> "Field":
        """Another text in the same place."""
        return Field(text, self.row, self.column, self.within)

    def fault(self, problem: str) -> SheetError:
        return SheetError(f"{self.place}: {problem}")

    @property
    def place(self) -> str:
        return self.within + (f"row {self.row}, column {self.column}" if self.row else "")

    @property
    def is_label(self) -> bool:
        return bool(read_label(self) or read_label(self, Section.PAIRS))

    @property
    def is_insurance(self) -> bool:
        return re.match(r"(take )?ins(urance|ure)?\b", self.words) is not None

    @property
    def is_remark(self) -> bool:
        """Whether it begins a line that is no hand's. `#REF!` is damage, and not a comment."""
        return self.is_insurance or re.match(r"#(?!\w+[!?]$|n/a)|//", self.words) is not None


Line = list[Field]


def line_of(texts: Iterable[str], row: int, within: str = "") -> Line:
    return [Field(text.strip(), row, column, within) for column, text in enumerate(texts, 1)]


def get(line: Line, at: int) -> Field:
    return line[at] if 0 <= at < len(line) else Field("")


def filled(line: Iterable[Field]) -> Line:
    return [field for field in line if not field.is_blank]


def joined(line: Line, glue: str = " ") -> Field:
    return get(line, 0).saying(glue.join(line))


def moves_in(line: Line) -> int:
    return sum(field.move is not None for field in line)


def is_moves(line: Line) -> bool:
    """Whether this is a row of a chart. A row repeats its moves, and a legend does not."""
    moves = Counter(field.words for field in line if field.move)
    return max(moves.values(), default=0) >= 4 and moves.total() >= 0.75 * len(filled(line))
