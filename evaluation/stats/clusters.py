"""Rows that are not independent, such as one customer's. Whole clusters are what luck draws.

Every method here leaves out one cluster at a time (the jackknife), and widens a variance for independent rows to
match. None ever narrows one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from .confusion import Confusion

# Sums at many cut-offs are kept for batches of whole clusters, which are as independent as the clusters are.
MOST_BATCHES = 1000
_CHECKPOINTS = 256
_DIGITS = 7  # of a widening, so that the order in which rows were summed does not show
_STUDENT = (((1, 1), 4), ((5, 16, 3), 96), ((3, 19, 17, -15), 384), ((79, 776, 1482, -1920, -945), 92160))

# A ratio of a list's cells, which come along the first axis in Confusion's order.
Figure = Callable[[NDArray[Any]], NDArray[Any]]


def sums_by(clusters: Ints, amounts: Floats | None, count: int = 0) -> Floats:
    return np.bincount(clusters, amounts, count).astype(np.float64, copy=False)


def effective_clusters(sizes: Floats) -> float:
    """Kish's number: how many clusters of one size would carry as much information."""
    squares = float(sizes @ sizes)
    return round(float(sizes.sum()) ** 2 / squares, _DIGITS) if squares else 0.0


def jackknife_variance(changes: Floats) -> float:
    """From how far a figure moves when each cluster in turn is left out."""
    return float(changes.var()) * (len(changes) - 1) if len(changes) else 0.0


def changes_in_mean(sums: Floats, sizes: Floats) -> Floats:
    """How far each cluster moves a mean. `sums` are what each adds to it, and `sizes` what each weighs."""
    shares = sizes / sizes.sum()
    changes: Floats = np.divide(sums - shares * sums.sum(), 1 - shares, out=np.zeros(len(sums)), where=shares < 1)
    return changes


def for_few(clusters: float, tail: float = 0.025) -> float:
    """The factor on a variance that makes a normal range or test as wide as Student's.

    By Cornish and Fisher's series, as loading SciPy would take longer than judging a million rows.
    """
    square, freedom = NormalDist().inv_cdf(tail) ** 2, max(clusters - 1, 1)
    terms = (float(np.polyval(powers, square)) / divisor for powers, divisor in _STUDENT)
    return (1 + sum(term / freedom**power for power, term in enumerate(terms, 1))) ** 2


def widened(independent: float, clustered: float) -> float:
    return independent * max(round(clustered / independent, _DIGITS), 1.0) if independent > 0 else clustered


