"""The exact analysis of a row of average shoes, from the lowest counts to the highest."""

from collections.abc import Collection
from typing import Final

import numpy as np

from blackjack.analysis.counts.shoes import AverageShoes
from blackjack.analysis.hands import ACE, COUNTS, HANDS, ONE_CARD, SIZE, TWO_CARDS, VALUES, Floats
from blackjack.analysis.moves import MOVES, SPLIT, legal_moves
from blackjack.analysis.solution import Solution
from blackjack.game.actions import Action
from blackjack.variants import Rules
from blackjack.variants.legacy import insurance_winnings
from blackjack.variants.legacy.moves import legal_actions

LONGEST_HAND: Final = 6  # cards; decisions on more are too rare to move an index

_SHORT: Final = np.flatnonzero(SIZE <= LONGEST_HAND)  # hands are numbered by size
_INSURE: Final = len(MOVES)


class Samples:
    """Each figure has one value for each of `AverageShoes.samples`. EVs are before the peek."""

    def __init__(self, rules: Rules, shoes: AverageShoes) -> None:
        self._rules = rules
        evs, edges = zip(*(_analyse(rules, shoes.shoe(x)) for x in shoes.samples), strict=True)
        self._evs = _carried_outwards(np.array(evs), shoes.samples)
        self.edges: Floats = np.array(edges)  # the player's, with best play and insurance

    def evs(self, hand: int, up: int, legal: Collection[Action]) -> dict[Action, Floats]:
        """For the moves of a hand, or the answers to an offer."""
        evs = self._evs[:, :, hand, up - 1].T
        if Action.INSURE in legal:
            return {Action.INSURE: evs[_INSURE], Action.DECLINE: np.zeros_like(evs[_INSURE])}
        if Action.DECLINE not in legal:
            return {move: evs[MOVES.index(move)] for move in legal}
        plays = self.evs(hand, up, legal_actions(self._rules, HANDS[hand], up))
        # Only a seat that stays in is offered insurance.
        staying = np.max([*plays.values()], axis=0) + np.maximum(evs[_INSURE], 0)
        return {Action.SURRENDER: evs[MOVES.index(Action.SURRENDER)], Action.DECLINE: staying}


def _analyse(rules: Rules, shoe: tuple[float, ...]) -> tuple[Floats, float]:
    """`[move or insurance, hand, up]`, which is NaN if the shoe lacks the cards; and the edge."""
    solution = Solution(rules, shoe)
    dealt, natural = (
        solution.showdown.dealt(_SHORT),
        solution.showdown.dealer_natural(_SHORT),
    )
    as_dealt = solution.first_returns()
    wins = np.zeros((_INSURE + 1, len(_SHORT), 10))
    wins[:SPLIT] = solution.returns(_SHORT)
    wins[SPLIT, TWO_CARDS.diagonal()] = as_dealt[SPLIT, VALUES, VALUES]
    wins[:_INSURE] -= dealt
    if rules.insurance:
        won, lost = float(insurance_winnings(True)), float(insurance_winnings(False))
        wins[_INSURE, :, ACE] = (natural * won + (dealt - natural) * lost)[:, ACE]
    best = np.where(legal_moves(rules, 1), as_dealt, -np.inf).max(axis=0)
    edge = float((best + np.maximum(wins[_INSURE, TWO_CARDS], 0)).sum()) - 1
    held = (COUNTS[_SHORT, None] + COUNTS[ONE_CARD] <= shoe).all(axis=-1)
    return wins / np.where(held, dealt, np.nan), edge


def _carried_outwards(evs: Floats, samples: Floats) -> Floats:
    """Where a lopsided shoe cannot hold a hand, its EVs go on as they were going."""
    middle = len(samples) // 2
    for step in (1, -1):
        slope = np.zeros_like(evs[middle])
        for place in range(middle + step, middle + step * (middle + 1), step):
            last, gap = evs[place - step], samples[place] - samples[place - step]
            np.copyto(evs[place], last + slope * gap, where=np.isnan(evs[place]))
            slope = (evs[place] - last) / gap
    return evs
