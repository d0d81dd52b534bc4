"""The coach in line mode: hints, grades, odds, count checks and the review."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from rich.console import Console

from blackjack.game.record import Frame
from blackjack.strategy.counting import read_count
from blackjack.table.coaching import Coaching
from blackjack.table.game import Guest
from blackjack.training.advice import Advice, live_odds
from blackjack.ui.line.prompts import ask
from blackjack.ui.words import coach as coach_text


class LineCoach:
    def __init__(self, coaching: Coaching, console: Console) -> None:
        self._coaching = coaching
        self._game = coaching.game
        self._console = console

    def welcome(self) -> None:
        options = self._coaching.options
        if self._game.setup.people:
            self._console.print("Also: c turns the coach on or off, o the odds; v shows the count.")
        if options.counting:
            self._console.print(coach_text.counting_text(options, self._game.rules))

    def takes(self, answer: str) -> bool:
        """Act on the answer if it is one of the coach's keys, which work at any question."""
        coaching = self._coaching
        options = coaching.options
        match answer:
            case "?" | "hint":
                self._hint()
            case "c" | "coach":
                coaching.options = replace(options, coach=not options.coach)
                self._console.print(f"The coach is {'off' if options.coach else 'on'}.")
            case "o" | "odds":
                coaching.options = replace(options, odds=not options.odds)
                self._console.print(f"The odds are {'off' if options.odds else 'on'}.")
                self.show_odds()
            case "v" | "count":
                self._console.print(f"Hi-Lo: {coaching.count}")
            case _:
                return False
        return True

    def show_odds(self) -> None:
        if self._coaching.options.odds and self._game.turn:
            view = self._game.view
            self._console.print(coach_text.odds_text(live_odds(view), Advice(view)), style="cyan")

    def observe(self, frames: Iterable[Frame]) -> None:
        for grade in self._coaching.observe(frames):
            if self._coaching.options.coach:
                self._console.print(coach_text.grade_text(grade))

    def grade_bet(self, guest: Guest, bet: Decimal) -> None:
        graded = self._coaching.grade_bet(guest, bet)
        if graded and self._coaching.options.coach:
            self._console.print(coach_text.check_text(graded))

    def check_count(self) -> None:
        def read(answer: str) -> int | None:
            return read_count(answer, "The count") if answer else None

        if self._coaching.is_check_due:
            question = "\nCount check. What is the running count (Enter to skip)?"
            if check := self._coaching.check_count(ask(self._console, question, read)):
                self._console.print(coach_text.check_text(check))

    def review(self) -> None:
        if self._coaching.was_used:
            for review in self._coaching.reviews():
                self._console.print()
                self._console.print(
                    coach_text.review_text(review, betting=self._game.setup.betting)
                )

    def _hint(self) -> None:
        game, options = self._game, self._coaching.options
        if game.turn:
            advice = self._coaching.hint(game.view)
            self._console.print(coach_text.hint_text(advice))  # before the figures are worked out
            self._console.print(advice.why)
        elif game.setup.betting:
            count = self._coaching.count if options.counting else None
            self._console.print(coach_text.bet_hint_text(options, game.rules, count))
        else:
            self._console.print("A hint comes when there is a hand to play.")
