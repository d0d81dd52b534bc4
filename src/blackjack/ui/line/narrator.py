"""Telling a game as it goes: the deal, each move, the results and the summary."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from blackjack.game.events import DealerDealt, PlayerDealt, Refilled, Settled, Shuffled
from blackjack.game.money import format_money
from blackjack.game.record import Frame
from blackjack.game.results import RoundResult
from blackjack.game.rules import Rules
from blackjack.game.view import TableView
from blackjack.table.game import Game
from blackjack.ui.cards import Look
from blackjack.ui.console import rules_title
from blackjack.ui.line.drawing import Block, dealer_block, draw, hand_block, table_blocks
from blackjack.ui.words.narration import VOID, describe, describe_result, net_style


class Narrator:
    def __init__(self, console: Console, look: Look, game: Game) -> None:
        self._console = console
        self._look = look
        self._game = game
        self._last_drawn: list[Block] = []

    def say(self, text: str | Text = "", style: str | None = None) -> None:
        self._console.print(text, style=style)

    def welcome(self) -> None:
        game = self._game
        self.say(f"Blackjack. Rules: {rules_title(game.rules)}.", "bold")
        if game.setup.betting:
            held = (f"{guest.name} has {format_money(guest.bankroll)}" for guest in game.seated)
            self.say(f"Play money: {', '.join(held)}.")
        if game.setup.people:
            practice = " This is a practice game, so nothing is saved." * game.setup.is_practice
            self.say(f"Type ? for a hint, or q to leave.{practice}")

    def begin_round(self, number: int, frames: list[Frame]) -> None:
        """The deal is drawn once, whole; what follows is told move by move."""
        self.say(f"\nRound {number}", "bold underline")
        self._last_drawn = []
        dealt = _length_of_deal(frames, self._game.rules)
        self.tell(frame for frame in frames[:dealt] if isinstance(frame.event, Refilled))
        if dealt:
            self._draw(table_blocks(frames[dealt - 1].table))
        self.tell(frames[dealt:])

    def tell(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            if isinstance(frame.event, Settled):
                self._tell_result(frame.event.result, frame.table)
            elif not isinstance(frame.event, Shuffled) or self._game.rules.penetration:
                self.say(describe(frame, self._look))

    def show_turn(self, table: TableView) -> None:
        """The hand to play beside the dealer's, unless the last drawing has them both."""
        if table.active:
            seat, hand = table.active
            self._draw([dealer_block(table), hand_block(table.seats[seat], hand)])

    def summarise(self) -> None:
        game = self._game
        if game.rounds_played:
            plural = "s" * (game.rounds_played != 1)
            self.say(f"\nAfter {game.rounds_played:,} round{plural}", "bold underline")
            for guest in game.guests:
                money = (
                    f"; net {format_money(guest.net, signed=True)}, "
                    f"bankroll {format_money(guest.bankroll)}"
                )
                self.say(f"{guest.name}: {guest.tally}{money if game.setup.betting else ''}.")
        if game.turn and game.setup.is_saved:
            self.say("The unfinished round is saved. It goes on when you next sit down.")

    def _tell_result(self, result: RoundResult, table: TableView) -> None:
        self._draw(table_blocks(table))
        if result.void:
            self.say(VOID)
            return
        natural = self._game.rules.is_natural(result.dealer)
        for seat in result.seats:
            story = describe_result(seat, result.dealer, dealer_natural=natural)
            if seat.bet:
                story += f": {format_money(seat.net, signed=True)}"
                standing = f"Bankroll {format_money(seat.bankroll)}"
            else:
                standing = f"Tally: {self._game.guest(seat.name).tally}"
            self.say(Text.assemble((f"{story}.", f"bold {net_style(seat.net)}"), f" {standing}."))

    def _draw(self, blocks: list[Block]) -> None:
        if not set(blocks) <= set(self._last_drawn):
            draw(self._console, blocks, self._look)
            self._last_drawn = blocks


def _length_of_deal(frames: list[Frame], rules: Rules) -> int:
    """How many frames it takes to give out the first cards."""
    cards = 2 * len(frames[0].table.seats) + (1 if rules.hole_card == "none" else 2)
    dealt = [n for n, f in enumerate(frames, 1) if isinstance(f.event, PlayerDealt | DealerDealt)]
    return dealt[:cards][-1] if dealt else 0
