"""The ranked list cut into parts: deciles, fixed buckets, and how deep a given lift lasts."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .blocks import blocks
from .confusion import ratio
from .counts import Counts

_SLACK = 1 + 1e-12  # for rounding error in weighted sums


@dataclass(frozen=True)
class Decile:
    rows: float
    positives: float
    lift: float | None
    cumulative_lift: float | None
    gain: float | None


@dataclass(frozen=True)
class Bucket:
    low: float
    high: float
    rows: float
    positives: float


def deciles(counts: Counts) -> tuple[Decile, ...]:
    found = counts.pro_rata(counts.cases.weight, np.arange(11) * counts.total / 10).tolist()
    cases = counts.cases.total
    return tuple(
        Decile(
            rows=counts.total / 10,
            positives=found[tenth] - found[tenth - 1],
            lift=ratio((found[tenth] - found[tenth - 1]) * 10, cases),
            cumulative_lift=ratio(found[tenth] * 10, cases * tenth),
            gain=ratio(found[tenth], cases),
        )
        for tenth in range(1, 11)
    )


def bucket_edges(counts: Counts) -> Floats:
    low, high = counts.score_range
    if low >= 0 and high <= 1:
        return np.arange(11) / 10
    # 3 × 0.1 is not 0.3: trimming the last digits puts a score typed on an edge in the bucket it opens.
    inner = [float(f"{low * (1 - step / 10) + high * step / 10:.14g}") for step in range(1, 10)]
    return np.clip([low, *inner, high], low, high)


def edge_positions(counts: Counts, edges: Floats) -> Ints:
    """The position at each rising edge. Each span is closed below, and the outer two take all beyond them."""
    rising = counts.scores if counts.lower_is_likelier else counts.scores[::-1]
    below = np.concatenate(([0], np.searchsorted(rising, edges[1:-1], side="left"), [counts.levels]))
    return below if counts.lower_is_likelier else counts.levels - below


def between(counts: Counts, edges: Floats) -> tuple[Floats, Floats]:
    """Cases and others between rising edges."""
    positions = edge_positions(counts, edges)
    return np.abs(np.diff(counts.cases.weight[positions])), np.abs(np.diff(counts.others.weight[positions]))


def buckets(counts: Counts, edges: Floats | None = None) -> tuple[Bucket, ...]:
    edges = bucket_edges(counts) if edges is None else edges
    cases, others = between(counts, edges)
    rising = tuple(map(Bucket, edges[:-1].tolist(), edges[1:].tolist(), (cases + others).tolist(), cases.tolist()))
    return rising if counts.lower_is_likelier else rising[::-1]


def deepest_with_share(counts: Counts, share: float) -> int:
    """The position of the longest list of which at least `share` is real, or 0 if there is none."""
    for block in reversed(blocks(counts.levels + 1)):
        found, listed = counts.cases.weight[block], counts.listed[block]
        # Most blocks fall short even with their most cases on their shortest list.
        if found[-1] * _SLACK >= share * listed[0] and len(holds := np.flatnonzero(found * _SLACK >= share * listed)):
            return int(block.start + holds[-1])
    return 0
