import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pptx import Presentation
from sklearn.metrics import confusion_matrix, roc_auc_score

from evaluation import evaluate
from evaluation.document.presentation import Presentation as Look
from evaluation.errors import InputError
from evaluation.stats.score_bands import BandTotals, FrozenBands, frozen_edges
from evaluation.tasks.base.story import Story
from evaluation.tasks.binary.analysis.history import history_of

from ..dated_files import COSTS, months, other_task

BROKEN = months((1, 1, 1, 1, 1, 0, 1), open_months=1, raised=1.3)


def periods(report):
    return report.to_dict()["models"][0]["periods"]


def codes(report):
    return {finding.code for finding in report.findings}


def by_month(frame):
    return [rows for _, rows in frame.groupby(frame.scored_on.dt.month)]


@pytest.mark.parametrize("lower", [False, True])
def test_each_period_is_counted_at_the_frozen_cut_off(lower):
    frame = BROKEN.assign(score=-BROKEN.score) if lower else BROKEN
    found = periods(evaluate(frame, threshold=-0.2 if lower else 0.2, lower_is_likelier=lower, **COSTS))
    assert [each["status"] for each in found] == [*["steady"] * 5, "worse", "waiting"]
    assert [each["scores_moved"] for each in found] == [*[False] * 6, True]
    assert [each["listed"] for each in found] == [(rows.score >= 0.2).sum() for rows in by_month(BROKEN)]
    for period, rows in zip(found[:6], by_month(BROKEN), strict=False):
        tn, fp, fn, tp = confusion_matrix(rows.churned, rows.score >= 0.2).ravel()
        assert period["confusion"] == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
        assert period["auc"] == pytest.approx(roc_auc_score(rows.churned, rows.score))
        assert period["gain"] == pytest.approx(25 * tp - 5 * fp)
    assert (found[6]["confusion"], found[6]["auc"], found[6]["gain"]) == (None, None, None)


def test_amounts_from_a_column_are_summed_by_period():
    frame = BROKEN.assign(amount=np.random.default_rng(0).integers(20, 200, len(BROKEN)))
    found = periods(evaluate(frame, threshold=0.2, **COSTS | {"case_value": "amount"}))
    listed = [rows[rows.score >= 0.2] for rows in by_month(frame)[:6]]
    assert [each["gain"] for each in found[:6]] == pytest.approx([(r.amount * r.churned / 2 - 5).sum() for r in listed])


def test_a_recent_decline_decides_and_money_is_projected_from_it():
    report = evaluate(BROKEN, **COSTS)
    assert evaluate(BROKEN, date="", **COSTS).decision["advice"] == "use"
    assert report.decision["advice"] != "use"
    assert report.decision["reasons"][0] == report.findings[0].code == "recent_decline"
    assert report.decision["gain"] == pytest.approx(6 * periods(report)[5]["gain"])
    assert "June 2026" in report.summary[0]


def test_a_dip_that_is_over_does_not_decide():
    report = evaluate(months((1, 1, 0, 1, 1, 1)), **COSTS)
    assert report.decision["advice"] == "use"
    assert "It did worse in March 2026, and then recovered." in report.summary


def test_a_model_that_has_settled_lower_is_valued_at_that_level():
    report = evaluate(months((1, 1, 1, *[0.6] * 5), rows=3000), **COSTS)
    assert report.decision["advice"] == "use"
    assert "recent_decline" in codes(report)
    assert report.decision["gain"] == pytest.approx(8 * np.mean([each["gain"] for each in periods(report)[3:]]))


def test_more_cases_are_no_decline_and_fewer_matter_only_in_money():
    more, fewer = (months(rows=2000, level=level) for level in (1, -2))
    assert not codes(evaluate(more, **COSTS)) & {"recent_decline", "fewer_cases"}
    assert evaluate(fewer).decision["advice"] == "use"
    report = evaluate(fewer, **COSTS)
    assert (periods(report)[-1]["status"], periods(report)[-1]["fewer_cases"]) == ("steady", True)
    assert report.decision["reasons"][0] == "recent_decline"


def test_against_approved_totals_even_the_first_period_is_judged():
    def statuses(frame):
        counts, view = evaluate(months(seed=1))._view.counts, evaluate(frame, every="month")._view
        approved = FrozenBands(edges := frozen_edges(counts), BandTotals.of(counts, edges))
        track = history_of(view.card, view.predictions, None, approved).track
        return [(each.status, each.scores_moved) for each in track.periods]

    assert statuses(months((1, 1))) == [("steady", False)] * 2
    assert statuses(months((0, 0))) == [("worse", False)] * 2
    assert statuses(months((1, 1), rows=3000, raised=1)) == [("steady", False), ("steady", True)]


def test_the_columns_that_moved_most_are_named():
    rng = np.random.default_rng(0)
    web = rng.random(len(BROKEN)) < np.where(BROKEN.churned.isna(), 0.7, 0.2)
    frame = BROKEN.assign(age=rng.integers(18, 80, len(BROKEN)), channel=np.where(web, "web", "shop"))
    (moved,) = periods(evaluate(frame))[-1]["moved_columns"]
    assert (moved["column"], moved["group"], moved["now"]) == ("channel", "web", pytest.approx(web[-600:].mean()))


