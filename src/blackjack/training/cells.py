"""The cells of a strategy chart as things to learn: the hands in each, and how often they come."""

from collections import Counter, defaultdict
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
from blackjack.game.view import View
from blackjack.strategy.chart import UP_CARDS, Chart, cell_name, total_row
from blackjack.variants import Rules
from blackjack.variants.legacy import Decision
from blackjack.variants.legacy.moves import ANSWERS, is_offered, legal_actions, offers

_CHANCE: Final = {card: (4 if card.points == 10 else 1) / 13 for card in VALUE_CARDS}
_OFF_THE_CHART: Final = 1e-9  # how often a hand plays on that should have been given up
_STAND_INS: Final = 6


class Cell(NamedTuple):
    row: str
    up: int


class Case(NamedTuple):
    """A hand, and what it is asked. Under early surrender one cell answers two questions."""

    hand: Hand
    decision: Decision = Decision.PLAY

    def legal(self, rules: Rules, up: int) -> tuple[Action, ...]:
        return ANSWERS.get(self.decision) or legal_actions(rules, self.hand, up)


def card_of(points: int) -> Card:
    return VALUE_CARDS[points - 1]


def cell_of(view: View) -> Cell:
    up = view.up_card.points
    return Cell(_row(view.rules, view.hand, view.legal_actions), up)


def situation_name(view: View) -> str:
    """`hard 16 v 10`, or `insurance`."""
    if view.is_insurance:
        return "insurance"
    row, up = cell_of(view)
    if row == total_row(view.hand):  # unsplit twos and aces borrow a row, but keep their total
        row = f"{row[0]}{view.hand.score}"
    return cell_name(row, up)


def chart_rules(rules: Rules) -> Rules:
    """The rules without the limits and the cut card: tables that differ only so share progress."""
    usual = Rules()
    return replace(
        rules, penetration=usual.penetration, min_bet=usual.min_bet, max_bet=usual.max_bet
    )


@cache
def cases_by_cell(rules: Rules) -> dict[Cell, dict[Case, float]]:
    """Each cell's hands, and how often a round asks about each.

    This is for weighting, so it draws from an endless shoe and does not follow splits. Hands of
    four cards or more are counted with a few that stand in for them.
    """
    chart = basic_chart(rules)
    cells: dict[Cell, dict[Case, float]] = defaultdict(lambda: defaultdict(float))
    for up in UP_CARDS:
        for case, chance in _cases(rules, chart, up):
            cells[Cell(_row(rules, case.hand, case.legal(rules, up)), up)][case] += chance
    return dict(cells)


@cache
def frequencies(rules: Rules) -> dict[Cell, float]:
    """How many times a round, on average, each cell is played."""
    return {cell: sum(cases.values()) for cell, cases in cases_by_cell(rules).items()}


def cases_where_wrong(rules: Rules, cell: Cell, played: Action) -> dict[Case, float]:
    """A hit on 11 is wrong with two cards, and right with three."""
    return {
        case: chance
        for case, chance in cases_by_cell(rules).get(cell, {}).items()
        if played in (legal := case.legal(rules, cell.up))
        and played is not basic_chart(rules).action(case.hand, cell.up, legal)
    }


@cache
def error_cost(rules: Rules, cell: Cell, played: Action) -> float:
    """What `played` gives up, in initial bets, on the cell's commonest hand where it is wrong."""
    if not (cases := cases_where_wrong(rules, cell, played)):
        return 0.0
    case = max(cases, key=cases.__getitem__)
    legal = case.legal(rules, cell.up)
    ev = top_odds(rules, case.hand, cell.up, legal).ev
    return max(0.0, ev[basic_chart(rules).action(case.hand, cell.up, legal)] - ev[played])


def _row(rules: Rules, hand: Hand, legal: tuple[Action, ...]) -> str:
    """A pair that cannot be split is just its total."""
    may_split = Action.SPLIT in legal or (Action.DECLINE in legal and rules.max_hands > 1)
    return total_row(hand) if hand.is_pair and not may_split else basic_chart(rules).row_for(hand)


def _cases(rules: Rules, chart: Chart, up: int) -> Iterator[tuple[Case, float]]:
    hands: dict[Hand, float] = defaultdict(float)
    for first, second in product(VALUE_CARDS, repeat=2):
        hands[_sorted_hand(first, second)] += (
            _CHANCE[card_of(up)] * _CHANCE[first] * _CHANCE[second]
        )
    early = Decision.EARLY_SURRENDER
    for hand, chance in hands.items():
        if early in offers(rules, up) and is_offered(rules, early, hand):
            yield Case(hand, early), chance
            if chart.action(hand, up, ANSWERS[early]) is Action.SURRENDER:
                hands[hand] *= _OFF_THE_CHART
        if rules.peeks_under(up):
            hands[hand] *= 1 - _CHANCE[card_of(11 - up)]
    yield from _plays(rules, chart, up, hands)


def _plays(
    rules: Rules, chart: Chart, up: int, hands: dict[Hand, float]
) -> Iterator[tuple[Case, float]]:
    """The decisions on these hands, and on those that the chart draws to them."""
    three_cards: dict[str, Hand] = {}
    while hands:
        drawn: dict[Hand, float] = defaultdict(float)
        for hand, chance in hands.items():
            if not (legal := legal_actions(rules, hand, up)):
                continue
            yield Case(hand), chance
            if chart.action(hand, up, legal) is Action.HIT:
                for card in VALUE_CARDS:
                    longer = _sorted_hand(*hand, card)
                    if not rules.charlie:  # then the number of cards changes no move
                        stand_in = three_cards.setdefault(longer.total, longer)
                        longer = longer if len(longer) == 3 else stand_in
                    drawn[longer] += chance * _CHANCE[card]
        hands = _likeliest(drawn, rules, up) if rules.charlie else drawn


def _likeliest(hands: dict[Hand, float], rules: Rules, up: int) -> dict[Hand, float]:
    """Of each total, the few likeliest hands that the shoe can deal share all of its chance."""
    by_total: dict[str, list[Hand]] = defaultdict(list)
    for hand in sorted(hands, key=hands.__getitem__, reverse=True):
        by_total[hand.total].append(hand)
    kept = {}
    for alike in by_total.values():
        few = [hand for hand in alike if _can_be_dealt(hand, rules, up)][:_STAND_INS]
        for hand in few:
            kept[hand] = (
                hands[hand] * sum(map(hands.__getitem__, alike)) / sum(hands[h] for h in few)
            )
    return kept


def _can_be_dealt(hand: Hand, rules: Rules, up: int) -> bool:
    needed = Counter([up, *(card.points for card in hand)])
    return all(count <= 4 * rules.decks for points, count in needed.items() if points != 10)


def _sorted_hand(*cards: Card) -> Hand:
    return Hand(sorted(cards, key=lambda card: card.points))
