"""The moves, and the kinds of question that they answer."""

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


class Decision(StrEnum):
    """How to play a hand, or whether to take an offer that comes before the play."""

    PLAY = "play"
    INSURANCE = "insurance"
    EARLY_SURRENDER = "early surrender"


INSURANCE_ACTIONS: Final = (Action.INSURE, Action.DECLINE)
EARLY_SURRENDER_ACTIONS: Final = (Action.SURRENDER, Action.DECLINE)
