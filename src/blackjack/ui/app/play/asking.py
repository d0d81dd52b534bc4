"""A table's prompt as a question and a row of keys. What is asked, and when, is the table's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from string import digits
from typing import Final

from rich.text import Text

from blackjack.game.bets import Bet
from blackjack.game.errors import InputError
from blackjack.game.money import format_money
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
from blackjack.ui.app.art.picture import short_name
from blackjack.ui.app.play.bet_words import bet_question, box_help
from blackjack.ui.app.play.entry import BetSlip, CountSlip, Typing
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.present.narration import KEYS
from blackjack.ui.present.questions import answer_label, keys_for, question_text, table_moves
from blackjack.variants import Rules
from blackjack.variants.legacy import Decision

GO_ON: Final = "enter space"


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


class Asking:
    """One prompt, with whatever has been typed in answer to it."""

    def __init__(self, prompt: Prompt, handlers: Handlers, *, offers_spots: bool) -> None:
        self.prompt = prompt
        self.complaint = ""  # what was wrong with the last answer
        self._handlers = handlers
        self._offers_spots = offers_spots
        self._count = CountSlip()
        self._bet: BetSlip | None = None
        self._is_editing = False

    def panel(self, width: int, *, is_counter: bool, is_last: bool) -> Panel:
        """`is_last` if nobody else has yet to be asked before the deal."""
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

    def _typing_keys(self, slip: Typing, signs: str) -> list[Key]:
        keys = (self._edits(each, "", partial(slip.type, each)) for each in digits + signs)
        return [*keys, self._edits("backspace", "", slip.rub_out)]

    def _decision(self, prompt: DecisionPrompt) -> Panel:
        view, letters = prompt.view, keys_for(prompt.view)
        moves = table_moves(view.rules) if view.decision is Decision.PLAY else view.legal_actions
        keys = [
            self._answers(letters[move], answer_label(view, move), partial(prompt.reply, move))
            if move in view.legal_actions
            else Key(KEYS[move], answer_label(view, move), None)
            for move in moves
        ]
        return Panel(self._question, [*keys, Key("?", "Hint", self._handlers.hint)])

    def _count_check(self, prompt: CountPrompt) -> Panel:
        slip = self._count
        keys = [
            self._edits("down", "-1", partial(slip.step, -1)),
            self._edits("up", "+1", partial(slip.step, 1)),
            self._answers(
                "enter", f"It is {slip}", lambda: prompt.reply(slip.checked()), is_default=True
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
        """Keys that a person is less likely to want give up their buttons, and still work."""
        slip = self._bet = self._bet or BetSlip(prompt, offers_spots=self._offers_spots)
        has_boxes = len(slip.boxes) > 1
        is_roomy = width >= 110 or not (has_boxes or is_counter)
        stride = format_money(slip.stride)
        place = f"Bet {slip.bet_text}{' and deal' * is_last}"
        keys = [
            self._edits("down -", f"-{stride}", partial(slip.step, -1)),
            self._edits("up + =", f"+{stride}", partial(slip.step, 1)),
            self._edits("left", "Half" * is_roomy, partial(slip.scale, Decimal("0.5"))),
            self._edits("right", "Twice" * is_roomy, partial(slip.scale, Decimal(2))),
            self._edits("tab", "Next" * has_boxes, partial(slip.turn, 1)),
            self._edits("shift+tab", "", partial(slip.turn, -1)),
            self._answers(GO_ON, place, lambda: prompt.reply(slip.checked()), is_default=True),
            *[self._answers("x", "Sit out", partial(prompt.reply, SIT_OUT))]
            * prompt.terms.may_sit_out,
            Key("?", "Hint" * is_counter, self._handlers.hint),
            *self._typing_keys(slip, ".,"),
        ]
        note = Text(box_help(slip)) if self._is_editing and slip.has_more_than_a_bet else None
        return Panel(bet_question(short_name(prompt.person), slip, width), keys, note)


def waiting_panel(rules: Rules, words: str) -> Panel:
    """While cards are dealt or a bot thinks, the moves keep their places, switched off."""
    keys = [Key(KEYS[move], move.capitalize(), None) for move in table_moves(rules)]
    return Panel(Text(words, "dim not bold"), [*keys, Key("?", "Hint", None)])
