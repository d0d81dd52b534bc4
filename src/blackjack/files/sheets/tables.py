"""Reading grids and lists from the top down, into an entry for each play that they give."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from textwrap import shorten
from typing import Any, Final, NamedTuple

from blackjack.files.doubts import Doubt
from blackjack.files.sheets import fields, labels
from blackjack.files.sheets.fields import Field, Line, SheetError, filled, get, joined, moves_in
from blackjack.files.sheets.headers import FLAGS, MAIN_ROLES, WHOLE, Header, grids_in, list_roles
from blackjack.files.sheets.labels import (
    Part,
    Section,
    read_label,
    read_part,
    read_play,
    read_section,
)
from blackjack.files.sheets.layout import panels
from blackjack.files.sheets.words import FOOTNOTE, read_move, read_threshold, unwrapped
from blackjack.game.errors import quoted
from blackjack.strategy.chart_rows import ROWS
from blackjack.strategy.indices import INSURANCE

_FIX: Final = "Head them Hard, Soft or Pairs, or write such as Hard 12, Soft 18 and 8,8."
_FIGURE: Final = re.compile(r"[-+]?(\d*[.,]\d\d+(e-\d+)?|[\d.,]+ ?%)")
_PLAY: Final = re.compile(
    r"^insur|[\dat]s? (vs?\.?|versus|against) (an? |dealer )?(\d|a|t|ace|ten)\d?\b"
)


class Entry(NamedTuple):
    label: Field
    section: Section | None
    ups: tuple[Any, ...]  # none for "any card"
    cell: Field
    parts: dict[str, Field]  # in a list, the line's fields by their roles
    heading: Field | None = None  # one above it that names no section
    is_free: bool = False  # whether it is for free hands
    stage: str = ""  # `DOUBLED` or `POINTS`, if a heading above it says so
    rows: tuple[str, ...] = ()  # as the main part has them, even if it is; `with_rows` finds them


@contextmanager
def opened(
    path: str | Path, kind: str, prepare: Callable[[list[Line]], list[Line]] = list
) -> Iterator["Contents"]:
    """Yield a file's tables. A fault that is found in them gains the file's name."""
    with fields.ways_of_file(path, kind) as ways:
        yield _read_tables((mark, prepare(list(filter(filled, lines)))) for mark, lines in ways)


def _read_tables(ways: fields.Ways) -> "Contents":
    """Read a file in the first of its `ways` that finds anything."""
    faults: list[SheetError] = []
    for mark, lines in ways:
        lines = list(lines)
        figures = [line for line in lines if _is_figures(line)]
        try:
            tables = Contents(panels([line for line in lines if not _is_figures(line)], mark))
        except SheetError as fault:
            faults.append(fault)
            if mark.isspace():  # tabs and spaces may only be there to line things up
                continue
            break
        tables.assumed += _rows_noted("Passed over, as figures and not moves", figures)
        passed_over = tuple(f"row {line[0].row}," for line in tables.prose)
        if tables.entries and not (faults and str(faults[0]).startswith(passed_over)):
            return tables
    if faults:
        raise faults[0]
    return Contents([])


def _is_figures(line: Line) -> bool:
    """Whether the line is a row of workings, such as each up card's EV."""
    return not moves_in(line) and sum(bool(_FIGURE.fullmatch(each.words)) for each in line) >= 5


