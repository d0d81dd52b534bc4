"""The bankroll graph, at whatever size it is given."""

from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from blackjack.ui.reports.graph import money_graph


class Graph(Widget):
    _path: Sequence[float] = ()

    def show(self, title: str, path: Sequence[float]) -> None:
        self.border_title, self._path = title, path
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        if not self._path:
            return Text("Nothing played yet.", "dim")
        return money_graph(self._path, width, height) if height else Text()
