"""Cards in six sizes, from one with pips down to a single letter."""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from rich.style import Style

from blackjack.game.cards import Card
from blackjack.ui.app.art.palette import BLUE, INK, PAPER, Finish
from blackjack.ui.app.art.picture import Picture, column, row


class CardSize(NamedTuple):
    width: int
    height: int


HUGE: Final = CardSize(13, 9)
LARGE: Final = CardSize(11, 7)
MEDIUM: Final = CardSize(7, 5)
SMALL: Final = CardSize(4, 3)
MINI: Final = CardSize(3, 1)
TINY: Final = CardSize(1, 1)
SIZES: Final = (HUGE, LARGE, MEDIUM, SMALL, MINI, TINY)
CORNER: Final = 3  # the columns of a covered card that must show: its edge and "10"

_RED: Final = Style(color="#c8102e", bgcolor=PAPER, bold=True)
_BLACK: Final = Style(color=INK, bgcolor=PAPER, bold=True)
_EDGE: Final = Style(color="#8a8a84", bgcolor=PAPER)
_BACK: Final = Style(color="#6f9be0", bgcolor=BLUE)
_COURT: Final = Style(bgcolor="#f6e7b8")

# For each number, how far down the pips sit: in the two side columns, and in the middle.
_PIPS: Final = {
    1: ((), (0.5,)),
    2: ((), (0, 1)),
    3: ((), (0, 0.5, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.2,)),
    8: ((0, 0.5, 1), (0.2, 0.8)),
    9: ((0, 0.3, 0.7, 1), (0.5,)),
    10: ((0, 0.3, 0.7, 1), (0.2, 0.8)),
}
_COURT_LETTERS: Final = {
    "J": ("  █", "  █", "▀▄▀"),
    "Q": ("▄▀▄", "█ █", "▀█▄"),
    "K": ("█ █", "█▀▄", "█ █"),
}


@cache
def card_picture(
    card: Card | None, size: CardSize, finish: Finish, is_covered: bool = False
) -> Picture:
    """Return a card's face, or its back for None. The picture is shared: do not draw on it.

    A covered card has no lower corner, since half of a 10 would read as 1.
    """
    if size.height == 1:
        return _one_line(card, size)
    picture = _blank(size, finish, is_back=card is None)
    if card:
        ink, label = _ink(card), card.rank.label
        has_pips = size > MEDIUM and finish is not Finish.ASCII
        picture.write(1, 0, label, ink)
        # Under the rank, the suit would be taken for one more pip.
        picture.write(*((1 + len(label), 0) if has_pips else (1, 1)), card.suit.symbol, ink)
        if size != SMALL:
            _draw_middle(picture, card, has_pips=has_pips)
            if not is_covered:
                picture.write(size.width - 1 - len(label), size.height - 1, label, ink)
    return picture


def fan(cards: Sequence[Card | None], size: CardSize, width: int, finish: Finish) -> Picture:
    """Return cards left to right, overlapping as far as they must to fit `width`.

    Small cards go on in further rows. Larger ones do not, so the picture may be too wide.
    """
    if size.height == 1:
        labels = [card_picture(card, size, finish) for card in cards]
        return _wrapped(labels, width, gap=int(size == MINI))
    per_row = max(1, (width - size.width) // CORNER + 1 if size == SMALL else len(cards))
    room = (width - size.width) // max(1, min(per_row, len(cards)) - 1)
    gap = min(int(size != SMALL), max(CORNER, room) - size.width)
    pictures = [
        card_picture(card, size, finish, gap < -1 and place < len(cards))
        for place, card in enumerate(cards, start=1)
    ]
    starts = range(0, len(cards), per_row)
    return column([row(pictures[start : start + per_row], gap) for start in starts])


def fan_width(count: int, size: CardSize) -> int:
    """Return the least width of `count` cards in one row."""
    return size.width + CORNER * (count - 1)


def _ink(card: Card) -> Style:
    return _RED if card.suit.is_red else _BLACK


def _one_line(card: Card | None, size: CardSize) -> Picture:
    if card is None:
        return Picture.label("▒" if size == TINY else "▒▒", _BACK)
    return Picture.label(card.rank.value if size == TINY else str(card), _ink(card))


def _blank(size: CardSize, finish: Finish, *, is_back: bool) -> Picture:
    picture, inner = Picture(*size), size.width - 2
    if finish is Finish.COLOUR:
        lines = ["▏".ljust(size.width)] * size.height
    else:
        lines = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (size.height - 2), f"╰{'─' * inner}╯"]
    for y, line in enumerate(lines):
        picture.write(0, y, line, _EDGE)
    if is_back:
        for y in range(1, size.height - 1):
            picture.write(1, y, "▒" * inner, _BACK)
    if finish is Finish.COLOUR:
        if is_back:
            picture.write(1, 0, "▄" * inner, Style(color=BLUE, bgcolor=PAPER))
            picture.write(1, size.height - 1, "▀" * inner, Style(color=BLUE, bgcolor=PAPER))
        if size == SMALL:  # half a row of felt keeps rows of cards apart
            picture.write(0, size.height - 1, "▀" * size.width, Style(color=PAPER))
    return picture


def _draw_middle(picture: Picture, card: Card, *, has_pips: bool) -> None:
    x, y, ink, suit = picture.width // 2, picture.height // 2, _ink(card), card.suit.symbol
    if not has_pips:
        picture.write(x, y, suit, ink)
    elif letter := _COURT_LETTERS.get(card.rank.label):
        panel = picture.width - 2 * CORNER
        for down in range(1, picture.height - 1):
            line = letter[down - y + 1] if abs(down - y) <= 1 else ""
            picture.write(CORNER, down, line.center(panel), ink + _COURT)
    else:
        sides, middle = _PIPS[card.points]
        for across, depths in ((x - 2, sides), (x, middle), (x + 2, sides)):
            for depth in depths:
                picture.write(across, y - 2 + round(4 * depth), suit, ink)


def _wrapped(pictures: Sequence[Picture], width: int, gap: int) -> Picture:
    rows: list[list[Picture]] = [[]]
    for picture in pictures:
        if rows[-1] and sum(each.width + gap for each in rows[-1]) + picture.width > width:
            rows.append([])
        rows[-1].append(picture)
    return column([row(each, gap) for each in rows])
