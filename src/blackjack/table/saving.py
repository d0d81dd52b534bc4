"""A table's store, which is the saved-games file."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, ExitStack
from decimal import Decimal
from typing import Any

from blackjack.game.names import name_key
from blackjack.game.record import RoundRecord
from blackjack.game.results import RoundResult
from blackjack.storage.database import Database
from blackjack.storage.locks import holding
from blackjack.storage.players import SavedPlayer, add_money, enrol, find_player
from blackjack.storage.progress import ProgressWriter
from blackjack.storage.rounds import OpenRound, RoundWriter
from blackjack.table.ports import Account
from blackjack.training.progress import TABLE, Answer
from blackjack.variants import Rules


class SqliteStore(AbstractContextManager["SqliteStore"]):
    """The SQLite side of `Store`. Leaving the block lets its people into other games."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self._database = database
        self._rules = rules
        self._locks: dict[str, ExitStack] = {}
        self._round: RoundWriter | None = None
        self._progress: dict[tuple[str, str], ProgressWriter] = {}

    def go_on_with(self, unfinished: OpenRound) -> None:
        self._rules = unfinished.record.rules
        self._round = RoundWriter(self._database, unfinished.seating, unfinished.id)

    def hold(self, name: str) -> Account | None:
        if name_key(name) not in self._locks:
            lock = ExitStack()
            lock.enter_context(holding(self._database, name))
            self._locks[name_key(name)] = lock
        saved = find_player(self._database, name)
        return _account(saved) if saved else None

    def release(self, name: str) -> None:
        if lock := self._locks.pop(name_key(name), None):
            lock.close()

    def enrol(self, name: str, bankroll: Decimal) -> Account:
        return _account(enrol(self._database, name, bankroll))

    def add_money(self, name: str, amount: Decimal) -> None:
        add_money(self._database, name, amount)

    def save_open(
        self, seating: dict[str, Any], record: RoundRecord, people: Collection[str]
    ) -> None:
        self._round = self._round or RoundWriter(self._database, seating, None)
        self._round.save_open(record, people)

    def save_finished(
        self, record: RoundRecord, result: RoundResult, people: Collection[str]
    ) -> None:
        writer = self._round or RoundWriter(self._database, {}, None)
        writer.save_finished(record, result, people)
        self._round = None

    def save_answers(self, name: str, system: str, answers: Sequence[Answer]) -> None:
        if (name, system) not in self._progress:
            writer = ProgressWriter(self._database, name, self._rules, TABLE, system)
            self._progress[name, system] = writer
        self._progress[name, system].save(answers)

    def __exit__(self, *_: object) -> None:
        for key in list(self._locks):
            self._locks.pop(key).close()


def _account(saved: SavedPlayer) -> Account:
    is_in_round = saved.open_round is not None
    return Account(saved.name, saved.bankroll, saved.tally, saved.is_new, is_in_round)
