"""How one set of rows differs from another: the groups that are far commoner, or rarer, in it.

Two pairs of sets are compared at a cut-off: the list with the rest, and the cases missed with those found.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from .clusters import MOST_BATCHES, effective_clusters, for_few
from .counts import Counts
from .ranges import two_sided_p

Side = Literal["listed", "missed"]

MOST_TRAITS = 5
MOST_CANDIDATES = 12
FEWEST_COMPARED = 20  # rows in each set
LEAST_GAP = 0.05
_LUCK = 0.001  # at one cut-off; a slider offers hundreds
_ALIKE = 0.7  # a correlation at which either trait accounts for half of the other
_RELATED, _ECHO = 0.3, 0.4  # at a lesser correlation, the part of a gap that a larger one may account for
_NEARLY_AS_LARGE = 0.75
_DEPTHS = np.array([0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9])
# The cells in each set, in Confusion's order.
_SETS: Mapping[Side, Floats] = {
    "listed": np.array([[1.0, 1, 0, 0], [0, 0, 1, 1]]),
    "missed": np.array([[0.0, 0, 1, 0], [1, 0, 0, 0]]),
}


@dataclass(frozen=True)
class Trait:
    column: str
    group: str
    share: float  # of the list, or of the cases missed
    elsewhere: float  # of the rest, or of the cases found

    @property
    def gap(self) -> float:
        return abs(self.share - self.elsewhere)


def _sums(counts: Counts, threshold: float | None, side: Side) -> Floats:
    """The weight in each of the two sets, and then its squares."""
    at = counts.position_of(threshold)
    cases, others = counts.cases, counts.others
    cells = [
        (one[at], two[at], one[-1] - one[at], two[-1] - two[at])
        for one, two in ((cases.weight, others.weight), (cases.squares, others.squares))
    ]
    sums: Floats = np.array(cells) @ _SETS[side].T
    return sums


def _by_batch(counts: Counts, threshold: float | None, side: Side) -> Floats:
    assert counts.clusters is not None
    cells = np.zeros((4, MOST_BATCHES))
    cells[:, counts.clusters.batches] = counts.cells_by_batch(counts.position_of(threshold))
    return _SETS[side] @ cells


class TwoSets:
    """Two sets of rows at one cut-off."""

    def __init__(self, whole: Counts, position: int, side: Side) -> None:
        self._whole, self._threshold, self._side = whole, whole.threshold(position), side
        self._weights, self._squares = _sums(whole, self._threshold, side)
        # Kish's number: how many unweighted rows would tell as much.
        self._rows = np.divide(self._weights**2, self._squares, out=np.zeros(2), where=self._squares > 0).round(6)
        self.fewest_rows = float(self._rows.min())

    def leading(self, columns: Mapping[str, Mapping[str, Counts]], tests: int) -> list[Trait]:
        """Give each column's largest difference that is beyond luck among so many `tests`, largest first."""
        if self.fewest_rows < FEWEST_COMPARED:
            return []
        found = [self._of_column(column, groups, _LUCK / max(tests, 1)) for column, groups in columns.items()]
        return sorted(filter(None, found), key=lambda each: -round(each.gap, 9))

    def _of_column(self, column: str, groups: Mapping[str, Counts], luck: float) -> Trait | None:
        def size(trait: Trait) -> float:
            """What a set is says more than what it is not."""
            return round(trait.gap * (1 if trait.share > trait.elsewhere else _NEARLY_AS_LARGE), 9)

        sums = {group: _sums(counts, self._threshold, self._side) for group, counts in groups.items()}
        traits = (Trait(column, group, *_shares(own[0], self._weights)) for group, own in sums.items())
        large = sorted((each for each in traits if round(each.gap, 9) >= LEAST_GAP), key=size, reverse=True)
        return next((each for each in large if self._p_value(groups[each.group], sums[each.group], luck) < luck), None)

    def _p_value(self, group: Counts, sums: Floats, luck: float) -> float:
        """The likelihood-ratio test on the effective rows, weakened by what uneven weights and clusters add."""
        shares, rows = np.array(_shares(sums[0], self._weights)), self._rows
        pooled = float(shares @ rows / rows.sum())
        seen, expected = np.outer([1, -1], shares) + np.array([[0], [1]]), np.array([[pooled], [1 - pooled]])
        statistic = 2 * float((rows * seen * np.log(np.where(seen > 0, seen, 1) / expected)).sum())

        def variance(inside: Floats) -> float:
            """Of the gap, given the part of each set's squared weights that is in the group."""
            return float(((inside * (1 - pooled) ** 2 + (1 - inside) * pooled**2) / rows).sum())

        real = variance(sums[1] / self._squares)
        if self._whole.clusters and two_sided_p(math.sqrt(max(statistic, 0))) < luck:
            sizes, inside = (_by_batch(each, self._threshold, self._side) for each in (self._whole, group))
            first, second = (inside - pooled * sizes) / self._weights[:, None]
            fewest = min(map(effective_clusters, sizes))
            real = max(real, float(((first - second) ** 2).sum()) * for_few(fewest, luck / 2) ** 0.5)
        return two_sided_p(math.sqrt(max(statistic, 0) * min(variance(shares) / real, 1)))


