"""Putting chosen cards on top of a shoe, for tests and practice."""

from blackjack.game.card_text import read_codes
from blackjack.game.cards import Card
from blackjack.game.errors import InputError
from blackjack.game.shoe import Shoe


def stack_shoe(shoe: Shoe, text: str) -> None:
    """Move the cards named in `text` to the top, the first one uppermost."""
    rest = list(shoe)
    top: dict[int, Card] = {}
    # Cards with a suit choose first, so that a bare `A` never takes the `AS` named later.
    for place, code in sorted(enumerate(read_codes(text)), key=lambda item: -len(item[1])):
        card = next((each for each in rest if each.code.startswith(code)), None)
        if card is None:
            raise InputError(_too_many(shoe, code))
        rest.remove(card)
        top[place] = card
    shoe.arrange([*(top[place] for place in sorted(top)), *rest])


def _too_many(shoe: Shoe, code: str) -> str:
    held = sum(card.code.startswith(code) for card in shoe)
    other_tens = " (T, J, Q and K all count 10)" if Card.parse(code).points == 10 else ""
    return (
        f"The card list has more of {code} than the shoe, which holds {held}. "
        f"Use other cards{other_tens} or more decks."
    )
