"""An engine describes a list, and finds an id, as memory does."""

import pandas as pd
import pyarrow as pa
import pytest
from numpy.random import default_rng

from benchmarks.who import customers
from evaluation import evaluate
from tests.engines.tables import in_memory

COLUMNS = ["mortgage", "owns_outright", "age", "region", "city", "plan", "noise_a", "tier", "spent", "actual", "score"]


def both(engine, frame, **options):
    table, options = pa.table(frame), {"actual": "actual", "score": "score", "top": "20%"} | options
    return evaluate(**engine(table), **options), in_memory(table, **options)


def test_the_same_differences(any_engine, small_sample):
    found, expected = both(any_engine, customers(default_rng(0))[COLUMNS])
    assert set(expected.who.among) == {"listed", "missed"}
    pd.testing.assert_frame_equal(found.who, expected.who)


@pytest.mark.parametrize("spell", ["C-{:05}".format, lambda number: number + 2**60, float])
def test_the_same_row(any_engine, small_sample, spell):
    frame = customers(default_rng(0), 1500)[["age", "actual", "score"]].astype({"actual": "Int64"})
    frame = frame.assign(customer_id=list(map(spell, range(1500))), shap_age=(frame.age - 45.5) / 20)
    frame.loc[1400, "actual"] = None
    reports = both(any_engine, frame, id="customer_id")
    for number in (1234, 1400):
        found, expected = (each.look_up(spell(number)).drop(columns="line") for each in reports)
        assert expected.reasons[0][0]["strength"] == pytest.approx(frame.shap_age[number])
        pd.testing.assert_frame_equal(found, expected)
    assert reports[0].look_up("x' OR 1=1 --").empty
