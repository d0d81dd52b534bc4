"""Spaced repetition over the chart, which spends questions where a player loses most."""

from collections.abc import Iterable, Mapping
from datetime import date
from random import Random
from typing import Final

from blackjack.analysis.basic import basic_chart
from blackjack.game.actions import Action
from blackjack.game.variant import Variant
from blackjack.strategy.chart import Chart, row_example
from blackjack.strategy.chart_rows import Row
from blackjack.training.cells import Cell, error_cost, frequencies
from blackjack.training.progress import Memory

_LEARNT: Final = 3  # right answers in a row that clear a miss
_FADE: Final = 0.6  # what an answer counts for, beside the one after it
# Until a cell is answered, its loss in bets is a guess, which counts as a fraction of an answer.
_GUESS, _GUESS_IF_OBVIOUS, _GUESS_WEIGHT = 0.03, 0.002, 0.3


class Scheduler:
    """Draws a cell that is due, by how often it comes up times what this player loses on it.

    Two questions in three go to missed cells while any is due. The third looks for new gaps.
    """

    def __init__(
        self, rules: Variant, cells: Iterable[Cell], memories: Mapping[Cell, Memory], rng: Random
    ) -> None:
        self.question = max((memory.drilled for memory in memories.values()), default=0)
        self._rules = rules
        self._rng = rng
        self._today = date.today()
        self._memories = {cell: memories.get(cell, Memory()) for cell in cells}
        self._frequencies, chart = frequencies(rules), basic_chart(rules)
        rows = {cell.row for cell in self._memories}
        self._obvious = {row for row in rows if is_obvious(chart, row)}
        self._weights = {cell: self._weight(cell) for cell in self._memories}
        self._due_at = {cell: self._when_due(memory) for cell, memory in self._memories.items()}
        self._reviews_in_a_row = 0

    def next_cell(self) -> Cell:
        self.question += 1
        due = [cell for cell, question in self._due_at.items() if question <= self.question]
        missed = [cell for cell in due if _is_shaky(self._memories[cell])]
        if missed and self._reviews_in_a_row < 2:
            self._reviews_in_a_row += 1
            return self._draw(missed)
        self._reviews_in_a_row = 0
        return self._draw(due or self._longest_unasked())

    def record(self, cell: Cell, wrong: Action | None) -> None:
        self._memories[cell] = self._memories[cell].after(wrong, self.question)
        self._weights[cell] = self._weight(cell)
        self._due_at[cell] = self._when_due(self._memories[cell])

    def last_miss(self, cell: Cell) -> Action | None:
        return next(filter(None, reversed(self._memories[cell].recent)), None)

    def _draw(self, cells: list[Cell]) -> Cell:
        return self._rng.choices(cells, [self._weights[cell] for cell in cells])[0]

    def _longest_unasked(self) -> list[Cell]:
        cells = sorted(self._memories, key=lambda cell: self._memories[cell].drilled)
        return cells[: len(cells) // 2 + 1]

    def _when_due(self, memory: Memory) -> int:
        """Return the number of the first question that may ask it.

        Each right answer triples the wait in questions, and doubles the wait in days.
        """
        if not memory.drilled or memory.day is None:
            return 0
        questions: int = (3 if any(memory.recent) else 30) * 3**memory.streak
        days: int = 2**memory.streak
        waited = (self._today - memory.day).days
        return 0 if waited >= days else memory.drilled + questions

    def _weight(self, cell: Cell) -> float:
        loss = _GUESS_WEIGHT * (_GUESS_IF_OBVIOUS if cell.row in self._obvious else _GUESS)
        answers = _GUESS_WEIGHT
        for age, wrong in enumerate(reversed(self._memories[cell].recent)):
            answers += _FADE**age
            if wrong:
                loss += _FADE**age * error_cost(self._rules, cell, wrong)
        return self._frequencies[cell] * loss / answers


def is_obvious(chart: Chart, row: str) -> bool:
    """Return whether a row always stands, or always hits a short hand that no card can bust."""
    codes = {chart.code(row, up) for up in chart.columns}
    if codes != {"H"}:
        return codes == {"S"}
    hand = row_example(row)
    return Row.parse(row).cards == 2 and (hand.is_soft or hand.score <= 11)


def _is_shaky(memory: Memory) -> bool:
    return any(memory.recent) and memory.streak < _LEARNT
