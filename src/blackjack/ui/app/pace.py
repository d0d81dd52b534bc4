"""How fast the cards are dealt."""

from __future__ import annotations

from enum import Enum


class Pace(Enum):
    """The value is the length of a beat in seconds."""

    SLOW = 0.7
    NORMAL = 0.3
    FAST = 0.12
    INSTANT = 0.0

    @property
    def next(self) -> Pace:
        paces = list(Pace)
        return paces[(paces.index(self) + 1) % len(paces)]

    def __str__(self) -> str:
        return self.name.lower()
