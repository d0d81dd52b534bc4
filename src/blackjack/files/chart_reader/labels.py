"""The labels of a chart's rows, and the headings of its sections."""

import re
from enum import Enum
from functools import lru_cache
from typing import Final, NamedTuple

from blackjack.files.chart_reader.words import LONGEST_CELL, plain, with_digits


class Section(Enum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    SURRENDER = "surrender"


class _Hand(NamedTuple):
    section: Section | None  # None for a bare number
    value: int  # the total, or a pair's card with the ace as 11


_SPANS: Final = {Section.HARD: (2, 21), Section.SOFT: (12, 21), Section.PAIRS: (2, 11)}
_LETTERS: Final = {"h": Section.HARD, "s": Section.SOFT, "p": Section.PAIRS}
_SECTION_WORDS: Final = {
    "hard": Section.HARD,
    "soft": Section.SOFT,
    **dict.fromkeys(("pair", "pairs", "split", "splits", "splitting"), Section.PAIRS),
    "surrender": Section.SURRENDER,
}
_HEADING_FILLER: Final = re.compile(
    r"(total|hand|player|dealer|card|upcard|value|table|chart|section|double|decision)s?"
    r"|your|my|the|for|of|late|strategy|basic|vs?|up|when|to|and|you|have|with|an?|ace"
)

_MONTHS: Final = (  # in English, and as spreadsheets in other European languages shorten them
    "jan|january|janv|ene|gen feb|february|f[eé]vr? m[aä]r|march|mars|mrz apr|april|avr|abr "
    "ma[yigj]|mei jun|june|juin|giu jul|july|juil|lug aug|august|ao[uû]t|ago sept?|september|set "
    "o[ckt]t|october|out nov|november d[eéi][cz]|december"
)
_CARD: Final = r"(?:10|[2-9a])"
_HAND: Final = re.compile(
    rf"(?P<first>{_CARD}|11(?=\D11)|1(?=\D1))(?: ?[-,/+&.] ?| ?)(?P=first)(?!\d)"
    rf"|a(?: ?[-,/+&] ?| ?)(?P<after_ace>10|[2-9])(?!\d)"
    rf"|(?P<before_ace>10|[2-9])(?: ?[-,/+&] ?| ?)a"
    rf"|(?P<plural>{_CARD})'?s"
    rf"|(?P<letter>[hsp])?[ -]?(?P<number>\d\d?(?!\d)|a)(?P<suffix>[hs]\b)?"
)
_OPEN_ENDS: Final = (  # the pattern, whether it runs upwards, and how far from its number it starts
    (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))", True, 0),
    (r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))", False, 0),
    (r"(?:>=|=>|≥|at least) ?(.+)", True, 0),
    (r"(?:<=|=<|≤|up to|at most) ?(.+)", False, 0),
    (r"(?:>|over|above|more than) ?(.+)", True, 1),
    (r"(?:<|under|below|less than) ?(.+)", False, 1),
)


@lru_cache(maxsize=4096)
def read_section(text: str) -> Section | None:
    """The section that a heading opens. A title that only mentions soft 17 opens none."""
    if len(text) > LONGEST_CELL:
        return None
    parts = re.split(r"[:=]| - ", re.sub(r"\(.*\)|'s\b", "", plain(text)))
    if any(re.fullmatch(r" ?[a-z/]{1,3} ?", part) for part in parts):  # a legend's `P = split`
        return None
    for part in parts:
        words = re.findall(r"[^\W_]+", re.sub(r"^\W*\d[.)]", "", part))
        named = {_SECTION_WORDS.get(word) for word in words if not _HEADING_FILLER.fullmatch(word)}
        if len(named) == 1 and None not in named:
            return named.pop()
    return None


def read_kind(text: str) -> Section | None:
    """The section in a column of hand types, where a letter is enough."""
    return _LETTERS.get(plain(text)) or read_section(text)


@lru_cache(maxsize=4096)
def read_label(text: str, section: Section | None = None) -> tuple[str, ...]:
    """The rows that a label stands for; none if it is no label.

    A bare number belongs to `section`. Totals below the chart's own, such as `H4`, are included.
    """
    if len(text) > LONGEST_CELL:
        return ()
    words = undated(text) or with_digits(plain(text)).rstrip(":")
    if aside := re.fullmatch(r"(.+?) ?\((.+)\)", words):
        words = aside[1]
        if aside[2] in _SECTION_WORDS:
            section = _SECTION_WORDS[aside[2]]
        elif any(row[0] == "S" for row in read_label(aside[2])):  # `18 (A,7)`
            section = Section.SOFT
    if named := re.search(r"(?<![a-z])(hard|soft|pairs?)(?![a-z])( of)?[-:]?", words):
        section, words = _SECTION_WORDS[named[1]], words.replace(named[0], " ")
    words = re.sub(r"\b(totals?|hands?|player)\b", " ", words)
    words = re.sub(r"^(bj|blackjack)$", "a10", words)
    words = re.sub(r"^10[.,]1$", "10,10", words)  # a spreadsheet took it for a decimal
    words = re.sub(r"\b[ap]?[tjqk]{1,2}\b", lambda tens: re.sub("[tjqk]", "10", tens[0]), words)
    default = section if section in (Section.SOFT, Section.PAIRS) else Section.HARD
    return tuple(map(_row, _read_hands(" ".join(words.split()), default)))


