"""Joins the kernel's single steps into runs, which play a hand two cards ahead."""

from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.records import (
    DEALER_STATES,
    MIXED,
    PEEKED_NATURAL,
    RICH,
    SHORT,
    UNFINISHED,
    Record,
)

Steps: TypeAlias = NDArray[np.uint16]


class _Rows:
    """Fills a table, with equal rows stored once so that they stay in the processor's cache."""

    def __init__(self, table: NDArray[np.integer]) -> None:
        self._table = table
        self._places: dict[bytes, int] = {}

    def keep(self, rows: NDArray[np.integer]) -> NDArray[np.intp]:
        """Return each row's place in the table. With no room left, a new one gets the first's."""
        rows = np.ascontiguousarray(rows, self._table.dtype)
        keys = rows.view(f"V{rows.shape[-1] * rows.itemsize}")[..., 0]
        in_order = keys.ravel().tolist()
        for key in in_order:
            if key not in self._places and len(self._places) < len(self._table):
                self._table[len(self._places)] = np.frombuffer(key, rows.dtype)
                self._places[key] = len(self._places)
        return np.array([self._places.get(key, 0) for key in in_order]).reshape(keys.shape)


def step(states: ArrayLike, cards_taken: int) -> Steps:
    return 4 * np.asarray(states, np.uint16) + cards_taken


def staying(states: int) -> Steps:
    """Return steps, by state and card, that take no card and change nothing."""
    return step(np.arange(states), 0).repeat(10).reshape(states, 10)


def run(first: Steps, then: Steps) -> Steps:
    """Join a step of `first` and one of `then`, for each row of `first` and each two cards."""
    last = then[then >> 2, 0]  # standing takes no card, so it can follow the second in the same run
    second = np.where(last & 3, then, last + (then & 3))
    both: Steps = second[first >> 2] + (first & 3)[..., None]
    return both.reshape(*first.shape[:-1], 100)


def fill_runs(record: Record, states: int, players: Iterable[int]) -> None:
    runs, columns = _Rows(record["runs"][:, :100]), [*range(record["ups"]), PEEKED_NATURAL]
    runs.keep(np.full(100, UNFINISHED))  # run 0 never finishes, so the hand goes step by step
    fixed = {each: _fixed_steps(record, states, *each) for each in product(players, columns)}
    for (who, column), steps in fixed.items():
        record["run_of"][who, column, :states] = runs.keep(_to_end(steps, steps))
    _fill_dealer_runs(record)
    if record["is_quick"]:
        _fill_deals(record, {n: _first_runs(record, n, fixed[RICH, n], runs) for n in columns})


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


def _first_runs(record: Record, column: int, then: Steps, runs: _Rows) -> NDArray[np.intp]:
    """Return the run that begins with the right move, by the two cards and the count."""
    states, of_cards = np.unique(record["opening"][0, 0, MIXED], return_inverse=True)
    moves, places = record["moves"][RICH, column, states], np.arange(len(states))[:, None]
    is_made = np.zeros((len(states), records.MOVES), bool)
    is_made[places, moves] = True
    is_made &= _fits_a_run(steps := record["steps"][states])
    by_move = np.zeros(is_made.shape, np.intp)
    by_move[is_made] = runs.keep(_to_end(steps[is_made], then))
    by_state: NDArray[np.intp] = by_move[places, moves]
    return by_state[of_cards.reshape(10, 10)]


def _fill_deals(record: Record, first_runs: dict[int, NDArray[np.intp]]) -> None:
    """Fill in each deal's plan. Plan 0 has run 0 at every count."""
    plans = _Rows(record["plans"].T[: records.QUICK_PLANS])
    plans.keep(np.zeros(len(record["plans"]), np.intp))
    deals = record["deals"].reshape(10, 10, 10, 10)  # first card, up card, second, hole card
    for up, columns in enumerate(record["columns"]):
        takes_offer = record["answers"][up, : record["offers"][up], RICH, MIXED].any(axis=0)
        for column in set(columns):
            holes = columns == column
            dealer = record["dealer_steps"][up, holes] if record["has_hole"] else up
            numbers = plans.keep(np.where(takes_offer, 0, first_runs[column]))
            deals[:, up][..., holes] = numbers[..., None] * DEALER_STATES + dealer


def _fits_a_run(steps: Steps) -> NDArray[np.bool_]:
    """Return whether each move takes a card or ends the hand. A split, for one, does neither."""
    return (steps[..., 0] % 4 > 0) | (steps[..., 0] < UNFINISHED)


def _fixed_steps(record: Record, states: int, who: int, column: int) -> Steps:
    """Return each state's step, which stays put where the count, money, a suit or a bot decides."""
    last = RICH + np.count_nonzero(record["spares"]) if who == SHORT else who
    moves = record["moves"][min(who, RICH) : last + 1, column, :states]
    is_fixed = (moves == moves[0, :, :1]).all(axis=(0, 2)) & (moves[0, :, 0] != records.ASK)
    chosen = np.arange(states), np.where(is_fixed, moves[0, :, 0], records.STAND)
    steps = record["steps"][chosen]
    is_fixed &= _fits_a_run(steps) & (record["suits"][:states] == MIXED)
    if who == SHORT:
        is_fixed &= record["costs"][chosen] == 0  # or it changes the money left for later moves
    return np.where(is_fixed[:, None], steps, staying(states))
