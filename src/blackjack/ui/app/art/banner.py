"""The game's name over the lobby."""

from typing import Final

from blackjack.game.hand import Hand
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.cards import HUGE, MEDIUM, fan
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import Picture, column, row

_NAME: Final = "BLACKJACK"
_LETTERS: Final = {
    "B": ("█▀▀▄", "█▀▀▄", "▀▀▀ "),
    "L": ("█   ", "█   ", "▀▀▀▀"),
    "A": ("▄▀▀▄", "█▀▀█", "▀  ▀"),
    "C": ("▄▀▀▀", "█   ", " ▀▀▀"),
    "K": ("█ ▄▀", "█▀▄ ", "▀  ▀"),
    "J": ("   █", "▄  █", " ▀▀ "),
}


def paint_banner(width: int, height: int, finish: Finish) -> Picture:
    size = HUGE if height >= HUGE.height + 2 and width >= 90 else MEDIUM
    cards = fan(Hand.parse("AS JH").cards, size, 2 * size.width + 1, finish)
    lines = [" ".join(_LETTERS[letter][y] for letter in _NAME) for y in range(3)]
    if finish is Finish.ASCII:
        lines = ["  ".join(_NAME), ""]
    title = column(
        [
            *(Picture.label(line, palette.CHIPS) for line in lines),
            Picture.label("Play money only", palette.FAINT),
            Picture(0, (size.height - len(lines) - 1) // 2),
        ]
    )
    banner, whole = Picture(width, height), row([cards, title], gap=4)
    if height < size.height:  # the list of tables has taken the room
        name = column([Picture.label(line, palette.CHIPS) for line in lines])
        whole = row(
            [name, column([Picture.label("Play money only", palette.FAINT), Picture(0, 1)])], gap=3
        )
    banner.paste_centred(whole, (height - whole.height + 1) // 2)
    return banner
