"""Whether a trial's arms look as if lots were drawn. Balance cannot prove it, but imbalance disproves it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from .arms import ArmTally, band_edges, ratio, score_before
from .clusters import sums_by
from .ranges import two_sided_p

ALARMS = 0.005  # for each of the four checks of a trial
_FEWEST_EXPECTED = 5
_BANDS_TESTED, _MOST_BANDS, _ROWS_IN_A_BAND, _FEWEST_IN_A_BAND = 10, 20, 20, 3
_ALARMS_IN_A_BAND = 0.001


@dataclass(frozen=True, eq=False)
class Allocation:
    """Entries that each lie within one arm, of two. Lots were drawn within each of the `strata`, if at all."""

    is_treated: Bools
    weight: Floats
    squares: Floats  # of the weights
    clusters: Ints | None = None
    strata: Ints | None = None

    def p_value(self, groups: Ints, is_ordered: bool = False) -> float:
        """Test whether any group holds more of one arm than luck explains, or ordered groups show a trend."""
        if not len(groups):
            return 1.0
        strata = np.zeros(len(groups), np.int64) if self.strata is None else self.strata
        shape = int(strata.max()) + 1, int(groups.max()) + 1
        cells = strata * shape[1] + groups
        weight, squares, treated = (
            sums_by(cells, part, math.prod(shape)).reshape(shape)
            for part in (self.weight, self.squares, self.weight * self.is_treated)
        )
        sizes, whole = weight.sum(axis=0), weight.sum(axis=1)
        shares = ratio(treated.sum(axis=1), whole)
        rarer = ratio((np.minimum(shares, 1 - shares) @ weight) * sizes, squares.sum(axis=0))
        is_tested = (rarer >= _FEWEST_EXPECTED) & (rarer.sum() - rarer >= _FEWEST_EXPECTED)
        singles = list(np.eye(shape[1])[is_tested][: 1 if np.count_nonzero(sizes) == 2 else None])
        has_trend = is_ordered and np.count_nonzero(sizes) > 2 and rarer.sum() >= _FEWEST_EXPECTED
        step = ratio(squares.sum(), whole.sum()) / 2  # counts are whole, and a normal curve is not

        def test(values: Floats, step: float) -> float:
            centred = values - ratio(weight @ values, whole)[:, None]
            gap = float(((treated - shares[:, None] * weight) * centred).sum())
            variance = float((shares * (1 - shares)) @ (squares * centred**2).sum(axis=1))
            if self.clusters is not None:
                own = sums_by(self.clusters, self.weight * (self.is_treated - shares[strata]) * centred.ravel()[cells])
                variance = max(variance, float(own @ own))
            return two_sided_p(max(abs(gap) - step, 0) / math.sqrt(variance)) if variance > 0 else 1.0

        found = [min(test(each, step) for each in singles) * len(singles)] if singles else []
        found += [test((sizes.cumsum() - sizes / 2) / sizes.sum(), 0)] if has_trend else []
        return min(min(found) * len(found), 1.0) if found else 1.0


def p_value_by_score(treated: ArmTally, control: ArmTally) -> float:
    """Test whether the share treated varies with the score."""
    both = treated, control
    edges = band_edges(both, _BANDS_TESTED)
    sums = [each.in_bands(edges) for each in both]
    if treated.parts is None or control.parts is None:
        bands = np.tile(np.arange(len(edges) + 1), 2)
        weight, squares = (np.concatenate([getattr(each, part) for each in sums]) for part in ("weight", "squares"))
        return Allocation(np.repeat([True, False], len(edges) + 1), weight, squares).p_value(bands, True)
    parts, bands_of, weights, squared = (treated.parts, control.parts), [], [], []
    for tally, own, exact in zip(both, parts, sums, strict=True):
        bands_of.append(at := tally.bands_of(own.scores, edges))
        # An engine's parts span several scores, so they are made to add up to each band's exact totals.
        weights.append(own.weight * ratio(exact.weight, sums_by(at, own.weight, len(edges) + 1))[at])
        squared.append(weights[-1] * ratio(exact.squares, exact.weight)[at])
    is_treated = np.repeat([True, False], [len(each) for each in bands_of])
    clusters = np.concatenate([each.clusters for each in parts])
    allocation = Allocation(is_treated, np.concatenate(weights), np.concatenate(squared), clusters)
    return allocation.p_value(np.concatenate(bands_of), True)


@dataclass(frozen=True, eq=False)
class Strata:
    """Bands of score, and those among them in which an arm can be compared with the control."""

    edges: Floats
    kept: tuple[int, ...]


def comparable_bands(treated: ArmTally, control: ArmTally) -> Strata:
    """Find the bands that hold both arms, and within which the score no longer tells them apart."""
    both, sign = (treated, control), 1.0 if treated.lower_is_likelier else -1.0
    first, last = max(each.scores[0] * sign for each in both), min(each.scores[-1] * sign for each in both)
    if first > last:
        return Strata(np.zeros(0), ())
    before, end = score_before(both, first * sign), np.array([last * sign])
    start, stop = (sum(float(each.listed(edge).weight.sum()) for each in both) for edge in (before, end))
    rows = min(float(each.listed(end).rows.sum() - each.listed(before).rows.sum()) for each in both)
    inner = band_edges(both, int(np.clip(rows // _ROWS_IN_A_BAND, 1, _MOST_BANDS)), (start, stop))
    edges = np.unique(np.concatenate((before, inner, end)) * sign) * sign + 0.0
    fewest = np.minimum(*(each.in_bands(edges).rows for each in both))
    kept = [
        band
        for band in np.flatnonzero(fewest >= _FEWEST_IN_A_BAND).tolist()
        if _p_value_within(both, edges, band) >= _ALARMS_IN_A_BAND
    ]
    return Strata(edges, tuple(kept))


def _p_value_within(both: Sequence[ArmTally], edges: Floats, band: int) -> float:
    parts = []
    for each in both:
        start, end = each.band_ends(edges)[band : band + 2]
        running = each.running[start : end + 1] - each.running[start]
        parts.append(ArmTally(each.scores[start:end], running, each.lower_is_likelier))
    return p_value_by_score(*parts)


def p_value_of_split(control: float, rows: float, share: float) -> float:
    """Test a count of controls among independent rows against the share that was meant."""
    return two_sided_p(max(abs(control - rows * share) - 0.5, 0) / math.sqrt(rows * share * (1 - share)))


def p_value_of_losses(one: tuple[float, float], other: tuple[float, float]) -> float:
    """Test whether two arms lost the same share of their rows, given the rows lost and the rows in all of each."""
    lost, rows = one[0] + other[0], one[1] + other[1]
    if not (one[1] and other[1] and 0 < lost < rows):
        return 1.0
    gap = abs(one[0] - lost * one[1] / rows) - 0.5
    variance = lost * (rows - lost) * one[1] * other[1] / rows**3
    # Where few are expected, counts have a longer tail than the normal curve, and one or two must prove nothing.
    return two_sided_p(max(gap, 0) / math.sqrt(variance + max(gap, 0) / 3))
