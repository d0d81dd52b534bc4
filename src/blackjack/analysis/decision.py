"""The odds of one decision, read from a shoe's solution."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np

from blackjack.analysis.hands import TEN, number_of
from blackjack.analysis.moves import MOVES, split_bars_later_doubles
from blackjack.analysis.payouts import EarlyReturns
from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import Shares, check_round_can_finish
from blackjack.analysis.solution import Solution
from blackjack.game.actions import Action
from blackjack.game.errors import InputError
from blackjack.game.hand import Hand
from blackjack.variants import Rules
from blackjack.variants.legacy import INSURANCE_STAKE, Decision, insurance_winnings
from blackjack.variants.legacy.moves import legal_actions, offers
from blackjack.variants.legacy.settlement import DealerEnding


@lru_cache(maxsize=4)  # all the decisions of a hand share one shoe
def _solve(rules: Rules, shoe: Shares) -> Solution:
    return Solution(rules, shoe)


def decision_odds(
    rules: Rules,
    shoe: Shares,
    hand: Hand,
    up: int,
    legal: Collection[Action],
    hand_count: int,
    *,
    spare_bets: float = np.inf,
) -> Odds:
    """`shoe` holds the hand and the up card, and every card that is still unseen.

    `legal` is the moves to price, or the answers to an offer. If it has a surrender that comes
    before the peek, so does every figure. `spare_bets` is what the seat can still put up.
    """
    is_offer = Action.DECLINE in legal
    is_early = Action.SURRENDER in legal and Decision.EARLY_SURRENDER in offers(rules, up)
    moves = set(legal)
    if is_offer and is_early:
        moves.update(legal_actions(rules, hand, up, can_pay=spare_bets >= 1))
    pair = hand.cards[0].points - 1
    hands = min(rules.max_hands - hand_count + 1, int(shoe[pair])) if Action.SPLIT in moves else 1
    check_round_can_finish(rules, shoe, hands=hands)

    after_peek = rules.peeks_under(up) and not (is_early or is_offer)
    position = _Position(_solve(rules, shoe), hand, up, hand_count, after_peek)
    insurance = _insurance_ev(position.natural_before_peek)
    is_insurable = Decision.INSURANCE in offers(rules, up)
    if Action.INSURE in legal:
        ev = {Action.INSURE: insurance, Action.DECLINE: 0.0}
    else:
        ev = position.evs([move for move in MOVES if move in moves], can_pay=spare_bets >= 1)
    if is_offer and is_early:
        surrender = ev.pop(Action.SURRENDER)
        # Only a seat that stays in is offered insurance.
        option = max(insurance, 0) if is_insurable and spare_bets >= INSURANCE_STAKE else 0
        ev = {Action.SURRENDER: surrender, Action.DECLINE: max(ev.values()) + option}
    return Odds(
        ev=ev,
        dealer=_by_name(position.endings),
        insurance=insurance if is_insurable else None,
        after_peek=after_peek,
        endings=position.endings,
    )


class _Position:
    """One hand against one up card. It turns the solution's figures into those of this case."""

    def __init__(
        self, solution: Solution, hand: Hand, up: int, hand_count: int, after_peek: bool
    ) -> None:
        self._solution, self._hand, self._hand_count = solution, hand, hand_count
        self._number, self._column = np.array([number_of(hand)]), up - 1
        dealt = float(solution.showdown.dealt(self._number)[0, self._column])
        natural = float(solution.showdown.dealer_natural(self._number)[0, self._column])
        self._chance = dealt - natural if after_peek else dealt  # of all that the player knows
        if self._chance < 1e-12 * dealt:
            raise _nothing_to_decide(self._column)
        self.natural_before_peek = natural / dealt
        self._natural = 0 if after_peek else self.natural_before_peek
        joint = solution.showdown.dealer_endings(number_of(hand), self._column)
        self.endings = {
            ending: float(self._natural) if ending.is_natural else chance / self._chance
            for ending, chance in joint.items()
        }

    def evs(self, moves: Sequence[Action], *, can_pay: bool) -> dict[Action, float]:
        solution, pair = self._solution, self._hand.cards[0].points - 1
        rules, pays, was_split = solution.rules, solution.showdown.pays, self._hand_count > 1
        may_double = can_pay and not (was_split and split_bars_later_doubles(rules, pair))
        figures = solution.returns(self._number, may_double_later=may_double)
        returns = dict(zip(MOVES, figures[:, 0, self._column], strict=False))
        if Action.SPLIT in moves:
            splits = solution.split_returns([pair], self._hand_count)
            returns[Action.SPLIT] = splits[pair, self._column]
        ev = {move: float(each) / self._chance - 1 for move, each in returns.items()}
        ev[Action.SURRENDER] = self._settled_ev(pays.surrender)
        if pays.natural and not was_split and rules.is_natural(self._hand):
            ev[Action.STAND] = self._settled_ev(pays.natural)
        return {move: ev[move] for move in moves}

    def _settled_ev(self, returns: EarlyReturns) -> float:
        """Worked out so that half a bet comes to just -0.5."""
        against_natural = float(returns.against_natural[self._column])
        return returns.usually - 1 + self._natural * (against_natural - returns.usually)


def _insurance_ev(natural: float) -> float:
    won, lost = float(insurance_winnings(True)), float(insurance_winnings(False))
    return natural * won + (1 - natural) * lost


def _nothing_to_decide(column: int) -> InputError:
    only = "aces" if column == TEN else "ten-value cards"
    return InputError(
        f"Only {only} are left, so the dealer has a natural and there is no decision. "
        "Leave other cards in the shoe."
    )


def _by_name(chances: Mapping[DealerEnding, float]) -> dict[str, float]:
    """Totals in order, then `natural`, any busts that are paid apart, and `bust`."""
    *apart, worst = sorted(chances)
    named = {
        str(each.total): chances[each] for each in apart if each.total <= 21 and not each.is_natural
    }
    named["natural"] = sum((chances[each] for each in apart if each.is_natural), 0.0)
    named |= {str(each.total): chances[each] for each in apart if each.total > 21}
    return named | {"bust": chances[worst]}
