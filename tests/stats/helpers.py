"""Small seeded files, and slow, plain ways to work out what the product works out quickly."""

import numpy as np
import pandas as pd

from tests.files import view_of


def sample(seed=0, rows=150, ties=True, weighted=False):
    rng = np.random.default_rng(seed)
    actual = rng.random(rows) < 0.3
    score, rival = (1 / (1 + np.exp(1 - rng.normal(actual * strength))) for strength in (1.4, 0.7))
    frame = pd.DataFrame({"actual": actual.astype(int), "score": score, "rival": rival})
    return frame.round(1 if ties else 12).assign(
        weight=rng.uniform(0.2, 3, rows) if weighted else 1.0, amount=rng.uniform(5, 90, rows).round(2)
    )


def sample_view(frame, score="score", segment="", **options):
    """With every role given, so that no other column is taken for a model, a weight or groups."""
    weight = "weight" if "weight" in frame and (frame.weight != 1).any() else ""
    return view_of(frame, actual="actual", positive=1, score=score, weight=weight, segment=segment, **options)


def every_list(scores):
    """Who is on each possible list, from nobody to everybody."""
    scores = np.asarray(scores)
    return [scores >= threshold for threshold in [np.inf, *sorted(set(scores), reverse=True)]]


def delong(actual, *scores):
    """Each score's AUC and their covariance, from every pair of a case and another row."""
    actual = np.asarray(actual, bool)
    wins = np.array([(np.sign(each[actual, None] - each[~actual]) + 1) / 2 for each in map(np.asarray, scores)])
    covariance = np.cov(wins.mean(axis=2)) / actual.sum() + np.cov(wins.mean(axis=1)) / (~actual).sum()
    return wins.mean(axis=(1, 2)), covariance
