"""Plays a plan in the kernel, or plays a bot's rounds again to weigh their luck."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.simulation.kernel import loop
from blackjack.simulation.kernel.records import JOB, LANE, zeros
from blackjack.simulation.kernel.tables import build_tables
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.visits import COUNTS, ROUNDS, SUMS, Played, Visits, blank

_LANES: Final = 4
_ENDLESS: Final = 2**62


def play(
    scenario: Scenario,
    work: Visits,
    script: Sequence[int] = (),
    lanes: NDArray[np.void] | None = None,
) -> Played:
    """Play the visits. A bot needs the `script` of its rounds. Pass `lanes` to see the cards."""
    (tables, values, outcomes), played = build_tables(scenario), blank(work)
    job = zeros(JOB, 1)[0]
    job["key"], job["first_visit"] = work.key, work.numbers.start
    job["shoes"], job["rounds"] = work.shoes, work.rounds
    job["bankroll"] = _ENDLESS if work.bankroll is None else work.bankroll
    if lanes is None:
        lanes = zeros(LANE, _LANES if tables["is_quick"] else 1)
    lines = np.array(script, np.int64)
    loop.play(tables, values, job, lanes, lines, played.visits, played.luck, played.paths)

    for count in COUNTS if scenario.counting else [0]:
        by_batch = job["by_count"][COUNTS.index(count), :, : len(SUMS)]
        if by_batch[:, ROUNDS].any():
            played.by_count[count] = by_batch.copy()
    hands = job["endings"].tolist()
    for (ending, dealer), outcome in outcomes.items():
        played.outcomes[outcome] += hands[ending][dealer]
    return played
