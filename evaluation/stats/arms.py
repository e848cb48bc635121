"""The totals of a trial's arms at each score, for a yes or a no and for amounts alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from .counts import Counts, positions_among, running_total, squared


@dataclass(frozen=True, eq=False)
class Sums:
    """Sums over some rows, with weights w and outcomes y. They are numbers, or arrays of one shape."""

    rows: Any
    weight: Any  # Σ w
    total: Any  # Σ w y
    squares: Any  # Σ w²
    cross: Any  # Σ w² y
    second: Any  # Σ w² y²

    def each(self, change: Callable[..., Any], *others: "Sums") -> "Sums":
        return Sums(*(change(*(getattr(sums, part.name) for sums in (self, *others))) for part in fields(self)))

    def __getitem__(self, index: Any) -> "Sums":
        return self.each(lambda part: part[index])

    def __add__(self, other: "Sums") -> "Sums":
        return self.each(np.add, other)

    def __sub__(self, other: "Sums") -> "Sums":
        return self.each(np.subtract, other)

    def summed(self) -> "Sums":
        return self.each(lambda part: float(np.sum(part)))

    def reweighted(self, factor: Floats | float) -> "Sums":
        of_squares = (part * factor**2 for part in (self.squares, self.cross, self.second))
        return Sums(self.rows, self.weight * factor, self.total * factor, *of_squares)

    @property
    def mean(self) -> Any:
        """0 where there are no rows, as are the others."""
        return ratio(self.total, self.weight)

    @property
    def variance(self) -> Any:
        """Of the mean, were the rows independent."""
        spread = self.second - 2 * self.mean * self.cross + self.mean**2 * self.squares
        return ratio(np.where(spread > 1e-13 * self.second, spread, 0.0), self.weight**2)

    @property
    def effective_rows(self) -> Any:
        return ratio(self.weight**2, self.squares)


def ratio(top: Any, bottom: Any) -> Any:
    """Divide, giving 0 where there is nothing to divide by."""
    found = np.divide(top, bottom, out=np.zeros(np.broadcast(top, bottom).shape), where=np.asarray(bottom) > 0)
    return found if found.ndim else float(found)


@dataclass(frozen=True, eq=False)
class ClusterSums:
    """Entries that each lie within one cluster, at one score. All of a trial's arms number the clusters alike."""

    clusters: Ints
    scores: Floats
    weight: Floats
    total: Floats


@dataclass(frozen=True, eq=False)
class ArmTally:
    """One arm. A *position* is how many of its distinct scores are on the list, as in `Counts`."""

    scores: Floats  # distinct, likeliest first
    running: Sums  # at each position
    lower_is_likelier: bool = False
    parts: ClusterSums | None = None  # if the rows are not independent
    skewness: float = 0.0  # of amounts

    @classmethod
    def of_nobody(cls, lower_is_likelier: bool = False) -> "ArmTally":
        return cls(np.zeros(0), Sums(*[np.zeros(1)] * 6), lower_is_likelier)

    @classmethod
    def of_counts(cls, counts: Counts, factors: tuple[float, float] = (1, 1)) -> "ArmTally":
        """For a yes or a no. The `factors` scale the weights of the cases, and of the others."""
        cases, others = counts.cases.scaled(factors[0]), counts.others.scaled(factors[1])
        rows = cases.rows + others.rows
        is_plain = cases.weight is cases.rows and others.weight is others.rows
        weight, squares = (rows, rows) if is_plain else (cases.weight + others.weight, cases.squares + others.squares)
        running, parts = Sums(rows, weight, cases.weight, squares, cases.squares, cases.squares), None
        if counts.clusters:
            both = counts.clusters.cases, counts.clusters.others
            of_cases, of_others = (
                factor * (np.ones(len(each.scores)) if each.amounts is None else each.amounts)
                for each, factor in zip(both, factors, strict=True)
            )
            parts = ClusterSums(
                np.concatenate([each.clusters for each in both]),
                np.concatenate([each.scores for each in both]),
                np.concatenate([of_cases, of_others]),
                np.concatenate([of_cases, np.zeros(len(of_others))]),
            )
        return cls(counts.scores, running, counts.lower_is_likelier, parts)

    @classmethod
    def of_amounts(
        cls,
        amounts: Floats,
        scores: Floats,
        weights: Floats | None = None,
        *,
        lower_is_likelier: bool = False,
        clusters: Ints | None = None,
        repeats: Floats | None = None,
    ) -> "ArmTally":
        """With `repeats`, an entry stands for that many identical rows, and its weight is theirs together."""
        # A fixed order of summing, so that row order cannot change a last digit.
        order = np.argsort(amounts) if weights is None else np.lexsort((weights, amounts))
        amounts, scores, sign = amounts[order], scores[order], 1.0 if lower_is_likelier else -1.0
        keys, levels = np.unique(scores * sign, return_inverse=True)
        own = np.ones(len(order)) if weights is None else weights[order]
        rows = None if repeats is None else repeats[order]
        squares = squared(own, rows)
        terms = rows, own, own * amounts, squares, squares * amounts, squares * amounts**2
        running = Sums(*(running_total(np.bincount(levels, term, len(keys))) for term in terms))
        parts = None if clusters is None else ClusterSums(clusters[order], scores, own, own * amounts)
        return cls(keys * sign + 0.0, running, lower_is_likelier, parts, _skewness(amounts, own))

    @cached_property
    def whole(self) -> Sums:
        return self.running.each(lambda part: float(part[-1]))

    @property
    def steps(self) -> Sums:
        """The sums at each distinct score."""
        return self.running.each(np.diff)

    def positions_of(self, thresholds: Floats) -> Ints:
        return positions_among(self.scores, thresholds, self.lower_is_likelier)

    def band_ends(self, edges: Floats) -> Ints:
        return np.concatenate(([0], self.positions_of(edges), [len(self.scores)]))

    def listed(self, thresholds: Floats) -> Sums:
        """The sums of the rows that score each threshold or likelier."""
        return self.running[self.positions_of(thresholds)]

    def in_bands(self, edges: Floats) -> Sums:
        """The sums of one band more than there are edges, likeliest first. Each edge is the last score of a band."""
        return self.running[self.band_ends(edges)].each(np.diff)

    def bands_of(self, scores: Floats, edges: Floats) -> Ints:
        sign = 1 if self.lower_is_likelier else -1
        return np.searchsorted(edges * sign, scores * sign)

    def as_scoring(self, scores: Floats) -> "ArmTally":
        """Give each level another score, in the same order. Those that then share one are joined."""
        ends = np.flatnonzero(np.append(np.diff(scores) != 0, True)) if len(scores) else np.arange(0)
        return replace(self, scores=scores[ends], running=self.running[np.append(0, ends + 1)])


