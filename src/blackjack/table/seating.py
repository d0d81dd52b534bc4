"""Who sits where: people by name, and bots."""

from collections.abc import Sequence
from typing import Final

from blackjack.game.errors import InputError, quoted
from blackjack.game.names import check_name, name_key
from blackjack.game.variant import MAX_SEATS
from blackjack.strategy.registry import BOT, STRATEGIES, is_bot_seat, read_strategy

BOTS: Final = {BOT + name: blurb for name, blurb in STRATEGIES.items()}


def is_bot_file(seat: str) -> bool:
    return is_bot_seat(seat) and read_strategy(seat).is_file


def check_seats(seats: Sequence[str]) -> tuple[str, ...]:
    """Return the seats in their standard form."""
    if not 1 <= len(seats) <= MAX_SEATS:
        raise InputError(f"A table has 1 to {MAX_SEATS} seats, not {len(seats)}. Seat fewer.")
    checked = tuple(
        read_strategy(seat).seat if is_bot_seat(seat) else check_name(seat) for seat in seats
    )
    taken = set()
    for name in (seat for seat in checked if not is_bot_seat(seat)):
        if name_key(name) in taken:
            raise InputError(f"Two seats are called {quoted(name)}. Give each its own name.")
        taken.add(name_key(name))
    return checked


def seat_names(seats: Sequence[str]) -> list[str]:
    """Return what each seat is called. Bots of one kind are numbered."""
    taken = {name_key(seat) for seat in seats if not is_bot_seat(seat)}
    names = []
    for seat in seats:
        name = kind = check_name(read_strategy(seat).label) if is_bot_seat(seat) else seat
        number = 1
        while is_bot_seat(seat) and name_key(name) in taken:
            number += 1
            name = f"{kind} #{number}"
        taken.add(name_key(name))
        names.append(name)
    return names
