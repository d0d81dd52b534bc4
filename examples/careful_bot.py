"""A bot to copy and improve. Like any bot file, it is code that gets run.

blackjack play --seat You --seat bot:examples/careful_bot.py:Careful
blackjack compare basic examples/careful_bot.py:Careful
"""

from blackjack import Action, Player, View


class Careful(Player):
    """Knows four rules of thumb, which are most of basic strategy."""

    def wants_to_hit(self, view: View) -> bool:
        if view.hand.is_soft:
            return view.hand.score < 18
        dealer_is_weak = 2 <= view.up_card.points <= 6
        return view.hand.score < (12 if dealer_is_weak else 17)

    def decide(self, view: View) -> Action:
        hand, legal = view.hand, view.legal_actions
        if Action.SPLIT in legal and hand.cards[0].points in (1, 8):
            return Action.SPLIT
        if Action.DOUBLE in legal and hand.score in (10, 11) and 2 <= view.up_card.points <= 9:
            return Action.DOUBLE
        return super().decide(view)  # declines any offer, and asks wants_to_hit
