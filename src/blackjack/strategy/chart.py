"""A strategy chart, and the move it gives for a hand.

A chart goes by totals. It may also have rows for longer hands, such as `H16 4+ cards`, which takes
over from `H16` once a hand has four cards. And it may have a part for free hands, with rows such as
`H16 free`, which take over from the others when none of the player's own money is at stake.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final

from blackjack.game.actions import Action
from blackjack.game.errors import InputError, quoted
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay

UP_CARDS: Final = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
"""The columns, as card points: the ace is 1 and comes last."""
_COLUMNS: Final = {up: column for column, up in enumerate(UP_CARDS)} | {11: 9}

HARD_ROWS: Final = tuple(f"H{total}" for total in range(5, 22))
SOFT_ROWS: Final = tuple(f"S{total}" for total in range(13, 22))
PAIR_ROWS: Final = (*(f"P{points}" for points in range(2, 11)), "PA")
ROWS: Final = HARD_ROWS + SOFT_ROWS + PAIR_ROWS
_FREE: Final = " free"

CODES: Final[Mapping[str, tuple[Action, ...]]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
"""Each code's moves, the most wanted first."""


def points_label(points: int) -> str:
    return "A" if points == 1 else str(points)


def longer_row(row: str, cards: int) -> str:
    """The label of a hard or soft row for hands of this many cards or more."""
    return f"{row} {cards}+ cards" if cards > 2 else row


def free_row(row: str) -> str:
    """Return the label of this row in the part for free hands."""
    return row + _FREE


def is_free_row(row: str) -> bool:
    return row.endswith(_FREE)


def is_free(hand: Hand) -> bool:
    return isinstance(hand, HandInPlay) and hand.is_free


def row_parts(row: str) -> tuple[str, int]:
    """Return which of `ROWS` this row varies, and the fewest cards that it is for."""
    plain, _, cards = row.removesuffix(_FREE).partition(" ")
    return plain, int(cards.removesuffix("+ cards") or 2)


def row_name(row: str) -> str:
    """A row as people say it: `hard 16`, `soft 18`, `8,8` or `hard 16 of 4+ cards`."""
    plain, cards = row_parts(row)
    kind, value = plain[0], plain[1:]
    name = {"H": f"hard {value}", "S": f"soft {value}", "P": f"{value},{value}"}[kind]
    name = f"free {name}" if is_free_row(row) else name
    return f"{name} of {cards}+ cards" if cards > 2 else name


def cell_name(row: str, up: int) -> str:
    return f"{row_name(row)} v {points_label(up)}"


def total_row(hand: Hand) -> str:
    """The row for the hand's total. Unsplit twos and aces have none, and borrow the lowest."""
    return f"S{max(hand.score, 13)}" if hand.is_soft else f"H{max(hand.score, 5)}"


def row_of(hand: Hand) -> str:
    """Which of `ROWS` a hand is looked up in first. See also `Chart.row_for`."""
    return f"P{points_label(hand.cards[0].points)}" if hand.is_pair else total_row(hand)


def row_example(row: str) -> HandInPlay:
    """Return a hand of the plain or free row, with as few cards as it can have."""
    plain = row_parts(row)[0]
    kind, value = plain[0], plain[1:]
    if kind == "P":
        cards = [value, value]
    elif kind == "S":
        cards = ["A", str(int(value) - 11)]
    else:
        total = int(value)
        points = (
            [2, total - 2]
            if total < 12
            else [10, total - 10]
            if total < 20
            else [10, 7, total - 17]
        )
        cards = list(map(str, points))
    hand = HandInPlay.parse(" ".join(cards))
    return hand.changed(stake=0, free=1, is_split=True) if is_free_row(row) else hand


@dataclass(frozen=True, slots=True)
class Chart:
    """`cells` holds a tuple of codes for each of `rows`, in the order of `UP_CARDS`."""

    cells: tuple[tuple[str, ...], ...]
    rows: tuple[str, ...] = ROWS  # all of `ROWS`, those for longer hands, and then the free part
    most_cards: int = field(init=False, compare=False, repr=False)
    """Longer hands than this are played as if they had this many cards."""
    _codes: Mapping[str, tuple[str, ...]] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "most_cards", max(row_parts(row)[1] for row in self.rows))
        object.__setattr__(self, "_codes", dict(zip(self.rows, self.cells, strict=True)))

    @classmethod
    def build(cls, code_at: Callable[[str, int], str], rows: Iterable[str] = ()) -> Chart:
        """Fill a chart by asking for the code of each row and up card. `rows` adds to `ROWS`."""
        in_order = tuple(sorted({*ROWS, *rows}, key=_place))
        return cls(tuple(tuple(code_at(row, up) for up in UP_CARDS) for row in in_order), in_order)

    @classmethod
    def hitting_under(cls, total: int) -> Chart:
        """The chart of a player who hits below `total`, soft or hard, and does nothing else."""

        def code_at(row: str, _up: int) -> str:
            score = 12 if row == "PA" else int(row[1:]) * (2 if row in PAIR_ROWS else 1)
            return "H" if score < total else "S"

        return cls.build(code_at)

    def code(self, row: str, up: int) -> str:
        """Return a cell's code. A row that the chart lacks is played as the one that it varies."""
        try:
            if row not in self._codes:
                row = self._row_in_force(*row_parts(row), free=is_free_row(row))
            return self._codes[row][_COLUMNS[up]]
        except (LookupError, ValueError, TypeError, AttributeError):
            raise InputError(
                f"A chart has no cell for the row {quoted(row)} and the up card {quoted(up)}. Give "
                'a row such as "H16", "S18" or "P8", and the points of the card: 1 to 10.'
            ) from None

    def row_for(self, hand: Hand) -> str:
        """Which of this chart's `rows` a hand is looked up in first."""
        return self._row_in_force(row_of(hand), len(hand), free=is_free(hand))

    def action(self, hand: Hand, up: int, legal: Collection[Action]) -> Action:
        """The chart's move among the `legal` ones, or its answer to an offer. It never insures.

        A pair that cannot be split is played by its total.
        """
        if not isinstance(hand, Hand) or hand.is_bust:
            raise InputError(
                f"A chart plays a Hand that is not bust, not the {type(hand).__name__} "
                f'{quoted(hand)}. Make one with Hand.parse("T 6").'
            )
        wanted = CODES[self.code(self.row_for(hand), up)]
        if Action.DECLINE in legal:
            return wanted[0] if wanted[0] in legal else Action.DECLINE
        if hand.is_pair:
            by_total = CODES[
                self.code(self._row_in_force(total_row(hand), 2, free=is_free(hand)), up)
            ]
            wanted += by_total[-1:] if hand.cards[0].points <= 2 else by_total
        for action in wanted:
            if action in legal:
                return action
        return Action.STAND if Action.STAND in legal else next(iter(legal), Action.DECLINE)

    def to_csv(self) -> str:
        header = ("hand", *map(points_label, UP_CARDS))
        rows = ((row, *codes) for row, codes in zip(self.rows, self.cells, strict=True))
        return "".join(",".join(line) + "\n" for line in (header, *rows))

    def _row_in_force(self, plain: str, cards: int, *, free: bool) -> str:
        rows = [longer_row(plain, fewest) for fewest in range(min(cards, self.most_cards), 1, -1)]
        for row in [*map(free_row, rows), *rows] if free else rows:
            if row in self._codes:
                return row
        return plain


def _place(row: str) -> tuple[bool, int, int]:
    plain, cards = row_parts(row)
    return is_free_row(row), cards, ROWS.index(plain)
