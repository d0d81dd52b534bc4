"""`blackjack stats`"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from blackjack.cli.options import json_option, print_json, round_json, rules_options, was_given
from blackjack.game.errors import InputError
from blackjack.game.events import Settled
from blackjack.game.names import check_name
from blackjack.game.variant import Variant
from blackjack.storage.backups import back_up, open_backup, put_in_place
from blackjack.storage.database import Database, database_path
from blackjack.storage.export import export_history
from blackjack.storage.history import replay
from blackjack.storage.players import (
    SavedPlayer,
    all_players,
    delete_player,
    get_player,
    reset_player,
)
from blackjack.storage.repair import Readers, repair_database
from blackjack.ui.console import make_console
from blackjack.ui.line.prompts import Quit, confirm
from blackjack.ui.reports.stats import print_player, print_players, print_replay
from blackjack.ui.reports.training import TrainingReport


@click.command("stats")
@click.option("--player", "name", metavar="NAME", help="Show this player in full.")
@click.option("--replay", "round_id", type=int, metavar="ROUND", help="Tell a round card by card.")
@click.option(
    "--export", type=click.Path(path_type=Path), metavar="FILE", help="Write the history as CSV."
)
@click.option("--reset", is_flag=True, help="Clear the player's money, history and progress.")
@click.option("--delete", is_flag=True, help="Remove the player altogether.")
@click.option("--backup", type=Path, metavar="FILE", help="Copy all saved games to a file.")
@click.option("--restore", type=Path, metavar="FILE", help="Put a backup in their place.")
@click.option("--repair", is_flag=True, help="Rescue what can be read from a damaged file.")
@click.option("--yes", is_flag=True, help="Do not ask before --reset, --delete or --restore.")
@rules_options()
@json_option
def command(
    name: str | None,
    round_id: int | None,
    export: Path | None,
    reset: bool,
    delete: bool,
    backup: Path | None,
    restore: Path | None,
    repair: bool,
    yes: bool,
    rules: Variant,
    as_json: bool,
) -> None:
    """Show saved players' results, history and training.

    The heat map is for the rules that the player last worked on, unless --rules names others.
    """
    if reset and delete:
        raise InputError("Choose --reset or --delete, not both.")
    if (reset or delete) and name is None:
        raise InputError("Say whom to reset or delete, with --player NAME.")
    if sum(map(bool, (restore, repair, reset or delete))) > 1 or (backup and (restore or repair)):
        raise InputError("--restore and --repair each change the whole file. Run them alone.")
    if restore:
        _restore(restore, confirmed=yes, as_json=as_json)
    if repair:
        _repair(as_json=as_json)
    table = rules if was_given("rules_source", "changes") else None
    with Database(create=False) as database:
        database.check()
        chosen = all_players(database) if name is None else [get_player(database, check_name(name))]
        if backup:
            back_up(database, backup)
            click.echo(f"All saved games are copied to {str(backup)!r}.", err=as_json)
        if export:
            count = export_history(database, chosen, export)
            click.echo(f"Wrote {count:,} rounds to {str(export)!r}.", err=as_json)
        if reset or delete:
            _erase(database, chosen[0], delete=delete, confirmed=yes, as_json=as_json)
            chosen = all_players(database)
        if round_id is not None:
            _replay(database, round_id, as_json=as_json)
        elif as_json:
            print_json({"players": [_player_json(database, each, table) for each in chosen]})
        elif not (export or backup or reset or delete):
            _show(database, chosen, table)


def _show(database: Database, players: list[SavedPlayer], rules: Variant | None) -> None:
    console = make_console()
    if not players:
        console.print("Nothing is saved yet. Play a round with: blackjack")
    elif len(players) == 1:
        print_player(console, database, players[0])
        console.print()
        console.print(TrainingReport(database, players[0].name, rules))
    else:
        print_players(console, players)
        console.print("\nSee one in full with: blackjack stats --player NAME", style="dim")


def _replay(database: Database, round_id: int, *, as_json: bool) -> None:
    if not as_json:
        print_replay(make_console(), database, round_id)
    elif isinstance(last := replay(database, round_id)[-1].event, Settled):
        print_json(round_json(round_id, last.result))


def _erase(
    database: Database, player: SavedPlayer, *, delete: bool, confirmed: bool, as_json: bool
) -> None:
    console = make_console(stderr=as_json)
    question = (
        f"{'Delete' if delete else 'Reset'} {player.name}, and lose the bankroll, "
        f"{player.all_rounds.rounds:,} rounds and all progress for good? y or n:"
    )
    if confirmed or _agrees(console, question):
        (delete_player if delete else reset_player)(database, player.name)
        console.print(f"{player.name} is {'deleted' if delete else 'reset'}.")


def _restore(path: Path, *, confirmed: bool, as_json: bool) -> None:
    console = make_console(stderr=as_json)
    with open_backup(path) as backup:
        question = "Put this backup in place of the saved games? The present file is kept. y or n:"
        if confirmed or not database_path().exists() or _agrees(console, question):
            kept = put_in_place(backup.connection, "replaced")
            console.print("The backup is restored." + _where(kept), soft_wrap=True)


def _repair(*, as_json: bool) -> None:
    from blackjack.table.last_game import last_setup  # slow to load, and seldom needed here
    from blackjack.table.unfinished import check_unfinished

    console = make_console(stderr=as_json)
    done = repair_database(Readers(check_unfinished, last_setup))
    if done is None:
        console.print("Nothing is damaged, so nothing was changed.")
        return
    for loss in done.losses:
        console.print(loss)
    console.print("The saved games are repaired." + _where(done.kept), soft_wrap=True)


def _where(kept: Path | None) -> str:
    return f" The old file is kept as {str(kept)!r}." if kept else ""


def _agrees(console: Console, question: str) -> bool:
    with suppress(Quit):
        if confirm(console, question, default=False):
            return True
    console.print("Nothing was changed.")
    return False


def _player_json(database: Database, player: SavedPlayer, rules: Variant | None) -> dict[str, Any]:
    return {
        "name": player.name,
        "bankroll": player.bankroll,
        "rounds": player.all_rounds.rounds,
        "net": player.net,
        **player.all_rounds._asdict(),
        "bought_in": player.bought_in,
        "tally": player.tally._asdict(),
        "training": TrainingReport(database, player.name, rules).as_json(),
    }
