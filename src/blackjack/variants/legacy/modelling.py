"""What the analyser and the simulator take for granted, so that they can refuse other rules."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement, cycle

from blackjack.game.cards import Card, Rank, Suit
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.variants import Rules, graph
from blackjack.variants.legacy.settlement import dealer_ending_of, ending_of


def UnmodelledRuleError(engine, reason):
    return graph.UnmodelledRuleError(reason)


@lru_cache(maxsize=64)
def require_values_decide(rules: Rules, engine: str) -> None:
    """Refuse rules that pay by suit, by face or by the order of the cards.

    It tries every hand of two or three values in a few guises, so it is a check and no proof.
    """
    for hands in _alike_hands():
        fates = {
            (ending_of(rules, hand), dealer_ending_of(rules, hand), rules.dealer_hits(hand))
            for hand in hands
        }
        if len(fates) > 1:
            reason = f"{hands[0]} fares by its suits, its faces or its order"
            raise UnmodelledRuleError(engine, reason)


@cache
def _alike_hands() -> list[list[Hand]]:
    values = (combinations_with_replacement(VALUE_CARDS, size) for size in (2, 3))
    return [list(_guises(cards)) for cards in chain(*values)]


def _guises(cards: tuple[Card, ...]) -> Iterator[Hand]:
    yield Hand(cards)
    yield Hand(reversed(cards))
    yield Hand(Card(Rank.JACK if c.points == 10 else c.rank, Suit.HEARTS) for c in cards)
    faces, suits = cycle((Rank.KING, Rank.QUEEN)), reversed(Suit)
    yield Hand(Card(next(faces) if c.points == 10 else c.rank, next(suits)) for c in cards)
