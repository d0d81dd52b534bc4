"""`blackjack simulate`: whether a way of playing wins, and by how much."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from blackjack.cli import simulation_options as shared
from blackjack.cli.options import json_option, money_option, print_json, print_note, rules_options
from blackjack.game.rules import Rules

if TYPE_CHECKING:
    from blackjack.simulation.runs import Run


@click.command("simulate")
@rules_options()
@shared.rounds_option
@shared.strategy_option
@shared.counting_options
@shared.seats_option
@money_option("--bet", help="The money in one unit.  [default: the table's minimum]")
@money_option("--bankroll", help="Add this bankroll's risk of ruin, and a Kelly ramp for it.")
@shared.pace_option
@click.option("--plot", metavar="FILE", help="Draw the edge by count and some bankroll paths.")
@shared.run_options
@json_option
def command(
    rules: Rules,
    rounds: str | None,
    strategy: str,
    counting: dict[str, Any],
    seats: int,
    bet: Decimal | None,
    bankroll: Decimal | None,
    rounds_per_hour: int | None,
    plot: str | None,
    run: Run,
    as_json: bool,
) -> None:
    """Play millions of rounds, and report the win rate with its error.

    Ctrl-C reports the rounds that were finished.

    \b
    Examples:
      blackjack simulate --rounds 1e8
      blackjack simulate --count hi-lo --ramp 1:2,2:4,3:8 --deviations --bankroll 5000
      blackjack simulate --strategy my_bot.py:Careful
    """
    from blackjack.simulation import runs, trips
    from blackjack.simulation.results import Findings
    from blackjack.simulation.setup import Choices, make_setup
    from blackjack.ui.console import make_console
    from blackjack.ui.reports import simulation as simulation_report
    from blackjack.ui.reports import simulation_plot

    choices = Choices(strategy=strategy, **counting)
    setup = make_setup(rules, choices, seats=seats, bet=bet, on_note=print_note)
    total = runs.rounds_to_play(rounds, [setup])
    if bankroll is not None:
        setup.check_bankroll(bankroll)
    if plot is not None:
        simulation_plot.check_can_plot(plot)
    if plot is not None or bankroll is not None:
        setup = setup.counted()

    tally, interrupted = shared.watch(
        lambda report: runs.play_rounds([setup], total, run, report),
        lambda so_far: so_far.rounds_of(0),
        total,
        "rounds",
    )
    found = Findings(setup, tally, run.seed, bankroll=bankroll, rounds_per_hour=rounds_per_hour)
    if as_json:
        print_json(found.as_json() | {"interrupted": interrupted})
    else:
        simulation_report.print_simulation(make_console(), found)
    if plot is not None:
        simulation_plot.plot_simulation(plot, found, trips.long_run_fan(found, bankroll, run))
        print_note(f"The plot is in {plot}.")
    if interrupted:
        raise click.Abort
