"""The things that happen at a table, in the order that an onlooker sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from blackjack.game.cards import Card
from blackjack.game.moves import Move
from blackjack.game.offers import Offer
from blackjack.game.results import RoundResult
from blackjack.game.view import TableView


@dataclass(slots=True)
class PlayerDealt:
    seat: int
    hand: int
    card: Card


@dataclass(slots=True)
class DealerDealt:
    card: Card | None  # None is the hole card


@dataclass(slots=True)
class Acted:
    seat: int
    hand: int
    move: Move
    offer: Offer | None = None  # the one that the move answered


@dataclass(slots=True)
class Peeked:
    natural: bool


@dataclass(slots=True)
class HoleShown:
    card: Card


@dataclass(slots=True)
class Refilled:
    """The shoe ran dry in mid-round and took back its discards."""


@dataclass(slots=True)
class Settled:
    result: RoundResult


@dataclass(slots=True)
class Shuffled:
    """The dealer shuffled for the next round."""


Event: TypeAlias = (
    PlayerDealt | DealerDealt | Acted | Peeked | HoleShown | Refilled | Settled | Shuffled
)
Watcher: TypeAlias = Callable[[Event, TableView], None]
"""A watcher is told each event, with the table as it looks just after."""
