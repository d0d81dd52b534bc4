"""What a player puts on the table, and the checks that it must pass."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, NamedTuple, TypeAlias

from blackjack.game.errors import InputError
from blackjack.game.money import ZERO, Amount, format_money, money
from blackjack.game.rules import Rules
from blackjack.game.side_bets.wagers import Wager

LEAST_SIDE_STAKE: Final = Decimal(1)


class Bet(NamedTuple):
    """The money on one spot."""

    amount: Decimal
    side: tuple[Wager, ...] = ()

    @property
    def total(self) -> Decimal:
        return self.amount + sum(wager.stake for wager in self.side)


Bets: TypeAlias = Amount | list[Bet]
"""A player's part in a round: an amount on one spot, or a bet for each of several."""

_NO_BET: Final = Bet(ZERO)


def free_spots(bets: Bets) -> list[Bet]:
    """The same spots in a game without money."""
    return [_NO_BET] * (len(bets) if isinstance(bets, list) else 1)


def check_bets(rules: Rules, bets: Bets, bankroll: Decimal) -> Sequence[Bet]:
    """The spots that have money on them, if the limits and the bankroll allow it all."""
    if not isinstance(bets, list):
        return () if bets == 0 else (Bet(rules.check_bet(bets, bankroll)),)
    spots = [_check_spot(rules, bet, bankroll) for bet in bets if bet.total]
    if (total := sum(bet.total for bet in spots)) > bankroll:
        raise InputError(
            f"Those bets come to {format_money(total)}, which is more than the bankroll of "
            f"{format_money(bankroll)}. Bet less or bring more."
        )
    return spots


def check_side_stake(value: Amount, bet: Decimal) -> Decimal:
    """The stake as money, if it may go beside a main bet of `bet`."""
    stake = money(value, "A side stake")
    if not LEAST_SIDE_STAKE <= stake <= bet:
        raise InputError(
            f"A side stake is from {LEAST_SIDE_STAKE} up to the main bet of {format_money(bet)}, "
            f"not {format_money(stake)}."
        )
    return stake


def _check_spot(rules: Rules, bet: Bet, bankroll: Decimal) -> Bet:
    amount = rules.check_bet(bet.amount, bankroll)
    side = (Wager(each.side_bet, check_side_stake(each.stake, amount)) for each in bet.side)
    return Bet(amount, tuple(side))
