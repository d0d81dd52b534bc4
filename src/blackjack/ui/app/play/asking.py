"""A table's prompt as a question and a row of keys. What is asked, and when, is the table's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from string import digits
from typing import Final

from rich.style import Style
from rich.text import Text

from blackjack.game.bets import Bet
from blackjack.game.errors import InputError
from blackjack.game.money import format_money
from blackjack.game.variant import Variant
from blackjack.strategy.counting import signed
from blackjack.table.betting import SIT_OUT
from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    Prompt,
    RebuyPrompt,
    Reply,
)
from blackjack.training.counts import read_answer
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.picture import short_name
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.present.bet_slip import BetSlip, Box, BoxKind
from blackjack.ui.present.questions import answer_label, idle_buttons, move_buttons, question_text

GO_ON: Final = "enter space"
_LONGEST_COUNT: Final = 16


@dataclass(frozen=True, slots=True)
class Panel:
    """What is under the felt. A `note` takes the place of the news."""

    question: str | Text
    keys: Sequence[Key]
    note: Text | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Handlers:
    """What the keys do on the screen."""

    answer: Callable[[Reply], None]
    redraw: Callable[[], None]
    hint: Callable[[], None]


class CountEntry:
    """A count as it is typed. It starts empty, so an Enter meant for a deal is not scored."""

    typed = ""

    def type(self, character: str) -> None:
        self.typed = (self.typed + character)[:_LONGEST_COUNT]

    def rub_out(self) -> None:
        self.typed = self.typed[:-1]

    def step(self, direction: int) -> None:
        try:
            count = read_answer(self.typed)
        except InputError:
            count = 0
        self.typed = signed(count + direction)

    def checked(self) -> float:
        typed, self.typed = self.typed, ""
        try:
            return read_answer(typed)
        except InputError:
            raise InputError("Type a number, such as 3 or -2, or press Esc to skip.") from None


class Asking:
    """One prompt, with whatever has been typed in answer to it."""

    def __init__(self, prompt: Prompt, handlers: Handlers, *, offers_spots: bool) -> None:
        self.prompt = prompt
        self.complaint = ""  # what was wrong with the last answer
        self._handlers = handlers
        self._offers_spots = offers_spots
        self._count = CountEntry()
        self._bet: BetSlip | None = None
        self._is_editing = False

    def panel(self, width: int, *, is_counter: bool, is_last: bool) -> Panel:
        """Return what to show. The person `is_last` if nobody else is asked before the deal."""
        match self.prompt:
            case DecisionPrompt():
                panel = self._decision(self.prompt)
            case BetPrompt():
                panel = self._wager(self.prompt, width, is_counter=is_counter, is_last=is_last)
            case CountPrompt():
                panel = self._count_check(self.prompt)
            case RebuyPrompt():
                panel = self._rebuy(self.prompt)
            case NextRoundPrompt():
                deal = self._answers(GO_ON, "Deal", self.prompt.reply, is_default=True)
                panel = Panel(self._question, [deal])
        return replace(panel, note=Text(self.complaint, "bold yellow")) if self.complaint else panel

    @property
    def draft(self) -> list[Bet]:
        return self._bet.draft if self._bet else []

    @property
    def _question(self) -> str:
        prompt = self.prompt
        return question_text(replace(prompt, person=short_name(prompt.person or "")))

    def _answers(
        self, keys: str, label: str, reply: Callable[[], Reply], *, is_default: bool = False
    ) -> Key:
        def answer() -> None:
            try:
                given = reply()
            except InputError as error:
                self.complaint = str(error)
                self._handlers.redraw()
            else:
                self._handlers.answer(given)

        return Key(keys, label, answer, is_default)

    def _edits(self, keys: str, label: str, change: Callable[[], None]) -> Key:
        def edit() -> None:
            change()
            self.complaint, self._is_editing = "", True
            self._handlers.redraw()

        return Key(keys, label, edit)

    def _typing_keys(self, slip: BetSlip | CountEntry, signs: str) -> list[Key]:
        keys = (self._edits(each, "", partial(slip.type, each)) for each in digits + signs)
        return [*keys, self._edits("backspace", "", slip.rub_out)]

    def _decision(self, prompt: DecisionPrompt) -> Panel:
        keys = [
            self._answers(key, answer_label(prompt.view, action), partial(prompt.reply, action))
            if is_open
            else Key(key, label, None)
            for action, key, label, is_open in move_buttons(prompt.view)
        ]
        return Panel(self._question, [*keys, Key("?", "Hint", self._handlers.hint)])

    def _count_check(self, prompt: CountPrompt) -> Panel:
        slip = self._count
        keys = [
            self._edits("down", "-1", partial(slip.step, -1)),
            self._edits("up", "+1", partial(slip.step, 1)),
            self._answers(
                "enter",
                f"It is {slip.typed}_",
                lambda: prompt.reply(slip.checked()),
                is_default=True,
            ),
            self._answers("escape", "Skip", partial(prompt.reply, None)),
            *self._typing_keys(slip, "+-.,"),
        ]
        return Panel(self._question, keys)

    def _rebuy(self, prompt: RebuyPrompt) -> Panel:
        keys = [
            self._answers(
                "y", f"Rebuy for {format_money(prompt.amount)}", partial(prompt.reply, True)
            ),
            self._answers("n", "Leave the table", partial(prompt.reply, False)),
        ]
        return Panel(self._question, keys)

    def _wager(self, prompt: BetPrompt, width: int, *, is_counter: bool, is_last: bool) -> Panel:
        """Return the bet's panel. Lesser keys give up their buttons, and still work."""
        slip = self._bet = self._bet or BetSlip(prompt, offers_spots=self._offers_spots)
        has_boxes = len(slip.boxes) > 1
        is_roomy = width >= 110 or not (has_boxes or is_counter)
        stride = format_money(slip.stride)
        place = f"Bet {_box_text(slip.bet)}{' and deal' if is_last else ''}"
        sit_out = self._answers("x", "Sit out", partial(prompt.reply, SIT_OUT))
        keys = [
            self._edits("down -", f"-{stride}", partial(slip.step, -1)),
            self._edits("up + =", f"+{stride}", partial(slip.step, 1)),
            self._edits("left", "Half" if is_roomy else "", partial(slip.scale, Decimal("0.5"))),
            self._edits("right", "Twice" if is_roomy else "", partial(slip.scale, Decimal(2))),
            self._edits("tab", "Next" if has_boxes else "", partial(slip.turn, 1)),
            self._edits("shift+tab", "", partial(slip.turn, -1)),
            self._answers(GO_ON, place, lambda: prompt.reply(slip.checked()), is_default=True),
            *([sit_out] if prompt.terms.may_sit_out else []),
            Key("?", "Hint" if is_counter else "", self._handlers.hint),
            *self._typing_keys(slip, ".,"),
        ]
        name = short_name(prompt.person)
        if not has_boxes and slip.box.kind is BoxKind.BET:
            return Panel(f"{name}, your bet? {slip.help}", keys)
        note = Text(slip.help) if self._is_editing else None
        return Panel(_row_of_boxes(name, slip, width), keys, note)


def waiting_panel(rules: Variant, words: str) -> Panel:
    """Return the moves in their places but switched off, for while nobody is asked."""
    keys = [Key(each.key, each.label, None) for each in idle_buttons(rules)]
    return Panel(Text(words, "dim not bold"), [*keys, Key("?", "Hint", None)])


def _row_of_boxes(name: str, slip: BetSlip, width: int) -> Text:
    def drawn(box: Box, is_brief: bool) -> tuple[str, Style | str]:
        text = f" {box.short_name if is_brief else box.name}: {_box_text(box)} "
        return text, palette.ACTIVE if box.is_chosen else "not bold"

    asking = f"{name}, your bet? "
    lines = [
        Text.assemble(lead, *(drawn(box, is_brief) for box in slip.boxes))
        for lead, is_brief in ((asking, False), (asking, True), (name, True), ("", True))
    ]
    return next((line for line in lines if line.cell_len <= width), lines[-1])


def _box_text(box: Box) -> str:
    return f"{box.typed}_" if box.typed else box.text
