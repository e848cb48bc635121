import numpy as np
import pyarrow as pa
import pytest

from evaluation import evaluate

from ..dated_files import months
from ..tasks.test_next_list import COSTS, NEW, OLD

AMOUNTS = np.arange(1500) % 90 + 20.0
BY_WORTH = {"case_value": "amount", "rank_by": "worth"}


def assert_same(counted, in_memory):
    one, two = (report.applied | {"rule": None, "gain_interval": None} for report in (counted, in_memory))
    assert one.pop("interval") == two.pop("interval")
    assert one == pytest.approx(two)


@pytest.mark.usefixtures("small_sample")
@pytest.mark.parametrize("options", [{}, BY_WORTH])
def test_an_engine_lists_and_holds_back_the_same_rows(any_engine, tmp_path, options):
    (settings := tmp_path / "s.json").write_bytes(evaluate(OLD.assign(amount=AMOUNTS), **COSTS | options).settings())
    new = NEW.assign(amount=AMOUNTS, score=NEW.score[5:], churned=np.nan)
    stored = any_engine(pa.table(new))
    counted, in_memory = (evaluate(**data, settings=settings, hold_back=0.2) for data in (stored, {"data": new}))
    assert_same(counted, in_memory)
    assert counted.to_dict()["rows"] == in_memory.to_dict()["rows"]
    assert set(counted.action_list().customer_id) == set(in_memory.action_list().customer_id)
    assert counted.export(".xlsx")


@pytest.mark.usefixtures("pooled")
def test_the_approved_score_is_exact_among_pooled_scores(duckdb):
    approved = evaluate(OLD, **COSTS)
    assert_same(approved.next_list(**duckdb(pa.table(NEW))), approved.next_list(NEW))


def test_labels_are_listed_in_an_engine(duckdb):
    old, new = (frame.assign(predicted=frame.score > 0.3).drop(columns="score") for frame in (OLD, NEW))
    assert evaluate(old).next_list(**duckdb(pa.table(new))).applied["listed"] == new.predicted.sum()


def test_an_engine_lists_the_rows_that_are_waiting(duckdb):
    frame = months((1, 1, 1, 1), open_months=1)
    counted, in_memory = (
        evaluate(**data, **COSTS, every="month") for data in (duckdb(pa.table(frame)), {"data": frame})
    )
    assert_same(counted.next_list(), in_memory.next_list())
