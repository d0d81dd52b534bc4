"""What a server remembers, so that one that is killed comes back with the same links and seats."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_urlsafe
from typing import Any, Final

from blackjack.files.folders import data_folder
from blackjack.files.text import replacing
from blackjack.game.errors import InputError
from blackjack.storage.database import Database, StorageError
from blackjack.storage.locks import holding
from blackjack.strategy.counting import CountingSystem

FILE_NAME: Final = "browser.json"
_LOCK: Final = "\0server"  # which can be no player's name
_KEY_BYTES: Final = 16
_NAMES_KEPT: Final = 1000


def _new_key() -> str:
    return token_urlsafe(_KEY_BYTES)


@dataclass
class ServerState:
    host_key: str = field(default_factory=_new_key)
    guest_key: str = field(default_factory=_new_key)
    port: int = 0
    names: dict[str, str] = field(default_factory=dict)  # by visitor
    coaching: dict[str, dict[str, Any]] = field(default_factory=dict)  # by name
    command: dict[str, Any] = field(default_factory=dict)  # the table on the command line
    table: dict[str, Any] = field(default_factory=dict)  # the one that is open, if it is saved
    last_table: dict[str, Any] = field(default_factory=dict)


class SavedLinks:
    """The links, names and seats, kept in a file. With no `path`, nothing outlives the server."""

    def __init__(self, path: Path | None, warn: Callable[[str], None]) -> None:
        self.kept = (path and _read(path)) or ServerState()
        self._path = path
        self._warn = warn
        self._written = ""

    def change_links(self) -> None:
        """Make new links. The old ones stop working, and guests are strangers again."""
        kept = self.kept
        kept.host_key, kept.guest_key = _new_key(), _new_key()
        kept.names = {"host": kept.names["host"]} if "host" in kept.names else {}

    def save(self) -> None:
        if self._path is None or (text := json.dumps(asdict(self.kept))) == self._written:
            return
        self._written = text
        try:
            self._path.touch(0o600)  # it holds the links
            with replacing(self._path) as draft:
                draft.write_text(text, encoding="utf-8")
        except (OSError, InputError):
            self._warn(f"{self._path} cannot be written, so links and seats will not be kept.")
            self._path = None


@contextmanager
def open_saved_links(*, is_kept: bool, warn: Callable[[str], None]) -> Iterator[SavedLinks]:
    """Yield the saved links, or new ones if another server is using those."""
    with ExitStack() as stack:
        path = data_folder() / FILE_NAME if is_kept else None
        if path:
            with Database() as database:
                try:
                    stack.enter_context(holding(database, _LOCK))
                except StorageError:
                    warn(
                        "Another server is running, so these links last only until this one stops."
                    )
                    path = None
        yield SavedLinks(path, warn)


def _read(path: Path) -> ServerState | None:
    """Return what the file holds, or None if it makes no sense. None of it is a user's work."""
    with suppress(OSError, ValueError, TypeError, LookupError):
        kept, blank = ServerState(**json.loads(path.read_bytes())), ServerState()
        is_sound = (
            all(type(value) is type(vars(blank)[name]) for name, value in vars(kept).items())
            and all(isinstance(name, str) for name in kept.names.values())
            and all(CountingSystem.parse(own["system"]) for own in kept.coaching.values())
            and len({kept.host_key, kept.guest_key}) == 2
            and min(len(kept.host_key), len(kept.guest_key)) >= len(blank.host_key)
            and kept.port in range(2**16)
        )
        if is_sound:
            kept.names = dict(list(kept.names.items())[-_NAMES_KEPT:])
            return kept
    return None
