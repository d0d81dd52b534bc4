"""Every hand that the dealer can finish with, found by asking the rules when to draw."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.examples import OF_EVERY_HAND, Examples, distinct, examples
from blackjack.analysis.hands import (
    BUST,
    COUNTS,
    ONE_CARD,
    SIZE,
    VALUES,
    Floats,
    Ints,
    busts,
    spread,
)
from blackjack.variants import Rules
from blackjack.variants.legacy.modelling import UnmodelledRuleError
from blackjack.variants.legacy.settlement import DealerEnding, dealer_ending_of

ENGINE: Final = "analyser"


class FinalHands(NamedTuple):
    counts: Ints  # [hand, value]
    orders: Floats  # [hand, up]: the ways to draw it after that up card
    endings: list[DealerEnding]
    ending_of: Ints  # [hand]: a place in `endings`


def final_hands(rules: Rules) -> FinalHands:
    counts, orders, (hands, example_of) = _drawn_by(
        tuple(map(rules.dealer_hits, OF_EVERY_HAND.hands))
    )
    if any(map(rules.dealer_hits, hands)):
        raise UnmodelledRuleError(ENGINE, "the dealer draws to a bust hand")
    endings, ending_of = distinct(dealer_ending_of(rules, hand) for hand in hands)
    return FinalHands(counts, orders, endings, ending_of[example_of])


@cache
def _drawn_by(answers: tuple[bool, ...]) -> tuple[Ints, Floats, Examples]:
    """`answers` says of each example whether the dealer hits it. A second card is always taken."""
    hits = np.array(answers, bool)[OF_EVERY_HAND.example_of] | (SIZE < 2)
    ways = np.zeros((BUST + 1, 10), np.int32)
    ways[ONE_CARD, VALUES] = 1
    spread(ways, hits[:, None].repeat(10, axis=1))
    standing = np.flatnonzero(~hits & ways[:BUST].any(axis=1))
    bust_counts, bust_orders = busts(ways, hits)
    counts = np.concatenate([COUNTS[standing], bust_counts])
    return counts, np.concatenate([ways[standing], bust_orders]), examples(counts)
