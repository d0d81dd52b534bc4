"""The errors that a caller can cause."""

import sys
from collections.abc import Iterable


class InputError(ValueError):
    """A value that cannot be used. The message names the cause and, where it can, the fix."""


class IllegalActionError(InputError):
    """A move that is not open to this hand. The round is left as it was."""


class CodeError(InputError):
    """A mistake in a user's file. The message names the file and the line."""


class RuleError(CodeError):
    """A mistake in a user's game or side bet, with which no round can go on."""


def as_text(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # Python refuses to write a number of thousands of digits
        return "a huge number"


def quoted(value: object, limit: int = 40) -> str:
    """Quote a user's value for a message, cut short and with control characters spelt out."""
    text = as_text(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")


def how_to_install(extra: str) -> str:
    """Return a sentence with a command for this Python, which need not be the one on the path."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'Install the {extra} extra with: {python} -m pip install "blackjack-lab[{extra}]"'


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice that `word` is probably a misspelling of."""
    from difflib import get_close_matches  # only errors pay for this import

    by_lower_case = {choice.lower(): choice for choice in choices}
    typed = word.lower()[:80]
    swapped = [choice for choice in by_lower_case if sorted(choice) == sorted(typed)]
    near = swapped or get_close_matches(typed, by_lower_case, cutoff=cutoff)
    # A typo is seldom in the first letters, so those decide between close matches.
    return by_lower_case[max(near, key=lambda choice: choice[:2] == typed[:2])] if near else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the nearest choice, or all of them when none is near."""
    choices = list(choices)
    near = nearest(word, choices)
    return f"Did you mean {near}?" if near else f"Choose from: {', '.join(choices)}."
