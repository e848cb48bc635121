"""What the model costs against having none, and how sure that is."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import mean_pinball_loss

from benchmarks import loss_advice
from evaluation import evaluate
from evaluation.tasks import presentation_of
from evaluation.tasks.base.story import Story
from evaluation.tasks.loss import costs
from evaluation.tasks.regression.charts import cost_table
from tests.files import view_of
from tests.task_files import TASK_FILES, amounts, classes

NUMBERS, CLASSES = {"over_cost": 2, "under_cost": 2}, {"mistake_cost": 20, "review_cost": 2}


def students(savings, dear):
    """Student's range of the total, with the variance of two more rows that cost `dear`."""
    margin = stats.t.ppf(0.975, len(savings) - 1) * np.sqrt(np.var(savings, ddof=1) * len(savings) + 2 * dear**2)
    return savings.sum() - margin, savings.sum() + margin


def said(view):
    return " ".join(f"{section.headline(view)} {' '.join(section.points(view))}" for section in view.slides())


def test_numbers_are_set_against_the_cheapest_constant():
    actual, predicted = amounts(200).to_numpy().T
    costs = {guess: 7 * mean_pinball_loss(actual, np.full(200, guess), alpha=5 / 7) * 200 for guess in actual}
    errors = predicted - actual, min(costs, key=costs.get) - actual
    model, constant = (np.where(each > 0, 2 * each, -5 * each) for each in errors)
    bill = view_of(amounts(200), over_cost=2, under_cost=5).bill
    assert (bill.without, bill.saving) == pytest.approx((min(costs.values()), (constant - model).sum()))
    dear = 3 * np.sqrt(sum(np.mean(each[each < 0] ** 2) for each in errors))
    assert bill.saving_range == pytest.approx(students(constant - model, dear))


@pytest.mark.parametrize(
    ("review", "alternative"), [(2, "having people decide every row"), (9, "always saying “delivery”")]
)
def test_classes_are_set_against_the_cheapest_class_or_people(review, alternative):
    frame = classes()
    decided = frame.filter(like="prob_").max(axis=1).rank(ascending=False) <= 180

    def priced(said):
        return np.where((frame.actual == "other") & (said == "billing"), 30, 10) * (frame.actual != said).to_numpy()

    model = np.where(decided, priced(frame.predicted), review)
    without = min(np.full(600, review), *map(priced, frame.actual.unique()), key=sum)
    options = {"mistake_cost": 10, "review_cost": review, "mix_up_costs": {"other": {"billing": 30}}}
    bill = view_of(frame, top=180, **options).bill
    assert (bill.cost, bill.without, bill.alternative) == (model.sum(), without.sum(), alternative)
    assert bill.saving_range == pytest.approx(students(without - model, 30))


def test_the_unit_of_the_weights_does_not_narrow_the_range():
    frame = classes()[["actual", "predicted"]]
    plain, heavy = (view_of(each, mistake_cost=3).bill for each in (frame, frame.assign(sample_weight=100.5)))
    assert heavy.saving_range == pytest.approx(np.multiply(plain.saving_range, 100.5))


def test_sixty_rows_without_a_dear_mistake_prove_nothing():
    view = view_of(classes(), mistake_cost=500, review_cost=1, top=60)
    assert (view.cells.false_alarms, view.bill.saving, view.decision.advice) == (0, 60, "hold")


def test_a_share_that_costs_more_than_people_is_refused_and_the_cheapest_is_named():
    view = view_of(classes(), mistake_cost=20, review_cost=2, top="100%")
    assert (view.verdict, view.decision.advice, view.suggested.decision.advice) == ("better", "reject", "use")
    assert view.sentences()[0].startswith("Don't use the model this way")
    assert f"Let it decide {view.suggested.shares[0]:.0%} alone instead" in said(view)
    assert "The rule" not in said(view)


def test_the_slider_starts_at_the_cheapest_share_and_the_gain_allows_for_hindsight():
    flattery = []
    for seed in range(6):
        frame = classes(300, seed=seed)
        wrong = (frame.actual != frame.predicted)[frame.filter(like="prob_").max(axis=1).sort_values().index[::-1]]
        totals = np.append(0, (20 * wrong - 3).cumsum())[::3] + 900
        view = view_of(frame, mistake_cost=20, review_cost=3)
        assert (view.cells.listed, view.cost) == (3 * totals.argmin(), totals.min())
        flattery.append(900 - view.cost - view.decision.contest.gain)
        assert max(view.at(stop).contest("people").gain for stop in view.stops) == view.decision.contest.gain
    assert min(flattery) >= 0 < np.mean(flattery) - 10


def test_a_useless_classifier_is_turned_down_however_little_it_decides():
    view = view_of(classes(strength=0), mistake_cost=20, review_cost=2)
    assert (view.decision.advice, view.decision.against) == ("reject", "people")


@pytest.mark.parametrize("top", [None, "50%"])
def test_until_a_review_has_a_price_the_model_decides_every_row(top):
    frame = classes()
    view = view_of(frame, mistake_cost=20, top=top)
    assert view.cost == 20 * (frame.actual != frame.predicted).sum()
    assert [each.key for each in view.cost_model().inputs] == ["mistake_cost"]
    assert set(view.cost_model().terms[0].quantity) == {view.cost / 20}
    assert top or view.shares[0] == 1


@pytest.mark.parametrize(
    ("frame", "costs"),
    [
        (amounts(), {"over_cost": 1}),
        (amounts(), {"under_cost": 1}),
        (classes(), {"review_cost": 1}),
        (classes(), {"mix_up_costs": {"billing": {"other": 9}}}),
    ],
)
def test_a_blank_cost_is_never_zero(frame, costs):
    report = evaluate(frame, **costs)
    assert report.value is report.decision["gain"] is None
    assert "cost_missing" in [each.code for each in report.findings]
    assert None in [each.value for each in report._view.cost_model().inputs]


