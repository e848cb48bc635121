"""The counts table, from which every yes/no figure derives.

A *position* is how many distinct scores are on the list: 0 lists nobody and `levels` lists everybody.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Bools, Floats, Ints
from .clusters import MOST_BATCHES, ClusteredSquares, Clusters, for_few, jackknife_variance, widened
from .confusion import Confusion
from .runs import run_edges

# Weighted sums carry rounding error, which must not push a list just past its limit.
_SLACK = 1 + 1e-12


def positions_among(scores: Floats, thresholds: Floats, lower_is_likelier: bool) -> Ints:
    """Count the scores, given likeliest first, that are each threshold or likelier."""
    if lower_is_likelier:
        return np.searchsorted(scores, thresholds, side="right")
    return len(scores) - np.searchsorted(scores[::-1], thresholds, side="left")


def running_total(values: Floats | Ints) -> Floats:
    """Cumulative sums with a leading zero, so that they are indexed by position."""
    totals = np.zeros(len(values) + 1)
    np.cumsum(values, out=totals[1:])
    return totals


def squared(amounts: Floats, repeats: Floats | None) -> Floats:
    """The sum of squares over each entry's rows, where an amount is shared among `repeats` of them."""
    return amounts**2 if repeats is None else amounts * (amounts / repeats)


@dataclass(frozen=True, eq=False)
class Running:
    """One class's running totals at each position. Without weights, all three are the same array."""

    weight: Floats
    rows: Floats
    squares: Floats  # of the weights, which ranges need

    @property
    def total(self) -> float:
        return float(self.weight[-1])

    @property
    def row_count(self) -> int:
        return int(self.rows[-1])

    @property
    def effective_rows(self) -> float:
        """Kish's effective sample size: how many unweighted rows carry as much information."""
        return self.total**2 / float(self.squares[-1]) if self.total else 0.0

    @property
    def row_weight(self) -> float:
        """What one effective row weighs."""
        return float(self.squares[-1]) / self.total if self.total else 0.0

    @property
    def steps(self) -> Floats:
        """The weight at each distinct score."""
        return np.diff(self.weight)

    def at(self, positions: Ints) -> "Running":
        return Running(self.weight[positions], self.rows[positions], self.squares[positions])

    def scaled(self, factor: float) -> "Running":
        return self if factor == 1 else Running(self.weight * factor, self.rows, self.squares * factor**2)


