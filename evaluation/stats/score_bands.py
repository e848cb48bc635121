"""Totals in frozen bands of scores, and whether the scores have moved between two sets of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from .clusters import effective_clusters, for_few
from .counts import Counts

NOTABLE_PSI = 0.1
_NOTABLE_SURGE = 2.0  # times as many, or as few, of the very highest scores
_TOP_SHARES = (0.002, 0.005, 0.01, 0.02, 0.05)
_TENTHS = np.arange(1, 10) / 10
_FEWEST_EXPECTED = 5  # rows in a band, on the smaller side
BATCHES = 200  # of whole clusters


def frozen_edges(counts: Counts) -> Floats:
    """The last score of each band but the last, likeliest first: tenths, with the first cut finer."""
    lengths = np.array([*(share for share in _TOP_SHARES if share * counts.row_count >= 20), *_TENTHS]) * counts.total
    within = counts.positions_within(lengths)
    beyond = within[np.append(False, within[1:] == within[:-1]) | (within == 0)] + 1  # the far side of a large tie
    positions = np.union1d(within, beyond)
    return np.asarray(counts.scores[positions[(positions > 0) & (positions < counts.levels)] - 1])


@dataclass(frozen=True, eq=False)
class BandTotals:
    """Rows by band, likeliest first. Each array has the cases, and then the others or those with no outcome."""

    weight: Floats
    squares: Floats  # of the rows' weights: the same as `weight` where each row counts once
    by_batch: Floats | None = None  # the weight in each batch of clusters, if rows are not independent

    @classmethod
    def of(cls, counts: Counts, edges: Floats) -> Self:
        """Count a table that has not been scaled."""
        at, classes = counts.band_ends(edges), (counts.cases, counts.others)
        weight, squares = (np.diff([getattr(each, sums)[at] for each in classes]) for sums in ("weight", "squares"))
        if counts.clusters is None:
            return cls(weight, squares)
        sign, size = 1 if counts.lower_is_likelier else -1, (len(edges) + 1) * BATCHES
        by_batch = [
            np.bincount(
                np.searchsorted(edges * sign, p.scores * sign) * BATCHES + p.clusters % BATCHES, p.amounts, size
            )
            for p in (counts.clusters.cases, counts.clusters.others)
        ]
        return cls(weight, squares, np.reshape(by_batch, (2, -1, BATCHES)).astype(np.float64))

    @classmethod
    def of_rows(cls, rows: Sequence[float] | Floats, cases: Sequence[float] | Floats | float = 0.0) -> Self:
        """From counts of independent rows."""
        weight = np.array([np.broadcast_to(cases, len(rows)), np.subtract(rows, cases)], np.float64)
        return cls(weight, weight)

    def __add__(self, other: Self) -> Self:
        batches = [each.by_batch for each in (self, other) if each.by_batch is not None]
        by_batch = np.sum(batches, axis=0) if batches else None
        return type(self)(self.weight + other.weight, self.squares + other.squares, by_batch)

    @property
    def rows(self) -> Floats:
        return np.asarray(self.weight.sum(axis=0))

    @property
    def total(self) -> float:
        return float(self.weight.sum())

    @property
    def effective_rows(self) -> float:
        return self.total**2 / float(self.squares.sum()) if self.total else 0.0

    @property
    def widening(self) -> float:
        """How much clusters widen variances: the more of that for the outcomes and for the scores."""
        by_class, by_place = np.outer([1, 0], np.ones(len(self.rows))), np.tile(self.rows.cumsum(), (2, 1))
        centred = (each - np.average(each, weights=self.weight) for each in (by_class, by_place))
        return max(for_clusters([(self, each)], 0.025) for each in centred)

    def scaled(self, factors: Sequence[float] | Floats) -> Self:
        """Let each case, and each other row, stand for that many."""
        by = np.reshape(factors, (2, 1))
        by_batch = None if self.by_batch is None else self.by_batch * by[..., None]
        return type(self)(self.weight * by, self.squares * by**2, by_batch)

    def joined(self, firsts: Ints) -> Self:
        """Join the bands from each of `firsts` to the next."""
        weight, squares = (np.add.reduceat(each, firsts, axis=1) for each in (self.weight, self.squares))
        return type(self)(weight, squares, None if self.by_batch is None else np.add.reduceat(self.by_batch, firsts, 1))


@dataclass(frozen=True, eq=False)
class FrozenBands:
    """What a model did when it was approved."""

    edges: Floats  # as from `frozen_edges`
    totals: BandTotals


def for_clusters(sides: Sequence[tuple[BandTotals, Floats]], tail: float = 0.001) -> float:
    """The factor, never under 1, by which clusters widen the variance of a sum.

    Each side comes with what one of its rows adds to the sum, by class and band.
    """
    batched = [(side.by_batch, values) for side, values in sides if side.by_batch is not None]
    independent = sum(float((side.squares * values**2).sum()) for side, values in sides)
    if not batched or independent <= 0:
        return 1.0
    sums = np.zeros(BATCHES)
    for by_batch, values in batched:
        own, sizes = np.tensordot(values, by_batch, 2), by_batch.sum(axis=(0, 1))
        sums += own - own.sum() * sizes / sizes.sum()
    alone = sum(float((side.squares * values**2).sum()) for side, values in sides if side.by_batch is None)
    clusters = min(effective_clusters(by_batch.sum(axis=(0, 1))) for by_batch, _ in batched)
    seen = float(sums @ sums) * clusters / max(clusters - 1, 1) * for_few(clusters, tail)
    return max((seen + alone) / independent, 1.0)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """By the finite series for whole degrees of freedom, as SciPy is slow to load."""
    if statistic <= 0 or freedom < 1:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(series + odd * math.erfc(math.sqrt(half)), 1.0)


@dataclass(frozen=True)
class Drift:
    """How a set of scores differs from its reference."""

    psi: float
    p_value: float  # that so notable a change is luck; 1 if the change is too small to matter
    has_risen: bool | None  # towards the likelier end; None if they have spread out or bunched up

    @property
    def has_moved(self) -> bool:
        """For one comparison alone. Among several, correct `p_value` by Holm."""
        return self.p_value < 0.01


def shift(reference: BandTotals, new: BandTotals) -> Drift:
    """The population stability index over about ten bands, with Pearson's test of it.

    Tenths hide a surge in the top hundredth, which is where a short list comes from. So that is tested too.
    """
    sides, smaller = (reference, new), min(reference.effective_rows, new.effective_rows)
    if not smaller:
        return Drift(0.0, 1.0, None)
    before, now = (side.rows / side.total for side in sides)
    pooled = np.average([before, now], axis=0, weights=[side.effective_rows for side in sides])
    firsts = wide_bands(pooled, max(0.07 * (len(pooled) > 10), _FEWEST_EXPECTED / smaller))
    wide = [side.joined(firsts) for side in sides]
    old, fresh = (np.maximum(side.rows / side.total, 0.5 / side.effective_rows) for side in wide)
    psi = float((fresh - old) @ np.log(fresh / old))
    ahead = np.cumsum(now - before) * pooled
    has_risen = bool(ahead.sum() > 0) if abs(ahead.sum()) > 0.7 * np.abs(ahead).sum() else None
    tests = [(_homogeneity(*wide) if psi >= NOTABLE_PSI else 1.0, has_risen)]
    tops = np.flatnonzero(np.cumsum(before)[:-1] < 0.07)
    for top in tops:
        was, is_now = before[: top + 1].sum(), now[: top + 1].sum()
        can_tell = pooled[: top + 1].sum() * smaller >= 4 * _FEWEST_EXPECTED  # as the tail of a rare count is long
        if can_tell and max(was, is_now) >= _NOTABLE_SURGE * min(was, is_now):
            halves = (side.joined(np.array([0, top + 1])) for side in sides)
            tests.append((_homogeneity(*halves) * len(tops), bool(is_now > was)))
    p_value, has_risen = min(tests, key=lambda test: test[0])
    return Drift(psi, min(p_value * (1 + bool(len(tops))), 1.0), has_risen)


def wide_bands(shares: Floats, least: float) -> Ints:
    """The first of each run of bands that together hold the `least` share."""
    firsts, held = [0], 0.0
    for band, share in enumerate(shares.tolist()):
        if (held := held + share) >= least:
            firsts, held = [*firsts, band + 1], 0.0
    return np.array(firsts[:-1] or [0])


def _homogeneity(one: BandTotals, two: BandTotals) -> float:
    """Pearson's test that both have the same shares, with Rao and Scott's allowance for clusters."""
    sizes, shares = np.array([one.effective_rows, two.effective_rows]), [side.rows / side.total for side in (one, two)]
    statistic = float(((shares[0] - shares[1]) ** 2 / np.average(shares, 0, sizes)).sum() / (1 / sizes).sum())
    if one.by_batch is not None or two.by_batch is not None:
        sides = list(zip((one, two), shares, (1, -1), strict=True))
        factors = [
            for_clusters(
                [(side, np.tile(sign * (band - band @ own) / side.total, (2, 1))) for side, own, sign in sides]
            )
            for band in np.eye(len(shares[0]))
        ]
        statistic /= float(np.mean(factors))
    return chi_square_tail(statistic, len(shares[0]) - 1)
