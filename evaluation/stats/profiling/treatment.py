"""What a column would be with its blanks and outliers treated. The column itself is never changed."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Floats
from .oddities import fences_of
from .summary import summarise
from .tally import Tally, tally_of

Fill = Literal["median", "mode", "min", "max"]
ForBlanks = Literal["keep", "drop"] | Fill
ForOutliers = Literal["keep", "drop", "cap"] | Fill


@dataclass(frozen=True)
class Treatment:
    blanks: ForBlanks = "keep"
    outliers: ForOutliers = "keep"
    as_blank: tuple[float, ...] = ()  # placeholders


@dataclass(frozen=True, eq=False)
class Treated:
    tally: Tally
    dropped: int
    changed: int


def treat(values: Floats, treatment: Treatment) -> Treated:
    """Treat outliers and then blanks. Outliers are replaced from the values that are not outliers."""
    treated = np.where(np.isin(values, treatment.as_blank), np.nan, values)
    blank, dropped = np.isnan(treated), np.zeros(len(values), np.bool_)
    fences = fences_of(tally_of(treated))
    if fences and treatment.outliers != "keep":
        outside = fences.outside(treated)
        if treatment.outliers == "drop":
            dropped |= outside
        elif treatment.outliers == "cap":
            treated = np.clip(treated, fences.low, fences.high)
        else:
            treated[outside] = _filler(treated[~outside], treatment.outliers)
    if treatment.blanks == "drop":
        dropped |= blank
    elif treatment.blanks != "keep":
        treated[blank] = _filler(treated[~dropped], treatment.blanks)
    changed = (treated != values) & ~(np.isnan(treated) & np.isnan(values)) & ~dropped
    return Treated(tally_of(treated[~dropped]), int(dropped.sum()), int(changed.sum()))


def _filler(values: Floats, fill: Fill) -> float:
    summary = summarise(values)
    if summary is None:
        return np.nan
    value: float | None = getattr(summary, fill)
    # When no value repeats they all tie for the mode, and ties go to the smallest.
    return summary.min if value is None else value
