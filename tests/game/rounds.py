"""Playing a round on a stacked deck, and telling it in a line."""

from blackjack import Action, Dealer, Player
from blackjack.testing import stacked_dealer


def play(rules, cards, moves="", *, bet=10, bankroll=1000, seats=1):
    """Play exactly these moves: a round that asks for more, or fewer, fails the test."""
    dealer = cards if isinstance(cards, Dealer) else stacked_dealer(cards, rules, betting=True)
    players = [Player(f"Seat {number}", bankroll) for number in range(seats)]
    current = dealer.start_game(*players, bets=[bet] * seats)
    for move in moves.split():
        current.apply(Action(move))
    dealer.dealers_turn()
    return dealer.end_game()


def ranks(hand):
    return " ".join(card.rank.value for card in hand)


def story(result):
    hands = (f"{ranks(h.hand)} {h.outcome}" for seat in result.seats for h in seat.hands)
    return f"{', '.join(hands)} v {ranks(result.dealer)}"
