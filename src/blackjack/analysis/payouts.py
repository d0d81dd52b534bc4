"""What the game pays, asked once for a table's rules.

A return is what a bet of 1 brings back: its winnings and the bet itself. All that the analyser
takes for granted about payment is checked here, and rules that break it are refused.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.dealer import ENGINE, FinalHands, final_hands
from blackjack.analysis.examples import OF_EVERY_HAND, distinct
from blackjack.analysis.hands import COUNTS, HANDS, NATURAL, Flags, Floats, Ints, number_of
from blackjack.analysis.shoes import POINTS
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.variants import Rules
from blackjack.variants.legacy import Decision
from blackjack.variants.legacy.modelling import UnmodelledRuleError, require_values_decide
from blackjack.variants.legacy.moves import surrender_decision
from blackjack.variants.legacy.settlement import (
    DealerEnding,
    Ending,
    awaits_dealer,
    ending_of,
    seat_winnings,
    winnings,
)

_EXAMPLES: Final = OF_EVERY_HAND.hands
_DEALT: Final = [hand for hand in _EXAMPLES if len(hand) == 2]
_SOME_BUSTS: Final = [Hand.parse("T T A").plus(card) for card in VALUE_CARDS]
_NOT_DRAWN: Final = [DealerEnding(total, is_natural=False) for total in range(2, 22)]


class EarlyReturns(NamedTuple):
    """The returns of a hand that does not wait for the dealer to draw."""

    usually: float
    against_natural: Floats  # [up]


class Payouts(NamedTuple):
    dealer: FinalHands
    class_of: Ints  # [hand]: hands of one class are paid alike when they stand
    returns: Floats  # [class, dealer's ending, up]
    peeks: Flags  # [up]
    spares_further_stakes: Flags  # [up]: a dealer's natural takes only the first bet
    natural: EarlyReturns | None
    surrender: EarlyReturns


@lru_cache(maxsize=16)
def payouts(rules: Rules) -> Payouts:
    require_values_decide(rules, ENGINE)
    dealer = final_hands(rules)
    table = _Questions(rules, dealer.endings)
    endings, ending_place = distinct(ending_of(rules, hand, was_split=True) for hand in _EXAMPLES)
    _check_naturals(rules, dealer)
    table.check_stakes(
        [_EXAMPLES[first] for first in np.unique(ending_place, return_index=True)[1]]
    )

    peeks = np.array([rules.peeks_under(up) for up in POINTS])
    plain = [hand for hand in _DEALT if not rules.is_natural(hand)]
    if peeks.any():
        table.check_natural_beats(ending_of(rules, hand) for hand in plain)
    spared = peeks | table.refunds(endings)
    classes, class_of = distinct(map(table.returns, endings))
    returns = np.array(classes)[..., None].repeat(10, axis=2)
    returns[:, [ending.is_natural for ending in dealer.endings]] *= ~spared

    too_late = peeks & [surrender_decision(rules, up) is Decision.PLAY for up in POINTS]
    usually, against_natural = table.settled(ending_of(rules, h, surrendered=True) for h in plain)
    surrender = EarlyReturns(usually, against_natural * ~too_late)
    has_naturals = rules.is_natural(HANDS[NATURAL])
    natural = table.settled([ending_of(rules, HANDS[NATURAL])]) if has_naturals else None
    by_hand = class_of[ending_place][OF_EVERY_HAND.example_of]
    return Payouts(dealer, by_hand, returns, peeks, spared, natural, surrender)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise UnmodelledRuleError(ENGINE, otherwise)


def _check_naturals(rules: Rules, dealer: FinalHands) -> None:
    """An ace and a ten are a natural for both sides or for neither, and nothing else is one."""
    expected = [NATURAL] if rules.is_natural(HANDS[NATURAL]) else []
    players = [number_of(hand) for hand in _EXAMPLES if rules.is_natural(hand)]
    dealers = dealer.counts[np.array([e.is_natural for e in dealer.endings])[dealer.ending_of]]
    _require(
        players == expected and np.array_equal(dealers, COUNTS[expected]),
        "a blackjack is not just an ace and a ten",
    )
    others = (hand for hand in _EXAMPLES if not rules.is_natural(hand))
    _require(
        all(ending_of(rules, hand) == ending_of(rules, hand, was_split=True) for hand in others),
        "a split hand is paid differently",
    )


class _Questions:
    """Questions to the rules of payment, about each way in which the dealer's hand can end."""

    def __init__(self, rules: Rules, dealers: list[DealerEnding]) -> None:
        self._rules = rules
        self._dealers = dealers
        self._naturals = [dealer for dealer in dealers if dealer.is_natural]
        self._others = [dealer for dealer in dealers if not dealer.is_natural]

    def returns(self, ending: Ending) -> tuple[float, ...]:
        if not awaits_dealer(ending):
            self.settled([ending])
        return tuple(float(1 + winnings(self._rules, ending, each)) for each in self._dealers)

    def settled(self, endings: Iterable[Ending]) -> EarlyReturns:
        """The returns of endings that are all paid alike, whatever the dealer's total."""
        endings = set(endings)
        usually = self._all_returns(endings, self._others + _NOT_DRAWN)
        against_natural = self._all_returns(endings, self._naturals) or usually
        _require(
            len(usually) == len(against_natural) == 1,
            "a hand that is over before the dealer draws is paid by the totals",
        )
        return EarlyReturns(min(usually), np.full(10, min(against_natural)))

    def check_stakes(self, examples: list[Hand]) -> None:
        """A bust hand loses its stake, and a doubled hand wins or loses twice as much."""
        rules = self._rules
        bust = {ending_of(rules, hand) for hand in _SOME_BUSTS}
        returns = self._all_returns(bust, self._dealers + _NOT_DRAWN)
        _require(returns == {0}, "a bust hand does not just lose")
        for hand in examples + _SOME_BUSTS[:1]:
            once, twice = (ending_of(rules, hand, was_split=True, doubled=d) for d in (False, True))
            _require(
                all(
                    2 * winnings(rules, once, d) == winnings(rules, twice, d) for d in self._dealers
                ),
                "a double is not paid as twice the bet",
            )

    def check_natural_beats(self, endings: Iterable[Ending]) -> None:
        returns = self._all_returns(set(endings), self._naturals)
        _require(returns <= {0}, "a dealer's blackjack does not just win")

    def refunds(self, endings: list[Ending]) -> bool:
        """Whether a natural takes only the first bet. Otherwise each hand is paid by itself."""
        rules = self._rules
        hands = [ending_of(rules, _SOME_BUSTS[0], was_split=True, doubled=True)] * 4
        limited = {}
        for dealer in self._dealers:
            net = sum(seat_winnings(rules, hands, dealer))
            if net != sum(winnings(rules, hand, dealer) for hand in hands):
                limited[dealer] = net
        if limited:
            only_the_first_bet = dict.fromkeys(self._naturals, -1)
            _require(limited == only_the_first_bet, "a seat's hands are not paid one by one")
            self.check_natural_beats(endings)
        return bool(limited)

    def _all_returns(self, endings: Iterable[Ending], dealers: list[DealerEnding]) -> set[float]:
        return {float(1 + winnings(self._rules, each, d)) for each in endings for d in dealers}
