import numpy as np
import pandas as pd

from evaluation.features.dataset.dataset import Dataset
from evaluation.features.profiling.profile import profile_of
from evaluation.roles import Roles
from evaluation.stats.resampling.rows import TrainingRows
from evaluation.tables import read_table
from tests.files import csv


def customers(rows=600, rate=0.15, seed=0):
    """Mixed columns with blanks, and no scores."""
    rng = np.random.default_rng(seed)
    bought = rng.random(rows) < rate
    return pd.DataFrame(
        {
            "customer id": [f"{row:05d}" for row in range(rows)],
            "age": rng.integers(18, 70, rows) + 12 * bought,
            "spend": np.where(rng.random(rows) < 0.1, np.nan, rng.lognormal(4, 1, rows).round(2)),
            "region": rng.choice(["north", "south", "east", None], rows, p=[0.5, 0.3, 0.15, 0.05]),
            "joined": (pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 300, rows), "D")).astype(str),
            "actual": np.where(bought, "yes", "no"),
        }
    )


def dataset(frame, **roles):
    return Dataset(read_table(csv(frame)), Roles(**roles))


def profile(frame, **roles):
    return profile_of(dataset(frame, **roles))


def training(values, is_rare, kinds=None):
    values = np.asarray(values, float).reshape(len(is_rare), -1)
    return TrainingRows(
        np.arange(len(values)), values, np.asarray(is_rare, bool), kinds or ("number",) * values.shape[1]
    )


def cloud(seed, rows=400, features=4, rare=40):
    rng = np.random.default_rng(seed)
    is_rare = rng.permutation(rows) < rare
    return training((rng.normal(size=(rows, features)) + is_rare[:, None]) * rng.uniform(0.1, 90, features), is_rare)
