"""Which moves a hand may make."""

from typing import Final

from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.rules.options import Rules

_HIT_OR_STAND: Final = (Action.HIT, Action.STAND)
_LOWEST_DOUBLE: Final = {"9-11": 9, "10-11": 10}


def legal_actions(
    rules: Rules, hand: Hand, *, hands: int = 1, can_pay: bool = True
) -> tuple[Action, ...]:
    """The moves open to `hand`; none when it is finished and not asked.

    `hands` is how many the seat holds after its splits, and `can_pay` whether it can afford
    one more bet.
    """
    if hand.score >= (21 if rules.stand_on_21 else 22):
        return ()
    if len(hand) > 2:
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
    if rules.surrender == "late" and not was_split:
        actions += (Action.SURRENDER,)
    return actions


def _may_double(rules: Rules, hand: Hand) -> bool:
    if rules.double in _LOWEST_DOUBLE:
        return _LOWEST_DOUBLE[rules.double] <= hand.score <= 11  # a soft hand is 12 or more
    return rules.double == "any"
