"""The steps in which a series moves, such as working days or fortnights."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from ..arrays import Ints
from .periods import LENGTHS, Days, Every, grain_of, starts_of

Season = Literal["week", "year"]

SLIPS = 0.02  # the share of a series' rows, or of its dates, that may come twice
_IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4, "year": 1}


@dataclass(frozen=True)
class Frequency:
    every: Every
    stride: int = 1  # so many of those make one step
    weekdays: tuple[bool, ...] = (True,) * 7  # those that count, from Monday, where a step is a day

    @classmethod
    def of(cls, days: Days) -> Self:
        """From two or more different, rising days."""
        lengths = reversed(LENGTHS[: LENGTHS.index(grain_of(days)) + 1])
        every = next(each for each in lengths if len(np.unique(starts_of(days, each))) >= (1 - SLIPS) * len(days))
        weekdays = tuple((np.bincount((days.astype(np.int64) + 3) % 7, minlength=7) > 0).tolist())
        plain = cls(every, 1, weekdays) if every == "day" else cls(every)
        return cls(every, int(np.gcd.reduce(np.diff(plain.steps(days)))), plain.weekdays)

    def steps(self, days: Days) -> Ints:
        """Number some days' steps, from 0 for the earliest."""
        if self.every == "day":
            counted = np.busday_count(days.min(), days, weekmask=self.weekdays)
        elif self.every == "week":
            counted = starts_of(days, "week").astype(np.int64) // 7
        else:
            counted = days.astype("datetime64[M]").astype(np.int64) // (12 // _IN_A_YEAR[self.every])
        return np.asarray((counted - counted.min()) // self.stride, np.int64)

    @property
    def seasons(self) -> dict[Season, int]:
        """The steps after which the week or the year comes round, shortest first. A year of days is 52 weeks."""
        week = sum(self.weekdays)
        lengths: dict[Season, int] = (
            {"week": week, "year": 52 * week} if self.every == "day" else {"year": _IN_A_YEAR[self.every]}
        )
        return {name: n // self.stride for name, n in lengths.items() if n > self.stride and not n % self.stride}

    @property
    def first_season(self) -> int:
        return next(iter(self.seasons.values()), 1)
