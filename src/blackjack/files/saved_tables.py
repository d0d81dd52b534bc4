"""Tables that a user has named and kept. Each is a rule file in the data folder."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from blackjack.files.folders import data_folder
from blackjack.files.rule_settings import read_rule_settings
from blackjack.files.text import replacing
from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.variant import Variant
from blackjack.variants import Rules, is_built_in
from blackjack.variants.notation import UnknownWordError, read_shorthand

_LONGEST_NAME: Final = 32


def table_key(name: str) -> str:
    """`My Local` is kept as `my-local`."""
    return "-".join(name.lower().replace("_", " ").split())


def table_names() -> list[str]:
    try:
        return sorted(path.stem for path in _folder().glob("*.toml"))
    except OSError:
        return []


def table_path(name: str) -> Path:
    return _folder() / f"{table_key(name)}.toml"


def saved_tables() -> dict[str, Variant]:
    """Return those that can be read. `--rules NAME` says what is wrong with any other."""
    tables = {}
    for name in table_names():
        with suppress(InputError):
            game, settings = read_rule_settings(table_path(name))
            tables[name] = game(**settings)
    return tables


def file_settings(rules: Variant) -> dict[str, Any]:
    """Return the keys of a rule file. Casino has no `game`, so `Rules(**keys)` takes them."""
    return ({} if type(rules) is Rules else {"game": rules.name}) | rules.settings()


def save_table(name: str, rules: Variant) -> str:
    """Keep the rules, in place of any with that name. Returns the name as it is kept."""
    if not is_built_in(rules):
        raise InputError(
            f"{rules.name} cannot be kept as a table. Its rules are code, which runs only when "
            "you name its file, as in: --rules FILE.py:Class"
        )
    key = _check_name(name)
    lines = (f"{rule} = {_in_toml(value)}\n" for rule, value in file_settings(rules).items())
    with suppress(OSError):  # writing the file says what is wrong
        _folder().mkdir(parents=True, exist_ok=True)
    with replacing(table_path(key)) as draft:
        draft.write_text("".join(lines), encoding="utf-8")
    return key


def forget_table(name: str) -> None:
    names = table_names()
    if table_key(name) not in names:
        advice = suggest(name, names) if names else "None is kept."
        raise InputError(f"There is no table of yours called {quoted(name)}. {advice}")
    try:
        table_path(name).unlink()
    except OSError as error:
        raise InputError(f"{quoted(name)} cannot be removed: {error.strerror}.") from None


def _folder() -> Path:
    return data_folder() / "tables"


def _check_name(name: str) -> str:
    key = table_key(name)
    if not re.fullmatch(rf"\w[\w-]{{0,{_LONGEST_NAME - 1}}}", key):
        raise InputError(
            f"A table's name is up to {_LONGEST_NAME} letters, digits and hyphens, such as "
            f"my-local, not {quoted(name)}."
        )
    for spelling in (key, key.replace("-", " ")):
        try:
            read_shorthand(spelling, Rules)
        except UnknownWordError:
            continue
        except InputError:
            pass
        raise InputError(f"{quoted(name)} already names a game or a rule. Choose another name.")
    return key


def _in_toml(value: object) -> str:
    return str(value) if isinstance(value, Decimal) else json.dumps(value)
