"""What may come between the deal and the play. The classic game has none of it."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.money import ZERO, format_money, whole_cents
from blackjack.game.moves import Move
from blackjack.game.verdict import Verdict


class Settlement(Protocol):
    """What an offer may ask of the game that makes it."""

    def is_natural(self, hand: Hand) -> bool: ...
    def early_verdict(self, hand: HandInPlay) -> Verdict | None: ...
    def verdict(self, hand: HandInPlay, dealer: Hand) -> Verdict: ...


@dataclass(frozen=True)
class Offer:
    """A question that goes round the table, and is answered with the move `yes` or `no`.

    `question` may hold `{bet}`, `{cost}` and `{total}`. `stake` is the share of the initial bet
    that a yes puts up beside the hand.
    """

    name: str
    question: str
    yes: Move
    no: Move
    stake: Decimal = ZERO

    def made_to(self, rules: Settlement, hand: HandInPlay) -> Offer | None:
        """Return the offer as it is put to this hand, or None if the hand is not asked."""
        return self

    def winnings(self, rules: Settlement, dealer: Hand) -> Decimal:
        """Return what the `stake` wins or loses, in initial bets."""
        return ZERO

    def cost(self, bet: Decimal) -> Decimal:
        """Return the `stake` as money, up to the next cent."""
        return -whole_cents(-bet * self.stake)

    def ask(self, hand: Hand, bet: Decimal) -> str:
        """Return the question for this hand and bet."""
        text = self.question.replace("{total}", hand.total).replace("{bet}", format_money(bet))
        return text.replace("{cost}", format_money(self.cost(bet)))


@dataclass(frozen=True)
class Peek:
    """The dealer looks for a natural, and one ends the round."""
