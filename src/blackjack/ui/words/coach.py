"""What the coach says, for both screens."""

from decimal import Decimal
from typing import Final

from rich.text import Text

from blackjack.analysis.results import Odds, best_first
from blackjack.game.actions import Action
from blackjack.game.money import format_money
from blackjack.game.rules import Rules
from blackjack.training.advice import Advice, Grade
from blackjack.training.counts import BetGrade, Count, CountCheck
from blackjack.training.options import CoachOptions
from blackjack.training.review import Mistake, Review

_MOVES: Final = {Action.INSURE: "take insurance", Action.DECLINE: "decline insurance"}


def move_name(action: Action) -> str:
    return _MOVES.get(action, action.value)


def hint_text(advice: Advice) -> Text:
    """The move alone, which needs only the chart. `advice.why` goes after it."""
    return Text.assemble((f"Hint: {move_name(advice.action)}.", "bold cyan"))


def grade_text(grade: Grade) -> Text:
    if grade.is_right:
        by_count = " This one goes by the count." if grade.advice.index else ""
        return Text.assemble((f"Right: {move_name(grade.played)}.", "bold green"), by_count)
    verdict = f"Mistake: {move_name(grade.best)}, not {grade.played}."
    return Text.assemble((verdict, "bold red"), f" {_cost(grade)} {grade.why}")


def bet_hint_text(options: CoachOptions, rules: Rules, count: Count | None) -> Text:
    if count is None:
        return Text(
            "Hint: without a count, every bet has the same edge, and the least loses least."
        )
    bet = format_money(options.ramp.wanted(count.true, rules))
    return Text.assemble((f"Hint: bet {bet}.", "bold cyan"), f" {count}")


def check_text(check: BetGrade | CountCheck) -> Text:
    return Text.assemble((str(check), "green" if check.is_right else "red"))


def odds_text(odds: Odds | None, advice: Advice) -> Text:
    """Each move's value on one line, or the chart's move where there are no `odds`."""
    if odds is None:
        return Text(
            "Odds: too few cards are left for exact figures, so this falls back to the chart: "
            f"{move_name(Advice(advice.view).action)}."
        )
    ranked = best_first(odds)
    values = ", ".join(f"{move} {odds.ev[move]:+z.3f}" for move in ranked)
    return Text(f"Odds in bets, for the {advice.view.cards_unseen} unseen cards: {values}.")


def counting_text(options: CoachOptions, rules: Rules) -> str:
    """What a counter has to know before the first bet."""
    if not rules.penetration:
        return "This table shuffles after every round, so no count builds up. Try --rules casino."
    steps = ", ".join(
        f"{format_money(options.ramp.wanted(count, rules))} from {count:+d}"
        for count, _ in options.ramp.steps
    )
    return (
        "Keep the Hi-Lo count: 2 to 6 are +1, tens and aces -1. "
        f"By the true count, bet {format_money(rules.min_bet)}, then {steps}."
    )


def review_text(review: Review, *, betting: bool) -> Text:
    lines = [Text.assemble((f"Review for {review.name}", "bold underline"))]
    scores = {"Decisions": review.moves, "Bets": review.bets, "Count checks": review.counts}
    lines += [Text(f"{label}: {score}.") for label, score in scores.items() if score.asked]
    if review.costliest:
        lines.append(Text("Costliest mistakes:"))
        lines += [Text(f"  {_mistake(each)}") for each in review.costliest]
    if review.rounds:
        lines += _result(review, betting)
    return Text("\n").join(lines)


def _cost(grade: Grade) -> str:
    if not grade.cost:
        return "This time it cost nothing."
    amount = format_money(grade.money) if grade.money else "less than 0.01"
    return f"It cost {amount}{'' if grade.view.bet else ' of a win'} on average."


def _mistake(mistake: Mistake) -> str:
    times = f", {mistake.times:,} times" if mistake.times > 1 else ""
    moves = f"{mistake.played} instead of {mistake.best}"
    return f"{mistake.situation}: {moves}{times}, cost {format_money(mistake.money)}"


def _result(review: Review, betting: bool) -> list[Text]:
    rounds = f"{review.rounds:,} round{'s' * (review.rounds != 1)}"
    staked = f"{format_money(review.wagered)} bet" if betting else rounds
    counted = review.bets.asked or review.counts.asked
    parts: list[tuple[str, Decimal, str]] = [
        ("House edge", review.house_edge, f"{review.edge:.2%} of {staked}"),
        ("Mistakes", review.mistakes, ""),
        ("Luck", review.luck, "with whatever the count gained" if counted else ""),
        ("Result", review.net, "" if betting else "wins less losses"),
    ]
    rows = (f"  {label:<11}{amount:>+z11,.2f}  {note}".rstrip() for label, amount, note in parts)
    return [Text(f"Where the result of {rounds} came from:"), *map(Text, rows)]
