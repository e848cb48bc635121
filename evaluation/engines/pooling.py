"""How far pooling can have moved each measure, and where to split the pools until that no longer matters.

A bound is the worst that any order of the rows within their pools could do, so it is certain, not statistical.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..stats.chances import CLIP, as_chances
from .levels import Levels, PooledCounts

T = TypeVar("T")

TOLERANCE = 1e-4
_LARGEST_STEP = 0.01  # of the list, from one cut-off to the next
_MOST_ROUNDS = 10
_KNOTS = 48


def auc_bounds(counts: PooledCounts) -> list[Floats]:
    """Each pool's part of the bound. It is twice what one AUC needs, so that it also covers a difference of two."""
    if not counts.has_both_classes:
        return []
    return [counts.is_mixed * (counts.cases.steps / counts.cases.total) * (counts.others.steps / counts.others.total)]


def error_bounds(counts: PooledCounts, trained_rate: float | None) -> list[Floats]:
    """Each pool's part of the bounds on AUC, average precision, KS, log loss and Brier, where they are defined."""
    bounds = auc_bounds(counts)
    if counts.has_both_classes:
        bounds += [_precision_bounds(counts), _ks_bounds(counts)]
    ends, peaks = (as_chances(replace(counts, scores=at), trained_rate) for at in (counts.scores, counts.peaks))
    if ends is not None and peaks is not None and as_chances(counts) is not None:
        cases, others = counts.cases.steps / counts.total, counts.others.steps / counts.total
        bounds.append(cases * _log_gap(ends, peaks) + others * _log_gap(1 - ends, 1 - peaks))
        bounds.append(cases * np.abs((1 - ends) ** 2 - (1 - peaks) ** 2) + others * np.abs(ends**2 - peaks**2))
    return bounds


def _log_gap(one: Floats, two: Floats) -> Floats:
    gap: Floats = np.abs(np.log(np.clip(one, CLIP, 1 - CLIP) / np.clip(two, CLIP, 1 - CLIP)))
    return gap


def _precision_bounds(counts: PooledCounts) -> Floats:
    """A case's precision is at most that after all its pool's cases, and at least that after all the others."""
    found, cases, others = counts.cases.weight, counts.cases.steps, counts.others.steps

    def share(part: Floats, whole: Floats) -> Floats:
        return np.divide(part, whole, out=np.ones(len(part)), where=whole > 0)

    taken = share(found[1:], counts.listed[1:])
    most, least = share(found[1:], counts.listed[:-1] + cases), share(found[:-1], counts.listed[:-1] + others)
    gaps: Floats = np.maximum(most - taken, taken - least).clip(0)
    return counts.is_mixed * cases / counts.cases.total * gaps


def _ks_bounds(counts: PooledCounts) -> Floats:
    """The widest gap that a pool could hide, shared among the pools that could beat the one seen."""
    cases, others = counts.cases.weight / counts.cases.total, counts.others.weight / counts.others.total
    hidden = np.maximum(cases[1:] - others[:-1], others[1:] - cases[:-1])
    excess: Floats = (hidden - np.abs(cases - others).max()).clip(0) * counts.is_mixed
    return excess * (excess.max() / excess.sum()) if excess.any() else excess


def widest(bounds: Iterable[Floats]) -> float:
    return max((float(parts.sum()) for parts in bounds), default=0.0)


def long_steps(counts: PooledCounts) -> list[Floats]:
    """In the form of a bound, the pools that would keep a list from ending near the length asked for."""
    rows = counts.cases.rows + counts.others.rows
    steps = counts.is_mixed * np.diff(rows) / rows[1:]
    return [steps * (steps > _LARGEST_STEP)]


def knots_for(counts: PooledCounts, bounds: Sequence[Floats]) -> Floats:
    """The ends of the pools that share out the bounds evenly. Empty when every measure is within the tolerance."""
    failing = [parts / parts.sum() for parts in bounds if parts.sum() >= TOLERANCE]
    if not failing:
        return np.zeros(0)
    progress = np.cumsum(np.mean(failing, axis=0))
    marks = np.linspace(1e-9, 1 - 1e-9, _KNOTS) * progress[-1]
    pools, hits = np.unique(np.searchsorted(progress, marks), return_counts=True)
    knots = [counts.peaks[pools[:1]], counts.scores[pools]]
    for pool, many in zip(pools[hits > 1], hits[hits > 1], strict=True):
        ends = counts.peaks[pool], counts.scores[pool]
        # Scores that crowd into one pool mostly do so at the end nearer to zero.
        knots.append((np.geomspace if np.sign(ends[0]) == np.sign(ends[1]) != 0 else np.linspace)(*ends, many + 1))
    return np.concatenate(knots)


def inside_pools(counts: PooledCounts, scores: Floats) -> Floats:
    """Pick the scores at which a list would end part of the way through a pool."""
    positions = counts.positions_of(scores)
    ends = counts.scores[np.maximum(positions, 1) - 1]
    return np.extract((scores < ends if counts.lower_is_likelier else scores > ends) & (positions > 0), scores)


def refined(levels: Levels, attempt: Callable[[Levels], tuple[T, Sequence[Floats]]]) -> tuple[Levels, T]:
    """Split pools until `attempt` is content. It gives its result, and the knots at which it still wants them split."""
    for _ in range(_MOST_ROUNDS):
        result, wanted = attempt(levels)
        knots = np.unique(np.concatenate([np.zeros(0), *wanted]))
        if not len(knots):
            return levels, result
        levels = levels.split_at(knots[np.linspace(0, len(knots) - 1, 2 * _KNOTS).round().astype(np.int64)])
    cause = "The values are too many and too unevenly spread for the engine to count them closely enough."
    raise InputError(cause, "Round them to six significant figures, and try again.")
