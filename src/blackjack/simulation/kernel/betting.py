"""What goes on the table: by the count, by a progression, or as a bot's script says.

A progression goes by the net of the last round, on all spots together. A push changes nothing.
"""

from typing import Final

from numpy import int64, uint64
from numpy.typing import NDArray

from blackjack.simulation.inputs import PROGRESSIONS
from blackjack.simulation.kernel.jit import called, inlined
from blackjack.simulation.kernel.records import Record

PROGRESSION_CODES: Final = {name: code for code, name in enumerate((None, *PROGRESSIONS))}
_MARTINGALE: Final = PROGRESSION_CODES["martingale"]
_PAROLI: Final = PROGRESSION_CODES["paroli"]
_DALEMBERT: Final = PROGRESSION_CODES["dalembert"]


@inlined
def place_bets(tables: Record, lane: Record) -> None:
    """A short bankroll plays fewer spots, and at the last one spot with all that is left."""
    count = lane.count = tables.count_at[lane.marks[uint64(lane.start)] if tables.counts else 0]
    bet, spots = lane.wanted if tables.progression else tables.bets[count], tables.spots[count]
    if bet * spots > lane.bankroll:
        bet, spots = min(bet, lane.bankroll), max(1, lane.bankroll // bet)
    lane.bet, lane.spots, lane.seats = bet, spots, spots + tables.others
    lane.spare = lane.bankroll - bet * spots


@called
def read_script(tables: Record, lane: Record, script: NDArray[int64], line: int) -> int:
    """Take a bot's round from `line`, and return where its next begins.

    A round is the bet on each spot, the spots, the money left, how many answers, and those.
    """
    lane.bet, lane.spots, lane.spare = script[line], script[line + 1], script[line + 2]
    lane.count = tables.count_at[lane.marks[lane.start]]
    lane.seats, lane.told = max(lane.spots, 1) + tables.others, 0
    for answer in range(script[line + 3]):
        lane.answers[answer] = script[line + 4 + answer]
    return int(line + 4 + script[line + 3])


@inlined
def _martingale(lane: Record, unit: int, net: int) -> int:
    """Double after each loss, and go back to one unit after a win."""
    return int(unit if net > 0 else 2 * lane.bet)


@inlined
def _paroli(lane: Record, unit: int, net: int) -> int:
    """Double after each win, and go back to one unit after a loss or the third win in a row."""
    lane.streak = (lane.streak + 1) % 3 if net > 0 else 0
    return int(2 * lane.bet if lane.streak else unit)


@inlined
def _dalembert(lane: Record, unit: int, net: int) -> int:
    """A unit more after each loss, and a unit less after each win."""
    return int(lane.bet - unit if net > 0 else lane.bet + unit)


@inlined
def _oscar(lane: Record, unit: int, net: int, spots: int) -> int:
    """A unit more after each win, but no more than would end the series a unit up. Then restart."""
    lane.series += net
    if lane.series >= unit:
        lane.series = 0
        return unit
    needed = -((lane.series - unit) // spots)  # on each spot, up to the next cent
    return int(min(lane.bet + unit, needed) if net > 0 else lane.bet)


@called
def follow_progression(tables: Record, lane: Record, net: int) -> None:
    """Set the next bet after a win or a loss: at least a unit, and at most the table's limit."""
    if tables.progression == _MARTINGALE:
        wanted = _martingale(lane, tables.unit, net)
    elif tables.progression == _PAROLI:
        wanted = _paroli(lane, tables.unit, net)
    elif tables.progression == _DALEMBERT:
        wanted = _dalembert(lane, tables.unit, net)
    else:
        wanted = _oscar(lane, tables.unit, net, tables.spots[lane.count])
    lane.wanted = min(max(wanted, tables.unit), tables.max_bet)
