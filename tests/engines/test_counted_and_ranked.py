"""Counted lines, and ranking by expected worth, give the same in an engine as in memory."""

import pyarrow as pa
import pytest

from evaluation import InputError, evaluate
from tests.counted_files import as_bands, assert_same, counted, yes_no
from tests.tasks.binary.test_expected_worth import COSTS, customers


def figures(report):
    data = report.to_dict()
    return {key: data[key] for key in ("rows", "models", "comparisons", "decision")}


@pytest.mark.parametrize(("group", "messy", "more"), [(counted, False, {"cluster": "age"}), (as_bands, True, {})])
def test_counted_lines_are_the_rows_written_out(any_engine, group, messy, more):
    rows = yes_no(0, messy=messy)
    options = {"action_cost": 12, "case_value": "amount", "changed_share": 0.5, "today": "called", **more}
    options |= {"segment": ["region", "age"]}
    lines = group(rows)
    there = evaluate(**any_engine(pa.Table.from_pandas(lines)), count="count", **options)
    assert_same(figures(there), figures(evaluate(rows, **options)))
    listed, in_memory = there.action_list(), evaluate(lines, count="count", **options).action_list()
    assert list(listed) == [name for name in in_memory if name != "line in file"]
    assert sorted(zip(listed["rank"], listed["count"], listed.actual, strict=True)) == sorted(
        zip(in_memory["rank"], in_memory["count"], in_memory.actual, strict=True)
    )


def test_bands_are_recognised_and_checked(any_engine):
    bands = {"score": [0.1, 0.3, 0.6], "loans": [4 * 10**9, 3 * 10**8, 10**8], "bads": [4 * 10**8, 10**8, 6 * 10**7]}
    report = evaluate(**any_engine(pa.table(bands)))
    assert_same(figures(report), figures(evaluate(pa.table(bands).to_pandas())))
    assert report.action_list().loans.tolist() == [10**8, 3 * 10**8]
    assert b"4,400,000,000" in report.export(".html")


def test_a_bad_count_beyond_the_sample_is_refused(any_engine, monkeypatch):
    monkeypatch.setattr("evaluation.engines.engine.SAMPLE_ROWS", 100)
    lines = counted(yes_no(0, 6000))
    assert evaluate(**any_engine(pa.Table.from_pandas(lines)), count="count").to_dict()["rows"]["used"] == 6000
    lines.loc[777, "count"] = -2
    with pytest.raises(InputError, match="is negative on"):
        evaluate(**any_engine(pa.Table.from_pandas(lines)), count="count")


def test_ranking_by_worth(any_engine, monkeypatch):
    rows = customers(0).assign(score_b=lambda rows: rows.score.round(1))
    options = {**COSTS, "today_threshold": 0.3, "segment": "amount"}
    there, here = evaluate(**any_engine(pa.Table.from_pandas(rows)), **options), evaluate(rows, **options)
    assert_same(there.value, here.value)
    assert_same(figures(there.at(rank_by="worth")), figures(here.at(rank_by="worth")))
    monkeypatch.setattr("evaluation.engines.levels.MOST_LEVELS", 100)
    pooled = evaluate(**any_engine(pa.Table.from_pandas(rows)), **COSTS, rank_by="worth", threshold=50)
    assert pooled.confusion["tp"] == rows.actual[rows.score * rows.amount >= 50].sum()
