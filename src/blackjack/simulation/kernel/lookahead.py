"""Joins the kernel's single steps into runs, which play a hand two cards ahead."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.records import COLUMNS, DEALER_STATES, ENDINGS, RICH, Record

Steps: TypeAlias = NDArray[np.int64]

_UNFINISHED: Final = 4 * ENDINGS  # this step, and any larger, leaves a hand still to play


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
    for who, column in np.ndindex(3, COLUMNS):
        steps = _foregone_steps(record, states, who, column)
        record["runs"][:states, who, column] = run(steps, steps)
    standing, hits = staying(DEALER_STATES), record["dealer_hits"][:, None]
    drawing = np.where(hits, step(record["dealer_steps"], 1), standing)
    record["dealer_runs"] = run(standing, standing), run(drawing, drawing)


def fill_quick_rounds(record: Record, states: int) -> None:
    """For each deal and count, the run that begins with the right first move."""
    runs: dict[bytes, int] = {}
    plans: dict[bytes, int] = {}
    declined = _keep(record["quick_runs"], runs, np.full(100, _UNFINISHED))
    deals = record["deals"].reshape(10, 10, 10, 10)  # first card, up card, second, hole card
    for up in range(10):
        takes_offer = record["answers"][:, RICH, up].any(axis=0)  # by the two cards and count
        for column in set(record["columns"][up]):
            then = _foregone_steps(record, states, RICH, column)
            by_state = {}
            for state in set(record["opening"][0].flat):
                moves = record["moves"][state, RICH, column]
                by_state[state] = plan = np.full(len(moves), declined)
                for move in set(moves.tobytes()) - {records.SPLIT}:
                    steps = run(record["steps"][state, move], then).clip(max=_UNFINISHED)
                    plan[moves == move] = _keep(record["quick_runs"], runs, steps)
            holes = record["columns"][up] == column
            for (first, second), state in np.ndenumerate(record["opening"][0]):
                plan = np.where(takes_offer[first, second], declined, by_state[state])
                deal = _keep(record["plans"], plans, plan) * DEALER_STATES
                deals[first, up, second, holes] = deal + record["dealer_steps"][up, holes].astype(
                    int
                )


def _foregone_steps(record: Record, states: int, who: int, column: int) -> Steps:
    """Each state's step. It stays put at a split, and where the count, money or a bot decides."""
    moves = record["moves"][:states, who, column]
    move = moves[:, 0]
    foregone = (moves == move[:, None]).all(axis=1) & (move < records.SPLIT)
    if who == records.SHORT:
        foregone &= (moves == record["moves"][:states, RICH, column]).all(axis=1)
    if who != records.OTHERS and record["spots"].max() > 1:
        foregone &= move != records.DOUBLE  # it leaves less money for the next spot
    steps = staying(states)
    steps[foregone] = record["steps"][np.flatnonzero(foregone), move[foregone]]
    return steps


def _keep(table: NDArray[np.integer], rows: dict[bytes, int], row: Steps) -> int:
    """The row's place in the table, where it is added if it is new."""
    place = rows.setdefault(row.astype(np.int64).tobytes(), len(rows))
    table[place] = row
    return place
