"""Every question that a round puts to a player, with what each answer wins at each count."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.analysis.counts.samples import LONGEST_HAND, Samples
from blackjack.analysis.counts.shoes import EVERY_COUNT, AverageShoes
from blackjack.analysis.hands import BUST, COUNTS, HANDS, PLUS, Floats
from blackjack.analysis.shoes import POINTS, full_shoe
from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.strategy.chart import Chart
from blackjack.strategy.indices import INSURANCE
from blackjack.strategy.ramp import Ramp
from blackjack.variants import Rules
from blackjack.variants.legacy.moves import ANSWERS, is_offered, legal_actions, offers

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
    number: int  # of the hand
    legal: tuple[Action, ...]
    chance: float


def situations(
    rules: Rules, chart: Chart, ramp: Ramp, shoes: AverageShoes, samples: Samples
) -> Iterator[tuple[int, list[Situation]]]:
    """For each up card. A hand counts as often as the chart comes to it, times the ramp's bet."""
    units = np.array([float(ramp.units(count)) for count in EVERY_COUNT])

    @cache
    def stakes(tags: float, cards: int) -> Floats:
        moments = shoes.moments(tags, cards)
        staked = moments.chance * units[moments.bet_count]
        return shoes.blend(moments.count, staked, moments.surplus)

    for up in POINTS:
        found: dict[tuple[str, tuple[Action, ...]], Situation] = {}
        for number, legal, chance in _questions(rules, chart, up):
            hand = HANDS[number]
            row = INSURANCE if Action.INSURE in legal else chart.row_for(hand)
            if (key := (row, legal)) not in found:
                found[key] = Situation(
                    row, hand, up, legal, {move: np.zeros(len(EVERY_COUNT)) for move in legal}
                )
            tags = float(COUNTS[number] @ shoes.tags + shoes.tags[up - 1])
            blend = stakes(tags, len(hand) + 1)
            for move, evs in samples.evs(number, up, legal).items():
                found[key].wins[move] += blend @ (chance * evs)
        yield up, list(found.values())


def _questions(rules: Rules, chart: Chart, up: int) -> Iterator[_Asked]:
    """Follow the chart from the deal. The hands that come of a split are left out."""
    shoe = np.array(full_shoe(rules.decks))
    shares = shoe / shoe.sum()
    shoe[up - 1] -= 1

    def draw(hands: dict[int, float]) -> dict[int, float]:
        larger: dict[int, float] = defaultdict(float)
        for number, chance in hands.items():
            left = shoe - COUNTS[number]
            for plus, share in zip(PLUS[number].tolist(), left / left.sum(), strict=True):
                larger[plus] += chance * share
        return {n: chance for n, chance in larger.items() if n != BUST and chance > _TOO_RARE}

    hands = draw(draw({0: shares[up - 1]}))
    for offer in offers(rules, up):
        answers = ANSWERS[offer]
        for number in [n for n in hands if is_offered(rules, offer, HANDS[n])]:
            yield _Asked(number, answers, hands[number])
            if chart.action(HANDS[number], up, answers) is Action.SURRENDER:
                del hands[number]
    for _cards in range(2, LONGEST_HAND + 1):
        hitting = {}
        for number, chance in hands.items():
            if legal := legal_actions(rules, HANDS[number], up):
                yield _Asked(number, legal, chance)
                if chart.action(HANDS[number], up, legal) is Action.HIT:
                    hitting[number] = chance
        hands = draw(hitting)
