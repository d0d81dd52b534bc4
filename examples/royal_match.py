"""A side bet on the player's first two cards.

blackjack play --rules casino --side-bet examples/royal_match.py:RoyalMatch
blackjack edge --side-bet examples/royal_match.py:RoyalMatch:50/2
"""

from blackjack import Deal, Rank, SideBet


class RoyalMatch(SideBet):
    """A suited king and queen pays 25 to 1, and any other two of one suit 2.5 to 1."""

    categories = ("royal match", "one suit")  # the best first: only the first that fits is paid
    usual_pays = (25, 2.5)

    def fits(self, deal: Deal) -> tuple[bool, ...]:
        # There is one answer for each category. A deal also has `up` and `dealer_has_natural`.
        suited = deal.first.suit == deal.second.suit
        royal = {deal.first.rank, deal.second.rank} == {Rank.KING, Rank.QUEEN}
        return suited and royal, suited
