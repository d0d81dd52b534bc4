"""Reads the contestants of `compare`: each a strategy, with any options quoted beside it."""

import re
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import click

from blackjack.cli import simulation_options as shared
from blackjack.cli.options import print_note
from blackjack.files.rule_file import load_rules
from blackjack.game.errors import InputError, quoted
from blackjack.game.variant import Variant
from blackjack.strategy.registry import PlanOptions

MOST_CONTESTANTS: Final = 16


class Contestant(NamedTuple):
    name: str
    rules: Variant
    options: PlanOptions
    table: dict[str, Any]  # seats, spots and progression


def read_contestants(
    texts: Sequence[str], penetrations: str | None, common: dict[str, Any]
) -> list[Contestant]:
    """Read each one. `common` holds the options for all, named as in `_own_options`."""
    if penetrations is not None:
        depths = penetrations.replace(",", " ").split()
        texts = [f"{text} --set penetration={depth}" for text in texts for depth in depths]
    if not 2 <= len(texts) <= MOST_CONTESTANTS:
        raise InputError(
            f"Name from 2 to {MOST_CONTESTANTS} strategies, as in: "
            "blackjack compare basic mimic-dealer"
        )
    return [_read(text, common) for text in texts]


@click.command(add_help_option=False)
@click.option("--rules", "source")
@click.option("--set", "changes", multiple=True)
@shared.counting_options()
@shared.progression_option
@click.option("--seats")
@click.option("--spots")
def _own_options(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _read(text: str, common: dict[str, Any]) -> Contestant:
    strategy, *options = re.split(r"\s+(?=--[a-z])", text)
    try:
        words = [word for option in options for word in _words(option)]
        with _own_options.make_context("compare", words) as context:
            own = _own_options.invoke(context)
        given = common | own
        changes = (*common["changes"], *own["changes"])
        rules = load_rules(given["source"], changes, on_note=print_note)
    except click.UsageError as error:
        raise InputError(
            f"In {quoted(text, 200)}: {error.format_message()} Only counting options, --rules, "
            "--set, --progression, --seats and --spots can be quoted with a strategy."
        ) from None
    return Contestant(
        text,
        rules,
        PlanOptions(strategy=strategy.strip(), **common["counting"] | own["counting"]),
        {name: given[name] for name in ("seats", "spots", "progression")},
    )


def _words(option: str) -> list[str]:
    """Split an option from its value, which may have spaces, as in `--rules 2D H17`."""
    return [word.strip("'\"") for word in re.split(r"\s+|=", option.strip(), maxsplit=1)]
