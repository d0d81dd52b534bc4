"""One round, from the deal to the payout: the order of play."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final

from blackjack.game.actions import Action, Decision
from blackjack.game.bets import Bet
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
from blackjack.game.payment import pay
from blackjack.game.player import Player
from blackjack.game.results import RoundResult
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import offers
from blackjack.game.rules.settlement import awaits_dealer
from blackjack.game.seat import Seat, take_seats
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


class Phase(Enum):
    """What a round is waiting for."""

    OFFERS = auto()  # `apply`, with a yes or a no, as to insurance
    PLAY = auto()  # `apply`, with a move
    DEALER = auto()  # `play_dealer`
    PAYMENT = auto()  # `settle`
    OVER = auto()


class Round:
    """Deals at once, then waits at each decision.

    Call `apply` while there are `legal_actions`, then `play_dealer`, then `settle`.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        bets: Sequence[tuple[Player, Sequence[Bet]]],
        watcher: Watcher | None = None,
    ) -> None:
        self.rules = rules
        self.phase = Phase.OFFERS
        self.dealer_hand = _NO_CARDS  # face-up cards only
        self.legal_actions: tuple[Action, ...] = ()
        self._shoe = shoe
        self._watcher = watcher
        self._seats = take_seats(rules, bets)
        self._hole: FaceDownCard | None = None
        self._shown: list[Card] = []
        self._offers: list[tuple[Decision, int]] = []  # still to be made, and to which seat
        self._decision: Decision  # the kind of question that is being asked
        self._turn: int | None = None
        self._void = False
        try:
            self._deal()
        except OutOfCardsError:
            self._declare_void()

    @property
    def player(self) -> Player:
        """Whose decision it is. Their `hand` shows the one in question."""
        seat = self._asked_seat()
        seat.player.hand = seat.hand
        return seat.player

    @property
    def view(self) -> View:
        """What that player may know."""
        seat = self._asked_seat()
        return View(
            self.rules,
            seat.purse.free,
            self.seen,
            seat.hand,
            self._up_card,
            self.legal_actions,
            seat.bet,
            seat.hand_count,
            self._decision,
            seat.spot,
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

    def apply(self, action: Action) -> None:
        """Make a move, and go on to the next decision."""
        if self._turn is None:
            raise IllegalActionError("Nobody has a decision to make.")
        if action not in self.legal_actions:
            seat = self._asked_seat()
            raise IllegalActionError(
                f"{seat.player.name} cannot play {quoted(action)} with {seat.hand}. "
                f"The choices are: {', '.join(self.legal_actions)}."
            )
        try:
            # A bot may have answered with the plain word, which is equal to the action.
            self._act(self._turn, self.legal_actions[self.legal_actions.index(action)])
        except OutOfCardsError:
            self._declare_void()

    def play_dealer(self) -> None:
        """Show the hole card, and draw while a hand waits on the result."""
        if self.legal_actions:
            raise RuntimeError("The dealer plays only after every seat has finished.")
        if self.phase is not Phase.DEALER:
            return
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
        self.phase = Phase.PAYMENT

    def settle(self) -> RoundResult:
        """Pay the winners and collect from the losers."""
        if self.phase is not Phase.PAYMENT:
            raise RuntimeError("A round is settled once, after the dealer's turn.")
        self.phase = Phase.OVER
        seats = pay(self._seats, self.dealer_hand, void=self._void)
        result = RoundResult(self.dealer_hand, seats, self._void)
        self._announce(Settled(result))
        return result

    def clear(self) -> None:
        """Move every card on the table to the discards. A round that is not settled is off."""
        self._shoe.discard(self._shown + ([self._hole.show()] if self._hole else []))
        self._shown, self._hole = [], None
        self._enter(Phase.OVER)

    def _deal(self) -> None:
        seats = range(len(self._seats))
        for index in seats:
            self._deal_to_seat(index)
        self._deal_to_dealer()
        (self._up_card,) = self.dealer_hand.cards
        for index in seats:
            self._deal_to_seat(index)
        if self.rules.hole_card != "none":
            self._hole = self._draw().hide()
            self._announce(DealerDealt(None))
        for offer in offers(self.rules, self._up_card.points):
            self._offers += [(offer, index) for index in seats]
        self._next_offer()

    def _next_offer(self) -> None:
        """Stop at the next seat that can take one. After the last, peek and begin the play."""
        while self._offers:
            self._decision, self._turn = self._offers.pop(0)
            self.legal_actions = self._seats[self._turn].answers_to(self._decision)
            if self.legal_actions:
                return
        self._enter(Phase.PLAY)
        self._decision = Decision.PLAY
        if self._peek_finds_natural():
            self._end_all_hands()
        else:
            self._next_hand(0)

    def _peek_finds_natural(self) -> bool:
        if self._hole is None or not self.rules.peeks_under(self._up_card.points):
            return False
        natural = self.rules.is_natural(self.dealer_hand.plus(self._hole.show()))
        self._announce(Peeked(natural))
        return natural

    def _end_all_hands(self) -> None:
        for seat in self._seats:
            if not seat.is_done:
                seat.finish_hand()
        self._enter(Phase.DEALER)

    def _act(self, turn: int, action: Action) -> None:
        seat = self._seats[turn]
        if action in _STAKE_CHANGES:
            _STAKE_CHANGES[action](seat)
        if self._watcher:
            self._announce(Acted(turn, len(seat.finished), action, self._decision))
        if action in _TAKES_A_CARD:
            self._deal_to_seat(turn)
        if action in _ENDS_THE_HAND:
            seat.finish_hand()
        if self.phase is Phase.OFFERS:
            self._next_offer()
        else:
            self._next_hand(turn)

    def _next_hand(self, first_seat: int) -> None:
        """Pass over hands that have no choice, and stop at the first that has one."""
        for index in range(first_seat, len(self._seats)):
            seat, self._turn = self._seats[index], index
            while not seat.is_done:
                if len(seat.hand) == 1:
                    self._deal_to_seat(index)
                self.legal_actions = seat.moves(self._up_card)
                if self.legal_actions:
                    return
                seat.finish_hand()
        self._enter(Phase.DEALER)

    def _draw_for_dealer(self) -> None:
        if len(self.dealer_hand) == 1:  # no hole card was dealt
            if not any(seat.awaits_second_card(self._up_card) for seat in self._seats):
                return
            self._deal_to_dealer()
        for seat in self._seats:
            if any(map(awaits_dealer, seat.endings)):
                while self.rules.dealer_hits(self.dealer_hand):
                    self._deal_to_dealer()
                return

    def _deal_to_seat(self, index: int) -> None:
        seat, card = self._seats[index], self._draw()
        self._shown.append(card)
        seat.take_card(card)
        if self._watcher:  # an event for each card is worth skipping
            self._announce(PlayerDealt(index, len(seat.finished), card))

    def _deal_to_dealer(self) -> None:
        card = self._draw()
        self._shown.append(card)
        self.dealer_hand = self.dealer_hand.plus(card)
        if self._watcher:
            self._announce(DealerDealt(card))

    def _draw(self) -> Card:
        discards = self._shoe.discards
        card = self._shoe.draw()
        if discards and not self._shoe.discards:
            self._announce(Refilled())
        return card

    def _declare_void(self) -> None:
        self._void = True
        self._enter(Phase.DEALER)

    def _enter(self, phase: Phase) -> None:
        self.phase, self._turn, self.legal_actions = phase, None, ()

    def _asked_seat(self) -> Seat:
        if self._turn is None:
            raise RuntimeError("Nobody has a decision to make.")
        return self._seats[self._turn]

    def _announce(self, event: Event) -> None:
        if self._watcher:
            self._watcher(event, self.table)
