"""Each rule key, and the values it takes in the forms that people write them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, Final

from blackjack.game.errors import InputError, as_text, nearest, quoted
from blackjack.game.money import money

CHOICES: Final = {
    "natural_pays": ("none", "1:1", "6:5", "7:5", "3:2", "2:1"),
    "hole_card": ("peek", "no-peek", "none"),
    "double": ("none", "any", "8-11", "9-11", "10-11"),  # the usual ones: any range will do
    "surrender": ("none", "late", "early", "early-ten"),
}
COUNTS: Final[dict[str, Sequence[int]]] = {
    "decks": range(1, 9),
    "max_hands": range(1, 5),
    "charlie": (0, 5, 6, 7),
}
SWITCHES: Final = (
    "hit_soft_17",
    "double_after_split",
    "double_any_cards",
    "original_bets_only",
    "push_on_22",
    "resplit_aces",
    "hit_split_aces",
    "insurance",
    "stand_on_21",
)
LIMITS: Final = ("min_bet", "max_bet")
KEYS: Final = (*COUNTS, *CHOICES, *SWITCHES, "penetration", *LIMITS)
MAX_PENETRATION: Final = 0.9

_YES: Final = ("true", "yes", "y", "on", "1")
_NO: Final = ("false", "no", "n", "off", "0")


def read_settings(pairs: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Read keys with their values. A key may come twice only with the same value."""
    settings: dict[str, Any] = {}
    for written_key, written_value in pairs:
        key = read_key(written_key)
        value = read_rule(key, written_value)
        if settings.setdefault(key, value) != value:
            raise InputError(
                f"{key} is given twice, as {write_value(settings[key])} and "
                f"{write_value(value)}. Keep one."
            )
    return settings


def read_key(text: str) -> str:
    key = "_".join(text.lower().replace("-", " ").split())
    if key not in KEYS:
        near = nearest(key, KEYS) or next((each for each in KEYS if key and key in each), None)
        advice = f"Did you mean {near}?" if near else "For the keys, run: blackjack rules"
        raise InputError(f"There is no rule called {quoted(text)}. {advice}")
    return key


def read_rule(key: str, value: object) -> bool | int | float | str | Decimal:
    """The value of the rule `key`, from itself or from its text."""
    text = as_text(value).strip().lower()
    if key in SWITCHES:
        if text not in _YES + _NO:
            raise _bad_value(key, value, "true or false")
        return text in _YES
    if key in COUNTS:
        return _read_count(key, text)
    if key in CHOICES:
        return _read_choice(key, text)
    if key in LIMITS:
        limit = money(text, key)
        if not limit:
            raise _bad_value(key, value, "more than 0")
        return limit
    return _read_penetration(text)


@cache
def read_totals(text: str) -> range:
    """The totals in `9-11` or `11`; none if the text is no such range."""
    match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", text)
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)


def write_value(value: object) -> str:
    return str(value).lower()


def _read_count(key: str, text: str) -> int:
    allowed = COUNTS[key]
    for count in allowed:
        if text in (f"{count}", f"{count}.0") or (not count and text in (*_NO, "none")):
            return count
    if isinstance(allowed, range):
        raise _bad_value(key, text, f"a whole number from {allowed[0]} to {allowed[-1]}")
    raise _bad_value(key, text, _one_of([*map(str, allowed)]))


def _read_choice(key: str, text: str) -> str:
    choices = CHOICES[key]
    joiner = ":" if key == "natural_pays" else "-"
    words = text.replace("_", " ").replace("\N{EN DASH}", " ").replace(joiner, " ").split()
    choice = joiner.join(word for word in words if word != "to")
    if choice in _NO and key in ("double", "surrender"):  # elsewhere "no" could mean two things
        return "none"
    if choice in choices:
        return choice
    if key != "double":
        raise _bad_value(key, text, _one_of(choices))
    totals = read_totals(choice)
    if not totals or totals[0] < 2 or totals[-1] > 21:
        raise _bad_value(key, text, "none, any, or hard totals from 2 to 21 such as 9-11")
    return f"{totals[0]}-{totals[-1]}"


def _one_of(choices: Sequence[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"


def _read_penetration(text: str) -> float:
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        share = -1
    if not 0 <= share <= MAX_PENETRATION:
        raise _bad_value("penetration", text, f"a share from 0 to {MAX_PENETRATION}, such as 0.75")
    return abs(share)  # -0.0 would print oddly


def _bad_value(key: str, value: object, expected: str) -> InputError:
    return InputError(f"{key} must be {expected}, not {quoted(value)}.")
