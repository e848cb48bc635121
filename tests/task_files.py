"""Seeded files for the tasks other than yes/no."""

import numpy as np
import pandas as pd


def classes(rows=600, names=("billing", "delivery", "returns", "other"), strength=2.0, seed=0):
    rng = np.random.default_rng(seed)
    shares = np.arange(len(names), 0, -1)
    actual = rng.choice(len(names), rows, p=shares / shares.sum())
    odds = np.exp(rng.normal(strength * np.eye(len(names))[actual]))
    chances = odds / odds.sum(axis=1, keepdims=True)
    frame = pd.DataFrame({"actual": np.array(names)[actual], "predicted": np.array(names)[chances.argmax(axis=1)]})
    return frame.assign(**{f"prob_{name}": chances[:, code] for code, name in enumerate(names)})


def amounts(rows=500, noise=300.0, seed=0):
    rng = np.random.default_rng(seed)
    predicted = rng.gamma(4, 500, rows)
    return pd.DataFrame({"actual": predicted + rng.normal(0, noise, rows), "predicted": predicted})


def rankings(queries=60, items=12, strength=1.0, seed=0):
    rng = np.random.default_rng(seed)
    relevance = rng.choice(4, queries * items, p=[0.65, 0.2, 0.1, 0.05])
    return pd.DataFrame(
        {
            "query": np.repeat([f"q{number:03d}" for number in range(queries)], items),
            "item": [f"doc{number}" for number in range(queries * items)],
            "relevance": relevance,
            "score": rng.normal(strength * relevance),
        }
    )


def _shuffled(column):
    return np.random.default_rng(9).permutation(column)


def _region(rows):
    return np.random.default_rng(3).choice(["north", "south"], rows)


TASK_FILES = {
    "classes": ("multiclass", classes().assign(region=_region(600))),
    "useless classes": ("multiclass", classes(strength=0)),
    "perfect classes": ("multiclass", classes(strength=30)),
    "class labels": (
        "multiclass",
        classes()[["actual", "predicted"]].assign(predicted_rival=classes(strength=1).predicted),
    ),
    "thirty classes": ("multiclass", classes(2000, [f"department {number}" for number in range(30)], 3)),
    "tiny classes": ("multiclass", pd.DataFrame({"actual": list("abc"), "predicted": list("abb")})),
    "amounts": ("regression", amounts().assign(region=_region(500), predicted_rival=lambda f: f.predicted * 1.2)),
    "useless amounts": ("regression", amounts().assign(predicted=lambda f: _shuffled(f.predicted))),
    "perfect amounts": ("regression", amounts(noise=0)),
    "many amounts": ("regression", amounts(5000) / 1e6),
    "tiny amounts": ("regression", amounts(3)),
    "rankings": (
        "ranking",
        rankings().assign(region=np.repeat(_region(60), 12), score_rival=rankings(strength=0.3).score),
    ),
    "useless rankings": ("ranking", rankings(strength=0)),
    "reversed rankings": ("ranking", rankings(strength=-1)),
    "one query": ("ranking", rankings(1)),
}
