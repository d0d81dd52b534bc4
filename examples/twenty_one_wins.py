"""A house rule in one method.

blackjack play --rules examples/twenty_one_wins.py:TwentyOneWins
blackjack edge --rules examples/twenty_one_wins.py:TwentyOneWins
"""

from blackjack import HandInPlay, Outcome, Rules, Verdict


class TwentyOneWins(Rules):
    """A 21 that is no blackjack wins at once."""

    def early_verdict(self, hand: HandInPlay) -> Verdict | None:
        # The dealer asks this after each card. A verdict ends the hand, and None plays on.
        # The casino's own come first, so that a blackjack still pays 3:2.
        usual = super().early_verdict(hand)
        if usual is None and hand.score == 21:
            # The reason is an id for JSON, and the story follows the player's name.
            return Verdict(Outcome.WIN, reason="twenty-one", story="wins at once with 21")
        return usual
