"""A fixed strategy's choice for every hand, as arrays."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from blackjack.analysis.hands import BUST, HANDS, IS_SOFT, PAIRS, SCORE, SIZE, Flags, Ints
from blackjack.analysis.model import MOVES, SPLIT, STAND, Layer, Model, Shape
from blackjack.game.actions import Action
from blackjack.game.errors import IllegalActionError, quoted
from blackjack.game.hand_in_play import HandInPlay, Terms
from blackjack.strategy.chart import Chart

Policy: TypeAlias = Callable[[HandInPlay, int, tuple[Action, ...]], Action]
"""A fixed strategy: the move for a hand, the up card's points and the legal moves.

The order of the cards must not matter to it, nor whether it may split a pair that it would not.
It is also asked about early surrender, for which the legal moves are to surrender or decline.
"""

NO_MOVE: Final = -1
"""In place of a branch, for a hand that is not asked."""

_ROWS: Final = 4 * SCORE + 2 * IS_SOFT + np.isin(np.arange(BUST), PAIRS)  # a number for each


class MoveTable(NamedTuple):
    choices: Mapping[Terms, Ints]  # [hand, up]: the layer's branch, if the hand is not split
    splits: frozenset[tuple[Terms, int, int]]  # the terms, pair and up card of each split
    surrenders: Flags  # [dealt hand, up]: where the offer is taken


def move_table(model: Model, strategy: Chart | Policy) -> MoveTable:
    """Ask the strategy every question that a round can put to it."""
    policy = strategy.action if isinstance(strategy, Chart) else strategy
    alike = np.arange(BUST)  # one hand answers for all that have its number here
    if isinstance(strategy, Chart):
        alike = _ROWS * 32 + np.minimum(SIZE, strategy.most_cards)

    choices, splits = {}, set()
    for terms, layer in model.layers.items():
        if layer.branches or layer.splits:
            has_room = layer is model.dealt or model.graph.most_hands > 2
            choices[terms], pairs = _ask_layer(policy, layer, alike, has_room=has_room)
            splits |= {(terms, pair, up) for pair, up in pairs}

    surrenders = np.zeros_like(model.surrender.asked)
    answers = (Action.SURRENDER, Action.DECLINE)
    for hand, up in np.argwhere(model.surrender.asked).tolist():
        surrenders[hand, up] = _ask(policy, HandInPlay(HANDS[hand]), up, answers) == answers[0]
    return MoveTable(choices, frozenset(splits), surrenders)


def _ask_layer(
    policy: Policy, layer: Layer, alike: Ints, *, has_room: bool
) -> tuple[Ints, list[tuple[int, int]]]:
    """Return the choices for `[hand, up]`, and the pair and up card of each split."""
    numbers = {branch.shape: number for number, branch in enumerate(layer.branches)}
    splits = []

    def options(moves: tuple[Shape, ...]) -> tuple[tuple[Action, ...], dict[Action, int]]:
        unsplit = {MOVES[shape.move]: numbers[shape] for shape in moves if shape.move != SPLIT}
        return tuple([MOVES[shape.move] for shape in moves]), unsplit

    def choose(
        hand: HandInPlay, up: int, legal: tuple[Action, ...], unsplit: dict[Action, int]
    ) -> int:
        if has_room and Action.SPLIT in legal:
            if (action := _ask(policy, hand, up, legal)) != Action.SPLIT:
                return unsplit[action]
            splits.append((hand.points[0] - 1, up))
        if not unsplit or list(unsplit) == [MOVES[STAND]]:
            return next(iter(unsplit.values()), NO_MOVE)
        return unsplit[_ask(policy, hand, up, tuple(unsplit))]

    menus = [list(map(options, menu)) for menu in layer.menus]
    questions = np.where(layer.menu_of > 0, alike * len(menus) + layer.menu_of, 0)
    _, examples, example_of = np.unique(questions, return_index=True, return_inverse=True)
    choices = []
    for number in examples.tolist():
        hand = HandInPlay(HANDS[number], layer.terms)
        choices.append(
            [choose(hand, up, *each) for up, each in enumerate(menus[layer.menu_of[number]])]
        )
    return np.array(choices)[example_of], splits


def _ask(policy: Policy, hand: HandInPlay, up: int, legal: tuple[Action, ...]) -> Action:
    action = policy(hand, up + 1, legal)
    if action not in legal:
        raise IllegalActionError(
            f"The strategy cannot play {quoted(action)} with {hand}. "
            f"The choices are: {', '.join(legal)}."
        )
    return action
