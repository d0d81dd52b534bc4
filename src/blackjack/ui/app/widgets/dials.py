"""A form's fields as a list, each turned through its values with the arrows."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from rich.text import Text

from blackjack.ui.app.widgets.menu import Menu
from blackjack.ui.present.forms import Field


class Dials(Menu):
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = list(fields)
        super().__init__(*map(_row, fields))

    @property
    def field(self) -> Field:
        """The one that is chosen."""
        return self.fields[self.highlighted or 0]

    def show(self, fields: Sequence[Field]) -> None:
        has_same_rows, self.fields = len(fields) == len(self.fields), list(fields)
        if has_same_rows:
            for index, field in enumerate(fields):
                self.replace_option_prompt_at_index(index, _row(field))
        else:
            self.set_options(map(_row, fields))
            self.highlighted = 0

    def turn(self, step: int) -> None:
        turned = self.field._replace(value=self.field.turned(step))
        self.show([turned if each is self.field else each for each in self.fields])


def _row(field: Field) -> Text:
    return Text(f" {set_cell_size(field.label, 30)}◄ {field.text_of(field.value):^13} ►")
