"""A column sorted once into its distinct values and their counts, from which every description of it derives."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ..runs import run_edges


@dataclass(frozen=True, eq=False)
class Tally:
    values: Floats  # distinct, rising
    below: Ints  # rows below each value, and last of all the rows that are not blank
    blanks: int

    @cached_property
    def counts(self) -> Ints:
        return np.diff(self.below)

    @property
    def filled(self) -> int:
        return int(self.below[-1])

    @property
    def rows(self) -> int:
        return self.filled + self.blanks

    def under(self, limits: Floats) -> Ints:
        return self.below[np.searchsorted(self.values, limits)]

    def up_to(self, limits: Floats) -> Ints:
        return self.below[np.searchsorted(self.values, limits, side="right")]

    def ranked(self, ranks: Ints) -> Floats:
        """The values at these places, from 0, were the rows in order."""
        return self.values[np.searchsorted(self.below, ranks, side="right") - 1]

    def without(self, values: Floats) -> "Tally":
        """The same tally, with these values counted as blank."""
        if not len(values):
            return self
        kept = ~np.isin(self.values, values)
        below = np.append(0, self.counts[kept].cumsum())
        return Tally(self.values[kept], below, self.rows - int(below[-1]))

    def quantile(self, share: float) -> float:
        """A quantile, linear between neighbours, as in Excel's QUARTILE and pandas."""
        place = share * (self.filled - 1)
        low, high = self.ranked(np.array([math.floor(place), math.ceil(place)]))
        return float(low + (high - low) * (place % 1))


def tally_of(values: Floats) -> Tally:
    ordered = np.sort(values)
    ordered = ordered[: np.searchsorted(ordered, np.nan)]
    below = run_edges(ordered)
    return Tally(ordered[below[:-1]], below, len(values) - len(ordered))
