"""A file with a gap between groups of people."""

import numpy as np
import pandas as pd
from scipy.special import expit

from evaluation.tasks.binary.task import Binary


def applicants(rows=1500, shift=1.0, seed=0):
    """The model is exactly right, and women have the outcome more often."""
    rng = np.random.default_rng(seed)
    sex = rng.choice(["female", "male"], rows, p=[0.35, 0.65])
    score = expit(1.3 * rng.normal(size=rows) - 1.6 + shift * (sex == "female"))
    return pd.DataFrame({"sex": sex, "score": score, "actual": (rng.random(rows) < score) * 1})


def finding(report):
    return next((each.message for each in report.findings if each.code == "uneven_impact"), None)


def all_but(*kept):
    return sorted(set(Binary.slide_keys()) - set(kept))
