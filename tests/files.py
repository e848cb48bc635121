"""Seeded prediction files with known properties."""

import numpy as np
import pandas as pd

from evaluation import evaluate


def predictions(rows=600, rate=0.2, strength=1.5, seed=0):
    """Scores are the true chances of a case, so they are calibrated whenever `strength` is not negative."""
    rng = np.random.default_rng(seed)
    actual = rng.random(rows) < rate
    signal = rng.normal(actual * strength)
    slope = abs(strength) or 1
    log_odds = np.log(rate / (1 - rate)) + slope * signal - slope**2 / 2
    return pd.DataFrame({"actual": actual.astype(int), "score": 1 / (1 + np.exp(-log_odds))})


def _rich():
    frame, rng = predictions(1500), np.random.default_rng(1)
    return frame.assign(
        id=[f"C{row:04d}" for row in frame.index],
        score_rival=(frame.score + rng.normal(0, 0.2, len(frame))).clip(0.001, 0.999),
        region=rng.choice(["north", "south", "east"], len(frame)),
        spend=rng.integers(10, 500, len(frame)),
        called_today=rng.choice(["yes", "no"], len(frame), p=[0.3, 0.7]),
        joined=pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 300, len(frame)), "D"),
    )


FILES = {
    "good": predictions(),
    "useless": predictions(strength=0),
    "reversed": predictions(strength=-1.5),
    "perfect": predictions(strength=0).assign(score=lambda frame: (frame.score + frame.actual) / 2),
    "tiny": pd.DataFrame({"actual": [1, 0, 0], "score": [0.9, 0.4, 0.1]}),
    "one row": pd.DataFrame({"actual": [1], "score": [0.9]}),
    "rare": predictions(20_000, rate=0.002, strength=2.5),
    "no cases": predictions(50).assign(actual=0),
    "all cases": predictions(50).assign(actual=1),
    "constant": predictions(50).assign(score=0.3),
    "tied": predictions().round({"score": 1}),
    "margins": predictions().assign(score=lambda frame: np.log(frame.score) * 40),
    "labels only": predictions().assign(predicted=lambda frame: (frame.score > 0.3) * 1).drop(columns="score"),
    "weighted": predictions().assign(sample_weight=np.random.default_rng(2).uniform(0.1, 3, 600)),
    "rich": _rich(),
}


def csv(frame):
    return frame.to_csv(index=False).encode()


def costs(action_cost, case_value, changed_share, fixed_cost=0):
    return {
        "action_cost": action_cost,
        "case_value": case_value,
        "changed_share": changed_share,
        "fixed_cost": fixed_cost,
    }


def payoff(tp=0, fp=0, fn=0, tn=0, fixed_cost=0):
    return {"payoff": {"tp": tp, "fp": fp, "fn": fn, "tn": tn}, "fixed_cost": fixed_cost}


def view_of(frame, **options):
    """For a test that must look inside a report."""
    return evaluate(frame, **options)._view
