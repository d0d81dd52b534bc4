"""The odds of one hand, for people."""

from typing import Final

from rich.console import Console
from rich.text import Text

from blackjack.analysis import Odds
from blackjack.analysis.results import best_first
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.verdict import Outcome
from blackjack.strategy.chart import points_label
from blackjack.ui.console import rules_title
from blackjack.ui.reports.bars import bar, signed_bar
from blackjack.variants import Rules
from blackjack.variants.legacy.moves import legal_actions
from blackjack.variants.legacy.settlement import ending_of, judge

_BAR: Final = 20
_FATES: Final = {Outcome.PUSH: "only pushes", Outcome.LOSE: "loses"}


def print_odds(console: Console, rules: Rules, hand: Hand, up: Card, seen: int, odds: Odds) -> None:
    """`seen` is how many other cards have left the shoe."""
    cards = ",".join(points_label(card.points) for card in hand)
    total = "blackjack" if rules.is_natural(hand) else hand.total
    total += ", a Charlie" * rules.is_charlie(hand)
    console.print(f"{cards} ({total}) against {points_label(up.points)}", style="bold")
    console.print(f"Rules: {rules_title(rules)}")
    if seen:
        console.print(f"Shoe: {seen} other card{'s' * (seen > 1)} already seen")

    console.print(f"\nAverage result in initial bets{_when(rules, up, odds)}")
    _print_moves(console, odds)
    if rules.is_charlie(hand):
        unless = " unless the dealer has a blackjack" if odds.dealer["natural"] else ""
        console.print(f"\nWith {rules.charlie} cards the hand is over, and wins{unless}.")
    else:
        console.print("\nThe dealer's final hand, if you stand")
        _print_dealer(console, rules, hand, odds)
    console.print()
    is_over = rules.is_natural(hand) or rules.is_charlie(hand)
    if not is_over and not legal_actions(rules, hand, up.points):
        console.print("This table stands on 21 without asking.")
    verdict = _verdict(odds)
    if odds.insurance is not None and len(hand) == 2:
        comes_first = odds.best is Action.SURRENDER and not odds.after_peek
        must_choose = comes_first and rules.peeks_under(up.points)  # who is out cannot insure
        console.print(_insurance(odds.insurance, " if you stay in" * must_choose))
        verdict = (must_choose and _staying_to_insure(odds, odds.insurance)) or verdict
    console.print(verdict, style="bold")


def _when(rules: Rules, up: Card, odds: Odds) -> str:
    if odds.after_peek:
        return ", given that the dealer has no blackjack"
    return ", before the dealer peeks for blackjack" if rules.peeks_under(up.points) else ""


def _print_moves(console: Console, odds: Odds) -> None:
    scale = max(1, *map(abs, odds.ev.values()))
    for action in best_first(odds):
        ev = odds.ev[action]
        label = Text(f"  {action.title():<10}{ev:+z8.4f}  ", "bold" if action == odds.best else "")
        console.print(Text.assemble(label, signed_bar(console, ev / scale, _BAR, good=ev > 0)))


def _print_dealer(console: Console, rules: Rules, hand: Hand, odds: Odds) -> None:
    for outcome, chance in odds.dealer.items():
        if chance or outcome != "natural":
            name = "Blackjack" if outcome == "natural" else outcome.title()
            drawn = bar(console, chance, 2 * _BAR)
            console.print(Text.assemble(f"  {name:<10}{chance:8.2%}  ", (drawn, "cyan")))
    for dealer in odds.endings:
        if dealer.total > 21 and str(dealer.total) in odds.dealer:
            result = judge(rules, ending_of(rules, hand), dealer)
            fate = _FATES.get(result, "wins")
            console.print(
                f"  {dealer.total} is not counted as a bust: against it your hand {fate}."
            )


def _insurance(ev: float, condition: str) -> str:
    advice = f"take it{condition}" if ev > 1e-12 else "decline it"
    return f"Insurance is worth {ev:+z.4f} initial bets: {advice}."


def _staying_to_insure(odds: Odds, insurance: float) -> str | None:
    """The verdict, if insurance is good enough to make up for an early surrender."""
    move = best_first(odds)[1]
    lead = odds.ev[move] + insurance - odds.ev[Action.SURRENDER]
    if lead <= 0:
        return None
    return f"Stay in, insure and {move}: together they are {lead:.4f} better than surrendering."


def _verdict(odds: Odds) -> str:
    ev = odds.ev[odds.best]
    result = (
        f"{odds.best.title()}: it {'loses' if ev < 0 else 'wins'} {abs(ev):.4f} bets on average"
    )
    others = [action for action in odds.ev if action != odds.best]
    if not others:
        return result + "."
    second = max(others, key=lambda action: odds.ev[action])
    lead = ev - odds.ev[second]
    margin = f"{lead:.4f} better than" if lead >= 0.00005 else "about the same as"
    return (
        f"{result}, {margin} {second.removesuffix('e')}{'t' if second.endswith('it') else ''}ing."
    )
