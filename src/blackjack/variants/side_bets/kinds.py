"""The side bets that a table can offer. Each class lists its categories from the best down."""

from typing import Final

from blackjack.game.cards import Card, Rank, Suit
from blackjack.game.hand import Hand
from blackjack.game.side_bet import Deal, SideBet

_RANKS_IN_A_RING: Final = [*Rank, Rank.ACE]  # an ace is low or high
_STRAIGHTS: Final = {frozenset(_RANKS_IN_A_RING[low : low + 3]) for low in range(len(Rank) - 1)}
_QUEEN_OF_HEARTS: Final = Card(Rank.QUEEN, Suit.HEARTS)


class PerfectPairs(SideBet):
    name = "perfect-pairs"
    categories = ("same suit", "same colour", "any pair")
    usual_pays = (25, 12, 6)

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        first, second = deal.first, deal.second
        pair = first.rank is second.rank
        return first == second, pair and first.suit.is_red == second.suit.is_red, pair


class TwentyOnePlusThree(SideBet):
    name = "21+3"
    categories = ("suited trips", "straight flush", "trips", "straight", "flush")
    usual_pays = (100, 40, 30, 10, 5)

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        ranks = frozenset((deal.first.rank, deal.second.rank, deal.up.rank))
        flush = deal.first.suit is deal.second.suit is deal.up.suit
        trips, straight = len(ranks) == 1, ranks in _STRAIGHTS
        return trips and flush, straight and flush, trips, straight, flush


class LuckyLadies(SideBet):
    name = "lucky-ladies"
    categories = (
        "queens of hearts and a dealer's blackjack",
        "queens of hearts",
        "matched 20",
        "suited 20",
        "any 20",
    )
    usual_pays = (1000, 125, 19, 9, 4)

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        first, second = deal.first, deal.second
        queens = first == second == _QUEEN_OF_HEARTS
        twenty = Hand((first, second)).score == 20
        matched, suited = twenty and first == second, twenty and first.suit is second.suit
        return queens and deal.dealer_has_natural, queens, matched, suited, twenty


class LuckyLucky(SideBet):
    name = "lucky-lucky"
    categories = ("suited 777", "suited 678", "777", "678", "suited 21", "21", "20", "19")
    usual_pays = (200, 100, 50, 30, 15, 3, 2, 2)

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        cards = deal.first, deal.second, deal.up
        points, total = sorted(card.points for card in cards), Hand(cards).score
        suited = deal.first.suit is deal.second.suit is deal.up.suit
        sevens, run = points == [7, 7, 7], points == [6, 7, 8]
        rare = sevens and suited, run and suited, sevens, run, total == 21 and suited
        return *rare, total == 21, total == 20, total == 19


class MatchTheDealer(SideBet):
    name = "match-the-dealer"
    categories = ("same rank", "same rank and suit")
    usual_pays = (4, 11)

    def hits(self, deal: Deal) -> tuple[int, ...]:
        """Each of the two cards is paid by itself."""
        matches = (card for card in (deal.first, deal.second) if card.rank is deal.up.rank)
        return tuple(int(card.suit is deal.up.suit) for card in matches)


SIDE_BETS: Final[dict[str, type[SideBet]]] = {
    kind.name: kind
    for kind in (PerfectPairs, TwentyOnePlusThree, LuckyLadies, LuckyLucky, MatchTheDealer)
}
