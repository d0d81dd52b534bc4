"""Every hand that the dealer can finish with, found by asking the rules when to draw."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.hands import (
    BUST,
    COUNTS,
    HANDS,
    ONE_CARD,
    SIZE,
    VALUES,
    Floats,
    Ints,
    as_hands,
    busts,
    distinct,
    spread,
)
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.modelling import UnmodelledRuleError
from blackjack.game.rules.settlement import DealerEnding, dealer_ending_of

ENGINE: Final = "analyser"


class FinalHands(NamedTuple):
    counts: Ints  # [hand, value]
    orders: Floats  # [hand, up]: the ways to draw it after that up card
    endings: list[DealerEnding]
    ending_of: Ints  # [hand]: a place in `endings`


def final_hands(rules: Rules) -> FinalHands:
    hands, counts, orders = _drawn_by(bytes(map(rules.dealer_hits, HANDS)))
    if any(map(rules.dealer_hits, hands)):
        raise UnmodelledRuleError(ENGINE, "the dealer draws to a bust hand")
    return FinalHands(counts, orders, *distinct([dealer_ending_of(rules, each) for each in hands]))


@cache
def _drawn_by(answers: bytes) -> tuple[list[Hand], Ints, Floats]:
    """`answers` says of each hand whether the dealer hits it. A second card is always taken."""
    hits = np.frombuffer(answers, bool) | (SIZE < 2)
    ways = np.zeros((BUST + 1, 10), np.int32)
    ways[ONE_CARD, VALUES] = 1
    spread(ways, hits[:, None].repeat(10, axis=1))
    standing = np.flatnonzero(~hits & ways[:BUST].any(axis=1))
    bust_counts, bust_orders = busts(ways, hits)
    return (
        [HANDS[number] for number in standing.tolist()] + as_hands(bust_counts),
        np.concatenate([COUNTS[standing], bust_counts]),
        np.concatenate([ways[standing], bust_orders]),
    )
