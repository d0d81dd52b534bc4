"""A policy's exact house edge, worked out from the cards rather than sampled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import SupportsIndex

from blackjack.analysis.basic import basic_edge
from blackjack.analysis.edge import house_edge, policy_edge
from blackjack.analysis.hands import ACE, TEN
from blackjack.analysis.shoes import full_shoe
from blackjack.game.actions import INSURANCE_ACTIONS, Action
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.gym.environment import rules_from
from blackjack.gym.observation import Observation, move_for, observe, playable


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

    As in the environment, an action that is not legal stands, or declines insurance.
    """
    table, answer = rules_from(rules), cache(policy)

    def ask(hand: Hand, up: int, legal: tuple[Action, ...]) -> Action:
        return playable(move_for(answer(observe(hand, up, legal))), legal)

    def play(hand: Hand, up: int, legal: tuple[Action, ...]) -> Action:
        if hand.is_pair and Action.SPLIT not in legal and table.max_hands > 1:
            # A policy that never resplits this pair never meets it without the choice.
            unsplit = ask(hand, up, legal_actions(table, hand, hands=2))
            if unsplit is not Action.SPLIT:
                return unsplit
        return ask(hand, up, legal)

    insurance = _insurance_loss(table, lambda hand: ask(hand, 1, INSURANCE_ACTIONS))
    return Evaluation(policy_edge(table, play) + insurance, basic_edge(table), house_edge(table))


def _insurance_loss(rules: Rules, choose: Callable[[Hand], Action]) -> float:
    """What the policy's insurance bets lose in a round. They do not change the play."""
    if not rules.insurance:
        return 0
    loss = 0.0
    for first, second in product(range(len(VALUE_CARDS)), repeat=2):
        if choose(Hand((VALUE_CARDS[first], VALUE_CARDS[second]))) is Action.INSURE:
            shoe, chance = list(full_shoe(rules.decks)), 1.0
            for value in (first, second, ACE):
                chance *= shoe[value] / sum(shoe)
                shoe[value] -= 1
            natural = shoe[TEN] / sum(shoe)
            loss += chance * ((1 - natural) / 2 - natural)
    return loss
