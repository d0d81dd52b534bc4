"""A count of rounds won, lost and pushed."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    pushes: int = 0

    @property
    def rounds(self) -> int:
        return sum(self)

    def after(self, net: Decimal) -> Tally:
        """Return the tally with one more round, which goes by what all its hands come to."""
        return Tally(self.wins + (net > 0), self.losses + (net < 0), self.pushes + (net == 0))

    def __str__(self) -> str:
        return f"{self.wins:,} won, {self.losses:,} lost, {self.pushes:,} pushed"
