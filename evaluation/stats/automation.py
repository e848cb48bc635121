"""How many rows a model should decide alone, and what that choice is worth on rows that had no part in it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from .losses import Sampling

_SEED = 0
_FOLDS = 10
_MOST_REPEATS = 20
_DRAWS = 200_000  # past this many cells, one split is steady enough


def cheapest(savings: Floats) -> Ints:
    """How many steps to decide, given what each saves along the last axis. Of equally cheap choices, the fewest."""
    running = np.concatenate((np.zeros((*savings.shape[:-1], 1)), savings.cumsum(axis=-1)), axis=-1)
    rounding = 1e-10 * np.abs(savings).sum(axis=-1, keepdims=True)
    chosen: Ints = np.argmax(running >= running.max(axis=-1, keepdims=True) - rounding, axis=-1)
    return chosen


def decided_when_held_out(steps: Ints, savings: Floats, sampling: Sampling) -> Floats:
    """For each row, how often the share that is cheapest on the other folds takes it in.

    `steps` number the stretches of confidence from the surest, and `savings` are what deciding a row alone saves.
    """
    if sampling.clusters is not None:
        return _by_cluster(steps, savings * (1 if sampling.weights is None else sampling.weights), sampling.clusters)
    # Rows that are alike form one cell, so that neither their number nor their order changes the work or the result.
    kinds, kind_of = _distinct(savings * sampling.row_weights)
    cells, cell_of = _distinct(steps * len(kinds) + kind_of)
    rows = np.bincount(cell_of, sampling.repeats).astype(np.int64)
    step, amount = cells // len(kinds), kinds[cells % len(kinds)]
    rng, decided, repeats = np.random.default_rng(_SEED), np.zeros(len(cells)), _repeats(len(cells))
    for _ in range(repeats):
        folds = rng.multinomial(rows, [1 / _FOLDS] * _FOLDS).T
        chosen = _chosen_without(np.array([np.bincount(step, fold * amount) for fold in folds]))
        decided += (folds * (step < chosen[:, None])).sum(axis=0)
    shares: Floats = (decided / rows / repeats)[cell_of]
    return shares


def _by_cluster(steps: Ints, amounts: Floats, clusters: Ints) -> Floats:
    rng, decided, repeats = np.random.default_rng(_SEED), np.zeros(len(steps)), _repeats(len(steps))
    width = int(steps.max()) + 1
    for _ in range(repeats):
        folds = (rng.permutation(int(clusters.max()) + 1) % _FOLDS)[clusters]
        in_folds = np.bincount(folds * width + steps, amounts, _FOLDS * width).reshape(_FOLDS, width)
        decided += steps < _chosen_without(in_folds.astype(np.float64))[folds]
    return decided / repeats


def _distinct(values: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """With few distinct values, this is several times faster than asking `unique` for the inverse."""
    distinct = np.unique(values)
    return distinct, np.searchsorted(distinct, values)


def _repeats(cells: int) -> int:
    return min(max(_DRAWS // cells, 1), _MOST_REPEATS)


def _chosen_without(in_folds: Floats) -> Ints:
    return cheapest(in_folds.sum(axis=0) - in_folds)
