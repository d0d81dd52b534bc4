"""Blackjack: one engine for playing, analysing and simulating the game."""

TYPE_CHECKING = False  # as in `typing`, which is slow to load
if TYPE_CHECKING:
    from blackjack.game.actions import Action
    from blackjack.game.cards import Card, Rank, Suit
    from blackjack.game.deck import Deck
    from blackjack.game.errors import IllegalActionError, InputError
    from blackjack.game.hand import Hand
    from blackjack.game.hand_in_play import HandInPlay
    from blackjack.game.player import Player
    from blackjack.game.results import RoundResult
    from blackjack.game.round import Round
    from blackjack.game.side_bet import Deal, SideBet
    from blackjack.game.variant import Variant
    from blackjack.game.verdict import Outcome, Verdict
    from blackjack.game.view import BetView, View
    from blackjack.variants import Rules
    from blackjack.variants.dealer import Dealer

__version__ = "1.2.0"

__all__ = [
    "Action",
    "BetView",
    "Card",
    "Deal",
    "Dealer",
    "Deck",
    "Hand",
    "HandInPlay",
    "IllegalActionError",
    "InputError",
    "Outcome",
    "Player",
    "Rank",
    "Round",
    "RoundResult",
    "Rules",
    "SideBet",
    "Suit",
    "Variant",
    "Verdict",
    "View",
]

_HOMES = {
    "game.actions": ("Action",),
    "game.cards": ("Card", "Rank", "Suit"),
    "game.deck": ("Deck",),
    "game.errors": ("IllegalActionError", "InputError"),
    "game.hand": ("Hand",),
    "game.hand_in_play": ("HandInPlay",),
    "game.player": ("Player",),
    "game.results": ("RoundResult",),
    "game.round": ("Round",),
    "game.side_bet": ("Deal", "SideBet"),
    "game.variant": ("Variant",),
    "game.verdict": ("Outcome", "Verdict"),
    "game.view": ("BetView", "View"),
    "variants": ("Rules",),
    "variants.dealer": ("Dealer",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load a name on first use, so that the command can catch Ctrl-C before anything loads."""
        for home, names in _HOMES.items():
            if name in names:
                module = __import__(f"blackjack.{home}", fromlist=names)
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'blackjack' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
