"""Mixed columns with blanks as points, so that rows have distances. Every scale is learnt from training rows."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...errors import InputError
from ..profiling.grouping import Grouping, grouping_of
from ..profiling.tally import tally_of
from .rows import TrainingRows

MAX_CELLS = 60_000_000
_ONE_STEP = math.sqrt(0.5)  # puts two different categories one standard deviation apart


@dataclass(frozen=True)
class _Number:
    median: float
    mean: float
    std: float
    has_blanks: bool

    @property
    def width(self) -> int:
        return 1 + self.has_blanks

    def place(self, values: Floats, out: Floats) -> None:
        blank = np.isnan(values)
        out[:, 0] = (np.where(blank, self.median, values) - self.mean) / self.std
        if self.has_blanks:
            out[:, 1] = blank


@dataclass(frozen=True, eq=False)
class _Category:
    grouping: Grouping
    seen: Ints

    @property
    def width(self) -> int:
        return len(self.seen)

    def place(self, values: Floats, out: Floats) -> None:
        out[self.grouping.codes(values)[:, None] == self.seen] = _ONE_STEP


def _scale(values: Floats, is_category: bool) -> _Number | _Category:
    if is_category:
        tally = tally_of(values)
        grouping = grouping_of(tally, True)
        return _Category(grouping, np.flatnonzero(grouping.count(tally)))
    filled = values[~np.isnan(values)]
    if not len(filled):
        return _Number(0.0, 0.0, 1.0, False)
    std = float(filled.std()) if np.ptp(filled) else 0.0
    return _Number(float(np.median(filled)), float(filled.mean()), std or 1.0, len(filled) < len(values))


class Space:
    def __init__(self, training: TrainingRows) -> None:
        columns = zip(training.values.T, training.kinds, strict=True)
        self._scales = [_scale(values, kind == "category") for values, kind in columns]
        self.width = sum(scale.width for scale in self._scales)

    def points(self, values: Floats) -> Floats:
        check_cells(len(values), self.width)
        points, start = np.zeros((len(values), self.width)), 0
        for column, scale in zip(values.T, self._scales, strict=True):
            scale.place(column, points[:, start : start + scale.width])
            start += scale.width
        return points

    def flattened(self, basis: Floats, values: Floats) -> Floats:
        """`values` along the two directions in which the rows of `basis` differ most: their principal components."""
        points = self.points(basis)
        centre = points.mean(axis=0)
        directions = np.linalg.svd(points - centre, full_matrices=False)[2][:2]
        directions *= np.sign(directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)])[:, None]
        return np.pad((self.points(values) - centre) @ directions.T, ((0, 0), (0, 2 - len(directions))))


def check_cells(rows: int, width: int) -> None:
    if rows * width > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows of {width:,} numbers each make {rows * width:,}, and the limit is {MAX_CELLS:,}.",
            "Use fewer columns, or a random sample of the rows.",
            setting="features",
        )
