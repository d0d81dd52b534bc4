"""What has been shown so far. The game itself is always ahead of this."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from blackjack.game.bets import Bet
from blackjack.game.deck import FULL_DECK
from blackjack.game.events import Settled, Shuffled
from blackjack.game.hand import Hand
from blackjack.game.record import Frame
from blackjack.game.results import RoundResult
from blackjack.game.view import TableView
from blackjack.table.snapshot import Snapshot
from blackjack.table.updates import OnStreak, RoundBegan, Update
from blackjack.ui.app.art.scene import Extra, Place, Plate, Scene
from blackjack.ui.app.play.extras import Extras
from blackjack.ui.app.play.news import News
from blackjack.variants import Rules


class Stage:
    """Follows the updates, so that money and tallies change only when the result is shown.

    Results are told in words for the `people`.
    """

    def __init__(self, rules: Rules, plates: Iterable[Plate], people: Collection[str]) -> None:
        self.rules = rules
        self.news = News(rules, people)
        self.round = 1
        self._plates = {plate.name: plate for plate in plates}
        self._table = TableView(Hand(), False, (), None, len(FULL_DECK) * rules.decks, 0)
        self._result: RoundResult | None = None
        self._extras = Extras(rules)
        self._placed: dict[str, tuple[Bet, ...]] = {}  # by those who have no hand on the felt

    def advance(self, update: Update) -> None:
        self.news.follow(update)
        match update:
            case Frame():
                self._show(update)
            case RoundBegan(number, _, sitting_out):
                self.round, self._extras = number, Extras(self.rules)
                self._placed = dict.fromkeys(sitting_out, ())
            case OnStreak(name, wins):
                self._plates[name] = self._plates[name]._replace(streak=wins)

    def catch_up(self, now: Snapshot) -> None:
        """Stop at a question. Unlike the last frame, the snapshot says whose turn it is."""
        on_felt = {seat.name for seat in self._table.seats}
        old, self._plates = self._plates, {}
        for guest in now.participants:
            if guest.name in on_felt or not guest.has_left:
                plate = old.get(guest.name, Plate(guest.name))
                holding = guest.bankroll if now.betting else guest.saved_tally
                self._plates[guest.name] = Plate(
                    guest.name, holding, min(plate.streak, guest.streak)
                )
            if guest.is_person and guest.placed is not None and not now.is_in_round:
                self._placed[guest.name] = guest.placed
        if now.is_in_round and now.felt:
            self._table = now.felt
            self._read_bankrolls()
        else:  # the last round stays in view, but a count is judged with it in the tray
            dealt = len(FULL_DECK) * self.rules.decks - self._table.cards_in_shoe
            self._table = replace(self._table, cards_discarded=dealt)

    def scene(self, asked: str | None = None, draft: Sequence[Bet] = ()) -> Scene:
        """`asked` is who must answer. The `draft` of their bets shows if they have no cards out."""
        places = []
        for plate in self._plates.values():
            own = self._places(plate)
            if plate.name == asked:
                if draft and not own[0].hands:
                    own = [_bet_on(plate, bet) for bet in draft]
                own = [replace(place, is_asked=True) for place in own]
            places += own
        return Scene(self.rules, self._table, tuple(places))

    def _show(self, frame: Frame) -> None:
        self._table = frame.table
        if not isinstance(frame.event, Shuffled):
            self._result = frame.event.result if isinstance(frame.event, Settled) else None
            self._extras.follow(frame)
            self._read_bankrolls()

    def _read_bankrolls(self) -> None:
        for seat in self._table.seats:
            plate = self._plates[seat.name]
            if isinstance(plate.holding, Decimal):
                self._plates[seat.name] = plate._replace(holding=seat.bankroll)

    def _places(self, plate: Plate) -> list[Place]:
        if plate.name in self._placed:
            bets = [_bet_on(plate, bet) for bet in self._placed[plate.name]]
            return bets or [Place(plate, sits_out=True)]
        active_seat, active_hand = self._table.active or (None, None)
        places = []
        for index, seat in enumerate(self._table.seats):
            if seat.name == plate.name:
                result = self._result.seats[index] if self._result else None
                active = active_hand if index == active_seat else None
                extras = self._extras.of(index, seat, result)
                places.append(Place(plate, seat.hands, extras, result, active, active is not None))
        return places or [Place(plate)]


def _bet_on(plate: Plate, bet: Bet) -> Place:
    extras = tuple(Extra(wager.side_bet.name, wager.stake) for wager in bet.side)
    return Place(plate, extras=extras, next_bet=bet.amount)
