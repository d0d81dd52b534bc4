"""Rules from whatever a user names: a preset, a kept table, shorthand or a file."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from blackjack.files.rule_settings import read_rule_settings
from blackjack.files.saved_tables import table_key, table_names, table_path
from blackjack.game.errors import InputError, quoted
from blackjack.variants import Rules
from blackjack.variants.legacy import read_settings, read_shorthand
from blackjack.variants.notation import PRESETS, UnknownWordError


def load_rules(
    source: str, changes: Iterable[str] = (), *, on_note: Callable[[str], object] = lambda _: None
) -> Rules:
    """The rules that `source` names with the `key=value` changes on top, checked together."""
    if not _names_a_file(source):
        settings = _read_words(source)
    elif not (settings := read_rule_settings(source)):
        on_note(f"The rule file {quoted(source, 200)} names no rule, so these are casino's.")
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


def _read_words(source: str) -> dict[str, Any]:
    """A kept table stands where a preset could, with any shorthand after it."""
    try:
        return read_shorthand(source)
    except UnknownWordError as error:
        unknown = error
    names, words = table_names(), source.replace(",", " ").split()
    try:
        for length in range(len(words), 0, -1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if table_key(name) in names:
                kept = read_rule_settings(table_path(name))
                return kept | read_shorthand(rest) if rest else kept
    except UnknownWordError as error:
        unknown = error
    raise UnknownWordError(unknown.word, [*unknown.others, *names])
