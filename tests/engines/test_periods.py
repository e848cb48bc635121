import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation import evaluate

from ..dated_files import COSTS, months


@pytest.mark.parametrize(
    ("as_text", "options"), [(False, COSTS | {"case_value": "amount", "capacity": 60}), (True, {})]
)
def test_an_engine_counts_the_same_periods(any_engine, as_text, options):
    frame = months((1, 1, 1, 1, 0, 1), rows=1000, open_months=1, raised=1.2)
    frame = frame.assign(
        amount=np.arange(6000) % 90 + 20, scored_on=frame.scored_on + pd.to_timedelta(range(6000), unit="s")
    )
    frame = frame.assign(scored_on=frame.scored_on.astype(str)) if as_text else frame
    counted, in_memory = (evaluate(**data, **options) for data in (any_engine(pa.table(frame)), {"data": frame}))
    assert counted.to_dict()["rows"] == in_memory.to_dict()["rows"]
    assert list(counted.periods.status) == [*["steady"] * 4, "worse", "waiting"]
    exact = [name for name in in_memory.periods if not name.startswith("intervals")]
    pd.testing.assert_frame_equal(counted.periods[exact], in_memory.periods[exact])
    assert counted.decision["reasons"] == in_memory.decision["reasons"]
    assert counted.decision["gain"] == pytest.approx(in_memory.decision["gain"])
    assert counted.at(deck="review").export(".xlsx")


def test_a_decline_is_valued_in_order_of_worth_too(duckdb):
    frame = months((1, 1, 1, 0), rows=500).assign(amount=np.arange(2000) % 90 + 20)
    options = COSTS | {"case_value": "amount", "rank_by": "worth"}
    counted, in_memory = evaluate(**duckdb(pa.table(frame)), **options), evaluate(frame, **options)
    assert counted.decision["reasons"][0] == "recent_decline"
    assert counted.decision["gain"] == pytest.approx(in_memory.decision["gain"])
    assert counted.decision["against"] == in_memory.decision["against"] == "constant"


def test_an_engine_approves_and_compares_as_memory_does(any_engine):
    before, later = months((1, 1, 1), rows=1500, level=-1), months((0.4,), rows=1500, seed=1).drop(columns="scored_on")
    found = []
    for source in (lambda frame: any_engine(pa.table(frame)), lambda frame: {"data": frame}):
        approved = json.loads(evaluate(**source(before), **COSTS, threshold=0.2, every="month").settings())["approved"]
        changed = evaluate(**source(later), **COSTS, approved=approved).changed
        assert (changed["status"], changed["approved_rows"]) == ("worse", 1500)
        found.append([each[side] for each in changed["figures"].values() for side in ("approved", "now")])
    assert found[0] == pytest.approx(found[1])
