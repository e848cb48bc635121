"""How often a trial's verdicts, ranges, checks and advice are right, on simulated files whose truth is known.

python -m benchmarks.trial_rates [FILES [STUDY ...]]
"""

import math
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit
from scipy.stats import ttest_ind

from evaluation import evaluate
from evaluation.arrays import Floats
from evaluation.data import read_predictions
from evaluation.memo import Memo
from evaluation.roles import Roles
from evaluation.stats.arms import ArmTally
from evaluation.stats.effect import compare
from evaluation.stats.value import Costs
from evaluation.tables import read_table
from evaluation.tasks.base.trial.advice import advice_on
from evaluation.tasks.base.trial.analysis import Trial
from evaluation.tasks.base.trial.planning import more_rows

Figures = dict[str, float]


@dataclass(frozen=True)
class TwoArms:
    treated: int
    control: int
    rate: float
    effect: float = 0.0
    spread: float | None = None  # of the logarithm of what a buyer spends, if the outcome is that amount

    def draw(self, rng: Generator) -> list[Floats]:
        arms = (self.treated, self.rate + self.effect), (self.control, self.rate)
        bought = [(rng.random(rows) < rate).astype(np.float64) for rows, rate in arms]
        return bought if self.spread is None else [each * rng.lognormal(0, self.spread, len(each)) for each in bought]


def two_arms(world: TwoArms, files: int) -> Figures:
    truth, seen = world.effect * math.exp((world.spread or 0) ** 2 / 2), []
    for seed in range(files):
        arms = world.draw(np.random.default_rng([7, seed]))
        ours, theirs = (ArmTally.of_amounts(each, np.zeros(len(each))) for each in arms)
        low, high = compare(ours, theirs, world.spread is None).interval or (-math.inf, math.inf)
        seen.append({"worked": low > 0, "harm": high < 0, "covered": low <= truth <= high})
        if world.spread is not None:
            plain = ttest_ind(*arms, equal_var=False, alternative="greater")
            seen[-1]["worked, by Welch alone"] = bool(plain.pvalue < 0.025)
    return {str(name): share for name, share in pd.DataFrame(seen).mean().items()}


@dataclass(frozen=True)
class Campaign:
    rows: int = 2000
    effect: float = 0.0
    treatments: int = 1
    by_score: float = 0.0  # log odds of being treated, from the lowest score to the highest
    by_age: float = 0.0  # the same by age, which also moves the outcome
    lost: float = 0.0  # of the controls who did not buy
    stores: int = 0  # drawn whole, each with its own rate
    break_even: float | None = None  # the effect at which acting pays

    def draw(self, rng: Generator) -> pd.DataFrame:
        score, age, unit = (
            rng.random(self.rows),
            rng.random(self.rows),
            np.arange(self.rows) % (self.stores or self.rows),
        )
        treated = rng.random(self.rows)[unit] < expit(0.85 + self.by_score * (score - 0.5) + self.by_age * (age - 0.5))
        own = rng.uniform(0, 0.2, self.rows)[unit] * bool(self.stores)
        bought = rng.random(self.rows) < 0.02 + 0.3 * score + 0.1 * age + own + self.effect * treated
        is_lost = ~treated & ~bought & (rng.random(self.rows) < self.lost)
        group = np.where(treated, rng.choice([f"offer {n}" for n in range(self.treatments)], self.rows), "control")
        columns = {"group": group, "score": score, "age": age, "bought": np.where(is_lost, np.nan, bought)}
        return pd.DataFrame(columns | ({"store": unit} if self.stores else {}))

    def trial(self, frame: pd.DataFrame) -> Trial:
        cluster = "store" if self.stores else ""
        roles = Roles(task="binary", actual="bought", score=("score",), treatment="group", cluster=cluster)
        trial = Trial.of(read_predictions(read_table(frame), roles), {}, Memo())
        assert trial is not None
        return trial


def campaigns(world: Campaign, files: int) -> Figures:
    costs = None if world.break_even is None else Costs(action_cost=world.break_even, case_value=1, changed_share=1)
    seen = []
    for seed in range(files):
        trial = world.trial(world.draw(np.random.default_rng([8, seed])))
        advice, is_flagged = advice_on(trial, costs), any(each.doubt or each.strata for each in trial.effects)
        seen.append({each: advice == each for each in ("carry_on", "stop", "no_claim")} | {"flagged": is_flagged})
    return {str(name): share for name, share in pd.DataFrame(seen).mean().items()}


