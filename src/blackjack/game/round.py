"""One round, from the deal to the payout. This is the only place that knows the order of play."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from blackjack.game.actions import INSURANCE_ACTIONS, Action
from blackjack.game.cards import Card, FaceDownCard
from blackjack.game.deck import OutOfCardsError
from blackjack.game.errors import IllegalActionError, quoted
from blackjack.game.events import (
    Acted,
    DealerDealt,
    Event,
    HoleShown,
    Peeked,
    PlayerDealt,
    Refilled,
    Settled,
    Watcher,
)
from blackjack.game.hand import Hand
from blackjack.game.money import insurance_cost
from blackjack.game.player import Player
from blackjack.game.results import RoundResult
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.game.seat import Seat
from blackjack.game.shoe import Shoe
from blackjack.game.view import TableView, View

_STAKE_CHANGES: Final = {
    Action.INSURE: Seat.insure,
    Action.DOUBLE: Seat.double,
    Action.SPLIT: Seat.split,
    Action.SURRENDER: Seat.surrender,
}
_TAKES_A_CARD: Final = {Action.HIT, Action.DOUBLE}
_ENDS_THE_HAND: Final = {Action.STAND, Action.DOUBLE, Action.SURRENDER}
_NO_CARDS: Final = Hand()


class Round:
    """Deals at once, then waits at each decision.

    Call `apply` while there are `legal_actions`, then `play_dealer`, then `settle`.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        bets: Sequence[tuple[Player, Decimal]],
        watcher: Watcher | None = None,
    ) -> None:
        self.rules = rules
        self.events: list[Event] = []
        self.dealer_hand = _NO_CARDS  # face-up cards only
        self.legal_actions: tuple[Action, ...] = ()
        self._shoe = shoe
        self._watcher = watcher
        self._seats = [Seat(player, bet) for player, bet in bets]
        self._hole: FaceDownCard | None = None
        self._shown: list[Card] = []
        self._turn: int | None = None
        self._void = False
        self._dealer_has_played = False
        self._settled = False
        try:
            self._deal()
        except OutOfCardsError:
            self._declare_void()

    @property
    def player(self) -> Player:
        """Whose decision it is."""
        return self._asked_seat().player

    @property
    def view(self) -> View:
        """What that player may know."""
        seat = self._asked_seat()
        return View(
            self.rules,
            seat.free_money,
            self.seen,
            seat.player.hand,
            self.dealer_hand.cards[0],
            self.legal_actions,
            seat.bet,
            seat.hand_count,
        )

    @property
    def seen(self) -> tuple[Card, ...]:
        """The discards and the face-up cards on the table."""
        return self._shoe.discards + tuple(self._shown)

    @property
    def table(self) -> TableView:
        turn = self._turn
        return TableView(
            self.dealer_hand,
            self._hole is not None,
            tuple(seat.view for seat in self._seats),
            None if turn is None else (turn, len(self._seats[turn].finished)),
            len(self._shoe),
            len(self._shoe.discards),
        )

    def apply(self, action: Action) -> list[Event]:
        """Make a move, go on to the next decision, and return what happened on the way."""
        if self._turn is None:
            raise IllegalActionError("Nobody has a decision to make.")
        if action not in self.legal_actions:
            raise IllegalActionError(
                f"{self.player.name} cannot play {quoted(action)} with {self.player.hand}. "
                f"The choices are: {', '.join(self.legal_actions)}."
            )
        first_new = len(self.events)
        try:
            # A bot may have answered with the plain word, which is equal to the action.
            self._act(self._turn, self.legal_actions[self.legal_actions.index(action)])
        except OutOfCardsError:
            self._declare_void()
        return self.events[first_new:]

    def play_dealer(self) -> None:
        """Show the hole card, and draw while a hand waits on the result."""
        if self.legal_actions:
            raise RuntimeError("The dealer plays only after every seat has finished.")
        if self._dealer_has_played:
            return
        self._dealer_has_played = True
        if self._hole is not None:
            card, self._hole = self._hole.show(), None
            self._shown.append(card)
            self.dealer_hand = self.dealer_hand.plus(card)
            self._announce(HoleShown(card))
        try:
            if not self._void:
                self._draw_for_dealer()
        except OutOfCardsError:
            self._declare_void()

    def settle(self) -> RoundResult:
        """Pay the winners and collect from the losers."""
        if self._settled or not self._dealer_has_played:
            raise RuntimeError("A round is settled once, after the dealer's turn.")
        self._settled = True
        seats = [seat.settle(self.rules, self.dealer_hand, void=self._void) for seat in self._seats]
        result = RoundResult(self.dealer_hand, tuple(seats), self._void)
        self._announce(Settled(result))
        return result

    def clear(self) -> None:
        """Move every card on the table to the discards. A round that is not settled is off."""
        self._shoe.discard(self._shown + ([self._hole.show()] if self._hole else []))
        self._shown, self._hole = [], None
        self._turn, self.legal_actions = None, ()
        self._dealer_has_played = self._settled = True

    def _deal(self) -> None:
        for index in range(len(self._seats)):
            self._deal_to_seat(index)
        self._deal_to_dealer()
        for index in range(len(self._seats)):
            self._deal_to_seat(index)
        if self.rules.hole_card != "none":
            self._hole = self._draw().hide()
            self._announce(DealerDealt(None))
        self._offer_insurance(0)

    def _offer_insurance(self, first_seat: int) -> None:
        """Ask the next seat that can afford it. After the last, peek and begin the play."""
        if self.rules.insurance and self.dealer_hand.cards[0].points == 1:
            for index in range(first_seat, len(self._seats)):
                seat = self._seats[index]
                if seat.free_money >= insurance_cost(seat.bet):
                    self._turn, self.legal_actions = index, INSURANCE_ACTIONS
                    return
        self._turn, self.legal_actions = None, ()
        if not self._peek_finds_natural():
            self._next_decision(0)

    def _peek_finds_natural(self) -> bool:
        if self._hole is None or self.rules.hole_card != "peek" or self.dealer_hand.score < 10:
            return False
        natural = self.rules.is_natural(self.dealer_hand.plus(self._hole.show()))
        self._announce(Peeked(natural))
        return natural

    def _act(self, turn: int, action: Action) -> None:
        seat = self._seats[turn]
        if action in _STAKE_CHANGES:
            _STAKE_CHANGES[action](seat)
        self._announce(Acted(turn, len(seat.finished), action))
        if action in INSURANCE_ACTIONS:
            self._offer_insurance(turn + 1)
            return
        if action in _TAKES_A_CARD:
            self._deal_to_seat(turn)
        if action in _ENDS_THE_HAND:
            seat.finish_hand()
        self._next_decision(turn)

    def _next_decision(self, first_seat: int) -> None:
        """Pass over hands that have no choice, and stop at the first that has one."""
        for index in range(first_seat, len(self._seats)):
            seat, self._turn = self._seats[index], index
            while not seat.is_done:
                if len(seat.player.hand) == 1:
                    self._deal_to_seat(index)
                self.legal_actions = legal_actions(
                    self.rules,
                    seat.player.hand,
                    hands=seat.hand_count,
                    can_pay=seat.free_money >= seat.bet,
                )
                if self.legal_actions:
                    return
                seat.finish_hand()
        self._turn, self.legal_actions = None, ()

    def _draw_for_dealer(self) -> None:
        if len(self.dealer_hand) == 1:  # no hole card was dealt
            if all(seat.is_bust and not seat.insured for seat in self._seats):
                return
            self._deal_to_dealer()
        for seat in self._seats:
            if seat.awaits_dealer(self.rules):
                while self.rules.dealer_hits(self.dealer_hand):
                    self._deal_to_dealer()
                return

    def _deal_to_seat(self, index: int) -> None:
        seat, card = self._seats[index], self._draw()
        self._shown.append(card)
        seat.player.take_card(card)
        self._announce(PlayerDealt(index, len(seat.finished), card))

    def _deal_to_dealer(self) -> None:
        card = self._draw()
        self._shown.append(card)
        self.dealer_hand = self.dealer_hand.plus(card)
        self._announce(DealerDealt(card))

    def _draw(self) -> Card:
        discards = self._shoe.discards
        card = self._shoe.draw()
        if discards and not self._shoe.discards:
            self._announce(Refilled())
        return card

    def _declare_void(self) -> None:
        self._void = True
        self._turn, self.legal_actions = None, ()

    def _asked_seat(self) -> Seat:
        if self._turn is None:
            raise RuntimeError("Nobody has a decision to make.")
        return self._seats[self._turn]

    def _announce(self, event: Event) -> None:
        self.events.append(event)
        if self._watcher:
            self._watcher(event, self.table)
