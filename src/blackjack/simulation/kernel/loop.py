"""Plays sessions. Each lookup waits for the last, so several go on side by side, in *lanes*."""

import numpy as np
from numpy import float64, int64
from numpy.typing import NDArray

from blackjack.simulation.kernel import betting
from blackjack.simulation.kernel.jit import entry, inlined
from blackjack.simulation.kernel.pointers import pointer_to
from blackjack.simulation.kernel.records import MOST_CARDS, Extras, Record, Whole
from blackjack.simulation.kernel.rounds import any_round, quick_round
from blackjack.simulation.kernel.shuffling import new_shoe, shuffle_on, shuffle_on_from, stream
from blackjack.simulation.sessions import BATCHES, LEFT, NET, ROUNDS, STAKED


@inlined
def _can_stay(tables: Record, job: Record, lane: Record) -> bool:
    if lane.played == job.rounds or lane.bankroll < tables.least_stake:
        return False
    return bool(lane.shoes < job.shoes or lane.start < tables.cut)


@inlined
def _quick_until(tables: Record, conditions: Record | None, job: Record, lane: Record) -> Whole:
    """Return the place before which no round can end the shoe, the session or the money."""
    rounds = min(job.rounds - lane.played, MOST_CARDS)
    if lane.bankroll < tables.quick_risk * rounds:
        rounds = lane.bankroll // tables.quick_risk
    last = tables.cut if conditions is None else shuffle_on_from(tables, lane)
    return min(last, lane.start + 3 * rounds)  # a round takes three cards or more


@inlined
def _leaves(tables: Record, conditions: Record, job: Record, lane: Record) -> bool:
    """End the shoe if the player leaves it now, and return whether they do."""
    if not betting.leaves(conditions, lane, betting.count_for_bet(tables, conditions, lane)):
        return False
    job.by_count[lane.count, lane.batch, LEFT] += 1
    lane.start = tables.cut
    return True


@inlined
def _begin_session(tables: Record, job: Record, lane: Record, sessions: int) -> None:
    """Begin the batch's next session, which keeps its sums in the cache. A bot's go in order."""
    lane.session, lane.batch = job.next_session, (job.first_session + job.next_session) % BATCHES
    lane.session_key = stream(job.key, job.first_session + lane.session)
    job.next_session += 1 if tables.is_bot else BATCHES
    if job.next_session >= sessions:
        job.next_session = lane.session % BATCHES + 1
    lane.bankroll, lane.wanted = job.bankroll, tables.unit
    lane.played = lane.staked = lane.series = lane.luck = 0
    job.begun += 1


@inlined
def _end_session(
    job: Record, lane: Record, sessions: NDArray[int64], luck: NDArray[float64]
) -> None:
    sessions[ROUNDS, lane.session] = lane.played
    sessions[NET, lane.session] = lane.bankroll - job.bankroll
    sessions[STAKED, lane.session] = lane.staked
    luck[lane.session] = lane.luck
    job.ended += 1
    lane.shoes = lane.quick_until = 0


@inlined
def _play(
    tables: Record,
    value_sets: Record,
    extras: Extras,
    conditions: Record | None,
    job: Record,
    lanes: NDArray[np.void],
    script: NDArray[int64],
    sessions: NDArray[int64],
    luck: NDArray[float64],
    paths: NDArray[int64],
) -> None:
    while job.ended < len(luck):
        for index in range(len(lanes)):
            lane = pointer_to(lanes[index])
            is_played = lane.start < lane.quick_until and quick_round(
                tables, value_sets, extras, conditions, job, lane
            )
            if is_played and tables.cut > 1:  # or else every turn is alike: a round, then a shuffle
                continue
            if not lane.shoes:
                if job.begun == len(luck):
                    continue
                _begin_session(tables, job, lane, len(luck))
            elif not _can_stay(tables, job, lane):
                _end_session(job, lane, sessions, luck)
                continue

            if not lane.shoes or lane.start >= tables.cut:
                new_shoe(tables, value_sets[0], extras, conditions, lane)
            elif conditions is not None and _leaves(tables, conditions, job, lane):
                continue
            elif conditions is not None and lane.start >= shuffle_on_from(tables, lane):
                shuffle_on(tables, value_sets[0], extras, conditions, lane)
            elif tables.is_bot and job.line == len(script):
                return  # the dealer played fewer rounds, as the caller will see
            else:  # one call of `any_round` serves both, as each is compiled in full
                next_line = 0
                if tables.is_bot:
                    next_line = betting.read_script(tables, lane, script, job.line)
                else:
                    betting.place_bets(tables, conditions, lane)
                if any_round(tables, value_sets, extras, conditions, job, lane):
                    job.line = next_line

            if len(paths) and lane.played:
                point = (lane.played * paths.shape[1] - 1) // job.rounds
                paths[lane.session, point] = lane.bankroll - job.bankroll
            elif tables.is_quick and not len(paths):
                lane.quick_until = _quick_until(tables, conditions, job, lane)


@entry
def play(
    tables: Record,
    value_sets: NDArray[np.void],
    extras: Extras,
    conditions: Record | None,
    job: Record,
    lanes: NDArray[np.void],
    script: NDArray[int64],
    sessions: NDArray[int64],
    luck: NDArray[float64],
    paths: NDArray[int64],
) -> None:
    """Fill in the last three, as `Played` describes them. A bot's `script` needs a single lane."""
    given = (
        pointer_to(tables),
        pointer_to(value_sets),
        extras,
        pointer_to(conditions),
        pointer_to(job),
    )
    _play(*given, lanes, script, sessions, luck, paths)
