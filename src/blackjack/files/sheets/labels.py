"""The labels of a table's rows, and the headings of its sections and parts."""

import re
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import Final

from blackjack.files.sheets.words import LONGEST_CELL, open_end, plain, with_digits
from blackjack.game.cards import Suit
from blackjack.game.hand import Hand
from blackjack.strategy.chart import longer_row, row_parts, total_row
from blackjack.strategy.chart_rows import SUITED, Row


class Section(StrEnum):
    HARD = "H"
    SOFT = "S"
    PAIRS = PAIR = SPLIT = SPLITS = SPLITTING = "P"
    SURRENDER = SURRENDERS = SURRENDERING = "R"


class Part(Enum):
    """Whose money is on the hands under a heading."""

    PAID = auto()
    FREE = auto()
    FREE_OR_TITLE = auto()  # words that name a game at the top of a file, and a part further down


_Hand = tuple[Section, int]  # with the total, or a pair's card with the ace as 11
_SPANS: Final = {Section.HARD: (2, 21), Section.SOFT: (11, 21), Section.PAIRS: (2, 11)}
LETTERS: Final = {"h": Section.HARD, "s": Section.SOFT, "p": Section.PAIRS}
_SECTION_WORDS: Final = {name.lower(): section for name, section in Section.__members__.items()}
_SOFT_HEADING: Final = r"(use?able|has) ace|^\W*((hands? )?with (an )?aces?|ace (hand|total)s?)"
_HEADING_FILLER: Final = re.compile(
    r"(total|hand|player|dealer|card|upcard|value|table|chart|section|double|decision|rank)s?"
    r"|your|my|the|for|of|late|strategy|basic|vs?|up|when|to|and|you|have|with|an?|ace|is|doubling"
)
_FREE: Final = re.compile(r"[-,:]? ?\(?(?<![a-z])free(?![a-z])([- ](bets? )?hands?)?\)?[-,:]?")
_PAID: Final = "real|own|paid|money|regular|normal|ordinary|original"
_FREE_HANDS: Final = r"free(( bets?)? hand| total| hard| soft| pair|$)"
_PART_FILLER: Final = rf"(?!doubl)({_HEADING_FILLER.pattern})|hard|soft|pairs?|bets?|on"

DOUBLED, POINTS = "doubled", "points"
_STAGES: Final = {  # the headings of the parts for each question, with none for the usual one
    DOUBLED: r"(free hands )?((after|once) (a )?doubl\w+( down)?|doubled( hands)?"
    r"|(when to |double[- ]down )?(rescu|redoubl)\w+( (and|or|&) (rescu|redoubl)\w+)?)",
    POINTS: r"(when to (swap|switch)|((swap|switch)\w* )?points)",
    "": "how to play",
}
_QUALIFIER: Final = re.compile(r"\(?\b(doubled|[2-9]x|swap(?:ped)?|points)\b\)?")
_SUITS: Final = "|".join([SUITED, *(suit.name.lower() for suit in Suit)])
_DRAW: Final = re.compile(  # it needs a total or a word, as `6-8` alone is a range
    rf"([hs]\d+ )?(10|[2-9a])[-,](10|[2-9a])((?: in)? (?:any(?: suit)?|mixed|({_SUITS})))?"
)

_MONTHS: Final = (  # in English, and as spreadsheets in other European languages shorten them
    "jan|january|janv|ene|gen feb|february|f[eé]vr? m[aä]r|march|mars|mrz apr|april|avr|abr "
    "ma[yigj]|mei jun|june|juin|giu jul|july|juil|lug aug|august|ao[uû]t|ago sept?|september|set "
    "o[ckt]t|october|out nov|november d[eéi][cz]|december"
)
_MONTH: Final = re.compile("|".join(rf"\b({names})\b" for names in _MONTHS.split()))
_DATES: Final = (  # `m5` is the name of the fifth month
    r"\d{4}[-/.](\d\d?)[-/.](\d\d?)",
    r"(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|2[2-9]|[3-9]\d)",
    r"(\d\d?)[-. /]+m(\d\d?)\.?(?:[- /]\d{2,4})?",
    r"m(\d\d?)[-. /]+(\d\d?)(?:,? \d{4})?",
    r"0?(\d\d?):0?(\1):00",  # 7:7, made into a time
)
_ACE_AS_11: Final = r"\b11 ?[,/&+] ?([2-9])\b|\b([2-9]) ?[,/&+] ?11\b"  # 10,11 is two totals
_BOTH_TOTALS: Final = "|".join(rf"\b({n}/{n + 10}|{n + 10}/{n})\b" for n in range(1, 12))
_CARD: Final = r"(?:10|[2-9a])"
_HAND: Final = re.compile(
    rf"(?P<first>{_CARD}|11(?=\D?11)|1(?=\D1))(?: ?[-,/+&.:] ?| ?)(?P=first)(?!\d)"
    rf"|a(?: ?[-,/+&:] ?| ?)(?P<after_ace>10|[2-9])(?!\d)"
    rf"|(?P<before_ace>10|[2-9])(?: ?[-,/+&:] ?| ?)a"
    rf"|(?P<plural>{_CARD})'?s"
    rf"|(?P<letter>[hsp])?[ -]?(?P<number>(?!11s)\d\d?(?!\d)|a)(?(letter)|(?P<suffix>[hs]\b)?)"
)


