"""How stored text names a game or a side bet. Reading it never runs a user's file.

One whose code is not at hand reads back as an `UnloadedGame` or an `UnloadedSideBet`.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from decimal import ROUND_CEILING, Context, Decimal
from functools import lru_cache
from typing import Any, ClassVar, Final, NoReturn

from blackjack.game.errors import InputError
from blackjack.game.options import write_value
from blackjack.game.record import RoundRecord
from blackjack.game.results import SideBetResult
from blackjack.game.side_bet import Deal, SideBet
from blackjack.game.variant import Variant
from blackjack.variants import as_rules, is_built_in
from blackjack.variants.graph import UnmodelledRuleError
from blackjack.variants.side_bets.kinds import SIDE_BETS
from blackjack.variants.side_bets.notation import read_side_bet
from blackjack.variants.wording import placard

FIRST_GAME: Final = ["casino", 1]
"""It is the game of whatever was stored before games had names."""

_DESCRIBED: Final = ("title", "placard", "needs_bets", "most_hands", "changes")


class NotLoadedError(InputError):
    """The code that stored text names is not at hand. The message is a clause that says why."""


class UnloadedGame(Variant):
    """It has enough of a game to name it and to draw its felt. It cannot be played or analysed."""

    text: ClassVar[str]  # its shorthand
    changes: ClassVar[dict[str, str] | None]  # to a user's class; None for a built-in game

    @classmethod
    def write(cls, settings: object) -> str:
        return cls.text

    def check(self) -> None:
        pass

    def _refuse(self, *_: object, **_named: object) -> NoReturn:
        raise UnmodelledRuleError(f"the code of {self.name} is not loaded")

    moves = dealer_hits = verdict = _refuse


class UnloadedSideBet(SideBet):
    """It knows its name and its pays, and in a finished round what it paid."""

    paid: ClassVar[SideBetResult]

    def hits(self, deal: Deal) -> tuple[int, ...]:
        return tuple(map(self.categories.index, self.paid.categories))

    def winnings(self, deal: Deal) -> Decimal:
        return Context(prec=20, rounding=ROUND_CEILING).divide(self.paid.net, self.paid.bet)

    def turns_on_natural(self, *_: object, **_named: object) -> bool:
        return True  # it may have, so the result is not shown early

    def having_paid(self, result: SideBetResult) -> SideBet:
        kind = type(self.name, (type(self),), {"paid": result})
        return kind(self.pays)  # type: ignore[no-any-return]


def write_rules(rules: Variant) -> dict[str, Any]:
    """Return the keys that name these rules in a stored JSON object."""
    game = write_game(rules)
    return {"rules": str(rules)} | ({} if game == FIRST_GAME else {"game": game})


def write_game(rules: Variant) -> list[Any]:
    """Return the game's name and version and, if it is a user's, what a screen needs of it."""
    return [rules.name, rules.version, *([] if is_built_in(rules) else [_describe(rules)])]


def read_rules(stored: dict[str, Any]) -> Variant:
    return rules_of(stored["rules"], json.dumps(stored.get("game", FIRST_GAME)))


@lru_cache(maxsize=256)
def rules_of(text: str, game: str) -> Variant:
    """Return the rules with this shorthand, of the game that this JSON names."""
    name, version, *described = json.loads(game)
    if described:
        return _unloaded_game(name, version, text, described[0])
    rules = as_rules(text)
    if rules.name != name:
        raise ValueError("The rules are another game's.")
    if rules.version == version:
        return rules
    return _unloaded_game(name, version, text, _describe(rules) | {"changes": None})


def loaded_rules(rules: Variant, named: Variant | None) -> Variant:
    """Return rules that can be played. `named` are those that the user has asked for this time."""
    if not isinstance(rules, UnloadedGame):
        return rules
    if rules.changes is None:
        raise NotLoadedError(f"this release plays {rules.name} by other rules")
    game = type(_same_code(rules, [named] if named and not is_built_in(named) else [], "--rules"))
    return game(**rules.changes)  # type: ignore[no-any-return]


def write_side_bet(side_bet: SideBet) -> str | list[Any]:
    if type(side_bet) in SIDE_BETS.values():
        return str(side_bet)
    return [side_bet.name, side_bet.version, side_bet.categories, list(map(str, side_bet.pays))]


def stored_side_bet(stored: str | list[Any]) -> SideBet:
    if isinstance(stored, str):
        return read_side_bet(stored)
    name, version, categories, pays = stored
    kind = type(name, (UnloadedSideBet,), {"version": version, "categories": tuple(categories)})
    return kind(pays)  # type: ignore[no-any-return]


def loaded_side_bet(side_bet: SideBet, named: Iterable[SideBet]) -> SideBet:
    """Return a side bet that can be played, as `loaded_rules` does for rules."""
    if not isinstance(side_bet, UnloadedSideBet):
        return side_bet
    own = [each for each in named if type(each) not in SIDE_BETS.values()]
    return type(_same_code(side_bet, own, "--side-bet"))(side_bet.pays)  # type: ignore[no-any-return]


def needs_code(record: RoundRecord) -> bool:
    """Return whether the round can be dealt again only with code that stored text cannot bring."""
    side_bets = {type(wager.side_bet) for stake in record.stakes for wager in stake.side}
    return not is_built_in(record.rules) or not side_bets <= set(SIDE_BETS.values())


def _same_code(stored: Variant | SideBet, named: list[Any], option: str) -> Any:
    for each in named:
        if each.name == stored.name:
            if each.version != stored.version:
                raise NotLoadedError(f"the file of {stored.name} has changed")
            return each
    raise NotLoadedError(f"the file of {stored.name} was not named with {option}")


def _describe(rules: Variant) -> dict[str, Any]:
    usual = rules.defaults()
    kept = (
        key for key in rules.options if key in Variant.options or getattr(rules, key) != usual[key]
    )
    return {
        "title": rules.title,
        "placard": placard(rules),
        "needs_bets": rules.needs_bets,
        "most_hands": rules.most_hands,
        "changes": {key: write_value(getattr(rules, key)) for key in kept},
    }


def _unloaded_game(name: str, version: object, text: str, described: dict[str, Any]) -> Variant:
    """Whatever the description leaves out is as in the classic game."""
    body: dict[str, Any] = {"version": version, "text": text, "changes": {}}
    body |= {key: described[key] for key in _DESCRIBED if key in described}
    if lines := body.pop("placard", None):
        body |= {"headline": str(lines[0]), "placard": tuple(map(str, lines[1:]))}
    for key, row in Variant.options.items():
        with suppress(InputError, KeyError):  # a user's row may take values that this one does not
            body[key] = row.value_of((body["changes"] or {})[key])
    return type(name, (UnloadedGame,), body)()  # type: ignore[no-any-return]
