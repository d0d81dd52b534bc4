"""The colours of the table. Nothing is told by colour alone."""

from decimal import Decimal
from enum import Enum
from typing import Final

from rich.style import Style

GREEN: Final = "#036824"  # any darker, and a 16-colour terminal would show it as grey
DEEP_GREEN: Final = "#03521d"
GOLD: Final = "#f2c14e"
WOOD: Final = "#4a2a14"
PAPER: Final = "#fbfaf5"
BLUE: Final = "#1f4e9e"
INK: Final = "#15181a"
CREAM: Final = "#f1ecdc"
GAIN: Final = "#6fd083"
LOSS: Final = "#f0685c"

TEXT: Final = Style(color=CREAM)
STRONG: Final = Style(color="#ffffff", bold=True)
FAINT: Final = Style(color="#a9d4b2")
LETTERING: Final = Style(color="#d9c27a")
CHIPS: Final = Style(color=GOLD, bold=True)
ACTIVE: Final = Style(color=GOLD, bgcolor=INK, bold=True, reverse=True)
STARRED: Final = Style(color="#ffe27a", bold=True)
GAINED: Final = Style(color="#b6f5b6", bold=True)
WON: Final = Style(color=INK, bgcolor="#8be28b", bold=True)
LOST: Final = Style(color="#ffffff", bgcolor="#b3261e", bold=True)
PUSHED: Final = Style(color=INK, bgcolor="#d0d0c8", bold=True)


class Finish(Enum):
    """What the terminal can show. Without colour, shapes need outlines."""

    COLOUR = "colour"
    OUTLINE = "outline"
    ASCII = "ascii"


def result_style(net: Decimal) -> Style:
    return WON if net > 0 else LOST if net < 0 else PUSHED
