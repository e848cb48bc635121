"""Tells by its values whether a column was made from the score, as a decile or a risk band is."""

from collections.abc import Collection

import numpy as np

from ..arrays import Floats
from .counts import Counts
from .hindsight import are_cut_from

_ROWS_LOOKED_AT = 4_000
_MOST_BANDS = 200
_FEW_SCORES = 30  # a small tree's, or a rule's: its own inputs are then bands of the score too
_MOSTLY = 0.35


def _rows(counts: Counts) -> Floats:
    return counts.cases.rows + counts.others.rows


def _are_bands(whole: Counts, groups: Collection[Counts]) -> bool:
    """Look at evenly spaced rows of each group."""
    step = max(whole.row_count / _ROWS_LOOKED_AT, 1)
    parts = [each.scores[np.searchsorted(_rows(each), np.arange(0.5, each.row_count, step)) - 1] for each in groups]
    ends = np.cumsum([len(part) for part in parts])
    return are_cut_from(np.split(np.arange(ends[-1]), ends[:-1]), [np.concatenate(parts)])


def _told_by_the_score(whole: Counts, groups: Collection[Counts]) -> float:
    """How much likelier two rows are to share a group when their scores are close: 0 for no more, 1 for certain."""
    bands = min(max(whole.row_count // 5, 1), _MOST_BANDS)
    ends = np.unique(np.searchsorted(_rows(whole), np.linspace(0, whole.row_count, bands + 1)[1:]))
    rows = np.diff([_rows(each)[np.append(0, each.positions_of(whole.scores[ends - 1]))] for each in groups])

    def mixing(table: Floats) -> float:
        sizes = table.sum(axis=0)
        return float(((sizes**2 - (table**2).sum(axis=0)) / np.maximum(sizes - 1, 1)).sum())

    return 1 - mixing(rows) / (mixing(rows.sum(axis=1, keepdims=True)) or 1)


def follows_the_score(whole: Counts, groups: Collection[Counts], is_named_so: bool) -> bool:
    """Whether the groups are bands of the score. If the column's name suggests it, going closely with it is enough."""
    if is_named_so and _told_by_the_score(whole, groups) >= _MOSTLY:
        return True
    return (is_named_so or whole.levels > _FEW_SCORES) and _are_bands(whole, groups)
