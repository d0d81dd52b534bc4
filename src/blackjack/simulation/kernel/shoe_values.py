"""What the rest of a shoe is worth, by how much is dealt and by the mean tag of what is left.

A round's cards also change the edge of the rounds to come, and a counter's bets on them. That is
luck too, and it lasts the whole shoe. Like the hands' values, these need only be near.
"""

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.analysis.hands import Floats
from blackjack.analysis.pace import CARDS_A_HAND
from blackjack.simulation.kernel.records import SHOE_BINS, SHOE_STEP, Record
from blackjack.simulation.sessions import COUNTS

_SDS_COVERED: Final = 4.5  # of the mean tag at the cut card, either way
_DEPTHS: Final = 12  # at which the shoe is sampled, to share out the counts
_BLUR: Final = 2  # in squared bins: slopes are taken over a round, and not at a point


def fill_shoe_values(
    values: Record, record: Record, conditions: Record | None, edge: float, edge_slope: float
) -> None:
    """Work back from the cut card. The mean tag wanders as a random walk, faster near the end.

    The player's edge is `edge` in a full shoe, and changes by `edge_slope` with the mean tag.
    """
    size, cut = int(record["size"]), int(record["cut"])
    width = 2 * _SDS_COVERED * math.sqrt(1 / (size - cut) - 1 / size) / SHOE_BINS
    means = (np.arange(SHOE_BINS) - (SHOE_BINS - 1) / 2) * width
    values["bins_per_tag"] = 1 / width
    half_a_round = round(CARDS_A_HAND * (record["others"] + record["spots"].min() + 1) / 2)
    counter, stay_from = _for_bets(record, conditions)

    to_come = np.zeros((2, SHOE_BINS))  # the winnings and the stakes, in cents
    rows = math.ceil(cut / SHOE_STEP)
    after_round, stakes_to_come = np.zeros((2, rows, SHOE_BINS)), np.zeros((rows, SHOE_BINS))
    for row in reversed(range(rows)):
        first = (row + 0.5) * SHOE_STEP + half_a_round  # of the rounds after this row's
        last = min(first + SHOE_STEP, cut)
        if first < last:
            counts = _counts(record, counter, int(first), means)
            stakes = (last - first) * _stakes_per_card(record, counts)
            to_come = _after_random_walk(
                to_come, (1 / (size - last) - 1 / (size - first)) / width**2
            )
            to_come += _after_random_walk(stakes * [edge + edge_slope * means, means**0], _BLUR)
            to_come *= counts >= stay_from
        in_this_round = min(half_a_round, cut) / ((size - min(first, cut)) * width) ** 2
        after_round[:, row] = _after_random_walk(to_come, in_this_round)
        stakes_to_come[row] = to_come[1]
    slope, stakes_slope = np.array(np.gradient(after_round, width, axis=2))
    curve = np.array(np.gradient(slope, width, axis=1)) / 2
    columns = slope - 2 * curve * means, curve, stakes_to_come, stakes_slope
    values["shoe_values"][:, :rows] = np.stack(columns, axis=-1)


def share_out_counts(
    record: Record, conditions: Record | None, parts: int
) -> tuple[NDArray[np.intp], list[tuple[float, int]]]:
    """Cut the counts for bets into ranges, up to so many, with equal shares of the noise.

    Return each count's range, and each range's usual mean tag and count for moves. The noise is
    taken to grow as the stakes squared, and as the shoe strays from a full one.
    """
    size, (counter, stay_from) = int(record["size"]), _for_bets(record, conditions)
    scores = np.linspace(-_SDS_COVERED, _SDS_COVERED, SHOE_BINS)
    sums = np.zeros((len(COUNTS), 3))  # the noise at each count, and the two that it weighs
    for seen in range(record["cut"], 0, -1 - record["cut"] // _DEPTHS):
        variance = 1 / (size - seen) - 1 / size
        means = scores * math.sqrt(variance)
        counts = _counts(record, counter, seen, means)
        stakes = _stakes_per_card(record, counts) * (counts >= stay_from)
        noise = np.exp(-(scores**2) / 2) * (stakes**2 + 1e-9) * variance
        np.add.at(sums, counts, (noise * [means**0, means, _counts(record, record, seen, means)]).T)
    shares = sums[:, 0] / sums[:, 0].sum()
    if not np.ptp((record["bets"] * record["spots"])[shares > 0]):
        parts = 1  # as without a count, so that two flat bettors' noise cancels in their difference
    part = (parts * (shares.cumsum() - shares / 2)).astype(int).clip(max=parts - 1)
    used = np.unique(part[shares > 0])
    ranges = np.searchsorted(used, part).clip(max=len(used) - 1)
    totals = (sums[ranges == each].sum(axis=0) for each in range(len(used)))
    return ranges, [(tags / noise, round(counts / noise)) for noise, tags, counts in totals]


def _for_bets(record: Record, conditions: Record | None) -> tuple[Record, int]:
    """Return the record with the count for bets, and the lowest at which the player stays."""
    if conditions is None:
        return record, 0
    return conditions if conditions["has_side_count"] else record, conditions["stay_from"]


def _counts(record: Record, counter: Record, seen: int, means: Floats) -> NDArray[np.uint8]:
    """Return the counts in the `counter`'s table, when the tags left have these means."""
    strides, size = counter["strides"][record["fresh"][: record["size"]]], record["size"]
    marks = counter["first_mark"] + seen * strides.mean() - (size - seen) * strides.std() * means
    row_length = (counter["last_mark"] + 1) // (size + 1)
    marks = np.rint(marks).clip(seen * row_length, max(0, (seen + 1) * row_length - 1))
    counts: NDArray[np.uint8] = counter["count_at"][marks.astype(int)]
    return counts


def _stakes_per_card(record: Record, counts: NDArray[np.uint8]) -> Floats:
    spots = record["spots"][counts]
    cards = CARDS_A_HAND * (record["others"] + spots + 1)
    stakes: Floats = record["bets"][counts] * spots / cards
    return stakes


def _after_random_walk(values: Floats, variance: float) -> Floats:
    """Return the mean of each row over a random walk of this variance, in squared bins."""
    steps = math.ceil(2 * variance)
    values = values.copy()
    for _ in range(steps):
        rises = values[:, 1:] - values[:, :-1]
        values[:, 1:-1] += (rises[:, 1:] - rises[:, :-1]) * variance / (2 * steps)
    return values
