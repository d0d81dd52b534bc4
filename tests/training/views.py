"""A decision, made from a few words."""

from decimal import Decimal

from blackjack import Card, Hand, Rules
from blackjack.strategy.counting import SYSTEMS
from blackjack.training.options import CoachOptions
from blackjack.variants.legacy import Decision, old_view
from blackjack.variants.legacy.moves import ANSWERS, legal_actions

INSURANCE, EARLY = Decision.INSURANCE, Decision.EARLY_SURRENDER


def view(cards, up, rules="casino", *, seen="", hands=1, can_pay=True, asked=Decision.PLAY):
    rules = Rules.parse(rules) if isinstance(rules, str) else rules
    hand, up = Hand.parse(cards), Card.parse(up)
    legal = ANSWERS.get(asked) or legal_actions(
        rules, hand, up.points, hands=hands, can_pay=can_pay
    )
    shown = (*Hand.parse(seen), *hand, up)
    return old_view(
        rules, Decimal(500 * can_pay), shown, hand, up, legal, Decimal(10), hands, asked
    )


def counter(system="hi-lo", **own):
    return CoachOptions(counting=True, system=SYSTEMS[system], **own)
