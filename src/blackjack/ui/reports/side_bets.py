"""What a side bet costs, for people."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from blackjack.analysis.side_bets import SideBetOdds


def print_side_bets(
    console: Console, odds: Sequence[SideBetOdds], seen: Sequence[str] = ()
) -> None:
    """`seen` has the codes of the cards that have left the shoe."""
    for each in odds:
        ahead = " (the player is ahead)" if each.house_edge < 0 else ""
        edge = f"house edge {each.house_edge:z.4%} of the stake{ahead}"
        console.print(f"\nSide bet {each.side_bet.name}: {edge}", style="bold")
        console.print(_table(each))
    if odds and any(len(code) == 1 for code in seen):
        console.print(
            "\nA card seen without a suit is taken as equally likely to be any of its rank, and T "
            "as a ten, not a face. Give suits, as in QH, if you know them."
        )


def _table(odds: SideBetOdds) -> Table:
    table = Table("  Hand", box=None, pad_edge=False, header_style="dim")
    for heading in ("Pays", "Chance", "1 in"):
        table.add_column(heading, justify="right", no_wrap=True)
    for name, pays, chance in odds.payoffs:
        table.add_row(f"  {name}", f"{pays.normalize():,f} to 1", *_chance(chance))
    table.add_row("  anything else", "loses", f"{odds.chance_of_losing:.4%}")
    return table


def _chance(chance: float) -> tuple[str, str]:
    if chance < 1e-15:
        return "never", ""
    return f"{chance:.4%}", f"{1 / chance:,.{int(chance > 0.01)}f}"
