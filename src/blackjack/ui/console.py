"""The console that all line-by-line output goes through."""

from dataclasses import replace
from typing import Final

from rich.console import Console

from blackjack.game.money import format_money
from blackjack.variants import Rules
from blackjack.variants.notation import PRESETS

_PHRASES: Final = {
    ("hole_card", "no-peek"): "no peek",
    ("double", "none"): "no doubling",
    ("stand_on_21", "true"): "21 stands",
    ("stand_on_21", "false"): "21 may hit",
}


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
    """The rules as every output names them: `casino (6D H17 DAS), bets 15 to 500`."""
    base = Rules.parse("classic" if rules.natural_pays == "none" else "casino")
    plain = replace(rules, min_bet=base.min_bet, max_bet=base.max_bet)
    if plain.penetration:
        plain = replace(plain, penetration=base.penetration)
    words = str(plain).split()
    title = " ".join(word for word in words if "=" not in word)
    name = next((name for name in PRESETS if Rules.parse(name) == plain), title)
    notes = [_in_words(*word.split("=")) for word in words if "=" in word]
    if rules.penetration != plain.penetration:
        notes.append(f"{100 * rules.penetration:.4g}% dealt")
    if (rules.min_bet, rules.max_bet) != (base.min_bet, base.max_bet):
        notes.append(f"bets {format_money(rules.min_bet)} to {format_money(rules.max_bet)}")
    return ", ".join([title if name == title else f"{name} ({title})", *notes])


def _in_words(key: str, value: str) -> str:
    """A rule that has no word of its own in shorthand."""
    plain = f"{'no ' * (value in ('false', 'none'))}{key.replace('_', ' ')}"
    return _PHRASES.get((key, value)) or (f"double on {value}" if value[0].isdigit() else plain)
