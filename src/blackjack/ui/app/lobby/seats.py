"""The first screen's list of seats."""

from rich.text import Text

from blackjack.game.variant import MAX_SEATS
from blackjack.table.setup import Setup
from blackjack.training.options import CoachOptions
from blackjack.ui.app.art import palette
from blackjack.ui.app.widgets.menu import Menu


class SeatList(Menu, can_focus=False):
    """The seats, and under them whatever makes this more than a plain game."""

    def __init__(self) -> None:
        super().__init__(id="seats")
        self.border_title = "Seats"
        self._shown: object = None

    def show(self, setup: Setup, coaching: CoachOptions) -> None:
        if (setup, coaching) == self._shown:
            return
        self._shown = setup, coaching
        seats = [Text(seat) for seat in setup.seats]
        seats += [Text("empty", "dim")] * (MAX_SEATS - len(seats))
        numbered = (
            Text.assemble((f"{number} ", palette.CHIPS), seat)
            for number, seat in enumerate(seats, start=1)
        )
        extras = [Text(f"· {line}", palette.LETTERING) for line in _extras(setup, coaching)]
        self.set_options([*numbered, *extras])


def _extras(setup: Setup, coaching: CoachOptions) -> list[str]:
    side_bets = setup.side_bets
    lines = [
        setup.is_match and f"Match of {setup.rounds}",
        setup.spots > 1 and f"{setup.spots} spots each",
        side_bets and (f"{len(side_bets)} side bets" if side_bets[1:] else side_bets[0].name),
        coaching.counting and f"Count: {coaching.system.name}",
    ]
    return [line for line in lines if isinstance(line, str)]
