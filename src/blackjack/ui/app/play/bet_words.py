"""A bet slip in words."""

from rich.text import Text

from blackjack.game.money import format_money
from blackjack.ui.app.art import palette
from blackjack.ui.app.play.entry import BetSlip, Box, BoxKind


def bet_question(name: str, slip: BetSlip, width: int) -> Text:
    """With only a bet to choose it is a sentence, and otherwise a row of the slip's boxes."""
    if not slip.has_more_than_a_bet:
        least, most = map(format_money, slip.limits)
        return Text(f"{name}, your bet? Type an amount from {least} to {most}, or use the arrows.")
    asking = f"{name}, your bet? "
    lines = [
        Text.assemble(lead, *(_box(slip, box, is_brief) for box in slip.boxes))
        for lead, is_brief in ((asking, False), (asking, True), (name, True), ("", True))
    ]
    return next((line for line in lines if line.cell_len <= width), lines[-1])


def box_help(slip: BetSlip) -> str:
    """What the box that is being filled in takes."""
    least, most = map(format_money, slip.limits)
    if slip.box.kind is BoxKind.SPOTS:
        return f"Play from {least} to {most} spots, with the same bets on each."
    if slip.box.kind is BoxKind.BET:
        return f"Type an amount from {least} to {most}, or use the arrows."
    side_bet = next(each for each in slip.terms.on_offer if each.name == slip.box.name)
    return f"{str(side_bet).replace(':', ' pays ')}. Stake up to {most}, or 0 for none."


def _box(slip: BetSlip, box: Box, is_brief: bool) -> Text:
    name = box.name.rpartition("-")[2] if is_brief else box.name
    style = palette.ACTIVE if box == slip.box else "not bold"
    return Text.assemble((f" {name}: {slip.text_of(box)} ", style))
