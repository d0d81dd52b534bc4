"""What `simulate`, `risk` and `compare` found, for people."""

import math
from typing import Final

import numpy as np
from rich.console import Console
from rich.text import Text

from blackjack.game.money import format_money
from blackjack.simulation.bankroll import bankroll_for, grouped
from blackjack.simulation.estimates import Estimate
from blackjack.simulation.results import Comparison, Findings
from blackjack.simulation.setup import Setup
from blackjack.simulation.trips import TripFindings
from blackjack.ui.console import can_draw, rules_title
from blackjack.ui.reports.bars import bar, signed_bar

_ENGINES: Final = {"compiled": "the compiled engine", "python": "the Python engine"}
_MOST_COUNT_ROWS: Final = 17
_SAFE_RISK: Final = 0.05


def print_simulation(console: Console, found: Findings) -> None:
    setup, unit = found.setup, float(found.setup.unit)
    _print_setup(console, setup)
    console.print(f"Run: {found.rounds:,} rounds on {_ENGINES[setup.engine]}, seed {found.seed}")
    console.print(f"\n{_verdict(found)}", style="bold")
    console.print(f"\nIn units of {format_money(unit)}, with 95% intervals:", style="dim")
    _row(console, "EV per round", _with_margin(console, found.ev))
    _row(console, "EV per money bet", _with_margin(console, found.edge.times(100), "%"))
    in_money = f"({found.hourly.value * unit:+z,.2f} in money, at {found.rounds_per_hour} rounds)"
    _row(console, "EV per hour", f"{_with_margin(console, found.hourly)}  {in_money}")
    hourly_sd = found.sd * math.sqrt(found.rounds_per_hour)
    _row(console, "SD", f"{found.sd:,.3f} a round, {hourly_sd:,.1f} an hour")
    played = f", in {found.played / found.rounds:.1%} of rounds" * (found.played < found.rounds)
    _row(console, "Average bet", f"{found.average_bet:,.3f}{played}")
    shares = [f"{name} {share:.1%}" for name, share in found.outcomes.items() if share]
    _row(console, "Hands", ", ".join(shares[:3]) or "none")
    if shares[3:]:
        _row(console, "", ", ".join(shares[3:]))
    if setup.counting and found.played:
        _print_counts(console, found)
    _print_bankroll(console, found)


def print_trips(console: Console, found: TripFindings, rounds_per_hour: int) -> None:
    setup, (low, high) = found.setup, found.ruin_interval
    _print_setup(console, setup)
    bet = "a unit" if setup.ramp.steps or setup.engine == "python" else "a bet"
    console.print(
        f"Trip: {format_money(found.bankroll)} brought, {bet} of {format_money(setup.unit)}, "
        f"{found.rounds:,} rounds ({found.rounds / rounds_per_hour:,.1f} hours at "
        f"{rounds_per_hour} an hour)"
    )
    console.print(f"Run: {found.trips:,} trips on {_ENGINES[setup.engine]}, seed {found.seed}")
    console.print(
        f"\nChance of ruin: {found.ruin:.2%} (95% interval {low:.2%} to {high:.2%})\n", style="bold"
    )
    _row(console, "Expected result", _with_margin(console, found.net))
    _row(console, "Leave ahead", f"{found.ahead:.1%} of trips")
    nets = {share: format_money(net, signed=True) for share, net in found.percentiles.items()}
    _row(console, "Middle result", nets[50])
    _row(console, "Half of trips", f"{nets[25]} to {nets[75]}")
    _row(console, "Nine trips in ten", f"{nets[5]} to {nets[95]}")
    _print_histogram(console, found)


def print_comparison(console: Console, comparison: Comparison) -> None:
    first = comparison.findings[0]
    console.print(f"Rules: {_table(first.setup)}")
    console.print(f"Run: the same {first.shoes:,} shoes for each strategy, seed {first.seed}")
    console.print(
        f"EV per round in units of {format_money(first.setup.unit)}, with 95% intervals.",
        style="dim",
    )
    for found, difference in zip(comparison.findings, [None, *comparison.differences], strict=True):
        console.print(f"\n{_printable(found.setup.name)}", style="bold")
        _row(console, "Played", f"{found.rounds:,} rounds on {_ENGINES[found.setup.engine]}")
        spread = f"(SD {found.sd:,.2f}, average bet {found.average_bet:,.2f})"
        _row(console, "EV", f"{_with_margin(console, found.ev)}  {spread}")
        if difference:
            _row(console, "Against the first", _judged(console, difference))


def _judged(console: Console, difference: Estimate) -> Text:
    if difference == Estimate(0, 0):
        return Text("no difference in any shoe")
    verdict = ("better", "green") if difference.value > 0 else ("worse", "red")
    if not difference.sign_is_known:
        verdict = ("too close to call; play more rounds", "yellow")
    return Text.assemble(_with_margin(console, difference), "  ", verdict)


def _table(setup: Setup) -> str:
    players = f", {setup.seats} seats" if setup.seats > 1 else ""
    return rules_title(setup.rules) + players


