"""A game in progress, with no screen. It asks with prompts, and `answer` is the only way in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import isfinite

from blackjack.game.actions import Action
from blackjack.game.errors import InputError, quoted
from blackjack.game.record import RoundRecord
from blackjack.game.shoe import Shoe, cut_position
from blackjack.game.view import BetView
from blackjack.table.betting import BetTerms, Slip
from blackjack.table.bots import BotTurn, Notes
from blackjack.table.coach import Coach
from blackjack.table.course import Course
from blackjack.table.guests import Guest, Roster
from blackjack.table.ports import Books
from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    Prompt,
    RebuyPrompt,
    RefusedError,
    Reply,
)
from blackjack.table.setup import Setup
from blackjack.table.snapshot import Snapshot
from blackjack.table.updates import Change, Noted, Rebought, SeatChanged, Update
from blackjack.training.options import CoachOptions


class Table:
    """Call `start`, and then answer `prompts` and each `bot_turn` until it `is_over`.

    Every call is quick, and all are made from one thread. Those that change anything return what
    happened, once it is saved. A `RefusedError` changes nothing. After any other error, leave:
    what is on disk is the game.
    """

    def __init__(
        self,
        setup: Setup,
        roster: Roster,
        books: Books,
        options: CoachOptions,
        notes: Notes,
        unfinished: RoundRecord | None = None,
    ) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.coach = Coach(setup, options, books)
        self.next_setup: Setup | None = None  # what follows, if this only finishes a round
        self._roster = roster
        self._books = books
        self._notes = notes
        self._unfinished = unfinished
        self._bot_turn: BotTurn | None = None
        self._has_failed = False
        cut = cut_position(setup.rules)
        shoe = Shoe(unfinished.layout, cut=cut) if unfinished else setup.new_shoe()
        self._course = Course(setup, roster, books, self.coach, shoe)
        self._agenda, self._dealing = self._course.agenda, self._course.dealing

    @property
    def rounds_played(self) -> int:
        return self._course.rounds_played

    @property
    def is_over(self) -> bool:
        return self._course.is_over

    @property
    def prompts(self) -> list[Prompt]:
        """What people are asked now. One keyboard answers the first."""
        return [] if self._bot_turn else self._agenda.prompts

    @property
    def bot_turn(self) -> BotTurn | None:
        """Set while the table waits for a user's own bot, or for the chart to play for someone."""
        return self._bot_turn

    def pending(self, person: str | None) -> Prompt | None:
        return None if self._bot_turn else self._agenda.open_to(person)

    def guest(self, name: str) -> Guest:
        return self._roster[name]

    def known(self, person: str | None) -> BetView:
        """Every card shown since the shuffle, with this person's money."""
        return self._dealing.known(self._roster.find(person) if person else None)

    def view_for(self, person: str | None) -> Snapshot:
        """What this person may see. With None, or a name that is not seated, it is a watcher."""
        setup, dealing, options = self.setup, self._dealing, self.coach.options(person)
        return Snapshot(
            rules=setup.rules,
            betting=setup.betting,
            is_match=setup.is_match,
            is_saved=setup.is_saved,
            rounds=setup.rounds,
            rounds_played=self.rounds_played,
            is_in_round=dealing.record is not None,
            is_over=self.is_over,
            guests=tuple(guest.view for guest in self._roster),
            felt=dealing.felt,
            result=dealing.result,
            waiting_for=tuple(each.person for each in self._agenda.prompts if each.person),
            tray=dealing.tray,
            cards_left=None if options.counting else len(dealing.shoe),
            prompt=self.pending(person),
            options=options,
        )

    def start(self) -> list[Update]:
        """Go on with an unfinished round, or deal the first unless there is something to ask."""
        record, self._unfinished = self._unfinished, None
        return self._step(partial(self._course.resume, record) if record else lambda: None)

    def answer(self, person: str | None, reply: Reply) -> list[Update]:
        prompt = self._agenda.check(person, reply)
        with _refusing():
            deed = self._deed_for(prompt, reply.value)
        self._agenda.close(person)
        return self._step(deed)

    def join(self, name: str, options: CoachOptions | None = None) -> list[Update]:
        """Seat a person, who plays from the next deal."""
        if self.is_over or self._has_failed:
            raise RefusedError("This game is over.")
        if self.setup.is_match and (self.rounds_played or self._dealing.record):
            raise RefusedError("The match has begun. Watch it, and play in the next.")
        with _refusing():
            guest = self._roster.admit(name)
        if options:
            self.coach.set_options(guest.name, options)
        return self._step(partial(self._course.tell, SeatChanged(guest.name, Change.JOINED)))

    def leave(self, name: str) -> list[Update]:
        """Unseat a person or a bot. The chart finishes any hand of theirs first."""
        guest = self._seated(name)
        if self._dealing.record and guest in self._dealing.players:
            guest.is_leaving = True
            return self.play_for(name)
        return self._step(partial(self._course.see_off, guest, Change.LEFT))

    def play_for(self, name: str) -> list[Update]:
        """The chart plays this guest's hands, and they sit rounds out, until they `come_back`."""
        return self._set_away(self._seated(name), is_away=True)

    def come_back(self, name: str) -> list[Update]:
        guest = self._seated(name)
        guest.is_leaving = False
        return self._set_away(guest, is_away=False)

    def _seated(self, name: str) -> Guest:
        if guest := self._roster.find(name):
            return guest
        raise RefusedError(f"Nobody called {quoted(name)} is at this table.")

    def _set_away(self, guest: Guest, *, is_away: bool) -> list[Update]:
        if guest.is_away == is_away:
            return []
        guest.is_away, guest.placed = is_away, None
        self._agenda.close(guest.name)
        change = SeatChanged(guest.name, Change.WENT_AWAY if is_away else Change.CAME_BACK)
        return self._step(partial(self._course.tell, change))

    def _deed_for(self, prompt: Prompt, value: object) -> Callable[[], None]:
        """What a reply does, once it is known to be sound."""
        if isinstance(prompt, NextRoundPrompt):
            return self._call_for_deal
        guest = self._roster[prompt.person]
        match prompt, value:
            case DecisionPrompt(view=view), Action() as action if action in view.legal_actions:
                return partial(self._course.apply, action)
            case DecisionPrompt(view=view), _:
                raise InputError(f"The choices are: {', '.join(view.legal_actions)}.")
            case BetPrompt(terms=terms), Slip() as slip:
                terms.bets(slip)
                return partial(self._bet, guest, slip, terms)
            case BetPrompt(), None if not guest.is_person:
                return partial(self._course.place, guest, None)
            case RebuyPrompt() as rebuy, True:
                return partial(self._rebuy, guest, rebuy)
            case RebuyPrompt(), False:
                return partial(self._course.see_off, guest, Change.LEFT)
            case CountPrompt(), None | int() | float() as count if isfinite(count or 0):
                return partial(self._check_count, guest, count)
        raise InputError("That is no answer to this question.")

    def _call_for_deal(self) -> None:
        self._agenda.is_deal_wanted = True

    def _bet(self, guest: Guest, slip: Slip, terms: BetTerms) -> None:
        self._course.place(guest, slip)
        if guest.is_person:
            self._course.tell(self.coach.note_bet(guest, self._dealing.known(guest), terms))

    def _rebuy(self, guest: Guest, prompt: RebuyPrompt) -> None:
        self._books.add_money(guest.name, prompt.amount)
        guest.player.bankroll += prompt.amount
        self._course.tell(Rebought(guest.name, prompt.amount))

    def _check_count(self, guest: Guest, count: float | None) -> None:
        self._course.tell(self.coach.note_count(guest, self._dealing.known(guest), count))

    def _step(self, deed: Callable[[], None]) -> list[Update]:
        if self._has_failed:
            raise RefusedError("This game is over.")
        try:
            deed()
            updates = self._course.go_on()
        except BaseException:
            self._has_failed, self._bot_turn = True, None
            self._agenda.clear()
            raise
        self._bot_turn = self._next_bot_turn()
        return [*map(Noted, self._notes.take()), *updates]

    def _next_bot_turn(self) -> BotTurn | None:
        prompt = next(iter(self._agenda.prompts), None)
        if not isinstance(prompt, BetPrompt | DecisionPrompt):
            return None
        guest = self._roster[prompt.person]
        if guest.is_person and not guest.is_away:
            return None
        if self._bot_turn and self._bot_turn.number == prompt.number:
            return self._bot_turn
        return BotTurn(None if guest.is_away else guest.player, prompt, self.known(guest.name))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RefusedError(str(error)) from error
