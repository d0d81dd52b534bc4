"""The cells of a strategy chart as things to learn: the hands in each, and how often they come."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, islice, product
from math import prod
from typing import Final, NamedTuple

from blackjack.analysis.basic import basic_chart
from blackjack.analysis.live import view_odds
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS, unsuited
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import AS_DEALT, HandInPlay, Terms
from blackjack.game.offers import Swap
from blackjack.game.variant import Variant, legal_moves
from blackjack.game.view import View
from blackjack.strategy.chart import cell_name, free_row, is_free, is_free_row, total_row
from blackjack.strategy.chart_rows import (
    Column,
    Row,
    column_example,
    column_name,
    column_of,
    points_label,
)
from blackjack.strategy.indices import INSURANCE
from blackjack.training.cases import Case, cards_held
from blackjack.training.swaps import Worth, swap_row, total_points
from blackjack.variants.compiler import graph_of
from blackjack.variants.graph import SUITS, Graph

_OFF_THE_CHART: Final = 1e-9  # how often a hand plays on that should have been given up
_STAND_INS: Final = 6

_Chances = dict[Hand, float]
_Points = tuple[int, ...]  # from the lowest up


class Cell(NamedTuple):
    row: str
    up: Column

    @property
    def name(self) -> str:
        if self.row == INSURANCE:
            return INSURANCE
        name = cell_name(*self)
        return f"the swap for {name}" if Row.parse(self.row).has_points else name


def cell_of(view: View) -> Cell:
    up = column_of(view.dealer)
    return Cell(_row(view.rules, Case(view.hand, view.moves, view.offer), up), up)


def situation_name(view: View) -> str:
    """Return a name such as `hard 16 v 10`, `free 8,8 v A`, `10,6 and 5,10 v 7` or `insurance`."""
    if view.is_insurance:
        return "insurance"
    if isinstance(view.offer, Swap):
        cards = (points_label(card.points) for card in cards_held(view.hand, view.offer))
        return "{},{} and {},{} v {}".format(*cards, column_name(column_of(view.dealer)))
    row, up = cell_of(view)
    borrowed = total_row(view.hand)
    if Row.parse(row).plain == borrowed:  # unsplit twos and aces borrow a row, but keep their total
        row = row.replace(borrowed, f"{row[0]}{view.hand.score}")
    return cell_name(row, up)


@cache
def cases_by_cell(rules: Variant) -> dict[Cell, dict[Case, float]]:
    """Return each cell's hands, and how often a spot is asked about each in a round.

    This is for weighting, so it draws from an endless shoe, and follows a split only to its free
    hands. Hands of four cards or more, and swaps, are counted with a few that stand in for them.
    """
    cells: dict[Cell, dict[Case, float]] = defaultdict(lambda: defaultdict(float))
    for up in basic_chart(rules).columns:
        for case, chance in _Walk(rules, up).cases():
            if len(case.moves) > 1:
                cells[Cell(_row(rules, case, up), up)][case] += chance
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
        if played in case.legal and played is not chart_move(rules, case, cell.up)
    }


@cache
def error_cost(rules: Variant, cell: Cell, played: Action) -> float:
    """Return what `played` gives up, in bets, on the cell's commonest hand where it is wrong."""
    if not (cases := cases_where_wrong(rules, cell, played)):
        return 0.0
    case = max(cases, key=cases.__getitem__)
    ev = view_odds(case.view(rules, cell.up)).ev
    return max(0.0, ev[chart_move(rules, case, cell.up)] - ev[played])


def chart_move(rules: Variant, case: Case, up: Column) -> Action:
    chart = basic_chart(rules)
    if isinstance(case.offer, Swap):
        return chart.decide(case.view(rules, up))
    return chart.action(case.hand, up, case.legal)


