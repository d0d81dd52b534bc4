"""`blackjack play`"""

from functools import partial

import click

from blackjack.cli.game_options import GameCommand, game_options, is_game_described
from blackjack.cli.options import json_option, print_json, round_json
from blackjack.game.results import RoundResult
from blackjack.table.match import Placing, standings
from blackjack.table.setup import Setup
from blackjack.table.table import Table
from blackjack.training.options import CoachOptions
from blackjack.ui.cards import Look, look_for
from blackjack.ui.console import make_console
from blackjack.ui.line.play import play_lines
from blackjack.ui.terminal import can_go_full_screen


@click.command("play", cls=GameCommand)
@game_options()
@click.option("--plain", is_flag=True, help="Play line by line, not full-screen.")
@click.option("--words", is_flag=True, help="Line by line and in words only, for screen readers.")
@json_option
def command(setup: Setup, options: CoachOptions, plain: bool, words: bool, as_json: bool) -> None:
    """Play against the dealer, alone or with people and bots."""
    if not (plain or words or as_json) and can_go_full_screen():
        from blackjack.ui.app import run_app  # line mode starts without the full screen's modules

        run_app(setup if is_game_described() else None, coaching=options)
        return
    console = make_console(stderr=as_json)
    look = Look.WORDS if words else look_for(console)
    report = partial(_print_round, options.coach) if as_json else None
    play_lines(setup, options, console, look, report)


def _print_round(coach: bool, number: int, result: RoundResult, table: Table) -> None:
    line, grades = round_json(number, result), table.coach.round_grades
    for seat in line["seats"] if coach else ():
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
