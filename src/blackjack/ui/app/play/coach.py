"""The coach's corner of the table: hints, grades, the count and the odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from blackjack.analysis.results import Odds
from blackjack.game.record import Frame
from blackjack.game.view import View
from blackjack.table.coaching import Coaching
from blackjack.training.advice import Advice, live_odds
from blackjack.ui.app.play.background import Latest
from blackjack.ui.app.play.stage import short_name
from blackjack.ui.app.widgets.odds import OddsPanel
from blackjack.ui.words.coach import counting_text, grade_text, hint_text, move_name


class CoachPanel(Container):
    """Whatever needs the analyser is worked out in the background, so no key waits for it."""

    def __init__(self, coaching: Coaching) -> None:
        super().__init__()
        self._coaching = coaching
        self._advice = Static(id="advice", markup=False)
        self._odds = OddsPanel()
        self._words: Latest[Text] = Latest(self, self._write)
        self._figures: Latest[Odds | str] = Latest(self, self._odds.show)
        self._has_words = False
        self._decision: View | None = None

    def compose(self) -> ComposeResult:
        self._advice.border_title, self._odds.border_title = "Coach", "Odds, in bets won"
        yield from (self._advice, self._odds)

    def on_mount(self) -> None:
        self._ask_odds()
        self._greet()

    def on_unmount(self) -> None:
        self._words.forget()
        self._figures.forget()

    def switch(self, option: str) -> None:
        """Turn `coach`, `odds` or `counting` on or off."""
        options = self._coaching.options
        change: dict[str, Any] = {option: not getattr(options, option)}
        self._coaching.options = replace(options, **change)
        self._ask_odds()
        if option == "odds":
            self._arrange()
        else:
            self._greet()

    def after_step(self, frames: Sequence[Frame], remark: Text) -> None:
        """Grade the move that led to `frames`. Whatever was said before is now out of date."""
        if frames:
            grades = self._coaching.observe(frames)
            if grades and self._is_grading:
                name, is_alone = grades[0].name, len(self._coaching.game.setup.people) == 1
                who = Text() if is_alone else Text(f"{short_name(name)}: ")
                self._say(Text(), later=lambda: who + grade_text(grades[0]))
                return
        if frames or remark:
            self._say(remark)

    def set_decision(self, view: View | None) -> None:
        """The decision that is now on show, if any."""
        if view != self._decision:
            self._decision = view
            self._ask_odds()

    def hint(self) -> None:
        if self._decision:
            advice = self._coaching.hint(self._decision)
            now = hint_text(advice) if self._coaching.has_chart else Text("Working it out…", "dim")
            self._say(now, later=lambda: hint_text(advice) + f" {advice.why}")

    def show_count(self) -> None:
        self._say(Text(str(self._coaching.count)))

    @property
    def _is_grading(self) -> bool:
        return self._coaching.options.coach or self._coaching.options.counting

    def _greet(self) -> None:
        coaching, greeting = self._coaching, ""
        if coaching.options.counting:
            greeting = f"{counting_text(coaching.options, coaching.game.rules)} V shows the count."
        elif coaching.options.coach:
            greeting = "The coach grades each decision here. Press ? for a hint."
        self._say(Text(greeting))
        if not coaching.is_ready and (greeting or not coaching.has_chart):
            Latest[None](self, lambda _: None).ask(coaching.prepare)

    def _say(self, now: Text, *, later: Callable[[], Text] | None = None) -> None:
        self._words.forget()
        self._write(now)
        if later:
            self._words.ask(later)

    def _write(self, words: Text) -> None:
        self._has_words = bool(words)
        self._advice.update(words, layout=False)
        self._arrange()

    def _arrange(self) -> None:
        has_advice, has_odds = self._is_grading or self._has_words, self._coaching.options.odds
        self._advice.display, self._odds.display = has_advice, has_odds
        self.display = has_advice or has_odds
        self.screen.set_class(self.display, "-coached")

    def _ask_odds(self) -> None:
        self._figures.forget()
        if self._decision and self._coaching.options.odds:
            self._odds.show("working…")
            self._figures.ask(partial(_odds_or_chart, self._decision))
        else:
            self._odds.show("shown at each decision, for the cards still unseen.")


def _odds_or_chart(view: View) -> Odds | str:
    return live_odds(view) or f"too few cards left, so the chart: {move_name(Advice(view).action)}."
