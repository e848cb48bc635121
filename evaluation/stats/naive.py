"""Forecasts that need no model, made from a series' own past, and which of them is hardest to beat."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .clusters import sums_by
from .frequency import Season
from .losses import FEWEST_FOR_VERDICT, RATIO_THAT_MATTERS, Sampling, total
from .regression_errors import Errors

Method = Literal["last", "average"] | Season
Prices = tuple[float, float]  # of each unit too high, and too low

_FEWEST_STEPS = 4  # to be left for judging, once a first season has been set aside as history


class Past:
    """The real values of some series. Each is a run of steps, which may have gaps."""

    def __init__(self, codes: Ints, steps: Ints, values: Floats) -> None:
        """Take a series, a step and a value for each row. A step below 0, or a value that is not finite, is none."""
        self._codes, self._steps, self._span = codes, steps, int(steps.max()) + 1
        known = (steps >= 0) & np.isfinite(values)
        self._keys, cells = np.unique((codes * self._span + steps)[known], return_inverse=True)
        self._values = sums_by(cells, values[known]) / np.bincount(cells)  # stacked models repeat each value

    def _latest(self, back: int | Ints) -> tuple[Ints, Bools]:
        """For each row, its series' latest value from at least so many steps before, and whether there is one."""
        at = np.searchsorted(self._keys, self._codes * self._span + self._steps - back, "right") - 1
        return at, (at >= 0) & (self._keys[at] // self._span == self._codes) & (self._steps >= back)

    def forecasts(self, horizon: int | Ints, seasons: Mapping[Season, int]) -> dict[Method, Floats]:
        """Forecast every row from what was known `horizon` steps before it. NaN is no forecast.

        A season's forecast starts once the file has a season behind it. A series that lacks that value, as a new
        product does, repeats its latest.
        """
        at, found = self._latest(horizon)
        owners = self._keys // self._span
        first = np.searchsorted(owners, owners)[at]
        # Sums about each series' first value keep their digits beside a far larger series.
        running = np.cumsum(self._values - self._values[np.searchsorted(owners, owners)])
        average = self._values[first] + (running[at] - running[first]) / (at - first + 1).clip(1)
        last = np.where(found, self._values[at], np.nan)
        made: dict[Method, Floats] = {"last": last, "average": np.where(found, average, np.nan)}
        for season, length in seasons.items():
            back = -(-horizon // length) * length
            at, found = self._latest(back)
            is_exact = found & (self._keys[at] % self._span == self._steps - back)
            has_begun = self._steps - back >= (self._keys % self._span).min()
            made[season] = np.where(is_exact, self._values[at], np.where(has_begun, last, np.nan))
        return made


class NaiveRival(NamedTuple):
    method: Method
    values: Floats  # with any margin
    has_margin: bool


@dataclass(frozen=True, eq=False)
class Backtest:
    """The rows on which forecasts are tried, and what a miss costs. Without prices, it costs its square."""

    actual: Floats
    codes: Ints
    steps: Ints
    weights: Floats | None
    prices: Prices | None

    def _only(self, among: Bools) -> "Backtest":
        weights = None if self.weights is None else self.weights[among]
        return Backtest(self.actual[among], self.codes[among], self.steps[among], weights, self.prices)

    def _errors(self, guess: Floats) -> Errors:
        return Errors(self.actual, guess, Sampling(self.weights))

    def _loss(self, guess: Floats) -> float:
        errors = self._errors(guess)
        return total(errors.signed**2 if self.prices is None else errors.costs(*self.prices), self.weights)

    def _leaning(self, guess: Floats) -> Floats:
        """Add the cheapest margin: one amount, or in proportion to each series' size, or to its other misses.

        Only one number is fitted. A margin for each series would flatter a short one with hindsight.
        """
        if self.prices is None or self.prices[0] == self.prices[1]:
            return guess
        prices, rows, misses = self.prices, np.bincount(self.codes)[self.codes], np.abs(guess - self.actual)
        level, missed = (sums_by(self.codes, each)[self.codes] for each in (np.abs(guess), misses))
        floor = 0.0 if self.actual.min() >= 0 else -np.inf

        def shifted(scale: Floats) -> Floats:
            if not (has := scale > 1e-9 * scale.max()).any():
                return guess
            weights = (scale if self.weights is None else scale * self.weights)[has]
            scaled = Errors(self.actual[has] / scale[has], guess[has] / scale[has], Sampling(weights))
            return np.maximum(guess + scaled.cheapest_margin(*prices) * scale, floor)

        scales = np.ones(len(guess)), level / rows, (missed - misses) / (rows - 1).clip(1)
        return min(map(shifted, scales[: 3 if np.ptp(self.codes) else 1]), key=self._loss)

    def _least_loss(self, guess: Floats, among: Bools) -> float:
        part = self._only(among)
        return part._loss(part._leaning(guess[among]))

    def hardest(self, forecasts: Mapping[Method, Floats]) -> NaiveRival | None:
        """Pick the best of the forecasts, each against the last on the rows that it has. None if one figure beats it.

        A season that would leave under half of the rows to judge must be clearly the better.
        """
        best: Method = "last"
        among = ~np.isnan(forecasts[best])
        least = self._least_loss(forecasts[best], among)
        for method, guess in list(forecasts.items())[1:]:
            has = ~np.isnan(guess)
            if (kept := has.sum() / among.sum()) < 1 and (
                has.sum() < FEWEST_FOR_VERDICT or len(np.unique(self.steps[has])) < _FEWEST_STEPS
            ):
                continue
            loss, to_beat = self._least_loss(guess, has), least if kept == 1 else self._least_loss(forecasts[best], has)
            if loss * (RATIO_THAT_MATTERS if kept < 0.5 else 1 + 1e-9) < to_beat:
                best, among, least = method, has, loss
        part = self._only(among)
        errors = part._errors(part.actual)
        fixed = errors.of_the_average() if self.prices is None else errors.of_the_cheapest_guess(*self.prices)
        if part._loss(fixed.predicted) <= least:
            return None
        values = np.full(len(among), np.nan)
        values[among] = part._leaning(forecasts[best][among])
        return NaiveRival(best, values, not np.array_equal(values[among], forecasts[best][among]))
