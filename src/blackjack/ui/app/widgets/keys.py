"""Rows of buttons. One `Key` is the legend, the key binding and the mouse target together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final

from rich.style import Style
from textual import events

from blackjack.ui.app.art import palette
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import Picture, column, row
from blackjack.ui.app.widgets.canvas import Canvas

_CAPS: Final = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_FACE: Final = "#34423a"
_OFF: Final = Style(color="#66706a")


@dataclass(frozen=True, slots=True)
class Key:
    """`keys` are characters or Textual's key names, with spaces between. The first is shown.

    With no `action` it is shown switched off. With no `label` it works but is not shown.
    """

    keys: str
    label: str
    action: Callable[[], object] | None
    is_default: bool = False  # it stands out: the usual answer, or a switch that is on

    @property
    def cap(self) -> str:
        first = self.keys.split()[0]
        return _CAPS.get(first, first.title())

    def answers(self, event: events.Key) -> bool:
        return not {event.key, (event.character or "").lower()}.isdisjoint(self.keys.split())


class KeyBar(Canvas):
    """A flat row of keys, as at the foot of a screen."""

    def __init__(self, keys: Iterable[Key] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.keys = tuple(keys)
        self._targets: list[tuple[range, Key]] = []
        self._last_click_missed = False

    def show(self, keys: Iterable[Key]) -> None:
        self.keys = tuple(keys)
        self.redraw()

    def press(self, event: events.Key) -> bool:
        """Run the action of the key, if it is one of these."""
        for key in self.keys:
            if key.action and key.answers(event):
                key.action()
                return True
        return False

    def on_click(self, event: events.Click) -> None:
        """Press the key under the mouse, unless the first click of a double-click found none."""
        if event.chain > 1 and self._last_click_missed:
            return
        action = next((key.action for columns, key in self._targets if event.x in columns), None)
        self._last_click_missed = action is None
        if action:
            event.stop()
            action()

    def draw(self, width: int, height: int) -> Picture:
        shown = [key for key in self.keys if key.label]
        for space in (2, 1, 0):
            pictures = [self.draw_key(key, space, height) for key in shown]
            gap = max(1, space)
            if row(pictures, gap).width <= width:
                break
        bar, self._targets = Picture(width, height), []
        x = max(0, (width - row(pictures, gap).width) // 2)
        for key, picture in zip(shown, pictures, strict=True):
            bar.paste(picture, x, (height - picture.height) // 2)
            self._targets.append((range(x, x + picture.width), key))
            x += picture.width + gap
        return bar

    def draw_key(self, key: Key, space: int, height: int) -> Picture:
        if not key.action:
            return Picture.label(f"{self._dead_cap(key)} {key.label}", _OFF)
        if key.is_default:
            return Picture.label(f"{key.cap} {key.label}", palette.CHIPS + Style(underline=True))
        cap = Picture.label(key.cap, palette.CHIPS)
        return row([cap, Picture.label(key.label, palette.TEXT)], gap=1)

    def _dead_cap(self, key: Key) -> str:
        return key.cap if self.finish is Finish.COLOUR else "-" * len(key.cap)


class Buttons(KeyBar):
    """Keys drawn as buttons, one or three rows high."""

    def draw_key(self, key: Key, space: int, height: int) -> Picture:
        face, cap, label = _FACE, palette.CHIPS, palette.STRONG
        if not key.action:
            face, cap, label = "#1c2320", _OFF, _OFF
        elif key.is_default:
            face, cap = palette.GOLD, Style(color=palette.INK, bold=True)
            label = Style(color=palette.INK)
        pad, on_face = " " * space, Style(bgcolor=face)
        text = row(
            [
                Picture.label(
                    pad + (key.cap if key.action else self._dead_cap(key)), cap + on_face
                ),
                Picture.label(f" {key.label}{pad}", label + on_face),
            ]
        )
        if self.finish is not Finish.COLOUR:
            return _outlined(text, is_tall=height >= 3, is_live=key.action is not None)
        if height < 3:
            return text
        above, below = (Picture.label(half * text.width, Style(color=face)) for half in "▄▀")
        return column([above, text, below])


def _outlined(text: Picture, *, is_tall: bool, is_live: bool) -> Picture:
    """Return a button for a terminal without colour, where only a live one has a frame."""
    left, right = ("││" if is_tall else "[]") if is_live else "  "
    middle = row([Picture.label(left, palette.TEXT), text, Picture.label(right, palette.TEXT)])
    if not (is_tall and is_live):
        return middle
    above, below = (Picture.label(a + "─" * text.width + b, palette.TEXT) for a, b in ("╭╮", "╰╯"))
    return column([above, middle, below])
