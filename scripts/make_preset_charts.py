"""Derive each preset's basic strategy and its edge, and store them in the package.

Run this after changing a preset or the analyser: python scripts/make_preset_charts.py
"""

import json

from blackjack.analysis import house_edge
from blackjack.analysis.basic import PRESET_FILE
from blackjack.analysis.derive import derive_chart
from blackjack.game.variant import Variant
from blackjack.variants import as_rules
from blackjack.variants.notation import PRESETS


def describe(rules: Variant) -> dict[str, object]:
    chart = derive_chart(rules)
    rows = {row: " ".join(codes) for row, codes in zip(chart.rows, chart.cells, strict=True)}
    return {"edge": round(house_edge(rules, strategy=chart), 14), "chart": rows}


if __name__ == "__main__":
    presets = {name: describe(as_rules(name)) for name in PRESETS}
    PRESET_FILE.write_text(json.dumps(presets, indent=1) + "\n", encoding="ascii")
