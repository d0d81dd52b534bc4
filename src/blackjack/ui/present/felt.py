"""The rules as they are printed on a table's felt."""

from typing import Final

from blackjack.variants import Rules
from blackjack.variants.legacy import INSURANCE

_SURRENDERS: Final = {
    "late": "Late surrender",
    "early": "Early surrender",
    "early-ten": "Early surrender, not v ace",
}


def felt_phrases(rules: Rules) -> list[str]:
    """Those that a player would least expect come first, as the last may find no room."""
    pays = f"BLACKJACK PAYS {rules.natural_pays.replace(':', ' TO ')}"
    phrases = [
        "CLOSEST TO 21 WINS" if rules.natural_pays == "none" else pays,
        rules.push_on_22 and "Dealer's 22 pushes",
        rules.charlie and f"{rules.charlie}-card Charlie wins",
        "Dealer hits soft 17" if rules.hit_soft_17 else "Dealer stands on all 17s",
        rules.original_bets_only and rules.hole_card != "peek" and "Original bets only",
        _SURRENDERS.get(rules.surrender),
        _doubling(rules),
        rules.insurance and f"Insurance pays {INSURANCE.pays[0]} to 1",
    ]
    return [phrase for phrase in phrases if isinstance(phrase, str)]


def _doubling(rules: Rules) -> str | None:
    if totals := rules.double_totals:
        span = " to ".join(map(str, sorted({totals[0], totals[-1]})))
        return f"Double on {span}{', even after a hit' * rules.double_any_cards}"
    return "Double even after a hit" if rules.double_any_cards and rules.double == "any" else None
