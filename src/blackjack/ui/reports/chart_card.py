"""A strategy chart as one printable page that needs no other file."""

from collections.abc import Collection
from html import escape
from typing import Final

from blackjack.game.rules import Rules
from blackjack.strategy.chart import UP_CARDS, Chart, points_label
from blackjack.ui.console import rules_title
from blackjack.ui.reports.chart import LOOKS, advice, legend
from blackjack.ui.reports.chart_grid import SECTIONS, row_label
from blackjack.ui.reports.rules import explain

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


def chart_card(
    chart: Chart, rules: Rules, title: str, marked: Collection[tuple[str, int]], edge: float
) -> str:
    """The page's HTML. `marked` cells differ from basic strategy; `edge` is the chart's own."""
    hard, soft, pairs = (_table(name, chart, marked) for name in SECTIONS)
    key = "".join(
        f'<dt class="{code}">{code}</dt><dd>{look.meaning}</dd>\n'
        for code, look in legend(chart).items()
    )
    colours = "".join(f".{code} {{ background: {look.colour} }}\n" for code, look in LOOKS.items())
    boxes = ["A boxed cell differs from basic strategy."] if marked else []
    table = [sentence for rule, sentence in explain(rules).items() if rule not in _NOT_ABOUT_PLAY]
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(title)}: {_text(rules_title(rules))}</title>
<style>{_STYLE}{colours}</style>
</head>
<body>
<header><h1>{_text(title)}</h1><p>Rules: {_text(rules_title(rules))}</p></header>
<main>
<div>{hard}<dl>{key}</dl></div>
<div>{soft}{pairs}</div>
</main>
<footer>
<p><b>How to read it.</b> {_text(" ".join(advice(chart, rules) + boxes))}</p>
<p><b>The table.</b> {_text(" ".join(table))}</p>
<p><b>House edge.</b> {edge:.2%} of each initial bet, playing this chart from a full shoe.</p>
</footer>
</body>
</html>
"""


def _table(section: str, chart: Chart, marked: Collection[tuple[str, int]]) -> str:
    def cell(row: str, up: int) -> str:
        code = chart.code(row, up)
        return f'<td class="{code}{" differs" * ((row, up) in marked)}">{code}</td>'

    head = "".join(
        f'<th scope="col">{text}</th>' for text in (section, *map(points_label, UP_CARDS))
    )
    body = ""
    for row in SECTIONS[section]:
        cells = "".join(cell(row, up) for up in UP_CARDS)
        body += f'<tr><th scope="row">{row_label(row)}</th>{cells}</tr>\n'
    return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n"


def _text(text: str) -> str:
    """Text as HTML in ASCII, which survives any terminal's encoding."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()
