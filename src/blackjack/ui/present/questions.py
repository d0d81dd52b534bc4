"""What each prompt asks, and the keys that answer it."""

from typing import Final

from blackjack.game.actions import Action
from blackjack.game.money import format_money
from blackjack.game.side_bet import SideBet
from blackjack.game.view import View
from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    Prompt,
    RebuyPrompt,
)
from blackjack.ui.present.narration import KEYS
from blackjack.variants import Rules
from blackjack.variants.legacy import Decision, insurance_cost

_YES_OR_NO: Final = ("y", "n")


def question_text(prompt: Prompt) -> str:
    match prompt:
        case DecisionPrompt(view=view):
            return situation(prompt) + ("." if view.decision is Decision.PLAY else "?")
        case BetPrompt(terms=terms) if terms.fixed_bet:
            return f"{prompt.person}, any side bets beside your {format_money(terms.fixed_bet)}?"
        case BetPrompt():
            return f"{prompt.person}, {bet_range(prompt)}."
        case RebuyPrompt():
            return f"{shortfall(prompt)} Rebuy for {format_money(prompt.amount)}?"
        case CountPrompt():
            kind = "true" if prompt.is_true_count else "running"
            return f"Count check, {prompt.person}. What is the {kind} count?"
        case NextRoundPrompt():
            return "Another round?"


def situation(prompt: DecisionPrompt) -> str:
    """`Ann, you have 16`, or the offer that is made to her."""
    view = prompt.view
    who = prompt.person + f" (spot {view.spot})" * (prompt.spots > 1)
    if view.is_even_money:
        return f"{who}, take even money, a sure {format_money(view.bet)}"
    if view.is_insurance:
        return f"{who}, insurance for {format_money(insurance_cost(view.bet))}"
    if view.is_early_surrender:
        return f"{who}, surrender {view.hand.total} for half your bet, before the dealer peeks"
    return f"{who}, you have {view.hand.total}"


def keys_for(view: View) -> dict[Action, str]:
    """The key of each legal move. An offer is answered with y or n."""
    if view.decision is Decision.PLAY:
        return {action: KEYS[action] for action in view.legal_actions}
    return dict(zip(view.legal_actions, _YES_OR_NO, strict=True))


def table_moves(rules: Rules) -> tuple[Action, ...]:
    """Every move that this table has, so that each button keeps its place."""
    offered = {
        Action.HIT: True,
        Action.STAND: True,
        Action.DOUBLE: rules.double != "none",
        Action.SPLIT: rules.max_hands > 1,
        Action.SURRENDER: rules.surrender != "none",
    }
    return tuple(move for move, is_offered in offered.items() if is_offered)


def answer_label(view: View, action: Action) -> str:
    """`Hit`, or `Yes` and `No` for an offer."""
    if view.decision is Decision.PLAY:
        return action.capitalize()
    return "No" if action is Action.DECLINE else "Yes"


def bet_range(prompt: BetPrompt, spots: int | None = None) -> str:
    """`bet 5 to 500`, on each of these spots or of the usual ones."""
    terms, spots = prompt.terms, spots or prompt.usual.spots
    each = f" on each of {spots} spots" * (spots > 1)
    return f"bet {format_money(terms.least)} to {format_money(terms.most(spots))}{each}"


def shortfall(prompt: RebuyPrompt) -> str:
    return (
        f"{prompt.person} is out of money: {format_money(prompt.bankroll)} left, "
        f"and a round takes {format_money(prompt.needed)}."
    )


def pay_table(side_bet: SideBet) -> str:
    """`perfect-pairs pays 25 to 1 for same suit, 12 for same colour, 6 for any pair.`"""
    pays = [f"{pay.normalize():,f}" for pay in side_bet.pays]
    pays[0] += " to 1"
    pairs = zip(pays, side_bet.categories, strict=True)
    return f"{side_bet.name} pays {', '.join(f'{pay} for {what}' for pay, what in pairs)}."


def waiting_text(name: str) -> str:
    return f"Waiting for {name}."
