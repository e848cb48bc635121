"""Simulated advice on numbers, several classes and rankings, through the whole product. simulations.py runs it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import softmax

from evaluation import Report, evaluate
from evaluation.arrays import Floats

_CLASSES = np.array(["a", "b", "c"])


def numbers(rng: Generator, rows: int, skill: float, margin: float = 0, today: float | None = None) -> pd.DataFrame:
    """A forecast knows `skill` of a level whose spread is 20, and runs `margin` high. The rest has a spread of 25."""
    level = rng.normal(0, 20, rows)

    def forecast(known: float) -> Floats:
        return 100 + known * level + rng.normal(0, 1 if known < 1 else 8, rows)

    frame = pd.DataFrame({"actual": 100 + level + rng.normal(0, 25, rows), "predicted": forecast(skill) + margin})
    return frame if today is None else frame.assign(now=forecast(today))


def classes(rng: Generator, rows: int, skill: float, today: float | None = None) -> pd.DataFrame:
    """The classes are equally common, so a useless model ties with always naming one."""
    actual = rng.integers(3, size=rows)
    chances = softmax(rng.normal(skill * np.eye(3)[actual]), axis=1)
    frame = pd.DataFrame(
        {"actual": _CLASSES[actual], "predicted": _CLASSES[chances.argmax(axis=1)], "confidence": chances.max(axis=1)}
    )
    return frame if today is None else frame.assign(now=_CLASSES[rng.normal(today * np.eye(3)[actual]).argmax(axis=1)])


def rankings(rng: Generator, rows: int, skill: float, today: float | None = None) -> pd.DataFrame:
    relevance = rng.choice(3, rows, p=[0.7, 0.2, 0.1])
    frame = pd.DataFrame(
        {"query": np.arange(rows) // 10, "relevance": relevance, "score": rng.normal(skill * relevance)}
    )
    return frame if today is None else frame.assign(now=rng.normal(today * relevance))


@dataclass(frozen=True)
class Situation:
    draw: Callable[..., pd.DataFrame]
    world: Mapping[str, float]
    options: Mapping[str, Any] = field(default_factory=dict)
    rows: int = 500
    models: int = 1
    copies: int = 1  # of each row, under one id

    def report(self, rng: Generator) -> Report:
        frames = [self._one_model(rng) for _ in range(self.models)]
        frame = frames[0]
        if self.models > 1:  # useless models owe nothing to the outcome, so any file's predictions will do
            outcome = "relevance" if self.draw is rankings else "actual"
            frame = pd.concat(
                each.assign(model=f"model {number}", **{outcome: frame[outcome]}) for number, each in enumerate(frames)
            )
        task = {"numbers": "regression", "classes": "multiclass", "rankings": "ranking"}[self.draw.__name__]
        stacked: dict[str, Any] = {"model_column": "model"} if self.models > 1 else {}
        return evaluate(frame, task=task, segment=[], today="now" * ("now" in frame), **stacked, **self.options)

    def _one_model(self, rng: Generator) -> pd.DataFrame:
        frame = self.draw(rng, self.rows // self.copies, **self.world)
        return frame if self.copies == 1 else pd.concat([frame.assign(customer_id=frame.index + 1000)] * self.copies)


def _true_gain(situation: Situation, report: Report, population: pd.DataFrame) -> float:
    """What the model, used as advised, saves on as many new rows against the alternative at its true best."""
    prices, actual, against = situation.options, population["actual"].to_numpy(), report.decision["against"]
    if situation.draw is numbers:
        over, under = prices["over_cost"], prices["under_cost"]
        guess = population["now"] if against == "today" else np.quantile(actual, under / (over + under))
        own, other = (
            np.maximum(over * (each - actual), under * (actual - each)) for each in (population["predicted"], guess)
        )
    else:
        dear = prices.get("mix_up_costs", {}).get("c", {}).get("a", prices["mistake_cost"])

        def cost(said: Any) -> Any:
            return np.where((actual == 2) & (said == 0), dear, prices["mistake_cost"]) * (actual != said)

        own, review = cost(population["predicted"].to_numpy()), prices.get("review_cost")
        if review is not None:
            own = np.where(population["confidence"] >= (report.threshold or math.inf), own, review)
        other = cost(population["now"].to_numpy()) if against == "today" else review if against == "people" else cost(1)
    return float(np.mean(other - own)) * situation.rows


def advice(situation: Situation, files: int, population_rows: int = 400_000) -> dict[str, float]:
    """How often any model in the file is recommended, how often the first is rejected, and how its gain holds."""
    rng = np.random.default_rng(1)
    is_priced = situation.models == 1 and any(name.endswith("_cost") for name in situation.options)
    population = situation.draw(rng, population_rows, **situation.world) if is_priced else None
    if population is not None and situation.draw is classes:
        labels = population.columns.drop("confidence")
        population[labels] = np.searchsorted(_CLASSES, population[labels].to_numpy(str))

    def judged(report: Report) -> dict[str, float]:
        decision, models = report.decision, report.models.values() if situation.models > 1 else [report]
        figures = {
            "use": any(each.decision["advice"] == "use" for each in models),
            "reject": decision["advice"] == "reject",
        }
        if population is None or decision["interval"] is None:
            return dict(figures)
        truth, (low, high) = _true_gain(situation, report, population), decision["interval"]
        return {**figures, "range": low <= truth <= high, "true gain": truth, "gain": decision["gain"]}

    means = pd.DataFrame([judged(situation.report(rng)) for _ in range(files)], dtype=float).mean()
    return {str(name): float(mean) for name, mean in means.items()}


_LOPSIDED = {"over_cost": 1, "under_cost": 9}
_BREAK_EVEN = {"mistake_cost": 3, "review_cost": 2}  # a useless model, one class for all and people cost the same
_REVIEWED = {"mistake_cost": 20, "review_cost": 3}
# Each is as good as its alternative, or all but, which is where a wrong "use" is likeliest.
USELESS = {
    "numbers": Situation(numbers, {"skill": 0}),
    "numbers, costs": Situation(numbers, {"skill": 0, "margin": 41}, _LOPSIDED),
    "numbers, as good as today": Situation(numbers, {"skill": 1, "today": 1}),
    "numbers, as cheap as today": Situation(numbers, {"skill": 1, "today": 1}, {"over_cost": 1, "under_cost": 2}),
    "classes": Situation(classes, {"skill": 0}),
    "classes, review blank": Situation(classes, {"skill": 0}, {"mistake_cost": 20}),
    "classes, at break-even": Situation(classes, {"skill": 0}, _BREAK_EVEN),
    "classes, at break-even, repeated": Situation(classes, {"skill": 0}, _BREAK_EVEN, rows=1200, copies=12),
    "classes, as good as today": Situation(classes, {"skill": 1.5, "today": 1.5}),
    "rankings": Situation(rankings, {"skill": 0}),
    "rankings, as good as today": Situation(rankings, {"skill": 1, "today": 1}),
}
BEST_OF_TWENTY = {
    "numbers": Situation(numbers, {"skill": 0}, models=20),
    "numbers, costs": Situation(numbers, {"skill": 0, "margin": 41}, _LOPSIDED, models=20),
    "classes": Situation(classes, {"skill": 0}, models=20),
    "classes, at break-even": Situation(classes, {"skill": 0}, _BREAK_EVEN, models=20),
    "rankings": Situation(rankings, {"skill": 0}, models=20),
}
GAINS = {
    "numbers, high on purpose": Situation(numbers, {"skill": 1, "margin": 34}, _LOPSIDED),
    "numbers, high on purpose, 100 rows": Situation(numbers, {"skill": 1, "margin": 34}, _LOPSIDED, rows=100),
    "numbers, no margin": Situation(numbers, {"skill": 1}, _LOPSIDED),
    "numbers, 1 to 49": Situation(numbers, {"skill": 1, "margin": 54}, {"over_cost": 1, "under_cost": 49}),
    "numbers, against today": Situation(numbers, {"skill": 1, "margin": 34, "today": 0.5}, _LOPSIDED),
    "classes, review blank": Situation(classes, {"skill": 1.5}, {"mistake_cost": 20}),
    "classes, cheapest share": Situation(classes, {"skill": 1.5}, _REVIEWED),
    "classes, cheapest share, 100 rows": Situation(classes, {"skill": 1.5}, _REVIEWED, rows=100),
    "classes, cheapest share, repeated": Situation(classes, {"skill": 1.5}, _REVIEWED, rows=1200, copies=6),
    "classes, dear mix-ups": Situation(classes, {"skill": 2.5}, {"mistake_cost": 100, "review_cost": 2}),
    "classes, one dear kind": Situation(classes, {"skill": 2}, {**_REVIEWED, "mix_up_costs": {"c": {"a": 200}}}),
    "classes, share set at 80%": Situation(classes, {"skill": 2}, {**_REVIEWED, "top": "80%"}),
    "classes, against today": Situation(classes, {"skill": 1.5, "today": 1.5}, _REVIEWED),
}
