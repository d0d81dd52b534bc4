"""A bet or a count while it is being typed."""

from decimal import Decimal
from enum import Enum, auto
from typing import Final, NamedTuple

from blackjack.game.bets import Bet
from blackjack.game.errors import InputError
from blackjack.game.money import ZERO, format_money, money, whole_cents
from blackjack.strategy.counting import signed
from blackjack.table.betting import SIT_OUT, Slip
from blackjack.table.prompts import BetPrompt
from blackjack.training.counts import read_answer

_LONGEST: Final = 16


class Typing:
    """What has been typed so far."""

    typed = ""

    def type(self, character: str) -> None:
        self.typed = (self.typed + character)[:_LONGEST]

    def rub_out(self) -> None:
        self.typed = self.typed[:-1]


class CountSlip(Typing):
    """It starts empty, so that an Enter meant for the next deal is not scored."""

    def __str__(self) -> str:
        return f"{self.typed}_"

    def checked(self) -> float:
        typed, self.typed = self.typed, ""
        try:
            return read_answer(typed)
        except InputError:
            raise InputError("Type a number, such as 3 or -2, or press Esc to skip.") from None

    def step(self, direction: int) -> None:
        try:
            count = read_answer(self.typed)
        except InputError:
            count = 0
        self.typed = signed(count + direction)


class BoxKind(Enum):
    BET = auto()
    SPOTS = auto()
    SIDE = auto()


class Box(NamedTuple):
    """One number on a bet slip."""

    kind: BoxKind
    name: str


_BET: Final = Box(BoxKind.BET, "bet")
_SPOTS: Final = Box(BoxKind.SPOTS, "spots")


class BetSlip(Typing):
    """It starts as the usual bet. Typing replaces one box's number; steps keep to the limits."""

    def __init__(self, prompt: BetPrompt, *, offers_spots: bool) -> None:
        self.terms = terms = prompt.terms
        usual = prompt.usual
        sides = [Box(BoxKind.SIDE, each.name) for each in terms.on_offer]
        self._values = {_BET: usual.amount, _SPOTS: Decimal(usual.spots)}
        self._values |= dict.fromkeys(sides, ZERO) | dict(zip(sides, usual.side, strict=False))
        has_spots = terms.most_spots > 1 and (offers_spots or usual.spots > 1)
        self.boxes = [_BET] * (terms.fixed_bet is None) + [_SPOTS] * has_spots + sides or [_BET]
        self.box = self.boxes[0]

    def text_of(self, box: Box) -> str:
        return (
            f"{self.typed}_" if self.typed and box == self.box else format_money(self._values[box])
        )

    @property
    def has_more_than_a_bet(self) -> bool:
        return self.boxes != [_BET]

    @property
    def draft(self) -> list[Bet]:
        """The bets as they stand, or none if they could not be taken."""
        try:
            return self.terms.bets(self._slip(self._values | {self.box: self._number}))
        except InputError:
            return []

    @property
    def bet_text(self) -> str:
        return self.text_of(_BET)

    @property
    def limits(self) -> tuple[Decimal, Decimal]:
        """Of the box that is being filled in."""
        terms = self.terms
        if self.box == _BET:
            return terms.least, max(terms.least, terms.most(int(self._values[_SPOTS])))
        if self.box == _SPOTS:
            return Decimal(1), Decimal(terms.most_spots)
        return ZERO, max(ZERO, terms.most_side(self._slip(self._values | {self.box: ZERO})))

    @property
    def stride(self) -> Decimal:
        return self.terms.rules.min_bet if self.box == _BET else Decimal(1)

    def checked(self) -> Slip:
        """What is typed is rubbed out if it is refused, ready to be typed again."""
        typed, self.typed = self.typed, ""
        values = self._values | ({self.box: self._read(typed)} if typed else {})
        slip = self._slip(values) if values[_BET] else SIT_OUT
        self.terms.bets(slip)
        if slip != SIT_OUT:
            self._values = values
        return slip

    def turn(self, direction: int) -> None:
        """Go to the next box."""
        if self.typed:
            self._set(self._number)
        self.box = self.boxes[(self.boxes.index(self.box) + direction) % len(self.boxes)]

    def step(self, direction: int) -> None:
        self._set(self._number + direction * self.stride)

    def scale(self, factor: Decimal) -> None:
        self._set(whole_cents(self._number * factor))

    @property
    def _number(self) -> Decimal:
        """What is typed if that is a number, and otherwise the last one that was."""
        try:
            return self._read(self.typed)
        except InputError:
            return self._values[self.box]

    def _read(self, typed: str) -> Decimal:
        if self.box != _SPOTS:
            return money(typed, "A bet" if self.box == _BET else "A side stake")
        if not typed.isdigit():
            raise InputError("The spots are a whole number, such as 2.")
        return Decimal(typed)

    def _set(self, number: Decimal) -> None:
        least, most = self.limits
        number = max(least, min(most, number))
        is_whole = self.box == _SPOTS or (self.box != _BET and number < 1)
        self._values[self.box], self.typed = Decimal(int(number)) if is_whole else number, ""

    def _slip(self, values: dict[Box, Decimal]) -> Slip:
        side = tuple(stake for box, stake in values.items() if box.kind is BoxKind.SIDE)
        return Slip(values[_BET], int(values[_SPOTS]), side)
