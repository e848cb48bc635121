"""The yes/no decision against a known truth: how often it is wrong, and how often its range holds the true gain."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from evaluation import evaluate

_POPULATION = 400_000
_VALUE = 60.0  # of a case that is acted on


@dataclass(frozen=True)
class Market:
    rows: int = 3000
    model_noise: float = 0.6  # None of these sees the risk exactly. Infinite noise makes a useless model.
    today_noise: float | None = None
    today_threshold: float | None = None
    models: int = 1
    cost: float | None = 10.0
    capacity: float | None = None
    has_amounts: bool = False

    def draw(self, rng: np.random.Generator, rows: int) -> pd.DataFrame:
        risk = rng.normal(size=rows)

        def seen(noise: float) -> Any:
            return (
                rng.normal(size=rows)
                if np.isinf(noise)
                else (risk + noise * rng.normal(size=rows)) / np.hypot(1, noise)
            )

        frame = pd.DataFrame({f"score_{number}": seen(self.model_noise) for number in range(self.models)})
        frame["chance"] = expit(1.8 * risk - 2.4)
        frame["actual"] = (rng.random(rows) < frame.chance).astype(int)
        frame["amount"] = _VALUE * (rng.lognormal(-0.32, 0.8, rows) if self.has_amounts else 1)
        frame["picked"] = np.where(seen(self.today_noise or 0) > 0.45, "yes", "no")
        return frame

    @property
    def options(self) -> dict[str, Any]:
        value = "amount" if self.has_amounts else _VALUE
        money = {"action_cost": self.cost, "case_value": value, "changed_share": 1} if self.cost else {}
        today = "picked" if self.today_noise is not None else None
        limit = self.capacity and self.capacity * self.rows
        return money | {"today": today, "today_threshold": self.today_threshold, "capacity": limit, "segment": ""}

    def true_gain(self, everyone: pd.DataFrame, model: str, threshold: float | None, against: str) -> float:
        """What a cut-off gains over the alternative on as many new rows, or without costs, how many more it finds."""
        each, score = (everyone.chance * _VALUE - (self.cost or 0)).to_numpy(), everyone[model].to_numpy()
        picked = everyone.picked.to_numpy() == "yes" if self.today_threshold is None else score >= self.today_threshold
        other = picked if against == "today" else np.full(len(each), against != "nobody")
        other = other * min((self.capacity or 1) / max(other.mean(), 1e-9), 1)
        if self.cost is None:
            other = other if against == "today" else other * 0.2
            threshold = float(np.quantile(score, 1 - other.mean()))
        return float(((score >= (np.inf if threshold is None else threshold)) - other) @ each) * self.rows / len(each)


_USELESS, _RIVAL = Market(model_noise=np.inf), Market(today_noise=0.6)
MARKETS = {
    "good model": Market(),
    "good model, everybody pays": Market(cost=4),
    "good model, capacity of 10%": Market(cost=4, capacity=0.1),
    "today's rule is as good": _RIVAL,
    "today's rule is as good, 400 rows": replace(_RIVAL, rows=400),
    "today's rule is as good, amounts": replace(_RIVAL, has_amounts=True),
    "today's rule is as good, no costs": replace(_RIVAL, cost=None),
    "today's rule is over the limit": replace(_RIVAL, capacity=0.15),
    "today's rule is better": Market(model_noise=1.8, today_noise=0.3),
    "today's rule is better, no costs": Market(model_noise=1.8, today_noise=0.3, cost=None),
    "today's rule is worse": Market(model_noise=0.3, today_noise=1.8),
    "today's rule is worse, no costs": Market(model_noise=0.3, today_noise=1.8, cost=None),
    "today's cut-off is about right": Market(today_threshold=0.45),
    "today's cut-off is too strict": Market(today_threshold=1.6),
    "useless model": _USELESS,
    "useless model, everybody pays": replace(_USELESS, cost=7),
    "useless model, poor rule today": replace(_USELESS, today_noise=np.inf, cost=14),
    "best of 20 useless models": replace(_USELESS, rows=500, models=20),
    "best of 20 useless models, no costs": replace(_USELESS, rows=500, models=20, cost=None),
}


def decisions(market: Market, files: int) -> dict[str, float]:
    everyone = replace(market, models=1).draw(np.random.default_rng(0), _POPULATION)
    results = []
    for seed in range(1, files + 1):
        frame = market.draw(np.random.default_rng(seed), market.rows).drop(columns="chance")
        scores = [name for name in frame if str(name).startswith("score")]
        best = frame[scores].corrwith(frame.actual).idxmax()
        report = evaluate(frame, actual="actual", score=list(map(str, scores)), model=str(best), **market.options)
        decision = report.decision
        truth = market.true_gain(everyone, "score_0", report.threshold, decision["against"])
        low, high = decision["interval"] or (np.nan, np.nan)
        covered = float(low <= truth <= high) if decision["interval"] else np.nan
        results.append(
            {advice: decision["advice"] == advice for advice in ("use", "hold", "reject")} | {"covered": covered}
        )
    return {str(name): float(share) for name, share in pd.DataFrame(results).mean().items()}