def _shares(inside: Floats, weights: Floats) -> list[float]:
    """Sums of weights carry rounding error, which must not spoil none or all."""
    return list(map(float, (inside / weights).round(12).clip(0, 1)))


def distinct(traits: Sequence[Trait], covariances: Callable[[Sequence[Trait]], Floats]) -> tuple[Trait, ...]:
    """Keep the first few, less any that repeats an earlier one.

    It does if it is about nearly the same rows, or nearly all the others. It also does if the two go together and
    much of its gap follows from the earlier one's, as a town's does from its region's.
    """
    if len(traits := traits[:MOST_CANDIDATES]) < 2:
        return tuple(traits)
    together, gaps = covariances(traits), np.array([each.share - each.elsewhere for each in traits])
    variances = np.maximum(together.diagonal(), 1e-150)
    closeness = (np.abs(together) / np.sqrt(np.outer(variances, variances))).round(9)
    follows = (together * (gaps / variances) / gaps[:, None]).round(9)  # of the row's gap, from the column's
    repeats = (closeness >= _ALIKE) | ((closeness >= _RELATED) & (follows >= _ECHO))
    kept: list[int] = []
    for place in range(len(traits)):
        kept += [place] * (not repeats[place, kept].any())
    return tuple(traits[place] for place in kept[:MOST_TRAITS])


def covariances_of(patterns: Ints, weights: Floats, traits: int) -> Floats:
    """Relate traits, given the weight of each pattern of them: a whole number with a bit for each trait."""
    flags = (patterns[:, None] >> np.arange(traits)) & 1
    centred = flags - weights @ flags / weights.sum()
    covariances: Floats = (centred.T * weights) @ centred / weights.sum()
    return covariances


def depths_of(whole: Counts, scores: Floats) -> Ints:
    """Give each row the first of some usual lists that holds it."""
    return np.searchsorted(whole.positions_within(_DEPTHS * whole.total), whole.positions_of(scores))


def promise(codes: Ints, is_wanted: Bools, depths: Ints, is_case: Bools, weights: Floats) -> float:
    """From a sample, the largest gap beyond luck that a column's wanted groups show at any usual list."""
    groups, steps, best = len(is_wanted), len(_DEPTHS) + 1, -1.0
    for among in (slice(None), is_case):
        cells, own = (depths * groups + codes)[among], weights[among]
        running = np.bincount(cells, own, steps * groups).reshape(steps, groups).cumsum(axis=0)
        squares = np.bincount(depths[among], own**2, steps).cumsum()
        sets, set_squares = (np.array([each[:-1], each[-1] - each[:-1]]) for each in (running, squares))
        totals = sets.sum(axis=2)
        is_usable = ((totals > 0) & (set_squares > 0)).all(axis=0)
        if is_usable.any():
            shares = sets[:, is_usable] / totals[:, is_usable, None]
            usual = running[-1] / running[-1].sum()
            error = np.sqrt(
                np.outer((set_squares[:, is_usable] / totals[:, is_usable] ** 2).sum(0), (usual - usual**2).clip(0))
            )
            gaps = (np.abs(shares[0] - shares[1]) - 3 * error)[:, is_wanted & (usual > 0)]
            best = max(best, float(gaps.max(initial=-1.0)))
    return best
