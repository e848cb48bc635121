"""A file's counts as the totals that an approval stores."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

import numpy as np

from ...arrays import Floats, Ints
from ...options.approval import StoredBand, StoredBands
from ...stats import disclosure
from ...stats.counts import Counts
from ...stats.cut_offs import shortest_threshold
from ...stats.score_bands import BandTotals, frozen_edges

Summed = Mapping[tuple[str, Literal["cases", "others"]], tuple[Floats, Floats]]  # running sums, and of their squares


def tidy(number: float) -> float:
    """Drop the last digits, which differ with the order of summing."""
    return float(f"{number:.12g}")


def band_ends(counts: Counts, among: Ints | None = None, fixed: Collection[int] = ()) -> list[int]:
    """Choose the positions at which bands end, with both ends of the file: `among` some, if those are given."""
    wanted = counts.positions_of(frozen_edges(counts)).tolist()
    if among is None:
        among = disclosure.lists_apart(counts, fixed, [], wanted)
    near = [int(among[np.abs(counts.listed[among] - counts.listed[each]).argmin()]) for each in wanted]
    large = disclosure.at_least(disclosure.LARGE_GROUP, np.diff(counts.cases.rows + counts.others.rows))
    return sorted(disclosure.separated(near, [large], [each for each in fixed if each in among]))


def edges_at(counts: Counts, ends: Sequence[int]) -> list[float]:
    """Scores that cut these bands, none of which is a single row's own."""
    return [edge for end in ends[1:-1] if (edge := shortest_threshold(counts, end)) is not None]


def bands_of(
    counts: Counts, edges: Sequence[float], listed: int | None = None, summed: Summed | None = None
) -> StoredBands:
    """Total a table that has not been scaled."""
    totals, summed = BandTotals.of(counts, np.array(edges)), summed or {}
    ends = counts.band_ends(np.array(edges))
    rows = np.diff([counts.cases.rows[ends], counts.others.rows[ends]]).round()
    is_weighted = not np.allclose(totals.weight, rows, rtol=1e-9, atol=0)
    amounts = [np.diff([sums[ends], squares[ends]]) for sums, squares in summed.values()]

    def pair(values: Floats, band: int) -> tuple[float, float]:
        return tidy(values[0, band]), max(tidy(values[1, band]), 0.0)

    bands = (
        StoredBand(
            int(rows[:, band].sum()),
            int(rows[0, band]),
            edge,
            pair(totals.weight, band) if is_weighted else None,
            pair(totals.squares, band) if is_weighted else None,
            tuple(pair(each, band) for each in amounts),
        )
        for band, edge in enumerate([*edges, None])
    )
    return StoredBands(tuple(bands), listed, float(f"{totals.widening:.3g}"), tuple(summed))
