"""Simulated trials."""

import numpy as np
import pandas as pd

WORDS = {"rows": "customers", "action": "call", "cases": "buyers", "outcome": "bought", "currency": "€"}


def counted(**arms):
    """Rows from each arm's (buyers, rows)."""
    parts = [pd.DataFrame({"group": name, "bought": (np.arange(n) < k) * 1}) for name, (k, n) in arms.items()]
    return pd.concat(parts, ignore_index=True)


def campaign(rows=3000, effect=0.08, treated=lambda score, age: 0.6, seed=0):
    rng = np.random.default_rng(seed)
    score, age = rng.random(rows).round(3), rng.integers(18, 80, rows)
    is_treated = rng.random(rows) < treated(score, age)
    bought = rng.random(rows) < 0.05 + 0.5 * score + effect * is_treated
    group = np.where(is_treated, "treated", "control")
    return pd.DataFrame({"age": age, "score": score, "group": group, "bought": bought * 1})


def spending(treated, control):
    group = np.repeat(["treated", "control"], [len(treated), len(control)])
    return pd.DataFrame({"group": group, "spend": np.concatenate([treated, control])})
