"""Simulated advice on forecasts, through the whole product. simulations.py runs it."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.signal import lfilter

from evaluation import evaluate
from evaluation.arrays import Floats


@dataclass(frozen=True)
class Sales:
    """Series that the naive forecast misses by a standard deviation of 1, and the model by one of `error`."""

    error: float
    dates: int = 104
    products: int = 1
    is_seasonal: bool = False  # monthly, and otherwise a weekly random walk
    shared: float = 0.0  # the share of each shock's variance that all products have in common
    memory: float = 0.0  # the correlation of the model's error with the one before
    under_cost: float | None = None  # against 1 for too high; the model then has the right margin

    def _shocks(self, rng: Generator, dates: int) -> Floats:
        own, common = rng.normal(size=(dates, self.products)), rng.normal(size=(dates, 1))
        return np.asarray(math.sqrt(1 - self.shared) * own + math.sqrt(self.shared) * common)

    def draw(self, rng: Generator) -> pd.DataFrame:
        shocks = self._shocks(rng, self.dates)
        if self.is_seasonal:
            sales = rng.normal(0, 10, (12, self.products))[np.arange(self.dates) % 12] + shocks / math.sqrt(2)
        else:
            sales = shocks.cumsum(axis=0)
        errors = lfilter([math.sqrt(1 - self.memory**2)], [1, -self.memory], self._shocks(rng, self.dates + 20), axis=0)
        margin = NormalDist().inv_cdf(self.under_cost / (self.under_cost + 1)) if self.under_cost else 0
        sales += 100 * np.arange(1, self.products + 1)
        dates = pd.date_range("2022-01-01", periods=self.dates, freq="MS" if self.is_seasonal else "7D")
        return pd.DataFrame(
            {
                "date": dates.repeat(self.products),
                "product": np.tile([f"p{number}" for number in range(self.products)], self.dates),
                "actual": sales.ravel(),
                "forecast": (sales + self.error * (errors[20:] + margin)).ravel(),
            }
        )


def advice(world: Sales, files: int) -> dict[str, float]:
    """How often the model is recommended or rejected, its range holds the true value added, and a series is faulted."""

    def judged(seed: int) -> dict[str, float]:
        frame, under = world.draw(np.random.default_rng([7, seed])), world.under_cost
        report = evaluate(frame, task="regression", segment=[], over_cost=under and 1, under_cost=under)
        low, high = report.intervals.get("value_added", (math.nan, math.nan))
        return {
            "use": report.decision["advice"] == "use",
            "reject": report.decision["advice"] == "reject",
            "range": math.nan if under or math.isnan(low) else low <= 1 - world.error <= high,
            "series worse": any(report.series.verdict == "worse"),
        }

    means = pd.DataFrame(map(judged, range(files)), dtype=float).mean()
    return {str(name): float(mean) for name, mean in means.items()}


# As good as the naive forecast, which is where a wrong "use" is likeliest.
EQUAL = {
    "104 weeks": Sales(1),
    "26 weeks": Sales(1, 26),
    "104 weeks, errors run on": Sales(1, memory=0.7),
    "10 products, shared and running on": Sales(1, products=10, shared=0.5, memory=0.7),
    "6 products, 36 months, seasonal": Sales(1, 36, 6, True, 0.3),
    "too low costs 9 times as much": Sales(1, products=3, under_cost=9),
}
UNEQUAL = {
    "104 weeks, twice the error": Sales(2),
    "104 weeks, 30% less error": Sales(0.7),
    "26 weeks, half the error": Sales(0.5, 26),
    "10 products, shared and running on, 30% less": Sales(0.7, products=10, shared=0.5, memory=0.7),
    "6 products, 36 months, seasonal, 30% less": Sales(0.7, 36, 6, True, 0.3),
    "50 products, 8 weeks, 30% less": Sales(0.7, 8, 50, shared=0.1),
}
STUDIES = {"forecasts-equal": (advice, EQUAL, 1), "forecasts-unequal": (advice, UNEQUAL, 1)}
