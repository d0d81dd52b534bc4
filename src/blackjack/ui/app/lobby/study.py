"""A table's chart and its edge, as the commands of those names print them."""

from functools import partial

from rich.columns import Columns
from rich.console import Console

from blackjack.analysis.basic import basic_chart, basic_edge
from blackjack.analysis.side_bets import side_bet_edge
from blackjack.game.rules import Rules
from blackjack.game.rules.notation import PRESETS
from blackjack.game.side_bets.kinds import SIDE_BETS
from blackjack.table.setup import Setup
from blackjack.ui.app.screens.report import ReportPage
from blackjack.ui.console import rules_title
from blackjack.ui.reports.chart import print_chart
from blackjack.ui.reports.edge import print_cost, print_edge


def chart_page(rules: Rules) -> ReportPage:
    def chart(console: Console) -> None:
        print_chart(console, basic_chart(rules), rules, "Basic strategy", ())

    return ReportPage("Chart", rules_title(rules), chart)


def edge_page(setup: Setup) -> ReportPage:
    parts = (partial(part, setup) for part in (_print_own_edge, _print_others, _print_side_bets))
    return ReportPage("House edge", rules_title(setup.rules), *parts)


def _print_own_edge(setup: Setup, console: Console) -> None:
    rules, edge = setup.rules, basic_edge(setup.rules)
    print_edge(console, rules, None, "the chart, from a freshly shuffled shoe", edge)
    print_cost(console, edge, rules.min_bet, len(setup.seats))


def _print_others(setup: Setup, console: Console) -> None:
    edges = {name: basic_edge(Rules.parse(name)) for name in PRESETS}
    ranked = [f"  {name:<14}{edges[name]:z6.2%} " for name in sorted(edges, key=edges.__getitem__)]
    console.print("\nThe presets, from the best for the player", style="bold")
    console.print(Columns(ranked, column_first=True))


def _print_side_bets(setup: Setup, console: Console) -> None:
    usual = {name: kind.usual() for name, kind in SIDE_BETS.items()}
    console.print("\nSide bets with these pays, and the edge on their stake", style="bold")
    for side_bet in (usual | {each.name: each for each in setup.side_bets}).values():
        console.print(f"  {side_bet!s:<40}{side_bet_edge(setup.rules, side_bet):z8.2%}")
    console.print("\nTo price each rule, run: blackjack edge --rules NAME --changes", style="dim")
