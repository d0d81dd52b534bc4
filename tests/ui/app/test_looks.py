"""How the screens look. After a wanted change, run with UPDATE_SNAPSHOTS=1 and read the diff."""

import os
from decimal import Decimal
from pathlib import Path

import pytest

from blackjack.ui.app import themed

SEVEN = ("Ann", "bot:basic", "bot:counter", "山田太郎" * 16, *["bot:under-19"] * 3)
GAMES = {
    "lobby": ({}, ""),
    "seven-seats": (
        {"rules": "strip", "seats": SEVEN, "bet": Decimal(25), "seed": 1}
        | {"cards": "8 T 5 9 2 A 7 6H 8H KH 6D 7D 3D QD 7H KD 8D 8C 3 TD 2 2 2"},
        "pppdhh",
    ),
    "four-hands": (
        {"rules": "strip", "bet": Decimal(25), "seed": 1}
        | {"cards": "8 6H 8H KH 8D 8C 3 TD 2 2H 2D 3H TH 9 T"},
        "pppdhhhhss",
    ),
    "eleven-cards": (
        {"rules": "classic", "seed": 1, "cards": "A 9H AH KH AD AC 2 2H 2D 2C 3 3H 3D"},
        "h" * 9,
    ),
}


@pytest.mark.parametrize("name", GAMES)
async def test_snapshots_without_colour(start, monkeypatch, name):
    monkeypatch.setenv("NO_COLOR", "1")
    chosen, keys = GAMES[name]
    async with start(**chosen) as user:
        await user.press(*keys)
        await user.sees("house edge" * (name == "lobby"))
        await user.pilot.pause()
        text, strips = user.text + "\n", user.strips
    snapshot = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(text, encoding="utf-8")
    assert text == snapshot.read_text(encoding="utf-8")
    styles = [segment.style for strip in strips for segment in strip if segment.style]
    assert all(each.is_default for s in styles for each in (s.color, s.bgcolor) if each)


async def test_an_ascii_terminal_gets_only_ascii(start, monkeypatch):
    monkeypatch.setattr(themed, "can_draw", lambda console: False)
    async with start("casino", seats=("Zoë",), cards="TH 9 2 8", size=(160, 50)) as user:
        for key in ("enter", "o", "s", "i", "escape", "t", "escape", "m", "r", "escape", "a"):
            await user.press(key)
            assert user.text.isascii()
            assert "??" not in user.text  # every shape has a likeness
