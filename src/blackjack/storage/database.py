"""Opening the database, migrating it, and saying plainly what is wrong with it."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Final

from blackjack.files.folders import data_folder, user_path
from blackjack.game.errors import InputError
from blackjack.storage import schema
from blackjack.storage.audit import NONSENSE, find_contradiction

FILE_NAME: Final = "blackjack.sqlite3"
WAIT_SECONDS: Final = 10
_ALWAYS_CHECKED_BYTES: Final = 2_000_000  # checking a larger file would delay the first screen

_UNWRITABLE: Final = "cannot be written. Allow writing there, or set BLACKJACK_HOME to a folder"
_CAUSES: Final = {
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "met a disk error. Check that the disk is not full, and try again",
    sqlite3.SQLITE_BUSY: "is held by another program. Close that one and try again",
    sqlite3.SQLITE_READONLY: f"is read-only and {_UNWRITABLE}",
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}
_BAD_PAGES: Final = "some of its pages cannot be read"


class StorageError(InputError):
    """Saved games cannot be read or written. The file is as it was."""

    def __init__(self, message: str, fault: str = "") -> None:
        super().__init__(message)
        self.fault = fault  # what is wrong with the file, without the advice


class DamageError(StorageError):
    """The file's contents are wrong, so a repair or a backup is the way on."""


def database_path() -> Path:
    return data_folder() / FILE_NAME


def refuse_the_file_itself(path: Path) -> None:
    if os.path.realpath(user_path(path)) == os.path.realpath(database_path()):
        raise InputError("That is the saved-games file itself. Name another.")


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:  # damage can cause any
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise (_error(path, cause) if cause else _damage(path, _BAD_PAGES)) from error
    except OSError as error:
        raise _error(path, f"{_UNWRITABLE} ({error.strerror})") from error


def _error(path: Path, cause: str, kind: type[StorageError] = StorageError) -> StorageError:
    return kind(
        f"The saved-games file {str(path)!r} {cause}. It has been left as it was. "
        "A game with --practice needs no file.",
        cause.partition(". ")[0],
    )


def _damage(path: Path, what: str) -> StorageError:
    way_on = "To rescue what can be read and keep the file, run: blackjack stats --repair"
    return _error(path, f"is damaged: {what}. {way_on}", DamageError)


class Database(AbstractContextManager["Database"]):
    """One connection, for one thread at a time. With `create=False`, a missing file is empty.

    With a `copy_of` another file, it is a copy in memory, and that file is never changed. A
    `blank` one is in memory too.
    """

    def __init__(
        self, *, create: bool = True, copy_of: Path | None = None, blank: bool = False
    ) -> None:
        self.path = copy_of or database_path()
        self._unwritable: StorageError | None = None
        with self.explaining_errors():
            create = create and not (copy_of or blank)
            if create:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            exists = not blank and self.path.exists()
            if copy_of:
                self.connection = _in_memory(connect(copy_of, "ro"))
            else:
                self.connection = connect(self.path if create or exists else None)
            try:
                self._prepare(check=exists and self.path.stat().st_size <= _ALWAYS_CHECKED_BYTES)
            except BaseException:
                self.close()
                raise

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """Return a consistent view. Keep it short: writers wait for it."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All of the block's changes reach the disk, or none of them."""
        if self._unwritable:
            raise self._unwritable
        return self._transaction("BEGIN IMMEDIATE")

    def check(self) -> None:
        """Read every page and check every total, and raise if anything is damaged."""
        with self.reading() as sql:
            self._check_pages(sql)
            self.audit(sql)

    def audit(self, sql: sqlite3.Connection, key: str | None = None) -> None:
        """Raise if a player's record contradicts itself: everyone's, or the one with this key."""
        with self.decoding():
            if contradiction := find_contradiction(sql, key):
                raise _damage(self.path, contradiction)

    def close(self) -> None:
        self.connection.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def explaining_errors(self) -> AbstractContextManager[None]:
        return explaining_errors(self.path)

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report stored text that makes no sense as damage."""
        try:
            yield
        except StorageError:
            raise
        except NONSENSE as error:
            raise _damage(self.path, "something that is saved in it makes no sense") from error

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self.explaining_errors(), self.connection:
            self.connection.execute(begin)
            yield self.connection

    def _prepare(self, *, check: bool) -> None:
        with self.reading() as sql:
            is_old = self._version(sql) < len(schema.MIGRATIONS)
            if check or is_old:
                self._check_pages(sql)
        if is_old:
            self._upgrade()
        elif check:
            with self.reading() as sql:
                self.audit(sql)

    def _upgrade(self) -> None:
        """An old file that cannot be written can still be read, through an upgraded copy."""
        try:
            self._migrate()
        except StorageError as error:
            if isinstance(error, DamageError):
                raise
            self.connection = _in_memory(self.connection)
            self._migrate()
            self._unwritable = error

    def _migrate(self) -> None:
        with self.writing() as sql:
            # Another game may have migrated the file since it was read.
            schema.migrate(sql, self._version(sql))
            self.audit(sql)

    def _check_pages(self, sql: sqlite3.Connection) -> None:
        if sql.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise _damage(self.path, _BAD_PAGES)

    def _version(self, sql: sqlite3.Connection) -> int:
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.MIGRATIONS):
            raise _error(self.path, "comes from a newer version of this game. Upgrade to open it")
        is_empty = version == 0 and not sql.execute("SELECT 1 FROM sqlite_master").fetchone()
        is_ours = sql.execute("PRAGMA application_id").fetchone()[0] in (0, schema.APPLICATION_ID)
        if not is_ours or not (is_empty or version > 0):
            raise _error(self.path, "belongs to another program. Move it aside to start afresh")
        return version


def connect(path: Path | None, mode: str = "rwc") -> sqlite3.Connection:
    """With no path, the database is in memory."""
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:",
        timeout=WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    with closing(source):
        copy = connect(None)
        source.backup(copy)
    return copy
