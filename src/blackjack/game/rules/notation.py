"""The presets, and the shorthand in which players write a table's rules."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

from blackjack.game.errors import InputError, nearest, quoted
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
    "uk": Preset("6D S17 DAS ENHC", "Typical of Britain: no hole card"),
    "australia": Preset("8D H17 DAS D9 OBO SP3 CSM", "Typical of Australia: original bets only"),
    "macau": Preset("6D S17 DAS ES10 OBO CSM", "Typical of Macau: early surrender"),
}

# Where two words mean the same, the first is the one that is written.
WORDS: Final[dict[str, dict[str, object]]] = {
    **{f"{decks}D": {"decks": decks} for decks in range(1, 9)},
    "H17": {"hit_soft_17": True},
    "S17": {"hit_soft_17": False},
    "DAS": {"double_after_split": True},
    "NDAS": {"double_after_split": False},
    "DOA": {"double": "any"},
    "DA2": {"double": "any"},
    **{f"D{lowest}": {"double": f"{lowest}-11"} for lowest in (8, 9, 10)},
    "DAN": {"double_any_cards": True},
    "LS": {"surrender": "late"},
    "ES": {"surrender": "early"},
    "ES10": {"surrender": "early-ten"},
    "NS": {"surrender": "none"},
    "RSA": {"resplit_aces": True},
    "NRSA": {"resplit_aces": False},
    "HSA": {"hit_split_aces": True},
    "NHSA": {"hit_split_aces": False},
    "PEEK": {"hole_card": "peek"},
    "OBO": {"original_bets_only": True, "hole_card": "none"},
    "ENHC": {"hole_card": "none"},
    **{f"SP{hands}": {"max_hands": hands} for hands in range(1, 5)},
    **{f"{cards}CC": {"charlie": cards} for cards in (5, 6, 7)},
    "P22": {"push_on_22": True},
    **{odds: {"natural_pays": odds} for odds in ("1:1", "6:5", "7:5", "3:2", "2:1")},
    "CSM": {"penetration": 0.0},
}
_ALWAYS_WRITTEN: Final = ("decks", "hit_soft_17", "double_after_split")
_WORDS_WITH_A_NUMBER: Final = {
    "decks": r"(\d+)D",
    "max_hands": r"SP(\d+)",
    "charlie": r"(\d+)CC",
    "double": r"D(\d+-\d+)",
    "natural_pays": r"(\d+:\d+)",
    "penetration": r"(.+%)",
}
_OTHER_GAMES: Final = {
    "spanish": "Spanish 21",
    "freebet": "Free Bet Blackjack",
    "switch": "Blackjack Switch",
    "pontoon": "Pontoon",
    "doubleexposure": "Double Exposure",
    "superfun": "Super Fun 21",
}
# What people write for a rule that is spelt quite otherwise here.
_HINTS: Final = {
    "charlie": "5CC",
    "early": "ES",
    "late": "LS",
    "surrender": "LS",
    "shuffler": "CSM",
    "continuous": "CSM",
    "obbo": "OBO",
    "push22": "P22",
    "britain": "uk",
    "british": "uk",
    "vegas": "strip",
}


def read_shorthand(text: str) -> dict[str, Any]:
    """The settings that `text` names: words, `key=value` pairs and at most one preset."""
    words = text.replace(",", " ").split()
    if not words:
        raise InputError("The rules are empty. Name a preset, such as casino, or write 6D H17 DAS.")
    _refuse_other_games(text)
    presets = [name for word in words if (name := word.lower().replace("_", "-")) in PRESETS]
    if len(presets) > 1:
        raise InputError(f"{presets[0]} and {presets[1]} are both presets. Choose one.")
    base = read_shorthand(PRESETS[presets[0]].shorthand) if presets else {}
    changes = (word for word in words if word.lower().replace("_", "-") not in PRESETS)
    return base | read_settings(pair for word in changes for pair in _read_word(word).items())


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
    for word, meaning in WORDS.items():
        if meaning.items() <= unwritten.items():
            words.append(word)
            unwritten = {key: value for key, value in unwritten.items() if key not in meaning}
    return " ".join(words + [f"{key}={write_value(value)}" for key, value in unwritten.items()])


def _refuse_other_games(text: str) -> None:
    letters = re.sub(r"[\W_]", "", text.lower())
    for mark, game in _OTHER_GAMES.items():
        if mark in letters:
            raise InputError(
                f"{game} is another game, with its own moves and payouts, and is not played here. "
                "A blackjack chart would be wrong for it. See the tables with: blackjack rules"
            )


def _read_word(word: str) -> dict[str, object]:
    if word.upper() in WORDS:
        return WORDS[word.upper()]
    key, equals, value = word.partition("=")
    if equals:
        return {key: value}
    for key, pattern in _WORDS_WITH_A_NUMBER.items():
        if match := re.fullmatch(pattern, word.upper()):
            return {key: match[1]}
    raise UnknownWordError(word)


class UnknownWordError(InputError):
    """`tables` are the names that would do besides the presets."""

    def __init__(self, word: str, tables: Iterable[str] = ()) -> None:
        super().__init__(word, tuple(tables))
        self.word = word

    def __str__(self) -> str:
        meanings = _HINTS | {name: name for name in (*PRESETS, *WORDS, *self.args[1])}
        near = nearest(self.word, meanings) or nearest(self.word, meanings, cutoff=0.45)
        advice = f"Did you mean {meanings[near]}? " if near else ""
        return (
            f"{quoted(self.word)} is not a preset or a rule in shorthand. {advice}"
            "For all of them, run: blackjack rules"
        )
