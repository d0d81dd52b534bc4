"""The last saved game's table, which the first screen offers to continue."""

from typing import Final

from blackjack.storage.database import Database
from blackjack.storage.settings import read_setting, write_setting
from blackjack.table.setup import Setup

_KEY: Final = "last_game"


def last_setup(database: Database) -> Setup | None:
    stored = read_setting(database, _KEY)
    with database.decoding():
        return Setup.from_stored(stored) if stored else None


def remember_setup(database: Database, setup: Setup) -> None:
    write_setting(database, _KEY, setup.to_stored())
