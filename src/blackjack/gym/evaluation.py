"""A policy's exact house edge, worked out from the cards rather than sampled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import mul
from typing import SupportsIndex, TypeAlias

from blackjack.analysis import house_edge
from blackjack.analysis.basic import basic_edge
from blackjack.analysis.edge import policy_edge
from blackjack.game.actions import Action
from blackjack.game.hand_in_play import HandInPlay
from blackjack.gym.details import details_of
from blackjack.gym.environment import rules_from
from blackjack.gym.observation import Observation, move_for, observe, playable
from blackjack.strategy.chart_rows import Column
from blackjack.variants import AnyRules
from blackjack.variants.compiler import graph_of
from blackjack.variants.graph import Graph, OfferStep, UnmodelledRuleError

_Ask: TypeAlias = Callable[[HandInPlay, Column, tuple[Action, ...]], Action]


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
    policy: Callable[[Observation], SupportsIndex], *, rules: AnyRules = "casino"
) -> Evaluation:
    """Judge a function from observations to actions. It is asked once for each, at a count of 0.

    As in the environment, an action that is not legal stands, or declines an offer.
    """
    from blackjack.analysis.policy import ByTotal  # for start-up time

    table, answer = rules_from(rules), cache(policy)
    details = details_of(table)

    def ask(hand: HandInPlay, up: Column, legal: tuple[Action, ...]) -> Action:
        return playable(move_for(answer(observe(details, hand, up, legal))), legal)

    edge = policy_edge(table, ByTotal(ask)) - _won_on_offers(graph_of(table), ask)
    return Evaluation(edge, basic_edge(table), house_edge(table))


def _won_on_offers(graph: Graph, ask: _Ask) -> float:
    """Return what the stakes that the policy puts beside its hand, such as insurance, win."""
    won = 0.0
    for up, first, second in product(range(len(graph.counts)), repeat=3):
        if not any(any(step.wins) for step in graph.offers[up]):
            continue
        shoe, chance, state = list(graph.counts), 1.0, graph.opening[first][second]
        for value in (first, second, up):
            chance *= shoe[value] / sum(shoe)
            shoe[value] -= 1
        for step in graph.offers[up] if chance else ():
            answers = step.offer.yes.action, step.offer.no.action
            hand = graph.states[state].example
            if state in step.after and ask(hand, up + 1, answers) is answers[0]:
                dealers, state = graph.dealer_states[up].plus, step.after[state]
                wins = (_offer_wins(graph, step, dealer) for dealer in dealers)
                won += chance * sum(map(mul, shoe, wins)) / sum(shoe)
    return won


def _offer_wins(graph: Graph, step: OfferStep, dealer: int) -> float:
    """Return what the offer's stake wins once the dealer's two cards are in this state."""
    wins, waiting = set(), {dealer}
    while waiting:
        wins |= {step.wins[graph.dealer_states[each].ending] for each in waiting}
        waiting = {after for each in waiting for after in graph.dealer_states[each].plus}
    if len(wins) > 1:
        raise UnmodelledRuleError(f"the offer of {step.offer.name} turns on the dealer's draw")
    return float(wins.pop())
