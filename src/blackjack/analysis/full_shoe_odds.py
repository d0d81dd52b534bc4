"""The EVs of a great many decisions off the top of the shoe, from one analysis."""

from collections.abc import Collection
from functools import cache

from blackjack.analysis.hands import COUNTS, Floats, number_of
from blackjack.analysis.live import top_odds
from blackjack.analysis.model import MOVES, SPLIT, model_of
from blackjack.analysis.solution import Solution
from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay, Terms
from blackjack.game.variant import Variant


class FullShoeOdds:
    """It gives the figures of `top_odds`, which prices one hand at a time, in far less time."""

    def __init__(self, rules: Variant) -> None:
        self._rules, self._model = rules, model_of(rules)
        self._solution = Solution(self._model, self._model.graph.counts)
        self._wins, self._chances = cache(self._move_wins), cache(self._after_peek)
        self._splits = cache(self._split_wins)

    def evs(self, hand: HandInPlay, dealer: Hand, legal: Collection[Action]) -> dict[Action, float]:
        """Return the EV of each legal move, or of each answer to insurance or early surrender."""
        if Action.DECLINE in legal:
            return dict(top_odds(self._rules, hand, dealer, legal).ev)
        up, row = self._model.graph.up_of(dealer), self._model.rows.row_of(hand)
        wins = self._wins(hand.terms)[:, row, up].tolist()
        if Action.SPLIT in legal:
            wins[SPLIT] = float(self._splits(hand.terms)[hand.points[0] - 1, up])
        chance = float(self._chances(number_of(hand))[up])
        return {move: wins[MOVES.index(move)] / chance for move in legal}

    def value(self, hand: HandInPlay, dealer: Hand) -> float:
        """Return the EV of the best play of two cards, whatever their suits."""
        number, up = number_of(hand), self._model.graph.up_of(dealer)
        wins = self._solution.dealt_wins(self._model.layers[hand.terms]).wins[number, up]
        return float(wins / self._chances(number)[up])

    def _move_wins(self, terms: Terms) -> Floats:
        return self._solution.move_wins(self._model.layers[terms], self._model.rows.every)

    def _split_wins(self, terms: Terms) -> Floats:
        return self._solution.split_wins(self._model.layers[terms])

    def _after_peek(self, number: int) -> Floats:
        chances: Floats = self._solution.showdown.after_peek(COUNTS[[number]])[0]
        return chances
