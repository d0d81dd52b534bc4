"""What has been shown so far. The game itself is always ahead of this."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Final

from rich.text import Text

from blackjack.game.deck import FULL_DECK
from blackjack.game.events import DealerDealt, Event, Settled, Shuffled
from blackjack.game.hand import Hand
from blackjack.game.money import format_money
from blackjack.game.record import Frame
from blackjack.game.results import RoundResult, SeatResult
from blackjack.game.rules import Rules
from blackjack.game.tally import Tally
from blackjack.game.view import TableView
from blackjack.ui.app.art.picture import shorten
from blackjack.ui.app.art.scene import Place, Scene, Standing, places_at
from blackjack.ui.words.narration import VOID, describe, describe_result, net_style

_NAME_CELLS: Final = 16


def short_name(name: str) -> str:
    """A name that leaves room for the rest of a sentence."""
    return shorten(name, _NAME_CELLS)


class Stage:
    """Follows the frames, so that money and tallies change only when the result is shown.

    `standings` has every seat in order. The result is told in words for `people`.
    """

    def __init__(
        self, rules: Rules, standings: Mapping[str, Standing], people: Collection[str]
    ) -> None:
        self.rules = rules
        self.standings = dict(standings)
        self.table = TableView(Hand(), False, (), None, len(FULL_DECK) * rules.decks, 0)
        self.result: RoundResult | None = None
        self.news = Text()
        self._people = people
        self._last_event: Event | None = None

    def advance(self, frame: Frame) -> None:
        self._last_event, self.table = frame
        if isinstance(frame.event, Shuffled):
            if self.rules.penetration:
                self.news = Text.assemble(self.news, " ", describe(frame))
            return
        for seat in frame.table.seats:
            if isinstance(self.standings[seat.name], Decimal):
                self.standings[seat.name] = seat.bankroll
        if isinstance(frame.event, Settled):
            self._settle(frame.event.result)
        else:
            seats = tuple(replace(seat, name=short_name(seat.name)) for seat in frame.table.seats)
            self.result = None
            self.news = describe(Frame(frame.event, replace(frame.table, seats=seats)))

    def wait_at(self, table: TableView) -> None:
        """Stop at a decision. Unlike the last frame, `table` says whose it is."""
        self.table = table
        if self._last_event == DealerDealt(None):
            self.news = Text()

    def scene(self, *, asked: str | None = None, bets: Mapping[str, Decimal] = {}) -> Scene:
        """Between rounds, `asked` is who must answer, and `bets` are those placed so far."""
        in_round = {place.name: place for place in places_at(self.table, self.result)}
        places = []
        for name, standing in self.standings.items():
            place = replace(in_round.get(name, Place(name, standing)), standing=standing)
            if name in bets:
                place = replace(place, next_bet=bets[name])
            places.append(replace(place, is_asked=True) if name == asked else place)
        return Scene(self.rules, self.table, tuple(places))

    def _settle(self, result: RoundResult) -> None:
        self.result = result
        for seat in result.seats:
            if isinstance(tally := self.standings[seat.name], Tally):
                self.standings[seat.name] = tally.after(seat.net)
        told = [seat for seat in result.seats if seat.name in self._people]
        self.news = Text(VOID) if result.void else self._tell(told or result.seats, result.dealer)

    def _tell(self, seats: Iterable[SeatResult], dealer: Hand) -> Text:
        natural, (seat, *others) = self.rules.is_natural(dealer), seats
        if others:
            has = f"Dealer has {'a blackjack' if natural else dealer.total}. "
            return Text.assemble(has, Text(", ").join(map(_in_brief, [seat, *others])), ".")
        name = short_name(seat.name)
        if len(seat.hands) > 1:
            story = f"{name} played {len(seat.hands)} hands"
        else:
            story = describe_result(replace(seat, name=name), dealer, dealer_natural=natural)
        net = f": {format_money(seat.net, signed=True)}" if seat.bet and seat.net else ""
        return Text.assemble((f"{story}{net}.", f"bold {net_style(seat.net)}"))


def _in_brief(seat: SeatResult) -> Text:
    word = "wins" if seat.net > 0 else "loses" if seat.net < 0 else "pushes"
    amount = f" {format_money(abs(seat.net))}" if seat.bet and seat.net else ""
    return Text.assemble((f"{short_name(seat.name)} {word}{amount}", net_style(seat.net)))
