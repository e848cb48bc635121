"""Judging by a loss for each row or query, which is how every task but yes/no gets verdicts and ranges."""

import math
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from .clusters import ClusteredSquares, changes_in_mean, effective_clusters, jackknife_variance, sums_by, widened
from .confusion import Confusion
from .counts import squared
from .decision import Verdict
from .ranges import Range, as_if_independent, share_range
from .serial import cosine_terms, cosine_variance

FEWEST_FOR_VERDICT = 10
RATIO_THAT_MATTERS = 1.25


def total(values: Floats, weights: Floats | None = None) -> float:
    """Sum in sorted order, so that row order cannot change a last digit."""
    return float(np.sort(values if weights is None else values * weights).sum())


@dataclass(frozen=True)
class Mean:
    value: float
    variance: float  # of the mean itself
    rows: float  # effective
    waves: int | None = None  # on a series, the terms that the variance rests on

    @property
    def freedom(self) -> float:
        return self.rows - 1 if self.waves is None else self.waves

    @property
    def is_too_few(self) -> bool:
        return round(self.rows, 6) < FEWEST_FOR_VERDICT or self.waves == 0

    @property
    def margin_factor(self) -> float:
        from scipy.special import stdtrit  # slow to load, and the yes/no report never needs it

        return float(stdtrit(max(self.freedom, 1), 0.975))

    def range(self, low: float = -math.inf, high: float = math.inf) -> Range | None:
        if self.freedom < 1 or not self.variance:
            return None
        margin = self.margin_factor * math.sqrt(self.variance)
        return Range(max(self.value - margin, low), min(self.value + margin, high))

    @property
    def p_value(self) -> float:
        """Student's two-sided test against zero, or 1 with too few rows to trust it."""
        from scipy.special import stdtr

        if self.is_too_few or abs(self.value) < 1e-300:
            return 1.0
        return float(2 * stdtr(self.freedom, -abs(self.value) / math.sqrt(self.variance))) if self.variance else 0.0


def mean_of(values: Floats, weights: Floats | None = None, repeats: Floats | None = None) -> Mean:
    count = len(values) if repeats is None else total(repeats)
    if weights is None:
        whole, rows, ordered = count, count, np.sort(values)  # one sort fixes the order of both sums
        value = float(ordered.sum()) / whole
        spread = float(((ordered - value) ** 2).sum())
    else:
        whole, squares = total(weights), squared(weights, repeats)
        value, rows = total(values, weights) / whole, whole**2 / total(squares)
        spread = total((values - value) ** 2, squares)
    variance = spread / whole**2 * count / max(count - 1, 1)
    return Mean(value, variance if variance > 1e-28 * value**2 else 0.0, rows)


