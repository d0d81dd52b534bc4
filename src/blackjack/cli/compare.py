"""`blackjack compare`: which of several strategies does better, on the same shuffles."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from blackjack.cli import simulation_options as shared
from blackjack.cli.options import json_option, money_option, print_json, print_note, rules_options
from blackjack.game.errors import InputError, quoted
from blackjack.game.rules import Rules

if TYPE_CHECKING:
    from blackjack.simulation.runs import Run

_MOST_STRATEGIES = 12


@click.command("compare")
@click.argument("strategies", nargs=-1, metavar="A B [C ...]")
@rules_options()
@shared.rounds_option
@shared.counting_options
@shared.seats_option
@money_option("--bet", help="The money in one unit.  [default: the table's minimum]")
@shared.run_options
@json_option
def command(
    strategies: tuple[str, ...],
    rules: Rules,
    rounds: str | None,
    counting: dict[str, Any],
    seats: int,
    bet: Decimal | None,
    run: Run,
    as_json: bool,
) -> None:
    """Compare strategies on the same shuffles.

    Each is measured against the first. A strategy is basic, counter, under-19, mimic-dealer, a
    chart file, or FILE.py:Class for your own bot, which is run as Python code. Counting options
    apply to all of them, or to one when they are quoted with it.

    \b
    Examples:
      blackjack compare basic mimic-dealer my_bot.py:Careful
      blackjack compare "basic --ramp 2:4" "basic --ramp 2:4 --deviations"
    """
    from blackjack.simulation import runs
    from blackjack.simulation.results import Comparison
    from blackjack.simulation.setup import Choices, make_setup
    from blackjack.ui.console import make_console
    from blackjack.ui.reports.simulation import print_comparison

    if not 2 <= len(strategies) <= _MOST_STRATEGIES:
        raise InputError(
            f"Name from 2 to {_MOST_STRATEGIES} strategies, as in: "
            "blackjack compare basic mimic-dealer"
        )
    setups = []
    for text in strategies:
        choices = Choices(**counting | _read_strategy(text))
        setup = make_setup(rules, choices, seats=seats, bet=bet, on_note=print_note)
        setups.append(replace(setup, name=text))
    total = runs.rounds_to_play(rounds, setups)

    tally, interrupted = shared.watch(
        lambda report: runs.play_rounds(setups, total, run, report),
        lambda so_far: so_far.rounds_of(0),
        total,
        "rounds",
    )
    comparison = Comparison(setups, tally, run.seed)
    if as_json:
        print_json(comparison.as_json() | {"interrupted": interrupted})
    else:
        print_comparison(make_console(), comparison)
    if interrupted:
        raise click.Abort


@click.command(add_help_option=False)
@shared.counting_options
def _own_options(counting: dict[str, Any]) -> dict[str, Any]:
    return counting


def _read_strategy(text: str) -> dict[str, Any]:
    """A strategy, and any counting options that follow it in the same argument."""
    strategy, dashes, options = text.partition(" --")
    try:
        with _own_options.make_context("compare", (dashes + options).split()) as context:
            return {"strategy": strategy.strip(), **_own_options.invoke(context)}
    except click.UsageError as error:
        raise InputError(
            f"In {quoted(text, 200)}: {error.format_message()} "
            "Only counting options can be quoted with a strategy."
        ) from None
