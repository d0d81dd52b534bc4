"""Rules from whatever a user names: a preset, a kept table, shorthand, a rule file or a class."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from blackjack.files.class_file import load_game, names_a_class
from blackjack.files.rule_settings import read_rule_settings
from blackjack.files.saved_tables import table_key, table_names, table_path
from blackjack.game.errors import InputError, quoted
from blackjack.game.variant import Variant
from blackjack.variants import Rules
from blackjack.variants.notation import PRESETS, UnknownWordError, read_shorthand


def load_rules(
    source: str, changes: Iterable[str] = (), *, on_note: Callable[[str], object] = lambda _: None
) -> Variant:
    """Return the rules that `source` names, with the `key=value` changes on top.

    `FILE.py:Class` is run, so `source` must come from the command line or from Python.
    """
    if names_a_class(source):
        game, shorthand = load_game(source, on_note)
        settings = read_shorthand(shorthand, game)[1] if shorthand else {}
    elif not _names_a_file(source):
        game, settings = _read_words(source)
    else:
        game, settings = read_rule_settings(source)
        if game is Rules and not settings:
            on_note(f"The rule file {quoted(source, 200)} names no rule, so these are casino's.")
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"Write a change as key=value, such as decks=2, not {quoted(change)}.")
        settings |= game.read_settings([(key, value)])
    return game(**settings)


def _names_a_file(source: str) -> bool:
    if source.lower() in PRESETS:
        return False
    if source.lower().endswith((".toml", ".txt")) or "/" in source or "\\" in source:
        return True
    try:
        return Path(source).is_file()
    except OSError:
        return False


def _read_words(source: str) -> tuple[type[Variant], dict[str, Any]]:
    """A kept table stands where a preset could, with any shorthand after it."""
    try:
        return read_shorthand(source, Rules)
    except UnknownWordError as error:
        unknown = error
    names, words = table_names(), source.replace(",", " ").split()
    try:
        for length in range(len(words), 0, -1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if table_key(name) in names:
                game, kept = read_rule_settings(table_path(name))
                game, changed = read_shorthand(rest, game) if rest else (game, {})
                return game, kept | changed
    except UnknownWordError as error:
        unknown = error
    raise UnknownWordError(unknown.word, [*unknown.others, *names])
