"""Reading a rule file: TOML, or what people take for it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from blackjack.files.text import read_text
from blackjack.game.errors import InputError, quoted
from blackjack.variants.legacy import read_settings

_QUOTES = "\"'“”‘’"
_LOOSE_LINE = re.compile(
    rf"""[{_QUOTES}]?(?P<key>[\w -]+)[{_QUOTES}]?\s*[=:]\s*
    (?:[{_QUOTES}](?P<text>[^{_QUOTES}]*)[{_QUOTES}]|(?P<word>[^{_QUOTES}]+))""",
    re.VERBOSE,
)
_LONGEST_LINE = 200
_MOST_DOTS = 50


def read_rule_settings(path: str | Path) -> dict[str, Any]:
    text = read_text(path, "rule file")
    try:
        table = _read_toml(text)
        return read_settings(_loose_pairs(text) if table is None else _pairs(table))
    except InputError as error:
        raise InputError(f"In {quoted(path, 200)}: {error}") from None


def _read_toml(text: str) -> dict[str, Any] | None:
    """None for what is not TOML, and for shapes that would cost the parser dear."""
    import tomllib  # most runs never read a file

    for line in text.split("\n"):
        if len(line) > _LONGEST_LINE and _is_costly(line):
            return None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_costly(line: str) -> bool:
    """A key of very many parts takes memory by the square, and a huge number takes time."""
    longest_word = max(map(len, re.findall(r"\w+", line)), default=0)
    return len(re.findall(r"\.[^.]", line)) > _MOST_DOTS or longest_word > _LONGEST_LINE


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
