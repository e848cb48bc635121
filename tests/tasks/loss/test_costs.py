"""What the model costs against having none, and how sure that is."""

import re

import numpy as np
import pytest
from scipy import stats

from evaluation.tasks.loss import costs
from evaluation.tasks.regression.charts import cost_table
from tests.files import view_of
from tests.task_files import TASK_FILES, amounts, classes


def students(savings):
    return np.multiply(stats.ttest_1samp(savings, 0).confidence_interval(), len(savings))


def said(view):
    return " ".join(f"{section.headline(view)} {' '.join(section.points(view))}" for section in view.slides())


def test_the_range_for_numbers_is_students():
    frame = amounts(200)
    model, baseline = (
        np.where(e > 0, 2 * e, -5 * e) for e in (frame.predicted - frame.actual, frame.actual.mean() - frame.actual)
    )
    bill = view_of(frame, over_cost=2, under_cost=5).bill
    assert bill.saving == pytest.approx((baseline - model).sum())
    assert bill.saving_range == pytest.approx(students(baseline - model))


@pytest.mark.parametrize(
    ("review", "alternative"), [(2, "having people decide every row"), (9, "always saying “billing”")]
)
def test_the_range_for_classes_is_students_against_the_cheaper_alternative(review, alternative):
    frame = classes()
    decided = frame.filter(like="prob_").max(axis=1).rank(ascending=False) <= 450

    def priced(said):
        return np.where((frame.actual == "other") & (said == "billing"), 30, 10) * (frame.actual != said)

    model = np.where(decided, priced(frame.predicted), review)
    without = min(np.full(600, review), priced("billing"), key=sum)
    options = {"mistake_cost": 10, "review_cost": review, "mix_up_costs": {"other": {"billing": 30}}}
    bill = view_of(frame, top=450, **options).bill
    assert (bill.cost, bill.without, bill.alternative) == (model.sum(), without.sum(), alternative)
    assert bill.saving_range == pytest.approx(students(without - model))


def test_the_unit_of_the_weights_does_not_narrow_the_range():
    frame = classes()[["actual", "predicted"]]
    plain, heavy = (view_of(each, mistake_cost=3).bill for each in (frame, frame.assign(sample_weight=100.5)))
    assert heavy.saving_range == pytest.approx(np.multiply(plain.saving_range, 100.5))


def test_a_few_mistakes_get_no_range():
    view = view_of(classes(), mistake_cost=500, review_cost=1, top=60)
    assert view.bill.saving_range is None
    assert "too few mistakes" in said(view)


def test_a_good_model_that_costs_more_than_people_is_not_recommended():
    view = view_of(classes(), mistake_cost=100, review_cost=1)
    assert view.verdict == "better"
    assert view.sentences()[0] == (
        "Don't use this model yet: at these costs, having people decide every row does at least as well."
    )
    assert "Hold off" in said(view)
    assert "Use the model" in said(view_of(classes(), mistake_cost=5, review_cost=1))


@pytest.mark.parametrize(
    ("low", "high", "says"),
    [
        (120, 340, "plausibly 120 to 340 less"),
        (-340, -120, "plausibly 120 to 340 more"),
        (-120, 340, "from 120 more to 340 less"),
        (1001, 1002, "about 1,000 less"),
    ],
)
def test_a_range_says_which_way_it_points(low, high, says):
    bill = costs.Bill(5000, 5000 + (low + high) / 2, "guessing", costs.Range(low, high))
    assert says in costs.how_sure(bill, costs.Vocabulary())


def test_the_parts_of_the_cost_add_up_as_printed():
    for price in (0.1, 0.7, 1.3, 2.9):
        rows = cost_table(view_of(amounts(50), over_cost=price, under_cost=0.3)).spelled[1:]
        high, low, whole = np.array([[int(re.sub(r"\D", "", cell)) for cell in row[1:]] for row in rows])
        assert (high + low).tolist() == whole.tolist()


@pytest.mark.parametrize("name", ["tiny classes", "tiny amounts", "one query"])
def test_a_task_takes_costs_when_it_has_a_cost_model(name):
    view = view_of(TASK_FILES[name][1])
    assert (view.cost_model() is not None) == any(page.key == "costs" for page in view.PAGES)
