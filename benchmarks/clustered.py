"""The simulations on files whose rows come in clusters. `benchmarks.simulations` runs them."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr

from evaluation import evaluate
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


def _yes_no(world: Panel, rng: np.random.Generator) -> pd.DataFrame:
    """True chances, and a rule of today's that sees the risk just as well, and picks at the best cut-off."""
    is_case = ndtr(world.alike(rng, world.outcome_shared)) < world.rate
    odds = logit(world.rate) - world.strength**2 / 2
    own, today = (expit(odds + world.strength * (is_case * world.strength + world.noise(rng))) for _ in range(2))
    return pd.DataFrame({"actual": is_case, "score": own, "now": today > world.break_even})


def _numbers(world: Panel, rng: np.random.Generator) -> pd.DataFrame:
    level, own, today = world.alike(rng, world.outcome_shared), world.noise(rng), world.noise(rng)
    actual = 100 + 20 * level
    return pd.DataFrame({"actual": actual, "predicted": actual + 10 * own, "now": actual + 10 * today})


def _classes(world: Panel, rng: np.random.Generator) -> pd.DataFrame:
    names, actual = np.array(["a", "b", "c"]), (ndtr(world.alike(rng, world.outcome_shared)) * 3).astype(int)
    own, today = ((actual + (world.noise(rng) > 0.7)) % 3 for _ in range(2))
    return pd.DataFrame({"actual": names[actual], "predicted": names[own], "now": names[today]})


def _rankings(world: Panel, rng: np.random.Generator) -> pd.DataFrame:
    """Each of the panel's rows is a query, with one relevant item among three."""
    relevance = np.tile([1, 0, 0], world.rows)
    own, today = (rng.normal(relevance * (1 + 2 * world.noise(rng).repeat(3))) for _ in range(2))
    return pd.DataFrame({"query": np.arange(world.rows).repeat(3), "relevance": relevance, "score": own, "now": today})


_TASKS: dict[str, tuple[Callable[[Panel, np.random.Generator], pd.DataFrame], dict[str, Any]]] = {
    "binary": (_yes_no, {"action_cost": Panel.break_even, "case_value": 1, "changed_share": 1}),
    "regression": (_numbers, {"over_cost": 1, "under_cost": 2}),
    "multiclass": (_classes, {"mistake_cost": 1}),
    "ranking": (_rankings, {}),
}


def advice(setting: tuple[str, Panel], files: int) -> Figures:
    """Through the whole product, which must find the id: a model as good as today's method, and groups by lot."""
    (task, world), rng = setting, np.random.default_rng(1)
    draw, costs = _TASKS[task]

    def judged() -> Figures:
        frame = draw(world, rng)
        ids = world.clusters.repeat(len(frame) // world.rows)
        frame = frame.assign(customer_id=ids, region=rng.choice(["north", "south", "east"], world.units)[ids])
        result = evaluate(frame, task=task, today="now", segment=["region"], **costs).to_dict()
        return {each: result["decision"]["advice"] == each for each in ("use", "reject")} | {
            "group flagged": any(each["status"] == "weaker" for each in result["models"][0]["segments"])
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
TASK_PANELS = {
    f"{task}, {name}": (task, world)
    for task in _TASKS
    for name, world in {
        "60 equal clusters": Panel(rows=720, units=60),
        "400 unequal clusters": Panel(rows=3200, units=400, size_spread=1, outcome_shared=0.5),
    }.items()
}

STUDIES: dict[str, tuple[Callable[..., Figures], Mapping[str, object], int]] = {
    "clustered-useless-ranking": (simulations.ranking_verdicts, USELESS_PANELS, 2),
    "clustered-useless-money": (simulations.money, USELESS_PANELS, 1),
    "clustered-rates": (simulations.rate_coverage, PANELS, 2),
    "clustered-money": (simulations.money, MONEY_PANELS, 1),
    "clustered-comparisons": (simulations.comparisons, PANELS, 2),
    "clustered-calibration": (simulations.calibration, PANELS, 1),
    "clustered-losses": (losses, PANELS, 2),
    "clustered-advice": (advice, TASK_PANELS, 1),
}
