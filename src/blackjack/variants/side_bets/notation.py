"""Side bets as people write them: `21+3`, or `perfect-pairs:30/10/5`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Final, TypeAlias

from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.side_bet import SideBet
from blackjack.variants.side_bets.kinds import SIDE_BETS

_PAY: Final = re.compile(r"[0-9]{1,6}(\.[0-9]{1,2})?")


AnySideBet: TypeAlias = SideBet | type[SideBet] | str


def as_side_bet(side_bet: AnySideBet) -> SideBet:
    """Return the side bet itself, a class with its usual pays, or the one that the text names."""
    if isinstance(side_bet, type):
        return side_bet()
    return side_bet if isinstance(side_bet, SideBet) else read_side_bet(side_bet)


def read_side_bet(text: str) -> SideBet:
    """Return one of the built-in side bets. No text makes this run a file."""
    written, colon, pays = text.partition(":")
    by_letters = {_letters(name): kind for name, kind in SIDE_BETS.items()}
    if _letters(written) not in by_letters:
        raise InputError(f"There is no side bet {quoted(written)}. {suggest(written, SIDE_BETS)}")
    kind = by_letters[_letters(written)]
    return read_pays(kind, pays) if colon else kind()


def read_pays(kind: type[SideBet], pays: str) -> SideBet:
    """Return the side bet with pays such as `30/10/5`."""
    words = [word.strip() for word in pays.split("/")]
    if len(words) != len(kind.categories):
        raise InputError(
            f"{kind.name} has {len(kind.categories)} pays, and {quoted(pays)} gives {len(words)}. "
            f"They are for {' / '.join(kind.categories)}, as in {kind()}."
        )
    for word in words:
        if not _PAY.fullmatch(word):
            raise InputError(
                f"A pay of {kind.name} is its odds to 1, from 0 to 999999, such as 25 or 2.5, "
                f"not {quoted(word)}."
            )
    return kind(tuple(map(Decimal, words)))


def read_side_bets(texts: Iterable[str]) -> tuple[SideBet, ...]:
    return distinct(map(read_side_bet, texts))


def distinct(side_bets: Iterable[SideBet]) -> tuple[SideBet, ...]:
    """Return a table's side bets, each with one pay table."""
    by_name: dict[str, SideBet] = {}
    for bet in side_bets:
        if by_name.setdefault(bet.name, bet) != bet:
            raise InputError(f"{bet.name} is given twice, with different pays. Keep one.")
    return tuple(by_name.values())


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).replace("plus", "+")
