"""Walk the real `Round` through every order of a tiny shoe. It shares no code with the analyser."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

from blackjack import Hand, Player
from blackjack.game.bets import Bet
from blackjack.game.deck import FULL_DECK
from blackjack.game.round import Round
from blackjack.game.shoe import Layout, Shoe
from blackjack.game.view import View

CARDS = Hand.parse("A 2 3 4 5 6 7 8 9 T").cards
BET = Decimal(10)
UNUSED = Random(0)


def cards_not_in(shoe, rules):
    full = Counter(CARDS[card.points - 1] for card in FULL_DECK * rules.decks)
    return tuple((full - Counter(dict(zip(CARDS, shoe, strict=True)))).elements())


@dataclass
class Decision:
    view: View  # every card that is not in the tiny shoe counts as seen
    on_last_hand: bool
    ev: dict  # of each move that was tried, for the whole round


class Walk:
    """At each decision it tries the moves that `candidates(view)` gives, and keeps the best.

    A decision is made for all the deals that look alike, so it cannot use the hole card.
    """

    def __init__(self, rules, shoe, candidates, bankroll=100 * BET):
        self.rules, self.candidates, self.bankroll = rules, candidates, bankroll
        self.shoe = dict(zip(CARDS, shoe, strict=True))
        self.gone = cards_not_in(shoe, rules)
        self.decisions = []
        self.house_edge = -self._worth([((), 1.0)], ())

    def _worth(self, deals, moves):
        """The net win of these deals after these moves, each times its chance."""
        total, waiting, asked, deals = 0.0, defaultdict(list), {}, list(deals)
        while deals:
            cards, chance = deals.pop()
            round_ = self._replay(cards, moves)
            if round_.legal_actions:
                waiting[round_.seen].append((cards, chance))
                asked[round_.seen] = round_
                continue
            round_.play_dealer()
            result = round_.settle()
            if result.void:  # it wanted one more card
                deals += self._with_one_more(cards, chance)
            else:
                total += chance * float(result.seats[0].net / BET)
        return total + sum(self._decide(asked[seen], waiting[seen], moves) for seen in waiting)

    def _decide(self, round_, deals, moves):
        view = replace(round_.view, seen=self.gone + round_.seen)
        worth = {move: self._worth(deals, (*moves, move)) for move in self.candidates(view)}
        chance = sum(chance for _, chance in deals)
        on_last_hand = round_.table.active == (0, view.hand_count - 1)
        ev = {move: each / chance for move, each in worth.items()}
        self.decisions.append(Decision(view, on_last_hand, ev))
        return max(worth.values())

    def _replay(self, cards, moves):
        shoe = Shoe(Layout(cards), cut=0, rng=UNUSED)
        round_ = Round(self.rules, shoe, [(Player("Ann", self.bankroll), [Bet(BET)])])
        for move in moves:
            round_.apply(move)
        return round_

    def _with_one_more(self, cards, chance):
        left = {card: held - cards.count(card) for card, held in self.shoe.items() if held}
        size = sum(left.values())
        assert size, "the shoe ran out"
        return [((*cards, card), chance * held / size) for card, held in left.items() if held]
