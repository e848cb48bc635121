"""Tries to read a row from totals that no subtraction splits: tiny files, huge values and rows that are alike."""

import re

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.tasks.binary.task import Binary
from evaluation.tasks.regression.task import Regression
from tests.render.exported import number, shared_story
from tests.render.recipient import Recipient
from tests.render.test_totals_only import COSTS, SALARIES, all_but, sorted_post, staff

NO_SLIDES = Binary.slide_keys()


def forecasts(rows=200, lean=0.0):
    rng = np.random.default_rng(0)
    predicted = rng.uniform(100, 500, rows).round(2)
    actual = (predicted + rng.normal(lean, 20, rows)).round(2)
    return pd.DataFrame({"actual": actual, "predicted": predicted, "region": np.resize(list("abcd"), rows)})


def of_numbers(frame, *slides, **options):
    drop = sorted(set(Regression.slide_keys()) - set(slides))
    return Recipient(evaluate(frame, task="regression", drop=drop, **options))


def measures(reader):
    return {row["Measure"]: row for row in reader.sheets["Measures"]}


def queries(count):
    return pd.DataFrame(
        {"query": np.repeat(range(count), 3), "score": [3, 2, 1] * count, "relevance": [0, 1, 0] * count}
    )


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (pd.DataFrame({"actual": [1], "score": [0.9]}), {}),
        (staff(100).assign(actual=lambda f: f.index.isin([0, 2, 3, 7]) * 1), {}),
        (staff(100).assign(actual=lambda f: (f.index != 21) * 1), {}),
        (staff(100).assign(actual=0), {}),
        (forecasts(1), {"task": "regression"}),
        (forecasts(19), {"task": "regression"}),
        (queries(1), {"task": "ranking"}),
        (sorted_post().head(9), {"task": "multiclass"}),
        (staff(100).assign(salary=lambda f: f.salary.mask(f.index == f.actual.idxmax(), 9e6)), SALARIES),
        (staff(100).assign(sample_weight=lambda f: np.where(f.index == 40, 9e6, 1)), {}),
        (forecasts().assign(sample_weight=lambda f: np.where(f.index == 40, 9e6, 1)), {"task": "regression"}),
    ],
)
def test_a_report_whose_very_totals_would_be_rows_is_refused_but_the_figures_are_given(frame, options):
    report = evaluate(frame, **options)
    assert report.summary
    with pytest.raises(InputError, match="away"):
        report.export(".html")


def test_no_step_of_the_lists_is_nearly_all_one_huge_amount():
    frame = staff(2000)
    huge = frame.index[frame.actual == 1][150]
    frame.loc[huge, "salary"] = 1_500_000
    sheet = Recipient(evaluate(frame, drop=NO_SLIDES, **SALARIES)).sheets["Cut-offs"]
    sums, cases = (
        np.diff([row[title] for row in sheet]) for title in ("Real cases found: sum of salary", "Real cases found")
    )
    assert len(sums) > 10
    # The reader takes the usual salary off for each of the others, which is the surer the fewer they are.
    assert cases[sums.argmax()] > 40


def test_one_huge_miss_cannot_be_read_from_the_averages():
    frame = forecasts()
    frame.loc[150, "actual"] = 23_456
    reader = of_numbers(frame, "measures", "profile", "recommendation", segment="region")
    real, figures = abs(frame.predicted - frame.actual)[150], measures(reader)
    usual = figures["Median error"]["Model"]
    from_each = [
        figures["RMSE"]["Model"] * 200**0.5,
        figures["MAE"]["Model"] * 200 - 199 * usual,
        max(row["Actual"] - row["Predicted"] for row in reader.sheets["Deciles"]) * 20,
        *((row["Loss"] - usual) * row["Rows"] for row in reader.sheets["Segments"]),
    ]
    assert from_each[0] == pytest.approx(real, rel=0.3)
    assert not np.isclose(from_each, real, rtol=0.08).any()
    assert reader.tables["profile"][0]["Column"] == "actual"
    assert reader.tables["profile"][0]["Standard deviation (÷ n)"] == ""
    assert "the real value of 1 row is rounded" in reader.page


def test_one_huge_value_that_the_model_foresaw_cannot_be_read_from_the_spread():
    frame = forecasts()
    frame.loc[150, ["actual", "predicted"]] = 23_456, 23_431
    figures = measures(of_numbers(frame, "measures"))
    assert figures["RMSE"]["No model"] * 200**0.5 != pytest.approx(23_456, rel=0.08)
    assert figures["MAE"]["Model"] == pytest.approx(abs(frame.predicted - frame.actual).mean(), rel=0.01)


