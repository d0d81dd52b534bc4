"""Telling a game as it goes: the deal, each move, the results and the summary."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from blackjack.game.events import DealerDealt, PlayerDealt, Settled, Shuffled
from blackjack.game.money import format_money
from blackjack.game.record import Frame
from blackjack.game.results import RoundResult, SeatResult
from blackjack.game.view import TableView
from blackjack.table.table import Table
from blackjack.table.updates import Graded, MadeTwentyOne, RoundBegan, Update
from blackjack.ui.cards import Look
from blackjack.ui.console import rules_title
from blackjack.ui.line.drawing import Block, dealer_block, draw, hand_block, table_blocks, tray_line
from blackjack.ui.present.coach import tray_text
from blackjack.ui.present.narration import VOID
from blackjack.ui.present.questions import pay_table
from blackjack.ui.present.results import result_text
from blackjack.ui.present.summary import summary_text
from blackjack.ui.present.telling import update_text


class Narrator:
    def __init__(self, console: Console, look: Look, table: Table, rounds_before: int) -> None:
        self._console = console
        self._look = look
        self._table = table
        self._rounds_before = rounds_before
        self._last_drawn: list[Block] = []
        self._deal: list[Update] | None = None  # held back while the first cards go out

    def say(self, text: str | Text = "", style: str | None = None) -> None:
        self._console.print(text, style=style)

    def welcome(self) -> None:
        setup, seated = self._table.setup, self._table.view_for(None).seated
        self.say(f"Blackjack. Rules: {rules_title(setup.rules)}.", "bold")
        if setup.is_match:
            self.say("A match from equal chips, with no rebuys. Type t for the standings.")
        if setup.betting:
            held = (f"{guest.name} has {format_money(guest.bankroll)}" for guest in seated)
            self.say(f"Play money: {', '.join(held)}.")
        for side_bet in setup.side_bets:
            self.say(f"Side bet: {pay_table(side_bet)}")
        if setup.people:
            kind = "match" if setup.is_match else "practice game"
            unsaved = f" This is a {kind}, so nothing is saved." * setup.is_practice
            self.say(f"Type ? for a hint, or q to leave.{unsaved}")
        if setup.people and setup.betting and setup.bet is None:
            sit_out = ", and out sits the round out" * (not setup.is_match)
            self.say(f"At a bet, {format_money(setup.rules.min_bet)}x2 plays two spots{sit_out}.")

    def tell(self, updates: Iterable[Update]) -> None:
        """The deal is drawn once, whole; what follows is told move by move."""
        for update in updates:
            if self._deal is not None and self._is_part_of_deal(update):
                self._deal.append(update)
                continue
            self._show_deal()
            self._tell(update)
        self._show_deal()

    def show_turn(self) -> None:
        """The hand to play beside the dealer's, unless the last drawing has them both."""
        felt = self._table.view_for(None).felt
        if felt and felt.active:
            self._draw([dealer_block(felt), hand_block(felt, *felt.active)])

    def show_tray(self, person: str) -> None:
        """A counter judges the decks left from this."""
        seen = self._table.view_for(person)
        if seen.options.counting and seen.rules.penetration:
            is_drawn = self._look is not Look.WORDS
            self.say(tray_line(seen, self._look) if is_drawn else tray_text(seen))

    def summarise(self) -> None:
        if summary := summary_text(self._table.view_for(None), self._table.coach):
            self.say()
            self.say(summary)

    def _tell(self, update: Update) -> None:
        match update:
            case RoundBegan(number):
                total = f" of {self._table.setup.rounds:,}" if self._table.setup.is_match else ""
                self.say(f"\nRound {self._rounds_before + number}{total}", "bold underline")
                self._last_drawn, self._deal = [], []
            case Frame(Settled(result), felt):
                self._tell_result(result, felt)
                return
            case Frame(Shuffled()) if not self._table.rules.penetration:
                return
            case Graded(person) if len(self._table.setup.people) > 1:
                self.say(Text(f"{person}: ") + update_text(update))
                return
        if text := update_text(update, self._look):
            self.say(text)

    def _is_part_of_deal(self, update: Update) -> bool:
        if not isinstance(update, Frame):
            return isinstance(update, MadeTwentyOne)
        cards = 2 * len(update.table.seats) + (1 if self._table.rules.hole_card == "none" else 2)
        dealt = sum(map(_is_card, self._deal or ()))
        return dealt < cards and not isinstance(update.event, Settled)

    def _show_deal(self) -> None:
        held, self._deal = self._deal or [], None
        if cards := [each for each in held if isinstance(each, Frame) and _is_card(each)]:
            self._draw(table_blocks(cards[-1].table))
        for update in held:
            if not _is_card(update):
                self._tell(update)

    def _tell_result(self, result: RoundResult, felt: TableView) -> None:
        self._draw(table_blocks(felt))
        if result.void:
            self.say(VOID)
            return
        last_spots = {seat.name: seat for seat in result.seats}
        for seat in result.seats:
            standing = self._standing(seat) if seat is last_spots[seat.name] else ""
            self.say(result_text(seat, result, self._table.rules) + standing)

    def _standing(self, seat: SeatResult) -> str:
        if seat.bet:
            return f" Bankroll {format_money(seat.bankroll)}."
        return f" Tally: {self._table.participant(seat.name).tally}."

    def _draw(self, blocks: list[Block]) -> None:
        if not set(blocks) <= set(self._last_drawn):
            draw(self._console, blocks, self._look)
            self._last_drawn = blocks


def _is_card(update: Update) -> bool:
    return isinstance(update, Frame) and isinstance(update.event, PlayerDealt | DealerDealt)
