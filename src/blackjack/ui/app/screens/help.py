"""This table's rules, and the keys."""

from typing import Final

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.rules import Rules
from blackjack.ui.app.art import palette
from blackjack.ui.app.screens.page import Reading
from blackjack.ui.console import rules_title
from blackjack.ui.reports.rules import BASICS, explain

_KEYS: Final = {
    "H, S": "Hit: take a card. Stand: take no more.",
    "D, P, R": "Double, split and surrender, where the table allows them.",
    "Y, N": "Take or decline insurance, or a rebuy.",
    "Enter": "Deal, with the same bet again. Type digits or use the arrows to change it.",
    "Any key": "Skip ahead while cards are dealt. It never plays a move.",
    "?": "A hint: the right move and why.",
    "C": "The coach, which grades each decision.",
    "O": "The odds: what each move is worth, given the cards still unseen.",
    "K, V": "Counting practice (Hi-Lo), and a look at the count.",
    "T": "Statistics and replays.",
    "F": "The pace: slow, normal, fast or instant.",
    "M, Q": "Back to the menu, or quit. An unfinished round waits for you.",
    "Mouse": "Click any button.",
}


class HelpScreen(Reading):
    def __init__(self, rules: Rules) -> None:
        super().__init__("Help", rules_title(rules))
        self._rules = rules

    def sections(self) -> ComposeResult:
        yield Static("The game", classes="heading")
        yield Static(BASICS)
        yield Static("This table", classes="heading")
        yield Static(_grid([("·", sentence) for sentence in explain(self._rules).values()]))
        yield Static("Keys", classes="heading")
        yield Static(_grid(list(_KEYS.items())))


def _grid(rows: list[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style=palette.CHIPS, no_wrap=True)
    for left, right in rows:
        grid.add_row(Text(left), Text(right))
    return grid
