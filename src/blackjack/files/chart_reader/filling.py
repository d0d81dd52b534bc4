"""From the entries of a file to a whole chart, with a note of each thing assumed on the way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Final

from blackjack.files.chart_reader.cells import ChartError
from blackjack.files.chart_reader.labels import Section
from blackjack.files.chart_reader.tables import Entry
from blackjack.files.chart_reader.words import NO, WITHOUT_DAS, YES, plain, read_move
from blackjack.game.errors import quoted
from blackjack.game.rules import Rules
from blackjack.strategy.chart import (
    PAIR_ROWS,
    ROWS,
    UP_CARDS,
    Chart,
    cell_name,
    points_label,
    row_name,
)

Spot = tuple[str, int]
"""A row and an up card."""

_GOES_WITHOUT_SAYING: Final = {
    **{f"H{total}": ("H", "hit") for total in range(5, 9)},
    **{f"H{total}": ("S", "stand") for total in range(17, 22)},
    **{f"S{total}": ("S", "stand") for total in range(19, 22)},
}
_SECOND_CHOICE: Final = {"h": "hit", "s": "stand", "p": "split"}


class Filling:
    """Collects the entries, refusing any that are broken or that disagree."""

    def __init__(self, rules: Rules, legend: Mapping[str, str], basic: Callable[[], Chart]) -> None:
        self._rules = rules
        self._legend = legend
        self._basic = cache(basic)
        self._given: dict[Spot, tuple[str, Entry]] = {}
        self._surrenders: dict[Spot, str] = {}  # from a table of their own, laid over the rest
        self._assumed: defaultdict[str, set[Spot]] = defaultdict(set)
        self._spells_out_ds = False

    def chart(self, entries: list[Entry]) -> Chart:
        self._spells_out_ds = any(self._meaning(entry) == "Ds" for entry in entries)
        for entry in entries:
            for row in entry.rows:
                for up in entry.ups:
                    self._add(entry, row, up)
        return Chart.build(self._code)

    @property
    def notes(self) -> list[str]:
        return [f"{what}: {_describe(spots)}." for what, spots in self._assumed.items()]

    def _meaning(self, entry: Entry) -> str | None:
        usual = read_move(entry.cell.text)
        own = self._legend.get(plain(entry.cell.text))
        # A legend's `Ds = double` says less than the code does, and takes nothing from it.
        return usual if own is None or (usual or "").startswith(own) else own

    def _add(self, entry: Entry, row: str, up: int) -> None:
        move = self._meaning(entry)
        if move is None:
            raise _fault(entry, row, up, "is not a move. Write H, S, Dh, Ds, P, Rh, Rs or Rp.")
        if entry.section is Section.SURRENDER and (move in (YES, NO) or move[0] == "R"):
            if move != NO:
                self._surrenders[row, up] = "R" if move == YES else move
            return
        if row not in PAIR_ROWS and (move in (YES, NO, "P", "Rp") or move in WITHOUT_DAS):
            raise _fault(
                entry,
                row,
                up,
                "is for pairs only. Write H, S, Dh, Ds, Rh or Rs, or mend the label.",
            )
        if row == "PA" and entry.section is Section.SOFT and move[0] in "HSD":
            row = "S12"  # aces among the soft hands are aces that were not split
        if row not in ROWS:
            if not set(entry.rows) & set(ROWS) or row == "S12":
                self._note_if_alone(entry, row, up)
            return
        code = self._spelt_out(move, row, up)
        earlier_code, earlier = self._given.setdefault((row, up), (code, entry))
        if earlier_code != code:
            raise _fault(
                entry,
                row,
                up,
                f"disagrees with {quoted(earlier.cell.text)} in {earlier.cell.place}. Keep one "
                "of them; if they are for different hands, label them as in Soft 18 or 8,8.",
            )

    def _note_if_alone(self, entry: Entry, row: str, up: int) -> None:
        if len(entry.rows) == 1:
            self._assumed["Passed over, as the chart starts at hard 5 and soft 13"].add((row, up))

    def _spelt_out(self, move: str, row: str, up: int) -> str:
        """One of the chart's codes, or `NO` for a pair that is played by its total."""
        if move in WITHOUT_DAS:
            das = self._rules.double_after_split
            what = "split, as these rules allow" if das else "not split, as these rules forbid"
            self._assumed[f"{move} is {what} a double after a split"].add((row, up))
            return "P" if das else WITHOUT_DAS[move]
        if move in ("D", "R"):
            second = self._second_choice(move, row)
            self._assumed[f"A bare {move} falls back to {_SECOND_CHOICE[second]}"].add((row, up))
            return move + second
        return "P" if move == YES else move

    def _second_choice(self, move: str, row: str) -> str:
        if move == "R" and row in ("P8", "PA"):
            return "p"
        if move == "D" and self._spells_out_ds:
            return "h"
        total = _total_row(row)
        return "s" if int(total[1:]) >= (18 if total[0] == "S" else 17) else "h"

    def _code(self, row: str, up: int) -> str:
        surrender = self._surrenders.get((row, up))
        if surrender and (row, up) not in self._given:
            return self._spelt_out(surrender, row, up)
        code = self._given[row, up][0] if (row, up) in self._given else self._filled(row, up)
        if code == NO:
            code = self._code(_total_row(row), up)
            if row in ("P2", "PA"):  # these borrow a row, but not its double
                code = code[-1].upper()
        return "R" + code[-1].lower() if surrender else code

    def _filled(self, row: str, up: int) -> str:
        if row in PAIR_ROWS:
            code, how = NO, "by the pair's total, with no split"
        elif row in _GOES_WITHOUT_SAYING and not any((row, u) in self._given for u in UP_CARDS):
            code, move = _GOES_WITHOUT_SAYING[row]
            how = f"with {move}"
        else:
            code, how = self._basic().code(row, up), "from basic strategy"
        self._assumed[f"Missing, and filled in {how}"].add((row, up))
        return code


def _total_row(row: str) -> str:
    if row not in PAIR_ROWS:
        return row
    return "S13" if row == "PA" else f"H{max(5, 2 * int(row[1:]))}"


def _fault(entry: Entry, row: str, up: int, problem: str) -> ChartError:
    cell = entry.cell
    return ChartError(f"{cell.place} ({cell_name(row, up)}): {quoted(cell.text)} {problem}")


def _describe(spots: set[Spot]) -> str:
    """Name the cells in few words: `hard 5; soft 18 v 2-6, A`."""
    rows = sorted({row for row, _ in spots}, key=lambda row: ROWS.index(row) if row in ROWS else -1)
    names = []
    for row in rows:
        places = [place for place, up in enumerate(UP_CARDS) if (row, up) in spots]
        ups = ", ".join(
            "-".join(points_label(UP_CARDS[end]) for end in run) for run in runs_of(places)
        )
        names.append(row_name(row) + ("" if len(places) == len(UP_CARDS) else f" v {ups}"))
    return "; ".join(names)


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """Each run of consecutive numbers, as its first and last, or as its only one."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return runs
