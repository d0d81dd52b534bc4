"""Small things to remember, such as the last game and the dealing pace."""

import json
from typing import Any

from blackjack.storage.codec import to_json
from blackjack.storage.database import Database


def read_setting(database: Database, key: str) -> Any:
    """Return the value stored under `key`, or None."""
    with database.reading() as sql, database.decoding():
        row = sql.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
        return json.loads(row["value"]) if row else None


def write_setting(database: Database, key: str, value: object) -> None:
    if read_setting(database, key) != value:
        with database.writing() as sql:
            sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, to_json(value)])