class Contents:
    def __init__(self, parts: list[list[Line]]) -> None:
        self.entries: list[Entry] = []
        self.prose: list[Line] = []  # titles, notes and legends
        self.asides: list[Line] = []  # what stands beside the rows and headings
        self.assumed: list[str] = []
        headings: list[Field] = []
        for lines in parts:
            first = len(self.entries)
            self._read_panel([[], *lines])  # what is before the first header is under an empty one
            own = self.entries[first:]
            # A panel with no headings of parts goes by those of the one on its left.
            if own and any(each.row <= own[-1].label.row for each in self._part_headings):
                headings = sorted(self._part_headings, key=_position)
            self.entries[first:] = _in_their_parts(own, headings)

    def notes(self, assumed: Iterable[str] = ()) -> list[str]:
        """Return a sentence for each thing that was assumed, here too, or passed over."""
        notes = list(dict.fromkeys([*assumed, *self.assumed]))
        hands = {entry.label.place: entry.label for entry in self.entries}.values()
        dates = filter(labels.undated, hands)
        if mended := "; ".join(f"{quoted(date)} as {labels.undated(date)}" for date in dates):
            notes.append(f"Labels that a spreadsheet made into dates are read back: {mended}.")
        cells = [*hands, *(entry.cell for entry in self.entries)]
        marked = [cell.place for cell in cells if FOOTNOTE.search(unwrapped(cell))]
        # Words in brackets, as in `16 (three cards)`, count as a footnote.
        aside = {hand.place: text for hand in hands for text in re.findall(r"\((.+)\)", hand.words)}
        marked += [at for at, text in aside.items() if not _is_understood(text)]
        if places := "; ".join(marked):
            notes.append(f"Footnotes are not applied: {places}.")
        prose = [line for line in self.prose if moves_in(line) or not line[0].startswith("#")]
        read = set(map(_position, hands))
        prose = [[f for f in line if _position(f) not in read] for line in prose]
        notes += _rows_noted("Taken as titles or notes, not as hands", prose)
        texts = (joined(filled(line)) for line in prose)
        if rules := [text for text in texts if text.row and _is_like_a_rule(text)]:
            said = "; ".join(f"row {rule.row}, {quoted(rule, 60)}" for rule in rules)
            notes.append(Doubt(f"Not applied, as only the rows of a table are: {said}."))
        if any(fields.UNSAVED in line for line in self.prose + self.asides):
            notes.append(Doubt(f"Some formulas have no saved value. {fields.UNSAVED_ADVICE}"))
        return [type(note)(shorten(note, 300, placeholder=" ... and more.")) for note in notes]

    def _read_panel(self, lines: list[Line]) -> None:
        self._section: Section | None = None
        self._title: Section | None = None  # the section, if the last line of prose named it
        self._heading: Field | None = None  # the last one that has named none since then
        self._opened_at = -1  # how many entries there were when the section was named
        self._part_headings: list[Field] = []  # those that name no section
        self._is_free_section = False  # as under `Free hard totals`
        self._has_parts_in_sections = False  # as when `Real money` comes just under `Soft`
        starts, in_list = [0], False
        for at, line in enumerate(lines):
            if (is_grid := grids_in(line, WHOLE if in_list else 2)) or list_roles(line):
                starts.append(at)
                in_list = not is_grid
        for start, end in pairwise([*starts, len(lines)]):
            header = Header(lines[start], lines[start + 1 : end])
            self._open(header.heading)
            next_row = get(header.line, 0).row + 1  # the one that would go on with a list
            for line in header.body:
                if header.ups and header.is_grid_row(line):
                    self._read_grid_row(header, line)
                elif header.roles and header.is_list_row(line):
                    self._read_list_row(header, line)
                    next_row = line[0].row + 1
                else:
                    if line[0].row == next_row:
                        header.check_is_no_rule(line)
                    self._read_other(line, max(header.ups, default=len(line)) + 1)

    def _open(self, line: Line) -> Section | None:
        """Go into the section or the part that a heading names, and return any section."""
        heading = joined(filled(line))
        named = (Section.SOFT,) if heading.words in ("ace", "aces") else map(read_section, line)
        part = read_part(heading)
        if section := next(filter(None, named), None):
            self._section, self._heading, self._opened_at = section, None, len(self.entries)
            self._is_free_section = part is Part.FREE
            self._part_headings += [heading] if part is Part.PAID else []
        elif part and (self.entries or part is not Part.FREE_OR_TITLE):
            self._part_headings.append(heading)
            self._has_parts_in_sections |= self._opened_at == len(self.entries)
            if not self._has_parts_in_sections:
                self._section, self._heading, self._is_free_section = None, None, False
        elif re.search(r"[^\W\d]{2}", heading) and self._opened_at < len(self.entries):
            self._heading = heading
        return section

    def _read_other(self, line: Line, width: int) -> None:
        """Read a line that is no row: a section's heading, or prose."""
        words = [Field(word) for word in re.split(r"[\s,;|]+", " ".join(line))]
        has_play = any(hand.is_label and cell.move for hand, cell in pairwise(filled(line)))
        first = get(filled(line), 0)
        if (has_play or fields.is_moves(line) or fields.is_moves(words)) and not first.is_remark:
            raise first.fault(
                "these moves are under no header that fits them. Put one such as "
                "hand,2,3,...,10,A above them, with the same separator."
            )
        # `Split` opens a section, but not as one of the moves in a legend.
        others = [field for field in line[:width] if not read_section(field)]
        self._title = None if moves_in(others) else self._open(line[:width])
        if self._title or any(first.place == each.place for each in self._part_headings[-1:]):
            self.asides.append(line[width:])
        else:
            self.prose.append(line)

    def _read_hand(self, header: Header, line: Line) -> tuple[Field, Section | None]:
        for kind in (get(line, at) for at in header.kinds):
            letter = None if "below" in header.roles else labels.LETTERS.get(kind.words)
            self._open([kind.saying(letter.name) if letter else kind])
        label, section = header.label_of(line), self._section
        for at, own in sorted(header.own.items(), key=lambda item: item[1] is Section.PAIRS):
            field = get(line, at)
            self._heading = None  # the column settles it
            flag = None if label.is_blank else FLAGS.get(field.move or field.words)
            if flag is None and field.is_label:
                label, section = field, own
            elif flag and (label, section, own) == ("12", Section.SOFT, Section.PAIRS):
                label = label.saying("A,A")
            elif flag or (flag is False and own is Section.HARD):
                section = own if flag else Section.SOFT
        if label.is_blank:
            raise (label if label.column else line[-1]).fault("these moves have no hand. Add one.")
        return label, Section.SURRENDER if label.words.startswith("surrender") else section

    def _is_free(self, header: Header, line: Line, label: Field) -> bool:
        """Return whether the line is for a free hand by its section, its label or a column."""
        flag = get(line, -1 if header.free is None else header.free)
        is_flagged = FLAGS.get(flag.move or flag.words, False)
        return self._is_free_section or labels.says_free(label) or is_flagged

    def _read_grid_row(self, header: Header, line: Line) -> None:
        label, section = self._read_hand(header, line)
        cells = [(ups, line[at]) for at, ups in header.ups.items() if not get(line, at).is_blank]
        first, hands = get(line, min(header.ups)), read_label(label, section)
        is_open_range = len(hands) > 1 and not {"H5", "H21", "S21"}.isdisjoint(hands)
        if len(cells) == 1 and first.move and (len(first) > 2 or is_open_range):
            cells = [(header.columns, first)]  # as in `A,A Always split` or `17+ S`
        else:
            header.check_row(line, label, is_sparse=section is Section.SURRENDER)
        under = self._heading, self._is_free(header, line, label)
        self.entries += [Entry(label, section, ups, cell, {}, *under) for ups, cell in cells]
        self.asides.append(line[max(header.ups) + 1 :])
        self._title = None
        if any(header.line[at].words == "1" for at in header.ups):
            self.assumed.append("The column headed 1 is read as the dealer's ace.")

    def _read_list_row(self, header: Header, line: Line) -> None:
        line = line + [line[-1].saying("")] * (len(header.line) - len(line))
        parts = {role: line[at] for role, at in header.roles.items()}
        if any("index" in role for role in parts):  # these come by worth, and not by section
            self._section = None if "below" in parts and self._title == "P" else self._title
            self._opened_at = len(self.entries) if self._section else -1
        label, section = self._read_hand(header, line)
        hand, against = map(label.saying, read_play(label))
        if (said := re.fullmatch(r"(\w+)\W+(\D+?)\W*", against)) and label.saying(said[2]).move:
            against = label.saying(said[1])  # as in `16 vs 10 (stand)`
            parts.setdefault("move", label.saying(said[2]))
        if any("insur" in field.words for role, field in parts.items() if role in MAIN_ROLES):
            hand = hand if hand.is_insurance else hand.saying(INSURANCE)
        up = against or parts.get("up", label.saying("*"))
        is_any = up == "*" or up.words in ("any", "all") or (up.is_blank and hand.is_insurance)
        if not up.ups and not is_any:
            raise up.fault(f"the dealer's card must be 2 to 10 or A, not {quoted(up)}.")
        read = {header.label, *header.roles.values(), *header.own, *header.cards}
        for at in sorted({*range(len(line))} - {*read, header.free}):
            field, name = line[at], get(header.line, at)
            if field.ups and up == "*" and not parts.keys() & {"up", "index"}:
                raise field.fault("if this is the dealer's card, head its column with: dealer")
            is_extra = at >= len(header.line) and (field.move or read_threshold(field))
            if is_extra or (field and name and name == header.line[header.label]):
                raise field.fault(f"{quoted(field)} is a cell too many. Give each play a line.")
            is_card = name[:1].isalpha() and (field.ups or field.is_label) and field.words != "ace"
            if re.fullmatch("[<>≤≥]=?", field):
                parts["way"] = field
            elif is_card or (field.move and at not in header.kinds):
                self.assumed.append(f"The column {quoted(name)} is not read.")
        cell = next(parts[role] for role in MAIN_ROLES if role in parts)
        is_free = self._is_free(header, line, label)
        self.entries.append(Entry(hand, section, up.ups, cell, parts, self._heading, is_free))


