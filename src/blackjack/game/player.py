"""Someone who sits at the table. Subclass it to write a bot."""

from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.money import Amount, money
from blackjack.game.view import BetView, View

STARTING_BANKROLL = 1000


class Player:
    """A player who hits under 19 and bets the minimum.

    Override `wants_to_hit` to change when it hits, `decide` to use every move, and `bet` to
    choose the stake.
    """

    def __init__(self, name: str = "Player", bankroll: Amount = STARTING_BANKROLL) -> None:
        self.name = name
        self.bankroll = money(bankroll, "A bankroll")
        self.hand = Hand()  # at a table it mirrors the seat's, which is the one that counts

    def take_card(self, card: Card) -> None:
        self.hand = self.hand.plus(card)

    @property
    def score(self) -> int:
        return self.hand.score

    @property
    def is_bust(self) -> bool:
        return self.hand.is_bust

    def wants_to_hit(self, view: View) -> bool | Action:
        """Return whether to hit, or the move itself."""
        return view.hand.score < 19

    def decide(self, view: View) -> Action:
        """Choose one of `view.legal_actions`. An offer comes here too, and is declined."""
        if view.offer:
            return Action.DECLINE
        if Action.HIT not in view.legal_actions:
            return Action.STAND
        answer = self.wants_to_hit(view)
        if isinstance(answer, str) and answer.lower() in list(Action):
            return Action(answer.lower())
        return Action.HIT if answer else Action.STAND

    def bet(self, view: BetView) -> Amount:
        """Return the stake for the next round, or 0 to sit it out."""
        return view.rules.min_bet

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"
