"""The moves, and which of them a hand may make."""

from enum import StrEnum
from typing import Final


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE_ACTIONS: Final = (Action.INSURE, Action.DECLINE)
