"""The stored form of money, cards and rounds. Every later release must still read it."""

import json
from collections.abc import Iterable, Sequence
from decimal import Decimal

from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.deck import FULL_DECK
from blackjack.game.hand import Hand
from blackjack.game.money import to_cents
from blackjack.game.record import RoundRecord, Stake
from blackjack.game.results import HandResult, SeatResult, SideBetResult
from blackjack.game.shoe import Layout
from blackjack.game.side_bet import Wager
from blackjack.game.verdict import Outcome
from blackjack.variants import Rules
from blackjack.variants.side_bets.notation import read_side_bet

_CARDS = {card.code: card for card in FULL_DECK}


def from_cents(cents: int) -> Decimal:
    return Decimal(cents) / 100


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def read_cards(text: str) -> tuple[Card, ...]:
    return tuple(_CARDS[code] for code in text.split())


def _write_hands(hands: Iterable[HandResult]) -> str:
    return to_json(
        [[write_cards(h.hand), to_cents(h.bet), h.outcome, to_cents(h.net)] for h in hands]
    )


def read_hands(text: str) -> tuple[HandResult, ...]:
    return tuple(_read_hand(*hand) for hand in json.loads(text))


def _read_hand(cards: str, bet: int, outcome: str, net: int) -> HandResult:
    returned = bet + net if bet and outcome in (Outcome.LOSE, Outcome.BUST) else 0
    hand = Hand(read_cards(cards))
    return HandResult(
        hand, from_cents(bet), Outcome(outcome), from_cents(net), returned=from_cents(returned)
    )


def write_seats(seats: Sequence[SeatResult]) -> tuple[str, str, str]:
    """One player's hands, their spots and their side bets."""
    hands = _write_hands(hand for seat in seats for hand in seat.hands)
    return hands, _write_spots(seats), _write_side_bets(seats)


def _write_spots(seats: Sequence[SeatResult]) -> str:
    return to_json([seat.spot for seat in seats for _ in seat.hands] if len(seats) > 1 else [])


def _write_side_bets(seats: Iterable[SeatResult]) -> str:
    results = (each for seat in seats for each in seat.side_bets)
    return to_json([[s.name, to_cents(s.bet), to_cents(s.net), s.categories] for s in results])


def read_side_bets(text: str) -> tuple[SideBetResult, ...]:
    return tuple(
        SideBetResult(name, from_cents(bet), from_cents(net), tuple(categories))
        for name, bet, net, categories in json.loads(text)
    )


def _write_stake(stake: Stake) -> list[object]:
    side = ([str(wager.side_bet), to_cents(wager.stake)] for wager in stake.side)
    return [stake.name, to_cents(stake.bankroll), to_cents(stake.bet), *side]


def _read_stake(name: str, held: int, bet: int, *side: tuple[str, int]) -> Stake:
    wagers = tuple(Wager(read_side_bet(text), from_cents(stake)) for text, stake in side)
    return Stake(name, from_cents(held), from_cents(bet), wagers)


def write_record(record: RoundRecord) -> str:
    return to_json(
        {
            "rules": str(record.rules),
            "stakes": [_write_stake(stake) for stake in record.stakes],
            "layout": [write_cards(pile or ()) for pile in record.layout],
            "actions": record.actions,
        }
    )


def read_record(text: str) -> RoundRecord:
    stored = json.loads(text)
    return RoundRecord(
        Rules.parse(stored["rules"]),
        tuple(_read_stake(*stake) for stake in stored["stakes"]),
        Layout(*map(read_cards, stored["layout"])),
        tuple(map(Action, stored["actions"])),
    )


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
