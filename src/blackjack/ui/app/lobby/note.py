"""The first screen's one line of advice."""

from rich.text import Text

from blackjack.table.setup import Setup
from blackjack.ui.app.art.picture import short_name
from blackjack.ui.app.lobby.saved import SavedGames
from blackjack.ui.app.lobby.tables import Origin
from blackjack.ui.console import rules_title


def note_text(setup: Setup, origin: Origin, saved: SavedGames) -> Text:
    if origin is Origin.UNFINISHED:
        return Text("A round was left unfinished. Enter goes on with it.", "bold yellow")
    if setup.is_match:
        rival = "A adds a rival" if len(setup.seats) == 1 else "nothing is saved"
        return Text(f"A match from equal chips. O sets its length; {rival}.")
    if setup.practice:
        return Text("A practice game saves nothing.")
    if saved.trouble:
        return Text("Saved games cannot be opened. W says why; P plays without.", "yellow")
    if origin is Origin.KEPT:
        return Text("A table of your own. R changes it; X forgets it.")
    if last := saved.last:
        seats = ", ".join(short_name(seat) for seat in last.seats)
        return Text(f"Last game: {rules_title(last.rules)} with {seats}")
    return Text("Choose a table with the arrows and a seat by its number, or just press Enter.")
