"""A table's dealer: it plays each round, keeps its record and saves it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from blackjack.game.actions import Action
from blackjack.game.events import Event, Settled, Shuffled
from blackjack.game.money import ZERO
from blackjack.game.record import Frame, RoundRecord, Stake
from blackjack.game.results import RoundResult
from blackjack.game.shoe import Shoe
from blackjack.game.view import BetView, TableView, View
from blackjack.table.participants import Participant, Roster
from blackjack.table.ports import Store
from blackjack.table.setup import Setup
from blackjack.table.updates import Update
from blackjack.table.watching import RoundWatcher
from blackjack.variants.dealer import Dealer


class Dealing:
    """The round at a table. Call `deal`, `apply` while it is someone's `turn`, and `finish`."""

    def __init__(
        self, setup: Setup, roster: Roster, store: Store, shoe: Shoe, tell: Callable[[Update], None]
    ) -> None:
        self.record: RoundRecord | None = None  # of the round in progress
        self.players: list[Participant] = []  # in it, or else in the last
        self.result: RoundResult | None = None  # of the last, until the next deal
        self._setup = setup
        self._roster = roster
        self._store = store
        self._tell = tell
        watcher = self._watch if setup.is_watched else None
        self._dealer = Dealer(setup.rules, betting=setup.betting, shoe=shoe, watcher=watcher)
        self._watcher = RoundWatcher(setup.rules)
        self._paid_table: TableView | None = None
        self._saved: RoundRecord | None = None
        self._frames: list[Frame] = []  # of this round

    @property
    def turn(self) -> Participant | None:
        if self.record is None or not self._dealer.round.legal_actions:
            return None
        return self._roster[self._dealer.round.player.name]

    @property
    def view(self) -> View:
        return self._dealer.round.view

    @property
    def felt(self) -> TableView | None:
        return self._dealer.round.table if self.record else self._paid_table

    @property
    def shoe(self) -> Shoe:
        return self._dealer.shoe

    @property
    def tray(self) -> float:
        return len(self.shoe.discards) / self._setup.rules.shoe_size

    def spots_of(self, participant: Participant) -> int:
        return len(self.record.bets_of(participant.name)) if self.record else 0

    def known(self, participant: Participant | None) -> BetView:
        """Return every card shown since the shuffle, with this participant's money."""
        seen = self._dealer.round.seen if self.record else self.shoe.discards
        return BetView(self._setup.rules, participant.bankroll if participant else ZERO, seen)

    def new_record(self, participants: Sequence[Participant]) -> RoundRecord:
        """Return the coming round. A bot that sits out is in it, as only this keeps its money."""
        stakes = []
        for each in participants:
            stakes += [Stake(each.name, each.bankroll, *bet) for bet in each.placed or ()]
            if self._setup.betting and not each.placed and not each.is_person:
                stakes.append(Stake(each.name, each.bankroll, ZERO))
        return RoundRecord(self._setup.rules, tuple(stakes), self.shoe.layout())

    def deal(self, record: RoundRecord) -> None:
        """Deal the record's cards to its stakes. Its actions are for the caller to apply."""
        names, self._frames = self._setup.names_in_play(record), []
        self.players = [self._roster[name] for name in names]
        self.record, self.result = replace(record, actions=()), None
        self._watcher = RoundWatcher(self._setup.rules)
        players = [participant.player for participant in self.players]
        if players:
            self._dealer.start_game(*players, bets=[record.bets_of(name) for name in names])
        else:  # the dealer still takes cards, or sitting out would never move the count
            self._dealer.start_game(self._roster.seated[0].player, bets=[[]])

    def apply(self, action: Action) -> None:
        assert self.record
        self._dealer.round.apply(action)
        self.record = replace(self.record, actions=(*self.record.actions, action))

    def save(self) -> None:
        if self.record and self.record is not self._saved and self._people:
            self._store.save_open(self._roster.to_stored(), self.record, self._people)
            self._saved = self.record

    def finish(self) -> tuple[RoundRecord, RoundResult]:
        assert self.record
        record, self.record = self.record, None
        self._dealer.dealers_turn()
        self.result = self._dealer.end_game()
        if self._people:
            seen = tuple(each for each in self._frames if not isinstance(each.event, Shuffled))
            self._store.save_finished(replace(record, frames=seen), self.result, self._people)
        return record, self.result

    @property
    def _people(self) -> list[str]:
        return [participant.name for participant in self.players if participant.is_person]

    def _watch(self, event: Event, table: TableView) -> None:
        self._frames.append(Frame(event, table))
        for update in self._watcher.follow(self._frames[-1]):
            self._tell(update)
        if isinstance(event, Settled):
            self._paid_table = table