def test_a_price_for_every_kind_needs_no_usual_one():
    frame = classes(names=list("abc"))
    prices = {real: {said: 2 + (real == "a") for said in "abc" if said != real} for real in "abc"}
    cost = ((frame.actual != frame.predicted) * (2 + (frame.actual == "a"))).sum()
    assert evaluate(frame, mix_up_costs=prices).value["cost"] == cost


def demand(margin, rows=1500):
    """The misses have a spread of 25, or of 75 in the south. At 9 to 1, the cheapest margin is 1.28 times that."""
    rng = np.random.default_rng(0)
    level, spread = rng.normal(300, 25, rows), np.where(np.arange(rows) % 4, 25, 75)
    frame = pd.DataFrame({"actual": rng.normal(level, spread), "predicted": level + margin * spread})
    return frame.assign(region=np.where(spread > 25, "south", "north"))


def test_a_forecast_that_runs_high_on_purpose_is_not_faulted_for_it():
    report = evaluate(demand(1.28), over_cost=1, under_cost=9)
    assert (evaluate(demand(1.28)).verdict, report.verdict, report.decision["advice"]) == ("worse", "better", "use")
    text = " ".join([*report.summary, *(each.message for each in report.findings)])
    assert not re.search("worse|[Ss]ubtract|predicts too high|lower its", text)


def test_a_margin_is_suggested_and_models_are_compared_on_cost():
    frame = demand(0).assign(predicted_safe=demand(1.28).predicted)
    report = evaluate(frame, over_cost=1, under_cost=9)
    margin = report.to_dict()["models"][0]["margin"]
    assert margin == round((frame.actual - frame.predicted).quantile(0.9))
    assert any(f"Adding {margin:g} to each prediction" in each.message for each in report.findings)
    assert (report.decision["advice"], report.decision["better_model"]) == ("reject", "predicted_safe")
    assert "“predicted_safe”, also in this file, is clearly better: switch to it." in report.summary[:4]
    assert evaluate(frame).to_dict()["comparisons"][0]["winner"] == "predicted"


@pytest.mark.parametrize(
    ("frame", "costs", "slide", "original", "text", "now"),
    [
        (
            amounts(),
            NUMBERS,
            "recommendation",
            "The model beats guessing the average: it is typically off by 7.",
            "Off by 7",
            "Off by {typical miss}",
        ),
        (
            amounts(),
            NUMBERS,
            "cost",
            "In this file, using the model costs 7 less than guessing the average.",
            "Saves 7",
            "Saves {saving}",
        ),
        (
            amounts(),
            NUMBERS,
            "limits",
            "The model beats guessing the average, and no check raised a warning.",
            "Sound",
            "Sound",
        ),
        (
            classes(),
            CLASSES,
            "recommendation",
            "The model beats guessing the commonest class: it is right for 7% of rows.",
            "7% right",
            "{share right} right",
        ),
        (
            classes(),
            CLASSES | {"top": "100%"},
            "recommendation",
            "Deciding 100% alone, it costs more than having people decide every row.",
            "Dear",
            "Dear",
        ),
        (classes(strength=0), {}, "decision", "Hold off for now.", "Wait", "Wait"),
        (classes(), {}, "decision", "Hold off for now.", "Wait", None),
        (
            classes(strength=0),
            CLASSES,
            "recommendation",
            "The model beats guessing the commonest class: it is right for 7% of rows.",
            "Good",
            None,
        ),
    ],
)
def test_an_edit_from_release_0_2_applies_while_the_advice_is_the_same(frame, costs, slide, original, text, now):
    report = evaluate(frame, headlines={slide: {"original": original, "text": text}}, **costs)
    view = report._view
    story = Story(view, presentation_of(view, report._options))
    section = next(each for each in story.sections if each.key == slide)
    assert story.is_set_aside(section) == (now is None)
    if now:
        assert story.template(section) == now
        figures = {name: each.value(view) for name, each in view.PLACEHOLDERS.named.items()}
        assert story.headline(section, view) == now.format(**figures)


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


@pytest.mark.parametrize("name", ["numbers, costs", "classes, at break-even", "rankings, as good as today"])
def test_a_useless_model_is_seldom_recommended(name):
    assert loss_advice.advice(replace(loss_advice.USELESS[name], rows=200), 20, population_rows=2000)["use"] <= 0.1


def test_copies_of_a_customer_do_not_narrow_the_range_of_a_saving():
    frame = demand(1.28, 200).assign(predicted_low=lambda f: f.predicted - 30, customer_id=np.arange(1000, 1200))
    once, copied = (evaluate(pd.concat([frame] * times), over_cost=1, under_cost=9) for times in (1, 4))
    widths = [np.ptp(each.decision["interval"]) for each in (once, copied)]
    assert widths[1] / 4 == pytest.approx(widths[0], rel=0.1)
    assert copied.to_dict()["comparisons"][0]["p_value"] > once.to_dict()["comparisons"][0]["p_value"] / 2


def test_counted_lines_get_the_cross_fit_of_their_rows():
    frame = classes().assign(confidence=lambda f: f.filter(like="prob_").max(axis=1).round(1))
    rows = frame[["actual", "predicted", "confidence"]]
    one, other = (evaluate(each, mistake_cost=20, review_cost=3) for each in (rows, rows.value_counts().reset_index()))
    assert other.decision["interval"] == pytest.approx(one.decision["interval"])
