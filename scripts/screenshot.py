"""Regenerate docs/screenshot.png by playing the real app: `python scripts/screenshot.py`.

The picture is drawn cell by cell, as a terminal would, in the font that comes with matplotlib.
"""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.strip import Strip

from blackjack.table.setup import Setup
from blackjack.training.options import CoachOptions
from blackjack.ui.app.app import BlackjackApp
from blackjack.variants import Rules
from blackjack.variants.side_bets.notation import read_side_bets

TARGET = Path(__file__).parent.parent / "docs" / "screenshot.png"
COLUMNS, ROWS = 124, 46
CELL_WIDTH, CELL_HEIGHT = 14, 28
SETUP = Setup(
    rules=Rules.parse("strip"),
    seats=("bot:basic", "Ann", "bot:counter"),
    side_bets=read_side_bets(["perfect-pairs"]),
    cards="AS 8D 9C 6S KH 8H 7D TC 3C QD 4H",
    seed=1,
)
KEYS = ("f", "f", "2", "5", "tab", "5", "enter", "p", "d", "?", "f", "f")  # F goes round the paces

# Blocks fill an exact part of their cell, as in a terminal: left, top, right, bottom.
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▏": (0, 0, 0.125, 1),
    "▕": (0.875, 0, 1, 1),
    **{block: (0, 1 - eighths / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", start=1)},
}


def text_of(app: BlackjackApp) -> str:
    return "".join(line.text for line in app.screen._compositor.render_strips())


async def play() -> list[Strip]:
    app = BlackjackApp(SETUP, CoachOptions(coach=True, odds=True))
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        while "your bet?" not in text_of(app):
            await pilot.pause(0.1)
        await pilot.press(*KEYS)
        for _ in range(300):  # the hint's reason and the odds arrive from the background
            await pilot.pause(0.1)
            text = text_of(app)
            if "per 100 bet" in text and "working…" not in text:
                return app.screen._compositor.render_strips()
    raise TimeoutError("The hint and the odds never arrived.")


def draw(lines: list[Strip]) -> Image.Image:
    folder = Path(get_data_path(), "fonts", "ttf")
    regular, bold = (
        ImageFont.truetype(folder / f"DejaVuSansMono{weight}.ttf", CELL_WIDTH / 0.59)
        for weight in ("", "-Bold")
    )
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    pen = ImageDraw.Draw(image)

    def fill(x: int, y: int, part: tuple[float, ...], colour: str) -> None:
        left, top, right, bottom = part
        start = (x + left) * CELL_WIDTH, (y + top) * CELL_HEIGHT
        end = (x + right) * CELL_WIDTH - 1, (y + bottom) * CELL_HEIGHT - 1
        pen.rectangle((start, end), colour)

    for y, line in enumerate(lines):
        cells = ((each, style or Style()) for text, style, _ in line for each in text)
        for x, (character, style) in enumerate(cells):
            ink, paper = colours(style)
            fill(x, y, (0, 0, 1, 1), paper)
            if character in BLOCKS:
                fill(x, y, BLOCKS[character], ink)
            else:
                font = bold if style.bold else regular
                pen.text((x * CELL_WIDTH, y * CELL_HEIGHT), character, ink, font)
            if style.underline:
                fill(x, y, (0, 0.92, 1, 0.97), ink)
    return image


def colours(style: Style) -> tuple[str, str]:
    ink, paper = (
        colour.get_truecolor().hex if colour and not colour.is_default else usual
        for colour, usual in ((style.color, "white"), (style.bgcolor, "black"))
    )
    return (paper, ink) if style.reverse else (ink, paper)


def main() -> None:
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else TARGET
    os.environ.pop("NO_COLOR", None)
    with TemporaryDirectory() as home:
        os.environ["BLACKJACK_HOME"] = home
        draw(asyncio.run(play())).save(target, optimize=True)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
