"""Which moves a hand may make, and what it is offered before the play. `up` is a card's points."""

from functools import lru_cache
from typing import Final

from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.variants import Rules
from blackjack.variants.legacy import EARLY_SURRENDER_ACTIONS, INSURANCE_ACTIONS, Decision

ANSWERS: Final = {
    Decision.EARLY_SURRENDER: EARLY_SURRENDER_ACTIONS,
    Decision.INSURANCE: INSURANCE_ACTIONS,
}
"""The two answers to each offer."""

_HIT_OR_STAND: Final = (Action.HIT, Action.STAND)


@lru_cache(maxsize=256)
def offers(rules: Rules, up: int) -> tuple[Decision, ...]:
    """What goes round the table before the peek, in order."""
    made: tuple[Decision, ...] = ()
    if surrender_decision(rules, up) is Decision.EARLY_SURRENDER:
        made += (Decision.EARLY_SURRENDER,)
    if rules.insurance and up == 1:
        made += (Decision.INSURANCE,)
    return made


def is_offered(rules: Rules, offer: Decision, hand: Hand) -> bool:
    """Whether a hand that is still in is asked. Insurance must be paid for as well."""
    return offer is not Decision.EARLY_SURRENDER or not rules.is_natural(hand)


def surrender_decision(rules: Rules, up: int) -> Decision | None:
    """The one decision at which a hand can be given up against this card, if there is any."""
    if rules.surrender == "none" or (rules.surrender == "early-ten" and up == 1):
        return None
    if rules.surrender != "late" and rules.peeks_under(up):
        return Decision.EARLY_SURRENDER
    return Decision.PLAY


def legal_actions(
    rules: Rules, hand: Hand, up: int, *, hands: int = 1, can_pay: bool = True
) -> tuple[Action, ...]:
    """The moves open to `hand` in the play; none when it is finished and not asked.

    `hands` is how many the seat holds after its splits, and `can_pay` whether it can afford
    one more bet.
    """
    if hand.score >= (21 if rules.stand_on_21 else 22) or rules.is_charlie(hand):
        return ()
    is_fresh = len(hand) == 2
    if not is_fresh and not rules.double_any_cards:
        return _HIT_OR_STAND
    was_split = hands > 1
    if not was_split and rules.is_natural(hand):
        return ()

    split_ace = was_split and hand.cards[0].points == 1
    can_split = (
        can_pay
        and hands < rules.max_hands
        and hand.is_pair
        and (rules.resplit_aces or not split_ace)
    )
    if split_ace and not rules.hit_split_aces:
        return (Action.STAND, Action.SPLIT) if can_split else ()

    actions: tuple[Action, ...] = _HIT_OR_STAND
    barred_by_split = was_split and (split_ace or not rules.double_after_split)
    if can_pay and not barred_by_split and _may_double(rules, hand):
        actions += (Action.DOUBLE,)
    if can_split:
        actions += (Action.SPLIT,)
    may_surrender = is_fresh and not was_split and rules.surrender != "none"
    if may_surrender and surrender_decision(rules, up) is Decision.PLAY:
        actions += (Action.SURRENDER,)
    return actions


def _may_double(rules: Rules, hand: Hand) -> bool:
    if rules.double in ("any", "none"):
        return rules.double == "any"
    return not hand.is_soft and hand.score in rules.double_totals
