"""Each rule key, and the values it takes in the forms that people write them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Final

from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.money import money

CHOICES: Final = {
    "natural_pays": ("none", "1:1", "6:5", "3:2", "2:1"),
    "hole_card": ("peek", "no-peek", "none"),
    "double": ("none", "any", "9-11", "10-11"),
    "surrender": ("none", "late"),
}
COUNTS: Final = {"decks": range(1, 9), "max_hands": range(1, 5)}
SWITCHES: Final = (
    "hit_soft_17",
    "double_after_split",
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
        raise InputError(f"There is no rule called {quoted(text)}. {suggest(key, KEYS)}")
    return key


def read_rule(key: str, value: object) -> bool | int | float | str | Decimal:
    """The value of the rule `key`, from itself or from its text."""
    text = str(value).strip().lower()
    if key in SWITCHES:
        if text not in _YES + _NO:
            raise _bad_value(key, value, "true or false")
        return text in _YES
    if key in COUNTS:
        allowed = COUNTS[key]
        for count in allowed:
            if text in (f"{count}", f"{count}.0"):
                return count
        raise _bad_value(key, value, f"a whole number from {allowed[0]} to {allowed[-1]}")
    if key in CHOICES:
        return _read_choice(key, text)
    if key in LIMITS:
        limit = money(text, key)
        if not limit:
            raise _bad_value(key, value, "more than 0")
        return limit
    return _read_penetration(text)


def write_value(value: object) -> str:
    return str(value).lower()


def _read_choice(key: str, text: str) -> str:
    choices = CHOICES[key]
    joiner = ":" if key == "natural_pays" else "-"
    words = text.replace("_", " ").replace("\N{EN DASH}", " ").replace(joiner, " ").split()
    choice = joiner.join(word for word in words if word != "to")
    if choice in _NO and key in ("double", "surrender"):  # elsewhere "no" could mean two things
        return "none"
    if choice not in choices:
        raise _bad_value(key, text, f"{', '.join(choices[:-1])} or {choices[-1]}")
    return choice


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
