"""Basic strategy, derived from the rules by improving a chart until it settles.

A cell covers many hands. Its move is the one that returns most over all of them, each counted as
often as a player who follows the chart comes to hold it. Under a Charlie rule each number of cards
has cells of its own, and the chart keeps the rows in which one more card changes the play.
"""

from typing import Final

import numpy as np

from blackjack.analysis.hands import (
    BUST,
    HANDS,
    IS_SOFT,
    PLUS,
    SCORE,
    SIZE,
    TWO_CARDS,
    Flags,
    Floats,
    spread,
)
from blackjack.analysis.moves import (
    DOUBLE,
    HIT,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
    MoveTable,
    later_moves,
    legal_moves,
    move_table,
)
from blackjack.analysis.shoes import full_shoe
from blackjack.analysis.solution import Solution
from blackjack.strategy.chart import CODES, HARD_ROWS, ROWS, SOFT_ROWS, Chart, longer_row, row_of
from blackjack.variants import Rules

_CODE_OF: Final = {tuple(map(MOVES.index, moves)): code for code, moves in CODES.items()}
_DEALT_ROWS: Final = np.array([[row_of(HANDS[hand]) for hand in hands] for hands in TWO_CARDS])
_TOTAL_ROWS: Final = np.char.add(np.where(IS_SOFT, "S", "H"), SCORE.astype(str))
_NOTHING: Final = np.zeros(len(MOVES))


def derive_chart(rules: Rules) -> Chart:
    chart = Chart.hitting_under(17)
    tried = set()
    while chart not in tried:
        tried.add(chart)
        chart = _improve(rules, chart)
    return chart


def _improve(rules: Rules, chart: Chart) -> Chart:
    moves = move_table(rules, chart)
    solution = Solution(rules, full_shoe(rules.decks), moves)
    dealt, drawn = _dealt_returns(solution), _Drawn(solution, moves)
    if not rules.charlie:
        longer = {row: drawn.returns(_hands_in(row)) for row in ROWS}
        return Chart.build(lambda row, up: _best_code(dealt[row][up - 1], longer[row][up - 1]))
    codes = {row: [_best_code(each, _NOTHING) for each in dealt[row]] for row in ROWS}
    for row in HARD_ROWS + SOFT_ROWS:
        codes |= _longer_rows(row, codes[row], drawn, rules.charlie)
    return Chart.build(lambda row, up: codes[row][up - 1], codes)


def _hands_in(row: str) -> Flags:
    """`[hand]`: which hands have the total of this row."""
    return np.isin(_TOTAL_ROWS, row)


def _dealt_returns(solution: Solution) -> dict[str, Floats]:
    """By row, `[up, move]`: what its two-card hands return. An illegal move has minus infinity."""
    legal = legal_moves(solution.rules, 1)
    returns = np.where(legal, solution.first_returns(), -np.inf)
    asked = legal[HIT].any(axis=2)  # a hand that is not asked has no say
    return {row: returns[:, asked & (row == _DEALT_ROWS)].sum(axis=1).T for row in ROWS}


class _Drawn:
    """The hands of three cards or more, and how often a player draws to each."""

    def __init__(self, solution: Solution, moves: MoveTable) -> None:
        self.legal = later_moves(solution.rules)
        ways = np.zeros((BUST + 1, 10), np.int32)
        np.add.at(ways, PLUS[TWO_CARDS], (moves.first == HIT)[:, :, None])
        spread(ways, moves.later == HIT)
        self._ways = ways[:BUST]
        self._returns = np.zeros((len(MOVES), BUST, 10))
        self._returns[[STAND, HIT]] = solution.stand[:BUST], solution.hit[:BUST]
        doubling = np.flatnonzero(self.legal[DOUBLE].any(axis=1))
        self._returns[DOUBLE, doubling] = solution.doubled(doubling)

    def returns(self, hands: Flags, *, even_if_never_drawn: bool = False) -> Floats:
        """`[up, move]`: what these `[hand]` return in all, or nothing for a move they lack."""
        asked = np.flatnonzero(hands & self.legal[HIT].any(axis=1))
        ways = self._ways[asked]
        if even_if_never_drawn:  # after a split or a slip, a player may yet hold them
            ways = np.where((self._returns[STAND, asked] * ways).any(axis=0), ways, 1)
        returns: Floats = (self._returns[:, asked] * ways).sum(axis=1).T
        return returns


def _longer_rows(row: str, codes: list[str], drawn: _Drawn, charlie: int) -> dict[str, list[str]]:
    """The rows of one total that are played otherwise than with a card fewer."""
    found = {}
    for cards in range(3, charlie):
        hands = _hands_in(row) & (cards == SIZE)
        may_double = bool(drawn.legal[DOUBLE, hands].any())
        so_far = [_code_for_longer(code, may_double) for code in codes]
        returns = drawn.returns(hands, even_if_never_drawn=True)
        dealt = np.array([0, 0, 0 if may_double else -np.inf, -np.inf, -np.inf])
        best = [
            _best_code(dealt, each) if each.any() else code
            for each, code in zip(returns, so_far, strict=True)
        ]
        if best != so_far:
            found[longer_row(row, cards)] = codes = best
    return found


def _code_for_longer(code: str, may_double: bool) -> str:
    return code if may_double and code[0] == "D" else code[-1].upper()


def _best_code(dealt: Floats, drawn: Floats) -> str:
    """Doubling and surrender fall back to the move that the cell would hold without them."""
    plain = HIT if dealt[HIT] + drawn[HIT] > dealt[STAND] + drawn[STAND] else STAND
    gain = dealt.copy()  # longer hands play the fallback, unless they too may double
    if drawn[DOUBLE]:
        gain[DOUBLE] += drawn[DOUBLE] - drawn[plain]
    best = max((plain, DOUBLE, SURRENDER, SPLIT), key=lambda move: gain[move])
    if best == SURRENDER and dealt[SPLIT] > dealt[plain]:
        plain = SPLIT
    return _CODE_OF[(best, plain) if best in (DOUBLE, SURRENDER) else (best,)]
