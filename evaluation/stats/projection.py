"""What a list of new rows should hold, if a score still means what it did in the approved file."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .band_changes import expected_cases
from .ranges import Range, around, wilson
from .score_bands import BandTotals


class Prospect(NamedTuple):
    value: float
    range: Range


class RowGain(NamedTuple):
    """What listing one row of a class adds, in each band or in all alike."""

    mean: Floats | float
    variance: Floats | float = 0.0


@dataclass(frozen=True, eq=False)
class Projection:
    """Each array has an entry for each of the reference's bands, likeliest first."""

    reference: BandTotals  # at the real base rate, with squares that allow for its clusters
    rows: Floats  # the new ones
    length: float  # of the list, which takes them from the top
    widening: float = 1.0  # of variances, where the new rows come in clusters

    @cached_property
    def rates(self) -> Floats:
        return expected_cases(self.reference, np.ones(len(self.rows)))

    @cached_property
    def listed(self) -> Floats:
        return np.asarray(np.clip(self.length - (self.rows.cumsum() - self.rows), 0, self.rows))

    @property
    def base_rate(self) -> float:
        return float(self.rates @ self.rows / self.rows.sum())

    @cached_property
    def _tilt(self) -> Floats:
        """A list that ends inside a band takes the better part of it. The neighbours show by how much."""
        tilt, sizes = np.zeros(len(self.rows)), self.reference.rows
        middles = sizes.cumsum() - sizes / 2
        for band in np.flatnonzero((self.listed > 0) & (self.listed < self.rows)).tolist():
            before, after = max(band - 1, 0), min(band + 1, len(sizes) - 1)
            if (span := middles[after] - middles[before]) > 0:
                rise = (1 - self.listed[band] / self.rows[band]) * sizes[band] / 2 / span
                tilt[[before, after]] = self.listed[band] * rise * np.array([1, -1])
        return tilt

    @cached_property
    def _smoothed(self) -> tuple[Floats, Floats]:
        """Each class's weight and effective rows, with half a row more: a band with no cases still leaves doubt."""
        weight, squares = self.reference.weight, self.reference.squares
        usual = squares.sum() / weight.sum()
        one = np.array([[own.sum() / of.sum() if of.any() else usual] for own, of in zip(squares, weight, strict=True)])
        return weight + one / 2, (weight + one / 2) ** 2 / (squares + one**2 / 2)

    def _total(self, case: RowGain, other: RowGain, share: float) -> tuple[float, float]:
        """The sum over a random `share` of the list, and its variance: that of the new rows, and of the reference."""
        weight, effective = self._smoothed
        rate, gap = weight[0] / weight.sum(axis=0), np.subtract(case.mean, other.mean)
        means, mix = self.rates * gap + other.mean, rate * (1 - rate)
        of_a_row = mix * gap**2 + rate * case.variance + (1 - rate) * other.variance
        of_a_mean = (mix * gap) ** 2 * (1 / effective).sum(axis=0)
        of_a_mean += rate**2 * case.variance / effective[0] + (1 - rate) ** 2 * other.variance / effective[1]
        taken, mean = (self.listed + self._tilt) * share, float(means @ self.listed) / self.length
        variance = share * self.listed @ (of_a_row * self.widening + (1 - share) * (means - mean) ** 2)
        # The tilt takes the rate to run straight through the band, so half of it counts as error.
        return float(taken @ means), float(variance + taken**2 @ of_a_mean + (share * self._tilt @ means / 2) ** 2)

    @cached_property
    def cases(self) -> Prospect:
        """On a list that is not empty. The range is Wilson's, so it leans the right way where cases are few."""
        total, variance = self._total(RowGain(1.0), RowGain(0.0), 1.0)
        rate = min(max(total / self.length, 0.0), 1.0)
        weight, _ = self._smoothed
        central = float(self.listed @ (weight[0] / weight.sum(axis=0))) / self.length
        low, high = wilson(rate, central * (1 - central) * self.length**2 / variance)
        return Prospect(rate * self.length, Range(round(low * self.length), round(high * self.length)))

    def gain(self, case: RowGain, other: RowGain, share: float = 1.0) -> Prospect:
        """From acting on a random `share` of a list that is not empty."""
        total, variance = self._total(case, other, share)
        bounds, each = around(total, variance), np.append(case.mean, other.mean) * self.length * share
        if not (np.any(case.variance) or np.any(other.variance)):  # a short list has a worst and a best result
            bounds = Range(max(bounds.low, float(each.min())), min(bounds.high, float(each.max())))
        return Prospect(total, bounds)

    def most_valuable_length(self, case: RowGain, other: RowGain) -> float:
        """Of the lists that end with a band, and are no longer than this one."""
        gains = np.append(0, (self.listed * (self.rates * np.subtract(case.mean, other.mean) + other.mean)).cumsum())
        return float(self.listed[: int(gains.argmax())].sum())


def without_hindsight(reference: BandTotals, listed: int) -> BandTotals:
    """Take from the `listed` bands the cases that they hold by luck, as their end was chosen where the gain peaked.

    Near its peak, the gain is a random walk on a parabola. Where such a walk is highest, its luck is on average
    4/3 × (variance² ÷ curvature)^(1/3), and here the curvature is how fast the rate falls from row to row.
    """
    rows, cases = reference.rows, reference.weight[0]
    if not (0 < listed < len(rows) and rows[listed - 1] and rows[listed] and cases[:listed].any()):
        return reference
    length, found = rows[:listed].sum(), cases[:listed].sum()
    rate = float(np.mean(cases[listed - 1 : listed + 1] / rows[listed - 1 : listed + 1]))
    of_a_case, of_another = reference.squares.sum(axis=1) / np.maximum(reference.weight.sum(axis=1), 1e-300)
    variance = rate * (1 - rate) * ((1 - rate) * of_a_case + rate * of_another)
    fall = max(2 * (found / length - rate) / length, 1e-300)
    luck = min(4 / 3 * (variance**2 / fall) ** (1 / 3), math.sqrt(variance * length), found / 2)
    moved = np.outer([-1, 1], cases * (np.arange(len(rows)) < listed) * luck / found)
    return BandTotals(reference.weight + moved, reference.squares)


def widened_by(own: Prospect, others: tuple[float, float]) -> Prospect:
    """Allow also for an independent doubt, at whose two ends the value would be the `others`."""
    down, up = own.value - min(*others, own.value), max(*others, own.value) - own.value
    low, high = math.hypot(own.value - own.range.low, down), math.hypot(own.range.high - own.value, up)
    return Prospect(own.value, Range(own.value - low, own.value + high))
