"""A page that shows what a command would print, worked out in the background."""

from collections.abc import Callable
from functools import partial
from io import StringIO
from typing import Final, TypeAlias

from rich.console import Console
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.errors import InputError
from blackjack.ui.app.background import in_background
from blackjack.ui.app.screens.page import TextPage

Printer: TypeAlias = Callable[[Console], None]

_WIDEST: Final = 120
_NARROWEST: Final = 20
_MARGINS: Final = 4
_WORKING: Final = Text("Working it out…", "dim")


class ReportPage(TextPage):
    """Each of the `parts` is shown as soon as it is ready."""

    def __init__(self, title: str, subject: str, *parts: Printer) -> None:
        super().__init__(title, subject)
        self._parts = parts
        self._report = Static(_WORKING, markup=False)

    def sections(self) -> ComposeResult:
        yield self._report

    def on_resize(self) -> None:
        width = max(_NARROWEST, min(_WIDEST, self.size.width - _MARGINS))
        self._load(width)

    @work(exclusive=True)
    async def _load(self, width: int) -> None:
        done: list[Text] = []
        for part in self._parts:
            done.append(await in_background(partial(_printed, part, width)))
            waiting = [_WORKING] if len(done) < len(self._parts) else []
            self._report.update(self.laid_out(Text("\n").join([*done, *waiting])))

    def laid_out(self, report: Text) -> Text:
        return report


def _printed(part: Printer, width: int) -> Text:
    paper = StringIO()
    console = Console(
        file=paper,
        width=width,
        force_terminal=True,
        color_system="truecolor",
        legacy_windows=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    try:
        part(console)
    except InputError as error:
        console.print(str(error))
    return Text.from_ansi(paper.getvalue().removesuffix("\n"))


class ReviewPage(ReportPage):
    """How a game went. A paragraph that would run off the foot of the window begins a page."""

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
