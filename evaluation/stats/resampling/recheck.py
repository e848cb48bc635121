"""Whether each class still looks like itself after resampling."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ..profiling.grouping import Grouping, grouping_of
from ..profiling.tally import Tally, tally_of
from .methods import Resampled

DISTORTED = 0.15
_SIZEABLE_SHARE, _SIZEABLE_ROWS, _VANISHED = 0.02, 10, 0.2


@dataclass(frozen=True, eq=False)
class Shift:
    """One feature within one class. `size` runs from 0, unchanged, to 1, with nothing in common."""

    feature: int
    of_rare: bool
    grouping: Grouping
    before: Ints  # rows in each group
    after: Ints
    size: float

    @property
    def shares(self) -> tuple[Floats, Floats]:
        return self.before / self.before.sum(), self.after / self.after.sum()

    @property
    def is_distorted(self) -> bool:
        return self.size >= DISTORTED

    @property
    def most_changed(self) -> int:
        before, after = self.shares
        return int(np.abs(after - before).argmax())

    @property
    def most_changed_side(self) -> list[int]:
        """For numbers, the bands below the point where the two distributions differ most."""
        before, after = self.shares
        gaps = np.abs(np.cumsum(after - before)[: self.grouping.rest])
        if self.grouping.is_category or gaps.max(initial=0.0) <= np.abs(after - before).max():
            return [self.most_changed]
        return list(range(int(gaps.argmax()) + 1))

    @property
    def vanished(self) -> list[int]:
        """Sizeable groups left with under a fifth of their share, largest first."""
        before, after = self.shares
        gone = (before >= _SIZEABLE_SHARE) & (self.before >= _SIZEABLE_ROWS) & (after < before * _VANISHED)
        return sorted(np.flatnonzero(gone).tolist(), key=lambda group: -before[group])


def recheck(result: Resampled) -> list[Shift]:
    """Every feature in both classes, the most changed first."""
    training, values, is_rare = result.training, result.values, result.is_rare
    shifts = []
    for feature, kind in enumerate(training.kinds):
        grouping = grouping_of(tally_of(training.values[:, feature]), kind == "category")
        for of_rare in (False, True):
            old = tally_of(training.values[training.is_rare == of_rare, feature])
            new = tally_of(values[is_rare == of_rare, feature])
            before, after = grouping.count(old), grouping.count(new)
            moved = float(np.abs(before / old.rows - after / new.rows).sum() / 2)
            size = moved if kind == "category" else _largest_gap(old, new)
            shifts.append(Shift(feature, of_rare, grouping, before, after, size))
    return sorted(shifts, key=lambda shift: -shift.size)


def _largest_gap(old: Tally, new: Tally) -> float:
    """The Kolmogorov-Smirnov distance, with blanks counted as the largest value."""
    at = np.concatenate((old.values, new.values))
    return float(np.abs(old.up_to(at) / old.rows - new.up_to(at) / new.rows).max(initial=0.0))
