"""The legal answers to what a table asks."""

from blackjack import Action, Hand, HandInPlay
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.variant import legal_moves

INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)
EARLY_SURRENDER_ACTIONS = (Action.SURRENDER, Action.DECLINE)


def legal_actions(rules, hand, up, *, hands=1):
    """`up` is the up card's points. Bare cards among several `hands` are a split hand."""
    if not isinstance(hand, HandInPlay):
        is_ace = hands > 1 and hand.cards[0].points == 1
        hand = HandInPlay(hand).changed(is_split=hands > 1, is_split_ace=is_ace)
    moves = legal_moves(rules, hand, Hand([VALUE_CARDS[up - 1]]), hands=hands)
    return tuple(move.action for move in moves)
