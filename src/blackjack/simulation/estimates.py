"""Averages with honest errors.

The rounds of one shoe are not independent: the count carries over, and the bets with it. Sessions
are whole shoes and are independent, so each figure is a ratio of sums over sessions, and its error
comes from how the sessions differ.

With the luck removed, most sessions differ little and a few, such as those that reach the top
bet, differ a lot. A short run may have met none of those, so every error allows for one more.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blackjack.game.money import to_cents
from blackjack.simulation.chunks import PLACES, SCALE, Sums
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.sessions import (
    FAIR,
    NET,
    NET_SQUARED,
    PLAYED,
    ROUNDS,
    STAKED,
    STAKED_SQUARED,
)

Floats: TypeAlias = NDArray[np.float64]

Z_95: Final = 1.959964
_ENOUGH: Final = 10  # fewer sessions tell little about how sessions differ
_UNSEEN_SESSION, _RAW_UNSEEN_SESSION = 0.25, 1.0  # the session that is allowed for, in top bets


@dataclass(frozen=True)
class Estimate:
    """A value with its error, which is widened after few sessions to keep the interval at 95%."""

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


class Averages:
    """One scenario's share of some sums. Money is in its units."""

    def __init__(self, sums: Sums, place: int, scenario: Scenario) -> None:
        self._sums, self._first, self._scenario = sums, PLACES * place, scenario
        self._unit = to_cents(scenario.unit)
        by_count = list(sums.by_count[place].values())
        self._batches = np.sum(by_count, axis=0)
        self._top_bet = max(to_cents(scenario.top_bet), *map(_typical_bet, by_count))

    def per_round(self, *, raw: bool = False) -> Estimate:
        return self._net_per(ROUNDS, NET if raw else FAIR).times(1 / self._unit)

    def per_money_bet(self) -> Estimate:
        return self._net_per(STAKED, FAIR)

    def less(self, other: "Averages") -> Estimate:
        """Return how much more this one nets a round. Luck that both had cancels out."""
        ours, theirs = self.per_round(), other.per_round()
        gap = ours.value - theirs.value
        if self._sums.sessions < _ENOUGH or not (self._total(STAKED) and other._total(STAKED)):
            return Estimate(gap, math.hypot(ours.std_error, theirs.std_error))
        pull, other_pull = (each._influence(ROUNDS, FAIR) / each._unit for each in (self, other))
        error = self._scatter(pull - other_pull)
        if not (error or gap):  # they played alike throughout
            return Estimate(0.0, 0.0)
        surprises = (
            each._unseen_session(FAIR) / each._unit / each._total(ROUNDS) for each in (self, other)
        )
        return Estimate(gap, math.hypot(error, max(surprises)))

    def variance(self) -> Estimate:
        """Return the variance of a round's real result."""
        rounds = self._total(ROUNDS)
        square = ratio(self._batches[:, NET_SQUARED], self._batches[:, ROUNDS])
        variance = max(0.0, square.value - (self._total(NET) / rounds) ** 2)
        error = square.std_error if self._sums.sessions >= _ENOUGH else square.value
        return Estimate(variance * rounds / max(1, rounds - 1), error).times(self._unit**-2)

    def _net_per(self, base: int, net: int) -> Estimate:
        if not self._total(STAKED):  # every round was sat out
            return Estimate(0.0, 0.0)
        total = self._total(base)
        error = math.hypot(
            self._scatter(self._influence(base, net)), self._unseen_session(net) / total
        )
        if self._sums.sessions < _ENOUGH:
            error = max(error, _least_error(self._batches) / total)
        return Estimate(self._total(net) / (total * _scale(net)), error)

    def _total(self, row: int) -> int:
        return int(self._sums.sums[self._first + row])

    def _influence(self, base: int, net: int) -> NDArray[np.object_]:
        """Return the weights of a session's figures in its pull on the ratio (delta method)."""
        weights = np.full(len(self._sums.sums), Fraction(0), object)
        weights[self._first + net] = each = Fraction(1, self._total(base) * _scale(net))
        weights[self._first + base] = -each * self._total(net) / self._total(base)
        return weights

    def _scatter(self, weights: NDArray[np.object_]) -> float:
        used = np.flatnonzero(weights)
        variance = weights[used] @ self._sums.products[np.ix_(used, used)] @ weights[used]
        return math.sqrt(max(0, variance)) * _widening(self._sums.sessions)

    def _unseen_session(self, net: int) -> float:
        is_fair = net == FAIR and self._scenario.removes_luck
        return self._top_bet * (_UNSEEN_SESSION if is_fair else _RAW_UNSEEN_SESSION)


def edge_of(batches: Floats) -> Estimate:
    """Return the net per money bet of some rounds, from their sums by batch."""
    staked = batches[:, STAKED]
    edge = ratio(batches[:, FAIR], staked)
    error = math.hypot(edge.std_error, _UNSEEN_SESSION * _typical_bet(batches) / staked.sum())
    if np.count_nonzero(staked) < _ENOUGH:
        error = max(error, _least_error(batches) / staked.sum())
    return Estimate(edge.value, float(error))


def ratio(above: Floats, below: Floats) -> Estimate:
    """Return one sum over another, with an error from how the batches differ."""
    value, batches = above.sum() / below.sum(), int(np.count_nonzero(below))
    scatter = math.sqrt(np.square(above - value * below).sum()) / below.sum()
    return Estimate(float(value), float(scatter * _widening(batches)))


def share(hits: int, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a chance, which stays honest with few hits or none."""
    spread = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    centre, size = hits + Z_95**2 / 2, trials + Z_95**2
    low = (centre - spread) / size if hits else 0.0
    return low, (centre + spread) / size if hits < trials else 1.0


def _widening(samples: int) -> float:
    """Return Bessel's correction, times t over the normal quantile (Cornish and Fisher)."""
    freedom = max(1, samples - 1)
    return math.sqrt(samples / freedom) * (1 + 1.21 / freedom + 1.44 / freedom**2)


def _scale(net: int) -> int:
    return SCALE if net == FAIR else 1


def _typical_bet(batches: Floats) -> float:
    return math.sqrt(batches[:, STAKED_SQUARED].sum() / max(1, batches[:, PLAYED].sum()))


def _least_error(batches: Floats) -> float:
    """Return the error of as many coin tosses, since a few rounds can all end alike."""
    return math.sqrt(max(batches[:, STAKED_SQUARED].sum(), batches[:, NET_SQUARED].sum()))
