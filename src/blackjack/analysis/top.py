"""The odds of a hand off the top of the shoe, by which the coach prices a mistake."""

from collections.abc import Collection

from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import POINTS, count_cards, shoe_in_play
from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.variant import Variant


def top_odds(
    rules: Variant, hand: Hand, up: int, legal: Collection[Action], hand_count: int = 1
) -> Odds:
    """Return the odds of the `legal` moves when only these cards have left a full shoe."""
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    held = count_cards(hand)
    on_table = tuple(count + (points == up) for points, count in zip(POINTS, held, strict=True))
    shoe = shoe_in_play(rules, on_table, count_cards(()))
    return decision_odds(rules, shoe, hand, up, legal, hand_count)
