"""The stored form of money, cards and rounds. Every later release must still read it."""

import json
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import FULL_DECK
from blackjack.game.hand import Hand
from blackjack.game.money import to_cents
from blackjack.game.record import RoundRecord, Stake
from blackjack.game.results import HandResult, SeatResult, SideBetResult
from blackjack.game.shoe import Layout
from blackjack.game.side_bet import Wager
from blackjack.game.variant import Variant
from blackjack.game.verdict import Outcome
from blackjack.storage.stored_games import read_rules, stored_side_bet, write_rules, write_side_bet

_CARDS = {card.code: card for card in FULL_DECK}


def from_cents(cents: int) -> Decimal:
    return Decimal(cents) / 100


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def read_cards(text: str) -> tuple[Card, ...]:
    return tuple(_CARDS[code] for code in text.split())


def write_hand(paid: HandResult) -> list[Any]:
    """Before version 3, a hand had only the first four of these."""
    bet, net, free, returned = map(to_cents, (paid.bet, paid.net, paid.free, paid.returned))
    return [write_cards(paid.hand), bet, paid.outcome, net, paid.reason, paid.story, free, returned]


def read_hand(cards: str, bet: int, outcome: str, net: int, *more: Any) -> HandResult:
    is_lost = bet and outcome in (Outcome.LOSE, Outcome.BUST)
    reason, story, free, returned = more or ("", "", 0, bet + net if is_lost else 0)
    hand, money = Hand(read_cards(cards)), map(from_cents, (free, returned))
    return HandResult(
        hand, from_cents(bet), Outcome(outcome), from_cents(net), reason, story, *money
    )


def write_side_result(paid: SideBetResult) -> list[Any]:
    return [paid.name, to_cents(paid.bet), to_cents(paid.net), paid.categories]


def read_side_result(name: str, bet: int, net: int, categories: list[str]) -> SideBetResult:
    return SideBetResult(name, from_cents(bet), from_cents(net), tuple(categories))


def write_result(seats: Sequence[SeatResult]) -> dict[str, Any]:
    """Return the columns of `results` for all of one player's spots."""
    spots = [seat.spot for seat in seats for _ in seat.hands] if len(seats) > 1 else []
    return {
        "bet": sum(to_cents(seat.bet) for seat in seats),
        "net": sum(to_cents(seat.net) for seat in seats),
        "hands": to_json([write_hand(hand) for seat in seats for hand in seat.hands]),
        "spots": to_json(spots),
        "side_bets": to_json([write_side_result(s) for seat in seats for s in seat.side_bets]),
    }


def _write_stake(stake: Stake) -> list[object]:
    side = ([write_side_bet(wager.side_bet), to_cents(wager.stake)] for wager in stake.side)
    return [stake.name, to_cents(stake.bankroll), to_cents(stake.bet), *side]


def _read_stake(name: str, held: int, bet: int, *side: tuple[Any, int]) -> Stake:
    wagers = tuple(Wager(stored_side_bet(each), from_cents(stake)) for each, stake in side)
    return Stake(name, from_cents(held), from_cents(bet), wagers)


def write_record(record: RoundRecord, *, with_rules: bool = True) -> str:
    """A finished round's rules have columns of their own, so its record goes without them."""
    played = {
        "stakes": [_write_stake(stake) for stake in record.stakes],
        "layout": [write_cards(pile or ()) for pile in record.layout],
        "actions": record.actions,
    }
    return to_json((write_rules(record.rules) if with_rules else {}) | played)


def read_record(text: str, rules: Variant | None = None) -> RoundRecord:
    stored = json.loads(text)
    return RoundRecord(
        rules or read_rules(stored),
        tuple(_read_stake(*stake) for stake in stored["stakes"]),
        Layout(*map(read_cards, stored["layout"])),
        tuple(map(Action, stored["actions"])),
    )


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
