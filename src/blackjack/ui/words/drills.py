"""What a drill says, and its picture of the discard tray."""

from typing import Final

from rich.text import Text

from blackjack.game.actions import Action
from blackjack.strategy.counting import read_count
from blackjack.table.drilling import DrillSitting
from blackjack.training.counts import signed
from blackjack.training.questions import Mark, TrayQuestion
from blackjack.ui.cards import Look
from blackjack.ui.words.coach import move_name

_TRAY_WIDTH: Final = 16
_LISTED: Final = 5
_TO_ASCII: Final = str.maketrans("│├┤╰╯─▒", "|++++-#")


def read_number(text: str) -> int:
    return read_count(text, "The count")


def title(sitting: DrillSitting) -> str:
    options = sitting.options
    kind = "Deck countdown" if options.countdown else f"{options.kind.capitalize()} drill"
    return f"{kind}, {options.only} only" if options.only else kind


def mark_text(mark: Mark) -> Text:
    if mark.is_right:
        text = Text.assemble((f"Right: {_answer(mark.best)}.", "bold green"))
    else:
        given = mark.given if isinstance(mark.given, Action) else signed(mark.given)
        text = Text.assemble((f"Wrong: {_answer(mark.best)}, not {given}.", "bold red"))
    if mark.cost:
        share = f"{mark.cost:.1%}" if mark.cost >= 0.001 else "under 0.1%"
        text.append(f" That costs {share} of the bet.")
    if mark.seconds is not None:
        text.append(f" {mark.topic} in {mark.seconds:.1f} seconds.")
    return text.append(f" {mark.why}" if mark.why else "")


def summary_text(sitting: DrillSitting) -> Text:
    lines = [Text.assemble((f"{title(sitting)}: {sitting.score}.", "bold"))]
    wrong = [mark for mark in sitting.marks if not mark.is_right]
    moves = (mark for mark in wrong if isinstance(mark.best, Action))
    costliest = sorted(moves, key=lambda mark: -(mark.cost or 0))
    lessons = list(dict.fromkeys(f"  {mark.topic}: {_answer(mark.best)}" for mark in costliest))
    if lessons:
        lines += map(Text, ["To remember:", *lessons[:_LISTED]])
    if times := [mark.seconds for mark in sitting.marks if mark.is_right and mark.seconds]:
        lines.append(Text(f"Quickest right countdown: {min(times):.1f} seconds."))
    if sitting.name and sitting.marks:
        lines.append(Text(f"Saved for {sitting.name}. `blackjack stats` shows the progress."))
    return Text("\n").join(lines)


def tray_lines(question: TrayQuestion, look: Look = Look.SYMBOLS) -> list[str]:
    """The tray from the side. It would hold the whole shoe, and has a notch at every deck."""
    decks = question.decks
    whole = f"{decks} deck{'s' * (decks > 1)}"
    if look is Look.WORDS:
        return [f"The discard tray holds {question.discarded:g} of {whole}."]
    per_deck = 8 if decks == 1 else 4 if decks <= 3 else 2
    lines = []
    for level in range(decks * per_deck, 0, -1):
        cards = ("▒" if level <= question.discarded * per_deck else " ") * _TRAY_WIDTH
        lines.append(f"│{cards}│" if level % per_deck else f"├{cards}┤")
    lines[0] += f" {whole} when full"
    lines.append(f"╰{'─' * _TRAY_WIDTH}╯ discard tray")
    return lines if look is Look.SYMBOLS else [line.translate(_TO_ASCII) for line in lines]


def _answer(answer: Action | int) -> str:
    return move_name(answer) if isinstance(answer, Action) else signed(answer)
