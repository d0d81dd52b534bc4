"""Which questions are open at a table, in the order that one keyboard answers them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Final

from blackjack.game.names import name_key
from blackjack.table.coach import Coach
from blackjack.table.dealing import Dealing
from blackjack.table.guests import Guest, Roster
from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    Prompt,
    RebuyPrompt,
    Reply,
    StaleReplyError,
)
from blackjack.table.setup import Setup
from blackjack.training.counts import CountKind

_ORDER: Final = (RebuyPrompt, CountPrompt, BetPrompt)
_UNNUMBERED: Final = 0


class Agenda:
    """Each guest has one open prompt at most. `refresh` brings them up to date after a change."""

    def __init__(self, setup: Setup, roster: Roster, dealing: Dealing, coach: Coach) -> None:
        self.is_deal_wanted = not setup.is_hosted  # sitting down asks for the first round
        self._setup = setup
        self._roster = roster
        self._dealing = dealing
        self._coach = coach
        self._open: dict[str | None, Prompt] = {}
        self._next_number: Callable[[], int] = count(1).__next__

    @property
    def prompts(self) -> list[Prompt]:
        return list(self._open.values())

    @property
    def is_time_to_deal(self) -> bool:
        """Whether a person has asked for a round, and none is still getting ready for it."""
        has_bet = any(guest.placed is not None for guest in self._people)
        is_attended = bool(self._people) or not self._setup.is_hosted
        return (self.is_deal_wanted or has_bet) and is_attended and not self._preparations()

    def open_to(self, person: str | None) -> Prompt | None:
        return self._open.get(_key(person))

    def check(self, person: str | None, reply: Reply) -> Prompt:
        """The prompt that this reply answers."""
        prompt = self.open_to(person)
        if prompt and prompt.number == reply.number:
            return prompt
        if any(other.number == reply.number for other in self._open.values()):
            raise StaleReplyError("That question is for someone else.")
        raise StaleReplyError("That question is no longer open.")

    def close(self, person: str | None) -> None:
        self._open.pop(_key(person), None)

    def clear(self) -> None:
        self._open = {}

    def refresh(self) -> None:
        before, self._open = self._open, {}
        for prompt in self._wanted():
            earlier = before.get(_key(prompt.person))
            is_same = earlier is not None and type(earlier) is type(prompt)
            number = earlier.number if earlier and is_same else self._next_number()
            self._open[_key(prompt.person)] = replace(prompt, number=number)

    @property
    def _people(self) -> list[Guest]:
        return [guest for guest in self._roster.present if guest.is_person]

    def _wanted(self) -> list[Prompt]:
        if guest := self._dealing.turn:
            spots = self._dealing.spots_of(guest)
            return [DecisionPrompt(_UNNUMBERED, guest.name, self._dealing.view, spots)]
        if self.is_time_to_deal:  # and it has not happened, so a bot is choosing its bet
            return [self._bet(next(bot for bot in self._roster.present if bot.placed is None))]
        return self._preparations() or self._invitations()

    def _preparations(self) -> list[Prompt]:
        prompts = filter(None, map(self._preparation, self._people))
        return sorted(prompts, key=lambda prompt: _ORDER.index(type(prompt)))

    def _preparation(self, guest: Guest) -> RebuyPrompt | CountPrompt | BetPrompt | None:
        if guest.is_short:
            needed = guest.least_cost
            amount = max(self._setup.bankroll, needed)
            return RebuyPrompt(_UNNUMBERED, guest.name, guest.bankroll, needed, amount)
        if kind := self._coach.checks.due(guest.name):
            return CountPrompt(_UNNUMBERED, guest.name, kind is CountKind.TRUE)
        if self._setup.chooses_bets and guest.placed is None and self._roster.has_room(guest):
            return self._bet(guest)
        return None

    def _bet(self, guest: Guest) -> BetPrompt:
        terms = self._roster.terms(guest)
        return BetPrompt(_UNNUMBERED, guest.name, terms, terms.nearest(guest.usual))

    def _invitations(self) -> list[Prompt]:
        setup = self._setup
        is_agreed = setup.bet is not None or setup.rounds is not None
        has_onlooker = not setup.people and not setup.is_hosted
        names = [None] if has_onlooker else [guest.name for guest in self._people]
        return [NextRoundPrompt(_UNNUMBERED, name, is_agreed) for name in names]


def _key(person: str | None) -> str | None:
    return None if person is None else name_key(person)
