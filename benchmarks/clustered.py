"""The simulations on files whose rows come in clusters. `benchmarks.simulations` runs them."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import ndtr

from evaluation.arrays import Bools, Floats, Ints
from evaluation.stats.losses import Sampling, Skill

from . import simulations
from .simulations import Figures, World, _covers, _means


@dataclass(frozen=True)
class Panel(World):
    """Each row is drawn as in a World, so the true figures are the same, but a cluster's rows are alike."""

    rate: float = 0.25
    listed: float = 0.25
    break_even: float = 0.3
    units: int = 100
    size_spread: float = 0.0  # of the logarithm of a cluster's size
    outcome_shared: float = 1.0  # the share of the variance behind the outcome that a cluster has in common
    score_shared: float = 0.9

    @cached_property
    def clusters(self) -> Ints:
        sizes = np.random.default_rng(3).lognormal(0, self.size_spread, self.units)
        ends = np.cumsum(1 + sizes / sizes.sum() * (self.rows - self.units)).round()
        return np.searchsorted(ends, np.arange(self.rows), side="right")

    def alike(self, rng: np.random.Generator, shared: float) -> Floats:
        common, own = rng.standard_normal(self.units)[self.clusters], rng.standard_normal(self.rows)
        return math.sqrt(shared) * common + math.sqrt(1 - shared) * own

    def noise(self, rng: np.random.Generator) -> Floats:
        return self.alike(rng, self.score_shared)

    def outcomes(self, files: int) -> Iterator[tuple[np.random.Generator, Bools, Floats | None]]:
        rng = np.random.default_rng(1)
        while files:
            is_case = ndtr(self.alike(rng, self.outcome_shared)) < (0.5 if self.balanced else self.rate)
            if 0 < is_case.sum() < self.rows:
                files -= 1
                yield rng, is_case, rng.lognormal(0, 0.7, self.rows) if self.weighted else None


def losses(world: Panel, files: int) -> Figures:
    """Predictions of numbers with an R² of 0.5 and no lean, a rival as good, and a classifier right 80% of the time."""
    rng, sampling = np.random.default_rng(1), Sampling(clusters=world.clusters)

    def judged() -> Figures:
        predicted, error, rival = world.alike(rng, world.outcome_shared), world.noise(rng), world.noise(rng)
        actual = predicted - error
        baseline = (actual - actual.mean()) ** 2
        return {
            "average miss": _covers(sampling.mean(np.abs(error)).range(), math.sqrt(2 / math.pi)),
            "lean": _covers(sampling.mean(error).range(), 0),
            "R²": _covers(Skill.of(error**2, baseline, sampling).range, 0.5),
            "accuracy": _covers(sampling.share_range(ndtr(error) < 0.8), 0.8),
            "false winner": sampling.lead(error**2, rival**2).p_value < 0.05,
        }

    return _means(judged() for _ in range(files))


PANELS = {
    f"{units:,} {sizes} clusters, outcome {outcome}": Panel(
        rows=12 * units, units=units, size_spread=spread, outcome_shared=shared
    )
    for units in (30, 100, 1000)
    for sizes, spread in (("equal", 0.0), ("unequal", 1.0))
    for outcome, shared in (("constant", 1.0), ("varying", 0.5))
} | {
    "300 clusters, 5%, short list": Panel(rows=3600, units=300, rate=0.05, listed=0.03, break_even=0.1),
    "30 clusters of 200, hardly alike": Panel(rows=6000, units=30, outcome_shared=0.05, score_shared=0.05),
    "3,000 pairs": Panel(rows=6000, units=3000),
    "weighted": Panel(rows=1200, weighted=True),
    "balanced, real rate 5%": Panel(rows=1200, balanced=True, rate=0.05, listed=0.1, break_even=0.1),
}
MONEY_PANELS = PANELS | {"amounts from a column": Panel(rows=1200, varied_amounts=True)}
USELESS_PANELS = {name: replace(each, strength=0, break_even=each.rate) for name, each in MONEY_PANELS.items()}

STUDIES: dict[str, tuple[Callable[..., Figures], Mapping[str, object], int]] = {
    "clustered-useless-ranking": (simulations.ranking_verdicts, USELESS_PANELS, 2),
    "clustered-useless-money": (simulations.money, USELESS_PANELS, 1),
    "clustered-rates": (simulations.rate_coverage, PANELS, 2),
    "clustered-money": (simulations.money, MONEY_PANELS, 1),
    "clustered-comparisons": (simulations.comparisons, PANELS, 2),
    "clustered-calibration": (simulations.calibration, PANELS, 1),
    "clustered-losses": (losses, PANELS, 2),
}