def with_rows(entries: list[Entry], assumed: list[str]) -> list[Entry]:
    """Return the entries with the rows that their labels stand for, and add to `assumed`."""
    # Whether a pair's 8 is 8,8 or 4,4 depends on all the other pairs.
    by_total = any(12 <= _pair_number(entry) <= 20 for entry in entries)
    if by_total:
        assumed.append("Pairs are read by their totals: 16 is 8,8.")
    with_totals = {e.section for e in entries if re.fullmatch("1[2-9]", e.label.words)}
    with_totals &= {None, Section.HARD, Section.SOFT}
    entries = [entry._replace(rows=_rows(entry, by_total, with_totals)) for entry in entries]
    missing = set(ROWS).difference(["S21"], *(entry.rows for entry in entries))
    for entry in entries:
        label, heading, (row, *others) = entry.label, entry.heading, entry.rows
        if others and re.fullmatch(r"11\W+(10|[2-9])", label.words):
            assumed.append(f"{quoted(label)} is read as totals. For an ace, write A.")
        # A bare total under an unknown heading may be meant for a row that the file lacks.
        rivals = missing & {rival for each in Section for rival in read_label(label, each)}
        if heading and row[0] != "H" and any(f"H{total}" in rivals for total in range(9, 18)):
            raise label.fault(f"totals under {quoted(heading)} have no section. {_FIX}")
        if heading and rivals and not heading.startswith("# "):  # a title, or a comment
            assumed.append(
                f"Totals under {quoted(heading)} are read as {Section(row[0]).name.lower()}."
            )
    return entries


