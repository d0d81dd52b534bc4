"""Turning the rules' verdicts into money."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from blackjack.game.hand import Hand
from blackjack.game.money import ZERO, whole_cents
from blackjack.game.results import HandResult, Outcome, SeatResult, SideBetResult
from blackjack.game.rules.settlement import dealer_ending_of, judge, seat_winnings
from blackjack.game.seat import Seat
from blackjack.game.side_bets.wagers import Deal, Wager, insurance_winnings


class _Bill(NamedTuple):
    hands: tuple[HandResult, ...]
    side_bets: tuple[SideBetResult, ...]
    insurance_net: Decimal = ZERO
    net: Decimal = ZERO


def pay(seats: Sequence[Seat], dealer: Hand, *, void: bool) -> tuple[SeatResult, ...]:
    """Move the money. Each result has the bankroll as it is after all of that player's seats."""
    bills = []
    for seat in seats:
        bills.append(_returned(seat) if void else _bill(seat, dealer))
        if seat.bet:
            seat.player.bankroll += bills[-1].net
        seat.purse.free = seat.player.bankroll
    results = []
    for seat, (hands, side_bets, insurance_net, net) in zip(seats, bills, strict=True):
        name, bankroll = seat.player.name, seat.player.bankroll
        results.append(
            SeatResult(name, hands, seat.bet, insurance_net, net, bankroll, seat.spot, side_bets)
        )
    return tuple(results)


def _bill(seat: Seat, dealer_hand: Hand) -> _Bill:
    rules, dealer = seat.rules, dealer_ending_of(seat.rules, dealer_hand)
    unit = seat.bet or 1  # with no bet, a hand scores a point
    hands, exact, shown = [], ZERO, ZERO
    for index, won in enumerate(seat_winnings(rules, seat.endings, dealer)):
        staked, outcome = seat.finished[index], judge(rules, seat.endings[index], dealer)
        hands.append(HandResult(staked.hand, staked.bet, outcome, whole_cents(won * unit)))
        exact += won
        shown += hands[-1].net
    if seat.insured:
        exact += insurance_winnings(dealer.is_natural)
    net = whole_cents(exact * unit)  # rounding once keeps even money even on a bet of odd cents
    if not seat.side_bets:
        return _Bill(tuple(hands), (), net - shown, net)
    first, second = seat.first_cards
    deal = Deal(first, second, dealer_hand.cards[0], dealer.is_natural)
    side = tuple(side_result(wager, deal) for wager in seat.side_bets)
    return _Bill(tuple(hands), side, net - shown, net + sum(each.net for each in side))


def side_result(wager: Wager, deal: Deal) -> SideBetResult:
    side_bet, stake = wager
    hits = tuple(side_bet.categories[hit] for hit in side_bet.hits(deal))
    return SideBetResult(side_bet.name, stake, whole_cents(stake * side_bet.winnings(deal)), hits)


def _returned(seat: Seat) -> _Bill:
    return _Bill(
        tuple(HandResult(each.hand, each.bet, Outcome.PUSH, ZERO) for each in seat.hands),
        tuple(SideBetResult(each.side_bet.name, each.stake, ZERO) for each in seat.side_bets),
    )
