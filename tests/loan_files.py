"""Applicants whose outcomes are all known to the test, though a lender would see only those of the approved."""

from typing import Any

import numpy as np
import pandas as pd

MARGINS = "tn=0.2*amount,fn=-0.6*amount"
LENDING: dict[str, Any] = {"words": "credit", "lower_is_likelier": True}


def applicants(rows: int = 1500, seed: int = 0, private: float = 0.0, declined: float = 0.25) -> pd.DataFrame:
    """Today's rule sees the model's risk through noise, and a `private` risk that the model does not see at all."""
    rng = np.random.default_rng(seed)
    seen, hidden = rng.normal(size=(2, rows))
    todays = seen + rng.normal(size=rows) + private * hidden
    return pd.DataFrame(
        {
            "bad": (rng.random(rows) < 1 / (1 + np.exp(1.4 - 1.3 * seen - private * hidden))).astype(int),
            "points": np.round(600 - 40 * seen).astype(int),
            "amount": rng.integers(500, 9000, rows),
            "declined_today": (todays > np.quantile(todays, 1 - declined)).astype(int),
        }
    )


def as_a_lender_sees(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(bad=frame.bad.where(frame.declined_today == 0))


def profit(frame: pd.DataFrame, approved: "pd.Series[bool]") -> float:
    return float((frame.amount * np.where(frame.bad, -0.6, 0.2))[approved].sum())
