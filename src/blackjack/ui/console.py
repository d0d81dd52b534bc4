"""The console that all line-by-line output goes through."""

from rich.console import Console

from blackjack.game.rules import Rules
from blackjack.game.rules.notation import PRESETS


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1; a reader that has left is no fault


def make_console(*, stderr: bool = False) -> Console:
    """A console that prints strings as they are: users' text is never markup or an emoji code."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def can_draw(console: Console) -> bool:
    """Whether the console's encoding has suits and box lines. If not, keep to ASCII."""
    try:
        "♠♥♦♣╭─░█".encode(console.encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def rules_title(rules: Rules) -> str:
    """The rules as every output names them: `casino (6D H17 DAS)`, or the shorthand alone."""
    name = next((name for name in PRESETS if Rules.parse(name) == rules), None)
    return str(rules) if name in (None, str(rules)) else f"{name} ({rules})"
