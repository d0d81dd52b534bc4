"""A drill, line by line."""

import sys
import time
from collections.abc import Iterable

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.table.drilling import DrillSitting
from blackjack.training.counts import signed
from blackjack.training.drills import DRILLS
from blackjack.training.questions import CardsQuestion, HandQuestion, Mark, Question, TrayQuestion
from blackjack.ui.cards import Look, card_text
from blackjack.ui.console import rules_title
from blackjack.ui.line.drawing import Block, draw
from blackjack.ui.line.moves import offer, read_move
from blackjack.ui.line.prompts import Quit, ask
from blackjack.ui.words.drills import mark_text, read_number, summary_text, title, tray_lines

_WIPE_LINE = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))


class PlainDrill:
    def __init__(self, sitting: DrillSitting, console: Console, look: Look) -> None:
        self._sitting = sitting
        self._console = console
        self._look = look

    def run(self) -> None:
        sitting, say = self._sitting, self._console.print
        options = sitting.options
        say(f"{title(sitting)}. Rules: {rules_title(options.rules)}.", style="bold")
        say(DRILLS[options.kind])
        say("Type q to stop." + " This is practice, so nothing is saved." * (not sitting.name))
        try:
            while not sitting.is_over:
                say(f"\nQuestion {len(sitting.marks) + 1} of {options.length}", style="underline")
                sitting.record(self._put(sitting.ask()))
                say(mark_text(sitting.marks[-1]))
        except Quit:
            pass
        except KeyboardInterrupt:
            say()
        say()
        say(summary_text(sitting))

    def _put(self, question: Question) -> Mark:
        match question:
            case HandQuestion():
                return self._put_hand(question)
            case CardsQuestion():
                seconds = self._show_cards(question)
                asked = time.monotonic()
                given = ask(self._console, "Running count?", read_number)
                return question.mark(given, seconds + time.monotonic() - asked)
            case TrayQuestion():
                self._console.print("\n".join(tray_lines(question, self._look)))
                prompt = f"The running count is {signed(question.running)}. True count?"
                return question.mark(ask(self._console, prompt, read_number))

    def _put_hand(self, question: HandQuestion) -> Mark:
        view = question.view
        dealer = Block("Dealer", Hand([view.up_card]), view.rules.hole_card != "none")
        draw(self._console, [dealer, Block("You", view.hand)], self._look)
        count = question.true_count
        lead = "" if count is None else f"True count {signed(count)}. "
        situation = "Insurance" if view.is_insurance else f"You have {view.hand.total}"
        prompt = f"{lead}{situation}: {offer(view.legal_actions, self._look)}?"
        return question.mark(ask(self._console, prompt, lambda answer: read_move(answer, view)))

    def _show_cards(self, question: CardsQuestion) -> float:
        """Returns the seconds that it took. A pipe has no pace, and gets all the cards at once."""
        console = self._console
        if question.pace == 0 or not (console.is_terminal and sys.stdin and sys.stdin.isatty()):
            console.print(self._cards(question.cards))
            return 0
        each = " Then Enter turns the next card." if question.pace is None else ""
        ask(console, f"Enter to start.{each}", lambda _: True)
        started = time.monotonic()
        for number, group in enumerate(question.groups):
            if question.pace is None:
                ask(console, self._cards(group), lambda _: True)
            else:
                self._flash(group, question.pace, number)
        return time.monotonic() - started

    def _flash(self, group: Iterable[Card], pace: float, number: int) -> None:
        if self._look is Look.WORDS or self._console.is_dumb_terminal:
            self._console.print(self._cards(group))
            time.sleep(pace)
            return
        # Every other group is shifted, so that the same card twice running is seen as two.
        self._console.print(Text(" " * (2 + 4 * (number % 2))) + self._cards(group), end="")
        time.sleep(pace)
        self._console.control(_WIPE_LINE)

    def _cards(self, cards: Iterable[Card]) -> Text:
        separator = ", " if self._look is Look.WORDS else " "
        return Text(separator).join(card_text(card, self._look) for card in cards)
