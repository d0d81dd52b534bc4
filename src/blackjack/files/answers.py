"""What a user's game or side bet may answer, by the return type of the method that it overrides.

Each reader returns the answer in the form that the game needs, or raises `WrongAnswerError`.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, Final, TypeAlias

from blackjack.game.cards import Card
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.moves import Move
from blackjack.game.offers import Offer, Peek
from blackjack.game.side_bet import MOST_PAYS, SideBet
from blackjack.game.variant import Facing
from blackjack.game.verdict import Outcome, Verdict

Reader: TypeAlias = Callable[[Any, Any], Any]
"""It is given the object that was asked, and its answer."""

_A_VERDICT: Final = 'a Verdict, such as Verdict(Outcome.WIN, "my-rule", "wins by my rule")'
_SEQUENCES: Final = (tuple, list)
_WINS: Final = (Outcome.WIN, Outcome.BLACKJACK)


class WrongAnswerError(Exception):
    """Its message says what the answer must be."""


def _yes_or_no(_: object, answer: object) -> bool:
    if answer not in (True, False):
        raise WrongAnswerError("True or False")
    return bool(answer)


def _verdict(_: object, answer: object) -> Verdict:
    if not isinstance(answer, Verdict):
        raise WrongAnswerError(_A_VERDICT)
    outcome, reason, story, pays = answer
    if not (isinstance(outcome, Outcome) and isinstance(reason, str) and isinstance(story, str)):
        raise WrongAnswerError(_A_VERDICT)
    if pays is not None:
        least = 0 if outcome in _WINS else -1
        most = MOST_PAYS if outcome in (*_WINS, Outcome.PUSH) else 0
        if not _is_number(pays, least, most):
            what = f"a number from {least} to {most:,} for Outcome.{outcome.name}"
            raise WrongAnswerError(f"a Verdict whose `pays` is what a stake of 1 wins: {what}")
    return answer


def _is_number(value: object, least: Decimal | int, most: int = MOST_PAYS) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return False
    return Decimal(value).is_finite() and least <= value <= most


def _amount(answer: object, least: Decimal | int) -> Decimal:
    if not _is_number(answer, least):
        raise WrongAnswerError(f"a number from {least} to {MOST_PAYS:,}")
    return Decimal(str(answer))


def _winnings(asked: object, answer: object) -> Decimal:
    """Nothing can lose more than was staked on it."""
    return _amount(answer, -asked.stake if isinstance(asked, Offer) else -1)


def _count(_: object, answer: object) -> int:
    if type(answer) is not int or answer < 0:
        raise WrongAnswerError("a whole number, 0 or more")
    return answer


def _one(kind: type, what: str) -> Reader:
    def read(_: object, answer: object) -> object:
        if not isinstance(answer, kind):
            raise WrongAnswerError(what)
        return answer

    return read


def _several(kind: Any, what: str, least: int = 0, most: int = 10_000) -> Reader:
    def read(_: object, answer: object) -> tuple[Any, ...]:
        if not isinstance(answer, _SEQUENCES) or not least <= len(answer) <= most:
            raise WrongAnswerError(what)
        for each in answer:
            if not isinstance(each, kind):
                raise WrongAnswerError(what)
        return tuple(answer)

    return read


def _or_none(read: Reader) -> Reader:
    return lambda asked, answer: None if answer is None else read(asked, answer)


def _hands(_: object, answer: object) -> tuple[HandInPlay, ...]:
    """The compiler's stand-ins must pass too, so any object with a hand's `changed` will do."""
    hands = tuple(answer) if isinstance(answer, _SEQUENCES) else ()
    if not hands or not all(hasattr(type(hand), "changed") for hand in hands):
        raise WrongAnswerError("a tuple of hands, such as (hand.changed(stake=2),)")
    return hands


def _fits(side_bet: SideBet, answer: object) -> tuple[bool, ...]:
    count = len(side_bet.categories)
    if not isinstance(answer, _SEQUENCES) or len(answer) != count or None in answer:
        raise WrongAnswerError(f"a tuple with True or False for each of its {count} categories")
    return tuple(answer)


def _hits(side_bet: SideBet, answer: object) -> tuple[int, ...]:
    places = range(len(side_bet.categories))
    if isinstance(answer, _SEQUENCES) and all(type(n) is int and n in places for n in answer):
        return tuple(answer)
    raise WrongAnswerError(f"a tuple of places in its categories, from 0 to {places[-1]}")


READERS: Final[dict[object, Reader]] = {
    bool: _yes_or_no,
    int: _count,
    str: _one(str, "text"),
    Decimal: _winnings,
    Decimal | None: _or_none(lambda _, answer: _amount(answer, 0)),
    Verdict: _verdict,
    Verdict | None: _or_none(_verdict),
    Offer | None: _or_none(_one(Offer, "an Offer, or None")),
    tuple[Card, ...]: _several(Card, "a tuple of one card or more", least=1),
    tuple[Facing, Facing]: _several(Facing, "two facings, such as (Facing.UP, Facing.DOWN)", 2, 2),
    tuple[Move, ...]: _several(Move, "a tuple of moves from blackjack.variants, as (HIT, STAND)"),
    tuple[Offer | Peek, ...]: _several(Offer | Peek, "a tuple of offers and peeks"),
    tuple[HandInPlay, ...]: _hands,
    tuple[bool, ...]: _fits,
    tuple[int, ...]: _hits,
}
