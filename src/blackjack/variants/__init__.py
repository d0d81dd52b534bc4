"""The list of games, and the parts from which another is written."""

from inspect import unwrap
from types import FunctionType
from typing import Final, TypeAlias

from blackjack.game.errors import InputError, quoted
from blackjack.game.moves import HIT, STAND
from blackjack.game.variant import Variant
from blackjack.variants.casino import Rules as Rules
from blackjack.variants.free_bet import FreeBet
from blackjack.variants.moves import DOUBLE, SPLIT, SURRENDER
from blackjack.variants.notation import PRESETS, Preset

__all__ = ["DOUBLE", "HIT", "SPLIT", "STAND", "SURRENDER", "FreeBet"]

GAMES: Final[tuple[type[Rules], ...]] = (Rules, FreeBet)

PRESETS.update({name: Preset(game, *each) for game in GAMES for name, each in game.presets.items()})

AnyRules: TypeAlias = Variant | type[Variant] | str
"""The forms in which the public functions take rules."""


def is_built_in(rules: Variant) -> bool:
    """Return whether it is one of the `GAMES`, whose shorthand alone reads back to equal rules."""
    return type(rules) in GAMES


def own_methods(rules: Variant) -> list[FunctionType]:
    """Return the methods that a user's game adds to the built-in ones, or overrides."""
    own = (game for game in type(rules).__mro__ if not any(issubclass(g, game) for g in GAMES))
    members = (each for game in own for name, each in vars(game).items() if name[:2] != "__")
    return [unwrap(each) for each in members if isinstance(each, FunctionType)]


def as_rules(rules: AnyRules) -> Variant:
    """Return the rules themselves, a game's class with its defaults, or what shorthand names."""
    if isinstance(rules, Variant):
        return rules
    if isinstance(rules, type) and issubclass(rules, Variant):
        return rules()
    if not isinstance(rules, str):
        raise InputError(
            'Rules are a Rules value, a preset or shorthand such as "6D H17", '
            f"not the {type(rules).__name__} {quoted(rules)}."
        )
    return Rules.parse(rules)
