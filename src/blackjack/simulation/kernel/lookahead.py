"""Joins the kernel's single steps into runs, which play a hand two cards ahead."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.records import COLUMNS, DEALER_STATES, RICH, UNFINISHED, Record

Steps: TypeAlias = NDArray[np.int64]


class _Rows:
    """Fills a table, with equal rows stored once so that they stay in the processor's cache."""

    def __init__(self, table: NDArray[np.integer]) -> None:
        self._table = table
        self._places: dict[bytes, int] = {}

    def keep(self, row: Steps) -> int:
        place = self._places.setdefault(row.astype(np.uint16).tobytes(), len(self._places))
        self._table[place] = row
        return place


def step(states: ArrayLike, cards_taken: int) -> Steps:
    return 4 * np.asarray(states, np.int64) + cards_taken


def staying(states: int) -> Steps:
    """Steps, by state and card, that take no card and change nothing."""
    return step(np.arange(states), 0).repeat(10).reshape(states, 10)


def run(first: Steps, then: Steps) -> Steps:
    """One step of `first` and one of `then`, as a step for each row of `first` and two cards."""
    state, taken = np.divmod(first, 4)
    state, taken = np.divmod(then[state] + taken[..., None], 4)
    last = then[state, 0]  # standing takes no card, so it can follow the second in the same run
    both: Steps = np.where(last % 4 == 0, last, step(state, 0)) + taken
    return both.reshape(*first.shape[:-1], 100)


def fill_runs(record: Record, states: int) -> None:
    runs = _Rows(record["runs"][:, :100])
    for who, column in np.ndindex(3, COLUMNS):
        steps = _foregone_steps(record, states, who, column)
        record["run_of"][who, column, :states] = [runs.keep(row) for row in _to_end(steps, steps)]
    _fill_dealer_runs(record)
    if record["is_quick"]:
        _fill_deals(record, states, runs)


def _to_end(first: Steps, then: Steps) -> Steps:
    return run(first, then).clip(max=UNFINISHED)


def _fill_dealer_runs(record: Record) -> None:
    standing, hits = staying(DEALER_STATES), record["dealer_hits"][:, None]
    drawing = np.where(hits, step(record["dealer_steps"], 1), standing)
    second_card = np.vstack([drawing[:10], standing[10:]])
    for needs, steps in enumerate((standing, drawing, second_card, drawing)):
        runs = run(steps, steps)
        draws_on = steps[runs // 4, 0] % 4 > 0
        record["dealer_runs"][needs, :, :100] = np.where(draws_on, runs | records.DRAWS_ON, runs)


def _fill_deals(record: Record, states: int, runs: _Rows) -> None:
    """For each deal and count, the run that begins with the right first move."""
    plans, opening = _Rows(record["plans"].T), record["opening"][0]
    declined = runs.keep(np.full(100, UNFINISHED))
    deals = record["deals"].reshape(10, 10, 10, 10)  # first card, up card, second, hole card
    for up, columns in enumerate(record["columns"]):
        takes_offer = record["answers"][:, RICH, up].any(axis=0)  # by the two cards and count
        for column in set(columns):
            then = _foregone_steps(record, states, RICH, column)
            holes = columns == column
            dealer = record["dealer_steps"][up, holes].astype(int) if record["has_hole"] else up
            for state in set(opening.flat):
                moves = record["moves"][RICH, column, state]
                plan = np.full(len(moves), declined)
                for move in set(moves.tobytes()) - {records.SPLIT}:
                    plan[moves == move] = runs.keep(_to_end(record["steps"][state, move], then))
                for first, second in np.argwhere(opening == state):
                    number = plans.keep(np.where(takes_offer[first, second], declined, plan))
                    deals[first, up, second, holes] = number * DEALER_STATES + dealer


def _foregone_steps(record: Record, states: int, who: int, column: int) -> Steps:
    """Each state's step. It stays put at a split, and where the count, money or a bot decides."""
    moves = record["moves"][who, column, :states]
    move = moves[:, 0]
    foregone = (moves == move[:, None]).all(axis=1) & (move < records.SPLIT)
    if who == records.SHORT:
        foregone &= (moves == record["moves"][RICH, column, :states]).all(axis=1)
    if who != records.OTHERS and record["spots"].max() > 1:
        foregone &= move != records.DOUBLE  # it leaves less money for the next spot
    steps = staying(states)
    steps[foregone] = record["steps"][np.flatnonzero(foregone), move[foregone]]
    return steps
