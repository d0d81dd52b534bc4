"""Offering the legal moves, and reading the one that is typed."""

from typing import Final

from blackjack.game.actions import Action
from blackjack.game.errors import InputError, quoted
from blackjack.game.money import format_money
from blackjack.game.rules.moves import legal_actions
from blackjack.game.side_bets.wagers import insurance_cost
from blackjack.game.view import View
from blackjack.ui.cards import Look
from blackjack.ui.words.narration import KEYS

_ANSWERS: Final = {
    **{key: action for action, key in KEYS.items()},
    **{action.value: action for action in Action},
    "yes": Action.INSURE,
    "no": Action.DECLINE,
    "stay": Action.STAND,
    "double down": Action.DOUBLE,
}
_WORDS: Final = {Action.INSURE: "yes", Action.DECLINE: "no"}


def offer(legal: tuple[Action, ...], look: Look) -> str:
    """`(h)it, (s)tand, s(p)lit`; for a screen reader, the words alone."""
    words = ((_WORDS.get(action, action.value), KEYS[action]) for action in legal)
    return ", ".join(
        word if look is Look.WORDS else word.replace(key, f"({key})", 1) for word, key in words
    )


def insurance_question(view: View) -> str:
    if view.is_even_money:
        return f"take even money, a sure {format_money(view.bet)}"
    return f"insurance for {format_money(insurance_cost(view.bet))}"


def read_move(answer: str, view: View) -> Action:
    action = _ANSWERS.get(" ".join(answer.split()))
    if action in view.legal_actions and action is not None:
        return action
    keys = ", ".join(f"{KEYS[each]} for {_WORDS.get(each, each)}" for each in view.legal_actions)
    raise InputError(f"{_why_not(answer, action, view)} Type {keys}, or q to quit.")


def _why_not(answer: str, action: Action | None, view: View) -> str:
    if view.is_insurance:
        return "The question is insurance."
    if action is None or action in _WORDS:
        return f"{quoted(answer)} is not a move." if answer else "The hand needs a move."
    if action in legal_actions(view.rules, view.hand, hands=view.hand_count):
        return f"To {action} takes another {format_money(view.bet)}, which you do not have."
    if len(view.hand) > 2:
        return f"You cannot {action} after a hit."
    if action is Action.SPLIT and view.rules.max_hands > 1 and not view.hand.is_pair:
        return "You can split only two cards of equal value."
    return f"This table's rules do not let you {action} here."
