"""The odds of one decision, read from a shoe's solution."""

from collections.abc import Collection, Mapping
from functools import lru_cache

import numpy as np

from blackjack.analysis.hands import TEN, number_of
from blackjack.analysis.moves import MOVES, split_bars_later_doubles
from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import Shares, check_round_can_finish
from blackjack.analysis.solution import Solution
from blackjack.game.actions import Action, Decision
from blackjack.game.errors import InputError
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions, offers
from blackjack.game.rules.settlement import DealerEnding
from blackjack.game.side_bets.wagers import INSURANCE_STAKE, insurance_winnings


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
    is_early = Action.SURRENDER in legal and Decision.EARLY_SURRENDER in offers(rules, up)
    may_decline = Action.DECLINE in legal
    moves = legal_actions(rules, hand, up, can_pay=spare_bets >= 1) if may_decline else ()
    moves = tuple(move for move in MOVES if move in legal or (is_early and move in moves))
    pair = hand.cards[0].points - 1
    hands = min(rules.max_hands - hand_count + 1, int(shoe[pair])) if Action.SPLIT in moves else 1
    check_round_can_finish(rules, shoe, hands=hands)

    solution, number, column = _solve(rules, shoe), number_of(hand), up - 1
    endings = solution.showdown.dealer_endings(number, column)
    dealt = float(solution.showdown.dealt(np.array([number]))[0, column])
    natural = sum(chance for ending, chance in endings.items() if ending.is_natural)
    insurance = _insurance_ev(natural / dealt) if Decision.INSURANCE in offers(rules, up) else None

    after_peek = rules.peeks_under(up) and not (is_early or may_decline)
    known = dealt - natural if after_peek else dealt
    if known < 1e-12 * dealt:
        raise _nothing_to_decide(column)
    returns = _returns(solution, hand, column, moves, hand_count, spare_bets)
    if hand_count == 1 and rules.is_natural(hand) and (paid := solution.showdown.pays.natural):
        ties = 0 if after_peek else natural * paid.against_natural[column]
        returns[Action.STAND] = (dealt - natural) * paid.usually + float(ties)
    ev = {move: returns[move] / known - 1 for move in moves}
    if Action.INSURE in legal:
        ev = {Action.INSURE: _insurance_ev(natural / dealt), Action.DECLINE: 0.0}
    elif may_decline:
        surrender = ev.pop(Action.SURRENDER)
        # Only a seat that stays in is offered insurance.
        option = max(insurance or 0, 0) if spare_bets >= INSURANCE_STAKE else 0
        ev = {Action.SURRENDER: surrender, Action.DECLINE: max(ev.values()) + option}
    chances = {
        ending: 0.0 if after_peek and ending.is_natural else chance / known
        for ending, chance in endings.items()
    }
    return Odds(
        ev=ev, dealer=_by_name(chances), insurance=insurance, after_peek=after_peek, endings=chances
    )


def _returns(
    solution: Solution,
    hand: Hand,
    column: int,
    moves: Collection[Action],
    hand_count: int,
    spare_bets: float,
) -> dict[Action, float]:
    pair = hand.cards[0].points - 1
    barred = spare_bets < 1 or (hand_count > 1 and split_bars_later_doubles(solution.rules, pair))
    figures = solution.returns(np.array([number_of(hand)]), may_double_later=not barred)
    returns = dict(zip(MOVES, figures[:, 0, column].tolist(), strict=False))
    if Action.SPLIT in moves:
        returns[Action.SPLIT] = float(solution.split_returns([pair], hand_count)[pair, column])
    return returns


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