@dataclass(frozen=True, eq=False)
class Parts:
    """One class's amounts, each within one cluster and at one score: rows in memory, and sums of rows in an engine."""

    clusters: Ints
    scores: Floats
    amounts: Floats | None = None  # 1 each if None

    @cached_property
    def _rising(self) -> tuple[Ints, Floats, Floats]:
        if self.amounts is None:
            order = np.argsort(self.scores)
            return self.clusters[order], self.scores[order], np.ones(len(order))
        order = np.argsort(self.amounts)  # a fixed order of summing, whatever the order of the rows
        order = order[np.argsort(self.scores[order], kind="stable")]
        return self.clusters[order], self.scores[order], self.amounts[order]

    def only(self, chosen: Bools) -> "Parts":
        return Parts(self.clusters[chosen], self.scores[chosen], None if self.amounts is None else self.amounts[chosen])

    def by_cluster(self, count: int) -> Floats:
        return sums_by(self.clusters, self.amounts, count)

    def sums(self, factors: Floats, thresholds: Floats, lower_is_likelier: bool, count: int) -> Floats:
        """Each cluster's sum of amount × factor, given a factor for each level of a counts table and its score."""
        clusters, scores, amounts = self._rising
        if not lower_is_likelier:
            factors, thresholds = factors[::-1], thresholds[::-1]
        inner = thresholds[:-1] if lower_is_likelier else thresholds[1:]
        cuts = np.searchsorted(scores, inner, "right" if lower_is_likelier else "left")
        return sums_by(clusters, amounts * np.repeat(factors, np.diff(cuts, prepend=0, append=len(scores))), count)

    @cached_property
    def _checkpoints(self) -> tuple[int, Floats]:
        """The running totals of each batch after every so many parts."""
        clusters, _, amounts = self._rising
        stride = len(clusters) // _CHECKPOINTS + 1
        cells = (np.arange(len(clusters)) // stride + 1) * MOST_BATCHES + clusters % MOST_BATCHES
        spans = np.bincount(cells, amounts, (_CHECKPOINTS + 1) * MOST_BATCHES).reshape(-1, MOST_BATCHES)
        return stride, spans.cumsum(axis=0, dtype=np.float64)

    def split_at(self, threshold: float | None, lower_is_likelier: bool) -> tuple[Floats, Floats]:
        """Each batch's total on the list that ends at this score, and off it. None lists nobody."""
        (clusters, scores, amounts), (stride, running) = self._rising, self._checkpoints
        if threshold is None:
            return running[0], running[-1]
        end = int(np.searchsorted(scores, threshold, "right" if lower_is_likelier else "left"))
        since = slice(end - end % stride, end)
        below = running[end // stride] + np.bincount(clusters[since] % MOST_BATCHES, amounts[since], MOST_BATCHES)
        above = running[-1] - below
        above[np.abs(above) <= 1e-12 * np.abs(below)] = 0.0
        return (below, above) if lower_is_likelier else (above, below)


@dataclass(frozen=True, eq=False)
class Clusters:
    """A counts table's weight, cluster by cluster. Two tables from one file number their clusters alike."""

    cases: Parts
    others: Parts
    count: int  # above every cluster's number
    known_effective: tuple[float, float] | None = None  # where the parts are only those of batches

    @classmethod
    def of(cls, clusters: Ints, is_case: Bools, scores: Floats, weights: Floats | None) -> "Clusters":
        rows = Parts(clusters, scores, weights)
        return cls(rows.only(is_case), rows.only(~is_case), int(clusters.max()) + 1)

    @cached_property
    def _weights(self) -> Floats:
        return np.array([self.cases.by_cluster(self.count), self.others.by_cluster(self.count)])

    @cached_property
    def totals(self) -> Floats:
        """Each class's weight in the file."""
        return np.array(
            [
                len(each.scores) if each.amounts is None else np.sort(each.amounts).sum()
                for each in (self.cases, self.others)
            ],
            np.float64,
        )

    @cached_property
    def shares(self) -> Floats:
        """Each cluster's share of the cases, and of the others."""
        return self._weights / np.where(self.totals > 0, self.totals, 1)[:, None]

    @cached_property
    def present(self) -> Ints:
        return np.flatnonzero(self.shares.any(axis=0))

    @cached_property
    def batches(self) -> Ints:
        """Those that hold any rows."""
        return np.flatnonzero(np.bincount(self.present % MOST_BATCHES))

    @cached_property
    def effective(self) -> tuple[float, float]:
        """The effective clusters of cases, and of others."""
        return self.known_effective or (effective_clusters(self.shares[0]), effective_clusters(self.shares[1]))


@dataclass(frozen=True)
class ClusteredSquares(Confusion):
    """The squared weights in some cells, which are all that a range needs of independent rows, and their clusters."""

    by_batch: Floats = field(compare=False)  # the cells' weight
    most_alike: float = math.inf  # the factor on a variance if each cluster's rows were copies, where batches hide it

    def for_figure(self, figure: Figure, part: Ints, rest: Ints, tail: float = 0.025) -> Confusion:
        """The squares of independent rows that would leave a figure as uncertain. It sets `part` against `rest`."""
        squares = np.array([self.found, self.false_alarms, self.missed, self.left_alone])
        cells, sides = self.by_batch.sum(axis=1), (self.by_batch[part].sum(axis=0), self.by_batch[rest].sum(axis=0))
        sizes, of_rows = sides[0] + sides[1], squares[part].sum() + squares[rest].sum()
        if of_rows <= 0:
            return Confusion(*squares.tolist())
        if_copies = min(float(sizes @ sizes) / of_rows, self.most_alike)
        with np.errstate(all="ignore"):  # a side may be empty, or all in one cluster
            slopes = figure(cells[:, None] + 1e-20j * np.diag(cells)).imag / 1e-20 / np.where(cells > 0, cells, 1)
            seen = jackknife_variance(figure(cells[:, None] - self.by_batch)) / (squares @ slopes**2)
        factor = if_copies
        if np.isfinite(seen):
            factor = min(seen * for_few(effective_clusters(sizes), tail), max(seen, if_copies))
            # A side that few clusters reach cannot show how alike a cluster's rows are.
            factor += max(if_copies - factor, 0) * math.exp(-min(map(effective_clusters, sides)))
        return Confusion(*(squares * max(round(float(factor), _DIGITS), 1.0)).tolist())