@dataclass(frozen=True, eq=False)
class Sampling:
    """How some units came to be in the file. Every mean that gets a range or a test is taken through this."""

    weights: Floats | None = None
    clusters: Ints | None = None  # units with the same number are not independent
    repeats: Floats | None = None  # the identical rows that each unit stands for; its weight is then theirs together
    periods: Ints | None = None  # on a series, each unit's step in time

    def rows(self, among: Bools) -> int:
        """Count the rows that these units stand for, whatever they weigh."""
        return int(np.count_nonzero(among) if self.repeats is None else self.repeats[among].sum())

    @property
    def row_weights(self) -> Floats | float:
        """What one row of each unit weighs."""
        return 1.0 if self.weights is None else self.weights / (1 if self.repeats is None else self.repeats)

    @property
    def squares(self) -> Floats | None:
        """Each unit's sum of its rows' squared weights."""
        return None if self.weights is None else squared(self.weights, self.repeats)

    def only(self, among: Bools | Ints) -> "Sampling":
        arrays = {each.name: getattr(self, each.name) for each in fields(self)}
        return Sampling(**{name: array[among] for name, array in arrays.items() if array is not None})

    def mean(self, values: Floats) -> Mean:
        mean = mean_of(values, self.weights, self.repeats)
        if self.periods is None:
            return mean if self.clusters is None else self._clustered(values, mean)
        in_time = self._in_time(values, mean)
        if self.clusters is None or not in_time.waves:
            return in_time
        together = self._clustered(values, mean)
        wider = max(in_time, together, key=lambda each: each.margin_factor**2 * each.variance)
        return replace(wider, rows=together.rows)

    def _in_time(self, values: Floats, mean: Mean) -> Mean:
        """A period's rows share its shocks, and one period's errors run on into the next."""
        if not mean.variance or self.period_count < 2:
            return replace(mean, waves=cosine_terms(self.period_count))
        gaps = values - mean.value
        gaps = gaps / len(gaps) if self.weights is None else gaps * self.weights / self.weights.sum()
        variance = float(cosine_variance(sums_by(self.dates, gaps)))
        # Rounded, so that the order in which rows were summed does not show.
        return Mean(mean.value, float(f"{variance:.9g}"), mean.rows, cosine_terms(self.period_count))

    @cached_property
    def dates(self) -> Ints:
        """Each unit's place among the periods that are present."""
        assert self.periods is not None
        return np.asarray(np.cumsum(np.bincount(self.periods + 1) > 0)[self.periods + 1] - 1)

    @cached_property
    def period_count(self) -> int:
        return int(self.dates.max(initial=-1)) + 1

    def _clustered(self, values: Floats, mean: Mean) -> Mean:
        sizes = self.cluster_sizes
        changes = changes_in_mean(self._by_cluster(values - mean.value) / sizes.sum(), sizes)
        variance = widened(mean.variance, jackknife_variance(changes)) if mean.variance else 0.0
        return Mean(mean.value, variance, effective_clusters(sizes))

    @cached_property
    def _places(self) -> Ints:
        """Each unit's place among the clusters that are present."""
        assert self.clusters is not None
        return np.asarray(np.cumsum(np.bincount(self.clusters) > 0)[self.clusters] - 1)

    @cached_property
    def cluster_sizes(self) -> Floats:
        return sums_by(self._places, self.weights)

    def _by_cluster(self, values: Floats) -> Floats:
        return sums_by(self._places, values if self.weights is None else values * self.weights)

    def share_range(self, among: Bools) -> Range | None:
        """The range of the share of all units that these make up."""
        sides = [side.astype(np.float64) for side in (among, ~among)]
        part, rest = (total(side, self.squares) for side in sides)
        squares = Confusion(part, rest, 0, 0)
        if self.clusters is not None:
            by_cluster = np.pad([self._by_cluster(side) for side in sides], ((0, 2), (0, 0)))
            squares = as_if_independent(ClusteredSquares(part, rest, 0, 0, by_cluster), ["found"], ["false_alarms"])
        part, rest = (total(side, self.weights) for side in sides)
        return share_range(part, rest, squares.found, squares.false_alarms)

    def lead(self, loss: Floats, other_loss: Floats) -> Mean:
        """How much less the loss is than the other's, unit by unit. Rounding error is no difference."""
        gaps = other_loss - loss
        gaps[np.abs(gaps) <= 1e-9 * np.abs(loss)] = 0
        return self.mean(gaps)


@dataclass(frozen=True)
class Skill:
    """The share of the no-model loss that the model removes: R², when the loss is squared error."""

    loss: Mean
    baseline: Mean
    lead: Mean

    @classmethod
    def of(cls, loss: Floats, baseline_loss: Floats, sampling: Sampling) -> "Skill":
        return cls(sampling.mean(loss), sampling.mean(baseline_loss), sampling.lead(loss, baseline_loss))

    @property
    def value(self) -> float | None:
        return 1 - self.loss.value / self.baseline.value if self.baseline.value else None

    @property
    def verdict(self) -> Verdict:
        if self.value is None or self.lead.p_value >= 0.05:
            return "unclear"
        return "better" if self.lead.value > 0 else "worse"

    @property
    def range(self) -> Range | None:
        """Fieller's interval, which excludes zero exactly when the verdict is not "unclear"."""
        if self.value is None or self.lead.is_too_few or not self.loss.variance:
            return None
        # In units of the no-model loss, so that large outcomes cannot overflow.
        t2 = (self.lead.margin_factor / self.baseline.value) ** 2
        ratio = 1 - self.value
        covariance = (self.loss.variance + self.baseline.variance - self.lead.variance) / 2
        a, b, c = 1 - t2 * self.baseline.variance, ratio - t2 * covariance, ratio**2 - t2 * self.loss.variance
        if a <= 0:
            return None
        root = math.sqrt(max(b * b - a * c, 0.0))
        return Range(1 - (b + root) / a, min(1 - (b - root) / a, 1.0))
