"""Asking for a bet, and then for each side stake."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Final

from blackjack.game.bets import LEAST_SIDE_STAKE
from blackjack.game.money import ZERO, format_money, money
from blackjack.table.betting import SIT_OUT, BetTerms, Slip
from blackjack.table.prompts import BetPrompt
from blackjack.ui.present.questions import bet_range

AskSlip = Callable[[str, Callable[[str], Slip]], Slip]

_SITTING_OUT: Final = ("out", "sit", "sit out")
_NO_STAKE: Final = ("n", "no", "none")
_WITH_SPOTS: Final = re.compile(r"(.*?)\s*[x*×]\s*([0-9]{1,3})")


def ask_slip(prompt: BetPrompt, ask: AskSlip, *, is_counting: bool) -> Slip:
    terms, usual = prompt.terms, prompt.usual
    slip = Slip(usual.amount, usual.spots)
    if not terms.fixed_bet:
        spots = terms.nearest(Slip(terms.least, terms.spots)).spots  # for an amount alone
        again = format_money(slip.amount) + (f"x{slip.spots}" if slip.spots != spots else "")
        question = f"{prompt.person}, {bet_range(prompt, spots)} (Enter for {again}):"
        slip = ask(question, partial(_read_bet, terms, slip, spots, is_counting))
    for side_bet, last in zip(terms.on_offer, usual.side, strict=True):
        most = terms.most_side(slip) if slip.spots else ZERO
        if most < LEAST_SIDE_STAKE:
            break
        stake = min(last, most)
        question = (
            f"{prompt.person}, side bet on {side_bet.name}: {LEAST_SIDE_STAKE} to "
            f"{format_money(most)}, or 0 for none (Enter for {format_money(stake)}):"
        )
        slip = ask(question, partial(_read_side_stake, terms, slip, stake))
    return slip


def _read_bet(terms: BetTerms, usual: Slip, spots: int, is_counting: bool, answer: str) -> Slip:
    # Unless one is counting, a bet of 0 is more likely a slip of the finger than a plan.
    if answer in _SITTING_OUT or (is_counting and answer == "0"):
        return _checked(terms, SIT_OUT)
    if not answer:
        return usual
    if found := _WITH_SPOTS.fullmatch(answer):
        answer, spots = found[1], int(found[2])
    amount = terms.rules.check_bet(answer or usual.amount, terms.bankroll)
    return _checked(terms, Slip(amount, spots))


def _read_side_stake(terms: BetTerms, slip: Slip, usual: Decimal, answer: str) -> Slip:
    stake = ZERO if answer in _NO_STAKE else money(answer or usual, "A side stake")
    return _checked(terms, slip._replace(side=(*slip.side, stake)))


def _checked(terms: BetTerms, slip: Slip) -> Slip:
    terms.bets(slip)
    return slip
