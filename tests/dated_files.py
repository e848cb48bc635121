"""Files whose rows have a date of scoring."""

import numpy as np
import pandas as pd
from scipy.special import expit

COSTS = {"action_cost": 5, "case_value": 60, "changed_share": "50%"}


def months(kept=(1,) * 6, rows=600, seed=0, level=0.0, raised=0.0, open_months=0):
    """A month for each of `kept`, the share of its meaning that the score has then. Other changes are the last's."""
    rng, count = np.random.default_rng(seed), len(kept)
    month = np.arange(count).repeat(rows)
    is_last = month == count - 1
    risk = 1.6 * rng.normal(size=len(month)) + raised * is_last
    left = rng.random(len(month)) < expit(np.array(kept)[month] * risk - 2 + level * is_last)
    starts = pd.date_range("2026-01-01", periods=count, freq="MS")[month]
    return pd.DataFrame(
        {
            "scored_on": starts + pd.to_timedelta(rng.random(len(month)) * starts.days_in_month // 1, unit="D"),
            "score": expit(risk - 2).round(4),
            "churned": np.where(month >= count - open_months, np.nan, left),
        }
    )


def other_task(task, broken, rows=150, seed=0):
    """Six months of classes, numbers or rankings. If `broken`, the last month's predictions are much worse."""
    rng = np.random.default_rng(seed)
    dates = pd.date_range("2026-01-01", periods=6, freq="MS").repeat(rows)
    noise = np.where(broken & (dates.month == 6), 4.0, 1.0)
    if task == "regression":
        actual = rng.normal(100, 20, len(dates))
        return pd.DataFrame(
            {"date": dates, "actual": actual, "predicted": actual + 5 * noise * rng.normal(size=len(dates))}
        )
    if task == "multiclass":
        actual, guess = rng.choice(["red", "green", "blue"], (2, len(dates)))
        return pd.DataFrame(
            {
                "date": dates,
                "actual": actual,
                "predicted": np.where(rng.random(len(dates)) < 0.2 * noise, guess, actual),
            }
        )
    relevance = rng.integers(0, 3, 5 * len(dates))
    score = relevance + 0.7 * noise.repeat(5) * rng.normal(size=len(relevance))
    return pd.DataFrame(
        {"date": dates.repeat(5), "query_id": np.arange(len(dates)).repeat(5), "relevance": relevance, "score": score}
    )
