"""The words in a table's cells: moves, legends, counts and up cards."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Final

from blackjack.strategy.chart import CODES
from blackjack.strategy.chart_rows import UP_CARDS, points_label

LONGEST_CELL: Final = 120  # anything longer is prose
FOOTNOTE: Final = re.compile(r"(?<=[\w+])\s*([*†‡¹²³⁴⁵⁶⁷⁸⁹]+|\[\w\])$")

YES, NO, IF_DAS = "Y", "N", "Y/N"
WITHOUT_DAS: Final = {"Ph": "H", "Pd": "Dh", "Ps": "S", IF_DAS: NO}
"""The moves that split only with a double after the split, and what each is without one."""

_SPELLINGS: Final = {
    "H": "h hit draw twist",
    "S": "s st std stand stay stick",
    "D": "d db dd dbl dble doub double fd redouble",
    "P": "p sp spl split fp",
    "R": "r u su sr sur surr surrender rescue",
    YES: "y yes true ✓ ✔",
    NO: "n no false",
    IF_DAS: "das yn",
}
_MOVES: Final = {word: move for move, words in _SPELLINGS.items() for word in words.split()}
_MOVES.update({code.lower(): code for code in (*CODES, "Ph", "Pd", "Ps")})
_MOVES.update(uh="Rh", us="Rs", usp="Rp", rsp="Rp")
_SECOND_CHOICES: Final = {code.upper(): code for code in _MOVES.values() if len(code) == 2}
_SECOND_CHOICES.update(YN=IF_DAS, HP="Ph", HR="Rh")  # some printed cards put the hit first
_CODE: Final = r"(?!(?:hit|key|yes|no|or)(?![a-z/]))[a-z][a-z/]{0,2}"  # in a legend
_ALLOWED: Final = "(allowed|possible|permitted|offered|available)"
_WITH_DAS: Final = rf"(only )?(if|with) (das|doubl\w+ after (a )?split\w*)( is)?( {_ALLOWED})?"
_FILLER: Final = (
    rf"\b(if (not )?{_ALLOWED}|if not|otherwise|else|or|down|always|(for )?free)\b|[-/\\,;:.()_>]"
)

_CARD_NAMES: Final = (
    "ace two|deuce three four five six seven eight nine ten|jack|queen|king|face|picture"
)
_CARD_FIGURES: Final = {
    name: points_label(points).lower()
    for points, names in enumerate(_CARD_NAMES.split(), 1)
    for name in names.split("|")
}
_CARD_NAME: Final = re.compile(rf"\b({'|'.join(_CARD_FIGURES)})(?:e?(s))?\b")
_UP_FILLER: Final = r"dealer('?s)?|show(s|ing)|up|cards?|value|against|\bvs?\.?|^[dx](?=\d|a$)|:"
_UP_POINTS: Final = {str(n): n for n in range(2, 12)} | {"a": 11, "1": 11}
_UP_POINTS.update(dict.fromkeys(("t", "j", "q", "k", "jqk", "tjqk", "10jqk"), 10))

_COUNT_FILLER: Final = r"\b(at(?! least| most)|if|when|the|any|is|of|tc|rc|true|counts?)\b|@"
_OPEN_ENDS: Final = (
    (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))", 1, 0),
    (r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))", -1, 0),
    (r"(?:>=|=>|≥|at least|from|or (?:above|over)) ?(.+)", 1, 0),
    (r"(?:<=|=<|≤|up to|at most|or (?:below|under)) ?(.+)", -1, 0),
    (r"(?:>|over|above|more than) ?(.+)", 1, 1),
    (r"(?:<|under|below|less than) ?(.+)", -1, 1),
)


@lru_cache(maxsize=4096)
def plain(text: str, most: int = LONGEST_CELL) -> str:
    """Lower case with single spaces, and without quotes, emphasis or a footnote's mark."""
    text = FOOTNOTE.sub("", unwrapped(text)) if len(text) <= most else text[:most] + "…?"
    text = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", text)  # as in DealerCard
    text = unicodedata.normalize("NFKC", text).lower().replace("_", " ").replace("’", "'")
    text = re.sub("[\u2010-\u2015−]", "-", text)
    return " ".join(re.sub(r"^(\d+)[.,]0+$", r"\1", text).split())


