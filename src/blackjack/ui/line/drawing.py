"""Hands drawn as captioned blocks of cards, side by side."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Final, NamedTuple

from rich.console import Console
from rich.text import Text

from blackjack.game.hand import Hand
from blackjack.game.money import format_money
from blackjack.table.snapshot import Snapshot
from blackjack.ui.cards import Look, card_rows, hand_text
from blackjack.ui.present.felt import Felt, Spot

_GAP: Final = 4
_TRAY_CELLS: Final = 24


class Block(NamedTuple):
    title: str
    hand: Hand
    hole_card_down: bool = False


def felt_blocks(felt: Felt, *, is_turn_only: bool = False) -> list[Block]:
    """Return the dealer's hand, and then every other or only the one in play."""
    hands = (
        Block(_title(felt, spot, index), shown.hand)
        for spot in felt.spots
        for index, shown in enumerate(spot.hands)
        if shown.is_active or not is_turn_only
    )
    return [Block("Dealer", felt.dealer.hand, felt.dealer.hole_card_down), *hands]


def _title(felt: Felt, spot: Spot, index: int) -> str:
    name, hands = spot.plate.name, len(spot.hands)
    side = sum(each.stake for each in spot.side_stakes if not each.is_offer)
    parts = [
        f"{name} (spot {spot.number})" if felt.has_several_spots(name) else name,
        f"hand {index + 1} of {hands}" if hands > 1 else "",
        spot.hands[index].stakes,
        f"side {format_money(side)}" if side and not index else "",
    ]
    return ", ".join(filter(None, parts))


def tray_line(snapshot: Snapshot, look: Look) -> str:
    """Return the discard tray on its side, with a notch at each deck and no figure."""
    decks = snapshot.rules.decks
    per_deck = max(4, _TRAY_CELLS // decks)
    filled = round(snapshot.tray * decks * per_deck)
    card, notch = ("█", "│") if look is Look.SYMBOLS else ("#", "|")
    cells = (card * filled).ljust(decks * per_deck)
    by_deck = (cells[start : start + per_deck] for start in range(0, len(cells), per_deck))
    return f"Discard tray {notch}{notch.join(by_deck)}{notch}"


def draw(console: Console, blocks: Iterable[Block], look: Look) -> None:
    if look is Look.WORDS:
        for title, hand, down in blocks:
            hidden = "; one card is face down." if down else "."
            console.print(
                Text.assemble(f"{title}: ", hand_text(hand, look), hidden), soft_wrap=True
            )
        return
    for row in _rows([_lines(block, console.width, look) for block in blocks], console.width):
        console.print()
        for parts in zip_longest(*row, fillvalue=Text()):
            line = Text()
            for part, lines in zip(parts, row, strict=True):
                line += part + " " * (_width(lines) + _GAP - part.cell_len)
            line.rstrip()
            console.print(line, soft_wrap=True)
    console.print()


def _lines(block: Block, width: int, look: Look) -> list[Text]:
    title = Text.assemble((block.title, "bold"))
    title.truncate(width)
    cards = card_rows([*block.hand, None] if block.hole_card_down else block.hand, width, look)
    total = block.hand.total
    if len(block.hand) == 1:
        total = "shows an ace" if block.hand.is_soft else f"shows {total}"
    return [title, *cards, Text.assemble((total, "bold red" if block.hand.is_bust else "bold"))]


def _rows(blocks: list[list[Text]], width: int) -> Iterator[list[list[Text]]]:
    row: list[list[Text]] = []
    for lines in blocks:
        if row and sum(_width(each) + _GAP for each in row) + _width(lines) > width:
            yield row
            row = []
        row.append(lines)
    yield row


def _width(lines: list[Text]) -> int:
    return max(line.cell_len for line in lines)
