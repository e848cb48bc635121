import numpy as np
import pytest

from evaluation import evaluate
from evaluation.assets import ASSETS
from evaluation.data import left_out_rows, role_columns
from evaluation.engines import predictions_in
from evaluation.roles import TASKS, Roles
from evaluation.tables import read_table
from tests.files import predictions
from tests.small_files import CSV, SCORES, basis, codes, outcomes, read_task, refusal, table_of

RANDOM = np.random.default_rng(3)
PRICE = RANDOM.normal(3000, 500, 40).round()
FORECAST = (PRICE + RANDOM.normal(0, 100, 40)).round(2)
FEATURES = {"garden": ["yes", "no"] * 20, "rooms": RANDOM.integers(1, 6, 40)}


@pytest.mark.parametrize(
    ("sample", "task", "features"),
    [
        ("digits", "multiclass", {"stroke", "heavier half"}),
        ("diabetes", "regression", {"age", "sex", "body mass index", "blood pressure", "cholesterol", "blood sugar"}),
        ("digit_search", "ranking", {"digit sought", "stroke sought", "heavier half sought"}),
    ],
)
def test_the_samples_need_no_options(sample, task, features):
    found = read_task(ASSETS / "sample" / f"{sample}.csv.gz")
    assert (found.task, found.roles.task, len(found.models), found.findings) == (task, task, 2, ())
    assert set(found.table.columns) - found.role_columns == features
    assert set(found.table.columns) - role_columns(found.table, found.roles) == {found.actual, *features}


def test_yes_or_no_says_why_too():
    found = read_task(CSV)
    assert (found.roles.task, basis(found, "task"), found.positive) == ("binary", "recognised", "1")


def test_an_unknown_task_is_a_question():
    error = refusal(read_task, CSV, task="clustering")
    assert (error.setting, error.choices) == ("task", TASKS)


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("price", "predicted_price"),
        ("actual_price", "price_pred"),
        ("y", "y_hat"),
        ("price", ".pred"),
        ("price", "prediction_label"),
        ("price", "P_price"),
        ("price", "Scored Labels"),
        ("Label", "Score"),
        ("actual", "random forest"),
        ("sales", "forecast"),
    ],
)
def test_numbers_are_found_beside_yes_no_features(actual, predicted):
    found = read_task({**FEATURES, actual: PRICE, predicted: FORECAST})
    (model,) = found.models
    assert (found.task, found.actual, model.name) == ("regression", actual, predicted)
    assert (model.judged.actual.tolist(), model.judged.predicted.tolist()) == (PRICE.tolist(), FORECAST.tolist())


def test_an_outcome_known_only_by_its_scale_is_a_guess_or_a_question():
    source = {**FEATURES, "price": PRICE, "prediction": FORECAST}
    assert "guessed_role" in codes(read_task(source))
    error = refusal(read_task, {**source, "last year": PRICE[::-1]})
    assert (error.setting, error.choices) == ("actual", ("price", "last year"))
    assert codes(read_task({**source, "last year": PRICE[::-1]}, actual="price")) == []


def test_numbers_in_any_style_and_unusable_rows():
    found = read_task("actual;predicted;predicted upper\n1.200,50 €;1.100,25 €;9\n(4,25);;9\n7,5;oops;9\n8;9,5;9\n")
    (model,) = found.models
    assert (model.judged.actual.tolist(), model.judged.predicted.tolist()) == ([1200.5, 8], [1100.25, 9.5])
    reasons = left_out_rows(found, model)["reason"].tolist()
    assert reasons == ["the prediction is blank", "the prediction is not a number"]


def test_whole_numbers_on_both_sides_are_a_guess_that_can_be_corrected():
    source = {"stars": [1, 2, 3, 4, 5] * 4, "predicted": [1, 3, 3, 4, 4] * 4}
    found = read_task(source)
    assert (found.task, basis(found, "task"), codes(found)) == ("multiclass", "guessed", ["guessed_role"])
    assert read_task(source, task="regression").models[0].judged.actual.tolist() == source["stars"]
    assert read_task({**source, "predicted": [1.5, 3, 3, 4, 4] * 4}).task == "regression"
    assert read_task({"actual": PRICE, "predicted": FORECAST.round()}).task == "regression"


