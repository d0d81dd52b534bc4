"""Reading a chart file: try each separator, fill the chart, and say what was assumed."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from blackjack.files.chart_reader.cells import ChartError, ways_to_split
from blackjack.files.chart_reader.filling import Filling, runs_of
from blackjack.files.chart_reader.labels import has_condition, undated
from blackjack.files.chart_reader.layout import panels
from blackjack.files.chart_reader.legend import read_legend
from blackjack.files.chart_reader.tables import Contents, Entry, read_tables
from blackjack.files.chart_reader.words import FOOTNOTE, plain, read_move, unwrapped
from blackjack.files.text import read_text
from blackjack.game.errors import InputError, quoted
from blackjack.game.rules import Rules
from blackjack.strategy.chart import PAIR_ROWS, UP_CARDS, Chart

_MOST_LISTED: Final = 12


@dataclass(frozen=True, slots=True)
class Reading:
    """A chart, and a sentence for each thing that was filled in, assumed or passed over."""

    chart: Chart
    notes: tuple[str, ...]


def read_chart(path: str | Path, rules: Rules, *, basic: Callable[[], Chart]) -> Reading:
    """Read a chart file. `basic` is called only if cells are missing that cannot be inferred."""
    text = read_text(path, "chart file")
    try:
        return parse_chart(text, rules, basic=basic)
    except ChartError as error:
        raise InputError(f"The chart file {quoted(path, 200)}, {error}") from None


def parse_chart(text: str, rules: Rules, *, basic: Callable[[], Chart]) -> Reading:
    contents = _contents(_json_as_table(text) or text)
    legend = read_legend(contents.prose + contents.asides)
    filling = Filling(rules, legend, basic)
    chart = filling.chart(contents.entries)
    if _may_mean_split(chart):
        _refuse_s_in_pairs_only(contents.entries)
    return Reading(chart, (*filling.notes, *_remarks(contents, legend, chart)))


def _contents(text: str) -> Contents:
    faults: list[ChartError] = []
    for separator, lines in ways_to_split(text):
        try:
            contents = read_tables(panels(lines, separator))
        except ChartError as fault:
            if not separator.isspace():  # tabs and spaces may only be there to line things up
                raise
            faults.append(fault)
            continue
        if contents.entries:
            return contents
    if faults:
        raise faults[0]
    raise ChartError(
        "from top to bottom, has no row of the dealer's cards with hands and their moves below "
        "it. Save the chart as CSV or text; `blackjack chart --format csv` prints an example."
    )


def _json_as_table(text: str) -> str | None:
    """The table in what `blackjack chart --json` writes."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        rows = json.loads(text)["chart"]
        ups = list(next(iter(rows.values()), ()))
        lines = [[row, *(codes.get(up, "") for up in ups)] for row, codes in rows.items()]
        return "\n".join("\t".join(line) for line in [["hand", *ups], *lines])
    return None


def _remarks(contents: Contents, legend: dict[str, str], chart: Chart) -> Iterator[str]:
    entries = contents.entries
    used = {plain(entry.cell.text): entry.cell.text for entry in entries}
    for code, move in legend.items():
        if code in used and not (read_move(code) or "").startswith(move):
            yield f"{quoted(used[code])} is read as {move}, as the file's legend says."
    labels = dict.fromkeys(entry.label for entry in entries)
    dates = [f"{quoted(cell.text)} as {was}" for cell in labels if (was := undated(cell.text))]
    if dates:
        yield f"Labels that a spreadsheet made into dates are read back: {_listed(dates)}."
    if contents.ace_as_one:
        yield "The column headed 1 is read as the dealer's ace."
    cells = [*labels, *(entry.cell for entry in entries)]
    marked = [cell.place for cell in cells if FOOTNOTE.search(unwrapped(cell.text))]
    marked += [cell.place for cell in labels if has_condition(cell.text)]
    if marked:
        yield f"Footnotes are not applied: {_listed(marked)}."
    if _may_mean_split(chart):
        yield "S is read as stand, also for 8,8 and A,A. If it means split there, write P."
    rows = {
        cell.row for line in contents.prose for cell in line if any(map(str.isalnum, cell.text))
    }
    if rows := rows - {entry.label.row for entry in entries}:
        listed = _listed(["-".join(map(str, run)) for run in runs_of(rows)], ", ")
        yield f"Taken as titles or notes, not as hands: row{'s' * (len(rows) > 1)} {listed}."


def _may_mean_split(chart: Chart) -> bool:
    never_splits = all(chart.code(row, up) != "P" for row in PAIR_ROWS for up in UP_CARDS)
    return never_splits and all(chart.code(row, 7) == "S" for row in ("P8", "PA"))


def _refuse_s_in_pairs_only(entries: list[Entry]) -> None:
    """A chart that spells stand in another way for its totals may well mean split by `S`."""
    with_s = [entry for entry in entries if plain(entry.cell.text) == "s"]
    if with_s and all(set(entry.rows) <= set(PAIR_ROWS) for entry in with_s):
        cell = with_s[0].cell
        raise ChartError(
            f"{cell.place}: {quoted(cell.text)} could be stand or split. Write P for a split, "
            "or add a line that says S = split."
        )


def _listed(items: list[str], glue: str = "; ") -> str:
    more = len(items) - _MOST_LISTED
    return glue.join(items[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
