"""Blackjack: one engine for playing, analysing and simulating the game."""

TYPE_CHECKING = False  # as in `typing`, which is slow to load
if TYPE_CHECKING:
    from blackjack.game.actions import Action
    from blackjack.game.cards import Card, Rank, Suit
    from blackjack.game.dealer import Dealer
    from blackjack.game.deck import Deck
    from blackjack.game.errors import IllegalActionError, InputError
    from blackjack.game.hand import Hand
    from blackjack.game.player import Player
    from blackjack.game.results import Outcome, RoundResult
    from blackjack.game.round import Round
    from blackjack.game.rules import Rules
    from blackjack.game.view import BetView, View

__version__ = "1.1.0"

__all__ = [
    "Action",
    "BetView",
    "Card",
    "Dealer",
    "Deck",
    "Hand",
    "IllegalActionError",
    "InputError",
    "Outcome",
    "Player",
    "Rank",
    "Round",
    "RoundResult",
    "Rules",
    "Suit",
    "View",
]

_HOMES = {
    "actions": ("Action",),
    "cards": ("Card", "Rank", "Suit"),
    "dealer": ("Dealer",),
    "deck": ("Deck",),
    "errors": ("IllegalActionError", "InputError"),
    "hand": ("Hand",),
    "player": ("Player",),
    "results": ("Outcome", "RoundResult"),
    "round": ("Round",),
    "rules": ("Rules",),
    "view": ("BetView", "View"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load a name on first use, so that the command can catch Ctrl-C before anything loads."""
        for home, names in _HOMES.items():
            if name in names:
                module = __import__(f"blackjack.game.{home}", fromlist=names)
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'blackjack' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
