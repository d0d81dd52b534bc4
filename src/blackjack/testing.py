"""Help for testing rounds and bots on cards of your choice."""

from blackjack.game.stacking import stack_shoe
from blackjack.variants import AnyRules
from blackjack.variants.dealer import Dealer

__all__ = ["stacked_dealer"]


def stacked_dealer(cards: str, rules: AnyRules = "classic", *, betting: bool = False) -> Dealer:
    """Return a dealer whose shoe begins with `cards`. The rest is shuffled, always alike.

    The order of the deal is: a card to each seat, the dealer's up card, a second to each seat,
    the hole card, then every card that is drawn.

    >>> from blackjack import Player
    >>> print(stacked_dealer("KS 9H QD 8C").play(Player("Ann")))
    Dealer: 9♥ 8♣ (17)
    Ann: K♠ Q♦ (20) win
    """
    dealer = Dealer(rules, seed=0, betting=betting)
    stack_shoe(dealer.shoe, cards)
    return dealer
