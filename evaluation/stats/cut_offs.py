"""The ways to say where the list ends, and the stops that the slider offers."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Literal

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from .counts import Counts
from .disclosure import are_few
from .slices import deepest_with_share

Kind = Literal["score", "count", "share", "find", "purity"]


@dataclass(frozen=True)
class CutOff:
    """Where the user ends the list.

    score: this or likelier. count, share: at most so many rows. find: at least this share of the cases.
    purity: at least this share of the list is real.
    """

    kind: Kind
    value: float

    def __post_init__(self) -> None:
        if not math.isfinite(self.value):
            raise InputError(f"The cut-off {self.value} is not a usable number.", "Give a finite number.")
        if self.kind == "count" and self.value < 0:
            raise InputError(f"A list cannot hold {self.value:g} rows.", "Give a number from 0 upwards.")
        if self.kind not in ("score", "count") and not 0 <= self.value <= 1:
            raise InputError(f"{self.value * 100:g}% is not a possible share.", "Give one from 0% to 100%.")

    def position(self, counts: Counts) -> int:
        """Find where the list ends. A purity that no list reaches gives the empty list."""
        match self.kind:
            case "score":
                return counts.position_of(self.value)
            case "count":
                return counts.position_within(self.value)
            case "share":
                return counts.position_within(self.value * counts.total)
            case "find":
                return _shortest_finding(counts, self.value * counts.cases.total * (1 - 1e-12))
            case "purity":
                # Rows after the last case found would only add false alarms.
                return _shortest_finding(counts, counts.cases.weight[deepest_with_share(counts, self.value)])


def _shortest_finding(counts: Counts, cases: float) -> int:
    return int(np.searchsorted(counts.cases.weight, cases, side="left"))


def stops(counts: Counts, about: int = 200) -> Ints:
    """Positions at round list lengths: evenly spaced up to the number of cases, then growing by a fixed ratio.

    So two fifths of the track go to lists shorter than the number of cases, however rare those are.
    """
    if counts.levels <= about:
        return np.arange(counts.levels + 1)
    knee = min(max(counts.cases.total, counts.total / counts.row_count * 10), counts.total * 0.4)
    even = about * 2 // 5
    lengths = np.concatenate(
        (np.linspace(0, knee, even, endpoint=False), np.geomspace(knee, counts.total, about - even))
    )
    gaps = np.diff(lengths)
    decade = 10 ** np.floor(np.log10(gaps))
    step = decade * np.select([gaps >= 5 * decade, gaps >= 2 * decade], [5, 2], 1)
    within = counts.positions_within(np.round(lengths[1:] / step) * step)
    return np.unique(np.concatenate(([0, 1, counts.levels], within)))


def shortest_threshold(counts: Counts, position: int) -> float | None:
    """The score with the fewest digits that gives exactly this list, so a cut-off read off a page can be reused.

    It is the last row's own only if many share it: a list that the outcomes chose ends on a case.
    """
    exact = counts.threshold(position)
    if exact is None:
        return None
    digits, outwards = Decimal(repr(exact)), 1 if counts.lower_is_likelier else -1
    singles_out = exact and are_few(counts.rows_listed(position) - counts.rows_listed(position - 1))
    for figures in range(2, 17):
        unit = Decimal(1).scaleb(digits.adjusted() + 1 - figures)
        short = digits.quantize(unit, ROUND_CEILING if counts.lower_is_likelier else ROUND_FLOOR)
        short += outwards * unit if singles_out and short == digits else 0
        if counts.position_of(float(short)) == position:
            return float(short)
    return exact
