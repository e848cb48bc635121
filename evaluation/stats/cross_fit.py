"""What a list will be worth on new rows: cross-fitting and the bootstrap, drawn from the counts table.

Rows are pooled into cells, one for each class between two stops, so the work does not grow with the file.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .counts import Running
from .cut_offs import stops
from .decision import Verdict
from .ranges import Z95, Range, around
from .roc import FEWEST_FOR_VERDICT
from .value import Gains, ValueCurve

_SEED = 0
_STOPS = 200
_DRAWS = 1000
_FOLDS = 10
_REPEATS = 20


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
class _Cells:
    """Arrays of shape (class, span between two stops)."""

    rows: Ints
    mean_gain: Floats
    gain_spread: Floats  # within the cell: zero unless weights or amounts vary
    mean_weight: Floats

    @classmethod
    def pool(cls, curve: ValueCurve, positions: Ints) -> "_Cells":
        def spans(group: Running, gains: Gains) -> list[Floats]:
            return [np.diff(running[positions]) for running in (group.rows, gains.total, gains.squares, group.weight)]

        both = [spans(curve.counts.cases, curve.cases), spans(curve.counts.others, curve.others)]
        rows, gains, squares, weights = np.swapaxes(both, 0, 1)
        divisor = np.maximum(rows, 1)
        variance = squares / divisor - (gains / divisor) ** 2
        spread = np.sqrt(np.where(variance > 1e-9 * squares / divisor, variance, 0))
        return cls(rows.astype(np.int64), gains / divisor, spread, weights / divisor)

    def to_population(self, rows: Ints, base_rate_known: bool) -> Floats:
        """What makes other `rows` stand for the same population: its size and, where it was given, its base rate."""
        axes = (-1,) if base_rate_known else (-2, -1)
        drawn = (rows * self.mean_weight).sum(axis=axes, keepdims=True)
        wanted = (self.rows * self.mean_weight).sum(axis=axes, keepdims=True)
        factors: Floats = np.divide(wanted, drawn, out=np.ones(drawn.shape), where=drawn > 0)
        return factors


@dataclass(frozen=True, eq=False)
class _Draws:
    """Files redrawn from whole rows, in arrays of shape (draw, position)."""

    errors: Floats  # what each list adds, less what it adds in the real file
    squares: Floats  # the running total of squared amounts, from which a file would judge its own spread


def cross_fit(curve: ValueCurve, *, base_rate_known: bool = False) -> CrossFit:
    rng = np.random.default_rng(_SEED)
    # The grid must not be told where the best list is, or the held-out rows would help to choose it.
    grid = np.union1d(stops(curve.counts, _STOPS), [curve.last_allowed])
    estimate = _held_out_gain(curve, grid, base_rate_known, rng)

    positions = np.union1d(grid, [curve.best])
    draws = _bootstrap(curve, positions, base_rate_known, rng)
    unseen = np.where(positions > 0, _unseen_variance(curve), 0.0)
    below, above = _band(draws, unseen)

    best, in_file = int(np.searchsorted(positions, curve.best)), curve.gain(curve.best)
    # The gap between the two figures is itself an estimate, of what hindsight added. Half of it counts as error.
    low, high = around(estimate, draws.errors[:, best].var() + unseen[best] + ((in_file - estimate) / 2) ** 2)
    # The band holds for the best list too, so a list that surely pays never has a range that reaches a loss.
    low = min(max(low, in_file - float(below[best])), estimate)
    verdict = _verdict(curve, positions, draws, (below, above), estimate)
    return CrossFit(estimate, Range(low, high), verdict, positions, below, above)


def _running(spans: Floats) -> Floats:
    return np.concatenate((np.zeros((*spans.shape[:-1], 1)), spans.cumsum(axis=-1)), axis=-1)


def _held_out_gain(curve: ValueCurve, grid: Ints, base_rate_known: bool, rng: np.random.Generator) -> float:
    """Choose the cut-off on nine tenths of the rows and value it on the rest, averaged over several splits."""
    cells = _Cells.pool(curve, grid)
    rows = np.moveaxis(rng.multinomial(cells.rows, [1 / _FOLDS] * _FOLDS, size=(_REPEATS, *cells.rows.shape)), -1, 1)
    noise = np.sqrt(rows) * rng.standard_normal(rows.shape)
    noise -= rows / np.maximum(cells.rows, 1) * noise.sum(axis=1, keepdims=True)  # the folds add up to the cell
    in_fold = rows * cells.mean_gain + noise * cells.gain_spread
    elsewhere = (cells.rows * cells.mean_gain - in_fold) * cells.to_population(cells.rows - rows, base_rate_known)
    fixed = curve.fixed_cost * (grid > 0)
    held_out, trained = _running(in_fold.sum(axis=2)), _running(elsewhere.sum(axis=2)) - fixed
    allowed = trained[..., grid <= curve.last_allowed]
    # Folds that lack a row leave exact ties, which rounding error must not settle.
    rounding = 1e-10 * float(np.abs(cells.rows * cells.mean_gain).sum())
    chosen = np.argmax(allowed >= allowed.max(axis=-1, keepdims=True) - rounding, axis=-1)
    earned = np.take_along_axis(held_out - fixed / _FOLDS, chosen[..., None], axis=-1)
    return float(earned.sum() / _REPEATS)


def _bootstrap(curve: ValueCurve, positions: Ints, base_rate_known: bool, rng: np.random.Generator) -> _Draws:
    cells = _Cells.pool(curve, positions)
    total = int(cells.rows.sum())
    rows = rng.multinomial(total, cells.rows.ravel() / total, size=_DRAWS).reshape(_DRAWS, *cells.rows.shape)
    gains = rows * cells.mean_gain
    if cells.gain_spread.any():
        gains += np.sqrt(rows) * cells.gain_spread * rng.standard_normal(rows.shape)
    gains *= cells.to_population(rows, base_rate_known)
    squares = rows * (cells.mean_gain**2 + cells.gain_spread**2)
    return _Draws(_running(gains.sum(axis=1)) - curve.added[positions], _running(squares.sum(axis=1)))


def _unseen_variance(curve: ValueCurve) -> float:
    """Two more rows of each class. A bootstrap cannot draw the case that a stretch of the file happens to lack."""
    classes = ((curve.cases, curve.counts.cases), (curve.others, curve.counts.others))
    return sum(2 * float(gains.squares[-1]) / group.row_count for gains, group in classes if group.row_count)


def _band(draws: _Draws, unseen: Floats | float) -> tuple[Floats, Floats]:
    """How far the band lies below and above. Each edge may fail, anywhere along it, in 2.5% of files.

    A file short of cases understates both its gain and its spread, so each draw is scaled by its own spread.
    """
    variance, usual = draws.errors.var(axis=0), draws.squares.mean(axis=0)
    own_spread = np.sqrt(draws.squares * np.divide(variance, usual, out=np.zeros(len(usual)), where=usual > 0) + unseen)
    scaled = np.divide(draws.errors, own_spread, out=np.zeros(own_spread.shape), where=own_spread > 0)
    spread = np.sqrt(variance + unseen)
    below, above = (max(float(np.quantile(side.max(axis=1), 0.975)), Z95) * spread for side in (scaled, -scaled))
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
    # Against a random share of all rows, a listed row counts for 1 − share and any other for −share.
    share = curve.baseline_length / counts.total
    against_baseline = _Draws(
        draws.errors - share * draws.errors[:, -1:],
        (1 - share) ** 2 * draws.squares + share**2 * (draws.squares[:, -1:] - draws.squares),
    )
    baseline_band = _band(against_baseline, _unseen_variance(curve))
    surely_ahead = (over_nobody > band[0]) & (over_baseline > baseline_band[0])
    if surely_ahead[positions == curve.best].all() and estimate > curve.baseline_gain:
        return "better"
    surely_behind = (over_nobody < -band[1]) | (over_baseline < -baseline_band[1])
    return "worse" if surely_behind[real_lists].all() else "unclear"
