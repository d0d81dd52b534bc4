"""Reading the rounds that a player has finished."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Final

from blackjack.game.errors import InputError
from blackjack.game.hand import Hand
from blackjack.game.record import Frame, RoundRecord
from blackjack.game.results import HandResult, SideBetResult
from blackjack.storage import codec
from blackjack.storage.database import Database
from blackjack.storage.players import SavedPlayer
from blackjack.variants import Rules

_BATCH: Final = 2000
_SELECT: Final = """SELECT round, played_at, rules, dealer, hands, bet, net, bankroll, spots,
    side_bets    FROM results JOIN rounds ON rounds.id = round WHERE player = ?"""


@dataclass(frozen=True, slots=True)
class PastRound:
    """One player's part in a round, over all their spots. With no bet, a hand scores a point."""

    id: int
    played_at: datetime
    rules: str
    dealer: Hand
    hands: tuple[HandResult, ...]
    bet: Decimal  # the initial bets
    net: Decimal  # with the side bets
    bankroll: Decimal
    spots: tuple[int, ...]  # of each hand
    side_bets: tuple[SideBetResult, ...]

    @property
    def hands_by_spot(self) -> list[list[HandResult]]:
        by_spot: dict[int, list[HandResult]] = {}
        for spot, hand in zip(self.spots, self.hands, strict=True):
            by_spot.setdefault(spot, []).append(hand)
        return list(by_spot.values())


def recent_rounds(database: Database, player: SavedPlayer, count: int) -> list[PastRound]:
    """The newest first."""
    with database.reading() as sql, database.decoding():
        rows = sql.execute(f"{_SELECT} ORDER BY round DESC LIMIT ?", [player.id, count])
        return [_past_round(row) for row in rows]


def all_rounds(database: Database, player: SavedPlayer) -> Iterator[PastRound]:
    """The oldest first. It reads in batches, so that a game in another window need not wait."""
    last = 0
    while True:
        with database.reading() as sql, database.decoding():
            query = f"{_SELECT} AND round > ? ORDER BY round LIMIT ?"
            batch = [_past_round(row) for row in sql.execute(query, [player.id, last, _BATCH])]
        if not batch:
            return
        yield from batch
        last = batch[-1].id


def bankroll_path(database: Database, player: SavedPlayer) -> list[float]:
    """The bankroll before the first bet and after each. Empty if the player has never bet."""
    query = "SELECT bankroll, net FROM results WHERE player = ? AND bet > 0 ORDER BY round"
    with database.reading() as sql, database.decoding():
        rows = sql.execute(query, [player.id]).fetchall()
        start = [(rows[0][0] - rows[0][1]) / 100] if rows else []
        return start + [row[0] / 100 for row in rows]


def tally_path(database: Database, player: SavedPlayer) -> list[float]:
    """Wins less losses, from 0 and after each round without bets. Empty if there are none."""
    query = "SELECT net FROM results WHERE player = ? AND bet = 0 ORDER BY round"
    path = [0.0]
    with database.reading() as sql, database.decoding():
        for (net,) in sql.execute(query, [player.id]):
            path.append(path[-1] + (net > 0) - (net < 0))
    return path if len(path) > 1 else []


def load_record(database: Database, round_id: int) -> RoundRecord:
    with database.reading() as sql:
        # As text, since a number that a user typed may not fit SQLite's integers.
        row = sql.execute("SELECT record FROM rounds WHERE id = ?", [str(round_id)]).fetchone()
    if row is None:
        raise InputError(f"There is no saved round {round_id}. blackjack stats lists recent ones.")
    with database.decoding():
        return codec.read_record(row["record"])


def replay(database: Database, round_id: int) -> list[Frame]:
    """A saved round, card by card. Only the cards dealt are kept, so ignore the shoe's counts."""
    record = load_record(database, round_id)
    with database.decoding():
        return record.replay()


@lru_cache(maxsize=64)
def _checked_rules(text: str) -> str:
    Rules.parse(text)
    return text


def _past_round(row: sqlite3.Row) -> PastRound:
    hands = codec.read_hands(row["hands"])
    spots = tuple(json.loads(row["spots"])) or (1,) * len(hands)
    if len(spots) != len(hands):
        raise ValueError("A hand has no spot.")
    return PastRound(
        row["round"],
        datetime.fromisoformat(row["played_at"]),
        _checked_rules(row["rules"]),
        Hand(codec.read_cards(row["dealer"])),
        hands,
        codec.from_cents(row["bet"]),
        codec.from_cents(row["net"]),
        codec.from_cents(row["bankroll"]),
        spots,
        codec.read_side_bets(row["side_bets"]),
    )
