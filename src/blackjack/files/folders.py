"""The folders for saved data and caches. `BLACKJACK_HOME` moves both."""

import os
from pathlib import Path

import platformdirs

from blackjack.game.errors import InputError, quoted

_APP_NAME = "blackjack-lab"


def user_path(path: str | os.PathLike[str]) -> Path:
    """Return a path that a user typed. As in a shell, `~name` stays if there is no such user."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"{quoted(path)} is not the path of a file.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser would raise)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(_APP_NAME, appauthor=False)


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP_NAME, appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("BLACKJACK_HOME")
    return user_path(home).absolute() if home else None
