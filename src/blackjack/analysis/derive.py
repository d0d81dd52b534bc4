"""Basic strategy, derived from the rules by fitting a chart to best play until it settles.

A cell covers many hands. Its move is the one that wins most over all of them, each counted as often
as a player who follows the chart comes to hold it. The plain rows go by the hands that are not
split, and free hands have a part of their own. Where the game tells hands apart by their number of
cards, each number has its own cells, and the chart keeps the rows in which it changes the play.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import sqrt
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.hands import (
    BUST,
    DEALS,
    DEALT,
    HANDS,
    IS_SOFT,
    PAIRS,
    SCORE,
    SIZE,
    TWO_CARDS,
    Flags,
    Floats,
    Ints,
)
from blackjack.analysis.model import (
    DOUBLE,
    HIT,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
    Layer,
    model_of,
)
from blackjack.analysis.paths import Paths, follow
from blackjack.analysis.policy import MoveTable, move_table
from blackjack.analysis.solution import Solution
from blackjack.game.hand_in_play import Terms
from blackjack.game.variant import Variant
from blackjack.strategy.chart import CODES, ROWS, Chart, free_row, longer_row, row_of

_CODE_OF: Final = {tuple(map(MOVES.index, moves)): code for code, moves in CODES.items()}
_SELDOM: Final = 1e-10  # the weight of a hand that only a slip or a split leads to
_LONGEST_ROW: Final = 8  # cards


def _rows_of_hands() -> Ints:
    """Return `[hand]`: the place in `ROWS` of each hand of two cards or more, or else -1."""
    kinds = np.where(SIZE > 2, 2 * SCORE + IS_SOFT, -np.arange(BUST))
    _, examples, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    rows = np.array([ROWS.index(row_of(HANDS[hand])) for hand in examples.tolist()])
    return np.where(SIZE >= 2, rows[kind_of], -1)


_ROW_OF: Final = _rows_of_hands()


class _Choices(NamedTuple):
    """Hands that have a choice, with what each move wins and how often it is put to the player."""

    hand: Ints
    wins: Floats  # [row, move, up], or minus infinity where the move is illegal
    ways: Floats  # [row, up]

    def where(self, keep: Flags) -> "_Choices":
        return _Choices(self.hand[keep], self.wins[keep], self.ways[keep])


def derive_chart(rules: Variant) -> Chart:
    model = model_of(rules)
    most_cards = min(max(map(_most_cards_that_matter, model.layers.values())), _LONGEST_ROW)
    best_play = Solution(model, model.graph.counts)
    no_moves = MoveTable({}, frozenset(), np.zeros_like(model.surrender.asked))
    chart, tried = _best_chart(best_play, no_moves, most_cards), set()
    while chart not in tried:
        tried.add(chart)
        moves = move_table(model, chart)
        chart = _best_chart(best_play.played_by(moves), moves, most_cards)
    return chart


def _best_chart(solution: Solution, moves: MoveTable, most_cards: int) -> Chart:
    """Return the chart whose every move is the best, if the hand then goes on as in `solution`."""
    model = solution.model
    ways = _ways(solution, moves)
    ways[model.dealt.terms][DEALT] = DEALS[:, None]
    codes = _part(_choices(solution, model.dealt, ways[model.dealt.terms]), ROWS, most_cards)
    if layers := model.free_layers:
        each_layer = (_choices(solution, layer, ways[layer.terms]) for layer in layers)
        free = _Choices(*map(np.concatenate, zip(*each_layer, strict=True)))
        rows = [ROWS[row] for row in set(_ROW_OF[free.hand].tolist())]
        codes |= {free_row(row): each for row, each in _part(free, rows, most_cards).items()}
    return Chart.build(lambda row, up: codes[row][up - 1], codes)


def _ways(solution: Solution, moves: MoveTable) -> dict[Terms, Floats]:
    """Return `[hand, up]` by terms: how often the chart comes to each unsplit or free hand."""
    model = solution.model
    played = (DEALS[:, None] * ~moves.surrenders).astype(np.float64)
    starts = defaultdict(list)
    for (pair, up), shape in model.dealt.splits.items():
        is_split = (model.dealt.terms, pair, up) in moves.splits
        if is_split:
            played[PAIRS[pair], up] = 0
        for terms in shape.after:
            if not terms.stake:
                seconds = np.zeros((10, 10))  # each as often as the other pair card comes
                seconds[:, up] = model.graph.counts[pair] / sum(model.graph.counts)
                seconds *= 1 if is_split else sqrt(_SELDOM)
                starts[terms].append(Paths(np.zeros(10, np.intp), TWO_CARDS[pair], seconds))
    starts[model.dealt.terms].append(Paths(np.zeros_like(DEALT), DEALT, played))

    ways: dict[Terms, Floats] = defaultdict(lambda: np.full((BUST, 10), _SELDOM))
    for layer, paths in follow(model, starts, solution.choices):
        np.add.at(ways[layer.terms], paths.hand, paths.ways)
    return ways


def _choices(solution: Solution, layer: Layer, ways: Floats) -> _Choices:
    hands = np.arange(BUST)
    wins = solution.move_wins(layer, hands)
    is_dealt = layer is solution.model.dealt
    wins[SPLIT, PAIRS] = solution.split_wins(layer, 1 if is_dealt else 2)
    if is_dealt:
        is_offered = solution.model.surrender.asked
        np.copyto(wins[SURRENDER, : len(DEALT)], solution.early_surrender(), where=is_offered)
    ways = ways * np.isfinite(wins[HIT:]).any(axis=0)  # a hand that can only stand has no say
    return _Choices(hands, wins.swapaxes(0, 1), ways).where(ways.sum(axis=1) > 0)


def _part(choices: _Choices, rows: Iterable[str], most_cards: int) -> dict[str, list[str]]:
    """Return the codes of these rows by up card, and of each longer row that differs."""
    part = {}
    for row in rows:
        hands = choices.where(_ROW_OF[choices.hand] == ROWS.index(row))
        cards = np.minimum(SIZE[hands.hand], most_cards)
        part[row] = codes = _best_codes(hands.where(cards == 2), ["S"] * 10)
        for length in range(3, most_cards + 1):
            longer = hands.where(cards == length)
            is_legal = np.isfinite(longer.wins).sum(axis=0).T > 0
            so_far = list(map(_legal_part, codes, is_legal))
            if (best := _best_codes(longer, so_far)) != so_far:
                part[longer_row(row, length)] = codes = best
    return part


def _legal_part(code: str, is_legal: Flags) -> str:
    """Return the code, or its fallback if its first move is not among those that are legal."""
    return code if is_legal[MOVES.index(CODES[code][0])] else code[-1].upper()


def _best_codes(choices: _Choices, otherwise: list[str]) -> list[str]:
    """Return a code for each up card, or the one from `otherwise` where no hand is asked.

    Doubling and surrender fall back to the move that the cell would hold without them.
    """
    wins, ways = choices.wins.swapaxes(0, 1), choices.ways
    is_legal = np.isfinite(wins) & (ways > 0)
    forced = np.where(ways > 0, wins.max(axis=0), 0)
    standing, hitting = (
        np.where(is_legal[move], wins[move], np.where(is_legal[other], wins[other], forced))
        for move, other in ((STAND, HIT), (HIT, STAND))
    )
    is_ever_legal = is_legal.sum(axis=1) > 0
    hits = (ways * (hitting - standing)).sum(axis=0) > 0
    hits |= is_ever_legal[HIT] & ~is_ever_legal[STAND]
    gains = (np.where(is_legal, wins - np.where(hits, hitting, standing), 0) * ways).sum(axis=1)

    codes = list(otherwise)
    for up in np.flatnonzero(is_ever_legal.any(axis=0)).tolist():
        plain, gain = HIT if hits[up] else STAND, gains[:, up].tolist()
        gain[plain] = 0
        best = max((plain, DOUBLE, SURRENDER, SPLIT), key=gain.__getitem__)
        if best == SURRENDER and gain[SPLIT] > 0:
            plain = SPLIT
        codes[up] = _CODE_OF[(best, plain) if best in (DOUBLE, SURRENDER) else (best,)]
    return codes


def _most_cards_that_matter(layer: Layer) -> int:
    """Return the number of cards from which on the hands of each total are treated alike.

    A move that only two cards have needs no row of its own, as its code has a fallback.
    """
    kinds = layer.ending * len(layer.menus) + layer.menu_of
    if layer.odd_busts is not None:
        busts = np.unique(layer.odd_busts.reshape(BUST, -1), axis=0, return_inverse=True)[1]
        kinds = kinds * BUST + busts.ravel()
    held = np.flatnonzero((layer.ending >= 0) & (_ROW_OF >= 0))
    firsts = np.unique(((kinds * len(ROWS) + _ROW_OF) * 32 + SIZE)[held], return_index=True)[1]
    by_row: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for hand in sorted(held[firsts].tolist()):  # and so by size
        by_row[_ROW_OF[hand]][int(SIZE[hand])].append(hand)

    most = 2
    for by_size in by_row.values():
        for (size, shorter), (length, longer) in pairwise(by_size.items()):
            if size == 2:
                differ = any(_differ_in_a_move(layer, a, b) for a in shorter for b in longer)
            else:
                differ = set(kinds[shorter]) != set(kinds[longer])
            most = max(most, length if differ else 2)
    return most


def _differ_in_a_move(layer: Layer, first: int, second: int) -> bool:
    """Return whether a move that both hands have does, or is paid, otherwise for one of them."""
    menus = zip(*(layer.menus[layer.menu_of[hand]] for hand in (first, second)), strict=True)
    return any(
        one.move == other.move and (one != other or layer.ending[first] != layer.ending[second])
        for ones, others in set(menus)
        for one in ones
        for other in others
    )
