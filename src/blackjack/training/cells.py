"""The cells of a strategy chart as things to learn: the hands in each, and how often they come."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Final, NamedTuple

from blackjack.analysis.basic import basic_chart
from blackjack.analysis.live import view_odds
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import AS_DEALT, HandInPlay, Terms
from blackjack.game.money import MOST_MONEY
from blackjack.game.moves import Move
from blackjack.game.offers import Offer
from blackjack.game.variant import Variant, legal_moves
from blackjack.game.view import View
from blackjack.strategy.chart import (
    UP_CARDS,
    cell_name,
    free_row,
    is_free,
    is_free_row,
    points_label,
    row_parts,
    total_row,
)
from blackjack.variants.compiler import graph_of

_OFF_THE_CHART: Final = 1e-9  # how often a hand plays on that should have been given up
_STAND_INS: Final = 6

_Chances = dict[Hand, float]


class Cell(NamedTuple):
    row: str
    up: int


@dataclass(frozen=True)
class Case:
    """A hand, and what it is asked. Under early surrender one cell answers two questions."""

    hand: HandInPlay
    moves: tuple[Move, ...]
    offer: Offer | None = None
    terms: Terms = field(init=False)  # since hands are equal by their cards alone

    def __post_init__(self) -> None:
        object.__setattr__(self, "terms", self.hand.terms)

    @classmethod
    def of_offer(cls, rules: Variant, hand: HandInPlay, offer: Offer) -> Case | None:
        """Return the offer as a question for this hand, or None if the hand is not asked."""
        made = offer.made_to(rules, hand)
        return cls(hand, (made.yes, made.no), made) if made else None

    @property
    def legal(self) -> tuple[Action, ...]:
        return tuple(move.action for move in self.moves)

    def view(self, rules: Variant, up: Card) -> View:
        """Return the decision off the top of the shoe, for a player with money to spare."""
        hand, moves, offer = self.hand, self.moves, self.offer
        hands = 2 if hand.is_split else 1
        return View(
            rules, MOST_MONEY, (up, *hand), hand, Hand([up]), moves, rules.min_bet, hands, offer
        )


def card_of(points: int) -> Card:
    return VALUE_CARDS[points - 1]


def cell_of(view: View) -> Cell:
    return Cell(_row(view.rules, view.hand, view.legal_actions), view.up_card.points)


def situation_name(view: View) -> str:
    """Return a name such as `hard 16 v 10`, `free 8,8 v A` or `insurance`."""
    if view.is_insurance:
        return "insurance"
    if view.hand.doubles:
        return f"doubled {view.hand.total} v {points_label(view.up_card.points)}"
    row, up = cell_of(view)
    borrowed = total_row(view.hand)
    if row_parts(row)[0] == borrowed:  # unsplit twos and aces borrow a row, but keep their total
        row = row.replace(borrowed, f"{row[0]}{view.hand.score}")
    return cell_name(row, up)


@cache
def cases_by_cell(rules: Variant) -> dict[Cell, dict[Case, float]]:
    """Return each cell's hands, and how often a round asks about each.

    This is for weighting, so it draws from an endless shoe, and follows a split only to its free
    hands. Hands of four cards or more are counted with a few that stand in for them.
    """
    cells: dict[Cell, dict[Case, float]] = defaultdict(lambda: defaultdict(float))
    for up in UP_CARDS:
        for case, chance in _Walk(rules, up).cases():
            if len(case.moves) > 1:
                cells[Cell(_row(rules, case.hand, case.legal), up)][case] += chance
    return dict(cells)


@cache
def frequencies(rules: Variant) -> dict[Cell, float]:
    """Return how many times a round, on average, each cell is played."""
    return {cell: sum(cases.values()) for cell, cases in cases_by_cell(rules).items()}


def cases_where_wrong(rules: Variant, cell: Cell, played: Action) -> dict[Case, float]:
    """Return the cell's hands on which `played` is wrong, as a hit on 11 is with two cards only."""
    return {
        case: chance
        for case, chance in cases_by_cell(rules).get(cell, {}).items()
        if played in case.legal
        and played is not basic_chart(rules).action(case.hand, cell.up, case.legal)
    }


@cache
def error_cost(rules: Variant, cell: Cell, played: Action) -> float:
    """Return what `played` gives up, in bets, on the cell's commonest hand where it is wrong."""
    if not (cases := cases_where_wrong(rules, cell, played)):
        return 0.0
    case = max(cases, key=cases.__getitem__)
    ev = view_odds(case.view(rules, card_of(cell.up))).ev
    return max(0.0, ev[basic_chart(rules).action(case.hand, cell.up, case.legal)] - ev[played])


def _row(rules: Variant, hand: Hand, legal: Collection[Action]) -> str:
    """Return the row that a decision is remembered in. A pair that cannot be split is its total."""
    may_split = Action.SPLIT in legal or (Action.DECLINE in legal and rules.most_hands > 1)
    row = total_row(hand) if hand.is_pair and not may_split else basic_chart(rules).row_for(hand)
    return free_row(row) if is_free(hand) and not is_free_row(row) else row


