"""`blackjack play` in line mode, with the JSON of each round."""

from functools import partial

from blackjack.cli.options import print_json, round_json
from blackjack.game.results import RoundResult
from blackjack.table.match import Placing, standings
from blackjack.table.setup import Setup
from blackjack.table.table import Table
from blackjack.training.options import CoachOptions
from blackjack.ui.cards import Look, look_for
from blackjack.ui.console import make_console
from blackjack.ui.line.play import play_lines


def run_lines(setup: Setup, options: CoachOptions, *, words: bool, as_json: bool) -> None:
    console = make_console(stderr=as_json)
    look = Look.WORDS if words else look_for(console)
    report = partial(_print_round, options.coach) if as_json else None
    play_lines(setup, options, console, look, report)


def _print_round(coach: bool, number: int, result: RoundResult, table: Table) -> None:
    line, grades = round_json(number, result), table.coach.round_grades
    for seat in line["seats"] if coach and not table.coach.refusal else ():
        own = (g for g in grades if (g.name, g.view.spot) == (seat["name"], seat["spot"]))
        seat["decisions"] = [{"played": g.played, "best": g.best, "cost": g.cost} for g in own]
    if table.setup.is_match and table.is_over:
        line["standings"] = list(map(_placing_json, standings(table.view_for(None), table.coach)))
    print_json(line)


def _placing_json(placing: Placing) -> dict[str, object]:
    return {
        "name": placing.name,
        "bankroll": placing.bankroll,
        "net": placing.net,
        "place_by_money": placing.by_money,
        "place_by_play": placing.by_play,
        "decisions": placing.moves.asked,
        "correct": placing.moves.right,
        "cost_per_hand": placing.given_up,
    }
