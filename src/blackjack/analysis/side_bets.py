"""The exact odds of a side bet, found by asking it about every deal. It needs no NumPy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Final, NamedTuple, TypeAlias

from blackjack.game.cards import Rank
from blackjack.game.deck import FULL_DECK
from blackjack.game.errors import InputError
from blackjack.game.hand import Hand
from blackjack.game.side_bet import Deal, SideBet
from blackjack.variants import Rules
from blackjack.variants.legacy.modelling import UnmodelledRuleError

_Hits: TypeAlias = tuple[int, ...]
_Places: TypeAlias = tuple[int, int, int]  # of the two first cards and the up card, in FULL_DECK

_RANKS: Final = list(Rank)
_RANK_PLACES: Final = range(len(_RANKS))  # in each suit of FULL_DECK


class Payoff(NamedTuple):
    """One way to win: a category, or several where a bet can pay more than one at once."""

    name: str
    pays: Decimal
    chance: float


class SideBetOdds(NamedTuple):
    side_bet: SideBet
    payoffs: tuple[Payoff, ...]  # no two happen together
    chance_of_losing: float
    house_edge: float  # as a share of the stake


@lru_cache(maxsize=64)
def side_bet_edge(rules: Rules, side_bet: SideBet) -> float:
    """What the house wins off the top of a full shoe, as a share of the stake."""
    return side_bet_odds(rules, side_bet).house_edge


def side_bet_odds(rules: Rules, side_bet: SideBet, seen: Sequence[str] = ()) -> SideBetOdds:
    """`seen` has a code for each card that has left the shoe: `QH`, or `Q` if of any suit."""
    shoe = _SuitedShoe(rules, seen)
    chances: dict[_Hits, float] = {(place,): 0.0 for place in range(len(side_bet.categories))}
    pays: dict[_Hits, Decimal] = {(place,): pay for place, pay in enumerate(side_bet.pays)}
    for hits, deals in _winning_deals(side_bet.usual()).items():
        chances[hits] = sum(shoe.chance(*deal) for deal in deals)
        (first, second, up), natural = deals[0]
        example = Deal(FULL_DECK[first], FULL_DECK[second], FULL_DECK[up], bool(natural))
        pays[hits] = side_bet.winnings(example)
    payoffs = tuple(
        Payoff(_name(side_bet, hits), pays[hits], chances[hits])
        for hits in sorted(chances, key=lambda hits: (len(hits), hits))
    )
    losing = max(1 - sum(chances.values()), 0.0)
    edge = losing - sum(float(each.pays) * each.chance for each in payoffs)
    return SideBetOdds(side_bet, payoffs, losing, edge)


def _name(side_bet: SideBet, hits: _Hits) -> str:
    counted = Counter(side_bet.categories[hit] for hit in hits)
    return " + ".join(name + ", twice" * (times == 2) for name, times in counted.items())


@cache
def _winning_deals(kind: SideBet) -> dict[_Hits, list[tuple[_Places, bool | None]]]:
    """By what they hit: the cards, and whether the dealer has a natural, or None for either."""
    ask = kind.hits
    winners = defaultdict(list)
    for places in _every_deal():
        first, second, up = (FULL_DECK[place] for place in places)
        usually = ask(Deal(first, second, up, False))
        if places[2] in places[:2]:  # a sample, as asking of every deal would double the work
            _check_any_order(kind, Deal(first, second, up, False))
        with_natural = ask(Deal(first, second, up, True)) if up.points in (1, 10) else usually
        cases = {None: usually} if usually == with_natural else {False: usually, True: with_natural}
        for natural, hits in cases.items():
            if hits:
                winners[tuple(sorted(hits))].append((places, natural))
    return winners


def _check_any_order(side_bet: SideBet, deal: Deal) -> None:
    swapped = deal._replace(first=deal.second, second=deal.first)
    if sorted(side_bet.hits(deal)) != sorted(side_bet.hits(swapped)):
        raise UnmodelledRuleError("analyser", f"{side_bet.name} goes by the order of the cards")


def _every_deal() -> Iterator[_Places]:
    """The player's two cards come in one of their orders only, which halves the questions."""
    places = range(len(FULL_DECK))
    return ((*pair, up) for pair in combinations_with_replacement(places, 2) for up in places)


class _SuitedShoe:
    """The cards that are left. One seen without its suit is as likely any that are of its rank."""

    def __init__(self, rules: Rules, seen: Sequence[str]) -> None:
        gone = Counter(seen)
        self._of_card = [rules.decks - gone[card.code] for card in FULL_DECK]
        for card, held in zip(FULL_DECK, self._of_card, strict=True):
            _check_held(str(card), held, rules.decks, rules)
        # By rank: the cards that may be left, and how many of them are.
        self._in_the_running = [sum(self._of_card[rank :: len(_RANKS)]) for rank in _RANK_PLACES]
        self._of_rank = [self._in_the_running[at] - gone[_RANKS[at].value] for at in _RANK_PLACES]
        for rank, held in zip(_RANKS, self._of_rank, strict=True):
            _check_held(f"the rank {rank.label}", held, 4 * rules.decks, rules)
        self._size = sum(self._of_rank)
        if self._size < 4:
            raise InputError(f"A deal takes four cards, and {self._size} are left. Name fewer.")
        self._completers = [
            [hole for hole in _RANK_PLACES if rules.is_natural(Hand((up, FULL_DECK[hole])))]
            for up in FULL_DECK[: len(_RANKS)]
        ]

    def chance(self, places: _Places, natural: bool | None) -> float:
        """Of the player's cards in either order, the up card, and the dealer's natural or none."""
        ranks = [place % len(_RANKS) for place in places]
        chance = 1.0 if places[0] == places[1] else 2.0
        for dealt, (place, rank) in enumerate(zip(places, ranks, strict=True)):
            alike = ranks[:dealt].count(rank)
            if self._of_rank[rank] <= alike:
                return 0
            of_rank = (self._of_rank[rank] - alike) / (self._size - dealt)
            suited = max(self._of_card[place] - places[:dealt].count(place), 0)
            chance *= of_rank * suited / (self._in_the_running[rank] - alike)
        if natural is None:
            return chance
        holes = sum(self._of_rank[rank] - ranks.count(rank) for rank in self._completers[ranks[2]])
        completed = holes / (self._size - len(places))
        return chance * (completed if natural else 1 - completed)


def _check_held(name: str, left: int, at_first: int, rules: Rules) -> None:
    if left < 0:
        raise InputError(
            f"That takes {at_first - left} of {name}, and a {rules.decks}-deck shoe holds "
            f"{at_first}. For a side bet, each card's own rank and suit count."
        )
