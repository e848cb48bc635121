"""Files whose names say little, read by what their columns imply about each other."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from evaluation.api import evaluate
from evaluation.data import role_columns
from evaluation.tables.languages import LANGUAGES
from tests.roles.nameless import trial
from tests.small_files import basis, codes, figures, read, read_task, refusal, table_of

RANDOM = np.random.default_rng(7)
ROWS = 120
CHANCE = RANDOM.beta(0.7, 1, ROWS).round(4)
REST, CONFIDENCE = (1 - CHANCE).round(4), np.maximum(CHANCE, 1 - CHANCE).round(4)
HAPPENED, SAID = RANDOM.random(ROWS) < CHANCE, CHANCE > 0.5
NOISE = RANDOM.random(ROWS) < 0.4
JUDGED = (HAPPENED.tolist(), CHANCE.tolist())
FORECAST = RANDOM.normal(100, 30, ROWS).round(2)
AMOUNT = (FORECAST + RANDOM.normal(0, 10, ROWS)).round(1)
CHANCES = RANDOM.dirichlet([0.5] * 3, ROWS).round(5)
CLASSES = np.array(["ant", "bee", "cat"])
KIND = CLASSES[(RANDOM.random((ROWS, 1)) > CHANCES.cumsum(axis=1)[:, :2]).sum(axis=1)]
LIKELIEST = CLASSES[CHANCES.argmax(axis=1)]


def spelled(answers, yes="yes", no="no"):
    return np.where(answers, yes, no)


def vectors(*columns):
    return [str(row) for row in np.column_stack(columns).tolist()]


def names_of(found):
    return [model.name for model in found.models]


def test_nameless_files_are_right_at_once_or_after_one_answer():
    results = {seed: trial(seed) for seed in range(24)}
    assert {seed: how for seed, (_, how) in results.items() if how not in ("right", "asked")} == {}
    assert len(Counter(task for task, _ in results.values())) == 4
    assert {how for _, how in results.values()} == {"right", "asked"}


def test_features_that_look_like_predictions_bring_more_questions_but_no_wrong_reading():
    assert [how for _, how in (trial(seed, is_hard=True) for seed in range(100, 116)) if ":" in how] == []


def test_labels_that_are_chosen_as_the_score_are_judged_as_labels():
    source = {"actual": spelled(HAPPENED), "a": spelled(SAID), "b": CHANCE[::-1]}
    assert refusal(read, source).choices == ("b", "a")
    assert figures(read_task(source, score=("a",))) == (HAPPENED.tolist(), SAID.tolist())


@pytest.mark.parametrize(("actual", "predicted"), [(AMOUNT, FORECAST), (KIND, LIKELIEST), (HAPPENED, SAID)])
def test_a_pair_is_asked_about_and_either_answer_is_taken(actual, predicted):
    source = {"row": range(1, ROWS + 1), "LGD_R": actual, "LGD_P": predicted}
    error = refusal(read_task, source)
    assert (error.setting, error.choices) == ("actual", ("LGD_R", "LGD_P"))
    for answer, other in (error.choices, error.choices[::-1]):
        found = read_task(source, actual=answer)
        assert (names_of(found), codes(found)) == ([other], [])


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_language_names_an_outcome_and_its_predictions(language):
    actual, predicted, probability = (
        words.split()[0] for words in (language.actual, language.predicted, language.probability)
    )
    found = read({predicted: NOISE, probability: CHANCE, actual: HAPPENED})
    assert (found.actual, figures(found), codes(found)) == (actual, JUDGED, [])
    assert found.roles.predicted == predicted


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ("真实值", "预测值"),
        ("Giá trị thực tế", "Giá trị dự đoán"),
        ("true", "Forecasted"),
        ("truth", "response"),
        ("actual_score", "predicted_score"),
        ("score", "predicted_score"),
        ("true_rul", "XGBoost/engineered"),
    ],
)
def test_names_of_numbers(actual, predicted):
    found = read_task({predicted: FORECAST, "flag": NOISE, actual: AMOUNT})
    assert (found.task, found.actual, names_of(found), codes(found)) == ("regression", actual, [predicted], [])


def test_pycaret_2_calls_its_predicted_number_label():
    found = read_task({"smoker": NOISE, "charges": AMOUNT, "Label": FORECAST})
    assert (found.actual, names_of(found)) == ("charges", ["Label"])


def test_poor_predictions_of_small_amounts_are_not_probabilities():
    assert read_task({"actual": AMOUNT / 150, "predicted": FORECAST / 900}).task == "regression"


def test_predictions_under_other_labels_are_refused_for_that():
    source = {"leaf": KIND, "predicted leaf": np.char.add(LIKELIEST, " 2"), "confidence": CHANCES.max(axis=1)}
    assert "do not match" in refusal(read, source).cause


def test_a_guessed_prediction_is_still_a_feature_of_the_data():
    source = {"actual": AMOUNT, "zork": FORECAST, "flag": NOISE}
    assert basis(read_task(source), "score") == "guessed"
    assert role_columns(table_of(source)) == set()


def test_a_label_that_follows_from_the_scores_is_the_prediction():
    found = read_task(
        {"Kept": spelled(HAPPENED), "member": spelled(NOISE), "Prob[yes]": CHANCE, "Most Likely Kept": spelled(SAID)}
    )
    assert (found.actual, found.roles.predicted, figures(found), codes(found)) == (
        "Kept",
        "Most Likely Kept",
        JUDGED,
        [],
    )


def test_a_list_cut_from_the_scores_elsewhere_stays_a_feature():
    found = read_task({"bought": HAPPENED, "score": CHANCE, "called": CHANCE > 0.8})
    assert (found.actual, found.role_columns) == ("bought", {"bought", "score"})


@pytest.mark.parametrize("features", [{}, {"foreign": NOISE}])
@pytest.mark.parametrize(
    ("name", "score"), [("fraud", CHANCE), ("label", CHANCE), ("zork", CHANCE), ("label", CONFIDENCE)]
)
def test_a_model_is_judged_against_its_own_labels_only_if_the_user_says_so(name, score, features):
    source = {name: spelled(SAID), "score": score, **features}
    error = refusal(read_task, source)
    assert (error.setting, error.choices[0], "0.5" in error.cause) == ("actual", name, True)
    assert read_task(source, actual=name).actual == name


def test_a_perfect_model_of_a_plainly_named_outcome_is_judged():
    assert read_task({"actual": SAID, "score": CHANCE}).actual == "actual"


@pytest.mark.parametrize(("actual", "label"), [("true_label", "label"), ("sentiment", "label"), ("target", "zork")])
def test_a_score_never_under_a_half_is_the_confidence_in_the_label_beside_it(actual, label):
    labels = {actual: spelled(HAPPENED, "POSITIVE", "NEGATIVE"), label: spelled(SAID, "POSITIVE", "NEGATIVE")}
    found = read_task({**labels, "score": CONFIDENCE})
    assert (found.actual, figures(found)) == (actual, JUDGED)


def test_a_high_probability_of_a_common_outcome_is_no_confidence():
    chance = (0.5 + CHANCE / 2).round(4)
    repaid = np.random.default_rng(1).random(ROWS) < chance
    assert figures(read({"actual": repaid, "owner": repaid ^ (CHANCE < 0.02), "score": chance}))[1] == chance.tolist()


def test_a_confidence_beside_its_probability_is_no_second_model():
    assert names_of(read({"actual": HAPPENED, "probability": CHANCE, "confidence": CONFIDENCE})) == ["probability"]


@pytest.mark.parametrize(("common", "rare"), [("stay", "leave"), ("0", "1")])
def test_the_predicted_labels_show_whose_probability_a_score_is(common, rare):
    found = read(
        {"actual": spelled(HAPPENED, rare, common), "predicted": spelled(SAID, rare, common), "probability": REST}
    )
    assert (found.positive, figures(found)) == (common, ((~HAPPENED).tolist(), REST.tolist()))


def test_row_numbers_and_points_scored_are_no_models():
    assert refusal(read, {"n": range(1, ROWS + 1), "actual": HAPPENED}).choices == ()
    points = {"score1": RANDOM.integers(80, 130, ROWS), "score2": RANDOM.integers(0, 6, ROWS)}
    assert names_of(read({"win_prob": CHANCE, **points, "result": HAPPENED})) == ["win_prob"]


def test_an_outcome_may_be_named_after_its_score_and_a_score_after_one_of_its_class():
    found = read(
        {"holiday": NOISE, "prob1": CHANCE, "prob2": REST, "prob1_outcome": HAPPENED, "prob2_outcome": ~HAPPENED}
    )
    assert (found.actual, figures(found)) == ("prob1_outcome", JUDGED)
    assert read({"true_label": spelled(HAPPENED, "cats", "dogs"), "pred_score_dog": REST}).positive == "dogs"


def test_a_predicted_2_is_a_class_but_votes_are_scores():
    assert read({"target": HAPPENED * 1, "prediction": np.digitize(CHANCE, [0.4, 0.7])}).task == "multiclass"
    assert read({"target": HAPPENED * 1, "prediction": (CHANCE * 10).round()}).task == "binary"


def test_a_feature_coded_0_1_2_is_no_rival_to_a_yes_no_outcome():
    assert read({"a": HAPPENED * 1, "b": np.arange(ROWS) % 3, "prediction": SAID * 1, "prob1": CHANCE}).actual == "a"


def test_whether_a_label_was_correct_is_not_taken_for_the_outcome():
    assert refusal(read, {"prediction": SAID, "probability": CHANCE, "correct": SAID == HAPPENED}).setting == "actual"


def test_numbers_that_count_the_columns_name_no_class():
    error = refusal(read, pd.DataFrame({"a": CHANCE, "b": REST, "c": HAPPENED + 1}).to_csv(index=False, header=False))
    assert (error.setting, error.choices) == ("score", ("column 1", "column 2"))


def test_grades_in_runs_are_asked_about_if_they_could_be_lists_or_amounts():
    grades = np.digitize(AMOUNT, [80, 100, 120])
    error = refusal(read, {"a": np.arange(ROWS) // 10, "b": grades, "c": (FORECAST - 55) / 30}, actual="b")
    assert (error.setting, error.choices) == ("task", ("ranking", "regression"))


@pytest.mark.parametrize("name", ["churned", "label", "old_prediction"])
def test_todays_column_is_neither_the_outcome_nor_a_model(name):
    frame = pd.DataFrame({name: NOISE * 1, "zork": HAPPENED * 1, "prediction": SAID * 1})
    data = evaluate(frame, today=name).to_dict()
    assert (data["columns"]["actual"], [model["name"] for model in data["models"]]) == ("zork", ["prediction"])


def sorted_records(chances):
    return [{"label": CLASSES[place], "prob": chances[place]} for place in np.argsort(-chances)]


BACKWARDS = CHANCES[:, ::-1]
VECTORS = {
    "SageMaker": {"labels": str(CLASSES[::-1].tolist()), "probabilities": vectors(BACKWARDS)},
    "Vertex AI": {"predicted_kind": [{"classes": CLASSES[::-1].tolist(), "scores": row} for row in BACKWARDS.tolist()]},
    "BigQuery ML": {"predicted_kind": LIKELIEST, "predicted_kind_probs": list(map(sorted_records, CHANCES))},
    "by the labels": {"probability": vectors(BACKWARDS), "predicted": LIKELIEST},
    "Spark": {"probability": vectors(BACKWARDS), "prediction": BACKWARDS.argmax(axis=1), "predictedLabel": LIKELIEST},
    "a dictionary": {
        "probability": [json.dumps(dict(zip(["cat", "bee", "ant"], row, strict=True))) for row in BACKWARDS]
    },
}


@pytest.mark.parametrize("save", [lambda frame: frame, lambda frame: frame.to_json(orient="records", lines=True)])
@pytest.mark.parametrize("columns", VECTORS.values(), ids=VECTORS)
def test_a_vector_is_put_in_the_order_of_the_classes(columns, save):
    found = read_task(save(pd.DataFrame({"kind": KIND, **columns})))
    (model,) = found.models
    assert (found.actual, codes(found)) == ("kind", [])
    assert np.allclose(model.judged.chances, CHANCES, atol=1e-9)
    assert set(found.table.columns) == found.role_columns


def test_sparks_numbers_are_judged_against_its_numbered_outcome():
    numbers = np.searchsorted(CLASSES, KIND)
    source = {"label": numbers, "indexedLabel": 2 - numbers, "probability": vectors(BACKWARDS)}
    judged = read_task({**source, "prediction": BACKWARDS.argmax(axis=1)}).models[0].judged
    assert (judged.actual == judged.predicted).tolist() == (KIND == LIKELIEST).tolist()


@pytest.mark.parametrize(
    "columns",
    [
        {"probability": vectors(CHANCE, REST), "prediction": ~SAID * 1, "predictedLabel": spelled(SAID)},
        {"probability": vectors(CHANCE, REST), "predicted": spelled(CHANCE > 0.2)},
        {"probabilities": vectors(CHANCE, REST), "labels": "['yes', 'no']", "probability": CONFIDENCE},
        {"prediction": [str([{"label": "no", "score": 1 - p}, {"label": "yes", "score": p}]) for p in CHANCE.tolist()]},
    ],
)
def test_a_yes_can_come_first_in_a_vector(columns):
    found = read_task({"actual": spelled(HAPPENED), **columns})
    assert (figures(found), codes(found)) == (JUDGED, [])


def test_oranges_heading_rows_mark_the_class():
    rows = pd.DataFrame({"a": NOISE * 1, "b": HAPPENED * 1, "kNN (0)": REST, "kNN (1)": CHANCE}).to_csv(index=False)
    found = read_task(rows.replace("\n", "\n0 1,0 1,continuous,continuous\n,class,meta,meta\n", 1))
    assert (found.actual, figures(found), codes(found)) == ("b", JUDGED, [])


@pytest.mark.parametrize("last", ["prediction", "distribution"])
def test_a_blank_cell_in_wekas_aligned_text_shifts_nothing(last):
    lines = ["", "=== Predictions on test data ===", "", f" inst#     actual  predicted error {last}"]
    for number, (happened, said, chance, rest) in enumerate(zip(HAPPENED, SAID, CHANCE, REST, strict=True), start=1):
        cell = max(chance, rest) if last == "prediction" else f"{rest},*{chance}" if said else f"*{rest},{chance}"
        actual, predicted = spelled([happened, said], "2:yes", "1:no")
        lines.append(f"{number:6} {actual:>10} {predicted:>10}   {' ' if happened == said else '+'}   {cell} ")
    found = read_task("\n".join(lines) + "\n\n")
    assert (figures(found), found.table.line_numbers([0]).tolist()) == (JUDGED, [5])
    settled = vars(found.table.layout.settled)
    assert table_of("\n".join(lines), **settled).cells().equals(found.table.cells())
