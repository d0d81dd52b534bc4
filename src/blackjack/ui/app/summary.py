"""What stays in the terminal after the full screen has gone."""

from collections.abc import Sequence

from rich.text import Text

from blackjack.game.money import format_money
from blackjack.table.game import Game
from blackjack.training.review import Review
from blackjack.ui.console import rules_title
from blackjack.ui.words.coach import review_text


def summarise(game: Game, reviews: Sequence[Review]) -> Text:
    """Empty if nothing was played."""
    lines = []
    if game.rounds_played:
        rounds = f"{game.rounds_played:,} round{'s' * (game.rounds_played != 1)}"
        lines.append(Text.assemble((f"After {rounds} of {rules_title(game.rules)}", "bold")))
        for guest in game.guests:
            net, held = format_money(guest.net, signed=True), format_money(guest.bankroll)
            money = f"; net {net}, bankroll {held}" if game.setup.betting else ""
            lines.append(Text(f"{guest.name}: {guest.tally}{money}."))
    if game.turn and game.setup.is_saved:
        lines.append(Text("The unfinished round is saved. It goes on when you next sit down."))
    parts = [Text("\n").join(lines), *(review_text(r, betting=game.setup.betting) for r in reviews)]
    return Text("\n\n").join(part for part in parts if part)