def test_the_volume_comes_from_the_dates_and_a_capacity_holds_for_each_period():
    report = evaluate(BROKEN, capacity=100, period="month", **COSTS)
    assert sum(report.confusion.values()) == pytest.approx(600)
    assert 90 < report.confusion["tp"] + report.confusion["fp"] <= 100.001
    assert periods(report)[-1]["over_capacity"]
    assert "over_capacity" in codes(report)
    daily = evaluate(BROKEN, capacity=3, period="day", **COSTS)
    assert sum(daily.confusion.values()) == pytest.approx(4200 / 212)
    assert [each["capacity"] for each in periods(daily)[:2]] == [93, 84]


def test_only_what_fits_the_capacity_earns():
    january = by_month(BROKEN)[0].nlargest(50, "score")
    found = periods(evaluate(BROKEN, capacity=50, threshold=0.1, **COSTS))
    assert found[0]["gain"] == pytest.approx((30 * january.churned - 5).sum())


def test_a_capacity_for_a_period_needs_dates_or_a_volume():
    frame = BROKEN.drop(columns="scored_on")
    with pytest.raises(InputError, match="--volume"):
        evaluate(frame, capacity=10, period="day")
    assert evaluate(frame, capacity=10, period="day", volume=100).confusion["tp"] <= 10


def test_what_rests_on_outcomes_that_are_never_learned_is_withheld():
    frame = months()
    found = periods(evaluate(frame.assign(churned=frame.churned.where(frame.score >= 0.15)), threshold=0.2))
    assert [each["listed"] for each in found] == [(rows.score >= 0.2).sum() for rows in by_month(frame)]
    assert all(each["hit_rate"] and each["share_found"] is None for each in found)


def test_copies_of_a_customer_do_not_narrow_the_ranges():
    frame = months(rows=200).assign(customer_id=[f"C{number}" for number in range(1200)])
    once, often = (periods(evaluate(each, threshold=0.2))[0] for each in (frame, frame.loc[frame.index.repeat(9)]))
    widths = [np.ptp(each["intervals"]["hit_rate"]) for each in (once, often)]
    assert widths[1] == pytest.approx(widths[0], rel=0.2)


@pytest.mark.parametrize("task", ["regression", "multiclass", "ranking"])
def test_the_other_tasks_are_followed_on_their_own_loss(task):
    steady, broken = (evaluate(other_task(task, each)) for each in (False, True))
    assert (steady.task, steady.decision["advice"], set(steady.periods.status)) == (task, "use", {"steady"})
    assert list(broken.periods.status) == [*["steady"] * 5, "worse"]
    assert broken.decision["reasons"][0] == "recent_decline"
    assert list(broken.periods.workload) == [150] * 6
    assert len(Story.to_share(broken.at(deck="review")._view, Look()).slides) == 4


def test_a_forecasts_loss_and_cost_by_period():
    frame = other_task("regression", True)
    report = evaluate(frame, over_cost=1, under_cost=3)
    misses = frame.predicted - frame.actual
    assert list(report.periods.loss) == pytest.approx(list(misses.abs().groupby(frame.date).mean()))
    assert list(report.periods.cost) == pytest.approx(list(np.maximum(misses, -3 * misses).groupby(frame.date).mean()))


def test_the_review_is_its_own_deck():
    report = evaluate(BROKEN, **COSTS)
    slides = Presentation(io.BytesIO(report.at(deck="review").export(".pptx"))).slides
    review = [slide.shapes.title.text for slide in slides]
    approval = {slide.key: slide.headline for slide in Story(report._view, Look()).slides}
    assert "No: it got worse in June 2026." in review
    assert len(review) <= 6
    # Only the decline joins the approval's story, before any figure that the whole file flatters.
    assert approval["still-working"] == "No: it got worse in June 2026."
    assert list(approval)[:2] == ["recommendation", "still-working"]
    assert Story(report._view, Look()).slides[-1].points[-1].startswith("If it goes on as in June 2026")
    assert "workload" not in approval


def sheet(frame, **options):
    book = openpyxl.load_workbook(io.BytesIO(evaluate(frame, threshold=0.2, **options).export(".xlsx")))
    rows = list(book["Over time"].values)
    start = next(place for place, row in enumerate(rows) if row[0] == "Month")
    return pd.DataFrame(rows[start + 1 :], columns=rows[start]).set_index("Month")


def test_a_report_hides_a_tiny_period_and_another_with_it():
    frame = months()
    assert sheet(frame)["Hit rate"].notna().all()
    few = frame.iloc[:3].assign(scored_on=pd.Timestamp("2025-12-01"), score=[0.9, 0.8, 0.01], churned=[1, 0, 0])
    hidden = sheet(pd.concat([few, frame]))["Hit rate"].isna()
    assert (hidden.iloc[0], hidden.sum()) == (True, 2)


def test_a_report_hides_a_period_in_which_one_amount_is_nearly_all():
    frame = months().assign(amount=np.random.default_rng(0).uniform(50, 70, 3600))
    frame.loc[frame[:600].query("churned == 1 and score > 0.3").index[0], "amount"] = 3000
    frame.loc[frame[600:].query("churned == 1 and score > 0.3").index[:20], "amount"] = 2800
    assert sheet(frame, **COSTS | {"case_value": "amount"})["Gain"].isna().iloc[0]
