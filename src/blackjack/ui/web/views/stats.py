"""A saved player's results and training, and a saved round as steps."""

from collections.abc import Sequence
from typing import Final

from blackjack.analysis.basic import basic_chart
from blackjack.game.errors import InputError
from blackjack.game.money import format_money
from blackjack.game.names import name_key
from blackjack.storage import history
from blackjack.storage.database import Database
from blackjack.storage.players import SavedPlayer
from blackjack.table.watching import watch
from blackjack.training.cells import Cell
from blackjack.training.progress import Sitting
from blackjack.training.standing import Standing
from blackjack.ui.present.felt_tracker import FeltTracker
from blackjack.ui.present.text import sentence_case
from blackjack.ui.reports import training
from blackjack.ui.reports.stats import titled_path
from blackjack.ui.web.views.charts import grid_cell, grids
from blackjack.ui.web.views.felt import hand_view, lettering
from blackjack.ui.web.views.steps import steps_view
from blackjack.ui.web.views.table import table_name
from blackjack.ui.web.views.text import (
    Data,
    facts,
    figures,
    heading,
    net_tone,
    paragraph,
    tile,
    tiles,
    toned,
    toned_net,
)

_RECENT: Final = 10
_MOST_POINTS: Final = 400


def player_report(database: Database, player: SavedPlayer) -> list[Data]:
    net = format_money(player.net, signed=True)
    totals = [
        tile("Bankroll", format_money(player.bankroll), f"{player.name}'s chips", "gold"),
        tile("Net", net, f"on {format_money(player.bought_in)} bought", net_tone(player.net)),
        tile("Rounds", f"{player.all_rounds.rounds:,}", str(player.all_rounds)),
    ]
    title, path = titled_path(database, player)
    graph = [_graph(title, path)] if path else []
    return [tiles(totals), *graph]


def past_rounds(database: Database, player: SavedPlayer) -> list[Data]:
    return [
        {
            "id": past.id,
            "hands": [hand_view(each.hand) for each in past.hands],
            "text": ", ".join(each.outcome for each in past.hands).capitalize(),
            "when": f"{table_name(past.rules)} · dealer {past.dealer.total}",
            "net": toned_net(past.net) if past.bet else toned(""),
        }
        for past in history.recent_rounds(database, player, _RECENT)
    ]


def replay_view(database: Database, round_id: int, name: str) -> Data:
    """Return a saved round as steps, if this player had a hand in it."""
    record = history.load_record(database, round_id)
    own = next((each for each in record.bankrolls if name_key(each) == name_key(name)), None)
    if own is None:
        raise InputError(f"{name} did not play in round {round_id}.")
    frames = history.replay(database, round_id)
    steps = steps_view(watch(record.rules, frames), FeltTracker(record.rules))
    return {
        "title": f"Round {round_id:,}",
        "line": table_name(record.rules),
        "lettering": lettering(record.rules),
        "name": own,
        "steps": [step for step in steps if step["kind"] != "mark"],
    }


def _graph(title: str, path: Sequence[float]) -> Data:
    step = -(-len(path) // _MOST_POINTS)
    first, low, high, last = map(format_money, (path[0], min(path), max(path), path[-1]))
    note = f"From {first} to {last}. Lowest {low}, highest {high}."
    return {"kind": "graph", "title": title, "points": [*path[:-1:step], path[-1]], "note": note}


def training_report(database: Database, player: SavedPlayer) -> list[Data]:
    report = training.TrainingReport(database, player.name)
    if not report.activities:
        return []
    rows = (
        (sentence_case(label), f"{sittings[-1].score.percent}%", _in_all(sittings))
        for label, sittings in report.activities
    )
    scores = figures("Training", ("", "Last time", "In all"), rows)
    return [scores, *(_heat_map(report.standing) if report.standing else ())]


def _in_all(sittings: Sequence[Sitting]) -> str:
    seconds = training.best_seconds(sittings)
    return str(training.total(sittings)) + (f"; quickest {seconds:.1f} s" if seconds else "")


def _heat_map(standing: Standing) -> list[Data]:
    def cell(row: str, up: int) -> Data:
        memory = standing.memories.get(Cell(row, up))
        return grid_cell(*training.heat(memory)) if memory else grid_cell("·", "", "not met yet")

    return [
        heading(training.heat_title(standing)),
        facts(line.plain.strip() for line in training.edges(standing)),
        grids(basic_chart(standing.rules).rows, cell, ()),
        paragraph(training.HEAT_NOTE),
    ]
