"""Reading the strategy charts that people type, paste and export.

The text is cut into `cells`, brought to one `layout` and read as `tables`; `filling` then makes
the chart whole. `words`, `labels` and `legend` know what a cell's text means.
"""

from blackjack.files.chart_reader.reading import Reading, parse_chart, read_chart

__all__ = ["Reading", "parse_chart", "read_chart"]
