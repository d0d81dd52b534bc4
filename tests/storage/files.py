"""Saved-games files as each release wrote them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from blackjack.storage.database import FILE_NAME

FIXTURES = Path(__file__).with_name("fixtures")


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def load_version(version, folder):
    folder.mkdir(exist_ok=True)
    execute(folder / FILE_NAME, (FIXTURES / f"version-{version}.sql").read_text(encoding="utf-8"))
    return folder / FILE_NAME
