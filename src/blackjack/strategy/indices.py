"""Index plays: the counts at which a counter leaves the chart."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Final

from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.strategy.chart import CODES, Chart, points_label, row_of, total_row

INSURANCE: Final = "insurance"
"""The row of the insurance index. Every other index has a chart's row."""

LETTERS: Final = {moves[0]: code[0] for code, moves in CODES.items()}
"""Each move as a chart writes it."""

PLAYS: Final = (Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
_QUESTIONS: Final = (Action.INSURE, Action.SURRENDER, *PLAYS)


@dataclass(frozen=True, slots=True)
class Index:
    """Play `at_or_above` from `count` up, and `below` under it. An ace `up` is 1."""

    row: str
    up: int
    at_or_above: Action
    below: Action
    count: int

    @property
    def question(self) -> Action:
        """The move that it says yes or no to. A cell may have an index for each question."""
        return next(move for move in _QUESTIONS if move in (self.at_or_above, self.below))

    @property
    def is_surrender(self) -> bool:
        return self.question is Action.SURRENDER

    def action(self, count: int) -> Action:
        return self.at_or_above if count >= self.count else self.below

    def move(self, count: int, legal: Collection[Action]) -> Action:
        """That action as an answer. To early surrender, playing on is a no."""
        action = self.action(count)
        return action if action in legal else Action.DECLINE

    def is_playable(self, legal: Collection[Action]) -> bool:
        if Action.DECLINE in legal:  # an offer, which has only a yes and a no
            return self.question in legal
        return self.at_or_above in legal and self.below in legal

    def __str__(self) -> str:
        hand = INSURANCE if self.row == INSURANCE else f"{self.row} v {points_label(self.up)}"
        return f"{hand}: {self.at_or_above} at {self.count:+d} or more, else {self.below}"


def in_turn(indices: Iterable[Index]) -> list[Index]:
    """In the order in which their questions are asked."""
    return sorted(indices, key=lambda index: _QUESTIONS.index(index.question))


def concerning(indices: Iterable[Index], hand: Hand, up: int) -> list[Index]:
    """The indices that might have a say in any decision on this hand."""
    against = [each for each in indices if each.up == up]
    rows = (INSURANCE, row_of(hand), total_row(hand)) if against else ()
    return [each for each in against if each.row in rows]


def indices_for(
    indices: Iterable[Index], chart: Chart, hand: Hand, up: int, legal: Collection[Action]
) -> list[Index]:
    """The indices of this decision, in turn. An index holds only if both its moves are legal.

    A pair's own indices come before its total's, for surrender and for playing on.
    """
    usable = [each for each in concerning(indices, hand, up) if each.is_playable(legal)]
    if not usable or Action.INSURE in legal:
        return usable
    matching = [each for row in _rows(chart, hand, up, legal) for each in usable if each.row == row]
    surrenders = [each for each in matching if each.is_surrender]
    plays = [each for each in matching if not each.is_surrender]
    return surrenders[:1] + in_turn(each for each in plays if each.row == plays[0].row)


def deciding_index(
    indices: Iterable[Index],
    chart: Chart,
    hand: Hand,
    up: int,
    legal: Collection[Action],
    count: int,
) -> Index | None:
    """The first index that says yes, or else the last. None where the chart decides.

    So the index for standing on 16 against a ten is for a 16 that is not surrendered.
    """
    asked = indices_for(indices, chart, hand, up, legal)
    if not asked:
        return None
    if not asked[0].is_surrender and chart.action(hand, up, legal) is Action.SURRENDER:
        return None
    return next((each for each in asked if each.action(count) is each.question), asked[-1])


def _rows(chart: Chart, hand: Hand, up: int, legal: Collection[Action]) -> list[str]:
    """Where a hand's indices are looked for. A pair that the chart splits has no total.

    A hand that the chart plays by its number of cards is in a row that no index has.
    """
    playing_on = PLAYS if Action.DECLINE in legal else [move for move in PLAYS if move in legal]
    if hand.is_pair and chart.action(hand, up, playing_on) is not Action.SPLIT:
        return [row_of(hand), total_row(hand)]
    return [chart.row_for(hand)]


def action_at_count(
    indices: Iterable[Index],
    chart: Chart,
    hand: Hand,
    up: int,
    legal: Collection[Action],
    count: int,
) -> Action:
    """The right move at this count among the `legal` ones, insurance included."""
    index = deciding_index(indices, chart, hand, up, legal, count)
    return index.move(count, legal) if index else chart.action(hand, up, legal)


_H, _S, _D, _P, _R = Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER

# Don Schlesinger's Illustrious 18 and Fab 4 for several decks: the S17 index, as Wizard of Odds
# lists it, then the H17 one, on which published tables differ by a point or two.
_HI_LO: Final = (
    (INSURANCE, 1, Action.INSURE, Action.DECLINE, 3, 3),
    ("H16", 10, _S, _H, 0, 0),
    ("H15", 10, _S, _H, 4, 4),
    ("P10", 5, _P, _S, 5, 5),
    ("P10", 6, _P, _S, 4, 4),
    ("H10", 10, _D, _H, 4, 4),
    ("H12", 3, _S, _H, 2, 2),
    ("H12", 2, _S, _H, 3, 3),
    ("H11", 1, _D, _H, 1, -1),
    ("H9", 2, _D, _H, 1, 1),
    ("H10", 1, _D, _H, 4, 3),
    ("H9", 7, _D, _H, 3, 3),
    ("H16", 9, _S, _H, 5, 5),
    ("H13", 2, _S, _H, -1, -1),
    ("H12", 4, _S, _H, 0, 0),
    ("H12", 5, _S, _H, -2, -2),
    ("H12", 6, _S, _H, -1, -3),
    ("H13", 3, _S, _H, -2, -2),
    ("H14", 10, _R, _H, 3, 3),
    ("H15", 10, _R, _H, 0, 0),
    ("H15", 9, _R, _H, 2, 2),
    ("H15", 1, _R, _H, 1, -1),
)


@cache
def hi_lo_indices(rules: Rules) -> tuple[Index, ...]:
    """Those of the Illustrious 18 and the Fab 4 that can be played under these rules."""
    indices = (
        Index(row, up, above, below, h17 if rules.hit_soft_17 else s17)
        for row, up, above, below, s17, h17 in _HI_LO
    )
    return tuple(index for index in indices if _suits(index, rules))


def _suits(index: Index, rules: Rules) -> bool:
    if index.row == INSURANCE:
        return rules.insurance
    unseen_natural = rules.hole_card != "peek" and rules.natural_pays != "none"
    if index.at_or_above is _D and index.up in (1, 10) and unseen_natural:
        return False  # these indices take it that the dealer has peeked
    total = int(index.row[1:])
    first = 10 if total > 11 else 2
    hand = Hand.parse("T T" if index.row == "P10" else f"{first} {total - first}")
    return index.at_or_above in legal_actions(rules, hand, index.up)
