"""A saved round, card by card."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.record import Frame
from blackjack.storage.history import PastRound
from blackjack.table.updates import Update
from blackjack.ui.app.art.scene import Plate
from blackjack.ui.app.pace import Pace
from blackjack.ui.app.play.playback import Playback
from blackjack.ui.app.play.stage import Stage
from blackjack.ui.app.screens.page import Page
from blackjack.ui.app.widgets.felt import Felt
from blackjack.ui.app.widgets.keys import Buttons, Key
from blackjack.ui.app.widgets.title_bar import TitleBar
from blackjack.ui.console import rules_title


class ReplayScreen(Page[None]):
    """It plays by itself, until an arrow takes over."""

    def __init__(self, name: str, past: PastRound, frames: Sequence[Frame], pace: Pace) -> None:
        super().__init__()
        self._player, self._past, self._frames = name, past, frames
        self._rules = past.rules
        self._pace = Pace.SLOW if pace is Pace.SLOW else Pace.NORMAL
        self._shown = 0
        self._playback = Playback(self, self._count_frame, self._show, self._show)
        self._title_bar, self._felt = TitleBar("Replay"), Felt()
        self._news = Static(id="news", markup=False)

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._felt, self._news)
        yield Buttons(
            [
                Key("left", "Back", partial(self._step, -1)),
                Key("right", "Next", partial(self._step, 1)),
                Key("space", "Play again", self._play),
                Key("escape enter q", "Close", self.close, is_default=True),
            ]
        )

    def on_mount(self) -> None:
        self._play()

    def _play(self) -> None:
        self._shown = 0
        self._playback.play(self._frames, self._pace)

    def _count_frame(self, _frame: Update) -> None:
        self._shown += 1

    def _step(self, direction: int) -> None:
        self._playback.stop()
        self._shown = max(1, min(len(self._frames), self._shown + direction))
        self._show()

    def _show(self) -> None:
        seats = self._frames[0].table.seats
        plates = (Plate(seat.name, seat.bankroll if self._past.bet else None) for seat in seats)
        stage = Stage(self._rules, plates, [self._player])
        for frame in self._frames[: self._shown]:
            stage.advance(frame)
        self._felt.show(replace(stage.scene(), shows_shoe=False))
        self._news.update(stage.news.line(self.app.size.width), layout=False)
        when = f"{self._past.played_at.astimezone():%Y-%m-%d %H:%M}"
        self._title_bar.show(
            rules_title(self._rules), f"{when} · step {self._shown} of {len(self._frames)}"
        )
