"""Who wins what. The round, the analyser and the simulator all ask here.

A hand is paid by its `Ending`, never by its cards. So hands with equal endings fare alike, and an
engine need ask about each ending only once. A rule that turns on something new adds a field.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, NamedTuple

from blackjack.game.hand import Hand
from blackjack.game.verdict import Outcome
from blackjack.variants import Rules

_BUST: Final = 22
_PAYOUTS: Final = {
    Outcome.WIN: Decimal(1),
    Outcome.PUSH: Decimal(0),
    Outcome.SURRENDER: Decimal("-0.5"),
    Outcome.LOSE: Decimal(-1),
    Outcome.BUST: Decimal(-1),
}


class Ending(NamedTuple):
    """All that matters about a player's finished hand."""

    total: int  # 22 for every bust
    is_natural: bool
    is_charlie: bool
    doubled: bool
    surrendered: bool

    @property
    def is_bust(self) -> bool:
        return self.total == _BUST


class DealerEnding(NamedTuple):
    """All that matters about the dealer's hand. It is under 17 if nobody waited for the draw."""

    total: int
    is_natural: bool


def ending_of(
    rules: Rules,
    hand: Hand,
    *,
    was_split: bool = False,
    doubled: bool = False,
    surrendered: bool = False,
) -> Ending:
    is_natural = not was_split and rules.is_natural(hand)
    return Ending(min(hand.score, _BUST), is_natural, rules.is_charlie(hand), doubled, surrendered)


def dealer_ending_of(rules: Rules, hand: Hand) -> DealerEnding:
    return DealerEnding(hand.score, rules.is_natural(hand))


def judge(rules: Rules, hand: Ending, dealer: DealerEnding) -> Outcome:
    return _before_the_draw(hand, dealer.is_natural) or _showdown(rules, hand, dealer)


def _before_the_draw(hand: Ending, dealer_has_natural: bool) -> Outcome | None:
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.is_bust:
        return Outcome.BUST
    if hand.is_natural:
        return Outcome.PUSH if dealer_has_natural else Outcome.BLACKJACK
    if dealer_has_natural:
        return Outcome.LOSE
    return Outcome.WIN if hand.is_charlie else None


def _showdown(rules: Rules, hand: Ending, dealer: DealerEnding) -> Outcome:
    if dealer.total == hand.total or (rules.push_on_22 and dealer.total == 22):
        return Outcome.PUSH
    return Outcome.WIN if dealer.total > 21 or hand.total > dealer.total else Outcome.LOSE


def winnings(rules: Rules, hand: Ending, dealer: DealerEnding) -> Decimal:
    """What the hand wins or loses, in initial bets, before any `loss_limit`."""
    outcome = judge(rules, hand, dealer)
    pays = rules.natural_payout if outcome is Outcome.BLACKJACK else _PAYOUTS[outcome]
    return 2 * pays if hand.doubled else pays


def loss_limit(rules: Rules, dealer: DealerEnding) -> Decimal | None:
    """The most that all of a seat's hands together can lose to this hand, in initial bets."""
    return Decimal(1) if rules.original_bets_only and dealer.is_natural else None


def seat_winnings(rules: Rules, hands: Sequence[Ending], dealer: DealerEnding) -> list[Decimal]:
    """What each of a seat's hands wins. Past the loss limit, the later stakes are returned."""
    won = [winnings(rules, hand, dealer) for hand in hands]
    if (limit := loss_limit(rules, dealer)) is not None:
        for index in range(len(won)):
            won[index] = max(won[index], -limit - sum(won[:index]))
    return won


def awaits_dealer(hand: Ending) -> bool:
    """Whether the dealer has to draw to settle this hand."""
    return _before_the_draw(hand, dealer_has_natural=False) is None


def awaits_second_card(rules: Rules, hands: Sequence[Ending], up: int) -> bool:
    """With no hole card: whether a seat's hands need the dealer to take a second card."""
    if not all(hand.is_bust or hand.surrendered for hand in hands):
        return True
    natural, other = DealerEnding(21, is_natural=True), DealerEnding(21, is_natural=False)
    refunds = seat_winnings(rules, hands, natural) != seat_winnings(rules, hands, other)
    return refunds and rules.could_be_natural(up)
