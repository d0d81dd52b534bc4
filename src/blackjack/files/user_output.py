"""Sends what a user's code prints to stderr, as stdout may be carrying JSON.

`contextlib.redirect_stdout` would take every other thread's output with it.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, Final

_in_user_code: Final = ContextVar("in_user_code", default=False)
_swapping: Final = threading.Lock()


class _Switch:
    """It replaces stdout while any such code runs, and picks the stream by who is writing."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.users = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if _in_user_code.get() else self.stream, name)


# Kept alive, as another thread may be half-way through printing to one that has been taken out.
_switch_for: Final = lru_cache(maxsize=8)(_Switch)


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Within the block, this thread alone prints to stderr."""
    with _swapping:
        stdout: Any = sys.stdout
        sys.stdout = switch = stdout if isinstance(stdout, _Switch) else _switch_for(stdout)
        switch.users += 1
    token = _in_user_code.set(True)
    try:
        yield
    finally:
        _in_user_code.reset(token)
        with _swapping:
            switch.users -= 1
            if not switch.users and sys.stdout is switch:
                sys.stdout = switch.stream
