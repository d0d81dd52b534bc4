"""The odds of a hand for the cards that are still unseen."""

from collections.abc import Iterable
from operator import sub

from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import count_cards, shoe_in_play
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.errors import InputError, quoted
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules, as_rules
from blackjack.game.rules.moves import legal_actions
from blackjack.game.view import View


def odds(
    rules: Rules | str, hand: Hand | str, up: Card | str, *, seen: Iterable[Card] | str = ()
) -> Odds:
    """The exact EV of each move, and the dealer's outcomes. Cards count by value.

    `seen` is any other cards that have left the shoe. A 21 that the table would not ask about
    still gets a figure for hitting, unless it is a natural.
    """
    rules, hand, up = as_rules(rules), _read_hand(hand), _read_up_card(up)
    gone = count_cards(Hand.parse(seen) if isinstance(seen, str) else seen)
    shoe = shoe_in_play(rules, count_cards([*hand, up]), gone)
    unasked = (Action.STAND,) if rules.is_natural(hand) else (Action.STAND, Action.HIT)
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    return decision_odds(rules, shoe, hand, up.points, legal_actions(rules, hand) or unasked, 1)


def view_odds(view: View) -> Odds:
    """The odds of the decision in `view`. After a split they are for the hand in play alone."""
    from blackjack.analysis.decision import decision_odds  # loads NumPy

    on_table = count_cards([*view.hand, view.up_card])
    gone = tuple(map(sub, count_cards(view.seen), on_table))
    shoe = shoe_in_play(view.rules, on_table, gone)
    up = view.up_card.points
    return decision_odds(view.rules, shoe, view.hand, up, view.legal_actions, view.hand_count)


def _read_hand(hand: Hand | str) -> Hand:
    hand = Hand.parse(hand) if isinstance(hand, str) else hand
    if len(hand) < 2:
        raise InputError(
            f"A hand has at least two cards, not {len(hand)}. Write them together, such as T,6."
        )
    if hand.is_bust:
        raise InputError(
            f"That hand is bust at {hand.score}, so it has lost and has no move. "
            "Give a hand of 21 or less."
        )
    return hand


def _read_up_card(up: Card | str) -> Card:
    cards = Hand.parse(up).cards if isinstance(up, str) else (up,)
    if len(cards) != 1:
        raise InputError(f"The dealer shows one card, not {quoted(up)}. Give one, such as T or A.")
    return cards[0]
