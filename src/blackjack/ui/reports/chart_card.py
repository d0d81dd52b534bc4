"""A strategy chart as one printable page that needs no other file."""

from collections.abc import Callable, Collection, Mapping, Sequence
from html import escape
from typing import Final

from blackjack.strategy.chart import UP_CARDS, Chart, points_label
from blackjack.ui.console import rules_title
from blackjack.ui.reports.chart import LOOKS, advice, legend
from blackjack.ui.reports.chart_grid import row_label, sections
from blackjack.ui.reports.rules import explain
from blackjack.variants import Rules

_NOT_ABOUT_PLAY: Final = ("penetration", "min_bet", "stand_on_21", "insurance")
_STYLE: Final = """
@page { margin: 12mm }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { font: 10pt/1.35 system-ui, sans-serif; color: #000; background: #fff;
  max-width: 186mm; margin: 0 auto }
@media screen { body { padding: 5mm 3mm } }
h1 { font-size: 18pt; margin: 0; overflow-wrap: anywhere }
header p { font-size: 12pt; margin: 0 0 4mm }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(80mm, 1fr)); gap: 0 6mm }
table { width: 100%; border-collapse: collapse; table-layout: fixed; margin-bottom: 4mm }
th, td { height: 6.4mm; padding: 0; text-align: center; border: 0.2mm solid #777 }
tr > :first-child { width: 14mm }
thead th { color: #fff; background: #222 }
td:not(.H), dt { font-weight: 600 }
td.differs { outline: 0.6mm solid #000; outline-offset: -0.7mm }
dl { display: grid; grid-template-columns: 9mm 1fr; gap: 1mm 3mm; margin: 0 0 4mm }
dt { text-align: center; border: 0.2mm solid #777 }
dd { margin: 0 }
footer p { font-size: 9pt; margin: 0 0 2mm }
"""
_LONGER_STYLE: Final = """
th, td {{ height: {height:.1f}mm; font-size: 9pt; line-height: 1 }}
tr > :first-child {{ width: 23mm; padding-left: 1mm; text-align: left; white-space: nowrap }}
small {{ font-size: 7pt; font-weight: 400 }}
dl {{ font-size: 9pt; line-height: 1.1 }}
"""
_TABLES_HEIGHT: Final = 168  # in millimetres, which leaves room for the notes on A4 or Letter


def chart_card(
    chart: Chart, rules: Rules, title: str, marked: Collection[tuple[str, int]], edge: float
) -> str:
    """The page's HTML. `marked` cells differ from basic strategy; `edge` is the chart's own."""

    def cell(row: str, up: int) -> str:
        code = chart.code(row, up)
        return f'<td class="{code}{" differs" * ((row, up) in marked)}">{code}</td>'

    boxes = ["A boxed cell differs from basic strategy."] if marked else []
    cost = f"{edge:z.2%} of each initial bet, playing this chart from a full shoe."
    notes = {
        "How to read it": " ".join(advice(chart, rules) + boxes),
        "House edge": cost + " The player is ahead." * (edge < 0),
    }
    return card_page(chart, rules, title, cell, notes)


def card_page(
    chart: Chart,
    rules: Rules,
    title: str,
    cell: Callable[[str, int], str],
    notes: Mapping[str, str],
    style: str = "",
) -> str:
    """`cell(row, up)` gives a `<td>`, `notes` go under the chart by heading, and `style` is CSS."""
    by_title = sections(chart.rows)
    hard, soft, pairs = (_table(name, rows, cell) for name, rows in by_title.items())
    key = "".join(
        f'<dt class="{code}">{code}</dt><dd>{look.meaning}</dd>\n'
        for code, look in legend(chart).items()
    )
    colours = "".join(f".{code} {{ background: {look.colour} }}\n" for code, look in LOOKS.items())
    table = [sentence for rule, sentence in explain(rules).items() if rule not in _NOT_ABOUT_PLAY]
    footer = "".join(
        f"<p><b>{_text(heading)}.</b> {_text(note)}</p>\n"
        for heading, note in {**notes, "The table": " ".join(table)}.items()
    )
    if chart.most_cards > 2:  # wider labels, and rows low enough for one page
        left = len(by_title["Hard"]) + len(legend(chart))
        lines = max(left, len(chart.rows) - len(by_title["Hard"]) + 2) + 1
        style += _LONGER_STYLE.format(height=min(6.4, _TABLES_HEIGHT / lines))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(title)}: {_text(rules_title(rules))}</title>
<style>{_STYLE}{colours}{style}</style>
</head>
<body>
<header><h1>{_text(title)}</h1><p>Rules: {_text(rules_title(rules))}</p></header>
<main>
<div>{hard}<dl>{key}</dl></div>
<div>{soft}{pairs}</div>
</main>
<footer>
{footer}</footer>
</body>
</html>
"""


def _table(title: str, rows: Sequence[str], cell: Callable[[str, int], str]) -> str:
    head = "".join(f'<th scope="col">{text}</th>' for text in (title, *map(points_label, UP_CARDS)))
    body = ""
    for row in rows:
        hand, length = row_label(row)
        label = f"{hand} <small>{length} cards</small>" if length else hand
        cells = "".join(cell(row, up) for up in UP_CARDS)
        body += f'<tr><th scope="row">{label}</th>{cells}</tr>\n'
    return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n"


def _text(text: str) -> str:
    """Text as HTML in ASCII, which survives any terminal's encoding."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()
