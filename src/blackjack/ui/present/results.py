"""How a round ended for each spot, in sentences."""

from typing import Final

from rich.text import Text

from blackjack.game.money import format_money
from blackjack.game.results import HandResult, RoundResult, SeatResult, SideBetResult
from blackjack.game.verdict import Outcome
from blackjack.ui.present.narration import net_style, spot_name
from blackjack.variants import Rules

_OUTCOMES: Final = {
    Outcome.WIN: "wins with {hand} against {dealer}",
    Outcome.LOSE: "loses with {hand} against {dealer}",
    Outcome.PUSH: "pushes at {hand}",
    Outcome.BUST: "busts with {hand}",
    Outcome.BLACKJACK: "wins with a blackjack",
    Outcome.SURRENDER: "surrenders half",
}


def result_story(seat: SeatResult, result: RoundResult, rules: Rules) -> str:
    """`Ann wins with 20 against 19`, with each split hand, any refund, insurance and side bets."""
    parts = [_hand_story(each, result, rules) for each in seat.hands]
    if returned := sum(each.returned for each in seat.hands):
        parts.append(f"gets {format_money(returned)} back, as only the original bet is lost")
    if seat.insurance_net:
        deed = "wins" if seat.insurance_net > 0 else "loses"
        parts.append(f"{deed} {format_money(abs(seat.insurance_net))} on insurance")
    parts += map(side_bet_story, seat.side_bets)
    return f"{spot_name(seat, result.seats)} {'; '.join(parts)}"


def result_text(seat: SeatResult, result: RoundResult, rules: Rules) -> Text:
    """The story and, if there was a bet, what it all came to."""
    story = result_story(seat, result, rules)
    total = ". In all" * bool(seat.side_bets)
    net = f"{total}: {format_money(seat.net, signed=True)}" if seat.bet else ""
    return Text.assemble((f"{story}{net}.", f"bold {net_style(seat.net)}"))


def side_bet_story(side: SideBetResult) -> str:
    """`wins 60 on perfect-pairs (same colour)`"""
    paid_for = f" ({' and '.join(side.categories)})" if side.categories else ""
    if not side.net:
        return f"pushes on {side.name}{paid_for}"
    deed = "wins" if side.net > 0 else "loses"
    return f"{deed} {format_money(abs(side.net))} on {side.name}{paid_for}"


def _hand_story(each: HandResult, result: RoundResult, rules: Rules) -> str:
    hand, dealer = each.hand, result.dealer
    if each.outcome is Outcome.WIN and rules.is_charlie(hand):
        return f"wins with a {len(hand)}-card Charlie"
    if each.outcome is Outcome.PUSH and dealer.is_bust:
        return f"pushes with {hand.score}, as a dealer's {dealer.score} pushes here"
    is_natural = rules.is_natural(dealer)
    against = "a bust" if dealer.is_bust else "a blackjack" if is_natural else dealer.score
    return _OUTCOMES[each.outcome].format(hand=hand.score, dealer=against)
