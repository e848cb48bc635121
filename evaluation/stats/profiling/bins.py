"""Histograms with round edges, in which a long tail cannot squash the bulk into one bar."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ...arrays import Floats, Ints
from .tally import Tally

_TAIL = 0.01


@dataclass(frozen=True, eq=False)
class Bins:
    """A histogram's bins, each holding its lower edge. Counts have one more entry at each end, for values beyond."""

    edges: Floats
    whole: bool  # every value is a whole number

    @property
    def step(self) -> float:
        return float(self.edges[1] - self.edges[0])

    def count(self, tally: Tally) -> Ints:
        return np.diff(tally.under(self.edges), prepend=0, append=tally.filled)

    def normal_shares(self, mean: float, std: float, at: Floats) -> Floats:
        """The height of a normal curve, as a share of rows for each bin."""
        curve = NormalDist(mean, std)
        return np.array([curve.pdf(x) * self.step for x in at.tolist()])

    def peaks(self, tally: Tally) -> list[float]:
        """The centres of clearly separate humps: each is sizeable, with a dip to half its height between them."""
        counts = np.convolve(self.count(tally)[1:-1], [1, 2, 1])[1:-1] / 4
        found: list[int] = []
        for place in np.argsort(-counts, kind="stable").tolist():
            if counts[place] < max(counts.max() / 4, 15):
                break
            dips = (counts[min(place, other) : max(place, other) + 1].min() for other in found)
            if all(dip < counts[place] / 2 for dip in dips):
                found.append(place)
        return [float(self.edges[place]) + self.step / 2 for place in sorted(found)]


def bins_for(tally: Tally) -> Bins:
    """Choose a histogram's bins. Needs at least one value."""
    low, high = float(tally.values[0]), float(tally.values[-1])
    inner_low, inner_high = tally.quantile(_TAIL), tally.quantile(1 - _TAIL)
    if (bulk := inner_high - inner_low) > 0 and tally.filled * _TAIL >= 1:
        low = inner_low if inner_low - low > bulk / 2 else low
        high = inner_high if high - inner_high > bulk / 2 else high
    whole = bool((tally.values == np.rint(tally.values)).all())
    wanted = min(max(2 * math.sqrt(tally.filled), 6), 45)
    # A step near the last digit of the values would give edges that are all the same float.
    rough = max((high - low) / wanted, max(abs(low), abs(high)) * 1e-12, 1 if whole else 1e-100)
    power = math.floor(math.log10(rough))
    step = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= rough)
    edges = np.arange(math.floor(low / step) - 1, math.floor(high / step) + 3) * step
    edges = edges.round(-power) if -15 < power < 0 else edges
    first, last = np.searchsorted(edges, [low, high], side="right")
    return Bins(edges[first - 1 : last + 1].astype(np.float64), whole)
