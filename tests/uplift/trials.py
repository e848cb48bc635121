"""Simulated trials whose truth is known. Each effect is a function of the score, which is uniform from 0 to 1."""

import numpy as np
import pandas as pd

WORDS = {"rows": "customers", "outcome": "bought", "action": "call", "cases": "buyers"}
COSTS = {"action_cost": 10, "case_value": 100}  # so acting pays where it adds 10 in 100
EFFECTS = {
    "none": lambda score: 0 * score,
    "same for all": lambda score: 0.2 + 0 * score,
    "top": lambda score: 0.3 * (score > 0.7),
    "sure things": lambda score: 0.3 * (score < 0.6),
    "sleeping dogs": lambda score: np.where(score > 0.75, 0.3, -0.15),
    "harm": lambda score: -0.1 + 0 * score,
}


def trial(effect="top", rows=8000, seed=0, treated=0.5):
    rng = np.random.default_rng(seed)
    score, is_treated = rng.random(rows), rng.random(rows) < treated
    bought = rng.random(rows) < 0.15 + 0.45 * score + is_treated * EFFECTS[effect](score)
    return pd.DataFrame({"group": np.where(is_treated, "treated", "control"), "score": score, "bought": bought * 1})
