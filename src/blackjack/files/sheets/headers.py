"""Finding headers. A grid's is a row of up cards, and a list's names its columns."""

import re
from collections import Counter
from itertools import groupby
from typing import Final

from blackjack.files.sheets.fields import Field, Line, filled, get, moves_in
from blackjack.files.sheets.labels import read_play, read_section

WHOLE: Final = 6  # a header of fewer up cards can only be for part of a chart
_ROLES: Final = {
    "up": r"(dealer)?s?up(card)?|dealers?(card|shows|showing|value|rank|total|score|hand)?|vs",
    "above": r"(play)?(ator)?above",
    "below": r"(play)?below|otherwise|else",
    "move": r"deviation|(best|correct|optimal|recommended|deviation|index)?"
    r"(action|move|play|decision|strategy|code)",
    "basic": r"basic(strategy|action|move|play|decision|code)?",
    "index": r"(index|tc|truecount|count|threshold)+",
    "index_s17": r"(index)?s17(index)?",
    "index_h17": r"(index)?h17(index)?",
}
_HAND: Final = r"(your|my|player)?s?(hands?|cards)|player|you|situation"
_TOTAL: Final = r"(players?|hand)?(total|score|value|sum)"
_KIND: Final = r"(hand|player)?(type|kind|section|category|group|table)"


class Header:
    """What each column holds, by its index. A grid has `ups`, and a list `roles`."""

    def __init__(self, line: Line, body: list[Line]) -> None:
        self.line, self.body = line, body
        self.ups = {at: line[at].ups for grid in grids_in(line) for at in grid}
        fields = [(at, field) for row in body for at, field in enumerate(row) if field]
        plays = {at for at, field in fields if not self.ups and read_play(field)[1]}
        others = [Field("hand") if at in plays else field for at, field in enumerate(line)]
        self.roles = {} if self.ups else list_roles(others)
        taken = {*self.ups, *self.roles.values()}
        spare = [at for at in range(len(line)) if at not in taken]
        labels = Counter(at for at, field in fields if at not in taken and field.is_label)
        named, most = _named(line, _HAND), max(labels.values(), default=0)
        used = {at for at, _ in fields} if named or _named(line, _TOTAL) else ()
        # Beside the hands there may be a column for one section: a pair's card, or yes and no.
        self.own = {at: kind for at in spare if at in used and (kind := read_section(line[at]))}
        first = min(self.ups, default=len(line))

        def merit(at: int) -> tuple[int, ...]:
            is_named = at in named and 2 * labels[at] >= most
            return at in plays, at not in self.own, is_named, labels[at], -abs(first - at)

        self.label = max(labels if self.ups else spare, key=merit, default=max(first - 1, 0))
        self.own.pop(self.label, None)
        kinds = {*_named(line, _KIND), *range(min(self.label, first))}
        self.kinds = [at for at in spare if at in kinds and at != self.label]


def list_roles(line: Line) -> dict[str, int]:
    """The column of each part, if the line heads a list: a table with a line for each play."""
    if not _named(line, "|".join(_ROLES[role] for role in ("above", "move", "basic"))):
        return {}
    roles = {
        role: min(found, key=lambda at: line[at].words == "play")  # which may be `16 vs 10`
        for role, name in _ROLES.items()
        if (found := _named(line, name))
    }
    is_list = len(roles) > 1 or (_named(line, f"{_HAND}|play") and len(filled(line)) > 1)
    others = (field for at, field in enumerate(line) if at not in roles.values())
    return roles if is_list and not any(field.is_label for field in others) else {}


def _named(line: Line, name: str) -> list[int]:
    return [
        at for at, field in enumerate(line) if re.fullmatch(name, re.sub(r"\W", "", field.words))
    ]


def grids_in(line: Line, fewest: int = 2) -> list[list[int]]:
    """For each header of at least `fewest` up cards in the line, the indexes of its fields."""
    grids: list[list[int]] = []
    seen: set[str] = set()
    for is_card, places in groupby(range(len(line)), lambda at: bool(line[at].ups)):
        if is_card:
            run = list(places)
            names = {line[at].words for at in run}
            if not grids or names & seen:  # a card that comes again begins the next table
                grids.append([])
                seen = set()
            grids[-1] += run
            seen |= names
    start = grids[0][0] if grids else len(line)
    corner = [field for field in line[1:start] if not read_section(field)]
    if grids and (moves_in(corner + line[start:]) or get(line, start - 1).is_label):
        fewest = 8  # beside a hand or moves, a few numbers are a row
    return [grid for grid in grids if _is_header([line[at] for at in grid], fewest)]


def _is_header(cards: Line, fewest: int) -> bool:
    points = {11 if up == 1 else up for card in cards for up in card.ups}
    is_run = max(points) - min(points) < len(points)
    repeats = sum(card.ups != (10,) for card in cards) - len(points)
    return (
        len(cards) > 1 and repeats < 2 and len(points) >= (fewest if is_run else max(fewest, WHOLE))
    )
