"""A policy's exact house edge, worked out from the cards rather than sampled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import SupportsIndex, TypeAlias

from blackjack.analysis import house_edge
from blackjack.analysis.basic import basic_edge
from blackjack.analysis.edge import policy_edge
from blackjack.analysis.hands import ACE, TEN
from blackjack.analysis.shoes import full_shoe
from blackjack.game.actions import Action
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.gym.environment import rules_from
from blackjack.gym.observation import Observation, move_for, observe, playable
from blackjack.variants import Rules
from blackjack.variants.legacy import insurance_winnings
from blackjack.variants.legacy.moves import ANSWERS, is_offered, legal_actions, offers

_Choice: TypeAlias = Callable[[Hand, tuple[Action, ...]], Action]


@dataclass(frozen=True, slots=True)
class Evaluation:
    """House edges off the top of the shoe, as shares of the initial bet."""

    house_edge: float  # against the policy: the opposite of its mean reward
    basic_edge: float  # against basic strategy
    best_edge: float  # against best play, which also sees the cards that make up a total

    @property
    def gap(self) -> float:
        """What the policy loses in a round, beyond what best play would."""
        return self.house_edge - self.best_edge


def evaluate(
    policy: Callable[[Observation], SupportsIndex], *, rules: Rules | str = "casino"
) -> Evaluation:
    """Judge a function from observations to actions. It is asked once for each, at a count of 0.

    As in the environment, an action that is not legal stands, or declines an offer.
    """
    table, answer = rules_from(rules), cache(policy)

    def ask(hand: Hand, up: int, legal: tuple[Action, ...]) -> Action:
        return playable(move_for(answer(observe(table, hand, up, legal))), legal)

    def play(hand: Hand, up: int, legal: tuple[Action, ...]) -> Action:
        is_barred = Action.SPLIT not in legal and Action.DECLINE not in legal
        if hand.is_pair and is_barred and table.max_hands > 1:
            # A policy that never resplits this pair never meets it without the choice.
            unsplit = ask(hand, up, legal_actions(table, hand, up, hands=2))
            if unsplit is not Action.SPLIT:
                return unsplit
        return ask(hand, up, legal)

    insurance = _insurance_loss(table, lambda hand, legal: ask(hand, 1, legal))
    return Evaluation(policy_edge(table, play) + insurance, basic_edge(table), house_edge(table))


def _insurance_loss(rules: Rules, choose: _Choice) -> float:
    """What the policy's insurance bets lose in a round. They do not change the play."""
    loss, (lost, won) = 0.0, (float(insurance_winnings(natural)) for natural in (False, True))
    for first, second in product(range(len(VALUE_CARDS)), repeat=2):
        if _insures(rules, Hand((VALUE_CARDS[first], VALUE_CARDS[second])), choose):
            shoe, chance = list(full_shoe(rules)), 1.0
            for value in (first, second, ACE):
                chance *= shoe[value] / sum(shoe)
                shoe[value] -= 1
            natural = shoe[TEN] / sum(shoe)
            loss -= chance * (natural * won + (1 - natural) * lost)
    return loss


def _insures(rules: Rules, hand: Hand, choose: _Choice) -> bool:
    """A hand that surrenders first is never asked."""
    made = (offer for offer in offers(rules, 1) if is_offered(rules, offer, hand))
    answers = (choose(hand, ANSWERS[offer]) for offer in made)
    return next((each for each in answers if each is not Action.DECLINE), None) is Action.INSURE
