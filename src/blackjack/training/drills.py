"""The four drills. Each makes up questions, and some learn from the answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Final

from blackjack.game.actions import INSURANCE_ACTIONS, Action, Decision
from blackjack.game.deck import FULL_DECK
from blackjack.game.errors import InputError
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.game.view import View
from blackjack.strategy.counting import HI_LO
from blackjack.strategy.indices import INSURANCE, Index, hi_lo_indices
from blackjack.training.advice import Advice
from blackjack.training.cells import Cell, card_of, hands_by_cell, hands_where_wrong
from blackjack.training.progress import Answer, Memory
from blackjack.training.questions import CardsQuestion, HandQuestion, Mark, Question, TrayQuestion
from blackjack.training.scheduler import Scheduler

DRILLS: Final = {
    "strategy": "Give the chart's move for each hand.",
    "count": "Keep the Hi-Lo count, from 0 each time: 2 to 6 are +1, tens and aces -1.",
    "true-count": "Divide the running count by the decks left, and round down: -1.5 is -2.",
    "deviations": "Give the Hi-Lo counter's move at each true count.",
}
ROW_KINDS: Final = {"hard": "H", "soft": "S", "pairs": "P"}
_LONGER: Final = 0.3  # three cards are asked less than they come up: they can only hit or stand
_USUAL_QUESTIONS: Final = {"strategy": 20, "count": 5, "true-count": 10, "deviations": 20}


@dataclass(frozen=True, kw_only=True, slots=True)
class DrillOptions:
    kind: str
    rules: Rules
    questions: int | None = None
    seed: int | None = None
    only: str | None = None  # one of ROW_KINDS
    cards: int = 12
    group: int = 1
    pace: float = 1.0
    countdown: bool = False

    def __post_init__(self) -> None:
        if self.only == "pairs" and self.rules.max_hands == 1:
            raise InputError(
                "These rules allow no splitting, so there are no pairs to drill. "
                "Choose hard or soft hands, or other rules."
            )

    @property
    def length(self) -> int:
        return self.questions or (1 if self.countdown else _USUAL_QUESTIONS[self.kind])


class Drill:
    def __init__(self, options: DrillOptions) -> None:
        self.options = options
        self.rules = options.rules
        self.rng = Random(options.seed)

    def ask(self) -> Question:
        raise NotImplementedError

    def learn(self, mark: Mark) -> Answer:
        """Take in the mark of the last question, and return what is to be saved of it."""
        return Answer(mark.is_right, seconds=mark.seconds if mark.is_right else None)


class StrategyDrill(Drill):
    def __init__(self, options: DrillOptions, memories: Mapping[Cell, Memory]) -> None:
        super().__init__(options)
        kind = ROW_KINDS.get(options.only or "", "")
        cells = [cell for cell in hands_by_cell(self.rules) if cell.row.startswith(kind)]
        self._scheduler = Scheduler(self.rules, cells, memories, self.rng)
        self._cell = cells[0]

    def ask(self) -> HandQuestion:
        """A missed cell comes back as a hand on which the same move would be wrong again."""
        cell = self._cell = self._scheduler.next_cell()
        miss = self._scheduler.last_miss(cell)
        traps = hands_where_wrong(self.rules, cell, miss) if miss else {}
        hands = traps or hands_by_cell(self.rules)[cell]
        weights = [chance * (1 if len(hand) == 2 else _LONGER) for hand, chance in hands.items()]
        hand = self.rng.choices([*hands], weights)[0]
        return HandQuestion(_deal(self.rules, hand, self._cell.up, self.rng))

    def learn(self, mark: Mark) -> Answer:
        wrong = None if mark.is_right else Action(str(mark.given))
        self._scheduler.record(self._cell, wrong)
        return Answer(mark.is_right, self._cell, wrong, self._scheduler.question)


class CountDrill(Drill):
    def ask(self) -> CardsQuestion:
        options = self.options
        if options.countdown:  # a whole deck would always count 0
            cards = self.rng.sample(FULL_DECK, len(FULL_DECK) - self.rng.randint(2, 4))
        else:
            cards = self.rng.choices(FULL_DECK, k=options.cards)
        starts = range(0, len(cards), options.group)
        groups = tuple(tuple(cards[start : start + options.group]) for start in starts)
        return CardsQuestion(groups, None if options.countdown else options.pace)


class TrueCountDrill(Drill):
    def ask(self) -> TrayQuestion:
        decks = self.rules.decks
        step = 0.25 if decks <= 3 else 0.5
        discarded = step * self.rng.randint(
            1, int(decks * max(self.rules.penetration, 0.75) / step)
        )
        running = 0
        while not running:
            seen = self.rng.sample(FULL_DECK * decks, round(discarded * len(FULL_DECK)))
            running = int(HI_LO.running_count(seen, decks))
        return TrayQuestion(running, decks, discarded)


class DeviationsDrill(Drill):
    """Goes through the indices in random order, and comes back soon to one that is missed."""

    def __init__(self, options: DrillOptions) -> None:
        super().__init__(options)
        hands = {index: self._hands_for(index) for index in hi_lo_indices(self.rules)}
        self._hands = {index: found for index, found in hands.items() if found}
        self._queue: list[Index] = []

    def ask(self) -> HandQuestion:
        if not self._queue:
            self._queue = self.rng.sample([*self._hands], len(self._hands))
        index = self._queue[0]
        hand = self.rng.choice(self._hands[index])
        view = _deal(self.rules, hand, index.up, self.rng, insurance=index.row == INSURANCE)
        return HandQuestion(view, index.count + self.rng.choice((-2, -1, -1, 0, 0, 1)))

    def learn(self, mark: Mark) -> Answer:
        index = self._queue.pop(0)
        if not mark.is_right:
            self._queue.insert(2, index)
        return super().learn(mark)

    def _hands_for(self, index: Index) -> list[Hand]:
        """The shortest hands that the index decides: with surrender, 16 v 10 takes three cards."""
        cells = hands_by_cell(self.rules)
        if index.row == INSURANCE:
            found = [hand for cell in cells if cell.up == 1 for hand in cells[cell]]
        else:
            found = [
                hand
                for hand in cells.get(Cell(index.row, index.up), {})
                if Advice(_deal(self.rules, hand, index.up, self.rng), index.count).index == index
            ]
        return [hand for hand in found if len(hand) == 2] or found


def make_drill(options: DrillOptions, memories: Mapping[Cell, Memory]) -> Drill:
    if options.kind == "strategy":
        return StrategyDrill(options, memories)
    others = {"count": CountDrill, "true-count": TrueCountDrill, "deviations": DeviationsDrill}
    return others[options.kind](options)


def _deal(rules: Rules, hand: Hand, up: int, rng: Random, *, insurance: bool = False) -> View:
    """The hand and the up card in random suits and faces, as one deck could deal them."""
    deck = rng.sample(FULL_DECK, len(FULL_DECK))
    values = [card_of(up), *(hand if len(hand) > 2 else rng.sample(hand.cards, 2))]
    seen = []
    for value in values:
        seen.append(next(card for card in deck if card.points == value.points))
        deck.remove(seen[-1])
    dealt = Hand(seen[1:])
    legal = INSURANCE_ACTIONS if insurance else legal_actions(rules, dealt)
    kind = Decision.INSURANCE if insurance else Decision.PLAY
    return View(rules, rules.max_bet, tuple(seen), dealt, seen[0], legal, rules.min_bet, 1, kind)
