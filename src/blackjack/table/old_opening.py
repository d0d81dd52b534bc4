"""Sitting down: saved players get their money back, and any round they walked out of."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from decimal import Decimal

from blackjack.game.errors import InputError
from blackjack.game.money import format_money
from blackjack.game.names import name_key
from blackjack.game.player import Player
from blackjack.game.record import RoundRecord
from blackjack.storage.database import Database
from blackjack.storage.locks import holding
from blackjack.storage.players import enrol, find_player
from blackjack.storage.rounds import OpenRound, load_open_round
from blackjack.storage.settings import read_setting, write_setting
from blackjack.table.game import Game, Guest
from blackjack.table.seating import is_bot, is_bot_file, make_bot, seat_names
from blackjack.table.setup import Setup

_LAST_GAME = "last_game"


@contextmanager
def open_game(wanted: Setup) -> Iterator[Game]:
    """The game to play now. Its people are locked out of other games until the block ends.

    If one of them left a round unfinished at another table, it is that round, with its own rules
    and seats: then `game.setup` is not `wanted`, and `next_setup` says what follows.
    """
    if not wanted.is_saved:
        _check_starting_money(wanted, seat_names(wanted.seats))
        yield Game(wanted, _guests(wanted, wanted, {}))
        return
    with ExitStack() as stack:
        database = stack.enter_context(Database())
        locks = stack.enter_context(ExitStack())
        for name in wanted.people:
            locks.enter_context(holding(database, name))
        interrupted = _find_interrupted(database, wanted)
        if interrupted:
            yield _resume(database, wanted, interrupted, locks)
        else:
            yield _begin(database, wanted)


def next_setup(wanted: Setup, game: Game) -> Setup | None:
    """What is left to play after `game`, if that only finished a round at another table."""
    if game.setup is wanted or not game.rounds_played or wanted.rounds == 1:
        return None
    return replace(wanted, rounds=wanted.rounds and wanted.rounds - 1)


def last_setup(database: Database) -> Setup | None:
    """The last saved game's table, to continue it."""
    stored = read_setting(database, _LAST_GAME)
    with database.decoding():
        return Setup.from_stored(stored) if stored else None


def _begin(database: Database, setup: Setup) -> Game:
    bankrolls = {}
    for name in setup.people:
        saved = find_player(database, name)
        if saved and not saved.is_new:
            bankrolls[name] = saved.bankroll
    _check_starting_money(setup, [n for n in seat_names(setup.seats) if n not in bankrolls])
    guests = _guests(setup, setup, bankrolls)
    for guest in guests:
        if guest.is_person:
            guest.player.name = enrol(database, guest.name, setup.bankroll).name
    write_setting(database, _LAST_GAME, setup.to_stored())
    return Game(setup, guests, database)


def _resume(database: Database, wanted: Setup, interrupted: OpenRound, locks: ExitStack) -> Game:
    with database.decoding():
        setup = replace(Setup.from_stored(interrupted.seating), rounds=1)
        _check_can_go_on(interrupted.record, setup)
    stakes = interrupted.record.stakes
    bankrolls = {stake.name: stake.bankroll for stake in stakes}
    if setup.is_same_table(wanted) and len(stakes) == len(setup.seats):
        setup = wanted
    guests = _guests(setup, wanted, {})
    for guest in guests:
        saved = find_player(database, guest.name) if guest.is_person else None
        guest.player.name = saved.name if saved else guest.name
        guest.has_left = guest.name not in bankrolls
        guest.player.bankroll = bankrolls.get(guest.name, guest.bankroll)
    locks.close()  # the round's people need not be the ones who were asked for
    for guest in guests:
        if guest.is_person and not guest.has_left:
            locks.enter_context(holding(database, guest.name))
    return Game(setup, guests, database, interrupted)


def _check_can_go_on(record: RoundRecord, setup: Setup) -> None:
    seated = {name_key(name) for name in seat_names(setup.seats)}
    if not {name_key(stake.name) for stake in record.stakes} <= seated:
        raise ValueError("A stake belongs to no seat.")
    record.restore()


def _find_interrupted(database: Database, setup: Setup) -> OpenRound | None:
    for name in setup.people:
        saved = find_player(database, name)
        if saved and saved.open_round is not None:
            return load_open_round(database, saved.open_round)
    return None


def _guests(setup: Setup, wanted: Setup, bankrolls: dict[str, Decimal]) -> list[Guest]:
    guests = []
    for seat, name in zip(setup.seats, seat_names(setup.seats), strict=True):
        bankroll = bankrolls.get(name, setup.bankroll)
        # A bot file that was not asked for this time is not run: a plain player stands in.
        if is_bot(seat) and (seat in wanted.seats or not is_bot_file(seat)):
            player = make_bot(seat, name, bankroll, setup.rules)
        else:
            player = Player(name, bankroll)
        guests.append(Guest(player, not is_bot(seat), setup.least_bet))
    return guests


def _check_starting_money(setup: Setup, newcomers: list[str]) -> None:
    if newcomers and setup.bankroll < setup.least_bet:
        raise InputError(
            f"{newcomers[0]} would start with {format_money(setup.bankroll)}, which is less than "
            f"the bet of {format_money(setup.least_bet)}. Raise --bankroll or bet less."
        )
