"""What `compare` found, for people."""

from rich.console import Console
from rich.text import Text

from blackjack.game.money import format_money
from blackjack.simulation.estimates import Estimate
from blackjack.simulation.results import Comparison, Results
from blackjack.ui.reports import figures
from blackjack.ui.reports.figures import known, print_row, print_wrapped, with_margin

_BETS_DIFFER = (
    "Better and worse are for the bets as played. To judge counts or games, go by SCORE with the "
    "best bets in the same spread."
)


def print_comparison(console: Console, comparison: Comparison) -> None:
    first, scenarios = comparison.results[0], [each.scenario for each in comparison.results]
    one_table = len({figures.table_words(each) for each in scenarios}) == 1
    tables = figures.table_words(first.scenario) if one_table else "each has its own"
    print_wrapped(console, "Rules: ", tables)
    console.print(f"Run: the same shuffles for each, seed {first.seed}")
    one_unit = len({each.unit for each in scenarios}) == 1
    unit = format_money(first.scenario.unit) if one_unit else "each table's minimum"
    console.print(f"EV per round in units of {unit}, with 95% intervals.", style="dim")
    for found, difference in zip(comparison.results, [None, *comparison.differences], strict=True):
        console.print(f"\n{figures.printable(found.scenario.name)}", style="bold")
        if not one_table:
            print_row(console, "Rules", figures.table_words(found.scenario))
        _print_contestant(console, found)
        if difference:
            print_row(console, "Against the first", _judged(console, difference))
    if any(found.best_in_spread for found in comparison.results):
        console.print()
        print_wrapped(console, "", _BETS_DIFFER)
    if first.scenario.removes_luck:
        console.print()
        print_wrapped(console, "", figures.LUCK_REMOVED, style="dim")


def _print_contestant(console: Console, found: Results) -> None:
    scenario, score = found.scenario, found.long_run.score
    count = [scenario.counting.system.name] if scenario.counting else []
    plain = "its own bets and moves" if scenario.has_bot else "flat bets, no count"
    print_row(console, "Plays", ", ".join(count + figures.play_words(scenario)) or plain)
    if scenario.borrowed_chart:
        print_row(console, "Chart", figures.borrowed_chart_words(scenario))
    print_row(console, "Rounds", f"{found.rounds:,} on {figures.ENGINES[scenario.engine]}")
    spread = f"(SD {known(found.long_run.sd_estimate)}, average bet {found.average_bet:,.2f})"
    print_row(console, "EV", f"{with_margin(console, found.ev)}  {spread}")
    none = "none, as it does not win" if found.ev.sign_is_known else "none so far"
    print_row(console, "SCORE", figures.with_ends(score) if score else none)
    if (best := found.best_in_spread) and best.long_run.score:
        figure = figures.with_ends(best.long_run.score)
        print_row(console, "  with best bets", f"{figure}, by the ramp {best.ramp}")
        ev, sd = with_margin(console, best.long_run.ev), known(best.long_run.sd_estimate)
        print_row(console, "", f"EV {ev}, SD {sd}")


def _judged(console: Console, difference: Estimate) -> Text:
    if difference == Estimate(0, 0):
        return Text("no difference in any shoe")
    verdict = ("better", "green") if difference.value > 0 else ("worse", "red")
    if not difference.sign_is_known:
        verdict = ("too close to call; try --precision", "yellow")
    return Text.assemble(with_margin(console, difference), "  ", verdict)