class _Walk:
    """Follows the chart's play of every hand against one up card."""

    def __init__(self, rules: Variant, up: int) -> None:
        self._rules, self._chart, self._graph = rules, basic_chart(rules), graph_of(rules)
        self._up, self._dealer = up, Hand([card_of(up)])
        counts = zip(VALUE_CARDS, self._graph.counts, strict=True)
        self._draws = {card: count / rules.shoe_size for card, count in counts if count}

    def cases(self) -> Iterator[tuple[Case, float]]:
        """Yield each decision with its chance."""
        draws, graph, column = self._draws, self._graph, self._up - 1
        dealt: _Chances = defaultdict(float)
        for first, second in product(draws, repeat=2):
            if self._can_be_dealt(hand := _sorted_hand(first, second)):
                dealt[hand] += draws[card_of(self._up)] * draws[first] * draws[second]
        offers = [s.offer for s in graph.offers[column] if s.offer.yes.action is not Action.INSURE]
        naturals = [card for card in draws if self._rules.is_natural(self._dealer.plus(card))]
        for hand in dealt:
            for offer in offers:
                if case := Case.of_offer(self._rules, HandInPlay(hand), offer):
                    yield case, dealt[hand]
                    if self._action(case) is Action.SURRENDER:
                        dealt[hand] *= _OFF_THE_CHART
            if graph.peeks[column]:
                dealt[hand] *= 1 - sum(draws[card] for card in naturals)
        yield from self._plays(dealt, AS_DEALT)
        for terms, hands in self._free_hands(dealt).items():
            yield from self._plays(hands, terms)

    def _free_hands(self, dealt: _Chances) -> dict[Terms, _Chances]:
        """Return the free hands that splits and resplits leave, with their second cards."""
        free: dict[Terms, _Chances] = defaultdict(lambda: defaultdict(float))
        hands = [(HandInPlay(hand), chance) for hand, chance in dealt.items()]
        for held in range(1, self._rules.most_hands):
            hands = [
                (single.plus(card), chance * draw)
                for hand, chance in hands
                for single in self._split(hand, held)
                for card, draw in self._draws.items()
            ]
            for hand, chance in hands:
                if hand.is_free and self._can_be_dealt(hand):
                    free[hand.terms][_sorted_hand(*hand)] += chance
        return free

    def _split(self, hand: HandInPlay, held: int) -> tuple[HandInPlay, ...]:
        """Return the hands of one card that the chart makes of this one, if it splits it."""
        moves = legal_moves(self._rules, hand, self._dealer, hands=held) if hand.is_pair else ()
        split = next((move for move in moves if move.adds_hand), None)
        return split.play(hand) if split and self._action(Case(hand, moves)) is split.action else ()

    def _plays(self, hands: _Chances, terms: Terms) -> Iterator[tuple[Case, float]]:
        """Yield the decisions on these hands, and on those that the chart draws to them."""
        three_cards: dict[int | None, Hand] = {}  # one for each state of the graph
        while hands:
            drawn: _Chances = defaultdict(float)
            for cards, chance in hands.items():
                hand = HandInPlay(cards, terms)
                if not (moves := legal_moves(self._rules, hand, self._dealer)):
                    continue
                yield Case(hand, moves), chance
                if self._action(Case(hand, moves)) is not Action.HIT:
                    continue
                for card, draw in self._draws.items():
                    if (longer := _sorted_hand(*hand, card)).is_bust:
                        continue
                    state = self._graph.state_of(HandInPlay(longer, terms))
                    if len(longer) == 3 and self._can_be_dealt(longer):
                        three_cards.setdefault(state, longer)
                    else:
                        longer = three_cards.get(state, longer)
                    drawn[longer] += chance * draw
            hands = self._likeliest(drawn)

    def _likeliest(self, hands: _Chances) -> _Chances:
        """Return the hands that can be dealt. Of long ones, a few of each total stand for all."""
        kept, by_total = {}, defaultdict(list)
        for hand, chance in hands.items():
            if len(hand) > 3:
                by_total[hand.total, len(hand)].append(hand)
            elif self._can_be_dealt(hand):
                kept[hand] = chance
        for alike in by_total.values():
            alike.sort(key=hands.__getitem__, reverse=True)
            few = list(filter(self._can_be_dealt, alike))[:_STAND_INS]
            whole, part = (sum(hands[hand] for hand in group) for group in (alike, few))
            kept |= {hand: hands[hand] * whole / part for hand in few}
        return kept

    def _action(self, case: Case) -> Action:
        return self._chart.action(case.hand, self._up, case.legal)

    def _can_be_dealt(self, hand: Hand) -> bool:
        needed = Counter([self._up, *hand.points])
        return all(count <= self._graph.counts[points - 1] for points, count in needed.items())


def _sorted_hand(*cards: Card) -> Hand:
    return Hand(sorted(cards, key=lambda card: card.points))
