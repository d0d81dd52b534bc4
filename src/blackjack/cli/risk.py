"""`blackjack risk`: what a trip to the table is likely to do to a bankroll."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from blackjack.analysis.pace import ROUNDS_PER_HOUR
from blackjack.cli import simulation_options as shared
from blackjack.cli.options import json_option, money_option, print_json, print_note, rules_options
from blackjack.game.errors import InputError
from blackjack.game.rules import Rules

if TYPE_CHECKING:
    from blackjack.simulation.runs import Run


@click.command("risk")
@rules_options()
@money_option("--bankroll", required=True, help="The money that you bring.")
@money_option("--bet", help="Your bet, or the unit of a ramp.  [default: the table's minimum]")
@click.option("--rounds", metavar="N", help="The length of the trip in rounds.")
@click.option("--hours", type=float, metavar="N", help="Or its length in hours.")
@shared.pace_option
@shared.strategy_option
@shared.counting_options
@shared.seats_option
@click.option("--trips", metavar="N", help="Trips to simulate.  [default: up to 100,000]")
@click.option("--plot", metavar="FILE", help="Draw the paths that the bankroll may take.")
@shared.run_options
@json_option
def command(
    rules: Rules,
    bankroll: Decimal,
    bet: Decimal | None,
    rounds: str | None,
    hours: float | None,
    rounds_per_hour: int | None,
    strategy: str,
    counting: dict[str, Any],
    seats: int,
    trips: str | None,
    plot: str | None,
    run: Run,
    as_json: bool,
) -> None:
    """Show the chance of going broke on a trip, and the range of results.

    Ruin is being unable to place the next bet.

    \b
    Examples:
      blackjack risk --bankroll 300 --bet 15 --hours 4
      blackjack risk --bankroll 5000 --bet 10 --rounds 2000 --strategy counter
    """
    from blackjack.simulation.runs import play_trips
    from blackjack.simulation.setup import Choices, make_setup
    from blackjack.simulation.trips import TripFindings, fan, plan_trips
    from blackjack.ui.console import make_console
    from blackjack.ui.reports import simulation as simulation_report
    from blackjack.ui.reports import simulation_plot

    pace = rounds_per_hour or ROUNDS_PER_HOUR[seats]
    choices = Choices(strategy=strategy, **counting)
    setup = make_setup(rules, choices, seats=seats, bet=bet, on_note=print_note)
    work = plan_trips(setup, run, bankroll, _length(rounds, hours, pace), trips)
    if plot is not None:
        simulation_plot.check_can_plot(plot)

    played, interrupted = shared.watch(
        lambda report: play_trips(setup, work, run, report),
        lambda so_far: so_far.results.shape[1],
        len(work.numbers),
        "trips",
    )
    found = TripFindings(setup, work, played, run.seed)
    if as_json:
        print_json(found.as_json() | {"interrupted": interrupted})
    else:
        simulation_report.print_trips(make_console(), found, pace)
    if plot is not None:
        simulation_plot.plot_trips(plot, found, fan(setup, work, run))
        print_note(f"The plot is in {plot}.")
    if interrupted:
        raise click.Abort


def _length(rounds: str | None, hours: float | None, pace: int) -> object:
    if (rounds is None) == (hours is None):
        raise InputError("Give the trip's length once, as in --hours 4 or --rounds 400.")
    if hours is None:
        return rounds
    if not 0 < hours <= 10_000:
        raise InputError(f"--hours must be more than 0 and at most 10,000, not {hours:g}.")
    return max(1, round(hours * pace))
