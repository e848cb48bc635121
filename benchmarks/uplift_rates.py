"""How often the advice on a trial's list is wrong, on simulated trials whose truth is known.

    python -m benchmarks.uplift_rates [--files N]

A score is uniform from 0 to 1. Left alone, a row has the outcome with chance 0.05 + 0.2 × score. Seven in ten are
treated. Acting costs 5 and a case is worth 100, so it pays where it adds more than 5 in 100.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from evaluation import evaluate
from evaluation.arrays import Floats

from .timing import print_table

_COST, _WORTH = 5, 100
_GRID = np.linspace(0, 1, 2001)[:-1] + 1 / 4000


@dataclass(frozen=True)
class World:
    name: str
    effect: Callable[[Floats], Any]
    rows: int = 6000
    copies: int = 1  # of each customer, who is then a cluster
    is_amount: bool = False

    def draw(self, rng: np.random.Generator) -> pd.DataFrame:
        score, is_treated = rng.random(self.rows), rng.random(self.rows) < 0.7
        bought = (rng.random(self.rows) < 0.05 + 0.2 * score + is_treated * self.effect(score)) * 1
        outcome = {"spend": bought * rng.lognormal(-0.5, 1, self.rows)} if self.is_amount else {"bought": bought}
        frame = pd.DataFrame({"group": np.where(is_treated, "treated", "control"), "score": score, **outcome})
        return pd.concat([frame.assign(customer_id=frame.index)] * self.copies) if self.copies > 1 else frame

    def gain(self, threshold: float) -> float:
        """What acting on all who score that much truly gains."""
        by_row = (_WORTH * self.effect(_GRID) - _COST) * (threshold <= _GRID)
        return float(by_row.mean()) * self.rows * self.copies


def _even(score: Floats) -> Floats:
    return np.full(len(score), 0.05)


WORLDS = (
    World("No effect", lambda score: 0 * score),
    World("Every list just breaks even", _even),
    World("The same, 600 rows", _even, rows=600),
    World("The same, each customer 3 times", _even, rows=2000, copies=3),
    World("The same, skewed amounts", _even, is_amount=True),
    World("The same effect for all, and it pays", lambda score: 2 * _even(score)),
    World("The highest scores buy anyway", lambda score: 0.15 * (1 - score)),
    World("It works on the top 30% only", lambda score: 0.15 * (score > 0.7)),
    World("It helps the top and harms the rest", lambda score: 0.19 * (score > 0.7) - 0.04),
)


def _judged(world: World, rng: np.random.Generator) -> list[float]:
    roles: dict[str, Any] = {"cluster": "customer_id"} if world.copies > 1 else {}
    report = evaluate(world.draw(rng), action_cost=_COST, case_value=_WORTH, segment="", **roles)
    effect = report.effect
    assert effect is not None
    if "list" not in effect or not (best := effect["list"]["best"]):  # a check raised a false alarm
        return [0, 0, 0, np.nan, np.nan, np.nan, np.nan]
    decision, truth = report.decision, world.gain(best["threshold"])
    is_use, is_right = decision["advice"] == "use", truth > max(world.gain(0), 0) + 1e-6
    lead, (low, high) = (
        truth - world.gain(0) * (decision["against"] == "everybody"),
        decision["interval"] or (-np.inf, np.inf),
    )
    found = effect["arms"][0]["targeting"] == "better"
    return [found, is_use, is_use and not is_right, low <= lead <= high, best["gain"], best["estimate"], truth]


def rates(files: int) -> None:
    rows = []
    for seed, world in enumerate(WORLDS):
        rng = np.random.default_rng(seed)
        means = np.nanmean([_judged(world, rng) for _ in range(files)], axis=0)
        rows.append([world.name, *(f"{each:.1%}" for each in means[:4]), *(f"{each:,.0f}" for each in means[4:])])
    shares = ["`targeting` is `better`", "Advice is `use`", "Wrongly so", "Range holds"]
    print_table(["Truth", *shares, "Best gain in the file", "Cross-fitted", "True gain"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=150)
    rates(parser.parse_args().files)
