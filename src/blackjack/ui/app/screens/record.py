"""One player's saved record, read in one go and put into words."""

from dataclasses import dataclass
from typing import Final

from rich.text import Text

from blackjack.game.money import format_money
from blackjack.storage.database import Database
from blackjack.storage.history import PastRound, recent_rounds
from blackjack.storage.players import SavedPlayer
from blackjack.ui.reports.stats import titled_path
from blackjack.ui.words.narration import net_style

_RECENT: Final = 100


@dataclass(frozen=True, slots=True)
class Record:
    player: SavedPlayer
    graph_title: str
    path: list[float]
    rounds: list[PastRound]


def read_record(player: SavedPlayer) -> Record:
    """It opens a connection of its own, so that it can run in any thread."""
    with Database(create=False) as database:
        title, path = titled_path(database, player)
        return Record(player, title, path, recent_rounds(database, player, _RECENT))


def figures(player: SavedPlayer) -> dict[str, Text]:
    tally = player.all_rounds
    counts = {
        "Rounds": tally.rounds,
        "Won": tally.wins,
        "Lost": tally.losses,
        "Pushed": tally.pushes,
    }
    return {label: Text(f"{count:,}") for label, count in counts.items()} | {
        "Net": Text(format_money(player.net, signed=True), net_style(player.net)),
        "Bankroll": Text(format_money(player.bankroll)),
    }


def round_line(past: PastRound) -> Text:
    """When, the outcome and the money, then the cards."""
    outcome = past.hands[0].outcome if len(past.hands) == 1 else f"{len(past.hands)} hands"
    net = format_money(past.net, signed=True) if past.bet else ""
    mine = " | ".join(str(each.hand) for each in past.hands)
    return Text.assemble(
        f"{past.played_at.astimezone():%b %d %H:%M}  ",
        (f"{outcome:<9} {net:>7}", net_style(past.net)),
        f"  {mine}  v  {past.dealer}",
    )
