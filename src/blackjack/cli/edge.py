"""`blackjack edge`: what a table costs."""

from decimal import Decimal

import click

from blackjack.analysis import house_edge
from blackjack.analysis.effects import removal_edges, rule_changes
from blackjack.analysis.named_strategies import load_strategy, strategy_name
from blackjack.analysis.pace import ROUNDS_PER_HOUR
from blackjack.analysis.shoes import full_shoe, read_shoe
from blackjack.cli.options import json_option, money_option, print_json, print_note, rules_options
from blackjack.game.errors import quoted
from blackjack.game.rules import MAX_SEATS, Rules
from blackjack.strategy.chart import Chart, points_label
from blackjack.ui.console import make_console
from blackjack.ui.reports import edge as edge_report


@click.command("edge")
@rules_options()
@click.option(
    "--shoe",
    "counts",
    metavar="COUNTS",
    help="A part shoe: how many of A, 2 to 9 and ten-value cards it holds.",
)
@click.option(
    "--strategy",
    metavar="NAME|FILE",
    help="basic, under-19, mimic-dealer or a chart file.  [default: best play]",
)
@money_option("--bet", help="The bet for the loss per hour.  [default: the table's minimum]")
@click.option(
    "--seats",
    type=click.IntRange(1, MAX_SEATS),
    default=1,
    show_default=True,
    metavar="N",
    help="Players at the table, which sets the rounds per hour.",
)
@click.option("--changes", "with_changes", is_flag=True, help="Price each single rule change.")
@click.option("--removal", "with_removal", is_flag=True, help="Price the removal of each card.")
@json_option
def command(
    rules: Rules,
    counts: str | None,
    strategy: str | None,
    bet: Decimal | None,
    seats: int,
    with_changes: bool,
    with_removal: bool,
    as_json: bool,
) -> None:
    """Show the exact house edge, and what it costs an hour.

    \b
    Examples:
      blackjack edge --rules "2D S17 DAS" --bet 25 --changes
      blackjack edge --strategy under-19
      blackjack edge --shoe 4,2,2,3,1,4,4,4,4,16 --removal
    """
    shoe = None if counts is None else read_shoe(counts)
    name = None if strategy is None else strategy_name(strategy)
    chart = None if strategy is None else load_strategy(strategy, rules, on_note=print_note)
    bet = rules.min_bet if bet is None else bet

    def chart_for(changed: Rules) -> Chart | None:
        return load_strategy(name, changed) if name else chart  # a named one adapts to the rules

    edge = house_edge(rules, shoe, strategy=chart)
    changes = None
    if with_changes:
        with make_console(stderr=True).status("Analysing each rule change", spinner="line"):
            changes = rule_changes(rules, shoe, chart_for)
    removals = removal_edges(rules, shoe or full_shoe(rules.decks), chart) if with_removal else None
    if as_json:
        figures: dict[str, object] = {
            "house_edge_pct": 100 * edge,
            "loss_per_hour": edge * float(bet) * ROUNDS_PER_HOUR[seats],
        }
        if changes is not None:
            figures["changes"] = [
                {"key": key, "value": value, "change_pct": 100 * (new_edge - edge)}
                for key, value, new_edge in changes
            ]
        if removals is not None:
            figures["removal_pct"] = {
                points_label(points): 100 * (each - edge) for points, each in removals.items()
            }
        print_json(figures)
        return

    console = make_console()
    played = name or (strategy and f"the chart in {quoted(strategy, 200)}")
    edge_report.print_edge(console, rules, shoe, played, edge)
    edge_report.print_cost(console, edge, bet, seats)
    if changes is not None:
        edge_report.print_rule_changes(console, edge, changes)
    if removals is not None:
        edge_report.print_removals(console, edge, removals)
    if not (with_changes or with_removal):
        hint = "Add --changes to price each rule, or --removal to price each card."
        console.print(f"\n{hint}", style="dim")
