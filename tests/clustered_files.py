"""Files whose rows repeat."""

import numpy as np
import pandas as pd
from scipy.special import expit

COSTS = {"action_cost": 10, "case_value": 200, "changed_share": "30%"}


def panel(customers=150, months=6, signal=1.0, seed=0):
    """Each customer in each month, with a risk that stays much the same."""
    rng = np.random.default_rng(seed)
    risk, mistake = (np.repeat(each, months) for each in rng.normal(size=(2, customers)))
    rows = customers * months
    return pd.DataFrame(
        {
            "customer_id": np.repeat([f"C{number}" for number in range(customers)], months),
            "churned": (1.5 * risk + 0.5 * rng.normal(size=rows) > 1).astype(int),
            "score": expit(signal * risk + mistake - 1 + 0.2 * rng.normal(size=rows)).round(4),
        }
    )


def cross_validated(cases=120, repeats=4, settings=({"mtry": 2},), seed=0):
    """As caret saves it. A case's score is the same in each repeat."""
    rng = np.random.default_rng(seed)
    is_case, rounds = rng.random(cases) < 0.4, []
    splits = [rng.permutation(cases) % 5 for _ in range(repeats)]
    for setting in settings:
        yes = expit(is_case + rng.normal(size=cases)).round(4)
        once = {"obs": np.where(is_case, "yes", "no"), "no": 1 - yes, "yes": yes, "rowIndex": np.arange(cases) + 1}
        for repeat, split in enumerate(splits):
            folds = [f"Fold{fold + 1}.Rep{repeat + 1}" for fold in split]
            rounds.append(pd.DataFrame(once | setting | {"Resample": folds}))
    return pd.concat(rounds, ignore_index=True)