@lru_cache(maxsize=4096)
def read_section(text: str) -> Section | None:
    """Return the section that a heading opens. A title that only mentions soft 17 opens none."""
    heading = re.sub(rf"\b({_PAID})\b", "", _FREE.sub(" ", plain(text))).strip()
    heading = re.sub(_SOFT_HEADING, "soft", re.sub("^(no|without an) ace", "hard", heading))
    parts = re.split(r"[:=]| - ", re.sub(r"\(.*\)|'s\b", "", heading))
    if len(text) > LONGEST_CELL or any(re.fullmatch(r" ?[a-z/]{1,3} ?", part) for part in parts):
        return None  # prose, or a legend's `P = split`
    for part in parts:
        words = re.findall(r"[^\W_]+", re.sub(r"^\W*\d[.)]", "", part))
        named = {_SECTION_WORDS.get(word) for word in words if not _HEADING_FILLER.fullmatch(word)}
        if len(named) == 1 and None not in named:
            return named.pop()
    return None


@lru_cache(maxsize=4096)
def read_part(text: str) -> Part | None:
    """Return the part that a heading such as `Free hands` or `Real money: soft` names."""
    heading = re.sub(r"^\W*(part )?\d[.):]|(?<=\w) ?\((?!free\)).*\)", "", plain(text))
    words = re.findall(r"[^\W_]+", heading)
    if read_stage(text) is not None:
        return Part.FREE if "free" in words else Part.PAID
    if words in (["free", "bet"], ["free", "bets"]):
        return Part.FREE_OR_TITLE
    named = {word for word in words if not re.fullmatch(_PART_FILLER, word)}
    if named == {"free"}:
        return Part.FREE if re.search(_FREE_HANDS, " ".join(words)) else None
    return Part.PAID if named and all(re.fullmatch(_PAID, word) for word in named) else None


@lru_cache(maxsize=4096)
def read_stage(text: str) -> str | None:
    """Return the stage of a round that a heading such as `After a double` names, or else None."""
    heading = re.sub(r"^\W*|( (strategy|chart|table))?\W*(: dealer.*)?$", "", plain(text))
    return next((stage for stage, words in _STAGES.items() if re.fullmatch(words, heading)), None)


def stage_within(place: str) -> str:
    """Return the stage that a sheet's name or a JSON key names."""
    return next(filter(None, map(read_stage, re.split("[/'\"]", place))), "")


def qualified(row: str, *words: str) -> str:
    """Return the row for those of its hands that words such as `doubled` and `3x` mean."""
    parts = Row.parse(row)
    times = [int(word[0]) for word in words if word.endswith("x")]
    return str(
        parts._replace(
            doubles=max(parts.doubles, int(DOUBLED in words), *times),
            is_swapped=parts.is_swapped or any(word.startswith("swap") for word in words),
            has_points=parts.has_points or POINTS in words,
        )
    )


def says_free(text: str) -> bool:
    """Return whether a label is that of a free hand, as `free H16` and `16 (free)` are."""
    return _FREE.search(plain(text)) is not None