@dataclass(frozen=True, eq=False)
class Counts:
    scores: Floats  # distinct, likeliest first
    cases: Running
    others: Running
    lower_is_likelier: bool = False
    clusters: Clusters | None = None  # if the rows are not independent

    @property
    def levels(self) -> int:
        return len(self.scores)

    @cached_property
    def listed(self) -> Floats:
        return self.cases.weight + self.others.weight

    def listed_at(self, at: int | slice | Ints) -> Any:
        """`listed[at]`, without making it all: for each of many long models, that is a fifth of their memory."""
        return self.cases.weight[at] + self.others.weight[at]

    def level_sizes(self, block: slice) -> Floats:
        listed: Floats = self.listed_at(slice(block.start, block.stop + 1))
        return np.diff(listed)

    @property
    def total(self) -> float:
        return self.cases.total + self.others.total

    @property
    def row_count(self) -> int:
        return self.cases.row_count + self.others.row_count

    @property
    def base_rate(self) -> float:
        return self.cases.total / self.total

    @property
    def has_both_classes(self) -> bool:
        return self.cases.total > 0 and self.others.total > 0

    @property
    def effective_units(self) -> tuple[float, float]:
        """How many independent cases and others there are, in effect: rows, or else clusters."""
        return self.clusters.effective if self.clusters else (self.cases.effective_rows, self.others.effective_rows)

    @property
    def rarer_rows(self) -> float:
        """The effective units of the smaller class, rounded so that scaling cannot push them under a limit."""
        return round(min(self.effective_units), 6)

    @property
    def score_range(self) -> tuple[float, float]:
        first, last = float(self.scores[0]), float(self.scores[-1])
        return min(first, last), max(first, last)

    def rows_listed(self, position: int) -> int:
        """Count the file's rows on a list, whatever they weigh."""
        return int(self.cases.rows[position] + self.others.rows[position])

    def confusion(self, position: int) -> Confusion:
        return self._cells(self.cases.weight, self.others.weight, position)

    def squared_weights(self, position: int, start: int = 0) -> Confusion:
        """What ranges need to know of a list's cells. The rows before `start` count as off the list."""
        squares = self._cells(self.cases.squares, self.others.squares, position, start)
        if self.clusters is None:
            return squares
        by_batch, most_alike = self.cells_by_batch(position), math.inf
        if start:
            before = self.cells_by_batch(start)[:2]
            by_batch = by_batch + np.concatenate((-before, before))
            by_batch[:2][by_batch[:2] <= 1e-12 * before] = 0.0
        if self.clusters.count > MOST_BATCHES or self.clusters.known_effective:
            classes = zip((self.cases, self.others), self.effective_units, strict=True)
            most_alike = max(group.effective_rows / units for group, units in classes if units)
        return ClusteredSquares(**vars(squares), by_batch=by_batch, most_alike=most_alike)

    def cells_by_batch(self, position: int) -> Floats:
        """The four cells, in Confusion's order, for each batch of clusters."""
        assert self.clusters is not None
        clusters, threshold = self.clusters, self.threshold(position)
        sides = np.array(
            [each.split_at(threshold, self.lower_is_likelier) for each in (clusters.cases, clusters.others)]
        )
        cells: Floats = (sides[..., clusters.batches] * self._scales[:, None, None]).swapaxes(0, 1).reshape(4, -1)
        return cells

    @cached_property
    def _scales(self) -> Floats:
        """What the file's weights were multiplied by in each class."""
        assert self.clusters is not None
        in_file = self.clusters.totals
        return np.asarray([self.cases.total, self.others.total] / np.where(in_file > 0, in_file, 1))

    def sums_by_cluster(self, of_cases: Floats, of_others: Floats) -> Floats:
        """Each cluster's sum of weight × value over its cases, and over its others, given the values at each level."""
        assert self.clusters is not None
        classes = (self.clusters.cases, of_cases), (self.clusters.others, of_others)
        sums = [each.sums(values, self.scores, self.lower_is_likelier, self.clusters.count) for each, values in classes]
        return np.array(sums)[:, self.clusters.present] * self._scales[:, None]

    def allowing_for(self, independent: float, changes: Floats) -> float:
        """Widen a variance to that of a figure which moves by `changes` as each cluster is left out."""
        return widened(independent, jackknife_variance(changes) * for_few(self.rarer_rows))

    @staticmethod
    def _cells(cases: Floats, others: Floats, position: int, start: int = 0) -> Confusion:
        found, false_alarms = float(cases[position] - cases[start]), float(others[position] - others[start])
        return Confusion(found, false_alarms, float(cases[-1]) - found, float(others[-1]) - false_alarms)

    def positions_of(self, thresholds: Floats) -> Ints:
        """The lists that hold every row scoring each threshold or likelier."""
        return positions_among(self.scores, thresholds, self.lower_is_likelier)

    def band_ends(self, edges: Floats) -> Ints:
        """The positions that bound one band more than there are edges. Each edge is the last score of a band."""
        return np.concatenate(([0], self.positions_of(edges), [self.levels]))

    def position_of(self, threshold: float | None) -> int:
        """The inverse of `threshold`, for which None lists nobody."""
        return 0 if threshold is None else int(self.positions_of(np.array([threshold]))[0])

    def positions_within(self, lengths: Floats) -> Ints:
        """The longest lists that fit in each length without splitting a tie."""
        if "listed" in vars(self) or 1000 * len(lengths) >= self.levels:
            return np.searchsorted(self.listed, lengths * _SLACK, side="right") - 1
        every = range(self.levels + 1)
        return np.array([bisect_right(every, each, key=self.listed_at) - 1 for each in lengths * _SLACK], np.int64)

    def position_within(self, length: float) -> int:
        return int(self.positions_within(np.array([length]))[0])

    def position_nearest(self, length: float) -> int:
        """The list closest to `length` that is not empty."""
        shorter = self.position_within(length)
        longer = min(shorter + 1, self.levels)
        closer = shorter if length - self.listed_at(shorter) <= self.listed_at(longer) - length else longer
        return max(closer, 1)

    def threshold(self, position: int) -> float | None:
        return float(self.scores[position - 1]) if position else None

    def pro_rata(self, running: Floats, lengths: Floats) -> Floats:
        """A running total at lists of exactly these lengths, sharing ties and part rows."""
        below = np.minimum(self.positions_within(lengths), self.levels - 1)
        gap = self.listed_at(below + 1) - self.listed_at(below)
        part = np.divide(lengths - self.listed_at(below), gap, out=np.ones(len(below)), where=gap > 0)
        shared: Floats = running[below] + np.clip(part, 0, 1) * (running[below + 1] - running[below])
        return shared

    def found_within(self, length: float) -> float:
        return float(self.pro_rata(self.cases.weight, np.array([length]))[0])

    @cached_property
    def corners(self) -> "Counts":
        """The same ROC curve in fewer points: neighbouring scores that no case has are merged."""
        if self.cases.row_count * 10 > self.levels:
            return self  # too few would merge to be worth a copy
        has_cases = self.cases.rows[1:] != self.cases.rows[:-1]
        ends = np.flatnonzero(np.append(has_cases[:-1] | has_cases[1:], True))
        at = np.append(0, ends + 1)
        return Counts(self.scores[ends], self.cases.at(at), self.others.at(at), self.lower_is_likelier, self.clusters)

    def scaled(self, case_factor: float, other_factor: float) -> Self:
        return replace(self, cases=self.cases.scaled(case_factor), others=self.others.scaled(other_factor))


