"""Turning the rules' verdicts into money."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, NamedTuple

from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.money import ZERO, whole_cents
from blackjack.game.results import HandResult, RoundResult, SeatResult, SideBetResult
from blackjack.game.seat import Seat
from blackjack.game.side_bet import Deal
from blackjack.game.verdict import Outcome, Verdict

_VOID: Final = Verdict(Outcome.PUSH, "void", "has every stake returned")


class _Bill(NamedTuple):
    hands: tuple[HandResult, ...]
    offers_net: Decimal
    side_bets: tuple[SideBetResult, ...]
    net: Decimal


def pay(seats: Sequence[Seat], dealer: Hand, *, void: bool) -> RoundResult:
    """Work out every seat's result, and only then move the money."""
    bills = [(seat, _bill(seat, dealer, void=void)) for seat in seats]
    for seat, bill in bills:
        if seat.bet:
            seat.player.bankroll += bill.net
    results = []
    for seat, (hands, offers_net, side_bets, net) in bills:
        name, bankroll = seat.player.name, seat.player.bankroll
        seat.purse.money = bankroll
        results.append(
            SeatResult(name, hands, seat.bet, offers_net, net, bankroll, seat.spot, side_bets)
        )
    return RoundResult(dealer, tuple(results), void)


def within_limit(due: Decimal, so_far: Decimal, loss_limit: Decimal | None) -> Decimal:
    """Return what a hand is paid, when the seat's earlier hands have won `so_far`."""
    return due if loss_limit is None else max(due, -loss_limit - so_far)


def awaits_second_card(seat: Seat, dealer: Hand) -> bool:
    """Return whether a dealer who has only one card must take a second for this seat."""
    verdicts = map(seat.rules.early_verdict, seat.hands)
    if not all(verdict and verdict.is_given_up for verdict in verdicts):
        return True
    without = _bill(seat, dealer)
    bills = (_bill(seat, dealer.plus(card)) for card in VALUE_CARDS)
    return any((bill.net, bill.side_bets) != (without.net, without.side_bets) for bill in bills)


def _bill(seat: Seat, dealer: Hand, *, void: bool = False) -> _Bill:
    rules, bet = seat.rules, seat.bet
    unit = bet or 1  # with no bet, a hand scores a point
    limit = rules.loss_limit(dealer)
    hands, won, hands_net = [], ZERO, ZERO
    for hand in seat.hands:
        verdict = _VOID if void else rules.verdict(hand, dealer)
        stake, free = hand.stake, hand.free
        due = verdict.winnings(stake, free)
        paid = within_limit(due, won, limit)
        net, returned = whole_cents(paid * unit), (paid - due) * bet
        outcome, reason, story, _ = verdict
        hands.append(
            HandResult(hand, stake * bet, outcome, net, reason, story, free * bet, returned)
        )
        won, hands_net = won + paid, hands_net + net

    for offer in seat.offers_taken:
        won += ZERO if void else offer.winnings(rules, dealer)
    net = whole_cents(won * unit)  # rounding once keeps even money even on a bet of odd cents
    offers_net = net - hands_net

    side_bets = []
    for wager in seat.side_bets:
        if void:
            side_bets.append(SideBetResult(wager.side_bet.name, wager.stake, ZERO))
        else:
            first, second = seat.dealt[:2]
            deal = Deal(first, second, dealer.cards[0], rules.is_natural(dealer))
            side_bets.append(wager.result(deal))
        net += side_bets[-1].net
    return _Bill(tuple(hands), offers_net, tuple(side_bets), net)
