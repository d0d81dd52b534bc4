"""Each rule's label, and the values that a screen offers for it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Final, NamedTuple

from blackjack.game.money import format_money
from blackjack.variants.legacy import CHOICES, COUNTS


class Dial(NamedTuple):
    label: str
    values: Sequence[Any]
    zero: str = "0"  # what to call that value


_SWITCH: Final = (False, True)
DIALS: Final = {
    "decks": Dial("Decks", COUNTS["decks"]),
    "hit_soft_17": Dial("Dealer hits soft 17", _SWITCH),
    "natural_pays": Dial("Blackjack pays", CHOICES["natural_pays"]),
    "hole_card": Dial("Hole card", CHOICES["hole_card"]),
    "original_bets_only": Dial("Original bets only", _SWITCH),
    "double": Dial("Double on", (*CHOICES["double"], "9-10", "11-11")),
    "double_after_split": Dial("Double after a split", _SWITCH),
    "double_any_cards": Dial("Double after a hit", _SWITCH),
    "max_hands": Dial("Most hands after splits", COUNTS["max_hands"]),
    "resplit_aces": Dial("Resplit aces", _SWITCH),
    "hit_split_aces": Dial("Hit split aces", _SWITCH),
    "surrender": Dial("Surrender", CHOICES["surrender"]),
    "charlie": Dial("Cards that win (Charlie)", COUNTS["charlie"], zero="off"),
    "push_on_22": Dial("Dealer's 22 pushes", _SWITCH),
    "insurance": Dial("Insurance", _SWITCH),
    "stand_on_21": Dial("Stand on 21 unasked", _SWITCH),
    "penetration": Dial(
        "Dealt before a shuffle",
        (0.0, 0.25, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9),
        zero="a round (CSM)",
    ),
    "min_bet": Dial("Least bet", [*map(Decimal, (1, 2, 5, 10, 15, 25, 50, 100))]),
    "max_bet": Dial("Greatest bet", [*map(Decimal, (100, 200, 500, 1000, 2000, 5000, 10000))]),
}


def dial_text(dial: Dial, value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case 0:
            return dial.zero
        case float():
            return f"{value:.0%}"
        case Decimal():
            return format_money(value)
    return str(value)
