"""A list of settings, each turned through its values with the arrows."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from blackjack.ui.app.widgets.menu import Menu
from blackjack.ui.present.rule_choices import Dial, dial_text


class Dials(Menu):
    """`settings` has a value for each dial. It may be one that the dial does not list."""

    def __init__(self, dials: Mapping[str, Dial], settings: Mapping[str, Any]) -> None:
        self._dials, self.settings = dials, dict(settings)
        super().__init__(*map(self._row, dials))

    @property
    def key(self) -> str:
        """Of the dial that is chosen."""
        return list(self._dials)[self.highlighted or 0]

    def show(self, settings: Mapping[str, Any]) -> None:
        self.settings = dict(settings)
        for index, key in enumerate(self._dials):
            self.replace_option_prompt_at_index(index, self._row(key))

    def turn(self, step: int) -> None:
        value, values = self.settings[self.key], list(self._dials[self.key].values)
        if value not in values:
            values = [*values, value] if isinstance(value, str) else sorted([*values, value])
        self.show(self.settings | {self.key: values[(values.index(value) + step) % len(values)]})

    def _row(self, key: str) -> Text:
        dial = self._dials[key]
        return Text(f" {dial.label:<30}◄ {dial_text(dial, self.settings[key]):^13} ►")
