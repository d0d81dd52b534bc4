"""A saved round, card by card."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from blackjack.game.record import Frame
from blackjack.storage.history import PastRound
from blackjack.table.updates import Update
from blackjack.table.watching import watch
from blackjack.ui.app.art.felt import Scene
from blackjack.ui.app.play.news import News
from blackjack.ui.app.play.playback import Playback
from blackjack.ui.app.preferences import Pace
from blackjack.ui.app.screens.page import Page
from blackjack.ui.app.widgets.felt_view import FeltView
from blackjack.ui.app.widgets.keys import Buttons, Key
from blackjack.ui.app.widgets.title_bar import TitleBar
from blackjack.ui.console import rules_title
from blackjack.ui.present.felt_tracker import FeltTracker


class ReplayScreen(Page[None]):
    """A replay, which plays by itself until an arrow takes over."""

    def __init__(self, name: str, past: PastRound, frames: Sequence[Frame], pace: Pace) -> None:
        super().__init__()
        self._player, self._past, self._frames = name, past, frames
        self._rules = past.rules
        self._pace = Pace.SLOW if pace is Pace.SLOW else Pace.NORMAL
        self._shown = 0
        self._playback = Playback(self, self._count_frame, self._show, self._show)
        self._title_bar, self._felt = TitleBar("Replay"), FeltView()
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
        tracker, news = FeltTracker(self._rules), News(self._rules, [self._player])
        for update in watch(self._rules, self._frames[: self._shown]):
            tracker.advance(update)
            news.follow(update)
        self._felt.show(Scene(tracker.felt(), shows_piles=False))
        self._news.update(news.line(self.app.size.width), layout=False)
        when = f"{self._past.played_at.astimezone():%Y-%m-%d %H:%M}"
        self._title_bar.show(
            rules_title(self._rules), f"{when} · step {self._shown} of {len(self._frames)}"
        )
