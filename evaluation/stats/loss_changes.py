"""Whether a loss has grown, from its totals by period."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from .clusters import effective_clusters, for_few, sums_by
from .decline import Change
from .losses import Sampling
from .ranges import Range, around, wilson
from .score_bands import BATCHES

FEWEST_UNITS = 20
_GROWTH = 0.15  # the least that matters
_LEAD_LOST = 0.2  # or this share of the lead over no model, where a loss has little room to grow
_FEWEST_DAYS = 10  # to show how alike one day's rows are


@dataclass(frozen=True, eq=False)
class LossTotals:
    sums: Floats  # of w, w × loss, w², w² × loss, w² × loss², and w × the size of what is predicted
    by_cluster: Floats  # of w and of w × loss, for each batch; empty if units are independent
    by_day: Floats  # the same, since one day's units share its shocks
    allowed_for: float | None = None  # in a summary, which has no batches: the widening that its size allows for

    @classmethod
    def of_summary(cls, mean: float, spread: float, units: float, size: float, widening: float) -> Self:
        """As if from so many independent units."""
        squared = mean**2 + spread**2 * max(units - 1, 0) / units
        return cls(units * np.array([1, mean, 1, mean, squared, size]), np.zeros((2, 0)), np.zeros((2, 0)), widening)

    @classmethod
    def by_period(
        cls, periods: Ints, days: Ints | None, losses: Floats, sampling: Sampling, sizes: Floats | None = None
    ) -> dict[int, Self]:
        count, weights, squares = int(periods.max()) + 1, sampling.weights, sampling.squares
        periods = periods.astype(np.int64)
        weighted, twice = (losses if each is None else losses * each for each in (weights, squares))
        sized = weights if sizes is None else sizes if weights is None else sizes * weights
        sums = np.array(
            [sums_by(periods, part, count) for part in (weights, weighted, squares, twice, twice * losses, sized)]
        )

        def batched(codes: Ints | None) -> Floats:
            if codes is None:
                return np.zeros((2, count, 0))
            cells = periods * BATCHES + codes % BATCHES
            return np.reshape([sums_by(cells, part, count * BATCHES) for part in (weights, weighted)], (2, count, -1))

        by_cluster, by_day = batched(sampling.clusters), batched(days)
        return {
            code: cls(sums[:, code], by_cluster[:, code], by_day[:, code]) for code in range(count) if sums[0, code]
        }

    def __add__(self, other: Self) -> Self:
        return type(self)(self.sums + other.sums, self.by_cluster + other.by_cluster, self.by_day + other.by_day)

    @property
    def total(self) -> float:
        return float(self.sums[0])

    @property
    def mean(self) -> float:
        return float(self.sums[1] / self.sums[0])

    @property
    def size(self) -> float:
        return float(self.sums[5] / self.sums[0])

    @property
    def widening(self) -> float:
        return _widening([(self, 1)], 0.025)

    @property
    def effective_rows(self) -> float:
        return float(self.sums[0] ** 2 / self.sums[2])

    @property
    def spread(self) -> float:
        return math.sqrt(self.variance * self.effective_rows)

    def summary(self, least_widening: float) -> Self:
        widening = max(_widening([(self, 1)], 0.001), least_widening)
        return self.of_summary(self.mean, self.spread, max(self.effective_rows / widening, 1), self.size, widening)

    @property
    def can_be_judged(self) -> bool:
        return self.effective_rows >= FEWEST_UNITS - 1e-9

    @property
    def variance(self) -> float:
        """Of the mean, if units are independent."""
        weight, _, squares, once, twice, _ = self.sums.tolist()
        spread = max(twice - 2 * self.mean * once + self.mean**2 * squares, 0.0) / weight**2
        return float(spread * self.effective_rows / max(self.effective_rows - 1, 1))

    def range(self, is_a_count: bool) -> Range | None:
        widening = self.widening
        if is_a_count:
            return wilson(min(self.mean, 1.0), self.effective_rows / widening)
        if self.effective_rows < 2 or not self.variance:
            return None
        low, high = around(self.mean, self.variance * widening * for_few(self.effective_rows))
        return Range(max(low, 0.0), high)


def _widening(sides: list[tuple[LossTotals, int]], tail: float) -> float:
    """The factor, never under 1, by which clusters or days widen the variance of a sum of signed means."""
    independent, factors = sum(side.variance for side, _ in sides), [1.0]
    for kind, fewest in (("by_cluster", 1), ("by_day", _FEWEST_DAYS)):
        parts = [(getattr(side, kind), side, sign) for side, sign in sides]
        counts = [effective_clusters(sums[0]) for sums, _, _ in parts]
        if not independent or max(counts) < fewest:
            continue
        if kind == "by_day":  # a side with few days is taken to vary as the other does
            parts, counts = [parts[int(np.argmax(counts))]], [max(counts)]
        gaps = np.sum([sign * (sums[1] - side.mean * sums[0]) / side.total for sums, side, sign in parts], axis=0)
        seen = float(gaps @ gaps) * min(counts) / max(min(counts) - 1, 1) * for_few(min(counts), tail)
        factors.append(seen / (sum(side.variance for _, side, _ in parts) or math.inf))
    return max(factors)


def change_in_loss(before: LossTotals, now: LossTotals, room: float = math.inf) -> Change:
    """Welch's test, or the pooled one if that is the stricter. `room` is how far the loss is below that of no model.

    A loss that has grown only in step with the size of what is predicted is no worse.
    """
    if before.allowed_for is not None:  # a period may have too few days to show what the approved file did
        now = now.summary(before.allowed_for)
    if not (before.can_be_judged and now.can_be_judged):
        return Change()
    both, smaller = before + now, min(before.effective_rows, now.effective_rows)
    pooled = both.variance * both.effective_rows * (1 / before.effective_rows + 1 / now.effective_rows)
    variance = max(before.variance + now.variance, pooled) * _widening([(before, -1), (now, 1)], 0.001)
    if variance <= 1e-24 * both.mean**2 or not variance:
        return Change()
    due = before.mean * max(now.size / before.size if before.size else 1.0, 1.0)
    least = max(min(_GROWTH * due, _LEAD_LOST * room), _GROWTH / 3 * due, 1e-12 * both.mean)
    return Change(
        (now.mean - before.mean) / math.sqrt(variance * for_few(smaller, 0.001)), float((now.mean - due) / least)
    )
