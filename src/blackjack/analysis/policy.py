"""A fixed strategy's choice for every hand, as arrays."""

from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blackjack.analysis.hands import BUST, DEALT, HANDS, IS_SOFT, PAIRS, SCORE, SIZE, Flags, Ints
from blackjack.analysis.model import MOVES, SPLIT, STAND, Layer, Model, Shape
from blackjack.analysis.payouts import require
from blackjack.game.actions import Action
from blackjack.game.errors import IllegalActionError, quoted
from blackjack.game.hand_in_play import HandInPlay, Terms
from blackjack.strategy.chart import Chart
from blackjack.strategy.chart_rows import Column, column_of

Policy: TypeAlias = Callable[[HandInPlay, Any, tuple[Action, ...]], Action]
"""A fixed strategy: the move for a hand, the `column_of` the dealer's cards and the legal moves.

The order of the cards must not matter to it, nor whether it may split a pair that it would not,
nor to a split the pair's suits. It is also asked about early surrender, for which the legal moves
are to surrender or decline. It never swaps.
"""


class ByTotal(NamedTuple):
    """A policy that sees only a hand's total, length and terms, and so needs far less asking."""

    action: Policy


Choices: TypeAlias = NDArray[np.int8]
"""`[hand, up]`: the layer's branch that a hand takes, if it is not split."""

NO_MOVE: Final = -1
"""In place of a branch, for a hand that is not asked."""

_ROWS: Final = 4 * SCORE + 2 * IS_SOFT + np.isin(np.arange(BUST), PAIRS)  # a number for each


class MoveTable(NamedTuple):
    choices: Mapping[Terms, Choices]
    splits: frozenset[tuple[Terms, int, int]]  # the terms, pair and up card of each split
    surrenders: Flags  # [one of `Rows.dealt`, up]: where the offer is taken
    points: Ints | None = None  # [whether swapped, dealt hand, up], for one who ever swaps


def move_table(model: Model, strategy: Chart | ByTotal | Policy) -> MoveTable:
    """Ask the strategy every question that a round can put to it."""
    rows, chart = model.rows, strategy if isinstance(strategy, Chart) else None
    policy = strategy.action if isinstance(strategy, Chart | ByTotal) else strategy
    ups = list(map(chart.column_for if chart else column_of, model.graph.ups))
    alike = -rows.every  # one hand answers for all that have its number here
    if chart:
        twinned = {rows.example(twin).points for twin in rows.dealt[len(DEALT) :]}
        require(chart.suited_draws <= twinned, "the chart goes by suits where the game does not")
        alike = (_ROWS * 32 + np.minimum(SIZE, chart.most_cards))[rows.hand]
        alike[rows.dealt] = -rows.dealt if chart.draws else alike[rows.dealt]
    elif isinstance(strategy, ByTotal):
        alike = (_ROWS * 32 + SIZE)[rows.hand]

    choices, splits = {}, set()
    for terms, layer in model.layers.items():
        if layer.branches or layer.splits:
            has_room = layer is model.dealt or model.graph.most_hands > 2
            choices[terms], pairs = _ask_layer(policy, ups, layer, alike, has_room=has_room)
            splits |= {(terms, pair, up) for pair, up in pairs}

    surrenders = model.surrender.asked[rows.hand[rows.dealt]]
    answers = (Action.SURRENDER, Action.DECLINE)
    for place, up in np.argwhere(surrenders).tolist():
        hand = HandInPlay(rows.example(rows.dealt[place]))
        surrenders[place, up] = _ask(policy, hand, ups[up], answers) == answers[0]
    points = _points(model, chart, ups) if chart and chart.has_points and model.swapped else None
    return MoveTable(choices, frozenset(splits), surrenders, points)


def _points(model: Model, chart: Chart, ups: list[Column]) -> Ints:
    points = np.zeros((2, len(DEALT), len(ups)), np.intp)
    for number, terms in model.swapped.items():
        hands = HandInPlay(HANDS[number]), HandInPlay(HANDS[number], terms)
        points[:, number] = [[chart.points(hand, up) for up in ups] for hand in hands]
    return points


def _ask_layer(
    policy: Policy, ups: list[Column], layer: Layer, alike: Ints, *, has_room: bool
) -> tuple[Choices, list[tuple[int, int]]]:
    """Return the choices for `[hand, up]`, and the pair and up card of each split."""
    numbers = {branch.shape: number for number, branch in enumerate(layer.branches)}
    splits = []

    def options(moves: tuple[Shape, ...]) -> tuple[tuple[Action, ...], dict[Action, int]]:
        unsplit = {MOVES[shape.move]: numbers[shape] for shape in moves if shape.move != SPLIT}
        return tuple([MOVES[shape.move] for shape in moves]), unsplit

    def choose(
        row: int, hand: HandInPlay, up: int, legal: tuple[Action, ...], unsplit: dict[Action, int]
    ) -> int:
        if has_room and Action.SPLIT in legal and row < BUST:
            if (action := _ask(policy, hand, ups[up], legal)) != Action.SPLIT:
                return unsplit[action]
            splits.append((hand.points[0] - 1, up))
        if not unsplit or list(unsplit) == [MOVES[STAND]]:
            return next(iter(unsplit.values()), NO_MOVE)
        return unsplit[_ask(policy, hand, ups[up], tuple(unsplit))]

    menus = [list(map(options, menu)) for menu in layer.menus]
    questions = np.where(layer.menu_of > 0, alike * len(menus) + layer.menu_of, 0)
    _, examples, example_of = np.unique(questions, return_index=True, return_inverse=True)
    choices = []
    for number in examples.tolist():
        hand, menu = HandInPlay(layer.rows.example(number), layer.terms), layer.menu_of[number]
        choices.append([choose(number, hand, up, *each) for up, each in enumerate(menus[menu])])
    return np.array(choices, np.int8)[example_of], splits


def _ask(policy: Policy, hand: HandInPlay, up: Column, legal: tuple[Action, ...]) -> Action:
    action = policy(hand, up, legal)
    if action not in legal:
        raise IllegalActionError(
            f"The strategy cannot play {quoted(action)} with {hand}. "
            f"The choices are: {', '.join(legal)}."
        )
    return action
