"""Playing a round on a stacked deck, and telling it in a line."""

from blackjack import Action, Dealer, Hand, HandInPlay, Player, Rules
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.variant import legal_moves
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


def choices(rules, cards, up, hands):
    """The actions that a hand is asked about, at a seat that holds this many."""
    is_split = hands > 1
    hand = HandInPlay.parse(cards).changed(
        is_split=is_split, is_split_ace=is_split and cards[0] == "A"
    )
    moves = legal_moves(Rules.parse(rules), hand, Hand([VALUE_CARDS[up - 1]]), hands=hands)
    return " ".join(move.action for move in moves)
