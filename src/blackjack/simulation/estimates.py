"""Averages with honest errors.

The rounds of one shoe are not independent: the count carries over, and the bets with it. Visits
are whole shoes and are independent, so each figure is a ratio of sums over visits, and its error
comes from how the visits differ.

With the luck removed, most visits differ little and a few, such as those with a resplit at a high
bet, differ a lot. A short run may have met none of those, so every error allows for one more.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blackjack.simulation.chunks import PLACES, SCALE, Sums
from blackjack.simulation.visits import FAIR, NET, NET_SQUARED, PLAYED, ROUNDS, STAKED_SQUARED

Floats: TypeAlias = NDArray[np.float64]

Z_95: Final = 1.959964
_ENOUGH: Final = 10  # fewer visits tell little about how visits differ
_SURPRISE: Final = 1.5  # the size of the visit that is allowed for, in top bets


@dataclass(frozen=True)
class Estimate:
    """After few visits `std_error` is widened, so that 1.96 of them still make a 95% interval."""

    value: float
    std_error: float

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return Z_95 * self.std_error

    @property
    def interval(self) -> tuple[float, float]:
        return self.value - self.margin, self.value + self.margin

    @property
    def sign_is_known(self) -> bool:
        return abs(self.value) > self.margin

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.std_error * factor)


def average(sums: Sums, scenario: int, *, per: int = ROUNDS, row: int = FAIR) -> Estimate:
    """The net in cents, per round or per cent STAKED. The `row` NET has its luck left in."""
    net, total = _net(sums, scenario, row), sums.sums[PLACES * scenario + per]
    if not total:  # every round was sat out
        return Estimate(0.0, 0.0)
    error = _scatter(sums, _influence(sums, scenario, per, row))
    error = math.hypot(error, _SURPRISE * _top_bet(sums, scenario) / total)
    if sums.visits < _ENOUGH:
        error = max(error, _coin_tosses(_totals(sums, scenario)) / total)
    return Estimate(float(net / total), error)


def difference(sums: Sums, one: int, other: int, units: tuple[int, int]) -> Estimate:
    """How much more `one` nets a round, each in its own unit. Luck that both had cancels out."""
    pair = tuple(zip((one, other), units, strict=True))
    ours, theirs = (average(sums, each).times(1 / unit) for each, unit in pair)
    gap = ours.value - theirs.value
    if sums.visits < _ENOUGH:
        return Estimate(gap, math.hypot(ours.std_error, theirs.std_error))
    pulls = [_influence(sums, each, ROUNDS, FAIR) / unit for each, unit in pair]
    error = _scatter(sums, pulls[0] - pulls[1])
    if not (error or gap):  # they played alike throughout
        return Estimate(0.0, 0.0)
    top = max(_top_bet(sums, each) / unit / sums.rounds_of(each) for each, unit in pair)
    return Estimate(gap, math.hypot(error, _SURPRISE * top))


def variance_per_round(sums: Sums, scenario: int) -> Estimate:
    """Of the real results, in square cents."""
    batches = np.sum(list(sums.by_count[scenario].values()), axis=0)
    rounds, mean_square = (
        sums.rounds_of(scenario),
        ratio(batches[:, NET_SQUARED], batches[:, ROUNDS]),
    )
    variance = max(0.0, mean_square.value - (batches[:, NET].sum() / rounds) ** 2)
    error = mean_square.std_error if sums.visits >= _ENOUGH else mean_square.value
    return Estimate(float(variance * rounds / max(1, rounds - 1)), error)


def edge_of(batches: Floats, staked: Floats) -> Estimate:
    """The net per money bet of some rounds, from their sums by batch."""
    edge, totals = ratio(batches[:, FAIR], staked), batches.sum(axis=0)
    bet = math.sqrt(totals[STAKED_SQUARED] / totals[PLAYED])
    error = math.hypot(edge.std_error, _SURPRISE * bet / staked.sum())
    if np.count_nonzero(staked) < _ENOUGH:
        error = max(error, _coin_tosses(totals) / staked.sum())
    return Estimate(edge.value, float(error))


def ratio(above: Floats, below: Floats) -> Estimate:
    """One sum over another, with an error from how the batches differ."""
    value, batches = above.sum() / below.sum(), int(np.count_nonzero(below))
    scatter = math.sqrt(np.square(above - value * below).sum()) / below.sum()
    return Estimate(float(value), float(scatter * _widening(batches)))


def share(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, which stays honest when there are few hits or none."""
    spread = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    centre, size = hits + Z_95**2 / 2, trials + Z_95**2
    low = (centre - spread) / size if hits else 0.0
    return low, (centre + spread) / size if hits < trials else 1.0


def _net(sums: Sums, scenario: int, row: int) -> Fraction:
    return Fraction(sums.sums[PLACES * scenario + row], SCALE if row == FAIR else 1)


def _influence(sums: Sums, scenario: int, per: int, row: int) -> NDArray[np.object_]:
    """Weights that turn one visit's figures into its pull on the ratio (the delta method)."""
    total = sums.sums[PLACES * scenario + per]
    weights = np.full(len(sums.sums), Fraction(0), object)
    weights[PLACES * scenario + row] = Fraction(1, total * (SCALE if row == FAIR else 1))
    weights[PLACES * scenario + per] = -_net(sums, scenario, row) / total**2
    return weights


def _scatter(sums: Sums, weights: NDArray[np.object_]) -> float:
    used = np.flatnonzero(weights)
    variance = weights[used] @ sums.products[np.ix_(used, used)] @ weights[used]
    return math.sqrt(max(0, variance)) * _widening(sums.visits)


def _widening(samples: int) -> float:
    """Bessel's correction, times Student's t over the normal quantile (Cornish and Fisher)."""
    freedom = max(1, samples - 1)
    return math.sqrt(samples / freedom) * (1 + 1.21 / freedom + 1.44 / freedom**2)


def _totals(sums: Sums, scenario: int) -> Floats:
    totals: Floats = np.sum(list(sums.by_count[scenario].values()), axis=(0, 1))
    return totals


def _top_bet(sums: Sums, scenario: int) -> float:
    """The root mean square of the bets, at the count where that is largest."""
    rows = [batches.sum(axis=0) for batches in sums.by_count[scenario].values()]
    return max(math.sqrt(row[STAKED_SQUARED] / max(1, row[PLAYED])) for row in rows)


def _coin_tosses(totals: Floats) -> float:
    """A few rounds can all end alike, though a bet is never surer than a coin's toss."""
    return math.sqrt(max(totals[STAKED_SQUARED], totals[NET_SQUARED]))