def is_label(text: str) -> bool:
    """Whether the text is a label in some section."""
    return bool(read_label(text) or read_label(text, Section.PAIRS))


def has_condition(label: str) -> bool:
    """Whether a label has words in brackets, such as `16 (three cards)`, that are not read."""
    aside = re.search(r"\((.+)\)", plain(label))
    return aside is not None and not (is_label(aside[1]) or read_section(aside[1]))


def undated(text: str) -> str | None:
    """The `5-8` or `8-8` that a spreadsheet turned into a date. Either order means the same."""
    words = re.sub(r"[ t]0?0:00(:00)?$", "", plain(text))
    if date := (
        re.fullmatch(r"\d{4}[-/.](\d\d?)[-/.](\d\d?)", words)
        or re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|2[2-9]|[3-9]\d)", words)
    ):
        return "{}-{}".format(*sorted(map(int, date.groups())))
    if date := (
        re.fullmatch(r"(?P<day>\d\d?)[-. /]+(?P<month>[^\W\d]{3,9})\.?([- /]\d{2,4})?", words)
        or re.fullmatch(r"(?P<month>[^\W\d]{3,9})[-. /]+(?P<day>\d\d?)(,? \d{4})?", words)
    ):
        for month, names in enumerate(_MONTHS.split(), 1):
            if re.fullmatch(names, date["month"]):
                return "{}-{}".format(*sorted((month, int(date["day"]))))
    return None


def _read_hands(words: str, default: Section) -> list[_Hand]:
    for pattern, upwards, gap in _OPEN_ENDS:
        if (match := re.fullmatch(pattern, words)) and len(ends := _read_list(match[1], default)):
            section, value = ends[0]
            low, high = _SPANS[section or default]
            values = range(value + gap, high + 1) if upwards else range(low, value - gap + 1)
            return [_Hand(section, each) for each in values] if len(ends) == 1 else []
    # Two unlike cards, such as 10,6, are a hand that a chart by totals has no row for.
    if default is not Section.PAIRS and re.fullmatch(r"(10|\d) ?[,+ ] ?(?!\1)(10|\d)", words):
        return []
    return _read_list(words, default)


def _read_list(words: str, default: Section) -> list[_Hand]:
    """Hands and ranges of hands, such as `13, 14` or `A2-A5`."""
    hands: list[_Hand] = []
    is_range = False
    while match := _HAND.match(words):
        hand = _placed(_read_hand(match), hands[-1].section if hands else None, default)
        if hand is None or (is_range and hand.section is not hands[-1].section):
            return []
        low, high = sorted((hands[-1].value if is_range else hand.value, hand.value))
        hands += [_Hand(hand.section, value) for value in range(low + 1, high)] + [hand]
        words = words[match.end() :]
        if not words:
            return list(dict.fromkeys(hands))
        link = re.match(r" ?(?:(-|to|thru|through|\.\.+)|[,/&;]|or|and) ?| (?=a|\d[-,])", words)
        if not link:
            break
        is_range, words = bool(link[1]), words[link.end() :]
    return []


def _read_hand(match: re.Match[str]) -> _Hand:
    if card := match["first"] or match["plural"]:
        return _Hand(Section.PAIRS, 11 if card in ("a", "1") else int(card))
    if card := match["after_ace"] or match["before_ace"]:
        return _Hand(Section.SOFT, 11 + int(card))
    section = _LETTERS.get(match["letter"] or match["suffix"])
    return _Hand(section, 1 if match["number"] == "a" else int(match["number"]))


def _placed(hand: _Hand, previous: Section | None, default: Section) -> _Hand | None:
    """Give a bare number its section, and check that the hand exists."""
    section, value = hand.section or previous or default, hand.value
    if section is Section.PAIRS and value == 1:
        value = 11
    elif section is Section.SOFT and previous and not hand.section and value <= 10:
        value += 11  # the 10 in `A,8-10`
    low, high = _SPANS[section]
    return _Hand(section, value) if low <= value <= high else None


def _row(hand: _Hand) -> str:
    if hand.section is Section.PAIRS:
        return "PA" if hand.value == 11 else f"P{hand.value}"
    return f"{'S' if hand.section is Section.SOFT else 'H'}{hand.value}"
