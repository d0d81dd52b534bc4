"""Why a move is right, in one sentence made from the computed figures."""

from typing import Final

from blackjack.analysis.results import Odds
from blackjack.game.actions import Action
from blackjack.game.view import View
from blackjack.strategy.chart import cell_name
from blackjack.strategy.counting import CountingSystem, signed
from blackjack.strategy.indices import INSURANCE, Index
from blackjack.training.chances import Prospects, insurance_break_even
from blackjack.training.counts import acted_on
from blackjack.training.moves import doing, move_name
from blackjack.variants.legacy import Decision

_ROUNDING: Final = 1e-12


def value_lost(odds: Odds, best: Action, played: Action) -> float:
    gap = odds.ev[best] - odds.ev[played]
    return gap if gap > _ROUNDING else 0.0


def caveat(odds: Odds, decision: Decision, best: Action, played: Action, shoe: str) -> str:
    """Says so if `played` does no worse than the advice, and is empty otherwise."""
    if value_lost(odds, best, played):
        return ""
    if not value_lost(odds, played, best):
        return f"The exact odds are even between the two, {shoe}."
    return f"The exact odds favour your move, {shoe}: {_compare(odds, decision, played, best)}."


def index_reason(index: Index, decision: Decision, system: CountingSystem, count: int) -> str:
    spot = "Against an ace" if index.row == INSURANCE else f"With {cell_name(index.row, index.up)}"
    above, below = (_index_move(move, decision) for move in (index.at_or_above, index.below))
    return (
        f"{spot}, {above} at a {acted_on(system)} of {signed(index.count)} or more and "
        f"{below} below it, and the count is {signed(count)}."
    )


def chart_reason(view: View, odds: Odds, best: Action, other: Action) -> str:
    """Set `best` against `other`, or against the next best move if they are the same.

    The view and the odds are those off the top of the shoe.
    """
    if view.is_insurance:
        return _insurance_reason(view, odds)
    was_played = other is not best
    if not was_played:
        other = max((move for move in odds.ev if move is not best), key=odds.ev.__getitem__)
    figures = _compare(odds, view.decision, best, other)
    if value_lost(odds, best, other):
        return f"{_cause(view, odds, best, other)}: {figures}."
    if was_played:  # the caveat has the figures
        return "A chart cannot allow for every card."
    return f"A chart cannot allow for every card, and this is an exception: {figures}."


def _index_move(move: Action, decision: Decision) -> str:
    if decision is Decision.EARLY_SURRENDER and move is not Action.SURRENDER:
        return move_name(Action.DECLINE, decision)
    return move.value


def _insurance_reason(view: View, odds: Odds) -> str:
    offer = "Even money is insurance, which" if view.is_even_money else "Insurance"
    return (
        f"{offer} needs a dealer blackjack {insurance_break_even():.1%} of the time to break even, "
        f"and off the top of the shoe that comes {odds.dealer['natural']:.1%} of the time."
    )


def _cause(view: View, odds: Odds, best: Action, other: Action) -> str:
    prospects, moves = Prospects(view, odds), (best, other)
    if Action.SURRENDER in moves:
        return _about_surrender(prospects, best, other)
    if prospects.second_bet_at_risk and other in (Action.DOUBLE, Action.SPLIT):
        return (
            f"The dealer has not checked for a blackjack, which comes {prospects.natural:.0%} "
            "of the time and would take a second bet too"
        )
    if Action.SPLIT in moves:
        points = view.hand.cards[0].points
        two = f"Two hands that start with {'an ace' if points == 1 else points}"
        how = "better" if best is Action.SPLIT else "worse"
        played = doing(other if best is Action.SPLIT else best)
        return f"{two} do {how} than {played} on {view.hand.total}"
    if Action.DOUBLE in moves:
        return _about_doubling(prospects, best)
    return _about_standing(prospects) if best is Action.STAND else _about_hitting(prospects)


def _about_surrender(prospects: Prospects, best: Action, other: Action) -> str:
    if best is not Action.SURRENDER:
        return "This hand is worth more than the half bet that surrender saves"
    if prospects.natural:
        return (
            "Surrender saves half the bet even from a dealer blackjack, "
            f"which comes {prospects.natural:.0%} of the time"
        )
    dealer = f"{_bust_rate(prospects)} of the time"
    return f"Half the bet is more than {doing(other)} brings back, as {dealer}"


def _about_doubling(prospects: Prospects, best: Action) -> str:
    enough = "worth" if best is Action.DOUBLE else "not worth"
    if charlie := prospects.charlie:
        draw = f"One card makes a Charlie {charlie:.0%} of the time"
    else:
        draw = f"One card gives you 18 or better {prospects.strong:.0%} of the time"
    return f"{draw} and {_bust_rate(prospects)}, which is {enough} a second bet"


def _about_standing(prospects: Prospects) -> str:
    hand, busts = prospects.view.hand, prospects.busts
    if prospects.wins_only_by_bust and busts:
        waiting = _bust_rate(prospects)
        return f"A hit busts you {busts:.0%} of the time, and if you wait {waiting}"
    risk = f", and a hit busts you {busts:.0%}" if busts else ""
    chances = f"wins {prospects.wins:.0%} of the time and loses {prospects.loses:.0%}"
    return f"Your {hand.total} {chances}{risk}"


def _about_hitting(prospects: Prospects) -> str:
    wins, busts = prospects.wins, prospects.busts
    if charlie := prospects.charlie:
        return (
            f"One more card makes a Charlie {charlie:.0%} of the time, and standing wins {wins:.0%}"
        )
    risk = f"a hit busts you {busts:.0%}" if busts else "one card cannot bust you"
    if len(prospects.view.hand) + 2 == prospects.view.rules.charlie:
        return f"A Charlie is two cards away, standing wins {wins:.0%} of the time, and {risk}"
    if prospects.wins_only_by_bust:
        only = f"the {wins:.0%} of the time that {_dealer_busts(prospects)}"
        return f"Standing wins only {only}, and {risk}"
    total = prospects.view.hand.total
    return f"Your {total} loses {prospects.loses:.0%} of the time as it is, and {risk}"


def _dealer_busts(prospects: Prospects) -> str:
    return "the dealer busts past 22" if prospects.some_busts_do_not_pay else "the dealer busts"


def _bust_rate(prospects: Prospects) -> str:
    return f"{_dealer_busts(prospects)} {prospects.paying_busts:.0%}"


def _compare(odds: Odds, decision: Decision, first: Action, second: Action) -> str:
    gap = abs(odds.ev[first] - odds.ev[second])
    places = 0 if gap >= 0.02 else 1 if gap >= 0.002 else 2

    def result(move: Action) -> str:
        ev = odds.ev[move]
        verb = "wins" if ev >= 0 else "loses"
        return f"{doing(move, decision)} {verb} {abs(ev) * 100:.{places}f}"

    return f"per 100 bet, {result(first)} and {result(second)}"
