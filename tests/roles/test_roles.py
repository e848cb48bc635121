import numpy as np
import pandas as pd
import pytest

from evaluation.data import find_outcome, role_columns
from evaluation.roles import Roles
from tests.small_files import CASES, OTHER, REST, SCORES, codes, figures, outcomes, predicted, read, refusal, table_of


def customers(outcome="subscribed", rows=600):
    """Several yes/no features beside an outcome that follows the score."""
    rng = np.random.default_rng(0)
    score = rng.beta(1, 6, rows).round(4)
    rates = {"default": 0.02, "housing": 0.55, "loan": 0.16, outcome: score}
    answers = {name: np.where(rng.random(rows) < rate, "yes", "no") for name, rate in rates.items()}
    return pd.DataFrame({"customer_id": range(rows), "age": rng.integers(18, 90, rows), **answers, "score_a": score})


def test_the_outcome_is_told_from_yes_no_features():
    predictions = read(customers())
    assert (predictions.actual, predictions.positive, predictions.findings) == ("subscribed", "yes", ())
    assert predictions.role_columns == {"customer_id", "subscribed", "score_a"}


@pytest.mark.parametrize(
    "frame",
    [
        customers("deposit"),
        customers().drop(columns="subscribed"),
        customers()[["subscribed", "loan", "housing", "default", "score_a"]],
    ],
    ids=["outcome with an unknown name", "no outcome", "feature beside the score"],
)
def test_a_feature_called_default_is_not_taken_for_the_outcome(frame):
    assert refusal(read, frame).setting == "actual"


@pytest.mark.parametrize("feature", ["class", "observed_holiday", "gold_member"])
def test_a_feature_with_a_misleading_name_loses_to_the_outcome(feature):
    assert read(customers("churned").rename(columns={"housing": feature})).actual == "churned"


def test_a_score_can_name_its_outcome():
    assert read(customers().rename(columns={"score_a": "loan_probability"})).actual == "loan"


def test_predicted_labels_are_never_the_outcome():
    assert refusal(read, {"predict": predicted(), "p0": REST, "p1": SCORES}).setting == "truth"
    assert read({"predicted_label": predicted(), "score": SCORES, "actual": outcomes()}).actual == "actual"
    assert refusal(read, {"a": outcomes(), "b": SCORES}, actual="a", predicted="a").setting == "predicted"


def test_a_rare_outcome_is_found_though_the_sample_misses_it():
    rows = 50_000
    frame = pd.DataFrame({"flag": np.arange(rows) == 31_111, "score": np.random.default_rng(0).random(rows)})
    assert read(frame).models[0].judged.is_case.sum() == 1


def test_a_data_set_without_scores_has_an_outcome_and_a_question():
    table = table_of(customers("y").drop(columns="score_a").assign(balance=np.arange(600) * 1.5))
    outcome = find_outcome(table)
    assert (outcome.actual, outcome.positive, outcome.classes) == ("y", "yes", ("no", "yes"))
    assert outcome.is_case.tolist() == (table.cells()["y"] == "yes").tolist()
    error = refusal(read, table.cells())
    assert (error.setting, error.choices) == ("score", ("age", "balance"))


def test_a_guessed_score_is_called_a_guess_and_stays_a_feature():
    predictions = read({"id": range(8), "credit_score": np.arange(8) + 600, "age": range(20, 28), "y": outcomes()})
    assert (predictions.models[0].name, codes(predictions)) == ("credit_score", ["guessed_role"])
    assert role_columns(predictions.table) == {"id"}


def test_features_named_like_scores_are_not_models():
    features = {"credit_score": range(600, 608), "predicted_revenue": np.arange(8) * 9.5, "forest_cover": OTHER}
    predictions = read(features | {"happiness_score": OTHER, "y": outcomes(), "probability": SCORES})
    assert figures(predictions) == (CASES, SCORES)
    assert codes(predictions) == ["score_not_used"]


def test_role_columns_never_raises():
    table = table_of({"id": range(8), "x": range(8), "probability": SCORES, "prediction": predicted()})
    assert role_columns(table, Roles(actual="absent", score=("gone",))) == {"id", "probability", "prediction"}


def test_models_come_in_the_order_chosen_or_else_of_the_file():
    columns = {"y": outcomes(), "xgboost": SCORES, "score_0": OTHER, "score_svm": np.array(OTHER[::-1]) * 9 - 4}
    assert [model.name for model in read(columns).models] == ["xgboost", "score_0", "score_svm"]
    assert read(columns).positive == "1"
    assert [model.name for model in read(columns, score=("SCORE_0", "xgboost")).models] == ["score_0", "xgboost"]


def test_each_pair_of_probabilities_is_one_model():
    columns = {"y": outcomes(), "lr_p0": REST, "lr_p1": SCORES, "rf_p0": 1 - np.array(OTHER), "rf_p1": OTHER}
    assert [model.name for model in read(columns).models] == ["lr_p1", "rf_p1"]


@pytest.mark.parametrize("classes", [("cat", "dog"), (1, 2)])
def test_a_pair_that_names_no_class_is_asked_about(classes):
    error = refusal(read, {"y": outcomes(*classes), "proba_0": SCORES, "proba_1": REST})
    assert (error.setting, error.choices) == ("score", ("proba_0", "proba_1"))


def test_labels_alone_are_a_model():
    for predictions in (
        read({"actual": outcomes("yes", "no"), "predicted": predicted()}),
        read({"actual": outcomes(), "rule": predicted(), "score": OTHER}, predicted="rule"),
    ):
        assert predictions.models[0].labels_only
        assert figures(predictions) == (CASES, predicted())


def test_predicted_labels_that_are_not_the_outcomes_are_refused():
    assert refusal(read, {"actual": outcomes("cat", "dog"), "predicted": predicted()}).setting == "predicted"


def test_an_unknown_column_is_refused_with_those_that_exist():
    error = refusal(read, {"actual": outcomes(), "score": SCORES}, actual="outcome")
    assert (error.setting, error.choices) == ("actual", ("actual", "score"))


def test_a_chosen_score_must_hold_numbers():
    error = refusal(read, {"actual": outcomes(), "grade": list("abcabcab"), "x": SCORES}, score=("grade",))
    assert '"a", "b" and "c"' in error.cause
    assert error.choices == ("x",)


def test_a_column_that_the_labels_were_cut_from_is_their_score():
    scores = np.linspace(0.02, 0.97, 24)
    predictions = read({"actual": outcomes() * 3, "share": OTHER * 3, "acme": scores, "predicted": scores > 0.3})
    assert (predictions.models[0].name, codes(predictions)) == ("acme", ["guessed_role"])


def test_scores_that_are_nearly_all_zero_are_not_labels():
    scores = np.where(np.arange(50_000) == 31_111, 0.4, 0)
    (model,) = read(pd.DataFrame({"actual": scores > 0, "prediction": scores})).models
    assert (model.labels_only, model.judged.scores.max()) == (False, 0.4)


def test_two_well_named_outcomes_are_asked_about():
    error = refusal(read, {"fraud": predicted(), "label": outcomes(), "fraud_score": OTHER})
    assert (error.setting, error.choices) == ("actual", ("fraud", "label"))
