"""Bands of score with round edges, as on a scorecard's report."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .counts import Counts
from .disclosure import FEWEST_ROWS
from .slices import edge_positions

_MOST_BANDS = 10
_TAIL = 0.02  # of the rows, at each end, do not stretch the bands
_TOO_FULL = 0.4  # of the rows in one band, as when most chances are small


@dataclass(frozen=True)
class RoundBand:
    """Scores from `low` to under `high`. None leaves an end open."""

    low: float | None
    high: float | None
    rows: float
    cases: float
    # With all the safer bands.
    cumulative_rows: float
    cumulative_cases: float


def is_graded(counts: Counts) -> bool:
    """Whether there are so few scores that each is a band. One that few rows share is somebody's own."""
    return counts.levels <= 2 * _MOST_BANDS and np.diff(counts.cases.rows + counts.others.rows).min() >= FEWEST_ROWS


def _round_numbers(low: float, high: float) -> Floats:
    """1, 2, 5, 10 and so on, from under `low` to over `high`."""
    return np.outer(10.0 ** np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)) + 1), (1, 2, 5)).ravel()


def inner_edges(counts: Counts) -> Floats:
    """Rising, and each with rows on both sides."""
    if is_graded(counts):
        return np.sort(counts.scores)[1:]
    ends = counts.positions_within(np.array([_TAIL, 1 - _TAIL]) * counts.total).clip(max=counts.levels - 1)
    low, high = np.sort(counts.scores[ends]).tolist()
    if not 1e-300 < high - low < 1e300:
        return np.zeros(0)
    steps = _round_numbers((high - low) / _MOST_BANDS, high - low)
    step = next(each for each in steps if np.floor(high / each) - np.floor(low / each) < _MOST_BANDS)
    choices = [np.arange(np.floor(low / step) + 1, np.floor(high / step) + 1) * step]
    if low > 0 and _fullest(counts, choices[0]) > _TOO_FULL:
        ladder = _round_numbers(low, high)
        choices.append(ladder[(ladder > low) & (ladder <= high)][1 - _MOST_BANDS :])
    # 3 × 0.1 is not 0.3: trimming the last digits puts a score typed on an edge in the band it opens.
    edges = np.array([float(f"{each:.14g}") for each in min(choices, key=lambda each: _fullest(counts, each))])
    places, first = np.unique(positions_at(counts, edges), return_index=True)
    return np.sort(edges[first[(places > 0) & (places < counts.levels)]])


def positions_at(counts: Counts, edges: Floats) -> Ints:
    return _with_ends(counts, edges)[1:-1]


def _with_ends(counts: Counts, edges: Floats) -> Ints:
    return edge_positions(counts, np.concatenate(([-np.inf], edges, [np.inf])))


def _fullest(counts: Counts, edges: Floats) -> float:
    return float(np.abs(np.diff(counts.listed_at(_with_ends(counts, edges)))).max()) / counts.total


def round_bands(counts: Counts, edges: Floats) -> list[RoundBand]:
    """Count the bands, the safest first."""
    ends: list[float | None] = [None, *edges.tolist(), None]
    positions, bands = _with_ends(counts, edges).tolist(), []
    for band in range(len(edges) + 1):
        before, after = map(counts.confusion, sorted(positions[band : band + 2]))
        own = after.listed - before.listed, after.found - before.found
        bands.append(RoundBand(ends[band], ends[band + 1], *own, before.unlisted, before.missed))
    return bands[::-1] if counts.lower_is_likelier else bands