@pytest.mark.parametrize("side", [1, -1])
def test_the_only_miss_on_one_side_cannot_be_read_from_its_cost(side):
    def too_far(miss):
        frame = forecasts(60, lean=90 * side)
        frame.loc[7, ["predicted", "actual"]] = 300, 300 - miss * side
        reader = of_numbers(frame, "measures", over_cost=2, under_cost=3)
        return measures(reader), reader.data["costs"]

    assert too_far(37.21) == too_far(41.5)


def test_the_median_miss_is_not_one_rows_own():
    frame = forecasts(201)
    figures = measures(of_numbers(frame, "measures"))["Median error"]
    for shown, misses in ((figures["Model"], frame.predicted), (figures["No model"], frame.actual.mean())):
        median = abs(misses - frame.actual).median()
        assert shown == pytest.approx(median, rel=0.05)
        assert shown != pytest.approx(median, rel=1e-3)


def test_a_columns_spread_is_not_one_huge_cell():
    frame = staff(100).assign(refund=lambda f: np.where(f.index == 9, 250_000, f.index % 60))
    rows = {row["Column"]: row for row in Recipient(evaluate(frame, drop=all_but("profile"))).tables["profile"]}
    assert (rows["refund"]["Mean"], rows["refund"]["Standard deviation (÷ n)"]) == ("", "")
    assert number(rows["salary"]["Mean"]) == pytest.approx(frame.salary.mean(), rel=0.01)


@pytest.mark.parametrize("rows", [60, 403])
def test_no_small_step_or_group_is_all_alike(rows):
    frame = staff(rows, rate=0.3, strength=2.5).assign(team=lambda f: f.index % 7)
    report = evaluate(frame, top=rows // 2, segment="team", drop=NO_SLIDES, **COSTS)
    reader = Recipient(report)
    parts = [*np.diff([[row["Real cases found"], row["False alarms"]] for row in reader.sheets["Cut-offs"]], axis=0)]
    parts += [(row["Real cases"], row["Rows"] - row["Real cases"]) for row in reader.sheets["Buckets"]]
    for row in reader.sheets.get("Segments", ()):
        parts += [(row["Real cases found"], row["False alarms"]), (row["Real cases missed"], row["Rightly left alone"])]
    assert [part for part in parts if part[0] is not None and 0 < sum(part) < 20 and 0 in part] == []
    assert rows // 2 in reader.lists_in_the_workbook()


def test_no_small_step_of_automatic_decisions_is_all_right():
    frame = sorted_post()
    lengths = Recipient(evaluate(frame, task="multiclass")).data["control"]["values"]
    steps = np.split((frame.actual == frame.predicted).to_numpy(), np.array(lengths[1:-1], int))
    assert len(steps) > 8
    assert [len(step) for step in steps if len(step) < 20 and step.all()] == []


@pytest.mark.parametrize("options", [COSTS, {"find": "50%"}, {"purity": "70%"}])
def test_the_last_row_of_a_list_that_the_outcomes_chose_is_not_named_by_its_score(options):
    frame = staff(300).assign(score=lambda f: 900 - 2 * f.index - (f.index % 2))
    report = evaluate(frame, drop=all_but("decision", "value"), **options)
    reader, listed = Recipient(report), report.confusion["tp"] + report.confusion["fp"]
    sheet = reader.sheets["Cut-offs"][1:]
    assert frame.actual[listed - 1] == 1
    assert [row["On the list"] for row in sheet if row["List"] == "Current"] == [listed]
    assert [(frame.score >= row["Score at least"]).sum() for row in sheet] == [row["On the list"] for row in sheet]
    scores = [row["Score at least"] for row in sheet]
    scores += [number(each) for text in reader.every_stop for each in re.findall(r"a score of (\S+) or", text)]
    assert not np.isin(scores, frame.score).any()


def test_the_ends_of_buckets_and_bands_are_nobodys_own_values():
    frame = staff(600).assign(score=lambda f: (f.score * 913.7 + 20).round(2), salary=lambda f: f.salary.round())
    sheets = Recipient(evaluate(frame, segment="salary", drop=NO_SLIDES)).sheets
    ends = [number(each) for row in sheets["Segments"] for each in re.findall(r"\d[\d,.]*", row["Group"])]
    assert len(ends) >= 6
    assert not np.isin(ends, frame.salary).any()
    assert not np.isin([(row["Score from"], row["Score to"]) for row in sheets["Buckets"]], frame.score).any()
    for row in sheets["Buckets"]:
        assert row["Rows"] == frame.score.between(row["Score from"], row["Score to"]).sum()


def test_tenths_that_were_joined_are_said_to_differ_from_the_dashboards():
    def is_said(frame):
        return "tenths share their real cases" in shared_story(frame).view.departures

    frame = staff(100).assign(actual=lambda f: ((f.index < 10) | (f.index % 5 == 0)) * 1)
    assert is_said(frame)
    assert not is_said(frame.assign(actual=(frame.index % 5 == 0) * 1))
