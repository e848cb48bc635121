"""What is written once on top of a row source gives, in memory and in an engine, what pandas gives."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation import evaluate
from evaluation.errors import InputError
from tests.engines.tables import plain

ROWS = 600


@pytest.fixture(params=["memory", "duckdb"])
def report_on(request):
    store = (
        request.getfixturevalue("duckdb") if request.param == "duckdb" else lambda table: {"data": table.to_pandas()}
    )
    return lambda frame, **options: evaluate(**store(pa.table(frame)), **options)


def test_todays_mark_is_the_rarer_label_by_the_chosen_weights(report_on):
    frame = pd.DataFrame(plain(ROWS, team=np.where(np.arange(ROWS) % 3, "red", "blue")))
    frame["stands_for"] = np.where(frame.team == "blue", 9.0, 1.0)
    cells = report_on(frame, today="team", weight="stands_for").to_dict()["models"][0]["today"]["confusion"]
    assert (cells["tp"], cells["fp"]) == tuple(frame[frame.team == "red"].actual.value_counts()[[1, 0]])


def test_each_row_is_left_out_for_its_first_fault_unless_it_is_for_training(report_on):
    frame = pd.DataFrame(plain(ROWS, weight=1.0, split="test")).astype({"actual": float})
    frame.loc[:29, "actual"], frame.loc[20:59, "weight"], frame.loc[50:99, "score"] = np.nan, np.nan, np.nan
    frame.loc[90:199, "split"] = "train"
    model = report_on(frame, weight="weight")._view.model
    left_out = {each.code: each.row_count for each in model.left_out}
    assert left_out == {"outcome_blank": 30, "weight_unusable": 30, "score_blank": 30}
    assert (model.judged.row_count, model.training.row_count) == (400, 100)


def test_bands_hold_the_quarters_and_blanks_come_last(report_on):
    frame = pd.DataFrame(plain(ROWS, age=np.random.default_rng(3).integers(18, 90, ROWS).astype(float)))
    frame.loc[:24, "age"] = np.nan
    groups = report_on(frame, segment="age").segments
    tops = np.quantile(frame.age.dropna(), [0, 0.25, 0.5, 0.75, 1], method="inverted_cdf")
    sizes = pd.cut(frame.age, tops, include_lowest=True).value_counts(sort=False).tolist()
    assert groups.filter(like="confusion").sum(axis=1).tolist() == [*sizes, 25]
    assert groups["group"].iloc[-1] == "(blank)"


def test_an_empty_list_has_the_columns_of_a_full_one(report_on):
    report = report_on(pd.DataFrame(plain(ROWS)), trained_rate=0.5)
    empty, full = report.at(threshold=2).action_list(), report.at(threshold=0).action_list()
    assert (len(empty), len(full)) == (0, ROWS)
    assert "corrected chance" in full.columns
    assert list(empty.columns) == list(full.columns)


def test_an_engine_refuses_a_list_that_is_too_long_to_fetch(duckdb, monkeypatch):
    monkeypatch.setattr("evaluation.engines.engine_rows.EngineRows.MOST_LISTED", 100)
    report = evaluate(**duckdb(pa.table(plain(ROWS, digits=17))))
    assert len(report.at(top=100).action_list()) == 100
    with pytest.raises(InputError, match="has 101 rows, and at most 100"):
        report.at(top=101).action_list()