def test_weights_split_and_stacked_models_work_for_numbers():
    source = {"id": [*range(40)] * 2, "model": ["a"] * 40 + ["b"] * 40, "split": ["train", "test"] * 40}
    source |= {"sample_weight": [1, 2] * 40, "y": [*PRICE] * 2, "pred": [*FORECAST, *FORECAST[::-1]]}
    first, second = read_task(source).models
    assert (first.name, second.name, set(first.judged.weights)) == ("a", "b", {2})
    assert first.training.predicted.tolist() == FORECAST[::2].tolist()
    assert first.pair_keys.tolist() == second.pair_keys.tolist()


@pytest.mark.parametrize(("values", "task"), [(PRICE, "regression"), (np.array([*"abcd"] * 10), "multiclass")])
def test_a_competition_entry_is_joined_to_its_solution(values, task):
    found = read_task({"id": range(40), "kind": values}, {"id": range(39, 0, -1), "kind": values[:0:-1]})
    (model,) = found.models
    assert (found.task, codes(found)) == (task, ["unmatched_rows"])
    assert model.judged.actual.tolist() == model.judged.predicted.tolist()


@pytest.mark.parametrize(
    "features",
    [
        {"customer": [1, 1, 2, 2, 3, 3, 4, 4], "product": [*"ab"] * 4},
        {"group": [*"aabb"] * 2, "rank": range(8)},
        {"class": [1, 2, 3, 1, 2, 3, 1, 2], "y": np.array(SCORES[::-1])},
        {"income": PRICE[:8], "estimated income": FORECAST[:8]},
        {"spend": PRICE[:8], "predicted spend": FORECAST[:8]},
        {"segment": [*"abcabcab"], "predicted segment": [*"abcabcba"]},
    ],
)
def test_features_do_not_change_a_yes_no_task(features):
    found = read_task({**features, "churned": outcomes(), "churn_probability": SCORES})
    assert (found.roles.task, found.actual) == ("binary", "churned")


def test_scores_without_outcomes_and_data_without_scores_still_ask():
    assert refusal(read_task, {"share": SCORES[::-1], "prediction": SCORES}).setting == "truth"
    assert refusal(read_task, {"rooms": FEATURES["rooms"], "prediction": FORECAST}).choices == ("rooms",)
    assert refusal(read_task, {**FEATURES, "price": PRICE, "y": ["yes", "no"] * 20}).setting == "score"


def test_role_columns_never_raises():
    assert role_columns(table_of(CSV), Roles(task="nonsense", query="absent")) == {"score"}


def test_a_blank_column_of_predictions_is_named():
    error = refusal(read_task, {**FEATURES, "price": PRICE, "predicted_price": [None] * 40})
    assert '"predicted_price" is blank' in error.cause


def test_none_is_a_class_when_it_is_predicted_too():
    found = predictions_in(read_table(b"actual,predicted\nNone,None\nMild,None\nSevere,Severe\nMild,Mild\n"))
    assert (found.roles.task, sorted(found.classes)) == ("multiclass", ["Mild", "None", "Severe"])


def test_numbered_classes_come_in_the_order_of_their_numbers():
    found = predictions_in(read_table(b"actual,predicted\nteam 10,team 10\nteam 2,team 2\nteam 1,team 2\n"))
    assert found.classes == ("team 1", "team 2", "team 10")


@pytest.mark.parametrize("options", [{}, {"actual": "actual", "score": "score", "positive": 1}])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_band_of_a_named_score_is_no_third_class(noise, options):
    frame = predictions(3000)
    frame["group"] = np.digitize(frame.score + np.random.default_rng(0).normal(0, noise, 3000), [0.1, 0.4])
    report = evaluate(frame, **options)
    assert (report.task, list(report.models)) == ("binary", ["score"])
