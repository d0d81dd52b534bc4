"""Turning the rules' verdicts into money."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from blackjack.game.hand import Hand
from blackjack.game.money import ZERO, whole_cents
from blackjack.game.results import HandResult, Outcome, SeatResult, SideBetResult
from blackjack.game.rules import Rules
from blackjack.game.rules.settlement import (
    DealerEnding,
    Ending,
    dealer_ending_of,
    judge,
    seat_winnings,
)
from blackjack.game.seat import Seat
from blackjack.game.side_bets.wagers import Deal, Wager, insurance_winnings

_Bill: TypeAlias = tuple[tuple[HandResult, ...], Decimal, tuple[SideBetResult, ...], Decimal]
"""A seat's hands, its insurance, its side bets, and the net of them all."""


class _Verdict(NamedTuple):
    hands: tuple[tuple[Outcome, Decimal], ...]  # each with its net
    insurance_net: Decimal
    net: Decimal


def pay(seats: Sequence[Seat], dealer: Hand, *, void: bool) -> tuple[SeatResult, ...]:
    """Move the money. Each result has the bankroll as it is after all of that player's seats."""
    bills = []
    for seat in seats:
        hands, insurance_net, side_bets, net = _returned(seat) if void else _bill(seat, dealer)
        if seat.bet:
            seat.player.bankroll += net
        bills.append((seat, hands, insurance_net, side_bets, net))
    results = []
    for seat, hands, insurance_net, side_bets, net in bills:
        name = seat.player.name
        bankroll = seat.purse.free = seat.player.bankroll
        results.append(
            SeatResult(name, hands, seat.bet, insurance_net, net, bankroll, seat.spot, side_bets)
        )
    return tuple(results)


def _bill(seat: Seat, dealer_hand: Hand) -> _Bill:
    dealer = dealer_ending_of(seat.rules, dealer_hand)
    verdicts, insurance_net, net = _verdict(
        seat.rules, seat.endings, dealer, seat.bet, seat.insured
    )
    hands: tuple[HandResult, ...] = ()
    for outcome, won in verdicts:
        staked = seat.finished[len(hands)]
        hands += (HandResult(staked.hand, staked.bet, outcome, won),)
    side_bets: tuple[SideBetResult, ...] = ()
    for wager in seat.side_bets:
        deal = Deal(*seat.first_cards, dealer_hand.cards[0], dealer.is_natural)
        side_bets += (side_result(wager, deal),)
        net += side_bets[-1].net
    return hands, insurance_net, side_bets, net


@lru_cache(maxsize=4096)  # the same few come up round after round
def _verdict(
    rules: Rules, hands: tuple[Ending, ...], dealer: DealerEnding, bet: Decimal, insured: bool
) -> _Verdict:
    unit = bet or 1  # with no bet, a hand scores a point
    won = seat_winnings(rules, hands, dealer)
    nets = [whole_cents(each * unit) for each in won]
    # Rounding once keeps even money even on a bet of odd cents.
    net = whole_cents((insured * insurance_winnings(dealer.is_natural) + sum(won)) * unit)
    outcomes = [judge(rules, hand, dealer) for hand in hands]
    return _Verdict(tuple(zip(outcomes, nets, strict=True)), net - sum(nets), net)


def side_result(wager: Wager, deal: Deal) -> SideBetResult:
    side_bet, stake = wager
    hits = tuple(side_bet.categories[hit] for hit in side_bet.hits(deal))
    return SideBetResult(side_bet.name, stake, whole_cents(stake * side_bet.winnings(deal)), hits)


def _returned(seat: Seat) -> _Bill:
    hands = (HandResult(each.hand, each.bet, Outcome.PUSH, ZERO) for each in seat.hands)
    side_bets = (SideBetResult(each.side_bet.name, each.stake, ZERO) for each in seat.side_bets)
    return tuple(hands), ZERO, tuple(side_bets), ZERO
