"""Rounds that were left unfinished: finding one, and making sure that it can go on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from blackjack.game.deck import FULL_DECK
from blackjack.game.names import name_key
from blackjack.storage.database import Database
from blackjack.storage.players import all_players, find_player
from blackjack.storage.rounds import OpenRound, load_open_round
from blackjack.strategy.registry import is_bot_seat
from blackjack.table.seating import is_bot_file, seat_names
from blackjack.table.setup import Setup


@dataclass(frozen=True, slots=True)
class Unfinished:
    saved: OpenRound
    table: Setup  # as it was
    seats: dict[str, str]  # by name, of those with a hand in the round

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name, seat in self.seats.items() if not is_bot_seat(seat))

    @property
    def setup(self) -> Setup:
        """A game that begins with this round and then goes on, if all its people have come."""
        return self.setup_for(self.people)

    def setup_for(self, people: Iterable[str]) -> Setup:
        """The same for only these of its people. A bot file is never run unless it is named."""
        come = set(map(name_key, people))
        seats = (
            seat
            for seat in self.table.seats
            if (not is_bot_file(seat) if is_bot_seat(seat) else name_key(seat) in come)
        )
        return replace(self.table, seats=tuple(seats))

    def can_go_on_at(self, wanted: Setup) -> bool:
        """Whether it has the same rules, and a seat for everyone in the round."""
        there = set(map(_keys, zip(seat_names(wanted.seats), wanted.seats, strict=True)))
        is_same_game = (self.table.rules, self.table.betting) == (wanted.rules, wanted.betting)
        return is_same_game and set(map(_keys, self.seats.items())) <= there


def find_unfinished(database: Database) -> Unfinished | None:
    """The newest unfinished round of anyone's."""
    round_ids = [each.open_round for each in all_players(database) if each.open_round is not None]
    return read_unfinished(database, max(round_ids)) if round_ids else None


def open_round_ids(database: Database, people: Iterable[str]) -> list[int]:
    players = filter(None, (find_player(database, name) for name in people))
    return list(dict.fromkeys(each.open_round for each in players if each.open_round is not None))


def read_unfinished(database: Database, round_id: int) -> Unfinished:
    """The round, or a `StorageError` that names the file as damaged."""
    saved = load_open_round(database, round_id)
    with database.decoding():
        table = Setup.from_stored(saved.seating)
        names = saved.seating.get("names") or seat_names(table.seats)
        seats = dict(zip(map(name_key, names), table.seats, strict=True))
        playing = table.names_in_play(saved.record)
        unfinished = Unfinished(saved, table, {name: seats[name_key(name)] for name in playing})
        _check_people(database, unfinished)
        _check_round(unfinished)
    return unfinished


def _check_people(database: Database, unfinished: Unfinished) -> None:
    round_id, _, record = unfinished.saved
    waiting = (each for each in all_players(database) if each.open_round == round_id)
    held = {each.name: each.bankroll for each in waiting}
    if held != {name: record.bankrolls[name] for name in unfinished.people}:
        raise ValueError("The round's people are not those who wait for it.")


def _check_round(unfinished: Unfinished) -> None:
    record, table = unfinished.saved.record, unfinished.table
    cards, discards, refill = record.layout
    is_whole = Counter(cards + discards) == Counter(FULL_DECK * table.rules.decks)
    if not is_whole or Counter(refill) != Counter(discards):
        raise ValueError("Cards are missing.")
    if record.rules != table.rules or table.betting != any(stake.bet for stake in record.stakes):
        raise ValueError("The round belongs to another table.")
    record.restore()


def _keys(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(name_key, texts))
