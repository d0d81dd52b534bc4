"""A table's rules in plain words."""

from collections.abc import Mapping

from rich.console import Console
from rich.table import Table
from rich.text import Text

from blackjack.game.money import format_money
from blackjack.game.options import write_value
from blackjack.ui.console import rules_title
from blackjack.variants import Rules
from blackjack.variants.legacy import LIMITS, WORDS
from blackjack.variants.notation import PRESETS

BASICS = (
    "Get closer to 21 than the dealer without going over. Number cards count their number, faces "
    "10, and aces 11 or 1, whichever is best. Over 21 is a bust and loses at once. "
    "Equal totals push."
)
_HOLE_CARDS = {
    "peek": "With an ace or a ten up, the dealer checks for blackjack before anyone plays.",
    "no-peek": "The dealer's second card stays face down until everyone has played.",
    "none": "The dealer takes no second card until everyone has played.",
}
_SURRENDERS = {
    "none": "No surrender.",
    "late": "As your first move you may surrender, and lose half your bet.",
    "early": "You may surrender first, and lose half your bet even to a dealer blackjack.",
    "early-ten": "Except against an ace, you may surrender first, and lose half your bet even to "
    "a dealer blackjack.",
}


def explain(rules: Rules) -> dict[str, str]:
    """A sentence for each rule that matters at this table, by its key."""
    splits = rules.max_hands > 1
    sentences = {
        "decks": "One deck." if rules.decks == 1 else f"{rules.decks} decks.",
        "penetration": (
            f"The dealer shuffles once {rules.penetration:.0%} of the cards have been dealt."
            if rules.penetration
            else "The dealer shuffles every round."
        ),
        "hit_soft_17": "The dealer hits to 16 and "
        + ("also hits soft 17." if rules.hit_soft_17 else "stands on every 17."),
        "natural_pays": (
            "A two-card 21 is an ordinary 21."
            if rules.natural_pays == "none"
            else f"A blackjack (a two-card 21, or natural) pays {rules.natural_pays}."
        ),
        "hole_card": _explain_hole_card(rules),
        "original_bets_only": rules.original_bets_only
        and _is_unpeeked(rules)
        and "A dealer blackjack takes only your first bet. Doubles and splits are returned.",
        "double": _explain_double(rules),
        "double_any_cards": rules.double_any_cards
        and rules.double != "none"
        and "You may double after hitting, too.",
        "max_hands": (
            f"You may split two cards of equal value, up to {rules.max_hands} hands."
            if splits
            else "No splitting."
        ),
        "double_after_split": (
            splits
            and rules.double != "none"
            and _may(rules.double_after_split, "double after a split")
        ),
        "resplit_aces": rules.max_hands > 2 and _may(rules.resplit_aces, "split aces again"),
        "hit_split_aces": splits
        and (
            "You may hit split aces, but not double them."
            if rules.hit_split_aces
            else "Split aces get one card each."
        ),
        "surrender": _SURRENDERS[rules.surrender],
        "charlie": rules.charlie
        and f"{rules.charlie} cards that do not bust win at once (a Charlie)"
        + (", unless the dealer has a blackjack." if _is_unpeeked(rules) else "."),
        "push_on_22": rules.push_on_22
        and "If the dealer busts with exactly 22, the hands that wait on the dealer only push.",
        "insurance": (
            "Against an ace, insurance costs half your bet and pays 2:1 on a dealer blackjack."
            if rules.insurance
            else "No insurance."
        ),
        "stand_on_21": "A hand of 21 stands." if rules.stand_on_21 else "You may hit even on 21.",
        "min_bet": (
            "Bets are" if rules.needs_bets else "No bets, only a tally. With --bet, they are"
        )
        + f" from {format_money(rules.min_bet)} to {format_money(rules.max_bet)}.",
    }
    return {key: sentence for key, sentence in sentences.items() if isinstance(sentence, str)}


def print_rules(console: Console, rules: Rules) -> None:
    console.print(f"Rules: {rules_title(rules)}", style="bold")
    console.print(f"\n{BASICS}\n")
    table = Table.grid(padding=(0, 2))
    table.add_column()
    table.add_column(style="dim", no_wrap=True)
    settings = rules.settings()
    for key, sentence in explain(rules).items():
        keys = ("min_bet", "max_bet") if key == "min_bet" else (key,)
        table.add_row(sentence, " ".join(f"{k}={write_value(settings[k])}" for k in keys))
    console.print(table)


def print_presets(console: Console, kept: Mapping[str, Rules]) -> None:
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("Name", no_wrap=True)
    table.add_column("Shorthand")
    table.add_column("The table")
    for name, preset in PRESETS.items():
        table.add_row(name, "" if name == "classic" else preset.shorthand, preset.summary)
    for name, rules in kept.items():
        table.add_row(name, rules_title(rules), "Yours")
    console.print(table)
    console.print()
    console.print(_shorthand_table())
    console.print("\nExplain a table with: blackjack rules strip")
    console.print("Play it with:         blackjack play --rules strip")
    console.print('Keep your own with:   blackjack rules "8D S17 DAS LS" --save local')


def _shorthand_table() -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("Rule, for --set", no_wrap=True)
    table.add_column("Shorthand")
    for key in Rules().settings():
        words = [word for word, meaning in WORDS.items() if next(iter(meaning)) == key]
        if words:
            table.add_row(key, " ".join(words + ["75%"] * (key == "penetration")))
        else:
            table.add_row(key, Text("a number" if key in LIMITS else "true or false", "dim"))
    return table


def _explain_hole_card(rules: Rules) -> str:
    risk = " A dealer blackjack then beats all but a blackjack, doubles and splits included."
    is_risky = _is_unpeeked(rules) and not rules.original_bets_only
    return _HOLE_CARDS[rules.hole_card] + (risk if is_risky else "")


def _is_unpeeked(rules: Rules) -> bool:
    return rules.could_be_natural(1) and not rules.peeks_under(1)


def _explain_double(rules: Rules) -> str:
    if rules.double == "none":
        return "No doubling."
    hands = "any two cards"
    if totals := rules.double_totals:
        low, high = totals[0], totals[-1]
        span = str(low) if low == high else f"{low} {'or' if len(totals) == 2 else 'to'} {high}"
        hands = f"two cards that make hard {span}"
    return f"You may double your bet on {hands}, and get one more card."


def _may(allowed: bool, move: str) -> str:
    return f"You may {'' if allowed else 'not '}{move}."
