import numpy as np
import pandas as pd
import pytest

from evaluation.stats.periods import Calendar, starts_of


def days(start, count, step="D"):
    return pd.date_range(start, periods=count, freq=step).to_numpy().astype("datetime64[D]")


def calendar(dates, rows=100, unknown=0, every=None):
    return Calendar.of(dates, *(np.broadcast_to(each, len(dates)).astype(float) for each in (rows, unknown)), every)


@pytest.mark.parametrize(
    ("every", "code"), [("day", "D"), ("week", "W"), ("month", "M"), ("quarter", "Q"), ("year", "Y")]
)
def test_periods_start_where_those_of_pandas_do(every, code):
    dates = days("1969-06-01", 900)
    expected = pd.DatetimeIndex(dates).to_period(code).start_time.to_numpy().astype("datetime64[D]")
    assert np.array_equal(starts_of(dates, every), expected)


@pytest.mark.parametrize(
    ("dates", "rows", "every"),
    [
        (days("2026-01-01", 14), 100, "day"),
        (days("2026-01-01", 70), 100, "week"),
        (days("2026-01-01", 200), 100, "month"),
        (days("2026-01-01", 2, "MS"), 100, "month"),
        (days("2020-01-01", 60, "ME"), 100, "quarter"),
        (days("2025-01-06", 104, "7D"), 1, "quarter"),
    ],
)
def test_the_usual_period_is_readable_and_no_finer_than_the_dates(dates, rows, every):
    assert calendar(dates, rows).every == every


@pytest.mark.parametrize(
    ("dates", "unit", "length"),
    [
        (days("2026-01-01", 6, "MS"), "month", 6),
        (days("2026-01-01", 6, "ME"), "quarter", 2),
        (days("2026-01-01", 12, "MS"), "day", 365.25),
        (days("2026-01-01", 105), "month", 3.5),
        (days("2026-01-05", 40, "B"), "day", 40),
        (days("2026-01-05", 40, "B"), "week", 8),
        (days("2026-01-05", 1), "month", 1),
    ],
)
def test_how_long_the_rows_took_to_come(dates, unit, length):
    assert calendar(dates).lengths_in(unit).sum() == pytest.approx(length)


@pytest.mark.parametrize(
    ("unknown", "waiting"),
    [
        ([0, 0, 0, 0, 0, 1000], [5]),
        ([0, 0, 0, 100, 600, 1000], [3, 4, 5]),
        ([0, 3, 0, 0, 5, 0], []),
        ([290, 310, 280, 320, 300, 305], []),
        ([290, 310, 280, 320, 300, 700], [5]),
        ([1000, 1000, 1000, 0, 0, 500], [0, 1, 2, 5]),
    ],
)
def test_a_period_waits_if_it_lacks_more_outcomes_than_is_usual(unknown, waiting):
    assert np.flatnonzero(calendar(days("2026-01-01", 6, "MS"), 1000, unknown).waiting).tolist() == waiting


def test_the_days_of_a_waiting_period_are_closed_up_to_the_first_that_lacks_an_outcome():
    dates = days("2026-01-01", 120)
    found = calendar(dates, 100, (np.arange(120) >= 110) * 50, "month")
    assert found.waiting.tolist() == [False, False, False, True]
    assert np.flatnonzero(found.are_open(np.append(dates, np.datetime64("NaT", "D")))).tolist() == list(range(110, 120))
