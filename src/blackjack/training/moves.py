"""A move in words. `DECLINE` answers two questions, so each form takes the decision too."""

from typing import Final

from blackjack.game.actions import Action
from blackjack.variants.legacy import Decision

# To do it, having done it, and the doing of it.
_FORMS: Final = {
    Action.HIT: ("hit", "hit", "hitting"),
    Action.STAND: ("stand", "stood", "standing"),
    Action.DOUBLE: ("double", "doubled", "doubling"),
    Action.SPLIT: ("split", "split", "splitting"),
    Action.SURRENDER: ("surrender", "surrendered", "surrendering"),
    Action.INSURE: ("take insurance", "took insurance", "insuring"),
    Action.DECLINE: ("decline insurance", "declined insurance", "declining"),
}
_PLAYING_ON: Final = ("play on", "played on", "playing on")


def move_name(move: Action, decision: Decision = Decision.PLAY) -> str:
    return _forms(move, decision)[0]


def deed(move: Action, decision: Decision = Decision.PLAY) -> str:
    return _forms(move, decision)[1]


def doing(move: Action, decision: Decision = Decision.PLAY) -> str:
    return _forms(move, decision)[2]


def _forms(move: Action, decision: Decision) -> tuple[str, str, str]:
    is_playing_on = move is Action.DECLINE and decision is Decision.EARLY_SURRENDER
    return _PLAYING_ON if is_playing_on else _FORMS[move]
