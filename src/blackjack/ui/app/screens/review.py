"""How a game went: the tallies, a match's standings, and each person's review."""

from collections.abc import Callable

from rich.text import Text

from blackjack.ui.app.screens.report import ReportPage


class ReviewPage(ReportPage):
    """A paragraph that would run off the foot of the window begins the next page."""

    def __init__(self, title: str, subject: str, write: Callable[[], Text]) -> None:
        super().__init__(title, subject, lambda console: console.print(write()))

    def laid_out(self, report: Text) -> Text:
        rows = max(1, self.page.size.height)
        lines: list[Text] = []
        for paragraph in report.split("\n\n"):
            own, left = paragraph.split("\n"), -len(lines) % rows
            lines += [Text()] * (left if len(own) >= left else 1) + list(own)
        if len(lines) > rows:
            lines += [Text(" ")] * (-len(lines) % rows)
        return Text("\n").join(lines)