def _print_setup(console: Console, setup: Setup) -> None:
    console.print(f"Rules: {_table(setup)}")
    parts = [_printable(setup.name)]
    if setup.ramp.steps:
        parts.append(f"ramp {setup.ramp}")
    if setup.ramp.sit_out_below is not None:
        parts.append(f"sitting out below {setup.ramp.sit_out_below:+d}")
    if setup.indices:
        parts.append("1 index" if len(setup.indices) == 1 else f"{len(setup.indices)} indices")
    console.print(f"Strategy: {', '.join(parts)}")
    if counting := setup.counting:
        start = counting.system.initial_count(setup.rules.decks)
        method = f"running count from {start:g}, as it is unbalanced"
        if counting.system.is_balanced:
            rounded = "floored" if counting.rounding == "floor" else "truncated"
            method = f"true count {rounded}, {counting.estimate} estimate of the decks left"
        console.print(f"Count: {counting.system.name}, {method}")


def _verdict(found: Findings) -> str:
    if not found.played:
        return "Every round was sat out. Sit out below a lower count, or play more rounds."
    if not found.ev.sign_is_known:
        return (
            "This run is too short to tell whether the player wins or loses.\nPlay more --rounds."
        )
    side = "player" if found.ev.value > 0 else "house"
    return f"The {side} has the edge: {abs(found.edge.value):.2%} of the money bet."


def _print_counts(console: Console, found: Findings) -> None:
    heading = f"{'Count':>12}{'Rounds':>9}{'Bet':>7}{'Edge':>10}{'95%':>9}"
    console.print(f"\n{heading}  {'house':>10} player", style="bold")
    rows = grouped(found.by_count, _MOST_COUNT_ROWS)
    known = [abs(row.edge.value) for _, row in rows if row.edge and row.edge.sign_is_known]
    for label, row in rows:
        line = Text(f"{label:>12}{row.rounds / found.rounds:>9.1%}")
        if edge := row.edge:
            margin = f"{_plus_minus(console)}{edge.margin:.2%}"
            line.append(f"{row.staked / row.played:>7.1f}{edge.value:>+z10.2%}{margin:>9}  ")
            if edge.sign_is_known:
                line.append(signed_bar(console, edge.value / max(known), 10, good=edge.value > 0))
        else:
            line.append(f"{'out':>7}")
        console.print(line)


def _print_bankroll(console: Console, found: Findings) -> None:
    unit, unsure = float(found.setup.unit), "" if found.ev.sign_is_known else " (unreliable)"
    console.print(f"\nIn the long run{unsure}", style="bold")
    if found.n0 and found.score:
        hours = found.n0 / found.rounds_per_hour
        _row(console, "N0 (EV equals SD)", f"{found.n0:,.0f} rounds, or {hours:,.0f} hours")
        _row(console, "SCORE", f"{found.score:,.1f}")
        safe = bankroll_for(_SAFE_RISK, found.ev.value, found.sd)
        _row(
            console,
            f"{_SAFE_RISK:.0%} risk of ruin",
            f"with {safe * unit:,.0f} ({safe:,.0f} units)",
        )
    else:
        _row(console, "N0 and SCORE", "none, as they measure an advantage")
        _row(console, "Risk of ruin", "100% with any bankroll; for one trip, see `blackjack risk`")
    if found.bankroll is None or not found.ruin:
        return
    risk, low, high = found.ruin
    console.print(f"\nWith a bankroll of {format_money(found.bankroll * unit)}", style="bold")
    _row(console, "Risk of ruin", f"{risk:.1%} (95% interval {low:.1%} to {high:.1%})")
    kelly = found.kelly
    if kelly is None:
        _row(console, "Kelly ramp", "none: this run shows no rise of the edge with the count")
    else:
        too_small = "none: this bankroll supports no bet above one unit"
        _row(console, "Kelly ramp", f"--ramp {kelly}" if kelly.steps else too_small)


def _print_histogram(console: Console, found: TripFindings) -> None:
    """Ruin, then the other trips in about ten bands with round edges."""
    rows = [("ruin", found.ruin, "red")] if found.ruin else []
    nets = found.nets[~found.ruined]
    if len(nets):
        low, high = np.percentile(nets, [0.5, 99.5])
        rough = max((high - low) / 12, float(found.setup.unit) / 2)
        power = 10 ** math.floor(math.log10(rough))
        width = next(n * power for n in (1, 2, 5, 10) if n * power >= rough)
        bands, trips = np.unique(nets.clip(low, high) // width, return_counts=True)
        for band, n in zip(bands, trips, strict=True):
            start, stop = (format_money(edge * width, signed=True) for edge in (band, band + 1))
            label = f"{start} or more" if band == bands[-1] else f"{start} to {stop}"
            label = f"under {stop}" if band == bands[0] else label
            rows.append((label, n / found.trips, "green" if band >= 0 else "yellow"))
    console.print(f"\n{'Result':>24}{'Trips':>8}", style="bold")
    tallest = max(share for _, share, _ in rows)
    for label, share, colour in rows:
        drawn = bar(console, share / tallest, 40)
        console.print(Text.assemble(f"{label:>24}{share:>8.1%}  ", (drawn, colour)))


def _row(console: Console, label: str, value: str | Text) -> None:
    console.print(Text.assemble(f"  {label:<19}", value))


def _with_margin(console: Console, estimate: Estimate, suffix: str = "") -> str:
    """The value to as many places as show two figures of its margin."""
    places = max(2, 1 - math.floor(math.log10(estimate.margin or 1)))
    value, margin = f"{estimate.value:+z,.{places}f}", f"{estimate.margin:,.{places}f}"
    return f"{value}{suffix} {_plus_minus(console)} {margin}{suffix}"


def _plus_minus(console: Console) -> str:
    return "±" if can_draw(console) else "+/-"


def _printable(name: str) -> str:
    return name if name.isprintable() else repr(name)
