"""Moving a game on as far as it goes without waiting for anyone."""

from typing import Final

from blackjack.game.actions import Action
from blackjack.game.bets import Bet
from blackjack.game.money import ZERO
from blackjack.game.record import RoundRecord
from blackjack.game.shoe import Shoe
from blackjack.table.agenda import Agenda
from blackjack.table.betting import Slip
from blackjack.table.bots import OwnBot, chart_move, slip_of
from blackjack.table.coach import Coach
from blackjack.table.dealing import Dealing
from blackjack.table.guests import Guest, Roster
from blackjack.table.ports import Books
from blackjack.table.setup import Setup
from blackjack.table.updates import Change, OnStreak, RoundBegan, RoundEnded, SeatChanged, Update

SHORTEST_STREAK: Final = 3


class Course:
    """The course of a game: the deal, the quick bots' moves, the payout, and who then leaves."""

    def __init__(
        self, setup: Setup, roster: Roster, books: Books, coach: Coach, shoe: Shoe
    ) -> None:
        self.rounds_played = 0
        self.dealing = Dealing(setup, roster, books, shoe, self.tell)
        self.agenda = Agenda(setup, roster, self.dealing, coach)
        self._setup = setup
        self._roster = roster
        self._coach = coach
        self._untold: list[Update] = []

    @property
    def is_over(self) -> bool:
        """The rounds are played, or the people have left, or the bots if they were alone."""
        setup, seated = self._setup, self._roster.seated
        if self.rounds_played == setup.rounds:
            return True
        if setup.is_hosted and not (setup.is_match and self.rounds_played):
            return False
        return not any(guest.is_person or not (setup.people or setup.is_hosted) for guest in seated)

    def tell(self, update: Update | None) -> None:
        if update:
            self._untold.append(update)

    def go_on(self) -> list[Update]:
        """Play until someone must be asked, save, and only then give out what happened."""
        if not self.dealing.record:
            self._see_off_the_broke()
            if self._are_bets_in():
                self._begin(self.dealing.new_record(self._roster.seated))
        if self.dealing.record:
            self._play_on()
        self._coach.save()
        if self.is_over:
            self.agenda.clear()
        else:
            self.agenda.refresh()
        updates, self._untold = self._untold, []
        return updates

    def resume(self, record: RoundRecord) -> None:
        self._begin(record, is_resumed=True)
        for action in record.actions:
            self.apply(action, is_new=False)

    def apply(self, action: Action, *, is_new: bool = True) -> None:
        guest = self.dealing.turn
        assert guest
        self.tell(self._coach.note_move(guest, self.dealing.view, action, is_new=is_new))
        self.dealing.apply(action)

    def place(self, guest: Guest, slip: Slip | None) -> None:
        """Put a guest's bets down. With no slip, they could not pay."""
        if slip is None:
            self.see_off(guest, Change.WENT_BROKE)
            return
        guest.placed = self._roster.terms(guest).bets(slip)
        if guest.placed:
            guest.usual = slip

    def see_off(self, guest: Guest, why: Change) -> None:
        self._roster.remove(guest)
        self.tell(SeatChanged(guest.name, why))

    def _see_off_the_broke(self) -> None:
        """A person is offered a rebuy instead, except in a match."""
        if self.rounds_played == self._setup.rounds:
            return
        for guest in self._roster.seated:
            may_rebuy = guest.is_person and not self._setup.is_match
            if not may_rebuy and guest.is_short:
                self.see_off(guest, Change.WENT_BROKE)

    def _are_bets_in(self) -> bool:
        """Once the people are ready, place the bets that nobody has to be asked for."""
        if self.is_over or not self.agenda.is_time_to_deal:
            return False
        setup = self._setup
        for guest in self._roster.present:
            if guest.placed is not None:
                continue
            if not setup.betting:
                guest.placed = [Bet(ZERO)] * guest.spots
            elif not self._roster.has_room(guest) or (guest.is_person and setup.chooses_bets):
                guest.placed = []
            elif setup.bet is not None:
                self.place(guest, Slip(setup.bet, guest.spots))
            elif isinstance(guest.player, OwnBot):
                return False
            else:
                known, terms = self.dealing.known(guest), self._roster.terms(guest)
                self.place(guest, slip_of(guest.player, known, terms))
        return True

    def _begin(self, record: RoundRecord, *, is_resumed: bool = False) -> None:
        playing = self._setup.names_in_play(record)
        sitting_out = tuple(g.name for g in self._roster.seated if g.name not in playing)
        self.tell(RoundBegan(self.rounds_played + 1, is_resumed, sitting_out))
        for guest in self._roster:
            guest.placed = None
        self.agenda.is_deal_wanted = False
        self.agenda.clear()
        self._coach.round_grades = []
        self.dealing.deal(record)

    def _play_on(self) -> None:
        while guest := self.dealing.turn:
            if not self._is_quick(guest):
                self.dealing.save()
                return
            view = self.dealing.view
            self.apply(chart_move(view) if guest.is_away else guest.player.decide(view))
        self._end_round()
        self._see_off_the_broke()

    def _is_quick(self, guest: Guest) -> bool:
        if guest.is_away:
            return self._coach.has_chart
        return not guest.is_person and not isinstance(guest.player, OwnBot)

    def _end_round(self) -> None:
        record, result = self.dealing.finish()
        self.rounds_played += 1
        self.tell(RoundEnded(self.rounds_played, result))
        for guest in self.dealing.players:
            net = guest.score(result, betting=self._setup.betting)
            self._coach.note_result(guest, record, result)
            if net > 0 and guest.streak >= SHORTEST_STREAK:
                self.tell(OnStreak(guest.name, guest.streak))
        for guest in self._roster.seated:
            if guest.is_leaving:
                self.see_off(guest, Change.LEFT)
        people = (guest for guest in self._roster.present if guest.is_person)
        self._coach.plan_checks(self.rounds_played, people, self.dealing.known(None))
