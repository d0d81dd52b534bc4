"""Players' names."""

import unicodedata
from typing import Final

from blackjack.game.errors import InputError, quoted

DEFAULT_NAME: Final = "Player"
LONGEST_NAME: Final = 64
_JOINERS: Final = "\u200c\u200d"  # invisible, but part of Persian spelling and of many emoji


def check_name(text: str) -> str:
    """Return the name without spaces around it, if a terminal will show it as plain text."""
    name = text.strip(" ")
    for character in name:
        if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and (
            character not in _JOINERS
        ):
            raise InputError(
                f"The name {quoted(name)} holds a control character. Use printable text only."
            )
    if not name_key(name):
        raise InputError("A name cannot be empty. Give one, such as Ann.")
    if len(name) > LONGEST_NAME:
        raise InputError(
            f"The name {quoted(name)} is too long. Use {LONGEST_NAME} letters or fewer."
        )
    return name


def name_key(name: str) -> str:
    """Return a key that is the same for one player's spellings: `Ann`, `ann` and `ANN`."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