def second_looks(world: Campaign, files: int) -> Figures:
    """Add the rows that an unclear trial asks for, once, and judge them all."""
    first, then = [], []
    for seed in range(files):
        rng = np.random.default_rng([9, seed])
        trial = world.trial(frame := world.draw(rng))
        if plan := more_rows(trial, trial.leading):
            trial = world.trial(pd.concat([frame, replace(world, rows=plan.rows).draw(rng)], ignore_index=True))
            then.append(trial.leading.verdict == "better")
        else:
            first.append(trial.leading.verdict == "better")
    return {
        "worked at first": sum(first) / files,
        "of the rest, after": float(np.mean(then)),
        "in all": (sum(first) + sum(then)) / files,
    }


def speed(world: Campaign, files: int) -> Figures:
    """The fewest processor seconds from a CSV to the JSON, with the trial read, turned off, or cut from the file."""
    frame = world.draw(np.random.default_rng(0)).round(6).astype({"bought": int})
    best: Figures = {}
    with tempfile.TemporaryDirectory() as folder:
        whole, cut = Path(folder) / "whole.csv", Path(folder) / "cut.csv"
        frame.to_csv(whole, index=False)
        frame.drop(columns="group").to_csv(cut, index=False)
        for name, path, column in [("trial", whole, None), ("off", whole, ""), ("cut", cut, None)] * max(files, 1):
            start = time.process_time()
            evaluate(path, treatment=column).to_dict()
            best[name] = min(best.get(name, math.inf), time.process_time() - start)
    return best


ARMS = {
    "yes/no, 50 and 50, 30%": TwoArms(50, 50, 0.3),
    "yes/no, 2,000 and 200, 2%": TwoArms(2000, 200, 0.02),
    "yes/no, 1,000 and 1,000, 20%": TwoArms(1000, 1000, 0.2),
    "yes/no, 1,000 and 1,000, 20% and 5 more": TwoArms(1000, 1000, 0.2, 0.05),
    "amounts, 30 and 30, all spend": TwoArms(30, 30, 1, 0, 1),
    "amounts, 1,000 and 1,000, 10% spend": TwoArms(1000, 1000, 0.1, 0, 1),
    "amounts, 2,700 and 300, 5% spend": TwoArms(2700, 300, 0.05, 0, 1),
    "amounts, 900 and 100, all spend": TwoArms(900, 100, 1, 0, 1),
    "amounts, 2,700 and 300, 5% spend and 5 more": TwoArms(2700, 300, 0.05, 0.05, 1),
}
CAMPAIGNS = {
    "no effect": Campaign(),
    "no effect, five treatments": Campaign(treatments=5),
    "no effect, 40 whole stores": Campaign(stores=40),
    "no effect, strongly by score": Campaign(by_score=5),
    "no effect, slightly by score": Campaign(by_score=0.5),
    "no effect, by age": Campaign(by_age=2),
    "no effect, a tenth of idle controls lost": Campaign(lost=0.1),
    "8 more in 100": Campaign(effect=0.08),
    "8 more in 100, which just breaks even": Campaign(effect=0.08, break_even=0.08),
}
LOOKS = {"no effect": Campaign(rows=600), "6 more in 100": Campaign(rows=600, effect=0.06)}
STUDIES: dict[str, tuple[Callable[[Any, int], Figures], Mapping[str, object], float]] = {
    "arms": (two_arms, ARMS, 5),
    "campaigns": (campaigns, CAMPAIGNS, 1),
    "looks": (second_looks, LOOKS, 1),
    "speed": (speed, {"a million rows": Campaign(rows=1_000_000, effect=0.05)}, 0.02),
}

if __name__ == "__main__":
    for study in sys.argv[2:] or STUDIES:
        run, worlds, multiple = STUDIES[study]
        files = int((int(sys.argv[1]) if sys.argv[1:] else 300) * multiple)
        table = pd.DataFrame({name: run(world, files) for name, world in worlds.items()}).T
        print(f"{study}: {files:,} files each\n{table.round(3).to_string()}\n", flush=True)
