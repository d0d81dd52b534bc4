"""What happened, as steps for the page to play: a sentence, and the felt just after it."""

from typing import Final

from blackjack.game.events import (
    Acted,
    DealerDealt,
    HoleShown,
    Peeked,
    PlayerDealt,
    Refilled,
    Settled,
    Shuffled,
)
from blackjack.game.record import Frame
from blackjack.game.view import TableView
from blackjack.table.snapshot import Snapshot
from blackjack.table.updates import (
    Graded,
    MadeCharlie,
    MadeTwentyOne,
    Noted,
    OnStreak,
    Rebought,
    RoundBegan,
    RoundEnded,
    SeatChanged,
    Update,
)
from blackjack.ui.cards import Look
from blackjack.ui.present.narration import VOID, describe
from blackjack.ui.present.results import result_text
from blackjack.ui.present.telling import update_text
from blackjack.ui.web.views.felt import FeltPainter
from blackjack.ui.web.views.text import Data
from blackjack.variants import Rules

_KINDS: Final = {
    PlayerDealt: "card",
    DealerDealt: "card",
    HoleShown: "reveal",
    Acted: "act",
    Peeked: "peek",
    Settled: "pay",
}


def frame_step(frame: Frame, painter: FeltPainter, rules: Rules) -> Data:
    event, table = frame
    say = describe(frame, Look.WORDS).plain
    if isinstance(event, Shuffled | Refilled):
        return {"kind": "shuffle", "say": say}
    if isinstance(event, Peeked):
        painter.is_insurance_lost = not event.natural
    result = event.result if isinstance(event, Settled) else None
    step = {"kind": _KINDS[type(event)], "say": say, "felt": painter.paint(table, result)}
    if result:
        stories = (result_text(seat, result, rules).plain for seat in result.seats)
        step |= {"say": "", "spoken": VOID if result.void else " ".join(stories)}
    elif step["kind"] == "card" and _is_first_deal(frame):
        step |= {"kind": "deal", "say": ""}
    return step


class StepWriter:
    """Follows one table. Its steps are for everyone, so they leave out grades and notes."""

    def __init__(self, first: Snapshot) -> None:
        self.painter = _painter(first)
        self._table: TableView | None = None

    def steps(self, updates: list[Update], now: Snapshot) -> list[Data]:
        """Until the payout the guests are painted as they were, or a tally would give it away."""
        steps = [step for update in updates if (step := self._step(update, now))]
        is_insurance_lost, self.painter = self.painter.is_insurance_lost, _painter(now)
        self.painter.is_insurance_lost = is_insurance_lost
        return steps

    def _step(self, update: Update, now: Snapshot) -> Data | None:
        if isinstance(update, Graded | Noted | RoundEnded):
            return None
        if isinstance(update, Frame):
            self._table = update.table
            if isinstance(update.event, Settled):
                self.painter = _painter(now)
            return frame_step(update, self.painter, now.rules)
        step: Data = {"kind": "news", "say": update_text(update).plain}
        match update:
            case RoundBegan():
                self.painter.is_insurance_lost = False
                return step | {"kind": "clear"}
            case MadeTwentyOne(name, seat) | MadeCharlie(name, seat):
                assert self._table
                word = "Charlie!" if isinstance(update, MadeCharlie) else _word_for(update)
                return step | _mark(f"{self._table.seats[seat].spot} {name}", word)
            case OnStreak(name, wins):
                return step | _mark(f"1 {name}", f"{wins} in a row!")
            case SeatChanged(name) | Rebought(name):
                return step | {"about": name}
        return step


def _painter(snapshot: Snapshot) -> FeltPainter:
    return FeltPainter(snapshot.rules, snapshot.participants, betting=snapshot.betting)


def _word_for(made: MadeTwentyOne) -> str:
    return "Blackjack!" if made.is_natural else "21!"


def _mark(seat: str, text: str) -> Data:
    return {"kind": "mark", "mark": {"seat": seat, "text": text}}


def _is_first_deal(frame: Frame) -> bool:
    """Whether this card is one of those that are dealt before anyone plays."""
    event, table = frame
    if isinstance(event, DealerDealt):
        return len(table.dealer) == 1
    assert isinstance(event, PlayerDealt)
    hands = table.seats[event.seat].hands
    return len(hands) == 1 and len(hands[0].hand) <= 2