def unwrapped(text: str) -> str:
    """The text without what Markdown and spreadsheets put round it."""
    text = text.strip().removeprefix('="').strip("\"'`“”‘’ ")
    return text.strip("*") if text.startswith("*") else text


def open_end(words: str) -> tuple[str, int, int]:
    """`over 17` as 17, the way it runs (1, -1, or 0 if it has no open end) and its gap from 17."""
    for pattern, way, gap in _OPEN_ENDS:
        if match := re.fullmatch(pattern, words):
            return match[1], way, gap
    return words, 0, 0


def read_threshold(text: str) -> tuple[str, int, int] | None:
    """A count such as `+2`, `4+` or `TC < -1`, as `open_end` gives it."""
    words = " ".join(re.sub(_COUNT_FILLER, "", plain(text)).split())
    if words in ("0-", "negative"):  # published charts write `0-` for any negative count
        return "0", -1, 1
    count, way, gap = open_end(words)
    return (count, way, gap) if re.fullmatch(r"[-+]?\d+", count) else None


@lru_cache(maxsize=4096)
def read_move(text: str) -> str | None:
    """A chart code, a bare `D` or `R`, `YES`, `NO` or a key of `WITHOUT_DAS`; else None."""
    if re.search(r"^(/|if |or |else|otherwise)|/$", plain(text)):
        return None  # half of a move
    if re.fullmatch(r"(don'?t|do not|no|never) split( the pair)?", plain(text)):
        return NO
    words, needs_das = re.subn(_WITH_DAS, " ", plain(text).removesuffix(" the pair"))
    moves = "".join(_MOVES.get(word, "?") for word in re.sub(_FILLER, " ", words).split())
    if needs_das:
        return {"P": IF_DAS, "PH": "Ph", "PD": "Pd", "PS": "Ps"}.get(moves)
    return moves if moves in _MOVES.values() else _SECOND_CHOICES.get(moves)


def read_legend(line: Iterable[str]) -> dict[str, str]:
    """The codes that a line explains in words: as `S = split`, `S split`, or in two cells."""
    texts = [text for text in line if 0 < len(text) <= 5 * LONGEST_CELL]
    parts = re.split(rf"(?<![\w/])({_CODE})(?: ?[=:] ?| - )", plain(" , ".join(texts), 2000))
    pairs = list(zip(parts[1::2], parts[2::2], strict=True))
    if not pairs:
        pieces = [plain(piece) for text in texts for piece in re.split(r"\s{2,}", text)]
        pairs = [*pairwise(pieces), *(piece.partition(" ")[::2] for piece in pieces)]
    moves = [(code, read_move(words.strip(" ,;."))) for code, words in pairs if len(words) > 2]
    return {code: move for code, move in moves if move and re.fullmatch(_CODE, code)}


@lru_cache(maxsize=4096)
def with_digits(text: str) -> str:
    """Plain text with the cards' names as figures: `pair of eights` is `pair of 8s`."""
    return _CARD_NAME.sub(lambda name: _CARD_FIGURES[name[1]] + (name[2] or ""), text)


@lru_cache(maxsize=4096)
def read_up_cards(text: str) -> tuple[int, ...]:
    """The points of the up cards in a heading such as `7`, `Ace`, `10/J/Q/K` or `2-6`."""
    words = re.sub(_UP_FILLER, " ", with_digits(plain(text)))
    words = re.sub(r"\s*(-|\bto\b)\s*", "-", re.sub(r"'?s\b", "", words)).strip("- ")
    parts = re.findall(r"[^\s,/&()]+", words.replace(" or ", " "))
    spans = [[_UP_POINTS.get(card, 0) for card in part.split("-")] for part in parts]
    if any(0 in ends or ends != sorted(ends) for ends in spans):
        return ()
    return tuple(up for n, up in enumerate(UP_CARDS, 2) if any(s[0] <= n <= s[-1] for s in spans))
