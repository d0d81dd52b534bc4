"""The game that the first screen begins with."""

from blackjack.game.names import DEFAULT_NAME
from blackjack.table.seating import is_bot_file
from blackjack.table.setup import Setup
from blackjack.variants import Rules


def first_game(last: Setup | None) -> Setup:
    """With the last game's seats. A bot file is code, so it runs only when asked for."""
    seats = tuple(seat for seat in last.seats if not is_bot_file(seat)) if last else ()
    return Setup(rules=Rules(), seats=seats or (DEFAULT_NAME,))


def plain_game(game: Setup) -> Setup:
    """As much of a game as that screen can show and change."""
    return Setup(
        rules=game.rules,
        seats=game.seats,
        practice=game.practice or game.seed is not None or game.cards is not None,
        spots=game.spots,
        side_bets=game.side_bets,
        is_match=game.is_match,
        rounds=game.rounds if game.is_match else None,
    )
