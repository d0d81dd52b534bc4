"""The last saved game's table, which the first screen offers to continue."""

from contextlib import suppress
from typing import Final

from blackjack.storage.database import Database
from blackjack.storage.settings import read_setting, write_setting
from blackjack.storage.stored_games import NotLoadedError
from blackjack.table.setup import Setup

_KEY: Final = "last_game"


def last_setup(database: Database) -> Setup | None:
    """Return the last table, unless its game is a user's own, which runs only when it is named."""
    stored = read_setting(database, _KEY)
    with database.decoding(), suppress(NotLoadedError):
        return Setup.from_stored(stored) if stored else None
    return None


def remember_setup(database: Database, setup: Setup) -> None:
    write_setting(database, _KEY, setup.to_stored())
