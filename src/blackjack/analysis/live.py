"""The odds of a hand for the cards that are still unseen."""

from collections.abc import Iterable
from math import inf
from operator import sub

from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import count_cards, shoe_in_play
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.view import View
from blackjack.variants import Rules
from blackjack.variants.legacy import Decision
from blackjack.variants.legacy.moves import is_offered, legal_actions, offers


def hand_odds(rules: Rules, hand: Hand, up: Card, seen: Iterable[Card]) -> Odds:
    """The odds of an unsplit hand, with an early surrender among its moves."""
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    shoe = shoe_in_play(rules, count_cards([*hand, up]), count_cards(seen))
    is_over = rules.is_natural(hand) or rules.is_charlie(hand)
    unasked = (Action.STAND,) if is_over else (Action.STAND, Action.HIT)
    moves = legal_actions(rules, hand, up.points) or unasked
    early = Decision.EARLY_SURRENDER
    if len(hand) == 2 and early in offers(rules, up.points) and is_offered(rules, early, hand):
        moves += (Action.SURRENDER,)
    return decision_odds(rules, shoe, hand, up.points, moves, 1)


def view_odds(view: View) -> Odds:
    """The odds of the decision in `view`. After a split they are for the hand in play alone.

    Declining an early surrender is worth the best play that follows, from before the peek.
    """
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    on_table = count_cards([*view.hand, view.up_card])
    gone = tuple(map(sub, count_cards(view.seen), on_table))
    shoe = shoe_in_play(view.rules, on_table, gone)
    question = view.hand, view.up_card.points, view.legal_actions, view.hand_count
    spare_bets = float(view.bankroll / view.bet) if view.bet else inf
    return decision_odds(view.rules, shoe, *question, spare_bets=spare_bets)
