"""The table as pixels, for libraries that record videos."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.game.cards import Card

_FELT, _FACE, _BACK = (20, 100, 60), (255, 255, 255), (30, 80, 160)
_RED, _BLACK = (190, 0, 0), (0, 0, 0)
_WIDTH, _HEIGHT, _ZOOM = 12, 18, 4  # of a card with the felt around it
_COLUMNS: Final = 12

# Five rows each. A digit is a row's pixels in binary, three across.
_CHARACTERS: Final = {
    "A": "25755", "2": "71747", "3": "71717", "4": "55711", "5": "74717",
    "6": "74757", "7": "71222", "8": "75757", "9": "75717", "1": "26227",
    "0": "75557", "J": "11157", "Q": "75573", "K": "56465",
}  # fmt: skip
_SUITS: Final = {
    "S": "..#.. .###. ##### ##### ..#..",
    "H": "##.## ##### ##### .###. ..#..",
    "D": "..#.. .###. ##### .###. ..#..",
    "C": ".###. .###. ##.## ##.## ..#..",
}


def draw_table(hands: Sequence[Sequence[Card | None]], rows: int) -> NDArray[np.uint8]:
    """Return a picture with a row for each hand, the dealer's first. None lies face down."""
    pixels = np.full((rows * _HEIGHT, _COLUMNS * _WIDTH, 3), _FELT, np.uint8)
    for row, cards in enumerate(hands):
        for column, card in enumerate(cards[-_COLUMNS:]):
            top, left = row * _HEIGHT, column * _WIDTH
            _draw_card(pixels[top + 2 : top + _HEIGHT - 1, left + 2 : left + _WIDTH - 1], card)
    return pixels.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)


def _draw_card(face: NDArray[np.uint8], card: Card | None) -> None:
    face[:] = _FACE if card else _BACK
    if card:
        ink = _RED if card.suit.is_red else _BLACK
        for place, character in enumerate(card.rank.label):
            dots = [[int(row) & bit > 0 for bit in (4, 2, 1)] for row in _CHARACTERS[character]]
            face[1:6, 1 + 4 * place : 4 + 4 * place][np.array(dots)] = ink
        dots = [[dot == "#" for dot in row] for row in _SUITS[card.suit.value].split()]
        face[8:13, 2:7][np.array(dots)] = ink
