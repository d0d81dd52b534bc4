"""The coach's keys in line mode. They work at any question, for the person who is asked."""

from dataclasses import replace

from rich.console import Console

from blackjack.table.match import standings
from blackjack.table.prompts import DecisionPrompt, Prompt
from blackjack.table.table import Table
from blackjack.training.advice import advise, live_odds
from blackjack.ui.present import coach as words
from blackjack.ui.present.summary import standings_text


class LineCoach:
    def __init__(self, table: Table, console: Console) -> None:
        self._table = table
        self._coach = table.coach
        self._console = console

    def welcome(self) -> None:
        options, rules = self._coach.options(None), self._table.rules
        if self._table.setup.people:
            self._console.print("Also: c turns the coach on or off, o the odds; v shows the count.")
        if options.counting and not self._coach.refusal:
            if not options.is_ready(rules):
                self._console.print("Working out the indices and bets for this count and table.")
            self._console.print(self._coach.briefing(options))

    def takes(self, prompt: Prompt, answer: str) -> bool:
        """Act on the answer if it is one of the coach's keys."""
        person = prompt.person
        options = self._coach.options(person)
        whose = f" for {person}" if len(self._table.setup.people) > 1 else ""
        match answer:
            case "?" | "hint" | "c" | "coach" | "o" | "odds" if self._coach.refusal:
                self._console.print(self._coach.refusal, style="yellow")
            case "?" | "hint":
                self._hint(prompt)
            case "c" | "coach":
                self._coach.set_options(person, replace(options, coach=not options.coach))
                self._console.print(f"The coach is {'off' if options.coach else 'on'}{whose}.")
            case "o" | "odds":
                self._coach.set_options(person, replace(options, odds=not options.odds))
                self._console.print(f"The odds are {'off' if options.odds else 'on'}{whose}.")
                self.show_odds(prompt)
            case "v" | "count":
                self._console.print(words.count_text(self._table.known(person), options))
            case "t" | "standings" if self._table.setup.is_match:
                placings = standings(self._table.view_for(person), self._coach)
                self._console.print(standings_text(placings, is_final=False))
            case _:
                return False
        return True

    def show_odds(self, prompt: Prompt) -> None:
        options = self._coach.options(prompt.person)
        if options.odds and isinstance(prompt, DecisionPrompt) and not self._coach.refusal:
            odds = words.odds_text(live_odds(prompt.view), advise(prompt.view, options))
            self._console.print(odds, style="cyan")

    def _hint(self, prompt: Prompt) -> None:
        table, person = self._table, prompt.person
        if isinstance(prompt, DecisionPrompt):
            advice = self._coach.hint(prompt.person, prompt.view)
            self._console.print(words.hint_text(advice))  # before the figures are worked out
            self._console.print(advice.why)
        else:
            self._console.print(words.hint_for(table.view_for(person), table.known(person)))
