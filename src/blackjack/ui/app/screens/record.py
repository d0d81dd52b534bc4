"""One player's saved record, read in one go and put into words."""

from dataclasses import dataclass
from typing import Final

from rich.text import Text

from blackjack.game.money import ZERO, format_money
from blackjack.storage.database import Database
from blackjack.storage.history import PastRound, recent_rounds
from blackjack.storage.players import SavedPlayer
from blackjack.ui.present.narration import net_style
from blackjack.ui.reports.stats import titled_path

_RECENT: Final = 100


@dataclass(frozen=True, slots=True)
class Record:
    player: SavedPlayer
    graph_title: str
    path: list[float]
    rounds: list[PastRound]


def read_record(player: SavedPlayer) -> Record:
    """Return the record, read on a connection of its own so that any thread may call this."""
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
    """Return the time, the outcome and the money, then the cards."""
    spots, hands = past.hands_by_spot, past.hands
    several = f"{len(spots)} spots" if len(spots) > 1 else f"{len(hands)} hands"
    outcome = hands[0].outcome if len(hands) == 1 else several
    net = format_money(past.net, signed=True) if past.bet else ""
    mine = "; ".join(" | ".join(str(each.hand) for each in spot) for spot in spots)
    side_net = format_money(sum((each.net for each in past.side_bets), ZERO), signed=True)
    return Text.assemble(
        f"{past.played_at.astimezone():%b %d %H:%M}  ",
        (f"{outcome:<9} {net:>7}", net_style(past.net)),
        f"  side {side_net}" if past.side_bets else "",
        f"  {mine}  v  {past.dealer}",
    )
