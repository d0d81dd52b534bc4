"""The discard tray and the shoe, to the dealer's left and right."""

from typing import Final

from rich.style import Style

from blackjack.game.deck import FULL_DECK
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import EIGHTHS, Picture, column
from blackjack.ui.app.art.scene import Scene

PILE_COLUMNS: Final = 12


def paint_piles(scene: Scene, width: int, rows: int, finish: Finish) -> Picture:
    """Each holder is `rows` high, and full when it has all the decks."""
    decks, table = scene.rules.decks, scene.table
    both, inset = Picture(width, rows + 2), max(0, (width - 100) // 6)
    for name, count, colour, left in (
        ("Discards", table.cards_discarded, "#d8d4c4", inset),
        ("Shoe", table.cards_in_shoe, "#4a7fd6", width - inset - PILE_COLUMNS),
    ):
        amount = str(count) if scene.shows_card_counts else f"of {decks} deck{'s' * (decks > 1)}"
        labels = [Picture.label(text, palette.FAINT) for text in (name, amount)]
        pile = column([_pile(count / (len(FULL_DECK) * decks), rows, colour, finish), *labels])
        both.paste(pile, left + (PILE_COLUMNS - pile.width) // 2, 0)
    return both


def _pile(share: float, rows: int, colour: str, finish: Finish) -> Picture:
    """A holder seen from the side, filled to `share` of its height."""
    pile, eighths = Picture(8, rows), round(share * rows * 8)
    for y in range(rows):
        filled = min(8, max(0, eighths - 8 * (rows - 1 - y)))
        pile.write(0, y, "▕      ▏" if finish is Finish.COLOUR else "│      │", palette.FAINT)
        if finish is Finish.ASCII:  # it has no part blocks, so a row fills from the left
            pile.write(1, y, "#" * round(filled * 6 / 8), palette.TEXT)
        elif filled == 8 and finish is Finish.COLOUR:
            pile.write(1, y, "─" * 6, Style(color="#7f8f9f", bgcolor=colour))
        else:
            pile.write(1, y, EIGHTHS[filled] * 6, Style(color=colour, bgcolor=palette.DEEP_GREEN))
    return pile
