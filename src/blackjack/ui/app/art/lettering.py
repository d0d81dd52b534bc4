"""The house rules that are printed on the felt."""

from functools import lru_cache
from typing import Final

from rich.style import Style

from blackjack.game.rules import Rules
from blackjack.game.side_bets.wagers import INSURANCE
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import EIGHTHS, Picture, column, longest_fit

LETTERING_ROWS: Final = 3
_BAND_ROWS: Final = 5
_DOT: Final = "  ·  "
_BAND: Final = Style(color=palette.DEEP_GREEN)
_SURRENDERS: Final = {
    "late": "Late surrender",
    "early": "Early surrender",
    "early-ten": "Early surrender, not v ace",
}


@lru_cache(maxsize=8)
def paint_lettering(rules: Rules, width: int, rows: int, finish: Finish) -> Picture:
    """As many of the rules as there are rows for."""
    if rows < LETTERING_ROWS:
        return Picture()
    motto, *others = _phrases(rules)
    if rows < _BAND_ROWS + 2 or finish is not Finish.COLOUR:
        return _set_in_lines([motto, *others], width, rows - 2)
    banner = _band(width)
    on_band = palette.LETTERING + Style(bgcolor=palette.DEEP_GREEN, bold=True)
    banner.paste_centred(Picture.label(" ".join(motto), on_band), 3)
    return column([banner, _set_in_lines(others, width, rows - _BAND_ROWS - 1)])


def _phrases(rules: Rules) -> list[str]:
    """Those that a player would least expect come first, as the last may find no room."""
    pays = f"BLACKJACK PAYS {rules.natural_pays.replace(':', ' TO ')}"
    phrases = [
        "CLOSEST TO 21 WINS" if rules.natural_pays == "none" else pays,
        rules.push_on_22 and "Dealer's 22 pushes",
        rules.charlie and f"{rules.charlie}-card Charlie wins",
        "Dealer hits soft 17" if rules.hit_soft_17 else "Dealer stands on all 17s",
        rules.original_bets_only and rules.hole_card != "peek" and "Original bets only",
        _SURRENDERS.get(rules.surrender),
        _doubling(rules),
        rules.insurance and f"Insurance pays {INSURANCE.pays[0]} to 1",
    ]
    return [phrase for phrase in phrases if isinstance(phrase, str)]


def _doubling(rules: Rules) -> str | None:
    if totals := rules.double_totals:
        span = " to ".join(map(str, sorted({totals[0], totals[-1]})))
        return f"Double on {span}{', even after a hit' * rules.double_any_cards}"
    return "Double even after a hit" if rules.double_any_cards and rules.double == "any" else None


def _set_in_lines(phrases: list[str], width: int, rows: int) -> Picture:
    lines = phrases[:1]
    for phrase in phrases[1:]:
        if len(lines[-1] + _DOT + phrase) <= width:
            lines[-1] += _DOT + phrase
        else:
            lines.append(phrase)
    fitted = (longest_fit([line, ""], width) for line in lines[:rows])
    return column([Picture.label(line, palette.LETTERING) for line in fitted])


def _band(width: int) -> Picture:
    """A darker ribbon, three rows thick, that curves up towards its ends."""
    band = Picture(width * 3 // 4, _BAND_ROWS)
    for x in range(band.width):
        lift = int(16 * (2 * x / max(1, band.width - 1) - 1) ** 2)  # in eighths of a row
        top, part = divmod(16 - lift, 8)
        band.write(x, top, EIGHTHS[8 - part], _BAND)
        for y in (top + 1, top + 2):
            band.write(x, y, " ", Style(bgcolor=palette.DEEP_GREEN))
        if part:
            edge = Style(color=palette.GREEN, bgcolor=palette.DEEP_GREEN)
            band.write(x, top + 3, EIGHTHS[8 - part], edge)
    return band