def count(
    is_case: Bools,
    scores: Floats,
    weights: Floats | None = None,
    *,
    lower_is_likelier: bool = False,
    clusters: Ints | None = None,
    repeats: Floats | None = None,
) -> Counts:
    """Sort once into running totals. Needs at least one row whose weight is above zero.

    With `repeats`, an entry stands for that many identical rows, and its weight is theirs together.
    """
    sign = 1.0 if lower_is_likelier else -1.0
    keys = scores * sign
    distinct, cases, others = (
        _count_rows(is_case, keys) if weights is None else _count_weights(is_case, keys, weights, repeats)
    )
    distinct *= sign
    distinct += 0.0  # turns -0.0 into 0.0
    by_cluster = None if clusters is None else Clusters.of(clusters, is_case, scores, weights)
    return Counts(distinct, cases, others, lower_is_likelier, by_cluster)


def _count_rows(is_case: Bools, keys: Floats) -> tuple[Floats, Running, Running]:
    # Sorting values is several times faster than argsort, and the cases can be found again by their score.
    case_keys = np.sort(keys.compress(is_case))
    keys.sort()
    edges = run_edges(keys) if (keys[1:] == keys[:-1]).any() else None
    distinct = keys if edges is None else keys[edges[:-1]]
    # The running total stays level from the position where one case joins the list to where the next does.
    stretches = np.diff(np.searchsorted(distinct, case_keys), prepend=-1, append=len(distinct))
    cases = np.repeat(np.arange(len(case_keys) + 1.0), stretches)
    others = np.arange(len(keys) + 1.0) if edges is None else edges.astype(np.float64)
    others -= cases
    return distinct, Running(cases, cases, cases), Running(others, others, others)


def _count_weights(
    is_case: Bools, keys: Floats, weights: Floats, repeats: Floats | None
) -> tuple[Floats, Running, Running]:
    # Summing the lightest rows first fixes the order of every sum, so row order cannot change a last digit.
    order = np.argsort(weights)[np.count_nonzero(weights == 0) :]
    is_case, weights, repeats = is_case[order], weights[order], None if repeats is None else repeats[order]
    distinct, levels = np.unique(keys[order], return_inverse=True)

    def running(members: Bools) -> Running:
        own, rows = weights[members], None if repeats is None else repeats[members]
        parts = own, rows, squared(own, rows)
        return Running(*(running_total(np.bincount(levels[members], part, len(distinct))) for part in parts))

    return distinct, running(is_case), running(~is_case)
