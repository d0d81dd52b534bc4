"""Plays a chart, with or without counting, in the kernel."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.simulation import kernel
from blackjack.simulation.records import JOB, LANE, PAYOUTS
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.tables import build_tables
from blackjack.simulation.visits import Played, Visits, blank

_LANES: Final = 4
_ENDLESS: Final = 2**62


def play(setup: Scenario, work: Visits, lanes: NDArray[np.void] | None = None) -> Played:
    """Play the visits. Pass `lanes` to see where the cards were left."""
    tables, played = build_tables(setup), blank(work)
    job = np.zeros(1, JOB)[0]
    job["key"], job["first_visit"] = work.key, work.numbers.start
    job["shoes"], job["rounds"] = work.shoes, work.rounds
    job["bankroll"] = _ENDLESS if work.bankroll is None else work.bankroll
    lanes = np.zeros(_LANES, LANE) if lanes is None else lanes
    kernel.play(tables.record, job, lanes, played.visits, played.paths)

    bets, results = tables.record["bets"].tolist(), job["results"]
    cells = np.argwhere(results).tolist()
    for (count, payout), rounds in zip(cells, results[results > 0].tolist(), strict=True):
        bet, net = bets[count], bets[count] * PAYOUTS[payout] // 10
        row = np.array([1, net, bet, net, bet > 0, net**2, bet**2], float)
        played.by_count[work.numbers.start % 128, count] += rounds * row
    hands = job["endings"].tolist()
    for (ending, dealer), outcome in tables.outcomes.items():
        played.outcomes[outcome] += hands[ending][dealer]
    return played
