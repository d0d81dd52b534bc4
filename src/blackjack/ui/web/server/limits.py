"""How much one server takes. Whatever goes beyond is refused at once."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True, kw_only=True, slots=True)
class ServerLimits:
    message_bytes: int = 4096
    messages_a_second: float = 20
    messages_at_once: int = 60
    guest_pages: int = 64  # the host's are not counted, so guests cannot shut the host out
    pages_each: int = 8
    connections: int = 256  # of every kind, those that have shown no link too
    silent_seconds: float = 10  # for a connection that asks for nothing
    unsent_messages: int = 100  # to one page; then it is sent the present instead


class Allowance:
    """A token bucket: `at_once` to begin with, and `a_second` more as time passes."""

    def __init__(self, a_second: float, at_once: int, clock: Callable[[], float] = monotonic):
        self._a_second = a_second
        self._at_once = at_once
        self._clock = clock
        self._left = float(at_once)
        self._counted_at = clock()

    def take(self) -> bool:
        now = self._clock()
        self._left = min(self._at_once, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
