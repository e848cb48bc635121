"""Days gathered into periods, and which of those are still waiting for their outcomes."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from .clusters import sums_by

Every = Literal["day", "week", "month", "quarter", "year"]
Days = NDArray[np.datetime64]

LENGTHS: tuple[Every, ...] = get_args(Every)
_DAYS_IN = dict(zip(LENGTHS, (1, 7, 365.25 / 12, 365.25 / 4, 365.25), strict=True))
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_LONGEST_SPAN = {"day": 27, "week": 15 * 7, "month": 3 * 366, "quarter": 10 * 366, "year": math.inf}  # in days
_FEWEST_PERIODS, _FEWEST_ROWS = 4, 30
_NEARLY_ALL = 0.9
_NOTABLY_MORE = 0.02  # of a period's outcomes missing, beyond the usual share
_BEYOND_LUCK = 3.5  # standard errors


def starts_of(days: Days, every: Every, later: int = 0) -> Days:
    """The first day of each day's period, or of a `later` one. A week starts on Monday."""
    if every in _MONTHS_IN:
        months = days.astype("datetime64[M]").astype(np.int64) // _MONTHS_IN[every] + later
        return (months * _MONTHS_IN[every]).astype("datetime64[M]").astype("datetime64[D]")
    length, shift = (7, 3) if every == "week" else (1, 0)  # day 0 was a Thursday
    return (((days.astype(np.int64) + shift) // length + later) * length - shift).astype("datetime64[D]")


def grain_of(days: Days) -> Every:
    """How long each of the different, rising days stands for: twelve dates a year each stand for a month."""
    gap = float(np.median(np.diff(days).astype(np.int64))) if len(days) > 1 else 1
    return next(every for every in reversed(LENGTHS) if gap >= _NEARLY_ALL * _DAYS_IN[every])


def usual_length(days: Days, rows: float) -> Every:
    """The shortest period that the dates can tell apart, and that gives a readable number with some rows in each."""
    span, allowed = int((days[-1] - days[0]).astype(np.int64)), LENGTHS[LENGTHS.index(grain_of(days)) :]
    counts = {every: len(np.unique(starts_of(days, every))) for every in allowed if span <= _LONGEST_SPAN[every]}
    several = [every for every, count in counts.items() if count >= _FEWEST_PERIODS] or list(counts)[:1]
    return next((every for every in several if rows >= _FEWEST_ROWS * counts[every]), several[-1])


@dataclass(frozen=True, eq=False)
class Calendar:
    """The periods that hold rows, oldest first."""

    every: Every
    days: Days  # those with rows, rising
    rows: Floats  # on each day
    unknown: Floats  # those of them with no outcome

    @classmethod
    def of(cls, days: Days, rows: Floats, unknown: Floats, every: Every | None = None) -> Self:
        """From days in any order, which may repeat or be blank. At least one must have rows."""
        kept = ~np.isnat(days) & (rows > 0)
        distinct, places = np.unique(days[kept], return_inverse=True)
        sums = (sums_by(places, each[kept]) for each in (rows, unknown))
        return cls(every or usual_length(distinct, float(rows[kept].sum())), distinct, *sums)

    @cached_property
    def starts(self) -> Days:
        return np.unique(starts_of(self.days, self.every))

    def __len__(self) -> int:
        return len(self.starts)

    def periods_of(self, days: Days) -> Ints:
        """Each day's period. That after the last holds the blanks, and days outside every period."""
        own = starts_of(days, self.every)
        places = np.searchsorted(self.starts, own).clip(max=len(self) - 1)
        found = np.where((self.starts[places] == own) & ~np.isnat(days), places, len(self))
        return found.astype(np.min_scalar_type(len(self)))  # small codes are quick to sort

    @cached_property
    def _periods(self) -> Ints:
        return self.periods_of(self.days)

    @cached_property
    def waiting(self) -> Bools:
        """Which periods lack all their outcomes, or clearly more of them than the file always does."""
        rows, unknown = (np.bincount(self._periods, each) for each in (self.rows, self.unknown))
        shares = unknown / rows
        settled = shares <= np.quantile(shares, 1 / 3, method="lower")
        if not (settled := settled & (shares < 1)).any():
            return np.ones(len(self), np.bool_)
        while True:
            usual = unknown[settled].sum() / rows[settled].sum()
            luck = _BEYOND_LUCK * np.sqrt(usual * (1 - usual) * (1 / rows + 1 / rows[settled].sum()))
            alike = settled | ((shares <= usual + np.maximum(luck, _NOTABLY_MORE)) & (shares < 1))
            if np.array_equal(alike, settled):
                return ~settled
            settled = alike

    def are_open(self, days: Days) -> Bools:
        """Whether outcomes are still coming in for each day: in a waiting period, from its first that lacks one."""
        lacking = self.waiting[self._periods] & (self.unknown > 0)
        since = np.full(len(self) + 1, np.datetime64("NaT", "D"))
        np.fmin.at(since, self._periods[lacking], self.days[lacking])
        return np.asarray(days >= since[self.periods_of(days)])

    def lengths_in(self, unit: Every) -> Floats:
        """How many of a unit each period's rows took to come. A day with no rows is no working day."""
        grain = grain_of(self.days) if len(self.days) > 1 else unit
        if LENGTHS.index(unit) <= LENGTHS.index(grain):
            return sums_by(self._periods, None) * (_DAYS_IN[grain] / _DAYS_IN[unit])
        # Each unit is shared among its days, and only the first and the last can be incomplete.
        units, places = np.unique(starts_of(self.days, unit), return_inverse=True)
        first, after = self.days[0], self.days[-1] + np.timedelta64(math.ceil(_DAYS_IN[grain]), "D")
        if grain != "day":
            first, after = starts_of(self.days[:1], grain)[0], starts_of(self.days[-1:], grain, 1)[0]
        ends = starts_of(units, unit, 1)
        if unit == "week" and np.is_busday(self.days).all():
            ends = ends - np.timedelta64(2, "D")
        covered = (np.minimum(ends, after) - np.maximum(units, first)) / (ends - units)
        covered[covered >= _NEARLY_ALL] = 1
        return sums_by(self._periods, (covered / np.bincount(places))[places])
