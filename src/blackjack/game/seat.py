"""One spot's hands and stakes in one round."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from blackjack.game.actions import Action, Decision
from blackjack.game.bets import Bet
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.player import Player
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import ANSWERS, is_offered, legal_actions
from blackjack.game.rules.settlement import Ending, awaits_second_card, ending_of
from blackjack.game.side_bets.wagers import INSURANCE, insurance_cost
from blackjack.game.view import SeatView, StakedHand

_NO_CARDS: Final = Hand()


class Purse:
    """The money that a player has not put on the table. All their seats share it.

    None leaves the bankroll until the round is paid, so one that is broken off costs nothing.
    """

    __slots__ = ("free",)

    def __init__(self, bankroll: Decimal) -> None:
        self.free = bankroll


class Seat:
    """It owns its hands. `Player.hand` only mirrors the one in play, so changing it is no cheat."""

    def __init__(self, rules: Rules, player: Player, purse: Purse, bet: Bet, spot: int) -> None:
        self.rules = rules
        self.player = player
        self.purse = purse
        self.bet, self.side_bets = bet
        self.spot = spot  # among the player's seats, from 1
        self.hand = player.hand = _NO_CARDS
        self.hand_count = 1
        self.insured = False
        self.is_done = False
        self.finished: list[StakedHand] = []
        self.endings: tuple[Ending, ...] = ()  # of the finished hands
        self._doubled = self._surrendered = False
        self._split_off: list[Card] = []  # the last one is played next
        self._pair: Hand | None = None  # as it was dealt, if it has been split
        purse.free -= bet.total

    @property
    def hands(self) -> tuple[StakedHand, ...]:
        """Finished hands, the hand in play, then those that wait for a second card."""
        if self.is_done:
            return tuple(self.finished)
        waiting = (StakedHand(Hand([card]), self.bet) for card in reversed(self._split_off))
        return (*self.finished, self._hand_in_play(), *waiting)

    @property
    def view(self) -> SeatView:
        name, free = self.player.name, self.purse.free
        return SeatView(name, self.hands, self.insured, free, self.spot, self.side_bets)

    @property
    def first_cards(self) -> tuple[Card, Card]:
        first, second, *_ = self._pair or self.hand
        return first, second

    def take_card(self, card: Card) -> None:
        player = self.player
        if type(player).take_card is not Player.take_card:  # it wants to be told
            player.hand = self.hand
            player.take_card(card)
        self.hand = player.hand = self.hand.plus(card)

    def answers_to(self, offer: Decision) -> tuple[Action, ...]:
        """None if this seat is not asked."""
        if self.is_done or not is_offered(self.rules, offer, self.hand):
            return ()
        is_short = offer is Decision.INSURANCE and self.purse.free < insurance_cost(self.bet)
        return () if is_short else ANSWERS[offer]

    def moves(self, up: Card) -> tuple[Action, ...]:
        hands, can_pay = self.hand_count, self.purse.free >= self.bet
        return legal_actions(self.rules, self.hand, up.points, hands=hands, can_pay=can_pay)

    def insure(self) -> None:
        self.insured = True
        self.purse.free -= insurance_cost(self.bet)

    def double(self) -> None:
        self._doubled = True
        self.purse.free -= self.bet

    def split(self) -> None:
        kept, moved = self.hand
        self._pair = self._pair or self.hand
        self.hand = self.player.hand = Hand([kept])
        self._split_off.append(moved)
        self.hand_count += 1
        self.purse.free -= self.bet

    def surrender(self) -> None:
        self._surrendered = True

    def finish_hand(self) -> None:
        self.finished.append(self._hand_in_play())
        ending = ending_of(
            self.rules,
            self.hand,
            was_split=self.hand_count > 1,
            doubled=self._doubled,
            surrendered=self._surrendered,
        )
        self.endings += (ending,)
        self._doubled = False
        if self._split_off:
            self.hand = Hand([self._split_off.pop()])
        else:
            self.is_done = True
        self.player.hand = self.hand

    def awaits_second_card(self, up: Card) -> bool:
        """With no hole card: whether any money here could turn on the dealer's second card."""
        if awaits_second_card(self.rules, self.endings, up.points):
            return True
        staked = [wager.side_bet for wager in self.side_bets] + [INSURANCE] * self.insured
        waits = any(side_bet.turns_on_natural(*self.first_cards, up) for side_bet in staked)
        return waits and self.rules.could_be_natural(up.points)

    def _hand_in_play(self) -> StakedHand:
        stake = self.bet * 2 if self._doubled else self.bet
        return StakedHand(self.hand, stake, self._doubled, self._surrendered)


def take_seats(rules: Rules, bets: Sequence[tuple[Player, Sequence[Bet]]]) -> list[Seat]:
    """A seat for each bet, with each player's side by side."""
    seats = []
    for player, spots in bets:
        purse = Purse(player.bankroll)
        for spot, bet in enumerate(spots, 1):
            seats.append(Seat(rules, player, purse, bet, spot))
    return seats
