"""Files of forecasts."""

import numpy as np
import pandas as pd


def drifting(error, dates=104, products=1, freq="7D", seed=0):
    """Random walks, in which repeating the last figure errs by 5. The forecast errs by `error`."""
    rng = np.random.default_rng(seed)
    sales = 500 * np.arange(1, products + 1) + rng.normal(0, 5, (dates, products)).cumsum(axis=0)
    return long(sales, sales + error * rng.normal(size=sales.shape), freq)


def seasonal(error, dates=48, products=6, seed=0):
    """Months in which repeating last year's figure errs by 7."""
    rng = np.random.default_rng(seed)
    sales = 500 + rng.normal(0, 80, (12, products))[np.arange(dates) % 12] + rng.normal(0, 5, (dates, products))
    return long(sales, sales + error * rng.normal(size=sales.shape), "MS")


def long(sales, forecasts, freq):
    dates, products = sales.shape
    frame = pd.DataFrame(
        {
            "date": pd.date_range("2024-01-01", periods=dates, freq=freq).repeat(products),
            "product": np.tile([f"Wine {number + 1}" for number in range(products)], dates),
            "actual": sales.ravel().round(2),
            "forecast": forecasts.ravel().round(2),
        }
    )
    return frame if products > 1 else frame.drop(columns="product")
