"""Rounds from before version 3, which kept what they paid but neither its reasons nor their frames.

The game is asked for those, and is believed only where it agrees with what was paid.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from blackjack.game.errors import InputError
from blackjack.game.events import Settled
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay, Terms
from blackjack.game.money import ZERO, to_cents
from blackjack.game.record import Frame, RoundRecord
from blackjack.game.results import HandResult, RoundResult, SeatResult
from blackjack.game.variant import Variant
from blackjack.game.verdict import Outcome, Verdict
from blackjack.game.view import SeatView, StakedHand, TableView
from blackjack.storage import codec


def with_reason(paid: HandResult, rules: Variant, dealer: Hand, *, is_split: bool) -> HandResult:
    """Return the hand with its reason, or else with a story that says no more than is known."""
    terms = Terms(is_split=is_split, is_surrendered=paid.outcome is Outcome.SURRENDER)
    with suppress(InputError):
        verdict = rules.verdict(HandInPlay(paid.hand, terms), dealer)
        if verdict.outcome is paid.outcome:
            return replace(paid, reason=verdict.reason, story=verdict.story)
    return replace(paid, story=f"ends on {paid.hand.score} ({paid.outcome})")


def dealt_again(record: RoundRecord, dealer: str, results: Sequence[Any]) -> list[Frame]:
    """Return the round's frames, or none if they would not end in these saved results."""
    with suppress(InputError, RuntimeError):
        frames = record.replay()
        last = frames[-1].event
        assert isinstance(last, Settled)
        ends = list(_ends(last.result))
        saved = ((row["bet"], row["net"], row["bankroll"], row["hands"]) for row in results)
        if codec.write_cards(last.result.dealer) == dealer and all(end in ends for end in saved):
            return frames
    return []


def _ends(result: RoundResult) -> Iterator[tuple[int, int, int, str]]:
    """Yield what each player's row would hold. Names are left out, as one may have been mended."""
    for name in {seat.name for seat in result.seats}:
        seats = [seat for seat in result.seats if seat.name == name]
        bet, net = sum(to_cents(s.bet) for s in seats), sum(to_cents(s.net) for s in seats)
        yield bet, net, to_cents(seats[0].bankroll), write_hands(seats)


def write_hands(seats: Sequence[SeatResult]) -> str:
    return codec.to_json([codec.write_hand(hand)[:4] for seat in seats for hand in seat.hands])


def payment_frame(dealer: Hand, seats: Sequence[SeatResult]) -> Frame:
    """Return the one frame of a round of which only the results are known."""
    views = tuple(
        SeatView(seat.name, tuple(map(_staked, seat.hands)), seat.bet, seat.bankroll, seat.spot)
        for seat in seats
    )
    table = TableView(dealer, False, views, None, 0, 0)
    return Frame(Settled(RoundResult(dealer, tuple(seats))), table)


def _staked(paid: HandResult) -> StakedHand:
    verdict = Verdict(paid.outcome, paid.reason, paid.story)
    return StakedHand(
        HandInPlay(paid.hand), paid.bet, ZERO, verdict if verdict.is_given_up else None
    )
