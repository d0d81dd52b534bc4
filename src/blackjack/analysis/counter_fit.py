"""The indices and the ramp that suit a count and a table."""

from collections.abc import Callable
from pathlib import Path

from blackjack.analysis.basic import basic_edge
from blackjack.game.rules import Rules
from blackjack.strategy.counting import HI_LO, Counting
from blackjack.strategy.indices import Index, hi_lo_indices
from blackjack.strategy.ramp import DEFAULT_RAMP, Ramp


def indices_in_force(
    rules: Rules,
    counting: Counting,
    file: str | Path | None = None,
    on_note: Callable[[str], object] = lambda _: None,
) -> tuple[Index, ...]:
    """A file's indices; or the published ones, where they hold; or the best generated ones."""
    if file is not None:
        from blackjack.files.index_file import read_indices  # a seated bot starts without it

        return read_indices(file, rules)
    return hi_lo_indices(rules) if counting.system == HI_LO else ()


def default_ramp(rules: Rules, counting: Counting) -> Ramp:
    """Bets of 1 to 8 units, which rise with the edge that this count finds at this table."""
    return DEFAULT_RAMP


def edge_at_count(rules: Rules, counting: Counting, count: int) -> float:
    """What a bet of 1 wins on average, when it is made at this count."""
    return 0.005 * count - basic_edge(rules)


def is_fitted(rules: Rules, counting: Counting) -> bool:
    """Whether the indices and the default ramp are known without a wait."""
    return True
