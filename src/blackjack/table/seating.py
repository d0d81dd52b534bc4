"""Who sits where: people by name, and bots."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Final

from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.names import check_name, name_key
from blackjack.game.player import Player
from blackjack.game.rules import MAX_SEATS, Rules
from blackjack.strategy.bots import ChartPlayer, MimicDealer

BOTS: Final = {
    "bot:under-19": "Hits under 19",
    "bot:mimic-dealer": "Draws as the dealer does",
    "bot:basic": "Plays this table's basic strategy",
    "bot:counter": "Counts Hi-Lo, varies its bet and its play",
}


def is_bot(seat: str) -> bool:
    return seat.lstrip().lower().startswith("bot:")


def is_bot_file(seat: str) -> bool:
    return is_bot(seat) and seat not in BOTS


def check_seats(seats: Sequence[str]) -> tuple[str, ...]:
    """The seats in their standard form."""
    if not 1 <= len(seats) <= MAX_SEATS:
        raise InputError(f"A table has 1 to {MAX_SEATS} seats, not {len(seats)}. Seat fewer.")
    checked = tuple(_check_bot(seat) if is_bot(seat) else check_name(seat) for seat in seats)
    taken = set()
    for name in (seat for seat in checked if not is_bot(seat)):
        if name_key(name) in taken:
            raise InputError(f"Two seats are called {quoted(name)}. Give each its own name.")
        taken.add(name_key(name))
    return checked


def seat_names(seats: Sequence[str]) -> list[str]:
    """What each seat is called. Bots of one kind are numbered."""
    taken = {name_key(seat) for seat in seats if not is_bot(seat)}
    names = []
    for seat in seats:
        name = kind = seat.rpartition(":")[2] if is_bot(seat) else seat
        number = 1
        while is_bot(seat) and name_key(name) in taken:
            number += 1
            name = f"{kind} #{number}"
        taken.add(name_key(name))
        names.append(name)
    return names


def make_bot(seat: str, name: str, bankroll: Decimal, rules: Rules) -> Player:
    """At a table that is not a preset, a chart may take seconds to work out the first time."""
    if seat == "bot:under-19":
        return Player(name, bankroll)
    if seat == "bot:mimic-dealer":
        return MimicDealer(name, bankroll)
    # The classic game starts without these imports.
    if is_bot_file(seat):
        from blackjack.files.bot_file import load_bot

        return load_bot(seat.removeprefix("bot:"), name, bankroll)
    from blackjack.analysis.basic import basic_chart
    from blackjack.strategy.counter import Counter

    kind = Counter if seat == "bot:counter" else ChartPlayer
    return kind(name, bankroll, chart=basic_chart(rules))


def needs_new_chart(seats: Sequence[str], rules: Rules) -> bool:
    """Whether seating these bots means a wait, which the screen should explain."""
    if not {"bot:basic", "bot:counter"} & set(seats):
        return False
    from blackjack.analysis.basic import ready_chart

    return ready_chart(rules) is None


def _check_bot(seat: str) -> str:
    kind = seat.strip()[len("bot:") :].strip()
    if f"bot:{kind.lower()}" in BOTS:
        return f"bot:{kind.lower()}"
    path, _, class_name = kind.rpartition(":")
    if path.lower().endswith(".py") and class_name.isidentifier():
        return f"bot:{Path(path).expanduser().absolute()}:{class_name}"
    if ".py" in kind.lower():
        raise InputError(f"{quoted(seat)} needs the name of a class: write bot:FILE.py:Class.")
    choices = [*BOTS, "bot:FILE.py:Class"]
    raise InputError(f"There is no bot {quoted(seat)}. {suggest(seat, choices)}")
