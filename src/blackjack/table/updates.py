"""What a table tells its screens, in order. All of it is on disk by the time that it is told."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias

from blackjack.game.record import Frame
from blackjack.game.results import RoundResult
from blackjack.training.advice import Grade
from blackjack.training.betting import BetGrade
from blackjack.training.counts import CountCheck


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """The frames of the deal follow."""

    number: int
    is_resumed: bool = False
    sitting_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundEnded:
    number: int
    result: RoundResult


@dataclass(frozen=True, slots=True)
class MadeTwentyOne:
    """It follows the frame of the card that made it."""

    name: str
    seat: int
    hand: int
    is_natural: bool


@dataclass(frozen=True, slots=True)
class MadeCharlie:
    """It too follows the frame of its card. Only a dealer's natural can beat the hand now."""

    name: str
    seat: int
    hand: int
    cards: int


@dataclass(frozen=True, slots=True)
class OnStreak:
    name: str
    wins: int  # rounds in a row; a push neither counts nor ends it


class Change(Enum):
    JOINED = auto()
    LEFT = auto()
    WENT_BROKE = auto()  # and so left
    WENT_AWAY = auto()  # the chart plays their hands, and they sit later rounds out
    CAME_BACK = auto()


@dataclass(frozen=True, slots=True)
class SeatChanged:
    name: str
    change: Change


@dataclass(frozen=True, slots=True)
class Rebought:
    name: str
    amount: Decimal


@dataclass(frozen=True, slots=True)
class Noted:
    """Something to say once, such as a bot's warning. It can name a file on this machine."""

    text: str


@dataclass(frozen=True)
class Graded:
    """The coach's word to one person, who asked for it. Reading `grade` can take a moment."""

    person: str
    work_out: Callable[[], Grade | BetGrade | CountCheck]

    @cached_property
    def grade(self) -> Grade | BetGrade | CountCheck:
        return self.work_out()


Update: TypeAlias = (
    Frame
    | RoundBegan
    | RoundEnded
    | MadeTwentyOne
    | MadeCharlie
    | OnStreak
    | SeatChanged
    | Rebought
    | Noted
    | Graded
)
