"""Rounds the real values that the whole file's totals would give away, before a report sums anything.

No joining of steps hides a miss that dwarfs the rest, or the only one that is too high.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...data import Model, Predictions
from ...stats import disclosure
from ...stats.losses import Sampling
from ...stats.regression_errors import Errors
from .scorecard import RegressionScorecard


def rounded(predictions: Predictions, card: RegressionScorecard, others: Sequence[Errors]) -> Predictions:
    """Give the predictions that a report may sum. It also has the totals of the `others`, such as today's forecast."""
    real, misses, spread = card.rows.actual, card.errors.signed, card.average.signed
    far_out = _exposed(spread, card.sampling)
    exposed, sizes = _exposed(misses, card.sampling), np.abs(misses)
    for other in others:
        own = _exposed(other.signed, card.sampling)
        exposed, sizes = exposed | own, np.maximum(sizes, np.abs(other.signed) * own)
        if not np.ptp(other.predicted):
            far_out |= _around_an_extreme_guess(other.signed, card.sampling)
    rows = np.flatnonzero(far_out | exposed)
    if not len(rows):
        return predictions
    # Only the real value moves: a reader who holds the predictions could measure a move in one, and undo it.
    blurred = _round(real[rows], np.minimum(sizes[rows], np.ptp(real)))
    # Where the model foresaw a huge value, the miss is no cover for it. Both then move, by what is safe to measure.
    foreseen = far_out[rows] & (np.abs(misses[rows]) < np.abs(spread[rows]) / 2)
    shifts = _round(blurred, np.abs(spread[rows]) * foreseen) - blurred

    def changed(model: Model) -> Model:
        own = model.judged
        actual, predicted, done = own.actual.copy(), own.predicted.copy(), []
        for row, value, shift in zip(rows, blurred, shifts, strict=True):
            at = own.positions == card.positions[row]
            if model.pair_keys is not None and card.keys is not None:
                at = model.pair_keys == card.keys[row]
            actual[at], predicted[at] = value + shift, predicted[at] + shift
            done += own.positions[at].tolist()
        return replace(model, judged=replace(own, actual=actual, predicted=predicted), rounded=tuple(done))

    return replace(predictions, models=tuple(map(changed, predictions.models)))


def blurred(errors: Errors) -> tuple[Ints, Floats]:
    """For forecasts that no reader holds: the rows whose misses would show, and forecasts that round those."""
    rows = np.flatnonzero(_exposed(errors.signed, errors.sampling))
    return rows, errors.actual[rows] + _round(errors.signed[rows], np.abs(errors.signed[rows]))


def _exposed(misses: Floats, sampling: Sampling) -> Bools:
    """The rows to be read from the total that is too high, or from the total that is too low."""
    exposed = np.zeros(len(misses), bool)
    for side in (misses, -misses):
        sizes = np.maximum(side, 0) * sampling.row_weights
        of_few = disclosure.of_clusters(1 * (sizes > 0), 2, sampling.clusters, sampling.repeats)
        if any(rule.exposes(slice(1, 2)) for rule in of_few):
            exposed |= sizes > 0
        elif disclosure.amounts(sizes).times(sampling.repeats).exposes():
            exposed |= sizes > 0 if disclosure.are_few(sampling.rows(sizes > 0)) else sizes == sizes.max()
    return exposed


def _around_an_extreme_guess(misses: Floats, sampling: Sampling) -> Bools:
    """With lopsided costs, the cheapest guess is the highest real value, or the lowest, or one of the next few."""
    for side in (misses, -misses):
        if disclosure.are_few(sampling.rows(side >= 0)):
            return np.asarray(side >= np.sort(side)[-disclosure.FEWEST_ROWS :][0])
    return np.zeros(len(misses), bool)


def _round(values: Floats, sizes: Floats) -> Floats:
    """Round each value to a step of 1, 2 or 5 that is from a fifth to a half of its size. A size of 0 leaves it."""
    steps = disclosure.round_step(np.where(sizes > 0, sizes, 1) / 2)
    return np.where(sizes > 0, np.round(values / steps) * steps, values)
