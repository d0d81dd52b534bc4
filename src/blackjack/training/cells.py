"""The cells of a strategy chart as things to learn: the hands in each, and how often they come."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Final, NamedTuple

from blackjack.analysis.basic import basic_chart
from blackjack.analysis.top import top_odds
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.game.view import View
from blackjack.strategy.chart import UP_CARDS, Chart, row_of, total_row

_CHANCE: Final = {card: (4 if card.points == 10 else 1) / 13 for card in VALUE_CARDS}


class Cell(NamedTuple):
    row: str
    up: int


def card_of(points: int) -> Card:
    return VALUE_CARDS[points - 1]


def cell_of(view: View) -> Cell:
    return Cell(_row(view.hand, view.legal_actions), view.up_card.points)


def chart_rules(rules: Rules) -> Rules:
    """The rules without the limits and the cut card: tables that differ only so share progress."""
    usual = Rules()
    return replace(
        rules, penetration=usual.penetration, min_bet=usual.min_bet, max_bet=usual.max_bet
    )


@cache
def hands_by_cell(rules: Rules) -> dict[Cell, dict[Hand, float]]:
    """Each cell's hands of two and three cards, and how often a round asks about each.

    This is for weighting, so it draws from an endless shoe and does not follow splits. A longer
    hand is counted with the three-card hands of its total.
    """
    chart = basic_chart(rules)
    cells: dict[Cell, dict[Hand, float]] = defaultdict(lambda: defaultdict(float))
    for up in UP_CARDS:
        for hand, chance in _decisions(rules, chart, up):
            cells[Cell(_row(hand, legal_actions(rules, hand)), up)][hand] += chance
    return dict(cells)


@cache
def frequencies(rules: Rules) -> dict[Cell, float]:
    """How many times a round, on average, each cell is played."""
    return {cell: sum(hands.values()) for cell, hands in hands_by_cell(rules).items()}


def hands_where_wrong(rules: Rules, cell: Cell, played: Action) -> dict[Hand, float]:
    """A hit on 11 is wrong with two cards, and right with three."""
    return {
        hand: chance
        for hand, chance in hands_by_cell(rules).get(cell, {}).items()
        if played in (legal := legal_actions(rules, hand))
        and played is not basic_chart(rules).action(hand, cell.up, legal)
    }


@cache
def error_cost(rules: Rules, cell: Cell, played: Action) -> float:
    """What `played` gives up, in initial bets, on the cell's commonest hand where it is wrong."""
    if not (hands := hands_where_wrong(rules, cell, played)):
        return 0.0
    hand = max(hands, key=hands.__getitem__)
    legal = legal_actions(rules, hand)
    ev = top_odds(rules, hand, cell.up, legal).ev
    return max(0.0, ev[basic_chart(rules).action(hand, cell.up, legal)] - ev[played])


def _row(hand: Hand, legal: tuple[Action, ...]) -> str:
    """A pair that cannot be split is just its total."""
    return row_of(hand) if Action.SPLIT in legal else total_row(hand)


def _decisions(rules: Rules, chart: Chart, up: int) -> Iterator[tuple[Hand, float]]:
    played = _CHANCE[card_of(up)]
    if rules.hole_card == "peek" and up in (1, 10):
        played *= 1 - _CHANCE[card_of(11 - up)]
    hands: dict[Hand, float] = defaultdict(float)
    for first, second in product(VALUE_CARDS, repeat=2):
        hands[_sorted_hand(first, second)] += played * _CHANCE[first] * _CHANCE[second]
    stand_ins: dict[str, Hand] = {}
    while hands:
        drawn: dict[Hand, float] = defaultdict(float)
        for hand, chance in hands.items():
            if not (legal := legal_actions(rules, hand)):
                continue
            yield hand, chance
            if chart.action(hand, up, legal) is Action.HIT:
                for card in VALUE_CARDS:
                    longer = _sorted_hand(*hand, card)
                    stand_in = stand_ins.setdefault(longer.total, longer)
                    drawn[longer if len(longer) == 3 else stand_in] += chance * _CHANCE[card]
        hands = drawn


def _sorted_hand(*cards: Card) -> Hand:
    return Hand(sorted(cards, key=lambda card: card.points))
