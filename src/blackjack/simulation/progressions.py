"""Betting systems that go by the net of the last round, on all spots together.

Both engines run this code, so it is plain enough for Numba to compile.
"""

from typing import Final, Literal, TypeAlias, get_args

from blackjack.game.errors import InputError, quoted, suggest

Progression: TypeAlias = Literal["martingale", "paroli", "dalembert", "oscar"]

PROGRESSIONS: Final[tuple[Progression, ...]] = get_args(Progression)
CODES: Final = {name: code for code, name in enumerate((None, *PROGRESSIONS))}
_MARTINGALE, _PAROLI, _DALEMBERT = CODES["martingale"], CODES["paroli"], CODES["dalembert"]


def read_progression(name: object) -> Progression:
    plain = "".join(filter(str.isalpha, str(name).lower())).replace("oscarsgrind", "oscar")
    for progression in PROGRESSIONS:
        if isinstance(name, str) and plain == progression:
            return progression
    raise InputError(f"There is no progression {quoted(name)}. {suggest(str(name), PROGRESSIONS)}")


def next_bet(
    code: int, unit: int, max_bet: int, spots: int, bet: int, net: int, series: int
) -> tuple[int, int]:
    """Return the bet on each spot after a win or a loss, and the new `series`.

    `series` starts at 0. It is Paroli's wins in a row, or the net of Oscar's series so far.
    """
    if code == _MARTINGALE:  # double after each loss
        wanted = unit if net > 0 else 2 * bet
    elif code == _PAROLI:  # double after each win, until the third in a row
        series = (series + 1) % 3 if net > 0 else 0
        wanted = 2 * bet if series else unit
    elif code == _DALEMBERT:  # a unit more after each loss, and a unit less after each win
        wanted = bet - unit if net > 0 else bet + unit
    elif series + net >= unit:  # Oscar's series ends when it is a unit up
        wanted, series = unit, 0
    else:  # until then it is a unit more after each win, but no more than would end it
        series += net
        needed = -((series - unit) // spots)  # up to the next cent
        wanted = min(bet + unit, needed) if net > 0 else bet
    return min(max(wanted, unit), max_bet), series
