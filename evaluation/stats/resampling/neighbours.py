"""Exact nearest or farthest rows, a few at a time, so that memory does not grow with the number of pairs."""

import numpy as np
from threadpoolctl import threadpool_limits

from ...arrays import Floats, Ints
from ...errors import InputError
from .rows import Progress

MAX_PAIRS = 10_000_000_000
_USUAL_WIDTH = 25  # wider rows cost more to compare, so the limit shrinks in step
_CELLS_AT_ONCE = 2**17  # stays in the processor's cache


def check_pairs(pairs: int, width: int) -> None:
    limit = MAX_PAIRS * _USUAL_WIDTH // max(width, _USUAL_WIDTH)
    if pairs > limit:
        raise InputError(
            f"This method would compare {pairs:,} pairs of rows, and the limit with these columns is {limit:,}.",
            "Use random undersampling or oversampling, or a random sample of the rows.",
            setting="method",
        )


def neighbours(
    points: Floats, among: Floats, k: int, progress: Progress, *, farthest: bool = False
) -> tuple[Ints, Floats]:
    """For each point, its k nearest rows of `among` (or all, if there are fewer) and the distances to them."""
    k = min(k, len(among))
    # |p - a|² = |p|² - 2p·a + |a|², and |p|² does not change the order, so one matrix product ranks a whole block.
    weights = np.vstack((-2 * among.T, np.square(among).sum(axis=1))) * (-1 if farthest else 1)
    weights = np.ascontiguousarray(weights)
    found, distances = np.empty((len(points), k), np.int64), np.empty((len(points), k))
    at_once = min(max(_CELLS_AT_ONCE // len(among), 16), 1024)
    room = np.empty((at_once, len(among)))
    with threadpool_limits(1):  # the blocks are too small for threads to pay
        for start in range(0, len(points), at_once):
            block, span = points[start : start + at_once], slice(start, start + at_once)
            order = np.matmul(np.column_stack((block, np.ones(len(block)))), weights, out=room[: len(block)])
            # For a small k, k passes of argmin are several times faster than a partition.
            for rank in range(k):
                found[span, rank] = best = order.argmin(axis=1)
                order[np.arange(len(block)), best] = np.inf
            distances[span] = np.linalg.norm(block[:, None] - among[found[span]], axis=2)
            progress((start + len(block)) / len(points))
    return found, distances