def _row(rules: Variant, case: Case, up: Column) -> str:
    """Return the row that a decision is remembered in. A pair that cannot be split is its total."""
    chart, hand, legal = basic_chart(rules), case.hand, case.legal
    if isinstance(swap := case.offer, Swap):
        sides = (hand, swap.other), swap.swapped(hand)
        return swap_row(*([Worth.of(chart, each, up) for each in side] for side in sides))
    may_split = Action.SPLIT in legal or (Action.DECLINE in legal and rules.most_hands > 1)
    row = chart.row_for(hand, by_total=not may_split)
    return free_row(row) if is_free(hand) and not is_free_row(row) else row


class _Walk:
    """Follows the chart's play of every hand in one column."""

    def __init__(self, rules: Variant, up: Column) -> None:
        self._rules, self._chart, self._graph = rules, basic_chart(rules), graph_of(rules)
        self._up, self._dealer = up, column_example(up)
        counts = zip(VALUE_CARDS, self._graph.counts, strict=True)
        self._draws = {card: count / rules.shoe_size for card, count in counts if count}

    def cases(self) -> Iterator[tuple[Case, float]]:
        """Yield each decision with its chance."""
        draws, graph, up = self._draws, self._graph, self._graph.up_of(self._dealer)
        shown = sum(
            prod(draws[card] for card in cards)
            for cards in product(draws, repeat=len(self._dealer))
            if column_of(Hand(cards)) == self._up
        )
        dealt: _Chances = defaultdict(float)
        for first, second in product(draws, repeat=2):
            if self._can_be_dealt(hand := _sorted_hand(first, second)):
                dealt[hand] += shown * draws[first] * draws[second]
        offers = [s.offer for s in graph.offers[up] if s.offer.yes.action is not Action.INSURE]
        naturals = [card for card in draws if self._rules.is_natural(self._dealer.plus(card))]
        played = 1 - sum(draws[card] for card in naturals) if graph.peeks[up] else 1
        for hand in dealt:
            for offer in offers:
                if case := Case.of_offer(self._rules, HandInPlay(hand), offer):
                    yield case, dealt[hand]
                    if self._action(case) is Action.SURRENDER:
                        dealt[hand] *= _OFF_THE_CHART
            dealt[hand] *= played
        starts = {AS_DEALT: dealt}
        if step := graph.swaps[up]:
            starts = yield from self._swaps(step.offer, shown * played)
        for terms, hands in (starts | self._free_hands(starts.get(AS_DEALT, {}))).items():
            yield from self._plays(self._in_suits(hands), terms)

    def _swaps(
        self, swap: Swap, shown: float
    ) -> Generator[tuple[Case, float], None, dict[Terms, _Chances]]:
        """Yield the swaps that change the points, and return the hands that are then played.

        The likeliest deal stands in for all of its row that gain or lose as many points.
        """
        draws, cards = self._draws, list(self._draws)
        odds, held, made = list(draws.values()), {}, {}
        for a, b in product(range(len(cards)), repeat=2):
            hand = HandInPlay(unsuited([cards[a], cards[b]]))
            held[a, b], made[a, b] = hand, swap.yes.play(hand)[0]
        old, new = (
            {key: Worth.of(self._chart, hand, self._up) for key, hand in hands.items()}
            for hands in (held, made)
        )
        alike = defaultdict(list)
        played: dict[tuple[bool, int, int], float] = defaultdict(float)
        for (a, b), (c, d) in combinations_with_replacement(held, 2):
            chance = shown * odds[a] * odds[b] * odds[c] * odds[d] / (1 + ((a, b) == (c, d)))
            kept, swapped = (old[a, b], old[c, d]), (new[a, d], new[c, b])
            gain = total_points(swapped) - total_points(kept)
            played[gain > 0, a, d if gain > 0 else b] += chance
            played[gain > 0, c, b if gain > 0 else d] += chance
            if gain:
                alike[swap_row(kept, swapped), gain].append((chance, (a, b), (c, d)))
        for deals in alike.values():
            for _, one, other in sorted(deals, reverse=True):
                if self._can_be_dealt(Hand([*held[one], *held[other]])):
                    case = Case(held[one], (swap.yes, swap.no), swap.beside(held[other]))
                    yield case, sum(chance for chance, *_ in deals)
                    break
        starts: dict[Terms, _Chances] = defaultdict(lambda: defaultdict(float))
        for (is_swapped, a, b), chance in played.items():
            if self._can_be_dealt(hand := (made if is_swapped else held)[a, b]):
                starts[hand.terms][_sorted_hand(*hand)] += chance
        return starts

    def _in_suits(self, hands: _Chances) -> _Chances:
        """Return the hands, with a share for each suit where the chart tells their suits apart."""
        hands, counts = dict(hands), self._graph.suit_counts
        for hand in [each for each in hands if each.points in self._chart.suited_draws]:
            first, second = (counts[points - 1] for points in hand.points)
            each_way = hands[hand] / sum(first) / (sum(second) - hand.is_pair)
            for suit, one, other in zip(SUITS, first, second, strict=True):
                if chance := each_way * one * (other - hand.is_pair):
                    hands[Hand(Card(card.rank, suit) for card in hand)] = chance
                    hands[hand] -= chance
        return hands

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
        three_cards: dict[int | None, _Points] = {}  # one for each state of the graph
        doubled: dict[Terms, _Chances] = defaultdict(lambda: defaultdict(float))
        while hands:
            drawn: dict[_Points, float] = defaultdict(float)
            for cards, chance in hands.items():
                hand = HandInPlay(cards, terms)
                if not (moves := legal_moves(self._rules, hand, self._dealer)):
                    continue
                yield (case := Case(hand, moves)), chance
                move = moves[case.legal.index(self._action(case))]
                if move.ends_hand or not move.takes_card:
                    continue
                after, held = move.play(hand)[0].terms, hand.points
                for card, draw in self._draws.items():
                    if _mixed_hand(longer := tuple(sorted((*held, card.points)))).is_bust:
                        continue
                    if after != terms:  # the double's card is shown last
                        doubled[after][unsuited([*hand, card])] += chance * draw
                        continue
                    state = _state_of(self._graph, longer, terms)
                    if len(longer) == 3 and self._can_be_dealt(_mixed_hand(longer)):
                        three_cards.setdefault(state, longer)
                    else:
                        longer = three_cards.get(state, longer)
                    drawn[longer] += chance * draw
            hands = self._likeliest({_mixed_hand(each): chance for each, chance in drawn.items()})
        for after, hands in doubled.items():
            yield from self._plays(self._likeliest(hands), after)

    def _likeliest(self, hands: _Chances) -> _Chances:
        """Return the hands that can be dealt. Of long ones, a few of each total stand for all."""
        kept, by_total = {}, defaultdict(list)
        for hand, chance in hands.items():
            if len(hand) > 3:
                by_total[hand.total, len(hand)].append((hand, chance))
            elif self._can_be_dealt(hand):
                kept[hand] = chance
        for alike in by_total.values():
            alike.sort(key=lambda each: -each[1])
            few = list(islice((each for each in alike if self._can_be_dealt(each[0])), _STAND_INS))
            whole, part = (sum(chance for _, chance in group) for group in (alike, few))
            kept |= {hand: chance * whole / part for hand, chance in few}
        return kept

    def _action(self, case: Case) -> Action:
        return self._chart.action(case.hand, self._up, case.legal)

    def _can_be_dealt(self, hand: Hand) -> bool:
        needed = self._dealer.points + hand.points
        return all(needed.count(points) <= self._graph.counts[points - 1] for points in needed)


@lru_cache(maxsize=4096)
def _state_of(graph: Graph, points: _Points, terms: Terms) -> int | None:
    return graph.state_of(HandInPlay(_mixed_hand(points), terms))


def _sorted_hand(*cards: Card) -> Hand:
    """Return the one hand of mixed suits that stands for these values."""
    return _mixed_hand(tuple(sorted(card.points for card in cards)))


@lru_cache(maxsize=4096)
def _mixed_hand(points: _Points) -> Hand:
    return unsuited(VALUE_CARDS[each - 1] for each in points)
