"""Rewrite the manual's tables of presets and options from the games themselves.

python scripts/make_rules_tables.py
"""

import re
from decimal import Decimal
from pathlib import Path

from blackjack import Rules
from blackjack.game.options import Option, write_value
from blackjack.variants.notation import PRESETS

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"


def table(*rows: list[str]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([head, "|---" * len(rows[0]) + "|\n", *body])


def presets() -> str:
    rows = (
        [f"`{name}`", "See the keys below" if name == "classic" else f"`{shorthand}`", summary]
        for name, (_, shorthand, summary) in PRESETS.items()
    )
    return table(["Preset", "Shorthand", "The table"], *rows)


def values(row: Option) -> str:
    if isinstance(row.values, range):
        listed = f"{row.values[0]} to {row.values[-1]}"
    elif isinstance(row.default, bool | float | Decimal):
        listed = ""
    else:
        listed = ", ".join(f"`{value}`" for value in row.values)
    return ". ".join(filter(None, [listed, row.meaning]))


def options() -> str:
    classic, casino = Rules.parse("classic").settings(), Rules().settings()
    shorthand, rows = Rules.shorthand(), []
    for key, row in Rules.options.items():
        words = " ".join(f"`{word}`" for word in shorthand if next(iter(shorthand[word])) == key)
        defaults = write_value(classic[key]), write_value(casino[key])
        rows.append([f"`{key}`", values(row), *defaults, words])
    return table(["Key", "Values", "`classic`", "`casino`", "Shorthand"], *rows)


def rewritten(page: str) -> str:
    for first_heading, text in (("Preset", presets()), ("Key", options())):
        page = re.sub(rf"^\| {first_heading} \|.*\n(\|.*\n)+", text, page, flags=re.MULTILINE)
    return page


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
