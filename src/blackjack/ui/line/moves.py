"""Offering the legal moves, and reading the one that is typed."""

from typing import Final

from blackjack.game.actions import Action
from blackjack.game.errors import InputError, quoted
from blackjack.game.money import format_money
from blackjack.game.view import View
from blackjack.ui.cards import Look
from blackjack.ui.present.narration import KEYS
from blackjack.ui.present.questions import answer_label, keys_for
from blackjack.variants.legacy import Decision
from blackjack.variants.legacy.moves import legal_actions, surrender_decision

_ANSWERS: Final = {
    **{key: action for action, key in KEYS.items()},
    **{action.value: action for action in Action},
    "stay": Action.STAND,
    "double down": Action.DOUBLE,
}


def offer(view: View, look: Look) -> str:
    """`(h)it, (s)tand, s(p)lit`; for a screen reader, the words alone."""
    return ", ".join(
        word if look is Look.WORDS else word.replace(key, f"({key})", 1)
        for _, key, word in _choices(view)
    )


def read_move(answer: str, view: View) -> Action:
    named = _ANSWERS.get(" ".join(answer.split()))
    for action, key, word in _choices(view):
        if action is named or answer in (key, word):
            return action
    keys = ", ".join(f"{key} for {word}" for _, key, word in _choices(view))
    raise InputError(f"{_why_not(answer, named, view)} Type {keys}, or q to quit.")


def _choices(view: View) -> list[tuple[Action, str, str]]:
    return [(each, key, answer_label(view, each).lower()) for each, key in keys_for(view).items()]


def _why_not(answer: str, action: Action | None, view: View) -> str:
    rules, up = view.rules, view.up_card.points
    if view.decision is not Decision.PLAY:
        return f"The question is {view.decision}."
    if action in (None, Action.INSURE, Action.DECLINE):
        return f"{quoted(answer)} is not a move." if answer else "The hand needs a move."
    if action in legal_actions(rules, view.hand, up, hands=view.hand_count):
        return f"To {action} takes another {format_money(view.bet)}, which you do not have."
    if len(view.hand) > 2 and not (action is Action.DOUBLE and rules.double_any_cards):
        return f"You cannot {action} after a hit."
    if action is Action.SPLIT and rules.max_hands > 1 and not view.hand.is_pair:
        return "You can split only two cards of equal value."
    if action is Action.SURRENDER and surrender_decision(rules, up) is Decision.EARLY_SURRENDER:
        return "Surrender was offered before the peek, and not again."
    return f"This table's rules do not let you {action} here."
