"""The slips that people make in a first bot, each of which would play on wrongly in silence."""

import warnings
from collections.abc import Callable
from contextvars import ContextVar
from typing import Final

from blackjack.game.actions import Action
from blackjack.game.errors import quoted

_HOOKS: Final = ("wants_to_hit", "decide", "bet", "take_card")
_HIT, _STAND = Action.HIT, Action.STAND
_MOVES: Final = {action.value: action for action in Action}

listener: Final[ContextVar[Callable[[type, str, str], None] | None]] = ContextVar(
    "listener", default=None
)
"""While it is set, it gets each slip's class, method and message in place of a warning."""


class BotWarning(UserWarning):
    """A bot does something that its author probably did not mean. Each is given once a class."""


def move_from(bot: type, answer: object) -> Action:
    """What an answer of `wants_to_hit` means. One that names a move is that move."""
    if isinstance(answer, bool):
        return _HIT if answer else _STAND
    if isinstance(answer, str) and answer.lower() in _MOVES:
        return _MOVES[answer.lower()]
    move = _HIT if answer else _STAND
    if (answer is None or isinstance(answer, str)) and "_was_warned" not in vars(bot):
        bot._was_warned = True  # type: ignore[attr-defined]
        what = "None (is a return missing?)" if answer is None else quoted(answer)
        slip = f"returned {what}, which is taken as {move}. Return True or False."
        _warn(bot, "wants_to_hit", slip)
    return move


def check_method_names(bot: type) -> None:
    """Warn of a method that nothing calls, and whose name is nearly one that the dealer calls."""
    codes = {
        name: code for name, each in vars(bot).items() if (code := getattr(each, "__code__", None))
    }
    used = {name for code in codes.values() for name in code.co_names}
    for name in codes:
        if name in _HOOKS or name in used or name.startswith("_"):
            continue
        from difflib import get_close_matches  # slow to load, and most classes never get here

        missing = [hook for hook in _HOOKS if hook not in codes]
        for meant in get_close_matches(name.lower(), missing, n=1, cutoff=0.8):
            _warn(bot, name, f"is never called by the dealer. Did you mean {meant}?")


def _warn(bot: type, method: str, slip: str) -> None:
    message = f"{bot.__name__}.{method} {slip}"
    if listen := listener.get():
        listen(bot, method, message)
        return
    code = getattr(getattr(bot, method), "__code__", None)
    file, line = (code.co_filename, code.co_firstlineno) if code else (bot.__module__, 0)
    warnings.warn_explicit(message, BotWarning, file, line)
