"""The odds of one hand, for people."""

from typing import Final

from rich.console import Console
from rich.text import Text

from blackjack.analysis import Odds
from blackjack.analysis.results import best_first
from blackjack.game.cards import Card
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.game.rules.moves import legal_actions
from blackjack.strategy.chart import points_label
from blackjack.training.reasons import DOING
from blackjack.ui.console import rules_title
from blackjack.ui.reports.bars import bar, signed_bar

_BAR: Final = 20


def print_odds(console: Console, rules: Rules, hand: Hand, up: Card, seen: int, odds: Odds) -> None:
    """`seen` is how many other cards have left the shoe."""
    cards = ",".join(points_label(card.points) for card in hand)
    total = "blackjack" if rules.is_natural(hand) else hand.total
    console.print(f"{cards} ({total}) against {points_label(up.points)}", style="bold")
    console.print(f"Rules: {rules_title(rules)}")
    if seen:
        console.print(f"Shoe: {seen} other card{'s' * (seen > 1)} already seen")
    peeked = rules.hole_card == "peek" and up.points in (1, 10)
    given = ", given that the dealer has no blackjack" if peeked else ""

    console.print(f"\nAverage result in initial bets{given}")
    _print_moves(console, odds)
    console.print("\nThe dealer's final hand, if you stand")
    _print_dealer(console, odds)
    console.print()
    if odds.insurance is not None:
        console.print(_insurance(odds.insurance))
    if not legal_actions(rules, hand) and not rules.is_natural(hand):
        console.print("This table stands on 21 without asking.")
    console.print(_verdict(odds), style="bold")


def _print_moves(console: Console, odds: Odds) -> None:
    scale = max(1, *map(abs, odds.ev.values()))
    for action in best_first(odds):
        ev = odds.ev[action]
        label = Text(f"  {action.title():<10}{ev:+z8.4f}  ", "bold" if action == odds.best else "")
        console.print(Text.assemble(label, signed_bar(console, ev / scale, _BAR, good=ev > 0)))


def _print_dealer(console: Console, odds: Odds) -> None:
    for outcome, chance in odds.dealer.items():
        if chance or outcome != "natural":
            name = "Blackjack" if outcome == "natural" else outcome.title()
            drawn = bar(console, chance, 2 * _BAR)
            console.print(Text.assemble(f"  {name:<10}{chance:8.2%}  ", (drawn, "cyan")))


def _insurance(ev: float) -> str:
    advice = "take it" if ev > 1e-12 else "decline it"
    return f"Insurance is worth {ev:+z.4f} initial bets: {advice}."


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
    return f"{result}, {margin} {DOING[second]}."
