"""The centre, spread and shape of one column."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .tally import Tally, tally_of


@dataclass(frozen=True)
class Summary:
    """A column's statistics. `variance` and `std` divide by n; skewness and excess kurtosis are sample-adjusted."""

    count: int
    distinct: int
    mode: float | None  # the smallest of the commonest values; None when several values appear once each
    mode_count: int
    mean: float
    min: float
    q1: float
    median: float
    q3: float
    max: float
    variance: float
    skewness: float | None
    kurtosis: float | None

    @property
    def range(self) -> float:
        return self.max - self.min

    @property
    def std(self) -> float:
        return math.sqrt(self.variance)

    @property
    def sample_variance(self) -> float | None:
        return self.variance * self.count / (self.count - 1) if self.count > 1 else None

    @property
    def sample_std(self) -> float | None:
        return None if self.sample_variance is None else math.sqrt(self.sample_variance)


def mean_and_variance(tally: Tally) -> tuple[float, float]:
    values, counts = tally.values, tally.counts
    # The mean of equal values can be off by a last digit, which would give a constant a spread.
    mean = float((values * counts).sum() / tally.filled if len(values) > 1 else values[0])
    return mean, float((np.square(values - mean) * counts).sum() / tally.filled)


def summarise(column: Tally | Floats) -> Summary | None:
    """Work out a column's statistics, or None if every value is blank."""
    tally = column if isinstance(column, Tally) else tally_of(column)
    if not tally.filled:
        return None
    values, counts, commonest = tally.values, tally.counts, int(tally.counts.argmax())
    mean, variance = mean_and_variance(tally)
    skewness, kurtosis = _shape((values - mean) / math.sqrt(variance), tally) if variance else (None, None)
    return Summary(
        count=tally.filled,
        distinct=len(values),
        mode=float(values[commonest]) if counts[commonest] > 1 or len(values) == 1 else None,
        mode_count=int(counts[commonest]),
        mean=mean,
        min=float(values[0]),
        q1=tally.quantile(0.25),
        median=tally.quantile(0.5),
        q3=tally.quantile(0.75),
        max=float(values[-1]),
        variance=variance,
        skewness=skewness,
        kurtosis=kurtosis,
    )


def _shape(standard: Floats, tally: Tally) -> tuple[float | None, float | None]:
    n, cubes = tally.filled, np.square(standard) * standard * tally.counts
    third, fourth = float(cubes.sum() / n), float((cubes * standard).sum() / n)
    skewness = third * math.sqrt(n * (n - 1)) / (n - 2) if n > 2 else None
    kurtosis = ((n + 1) * (fourth - 3) + 6) * (n - 1) / ((n - 2) * (n - 3)) if n > 3 else None
    return skewness, kurtosis
