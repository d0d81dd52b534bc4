"""Rules from whatever a user names: a preset, shorthand or a TOML file."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from blackjack.files.text import read_text
from blackjack.game.errors import InputError, quoted
from blackjack.game.rules import Rules
from blackjack.game.rules.notation import PRESETS, read_shorthand
from blackjack.game.rules.values import read_settings

_QUOTES = "\"'“”‘’"
_LOOSE_LINE = re.compile(
    rf"""[{_QUOTES}]?(?P<key>[\w -]+)[{_QUOTES}]?\s*[=:]\s*
    (?:[{_QUOTES}](?P<text>[^{_QUOTES}]*)[{_QUOTES}]|(?P<word>[^{_QUOTES}]+))""",
    re.VERBOSE,
)
_LONGEST_LINE = 200


def load_rules(source: str, changes: Iterable[str] = ()) -> Rules:
    """The rules that `source` names with the `key=value` changes on top, checked together."""
    settings = _read_file(source) if _names_a_file(source) else read_shorthand(source)
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"Write a change as key=value, such as decks=2, not {quoted(change)}.")
        settings |= read_settings([(key, value)])
    return Rules(**settings)


def _names_a_file(source: str) -> bool:
    if source.lower() in PRESETS:
        return False
    if source.lower().endswith((".toml", ".txt")) or "/" in source or "\\" in source:
        return True
    try:
        return Path(source).is_file()
    except OSError:
        return False


def _read_file(path: str) -> dict[str, Any]:
    import tomllib  # most runs never read a file

    text = read_text(path, "rule file")
    try:
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError):
            return read_settings(_loose_pairs(text))
        return read_settings(_pairs(table))
    except InputError as error:
        raise InputError(f"In {quoted(path, 200)}: {error}") from None


def _pairs(table: dict[str, Any]) -> Iterable[tuple[str, object]]:
    for key, value in table.items():
        if key.lower() == "rules" and isinstance(value, dict):
            yield from value.items()
        else:
            yield key, value


def _loose_pairs(text: str) -> Iterable[tuple[str, object]]:
    """Read what strict TOML refuses but has one meaning: `Yes`, a bare `6:5`, curly quotes."""
    for number, whole_line in enumerate(text.split("\n"), start=1):
        line = whole_line.partition("#")[0].strip()
        if line.lower() in ("", "[rules]"):
            continue
        match = _LOOSE_LINE.fullmatch(line) if len(line) <= _LONGEST_LINE else None
        if not match:
            raise InputError(
                f"line {number}, {quoted(line)}, is not a rule. Write one a line, as in decks = 6."
            )
        yield match["key"], match["word"] or match["text"]
