"""Every question that a round puts to a player, with what each answer wins at each count."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.counts.samples import LONGEST_HAND, Samples
from blackjack.analysis.counts.shoes import EVERY_COUNT, AverageShoes
from blackjack.analysis.hands import BUST, COUNTS, HANDS, ONE_CARD, PLUS, Floats
from blackjack.analysis.model import MOVES, SPLIT, Layer, Model
from blackjack.analysis.shoes import POINTS
from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.strategy.chart import Chart
from blackjack.strategy.indices import INSURANCE
from blackjack.strategy.ramp import Ramp

_TOO_RARE: Final = 2e-7  # of rounds


@dataclass(frozen=True, slots=True)
class Situation:
    """All the hands that a plan plays like `hand`. `wins` is in units a round, by count."""

    row: str
    hand: Hand
    up: int
    legal: tuple[Action, ...]
    wins: dict[Action, Floats]


class _Asked(NamedTuple):
    hand: HandInPlay
    number: int  # of the hand
    legal: tuple[Action, ...]
    chance: float


def situations(
    model: Model, chart: Chart, ramp: Ramp, shoes: AverageShoes, samples: Samples
) -> Iterator[tuple[int, list[Situation]]]:
    """Yield those of each up card. A hand counts as often as it comes, times the ramp's bet."""
    units = np.array([float(ramp.units(count)) for count in EVERY_COUNT])

    @cache
    def stakes(tags: float, cards: int) -> Floats:
        moments = shoes.moments(tags, cards)
        staked = moments.chance * units[moments.bet_count]
        return shoes.blend(moments.count, staked, moments.surplus)

    for up in POINTS:
        found: dict[tuple[str, tuple[Action, ...]], Situation] = {}
        for hand, number, legal, chance in _Questions(model, chart, up).from_the_deal():
            row = INSURANCE if Action.INSURE in legal else chart.row_for(hand)
            if (key := (row, legal)) not in found:
                found[key] = Situation(
                    row, hand, up, legal, {move: np.zeros(len(EVERY_COUNT)) for move in legal}
                )
            tags = float(COUNTS[number] @ shoes.tags + shoes.tags[up - 1])
            blend = stakes(tags, len(hand) + 1)
            for move, evs in samples.evs(hand.terms, number, up, legal).items():
                found[key].wins[move] += blend @ (chance * evs)
        yield up, list(found.values())


class _Questions:
    """Follows a chart against one up card. Of a split's hands it follows only the free ones."""

    def __init__(self, model: Model, chart: Chart, up: int) -> None:
        self._model, self._chart, self._up = model, chart, up
        self._shoe = np.array(model.graph.counts)
        self._share = self._shoe[up - 1] / self._shoe.sum()
        self._shoe[up - 1] -= 1

    def from_the_deal(self) -> Iterator[_Asked]:
        model, up = self._model, self._up
        hands = self._draw(self._draw({0: self._share}))
        for offer, _, _ in model.graph.offers[up - 1]:
            answers = offer.yes.action, offer.no.action
            table = model.insurance if answers[0] is Action.INSURE else model.surrender
            for number in [each for each in hands if table.asked[each, up - 1]]:
                hand = HandInPlay(HANDS[number])
                yield _Asked(hand, number, answers, hands[number])
                if self._chart.action(hand, up, answers) is Action.SURRENDER:
                    del hands[number]
        yield from self._playing(model.dealt, hands, 1)

    def _playing(self, layer: Layer, hands: dict[int, float], hand_count: int) -> Iterator[_Asked]:
        has_room = hand_count < self._model.graph.most_hands
        for _cards in range(2, LONGEST_HAND + 1):
            hitting = {}
            for number, chance in hands.items():
                menu = layer.menus[layer.menu_of[number]][self._up - 1]
                shapes = {MOVES[s.move]: s for s in menu if has_room or s.move != SPLIT}
                if not shapes:
                    continue
                hand = HandInPlay(HANDS[number], layer.terms)
                yield _Asked(hand, number, tuple(shapes), chance)
                shape = shapes[self._chart.action(hand, self._up, tuple(shapes))]
                if shape.move == SPLIT and hand_count == 1:
                    single = {int(ONE_CARD[hand.points[0] - 1]): chance}
                    for free in self._model.free_layers:
                        if free.terms in shape.after:
                            yield from self._playing(free, self._draw(single), 2)
                elif layer.draws_on(shape):
                    hitting[number] = chance
            hands = self._draw(hitting)

    def _draw(self, hands: dict[int, float]) -> dict[int, float]:
        larger: dict[int, float] = defaultdict(float)
        for number, chance in hands.items():
            left = self._shoe - COUNTS[number]
            for plus, share in zip(PLUS[number].tolist(), left / left.sum(), strict=True):
                larger[plus] += chance * share
        return {n: chance for n, chance in larger.items() if n != BUST and chance > _TOO_RARE}
