"""What the table asks next, and what each answer does. It draws nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from string import digits
from typing import Final

from rich.text import Text

from blackjack.game.actions import Action
from blackjack.game.errors import InputError
from blackjack.game.money import format_money
from blackjack.game.record import Frame
from blackjack.game.rules import Rules
from blackjack.table.coaching import Coaching
from blackjack.table.game import Guest
from blackjack.ui.app.play.bet_slip import BetSlip
from blackjack.ui.app.play.count_slip import CountSlip
from blackjack.ui.app.play.stage import short_name
from blackjack.ui.app.widgets.keys import Key
from blackjack.ui.line.moves import insurance_question
from blackjack.ui.words.coach import check_text
from blackjack.ui.words.narration import KEYS

Step = Callable[[], list[Frame] | None]
"""Something done to the game, which may give frames to show."""

_GO_ON: Final = "enter space"
_LABELS: Final = {Action.INSURE: "Yes", Action.DECLINE: "No"}


@dataclass(frozen=True, slots=True)
class Prompt:
    question: str | Text
    keys: Sequence[Key]
    asked: str | None = None  # the name of whoever must answer
    complaint: str = ""  # what was wrong with the last answer


class Flow:
    """`run` does a step, shows its frames, and then asks for the next `prompt`."""

    def __init__(
        self,
        coaching: Coaching,
        *,
        run: Callable[[Step], None],
        hint: Callable[[], None],
        finish: Callable[[], None],
    ) -> None:
        self.game = coaching.game
        self.bets: dict[str, Decimal] = {}
        self._coaching = coaching
        self._run = run
        self._hint = hint
        self._finish = finish
        self._slip: BetSlip | None = None
        self._count = CountSlip()
        self._complaint = ""
        self._remark = Text()

    def first_step(self) -> list[Frame] | None:
        """Sitting down starts the first round, unless there is something to ask first."""
        game = self.game
        if game.is_interrupted:
            return game.resume_round()
        return None if game.bettors or game.short_of_money else self.deal()

    def deal(self) -> list[Frame]:
        bets, self.bets = self.bets, {}
        return self.game.start_round(bets)

    def take_remark(self) -> Text:
        """What the coach has to say about the last bet or count, if anything."""
        remark, self._remark = self._remark, Text()
        return remark

    def prompt(self) -> Prompt:
        game = self.game
        if game.turn:
            return self._ask_move(game.turn)
        if game.is_over:
            return Prompt("The game is over.", [Key(_GO_ON, "Finish", self._finish, True)])
        if self._coaching.is_check_due:
            return self._ask_count()
        if game.short_of_money:
            return self._ask_rebuy(game.short_of_money[0])
        if waiting := [guest for guest in game.bettors if guest.name not in self.bets]:
            return self._ask_bet(waiting[0], is_last=len(waiting) == 1)
        return Prompt("Another round?", [self._key(_GO_ON, "Deal", self.deal, is_default=True)])

    def while_dealing(self) -> Prompt:
        keys = [Key(KEYS[move], move.capitalize(), None) for move in _moves(self.game.rules)]
        return Prompt(Text("Any key skips ahead.", "dim not bold"), [*keys, Key("?", "Hint", None)])

    def _key(self, keys: str, label: str, step: Step, *, is_default: bool = False) -> Key:
        return Key(keys, label, partial(self._run, step), is_default)

    def _ask_move(self, guest: Guest) -> Prompt:
        view, name = self.game.view, short_name(guest.name)
        if view.is_insurance:
            moves, question = view.legal_actions, f"{name}, {insurance_question(view)}?"
        else:
            moves, question = _moves(view.rules), f"{name}, you have {view.hand.total}."
        keys = [
            self._key(
                KEYS[move], _LABELS.get(move, move.capitalize()), partial(self.game.act, move)
            )
            if move in view.legal_actions
            else Key(KEYS[move], move.capitalize(), None)
            for move in moves
        ]
        return Prompt(question, [*keys, Key("?", "Hint", self._hint)], guest.name)

    def _ask_count(self) -> Prompt:
        slip = self._count
        keys = [
            self._key("down", "-1", partial(slip.step, -1)),
            self._key("up", "+1", partial(slip.step, 1)),
            self._key("enter", f"It is {slip}", self._check_count, is_default=True),
            self._key("escape", "Skip", self._skip_count),
            *self._typing_keys(slip, "+-"),
        ]
        return Prompt("Count check: what is the running count?", keys, None, self._take_complaint())

    def _check_count(self) -> None:
        try:
            answer = self._count.checked()
        except InputError as error:
            self._complaint = str(error)
            return
        if check := self._coaching.check_count(answer):
            self._remark = check_text(check)

    def _skip_count(self) -> None:
        self._count = CountSlip()
        self._coaching.check_count(None)

    def _typing_keys(self, slip: BetSlip | CountSlip, signs: str) -> list[Key]:
        keys = (self._key(each, "", partial(slip.type, each)) for each in digits + signs)
        return [*keys, self._key("backspace", "", slip.rub_out)]

    def _take_complaint(self) -> str:
        complaint, self._complaint = self._complaint, ""
        return complaint

    def _ask_rebuy(self, guest: Guest) -> Prompt:
        game = self.game
        question = (
            f"{short_name(guest.name)} is out of money: {format_money(guest.bankroll)} left, "
            f"and a bet takes {format_money(game.setup.least_bet)}."
        )
        rebuy, leave = partial(game.rebuy, guest), partial(game.leave, guest)
        keys = [self._key(_GO_ON, "The bot leaves", leave, is_default=True)]
        if guest.is_person:
            keys = [
                self._key("y", f"Rebuy for {format_money(game.rebuy_amount)}", rebuy),
                self._key("n", "Leave the table", leave),
            ]
        return Prompt(question, keys, guest.name)

    def _ask_bet(self, guest: Guest, *, is_last: bool) -> Prompt:
        if self._slip is None:
            self._slip = BetSlip(self.game.rules, guest.bankroll, self.game.usual_bet(guest))
        slip, step = self._slip, format_money(self._slip.least)
        place = partial(self._place_bet, guest, slip)
        keys = [
            self._key("down -", f"-{step}", partial(slip.step, -1)),
            self._key("up + =", f"+{step}", partial(slip.step, 1)),
            self._key("left", "Half", partial(slip.scale, Decimal("0.5"))),
            self._key("right", "Twice", partial(slip.scale, Decimal(2))),
            self._key(_GO_ON, f"Bet {slip}{' and deal' * is_last}", place, is_default=True),
            *self._typing_keys(slip, ".,"),
        ]
        question = (
            f"{short_name(guest.name)}, your bet? "
            f"Type an amount from {step} to {format_money(slip.most)}, or use the arrows."
        )
        return Prompt(question, keys, guest.name, self._take_complaint())

    def _place_bet(self, guest: Guest, slip: BetSlip) -> list[Frame] | None:
        try:
            self.bets[guest.name] = slip.checked()
        except InputError as error:
            self._complaint = str(error)
            return None
        self._slip = None
        if graded := self._coaching.grade_bet(guest, self.bets[guest.name]):
            self._remark = check_text(graded)
        return self.deal() if len(self.bets) == len(self.game.bettors) else None


def _moves(rules: Rules) -> tuple[Action, ...]:
    """Every move that this table has, so that each button keeps its place."""
    offered = {
        Action.HIT: True,
        Action.STAND: True,
        Action.DOUBLE: rules.double != "none",
        Action.SPLIT: rules.max_hands > 1,
        Action.SURRENDER: rules.surrender != "none",
    }
    return tuple(move for move, is_offered in offered.items() if is_offered)