@lru_cache(maxsize=4096)
def read_label(text: str, section: Section | None = None) -> tuple[str, ...]:
    """Return the rows that a label stands for, even such as `H4`, whether or not it `says_free`.

    A bare number is in `section`.
    """
    words = undated(text) or with_digits(_FREE.sub(" ", plain(text)).strip()).rstrip(":")
    words = re.sub(r"^[\[(](.*)[])]$|^surrender[-: ]*", r"\1", words)
    if qualifiers := _QUALIFIER.findall(words):
        rows = read_label(_QUALIFIER.sub(" ", words), section)
        return tuple(qualified(row, *qualifiers) for row in rows)
    if (draw := _DRAW.fullmatch(words)) and (draw[1] or draw[4]):
        hand = Hand.parse(f"{draw[2]} {draw[3]}".upper())
        if (draw[1] or "").strip().upper() in ("", total_row(hand)):
            return (str(Row(total_row(hand), draw=hand.points, suit=draw[5] or "")),)
    if longer := re.fullmatch(r"(.*?\w)(?: of)? ([3-9]|1\d)\+( cards)?", words):
        totals = read_label(longer[1], section)
        if totals and all(row[0] != "P" for row in totals):
            return tuple(longer_row(row, int(longer[2])) for row in totals)
    if aside := re.fullmatch(r"(.+?) ?\((.+)\)", words):
        words = aside[1]
        is_soft = any(row[0] == "S" for row in read_label(aside[2]))  # `18 (A,7)`
        section = _SECTION_WORDS.get(aside[2], Section.SOFT if is_soft else section)
    if named := re.search(r"(?<![a-z])(hard|soft|pairs?|split)(?![b-su-z])( of)?[-:]?", words):
        section, words = _SECTION_WORDS[named[1]], words.replace(named[0], " ")
    words = re.sub(r"\b(totals?|hands?|player)\b", " ", words)
    words = re.sub(r"^(bj|blackjack)$", "a10", words.replace("|", ","))
    words = re.sub(r"^10[.,]1$", "10,10", words)  # a spreadsheet took it for a decimal
    words = re.sub(r"\b[ap]?[tjqk]{1,2}\b", lambda tens: re.sub("[tjqk]", "10", tens[0]), words)
    words = re.sub(_ACE_AS_11, r"a\1\2", re.sub(r"(?<=\d) ?(/|or|and) ?(?=\d)", "/", words))
    words = re.sub(_BOTH_TOTALS, lambda both: "s" + max(re.findall(r"\d\d", both[0])), words)
    default = section if section in (Section.SOFT, Section.PAIRS) else Section.HARD
    hands = _read_hands(" ".join(words.split()), default)
    return tuple(f"{kind}{value}".replace("P11", "PA") for kind, value in hands)


def read_play(text: str) -> tuple[str, str]:
    """Return the hand and the up card in `16 vs 10`. The second is empty for a hand alone."""
    match = re.fullmatch(r"(.+?) ?(?:versus|against|vs?\.?) ?(.+)", plain(text))
    return (match[1], match[2]) if match and read_label(match[1]) else (text, "")


def total_of(row: str) -> tuple[str, int]:
    """Return `H` or `S`, and the total that a row goes by. Twos and aces borrow the lowest."""
    kind, value = row[0], row_parts(row)[0][1:]
    if kind != "P":
        return kind, int(value)
    return ("S", 13) if value == "A" else ("H", max(5, 2 * int(value)))


def undated(text: str) -> str | None:
    """Return the `5-8` or `8-8` that a spreadsheet turned into a date, in either order."""
    words = re.sub(r"[ t]0?0:00(:00)?$", "", plain(text))
    words = _MONTH.sub(lambda month: f"m{month.lastindex}", words)
    date = next(filter(None, (re.fullmatch(form, words) for form in _DATES)), None)
    return "{}-{}".format(*sorted(map(int, date.groups()))) if date else None


def _read_hands(words: str, default: Section) -> list[_Hand]:
    end, way, gap = open_end(words)
    if way and len(ends := _read_list(end, default)) == 1:
        section, value = ends[0]
        low, high = _SPANS[section]
        values = range(value + gap, high + 1) if way > 0 else range(low, value - gap + 1)
        return [(section, each) for each in values]
    # Two unlike cards, such as 10,6, are a hand that a chart by totals has no row for.
    if default is not Section.PAIRS and re.fullmatch(r"(10|\d) ?[,+ ] ?(?!\1)(10|\d)", words):
        return []
    return _read_list(words, default)


def _read_list(words: str, default: Section) -> list[_Hand]:
    """Read hands and ranges of hands, such as `13, 14` or `A2-A5`."""
    hands: list[_Hand] = []
    is_range = False
    while match := _HAND.match(words):
        before, start = hands[-1] if hands else (None, 0)
        section, value = _read_hand(match, before, default)
        low, high = _SPANS[section]
        if not low <= value <= high or (is_range and section is not before):
            return []
        low, high = sorted((start if is_range else value, value))
        hands += [(section, each) for each in (*range(low + 1, high), value)]
        if not (words := words[match.end() :]):
            return list(dict.fromkeys(hands))
        link = re.match(r" ?(?:(-|to|thru|through|\.\.+)|[,/&;]|or|and) ?| (?=a|\d[-,])", words)
        if not link:
            break
        is_range, words = bool(link[1]), words[link.end() :]
    return []


def _read_hand(match: re.Match[str], before: Section | None, default: Section) -> _Hand:
    if card := match["first"] or match["plural"]:
        return Section.PAIRS, 11 if card in ("a", "1") else int(card)
    if card := match["after_ace"] or match["before_ace"]:
        return Section.SOFT, 11 + int(card)
    named = LETTERS.get(match["letter"] or match["suffix"])
    section, value = named or before or default, int(match["number"].replace("a", "1"))
    if before is Section.SOFT and not named and value <= 10:
        value += 11  # the 10 in `A,8-10`
    return section, 11 if (section, value) == (Section.PAIRS, 1) else value
