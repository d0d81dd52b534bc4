"""A player's heat map, trend and own house edge."""

from asyncio import to_thread

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.errors import InputError
from blackjack.storage.database import Database
from blackjack.ui.app.screens.page import Reading
from blackjack.ui.reports.training import TrainingReport

_WIDEST = 120
_MARGINS = 4


class TrainingScreen(Reading):
    def __init__(self, name: str) -> None:
        super().__init__("Training", name)
        self._player = name
        self._report = Static("Working it out…", markup=False)

    def sections(self) -> ComposeResult:
        yield self._report

    def on_resize(self) -> None:
        self._load(min(_WIDEST, self.size.width - _MARGINS))

    @work(exclusive=True)
    async def _load(self, width: int) -> None:
        self._report.update(await to_thread(self._write_report, width))

    def _write_report(self, width: int) -> Text:
        """The own edge takes the analyser a moment, so the report is rendered here in full."""
        try:
            with Database(create=False) as database:
                report = TrainingReport(database, self._player)
        except InputError as error:
            return Text(str(error))
        console = self.app.console
        segments = console.render(report, console.options.update_width(width))
        return Text.assemble(*((each.text, each.style or "") for each in segments))
