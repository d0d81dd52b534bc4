"""Cards as people write them, read into the letters of their ranks and suits."""

import re
from typing import Final

from blackjack.game.errors import InputError, quoted

_SUIT_LETTERS: Final = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")  # drops emoji marks


def read_codes(text: str) -> list[str]:
    """Read cards split by commas or spaces."""
    return [read_code(word) for word in text.replace(",", " ").split()]


def read_code(word: str) -> str:
    """Return `TH` for `10♥`, or just `T` if no suit is given."""
    code = word.strip().upper().translate(_SUIT_LETTERS).replace("10", "T")
    if not re.fullmatch(r"[A2-9TJQK][SHDC]?", code):
        raise InputError(
            f"{quoted(word.strip())} is not a card. Write A, 2 to 10, T, J, Q or K, with a suit "
            "(S, H, D, C) if you like, and put commas or spaces between cards."
        )
    return code
