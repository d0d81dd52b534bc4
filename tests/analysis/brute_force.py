"""Walks the real `Round` through every order of a tiny shoe, and holds the analyser to that."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from random import Random

import pytest

from blackjack import Action, Hand, Player
from blackjack.analysis import house_edge
from blackjack.analysis.decision import decision_odds
from blackjack.analysis.live import view_odds
from blackjack.analysis.shoes import suits_left
from blackjack.game.bets import Bet
from blackjack.game.round import Round
from blackjack.game.shoe import Layout, Shoe
from blackjack.game.view import View
from blackjack.strategy.chart import CODES, Chart, free_row, longer_row
from blackjack.strategy.chart_rows import (
    DEALER_HANDS,
    HARD_ROWS,
    ROWS,
    SOFT_ROWS,
    UP_CARDS,
    column_of,
)
from blackjack.variants.compiler import graph_of

CARDS = Hand.parse("A 2 3 4 5 6 7 8 9 T").cards
BET = Decimal(10)
RICH = 100 * BET
UNUSED = Random(0)


def cards_not_in(shoe, rules):
    full = Counter(CARDS[card.points - 1] for card in rules.deck() * rules.decks)
    return tuple((full - Counter(dict(zip(CARDS, shoe, strict=True)))).elements())


def with_one_more_card(cards, rest, chance):
    """Each deal that a draw can make of this one. The first takes the top card."""
    for card in dict.fromkeys(rest):
        at = rest.index(card)
        yield (*cards, card), rest[:at] + rest[at + 1 :], chance * rest.count(card) / len(rest)


def position_of(round_):
    """What is on the table. The order of a hand's values counts only where cards are swapped."""
    if round_.rules.linked_spots > 1:
        return round_.seen
    hands = [each.hand for each in round_.table.seats[0].hands]
    held = [(hand.terms, hand.score, *sorted(hand, key=lambda c: c.points)) for hand in hands]
    return round_.dealer_hand.cards, round_.legal_actions, *held


@dataclass
class Decision:
    view: View  # every card that is not in the tiny shoe counts as seen
    on_last_hand: bool
    ev: dict  # of each move that was tried, for the whole round


class Walk:
    """At each decision it tries the moves that `candidates(view)` gives, and keeps the best.

    It shares no code with the analyser.
    A decision is made for all the deals that look alike, so it cannot use the hole card.
    It is worked out once, in whichever order the same moves bring the same hands.
    With no `shoe` it deals the game's own cards, suits and all.
    """

    def __init__(self, rules, shoe, candidates, bankroll=RICH):
        self.rules, self.candidates, self.bankroll = rules, candidates, bankroll
        held = Counter(dict(zip(CARDS, shoe, strict=True)) if shoe else rules.deck())
        self.cards = list(held)
        self.gone = cards_not_in(shoe, rules) if shoe else ()
        self._decided = {}
        order = tuple(map(self.cards.index, held.elements()))
        self.house_edge = -self._worth([((), order, 1.0)], ()) / rules.linked_spots
        self.decisions = list(self._decided.values())

    def _worth(self, deals, moves):
        """The net win of these deals after these moves, each times its chance.

        A deal is the cards that have come and the rest, as places in `cards`, with its chance.
        """
        total, waiting, asked, deals = 0.0, defaultdict(list), {}, list(deals)
        while deals:
            cards, rest, chance = deals.pop()
            shoe = Shoe(Layout([self.cards[each] for each in cards + rest]), cut=0, rng=UNUSED)
            round_ = self._replay(shoe, moves)
            if not round_.legal_actions:
                round_.play_dealer()
            for _ in range(len(rest) - len(shoe)):  # any other card might have come instead
                (cards, rest, chance), *others = with_one_more_card(cards, rest, chance)
                deals += others
            if round_.legal_actions:
                waiting[round_.seen].append((cards, rest, chance))
                asked[round_.seen] = round_
            else:
                result = round_.settle()
                assert not result.void, "the shoe ran out"
                total += chance * float(sum(seat.net for seat in result.seats) / BET)
        return total + sum(self._decide(asked[seen], waiting[seen], moves) for seen in waiting)

    def _decide(self, round_, deals, moves):
        chance, position = sum(chance for _, _, chance in deals), (moves, position_of(round_))
        if position not in self._decided:
            view = replace(round_.view, seen=self.gone + round_.seen)
            ev = {m: self._worth(deals, (*moves, m)) / chance for m in self.candidates(view)}
            on_last_hand = round_.table.active == (0, view.hand_count - 1)
            self._decided[position] = Decision(view, on_last_hand, ev)
        return chance * max(self._decided[position].ev.values())

    def _replay(self, shoe, moves):
        bets = [Bet(BET)] * self.rules.linked_spots
        round_ = Round(self.rules, shoe, [(Player("Ann", self.bankroll), bets)])
        round_.deal()
        for move in moves:
            round_.apply(move)
        return round_


def exactly(value):
    return pytest.approx(value, abs=1e-12)


def tiny_shoe(text):
    """`A:2 T:8` is two aces and eight tens."""
    held = dict(word.split(":") for word in text.split())
    return tuple(int(held.get(card.code[0], 0)) for card in CARDS)


def every_move(view):
    return view.legal_actions


def following(policy):
    return lambda view: [policy(view.hand, column_of(view.dealer), view.legal_actions)]


def best_play(rules, shoe, spare_bets):
    """Every move, but that a split hand is played as if no other were at the table."""

    @cache
    def best_alone(hand, _terms, up, legal):
        suits = suits_left(graph_of(rules), hand, up)
        counts = shoe or graph_of(rules).counts
        ev = decision_odds(rules, counts, hand, up, legal, 2, spare_bets=spare_bets, suits=suits).ev
        return max(ev, key=lambda move: round(ev[move], 12))

    def candidates(view):
        if view.hand_count == 1:
            return view.legal_actions
        if Action.SPLIT in view.legal_actions:
            return [Action.SPLIT]
        return [best_alone(view.hand, view.hand.terms, view.dealer, view.legal_actions)]

    return candidates


def check_best_play(rules, shoe, bankroll=RICH):
    walk = Walk(rules, shoe, best_play(rules, shoe, float(bankroll / BET) - 1), bankroll)

    # The edge leaves out the suit of the up card, which the walk sees.
    assert bankroll < RICH or not shoe or house_edge(rules, shoe) == exactly(walk.house_edge)
    for decision in walk.decisions:
        if decision.view.hand_count == 1:
            assert view_odds(decision.view).ev == exactly(decision.ev)
    return walk


def random_chart(rng, rules=None, more_rows=()):
    unpaired = [code for code in CODES if "P" not in code.upper()] + ["H"] * 3
    longer = [longer_row(row, rng.randint(3, 5)) for row in HARD_ROWS + SOFT_ROWS]
    return Chart.build(
        lambda row, _: rng.choice(["P", "P", "P", "Rp", "Dh"] if row[0] == "P" else unpaired),
        [*longer, *map(free_row, ROWS), *more_rows],
        DEALER_HANDS if rules and graph_of(rules).is_exposed else UP_CARDS,
    )
