"""The odds of a hand for the cards that are still unseen."""

from collections.abc import Collection, Iterable
from math import inf
from operator import sub

from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import count_cards, shoe_in_play
from blackjack.analysis.states import state_of
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.variant import Variant
from blackjack.game.view import View
from blackjack.variants.compiler import graph_of


def hand_odds(rules: Variant, hand: HandInPlay, up: Card, seen: Iterable[Card]) -> Odds:
    """Return the odds of every move, an early surrender too. A split hand is one of two."""
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    graph, hand_count = graph_of(rules), 2 if hand.is_split else 1
    shoe = shoe_in_play(rules, count_cards([*hand, up]), count_cards(seen))
    state = state_of(graph, hand)
    steps = state.legal(up.points - 1, has_room=hand_count < graph.most_hands)
    moves = [step.move.action for step in steps]
    if not moves:
        could_hit = state.plus and hand.score == 21 and not hand.is_split
        moves = [Action.STAND, Action.HIT] if could_hit else [Action.STAND]
    for offer, after, _ in graph.offers[up.points - 1]:
        if offer.yes.action is Action.SURRENDER and graph.state_of(hand) in after:
            moves.append(Action.SURRENDER)
    return decision_odds(rules, shoe, hand, up.points, moves, hand_count)


def view_odds(view: View) -> Odds:
    """Return the odds of the decision in `view`. After a split they are for its hand alone.

    Declining an early surrender is worth the best play that follows, from before the peek.
    """
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    on_table = count_cards([*view.hand, view.up_card])
    gone = tuple(map(sub, count_cards(view.seen), on_table))
    shoe = shoe_in_play(view.rules, on_table, gone)
    question = view.hand, view.up_card.points, view.legal_actions, view.hand_count
    spare_bets = float(view.bankroll / view.bet) if view.bet else inf
    return decision_odds(view.rules, shoe, *question, spare_bets=spare_bets)


def top_odds(
    rules: Variant, hand: Hand, up: int, legal: Collection[Action], hand_count: int = 1
) -> Odds:
    """Return the odds of the `legal` moves when only these cards have left a full shoe."""
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    shoe = shoe_in_play(rules, count_cards([*hand, VALUE_CARDS[up - 1]]), count_cards(()))
    return decision_odds(rules, shoe, hand, up, legal, hand_count)