def _rows_noted(what: str, lines: list[Line]) -> list[str]:
    places = {_position(f) for line in lines for f in line if f.row and re.search(r"\w", f)}
    return [
        f"{what}: {within}row {'; '.join(runs_of(row for _, row in group))}."
        for within, group in groupby(sorted(places), lambda place: place[0])
    ]


def _is_like_a_rule(text: Field) -> bool:
    """Whether a line of prose names a hand, an up card and a move or a count."""
    words = re.findall(r"[a-z]{3,}|(?<!\w)[-+]\d|\d\+", text.words)
    has_answer = any(read_move(word) or read_threshold(word) for word in words)
    return has_answer and _PLAY.search(text.words) is not None


def _in_their_parts(entries: list[Entry], headings: list[Field]) -> Iterator[Entry]:
    """Yield each entry in the part that the last heading above it, its sheet or a key names."""
    for (within, row), line in groupby(entries, lambda entry: _position(entry.label)):
        above = bisect_right(headings, (within, row), key=_position)
        if above and headings[above - 1].within == within:
            is_free = read_part(headings[above - 1]) is not Part.PAID
            stage = labels.read_stage(headings[above - 1]) or ""
        else:
            is_free = Part.FREE in map(read_part, re.split("[/'\"]", within))
            stage = labels.stage_within(within)
        yield from (each._replace(is_free=each.is_free or is_free, stage=stage) for each in line)


def _position(field: Field) -> tuple[str, int]:
    return field.within, field.row


def _is_understood(aside: str) -> bool:
    return bool(read_label(aside) or read_section(aside) or read_part(aside))


def _pair_number(entry: Entry) -> int:
    match = re.fullmatch(r"(pair|split)? ?(\d\d?)", entry.label.words)
    return int(match[2]) if match and (match[1] or entry.section is Section.PAIRS) else 0


def _rows(entry: Entry, by_total: bool, with_totals: set[Section | None]) -> tuple[str, ...]:
    label, section = entry.label, entry.section
    hands = (INSURANCE,) if label.is_insurance else read_label(label, section)
    if by_total and 1 < (total := _pair_number(entry)) <= 22:
        hands = () if total % 2 else read_label(f"P{total // 2}")
    if not hands and re.fullmatch(r"\d|10", label.words) and section in with_totals:
        hands = (f"{section or Section.HARD}{label.words}",)  # the rows are numbered from 0 or 1
    if not hands:
        where = f" in the {section.name.lower()} section" if section else ""
        raise label.fault(
            f"{quoted(label)} is not a hand{where}. Write a total such as Hard 12 or 17+, "
            "a soft hand such as A7 or Soft 18, or a pair such as 8,8."
        )
    if entry.stage and not label.is_insurance:
        return tuple(labels.qualified(row, entry.stage) for row in hands)
    return hands


def runs_of(numbers: Iterable[int], name: Callable[[int], str] = str) -> Iterator[str]:
    """Yield each run of consecutive numbers, as `2-6`, or as `2` if it has only one."""
    for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0]):
        first, *rest = (number for _, number in run)
        yield "-".join(map(name, [first, *rest[-1:]]))
