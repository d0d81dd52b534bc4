"""Rounds that were left unfinished: finding one, and making sure that it can go on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from blackjack.game.names import name_key
from blackjack.game.record import RoundRecord
from blackjack.game.side_bet import Wager
from blackjack.storage.audit import NONSENSE
from blackjack.storage.database import Database
from blackjack.storage.players import all_players, find_player
from blackjack.storage.rounds import OpenRound, load_open_round
from blackjack.storage.stored_games import NotLoadedError, loaded_rules, loaded_side_bet, needs_code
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
        """Return that game for only these people. A bot file is never run unless it is named."""
        come = set(map(name_key, people))
        seats = (
            seat
            for seat in self.table.seats
            if (not is_bot_file(seat) if is_bot_seat(seat) else name_key(seat) in come)
        )
        return replace(self.table, seats=tuple(seats))

    def can_go_on_at(self, wanted: Setup) -> bool:
        """Return whether it has the same rules, and a seat for everyone in the round."""
        there = set(map(_keys, zip(seat_names(wanted.seats), wanted.seats, strict=True)))
        is_same_game = (self.table.rules, self.table.betting) == (wanted.rules, wanted.betting)
        return is_same_game and set(map(_keys, self.seats.items())) <= there


def find_unfinished(database: Database, named: Setup | None = None) -> Unfinished | None:
    """Return the newest unfinished round of anyone's that can go on.

    Here and below, any code of a user's is taken from the table that is `named`.
    """
    round_ids = {each.open_round for each in all_players(database) if each.open_round is not None}
    for round_id in sorted(round_ids, reverse=True):
        if not why_it_cannot_go_on(database, round_id, named):
            return read_unfinished(database, round_id, named)
    return None


def open_round_ids(database: Database, people: Iterable[str]) -> list[int]:
    players = filter(None, (find_player(database, name) for name in people))
    return list(dict.fromkeys(each.open_round for each in players if each.open_round is not None))


def why_it_cannot_go_on(database: Database, round_id: int, named: Setup | None) -> str:
    """Return a clause that says why the round must be called off, or nothing if it need not be."""
    record = load_open_round(database, round_id).record
    try:
        if needs_code(record):
            _check_deal(_loaded(record, named))
    except NotLoadedError as error:
        return str(error)
    except NONSENSE as error:
        return f"it cannot be dealt again ({error})"
    return ""


def check_unfinished(database: Database, round_id: int) -> None:
    """Raise if the round is damaged, as far as that can be seen without a user's code."""
    if not why_it_cannot_go_on(database, round_id, None):
        read_unfinished(database, round_id)


def read_unfinished(database: Database, round_id: int, named: Setup | None = None) -> Unfinished:
    """Return a round that can go on, or raise a `StorageError` that names the file as damaged."""
    saved = load_open_round(database, round_id)
    with database.decoding():
        saved = saved._replace(record=_loaded(saved.record, named))
        table = Setup.from_stored(saved.seating, named)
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


def _loaded(record: RoundRecord, named: Setup | None) -> RoundRecord:
    def wager(each: Wager) -> Wager:
        return Wager(loaded_side_bet(each.side_bet, named.side_bets if named else ()), each.stake)

    rules = loaded_rules(record.rules, named.rules if named else None)
    stakes = (stake._replace(side=tuple(map(wager, stake.side))) for stake in record.stakes)
    return replace(record, rules=rules, stakes=tuple(stakes))


def _check_round(unfinished: Unfinished) -> None:
    record, table = unfinished.saved.record, unfinished.table
    if record.rules != table.rules or table.betting != any(stake.bet for stake in record.stakes):
        raise ValueError("The round belongs to another table.")
    _check_deal(record)


def _check_deal(record: RoundRecord) -> None:
    cards, discards, refill = record.layout
    is_whole = Counter(cards + discards) == Counter(record.rules.deck() * record.rules.decks)
    if not is_whole or Counter(refill) != Counter(discards):
        raise ValueError("Cards are missing.")
    record.restore()


def _keys(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(name_key, texts))
