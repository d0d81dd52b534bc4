"""The discard tray and the shoe, to the dealer's left and right."""

from typing import Final

from rich.style import Style

from blackjack.ui.app.art import palette
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import EIGHTHS, Picture, column
from blackjack.ui.present.felt import Piles
from blackjack.ui.present.text import counted

PILE_COLUMNS: Final = 12


def paint_piles(
    piles: Piles, width: int, rows: int, finish: Finish, *, has_counts: bool
) -> Picture:
    """Return the two holders. Each is `rows` high, and full when it has all the decks."""
    both, inset = Picture(width, rows + 2), max(0, (width - 100) // 6)
    for name, count, colour, left in (
        ("Discards", piles.discards, "#d8d4c4", inset),
        ("Shoe", piles.shoe, "#4a7fd6", width - inset - PILE_COLUMNS),
    ):
        amount = str(count) if has_counts else f"of {counted(piles.decks, 'deck')}"
        labels = [Picture.label(text, palette.FAINT) for text in (name, amount)]
        pile = column([_pile(count / piles.cards, rows, colour, finish), *labels])
        both.paste(pile, left + (PILE_COLUMNS - pile.width) // 2, 0)
    return both


def _pile(share: float, rows: int, colour: str, finish: Finish) -> Picture:
    """Return a holder seen from the side, filled to `share` of its height."""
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
