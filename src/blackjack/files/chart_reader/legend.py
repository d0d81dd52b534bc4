"""A chart's own legend, which outranks the usual meaning of a code."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Final

from blackjack.files.chart_reader.cells import Line, looks_like_moves
from blackjack.files.chart_reader.words import LONGEST_CELL, plain, read_move

_CODE: Final = r"[a-z][a-z/]{0,2}"
_DEFINITION: Final = re.compile(rf"(?<![\w/])({_CODE})(?: ?[=:] ?| - )")
_SPACED: Final = re.compile(rf"({_CODE}) (.{{3,}})")


def read_legend(lines: Iterable[Line]) -> dict[str, str]:
    """The move of each code, in lower case, that the lines explain in words."""
    legend = {}
    for line in lines:
        texts = [cell.text for cell in line if 0 < len(cell.text) <= 5 * LONGEST_CELL]
        if looks_like_moves(line):
            continue
        for code, meaning in _definitions(texts):
            move = read_move(meaning.strip(" ,;."))
            # `hit, stand` lists two moves. It does not define the first.
            if move and len(meaning) > 2 and code not in ("hit", "key", "yes", "no", "or"):
                legend[code] = move
    return legend


def _definitions(texts: list[str]) -> list[tuple[str, str]]:
    """Each code with the words after it: from `S = split`, `S split`, or two cells."""
    parts = _DEFINITION.split(plain(" , ".join(texts)))
    if len(parts) > 1:
        return list(zip(parts[1::2], parts[2::2], strict=True))
    pieces = [plain(piece) for text in texts for piece in re.split(r"\s{2,}", text)]
    return [(code, words) for code, words in pairwise(pieces) if re.fullmatch(_CODE, code)] + [
        (match[1], match[2]) for match in map(_SPACED.fullmatch, pieces) if match
    ]
