"""Today's forecast, labels or order."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import ndcg_score

from evaluation import InputError, evaluate
from evaluation.tasks.loss import charts
from tests.task_files import amounts, classes, rankings


def forecasts(noise):
    frame = amounts()
    return frame.assign(now=frame.actual + np.random.default_rng(1).normal(0, noise, len(frame)))


def labelled(strength):
    return classes().assign(now=classes(strength=strength).predicted)


def ordered(strength):
    frame = rankings()
    return frame.assign(now=np.random.default_rng(1).normal(strength * frame.relevance))


def today_in(report):
    return report.to_dict()["models"][0]["today"]


@pytest.mark.parametrize(
    ("frame", "advice"),
    [
        *((frame, "use") for frame in (forecasts(600), labelled(1), ordered(0.3))),
        *((frame, "reject") for frame in (forecasts(100), labelled(3), ordered(3))),
        (amounts().assign(now=lambda f: 2 * f.actual - f.predicted), "hold"),
    ],
)
def test_it_is_what_the_model_is_judged_against(frame, advice):
    report = evaluate(frame, today="now")
    view = report._view
    assert (report.verdict, report.decision["advice"], report.decision["against"]) == ("better", advice, "today")
    assert "today's" in report.summary[0]
    for grid in (view.slides()[0].picture(view), charts.side_by_side(view)):
        assert [heading[:7] for heading in grid.header[2:]] == ["Today's"]
    assert not view.groups
    assert report.at(today="").decision["against"] != "today"


def test_beating_today_is_not_enough():
    frame = forecasts(3000).assign(predicted=lambda f: f.predicted.to_numpy()[::-1])
    report = evaluate(frame, today="now")
    assert today_in(report)["verdict"] == "better"
    assert (report.decision["advice"], report.decision["against"]) == ("reject", "constant")
    assert "today_is_poor" in [each.code for each in report.findings]


def test_rows_without_it_are_left_out_of_every_figure():
    frame = forecasts(400).assign(now=lambda f: f.now.mask(f.index < 40))
    report, both = evaluate(frame, today="now", over_cost=2, under_cost=2), frame[40:]
    model, now = (2 * (both[name] - both.actual).abs() for name in ("predicted", "now"))
    assert report.to_dict()["rows"]["excluded"] == 40
    assert (report.value["cost"], report.decision["gain"]) == pytest.approx((model.sum(), (now - model).sum()))
    assert today_in(report)["p_value"] == pytest.approx(stats.ttest_rel(model, now).pvalue)
    assert "Every figure leaves out the 40 rows where it has no answer." in report.summary
    assert report.at(today="").to_dict()["rows"]["excluded"] == 0


def test_a_plain_name_is_used_unasked_and_is_no_model():
    frame = forecasts(600).rename(columns={"now": "current_forecast"})[["actual", "current_forecast", "predicted"]]
    report = evaluate(frame)
    assert (list(report.models), today_in(report)["column"]) == (["predicted"], "current_forecast")
    assert list(evaluate(frame, today="").models) == ["current_forecast", "predicted"]
    assert today_in(evaluate(frame.drop(columns="predicted"))) is None
    sparse = evaluate(frame.assign(current_forecast=frame.current_forecast[:100]), model="predicted")
    assert "today_not_used" in [each.code for each in sparse.findings]


@pytest.mark.parametrize(
    ("column", "says"), [("actual", "the outcome"), ("predicted", "only model"), ("gap", "empty|blank")]
)
def test_a_column_that_cannot_be_it_is_refused(column, says):
    with pytest.raises(InputError, match=says):
        evaluate(amounts().assign(gap=np.nan), today=column)


def test_labels_are_matched_however_they_are_spelled_and_a_renamed_class_is_refused():
    frame = labelled(1)
    shouted = frame.assign(now=" " + frame.now.str.upper())
    assert today_in(evaluate(shouted, today="now"))["metrics"]["accuracy"] == (frame.now == frame.actual).mean()
    with pytest.raises(InputError, match="misc"):
        evaluate(frame.assign(now=frame.now.replace("other", "misc")), today="now")


@pytest.mark.parametrize("name", ["now", "current_rank", "current_order"])
def test_ranks_give_the_same_as_scores(name):
    frame = ordered(0.5)
    ranks = frame.drop(columns="now").assign(**{name: frame.groupby("query").now.rank(ascending=False)})
    expected = np.mean(
        [ndcg_score([each.relevance], [each.now], k=5) for _, each in frame.groupby("query") if each.relevance.any()]
    )
    for file, column in ((frame, "now"), (ranks, name)):
        assert today_in(evaluate(file, today=column, k=5))["metrics"]["ndcg"] == pytest.approx(expected)


def test_each_order_is_judged_on_the_items_that_it_returns():
    one = {"item": list("abc"), "relevance": [1, 0, 1], "score": [2, 1, None], "old_rank": [None, 1, 2]}
    frame = pd.concat(pd.DataFrame(one).assign(query=f"q{number}") for number in range(12))
    frame.loc[frame["query"] == "q0", "old_rank"] = None
    model = evaluate(frame, today="old_rank", k=3).to_dict()["models"][0]
    second = 1 / np.log2(3)
    assert model["queries"]["used"] == 11
    assert (model["metrics"]["ndcg"], model["today"]["metrics"]["ndcg"]) == pytest.approx(
        (1 / (1 + second), second / (1 + second))
    )


@pytest.mark.parametrize("name", ["current_label", "todays_label", "manual_label", "old_prediction"])
def test_it_is_not_taken_for_the_outcome(name):
    frame = labelled(1).rename(columns={"now": name, "actual": "label"})[[name, "label", "predicted"]]
    report = evaluate(frame, today=name)
    assert (report.to_dict()["columns"]["actual"], list(report.models)) == ("label", ["predicted"])


def test_a_gain_that_is_only_a_margin_is_said_to_need_no_model():
    frame = amounts().assign(now=lambda f: f.predicted, predicted=lambda f: f.predicted + 380)
    text = " ".join(evaluate(frame, today="now", over_cost=1, under_cost=9).summary)
    margin = round((frame.actual - frame.now).quantile(0.9), -1)
    assert f"With no model, adding {margin:g} to today's forecast would bring all of that." in text
    assert "Its misses are larger, but they fall on the side that costs less." in text


def test_a_report_does_not_give_away_todays_only_miss_on_one_side():
    frame = amounts().assign(now=lambda f: f.actual + np.where(f.index == 7, -123.456, 200))
    shared = evaluate(frame, today="now", over_cost=1, under_cost=1)._view.for_sharing()
    assert shared.model.rounded == (7,)
    assert shared.errors_of("today").too_high_and_low[1] != pytest.approx(123.456)
