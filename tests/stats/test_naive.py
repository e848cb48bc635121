"""Naive forecasts against pandas' shifts, and the steps that dates make."""

import numpy as np
import pandas as pd
import pytest

from evaluation.stats.frequency import Frequency
from evaluation.stats.naive import Backtest, Past


@pytest.mark.parametrize(
    ("freq", "every", "stride", "seasons"),
    [
        ("D", "day", 1, {"week": 7, "year": 364}),
        ("B", "day", 1, {"week": 5, "year": 260}),
        ("W-SUN", "week", 1, {"year": 52}),
        ("2W-WED", "week", 2, {"year": 26}),
        ("28D", "week", 4, {"year": 13}),
        ("MS", "month", 1, {"year": 12}),
        ("BME", "month", 1, {"year": 12}),
        ("QE", "quarter", 1, {"year": 4}),
        ("6MS", "quarter", 2, {"year": 2}),
        ("YS", "year", 1, {}),
    ],
)
def test_dates_with_gaps_keep_their_steps(freq, every, stride, seasons):
    kept = np.delete(np.arange(60), [7, 20, 21])
    days = pd.date_range("1965-03-01", periods=60, freq=freq).to_numpy().astype("datetime64[D]")[kept]
    frequency = Frequency.of(days)
    assert (frequency.every, frequency.stride, frequency.seasons) == (every, stride, seasons)
    assert frequency.steps(days).tolist() == kept.tolist()


@pytest.mark.parametrize("horizon", [1, 3, 13])
def test_forecasts_use_only_what_was_known(horizon):
    rng = np.random.default_rng(horizon)
    wide = pd.DataFrame(rng.poisson(3, (40, 4)) * [1e9, 1, 0.1, 1]).mask(rng.random((40, 4)) < 0.15)
    wide.iloc[0, 0], wide.iloc[:30, 3] = 1.0, np.nan  # the last is a new product
    order = rng.permutation(160)
    codes, steps, values = np.tile(np.arange(4), 40), np.repeat(np.arange(40), 4), wide.to_numpy().ravel()
    made = Past(codes[order], steps[order], values[order]).forecasts(horizon, {"year": 12})
    back, last = 12 if horizon <= 12 else 24, wide.ffill().shift(horizon)
    seasonal = wide.shift(back).fillna(last)
    seasonal.iloc[:back] = np.nan
    for method, expected in {"last": last, "average": wide.expanding().mean().shift(horizon), "year": seasonal}.items():
        np.testing.assert_allclose(made[method], expected.to_numpy().ravel()[order], atol=1e-5)


def hardest(wide, prices=None):
    periods, series = wide.shape
    codes, steps = np.tile(np.arange(series), periods), np.repeat(np.arange(periods), series)
    forecasts = Past(codes, steps, wide.ravel()).forecasts(1, {"year": 12})
    return Backtest(wide.ravel(), codes, steps, None, prices).hardest(forecasts)


def test_the_hardest_rival_suits_the_series():
    noise, wave = np.random.default_rng(0).normal(size=(48, 5)), 9 * np.sin(np.arange(48) * np.pi / 6)[:, None]
    assert hardest(noise.cumsum(axis=0)).method == "last"
    assert hardest(noise + wave).method == "year"
    assert hardest((noise + wave)[:15]).method == "last"  # three months are too few to judge by
    assert hardest(noise + 10 * np.arange(5)).method == "average"
    assert hardest(noise[:, :1]) is None


def test_the_margin_suits_the_costs_and_each_series():
    wide = (100 + np.random.default_rng(1).normal(size=(400, 2)).cumsum(axis=0)) * [1, 50]
    too_low = (hardest(wide, (1, 9)).values.reshape(400, 2) < wide)[1:]
    assert too_low.mean(axis=0) == pytest.approx([0.1, 0.1], abs=0.03)
    np.testing.assert_array_equal(hardest(wide, (2, 2)).values[2:], wide.ravel()[:-2])
