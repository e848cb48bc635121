"""Tells by its values whether a column was made from the outcome or the error. Its groups would always look weak."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from .segments import Bands

_STRAY = 0.03  # the share of the usual mixing that rounding and the like may leave
_MIXED_BY_LUCK = 8  # the rows of the rarer outcome that must be missing from groups before they count as pure
_FEWEST_ROWS = 30


def settles_the_outcome(bands: Bands) -> bool:
    """Whether a row's group and its score all but settle a yes/no outcome, as `correct` or `amount_lost` would."""
    rates = bands.rates(np.ones(len(bands.cases), np.bool_))
    row_weight = np.where(bands.cases > bands.others, *bands.unit_weights)
    mixed = bands.cases * bands.others / np.maximum(bands.sizes, 1e-300) / row_weight
    usual = np.maximum(bands.sizes / row_weight - 1, 0) * rates * (1 - rates)
    # The band that holds a cut-off has both outcomes among the rows that were right.
    kept = np.ones(mixed.shape, np.bool_)
    if mixed.shape[1] > 2:
        kept[np.arange(len(mixed)), mixed.argmax(axis=1)] = (
            ~(mixed.max(axis=1) > 0) | bands.is_coarse[mixed.argmax(axis=1)]
        )
    mixed, usual = (mixed * kept).sum(axis=1), (usual * kept).sum(axis=1)
    is_pure, sizes = mixed <= _STRAY * usual, bands.sizes.sum(axis=1)
    # One small group with no case may be a real one that the model overrates. One with nothing else is not.
    rarer = min(bands.cases, bands.others, key=np.sum).sum(axis=1)
    holds_the_rarer = is_pure & (rarer >= sizes / 2)
    covers_most = sizes[is_pure].sum() >= sizes.sum() / 2
    return bool(usual[is_pure if covers_most else holds_the_rarer].sum() >= _MIXED_BY_LUCK)


def follows_from(codes: Ints, prediction: Ints, outcome: Ints, repeats: Floats | None = None) -> bool:
    """Whether a row's predicted and actual classes all but settle its group, though the prediction alone does not."""

    def mixing(cells: Ints) -> tuple[float, float]:
        cells = np.unique(cells, return_inverse=True)[1]
        pairs, places = np.unique(cells * (int(codes.max()) + 1) + codes, return_inverse=True)
        counts, sizes = np.bincount(places, repeats), np.bincount(cells, repeats)
        mixed = counts * (1 - counts / sizes[pairs // (int(codes.max()) + 1)])
        return float(mixed.sum()), float(sizes.sum() - len(sizes))

    before, rows_before = mixing(prediction)
    after, rows_after = mixing(prediction * (int(outcome.max()) + 1) + outcome)
    usual = before * rows_after / max(rows_before, 1)
    return usual >= _MIXED_BY_LUCK and after <= _STRAY * usual


def are_cut_from(groups: Sequence[Ints], quantities: Iterable[Floats], prediction: Floats | None = None) -> bool:
    """Whether the groups are bands of one of the `quantities`, and not merely of the prediction."""
    sizes = np.array([len(members) for members in groups])
    if len(groups) < 2 or sizes.sum() < _FEWEST_ROWS:
        return False
    by_luck = float(sizes.sum() - (sizes**2).sum() / sizes.sum())
    for values in quantities:
        parts = _in_order(groups, values)
        misplaced = _misplaced(parts)
        if misplaced > _STRAY * by_luck or by_luck < _MIXED_BY_LUCK:
            continue
        is_foreseen = prediction is not None and _misplaced(_in_order(groups, prediction)) <= 4 * misplaced
        if not is_foreseen and any(_meet_at_a_cut(*pair) for pair in pairwise(parts)):
            return True
    return False


def _in_order(groups: Sequence[Ints], values: Floats) -> list[Floats]:
    return sorted((np.sort(values[members]) for members in groups), key=lambda part: part[len(part) // 2])


def _misplaced(parts: list[Floats]) -> int:
    """Count the rows on the wrong side of the cuts that would give groups of these sizes. A cut parts no tie."""
    ordered, misplaced, start = np.sort(np.concatenate(parts)), 0, 0
    for part in parts:
        end = start + len(part)
        first = np.searchsorted(part, ordered[start - 1], side="right") if start else 0
        last = np.searchsorted(part, ordered[end]) if end < len(ordered) else len(part)
        misplaced, start = misplaced + len(part) - max(int(last - first), 0), end
    return misplaced


def _meet_at_a_cut(lower: Floats, upper: Floats) -> bool:
    """Real groups that lie apart thin out towards each other. A cut goes through the thick of the rows."""
    step = max(min(len(lower), len(upper)) // 4, 1)
    sides = [np.abs(np.diff(side[: 2 * step + 1 : step])) for side in (lower[::-1], upper)]
    if any(len(side) < 2 for side in sides):
        return False
    near, far = np.sort(sides, axis=0).T  # how far apart the rows lie beside the cut, and a little further off
    if not (near[0] and far[0]):
        return True  # whole numbers, or right and wrong
    is_unbroken = far[1] <= 10 * far[0] and upper[0] - lower[-1] <= near[1]
    return bool(is_unbroken and any(side[0] <= 1.5 * side[1] for side in sides))
