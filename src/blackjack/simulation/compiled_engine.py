"""Plays a plan in the kernel, or plays a bot's rounds again to weigh their luck."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.simulation.kernel import loop
from blackjack.simulation.kernel.records import JOB, LANE, zeros
from blackjack.simulation.kernel.tables import build_tables
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.sessions import BATCHES, COUNTS, ENDLESS, SUMS, Played, Sessions, blank

_LANES: Final = 4


def play(
    scenario: Scenario,
    work: Sessions,
    script: Sequence[int] = (),
    lanes: NDArray[np.void] | None = None,
) -> Played:
    """Play the sessions. A bot needs the `script` of its rounds. Pass `lanes` to see the cards."""
    (tables, values, extras, conditions, outcomes), played = build_tables(scenario), blank(work)
    job = zeros(JOB, 1)[0]
    job["key"], job["first_session"] = work.key, work.numbers.start
    job["shoes"], job["rounds"] = work.shoes, work.rounds
    job["bankroll"] = ENDLESS if work.bankroll is None else work.bankroll
    if lanes is None:
        # Only plain quick rounds gain from lanes. Longer ones would crowd the processor's cache.
        lanes = zeros(LANE, _LANES if tables["is_quick"] and not scenario.removes_luck else 1)
    lines = np.array(script, np.int64)
    results = played.sessions, played.luck, played.paths
    loop.play(tables, values, extras, conditions, job, lanes, lines, *results)

    for place in np.flatnonzero(job["met"]):
        played.by_count[COUNTS[place]] = job["by_count"][place, :BATCHES, : len(SUMS)].copy()
    for outcome, where in outcomes.items():
        played.outcomes[outcome] = int(job["endings"][where].sum())
    return played
