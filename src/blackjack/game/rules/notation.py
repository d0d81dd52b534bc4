"""The presets, and the shorthand in which players write a table's rules."""

import re
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.rules.values import read_settings, write_value


class Preset(NamedTuple):
    shorthand: str
    summary: str


PRESETS: Final = {
    "classic": Preset(
        "1D S17 NDAS SP1 natural_pays=none hole_card=no-peek double=none insurance=false "
        "stand_on_21=false penetration=0 min_bet=1",
        "Hit or stand, one deck, no bets",
    ),
    "casino": Preset("6D H17 DAS", "The usual six-deck shoe game"),
    "strip": Preset("6D S17 DAS LS RSA", "Generous: surrender and resplit aces"),
    "atlantic-city": Preset("8D S17 DAS LS", "Eight decks, with surrender"),
    "double-deck": Preset("2D H17 DAS", "Two decks, dealer hits soft 17"),
    "european": Preset("6D S17 DAS D9 ENHC SP2", "No hole card, double on 9 to 11"),
    "six-five": Preset("1D H17 NDAS 6:5", "One deck, but blackjack pays only 6:5"),
}

# Where two words mean the same, the first is the one that is written.
WORDS: Final[dict[str, tuple[str, object]]] = {
    **{f"{decks}D": ("decks", decks) for decks in range(1, 9)},
    "H17": ("hit_soft_17", True),
    "S17": ("hit_soft_17", False),
    "DAS": ("double_after_split", True),
    "NDAS": ("double_after_split", False),
    "DOA": ("double", "any"),
    "DA2": ("double", "any"),
    "D9": ("double", "9-11"),
    "D10": ("double", "10-11"),
    "LS": ("surrender", "late"),
    "NS": ("surrender", "none"),
    "RSA": ("resplit_aces", True),
    "NRSA": ("resplit_aces", False),
    "HSA": ("hit_split_aces", True),
    "NHSA": ("hit_split_aces", False),
    "PEEK": ("hole_card", "peek"),
    "ENHC": ("hole_card", "none"),
    **{f"SP{hands}": ("max_hands", hands) for hands in range(1, 5)},
    **{odds: ("natural_pays", odds) for odds in ("1:1", "6:5", "3:2", "2:1")},
}
_ALWAYS_WRITTEN: Final = ("decks", "hit_soft_17", "double_after_split")
_WORDS_WITH_A_NUMBER: Final = {"decks": r"(\d+)D", "max_hands": r"SP(\d+)", "penetration": r"(.+%)"}


def read_shorthand(text: str) -> dict[str, Any]:
    """The settings that `text` names: words, `key=value` pairs and at most one preset."""
    words = text.replace(",", " ").split()
    if not words:
        raise InputError("The rules are empty. Name a preset, such as casino, or write 6D H17 DAS.")
    presets = [name for word in words if (name := word.lower().replace("_", "-")) in PRESETS]
    if len(presets) > 1:
        raise InputError(f"{presets[0]} and {presets[1]} are both presets. Choose one.")
    base = read_shorthand(PRESETS[presets[0]].shorthand) if presets else {}
    changes = (word for word in words if word.lower().replace("_", "-") not in PRESETS)
    return base | read_settings(map(_read_word, changes))


def write_shorthand(settings: Mapping[str, Any], defaults: Mapping[str, Any]) -> str:
    if settings["natural_pays"] == "none":  # only variations on the classic game have this
        words, base, always = ["classic"], {**defaults, **read_shorthand("classic")}, False
    else:
        words, base, always = [], {**defaults}, True
    unwritten = {
        key: value
        for key, value in settings.items()
        if value != base[key] or (always and key in _ALWAYS_WRITTEN)
    }
    for word, (key, value) in WORDS.items():
        if key in unwritten and unwritten[key] == value:
            words.append(word)
            del unwritten[key]
    return " ".join(words + [f"{key}={write_value(value)}" for key, value in unwritten.items()])


def _read_word(word: str) -> tuple[str, object]:
    if word.upper() in WORDS:
        return WORDS[word.upper()]
    key, equals, value = word.partition("=")
    if equals:
        return key, value
    for key, pattern in _WORDS_WITH_A_NUMBER.items():
        if match := re.fullmatch(pattern, word.upper()):
            return key, match[1]
    raise InputError(
        f"{quoted(word)} is not a preset or a rule in shorthand. "
        + suggest(word, [*PRESETS, *WORDS])
    )
