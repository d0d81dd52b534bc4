"""What the coach has said to each person. Nobody's words take the place of another's."""

from collections.abc import Callable
from functools import partial
from typing import Final

from rich.text import Text
from textual.widgets import Static

from blackjack.ui.app.art.picture import short_name
from blackjack.ui.app.background import Latest

_USUAL_ROWS: Final = 3
_MOST_ROWS: Final = 5
_NOTES: Final = ""  # nobody has this name


class Remarks(Static):
    """Each person's remark, and under None the table's. Older ones shrink to their verdicts."""

    def __init__(self, changed: Callable[[], None], *, shows_names: bool) -> None:
        super().__init__(id="advice", markup=False)
        self.border_title = "Coach"
        self._changed = changed
        self._shows_names = shows_names
        self._said: dict[str | None, Text] = {}
        self._coming: dict[str | None, Latest[Text]] = {}

    @property
    def is_empty(self) -> bool:
        return not self._said

    def say(self, person: str | None, now: Text, later: Callable[[], Text] | None = None) -> None:
        """Show `now`, and then `later` once that is worked out in the background."""
        coming = self._coming.setdefault(person, Latest(self, partial(self._write, person)))
        coming.forget()
        self._write(person, now)
        if later:
            coming.ask(later)

    def note(self, words: Text) -> None:
        """Show a note from the table, beside whatever the coach says."""
        self._write(_NOTES, words)

    def hush(self, *people: str | None) -> None:
        for person in people:
            self.say(person, Text())

    def on_resize(self) -> None:
        self._arrange()

    def on_unmount(self) -> None:
        for coming in self._coming.values():
            coming.forget()

    def _write(self, person: str | None, words: Text) -> None:
        if self._said.pop(person, Text()) or words:
            if words:
                self._said[person] = words
            self._arrange()
            self._changed()

    def _arrange(self) -> None:
        said = list(self._said.items())
        lines = [self._named(person) + words for person, words in said]
        text = Text("\n").join(lines)
        if len(lines) > 1 and self._rows(text) > _MOST_ROWS:
            older = (self._named(person) + _headline(words) for person, words in said[:-1])
            text = Text("\n").join([Text("  ").join(older), lines[-1]])
        self.update(text, layout=False)
        rows = max(_USUAL_ROWS, self._rows(text))
        is_boxed = bool(self.styles.gutter.height)
        self.styles.height = max(rows, _MOST_ROWS) + 2 if is_boxed else rows

    def _named(self, person: str | None) -> Text:
        return Text(f"{short_name(person)}: " if person and self._shows_names else "")

    def _rows(self, text: Text) -> int:
        width = self.size.width or self.app.size.width - 2
        return len(text.wrap(self.app.console, max(1, width)))


def _headline(words: Text) -> Text:
    """Return the verdict, which has a colour of its own, or else the first sentence."""
    if words.spans:
        return words[: words.spans[0].end]
    return words.split(". ", include_separator=True)[0]