def _skewness(amounts: Floats, weights: Floats) -> float:
    shares = ratio(weights, weights.sum())
    gaps = amounts - (shares * amounts).sum()
    gaps = ratio(gaps, np.abs(gaps).max(initial=0))  # so that cubes cannot overflow
    spread = shares * gaps * gaps
    return float(ratio((spread * gaps).sum(), spread.sum() ** 1.5))


def band_edges(tallies: Sequence[ArmTally], count: int, within: tuple[float, float] | None = None) -> Floats:
    """Cut the arms' rows into about equal bands, never through a tie. `within` is a range of their running weight."""
    start, end = within or (0.0, sum(each.whole.weight for each in tallies))
    wanted = start + (end - start) * np.arange(1, count) / count
    sign = 1.0 if tallies[0].lower_is_likelier else -1.0

    def reached(thresholds: Floats) -> NDArray[Any]:
        return np.asarray(sum(each.running.weight[each.positions_of(thresholds)] for each in tallies))

    best = np.full(len(wanted), np.inf)
    for own in (each.scores for each in tallies if len(each.scores)):
        low, high = np.zeros(len(wanted), np.int64), np.full(len(wanted), len(own))
        while (low < high).any():  # by halving, as merging the arms' scores would take a sort
            middle = np.minimum((low + high) // 2, len(own) - 1)
            is_short = reached(own[middle]) < wanted * (1 - 1e-12)
            low, high = np.where(is_short, middle + 1, low), np.where(is_short, high, middle)
        best = np.where(low < len(own), np.minimum(best, own[np.minimum(low, len(own) - 1)] * sign), best)
    edges: Floats = np.unique(best[np.isfinite(best)]) * sign + 0.0
    # A large tie at the end would take every edge, so it also gets a band of its own.
    if len(edges) and reached(edges[-1:])[0] >= end * (1 - 1e-12):
        edges = np.unique(np.append(edges[:-1], score_before(tallies, float(edges[-1]))) * sign) * sign + 0.0
        edges = edges[reached(edges) > start]
    return edges


def score_before(tallies: Sequence[ArmTally], score: float) -> Floats:
    """The next likelier score that any arm has, if there is one."""
    sign = 1.0 if tallies[0].lower_is_likelier else -1.0
    just_before = np.array([np.nextafter(score, -sign * np.inf)])
    found = [each.scores[at - 1] for each in tallies if (at := each.positions_of(just_before)[0])]
    return np.array([max(found, key=lambda each: each * sign)] if found else [])
