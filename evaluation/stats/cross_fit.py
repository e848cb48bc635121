"""What a list will be worth on new rows: cross-fitting and the bootstrap, drawn from the counts table.

Rows are pooled into cells, one for each class between two stops, so the work does not grow with the file.
Clustered rows are pooled by batch of clusters as well, and a batch is held out or drawn whole.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .clusters import effective_clusters, for_few, sums_by
from .counts import Running
from .cut_offs import stops
from .decision import Verdict
from .ranges import Z95, Range, as_if_independent
from .roc import FEWEST_FOR_VERDICT
from .value import Gains, ValueCurve, gains_by_batch

_SEED = 0
_STOPS = 200
_DRAWS = 1000
_FOLDS = 10
_REPEATS = 20
_WITHIN_CLUSTERED_EDGE = 0.9875  # redrawn clusters reach less far than new ones do. Set by simulation.


@dataclass(frozen=True, eq=False)
class CrossFit:
    """The gain to expect on new rows, with its range. All amounts are gains over acting on nobody."""

    estimate: float  # of the best list, cross-fitted
    range: Range
    verdict: Verdict  # against the best that can be done with no model
    positions: Ints
    # A band that holds at all `positions` at once lies this far below and above each one's gain.
    band_below: Floats
    band_above: Floats


@dataclass(frozen=True, eq=False)
class _Draws:
    """Files redrawn from whole rows or clusters, in arrays of shape (draw, position)."""

    errors: Floats  # what each list adds, less what it adds in the real file
    # The sum of squared amounts, from which a file would judge its own spread, when a listed row counts for
    # 1 − share and any other for −share.
    squares: Callable[[float], Floats]
    unseen: float  # a bootstrap cannot draw the case that a stretch of the file happens to lack
    within_edge: float = 0.975  # the share of draws that each edge of the band must hold


@dataclass(frozen=True, eq=False)
class _Cells:
    """Arrays of shape (class, span between two stops)."""

    rows: Ints
    mean_gain: Floats
    gain_spread: Floats  # within the cell: zero unless weights or amounts vary
    mean_weight: Floats
    base_rate_known: bool

    @classmethod
    def pool(cls, curve: ValueCurve, positions: Ints, base_rate_known: bool) -> "_Cells":
        def spans(group: Running, gains: Gains) -> list[Floats]:
            return [np.diff(running[positions]) for running in (group.rows, gains.total, gains.squares, group.weight)]

        both = [spans(curve.counts.cases, curve.cases), spans(curve.counts.others, curve.others)]
        rows, gains, squares, weights = np.swapaxes(both, 0, 1)
        divisor = np.maximum(rows, 1)
        variance = squares / divisor - (gains / divisor) ** 2
        spread = np.sqrt(np.where(variance > 1e-9 * squares / divisor, variance, 0))
        return cls(rows.astype(np.int64), gains / divisor, spread, weights / divisor, base_rate_known)

    def _to_population(self, rows: Ints) -> Floats:
        """What makes other `rows` stand for the same population: its size and, where it was given, its base rate."""
        axes = (-1,) if self.base_rate_known else (-2, -1)
        drawn = (rows * self.mean_weight).sum(axis=axes, keepdims=True)
        return _factors((self.rows * self.mean_weight).sum(axis=axes, keepdims=True), drawn)

    def folds(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """What each list adds in a fold, and on the rest made up to full size, by repeat, fold and position."""
        rows = np.moveaxis(rng.multinomial(self.rows, [1 / _FOLDS] * _FOLDS, size=(_REPEATS, *self.rows.shape)), -1, 1)
        noise = np.sqrt(rows) * rng.standard_normal(rows.shape)
        noise -= rows / np.maximum(self.rows, 1) * noise.sum(axis=1, keepdims=True)  # the folds add up to the cell
        in_fold = rows * self.mean_gain + noise * self.gain_spread
        elsewhere = (self.rows * self.mean_gain - in_fold) * self._to_population(self.rows - rows)
        return _running(in_fold.sum(axis=2)), _running(elsewhere.sum(axis=2))

    @property
    def magnitude(self) -> float:
        return float(np.abs(self.rows * self.mean_gain).sum())

    def draws(self, added: Floats, unseen: float, rng: np.random.Generator) -> _Draws:
        total = int(self.rows.sum())
        rows = rng.multinomial(total, self.rows.ravel() / total, size=_DRAWS).reshape(_DRAWS, *self.rows.shape)
        gains = rows * self.mean_gain
        if self.gain_spread.any():
            gains += np.sqrt(rows) * self.gain_spread * rng.standard_normal(rows.shape)
        gains *= self._to_population(rows)
        listed = _running((rows * (self.mean_gain**2 + self.gain_spread**2)).sum(axis=1))
        errors = _running(gains.sum(axis=1)) - added
        return _Draws(errors, lambda share: (1 - share) ** 2 * listed + share**2 * (listed[:, -1:] - listed), unseen)


@dataclass(frozen=True, eq=False)
class _Batches:
    """The same for clustered rows."""

    gains: Floats  # what each list adds, by class, batch and position
    weights: Floats  # by class and batch
    base_rate_known: bool
    fewest: float  # effective clusters of the rarer class

    @classmethod
    def pool(cls, curve: ValueCurve, positions: Ints, base_rate_known: bool) -> "_Batches":
        counts = curve.counts
        assert counts.clusters is not None
        listed = np.stack([gains_by_batch(counts, curve.cases, curve.others, at) for at in positions], axis=-1)
        weights = counts.cells_by_batch(counts.levels)[:2]
        return cls(listed, weights, base_rate_known, counts.rarer_rows)

    def _in_population(self, times: Floats) -> Floats:
        """What each list adds in files that hold each batch so many times, made up to the same population."""
        drawn, wanted = self.weights @ times.T, self.weights.sum(axis=1, keepdims=True)
        if not self.base_rate_known:
            return np.asarray(times @ self.gains.sum(axis=0) * _factors(wanted.sum(), drawn.sum(axis=0))[:, None])
        return np.asarray((times @ self.gains * _factors(wanted, drawn)[..., None]).sum(axis=0))

    def folds(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        folds = rng.permuted(np.tile(np.arange(self.weights.shape[1]) % _FOLDS, (_REPEATS, 1)), axis=1)
        in_fold = (folds[:, None] == np.arange(_FOLDS)[:, None]).reshape(_REPEATS * _FOLDS, -1) * 1.0
        shape = _REPEATS, _FOLDS, -1
        return (in_fold @ self.gains.sum(axis=0)).reshape(shape), self._in_population(1 - in_fold).reshape(shape)

    @property
    def magnitude(self) -> float:
        return float(np.abs(np.diff(self.gains.sum(axis=1))).sum())

    def draws(self, added: Floats, unseen: float, rng: np.random.Generator) -> _Draws:
        count, gains, sizes = self.weights.shape[1], self.gains.sum(axis=0), self.weights.sum(axis=0)
        drawn = rng.integers(count, size=(_DRAWS, count)) + count * np.arange(_DRAWS)[:, None]
        times = sums_by(drawn.ravel(), None, drawn.size).reshape(drawn.shape)
        # A bootstrap of few clusters is too narrow, by about as much as a plain variance is beside the jackknife's.
        few = max(effective_clusters(sizes), 2)
        errors = (self._in_population(times) - gains.sum(axis=0)) * math.sqrt(for_few(self.fewest) * few / (few - 1))

        def squares(share: float) -> Floats:
            amounts = gains - share * gains[:, -1:]
            return np.asarray(times @ (amounts - np.outer(sizes / sizes.sum(), amounts.sum(axis=0))) ** 2)

        return _Draws(errors, squares, unseen, _WITHIN_CLUSTERED_EDGE)


def _pool(curve: ValueCurve, positions: Ints, base_rate_known: bool) -> _Cells | _Batches:
    return (_Batches if curve.counts.clusters else _Cells).pool(curve, positions, base_rate_known)


def _factors(wanted: Floats, drawn: Floats) -> Floats:
    factors: Floats = np.divide(wanted, drawn, out=np.ones(drawn.shape), where=drawn > 0)
    return factors


def _grid(curve: ValueCurve) -> Ints:
    """It must not be told where the best list is, or the held-out rows would help to choose it."""
    return np.union1d(stops(curve.counts, _STOPS), [curve.last_allowed])


def estimate_alone(curve: ValueCurve, *, base_rate_known: bool = False) -> float:
    """The estimate of `cross_fit`, without the work of its range."""
    return _held_out_gain(curve, _grid(curve), base_rate_known, np.random.default_rng(_SEED))


def cross_fit(curve: ValueCurve, *, base_rate_known: bool = False) -> CrossFit:
    rng = np.random.default_rng(_SEED)
    grid = _grid(curve)
    estimate = _held_out_gain(curve, grid, base_rate_known, rng)

    positions = np.union1d(grid, [curve.best])
    draws = _pool(curve, positions, base_rate_known).draws(curve.added[positions], unseen_variance(curve), rng)
    unseen = np.where(positions > 0, draws.unseen, 0.0)
    below, above = curve.with_share(*_band(draws, 0.0, unseen), curve.slopes(positions))

    best, in_file = int(np.searchsorted(positions, curve.best)), curve.gain(curve.best)
    # The gap between the two figures is itself an estimate, of what hindsight added. Half of it counts as error.
    margin = Z95 * math.sqrt(draws.errors[:, best].var() + unseen[best] + ((in_file - estimate) / 2) ** 2)
    down, up = curve.with_share(margin, margin, curve.slopes(curve.best))
    low, high = estimate - float(down), estimate + float(up)
    # The band holds for the best list too, so a list that surely pays never has a range that reaches a loss.
    low = min(max(low, in_file - float(below[best])), estimate)
    verdict = _verdict(curve, positions, draws, (below, above), estimate)
    return CrossFit(estimate, Range(low, high), verdict, positions, below, above)


def _running(spans: Floats) -> Floats:
    return np.concatenate((np.zeros((*spans.shape[:-1], 1)), spans.cumsum(axis=-1)), axis=-1)


def _held_out_gain(curve: ValueCurve, grid: Ints, base_rate_known: bool, rng: np.random.Generator) -> float:
    """Choose the cut-off on nine tenths of the rows and value it on the rest, averaged over several splits."""
    cells, fixed = _pool(curve, grid, base_rate_known), curve.fixed_cost * (grid > 0)
    held_out, trained = cells.folds(rng)
    allowed = (trained - fixed)[..., grid <= curve.last_allowed]
    # Folds that lack a row leave exact ties, which rounding error must not settle.
    chosen = np.argmax(allowed >= allowed.max(axis=-1, keepdims=True) - 1e-10 * cells.magnitude, axis=-1)
    earned = np.take_along_axis(held_out - fixed / _FOLDS, chosen[..., None], axis=-1)
    return float(earned.sum() / _REPEATS)


def unseen_variance(curve: ValueCurve) -> float:
    """Two more rows of each class, or two more runs of as many rows as are alike within a cluster."""
    counts = curve.counts
    squares = counts.squared_weights(counts.levels)
    rows_alike = as_if_independent(squares, ["found"], ["false_alarms"]).listed / squares.listed
    classes = ((curve.cases, counts.cases), (curve.others, counts.others))
    return rows_alike**2 * sum(
        2 * float(gains.squares[-1]) / group.row_count for gains, group in classes if group.row_count
    )


def _band(draws: _Draws, share: float, unseen: Floats | float) -> tuple[Floats, Floats]:
    """How far the band lies below and above. Each edge may fail, anywhere along it, in 2.5% of files.

    It is for the gain over a random `share` of all rows. A file short of cases understates both its gain and its
    spread, so each draw is scaled by its own spread.
    """
    errors, squares = draws.errors - share * draws.errors[:, -1:], draws.squares(share)
    variance, usual = errors.var(axis=0), squares.mean(axis=0)
    own_spread = np.sqrt(squares * np.divide(variance, usual, out=np.zeros(len(usual)), where=usual > 0) + unseen)
    scaled = np.divide(errors, own_spread, out=np.zeros(own_spread.shape), where=own_spread > 0)
    spread = np.sqrt(variance + unseen)
    below, above = (
        max(float(np.quantile(side.max(axis=1), draws.within_edge)), Z95) * spread for side in (scaled, -scaled)
    )
    return below, above


def _verdict(
    curve: ValueCurve, positions: Ints, draws: _Draws, band: tuple[Floats, Floats], estimate: float
) -> Verdict:
    counts = curve.counts
    real_lists = (positions > 0) & (positions <= min(curve.last_allowed, counts.levels - 1))
    if not real_lists.any() or counts.rarer_rows < FEWEST_FOR_VERDICT:
        return "unclear"
    over_nobody = curve.gains(positions)
    over_baseline = over_nobody - curve.random_gain(curve.baseline_length)
    share = curve.baseline_length / counts.total
    slopes = curve.slopes(positions) - share * curve.slopes(counts.levels)
    baseline_band = curve.with_share(*_band(draws, share, draws.unseen), slopes)
    surely_ahead = (over_nobody > band[0]) & (over_baseline > baseline_band[0])
    if surely_ahead[positions == curve.best].all() and estimate > curve.baseline_gain:
        return "better"
    surely_behind = (over_nobody < -band[1]) | (over_baseline < -baseline_band[1])
    return "worse" if surely_behind[real_lists].all() else "unclear"
