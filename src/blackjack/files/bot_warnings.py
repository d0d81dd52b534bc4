"""The mistakes that people make in a first bot, each of which would play on wrongly in silence."""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import isfunction
from typing import Final

from blackjack.game.actions import Action
from blackjack.game.errors import quoted
from blackjack.game.player import Player

_HOOKS: Final = ("wants_to_hit", "decide", "bet", "take_card")


def odd_answer(answer: object) -> str | None:
    """Return a warning for an answer of `wants_to_hit` that is neither a yes, a no nor a move."""
    is_odd = answer is None or (isinstance(answer, str) and answer.lower() not in list(Action))
    if not is_odd:
        return None
    what = "None (is a return missing?)" if answer is None else quoted(answer)
    move = Action.HIT if answer else Action.STAND
    return f"returned {what}, which is taken as {move}. Return True or False."


def misspelt_methods(bot: type) -> Iterator[tuple[str, str]]:
    """Yield each unused method whose name is nearly one that the dealer calls, with a warning."""
    members = {name: each for kind in bot.__mro__[::-1] for name, each in vars(kind).items()}
    own = {
        name: each.__code__
        for name, each in members.items()
        if isfunction(each) and each is not getattr(Player, name, None)
    }
    used = {name for code in own.values() for name in code.co_names}
    missing = [hook for hook in _HOOKS if hook not in own]
    for name in own:
        if name not in _HOOKS and name not in used and not name.startswith("_"):
            for meant in get_close_matches(name.lower(), missing, n=1, cutoff=0.8):
                yield name, f"is never called by the dealer. Did you mean {meant}?"
