"""The odds panel."""

from collections.abc import Iterable
from typing import Final

from rich.style import Style

from blackjack.analysis.results import Odds, best_first
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.picture import Picture, row, shorten
from blackjack.ui.app.widgets.canvas import Canvas
from blackjack.ui.present.coach import move_name

_GAIN: Final = Style(color=palette.GAIN)
_LOSS: Final = Style(color=palette.LOSS)
_NAME_COLUMNS: Final = 10  # or more, for a longer name
_FIGURE_COLUMNS: Final = 11


class OddsPanel(Canvas):
    """Each move's value, the best first: on one line, or with bars where there is room."""

    _shown: Odds | str = ""

    def show(self, shown: Odds | str) -> None:
        """Show the odds, or a sentence in their place."""
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def draw(self, width: int, height: int) -> Picture:
        panel, odds = Picture(width, height), self._shown
        if isinstance(odds, str):
            sentence = shorten(f"Odds: {odds}", width)
            panel.paste_centred(Picture.label(sentence, palette.FAINT), height // 2)
            return panel
        moves = best_first(odds)
        styles = [palette.CHIPS, *[palette.TEXT] * (len(moves) - 1)]
        names = {move: move_name(odds, move) for move in moves}
        if height < len(moves):
            # The moves' own names give way to the bare actions if they do not fit.
            lines = (_on_one_line(odds, words, styles) for words in (names.values(), moves))
            panel.paste_centred(min(lines, key=lambda line: max(line.width, width)), 0)
            return panel
        margin = max(_NAME_COLUMNS, *(len(name) + 1 for name in names.values()))
        half = (width - margin - _FIGURE_COLUMNS) // 2
        scale = half / max(1, *map(abs, odds.ev.values()))
        for y, (move, style) in enumerate(zip(moves, styles, strict=True)):
            ev, axis = odds.ev[move], margin + _FIGURE_COLUMNS + half - 1
            bar = "■" * round(abs(ev) * scale)
            pointer = "►" if move is odds.best else " "
            panel.write(0, y, f"{pointer} {names[move]:<{margin}}{ev:+z.3f}", style)
            panel.write(axis, y, "│", palette.FAINT)
            panel.write(axis + 1 if ev > 0 else axis - len(bar), y, bar, _GAIN if ev > 0 else _LOSS)
        return panel


def _on_one_line(odds: Odds, names: Iterable[str], styles: Iterable[Style]) -> Picture:
    labels = [
        Picture.label(f"{name} {odds.ev[move]:+z.3f}", style)
        for move, name, style in zip(best_first(odds), names, styles, strict=True)
    ]
    return row([Picture.label("Odds:", palette.FAINT), *labels], gap=2)
