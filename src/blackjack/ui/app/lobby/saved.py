"""What is saved that the first screen shows."""

from __future__ import annotations

from dataclasses import dataclass, field

from blackjack.game.errors import InputError
from blackjack.storage.database import Database
from blackjack.storage.players import all_players
from blackjack.table.last_game import last_setup
from blackjack.table.setup import Setup
from blackjack.table.unfinished import Unfinished, find_unfinished


@dataclass
class SavedGames:
    """Whatever could not be read is left empty, and `trouble` says why."""

    last: Setup | None = None
    unfinished: Unfinished | None = None
    names: list[str] = field(default_factory=list)
    trouble: str = ""

    @classmethod
    def read(cls, given: Setup | None) -> SavedGames:
        """Read them. A round of a user's own game is found only if that game is `given`."""
        saved = cls()
        try:
            with Database(create=False) as database:
                saved.last = last_setup(database)
                saved.names = [player.name for player in all_players(database)]
                saved.unfinished = find_unfinished(database, given)
        except InputError as error:
            saved.trouble = str(error)
        return saved
