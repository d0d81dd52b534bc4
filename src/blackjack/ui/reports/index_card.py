"""A set of indices to keep: a card to print, a file for `--indices`, or JSON."""

from typing import Any, Final

from blackjack.analysis.basic import basic_chart
from blackjack.strategy.chart import points_label
from blackjack.strategy.indices import LETTERS
from blackjack.ui.console import rules_title
from blackjack.ui.reports.chart_card import card_page
from blackjack.ui.reports.indices import IndexSheet, index_code

_STYLE: Final = """
tr > :first-child { width: 11mm }
td { font-size: 8pt; font-weight: 400 !important; color: #444 }
td.index { font-size: 7pt; line-height: 1.1; font-weight: 700 !important; color: #000;
  letter-spacing: -0.03em; white-space: nowrap }
"""


def index_card(sheet: IndexSheet) -> str:
    """The page's HTML."""
    chart, cells = basic_chart(sheet.rules), sheet.cells

    def cell(row: str, up: int) -> str:
        code = chart.code(row, up)
        if indices := cells.get((row, up)):
            return f'<td class="{code} index">{"<br>".join(map(index_code, indices))}</td>'
        return f'<td class="{code}">{code}</td>'

    stacked = any(len(indices) > 1 for indices in cells.values())
    order = " Where a cell has several, the top one comes first." * stacked
    notes = {
        "Insurance.": sheet.insurance,
        "How to read it.": sheet.how_to_read + order,
        "The count.": f"{sheet.how_to_count} {sheet.correlations} {sheet.source}",
    }
    return card_page(chart, sheet.rules, sheet.title, cell, notes, _STYLE)


def index_file(sheet: IndexSheet) -> str:
    lines = [f"# {sheet.title} at {rules_title(sheet.rules)}", "hand,up,at_or_above,below,index"]
    for index in (each.index for each in sheet.study.indices):
        above, below = (LETTERS.get(move, move) for move in (index.at_or_above, index.below))
        lines.append(f"{index.row},{points_label(index.up)},{above},{below},{index.count}")
    return "".join(line + "\n" for line in lines)


def index_json(sheet: IndexSheet) -> dict[str, Any]:
    study = sheet.study
    return {
        "rules": sheet.rules.settings(),
        "count": sheet.counting.system.key,
        "ramp": str(study.ramp) or None,
        "betting_correlation": study.correlations.betting,
        "insurance_correlation": study.correlations.insurance,
        "table_betting_correlation": study.correlations.betting_here,
        "indices": [
            {
                "hand": each.index.row,
                "up": points_label(each.index.up),
                "at_or_above": each.index.at_or_above,
                "below": each.index.below,
                "index": each.index.count,
                "gain": each.gain,
            }
            for each in study.indices
        ],
    }
