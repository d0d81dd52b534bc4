"""A list to choose from."""

from rich.style import Style
from textual.strip import Strip
from textual.widgets import OptionList


class Menu(OptionList):
    """One line an option. Without colour, the chosen line is shown in reverse."""

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.app.no_color and self.scroll_offset.y + y == self.highlighted:
            return line.apply_style(Style(reverse=True))
        return line

    def step(self, direction: int) -> int:
        """Choose the next line, going round at the ends, and return its index."""
        at = self.highlighted
        at = (min(0, direction) if at is None else at + direction) % self.option_count
        self.highlighted = at
        return at

    def _move_page(self, direction: int) -> None:
        """Move by a page. Textual's own method fails in a window too small for any line."""
        if self.option_count:
            to = (self.highlighted or 0) + direction * max(1, self.size.height)
            self.highlighted = max(0, min(self.option_count - 1, to))
