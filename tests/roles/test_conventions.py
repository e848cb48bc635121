"""One small export in the manner of each tool, all of the same predictions."""

import pytest

from evaluation.data import role_columns
from evaluation.engines import predictions_in
from evaluation.roles.conventions import CONVENTIONS
from tests.small_files import CASES, CONFIDENCE, OTHER, REST, SCORES, codes, figures, outcomes, predicted, read

YES_NO, SAID = outcomes("Yes", "No"), predicted("Yes", "No")
MARGINS = [round(8 * score - 4, 3) for score in SCORES]
WEKA = {
    "inst#": range(1, 9),
    "actual": outcomes("2:spam", "1:ham"),
    "predicted": predicted("2:spam", "1:ham"),
    "error": ["" if a == b else "+" for a, b in zip(outcomes(), predicted(), strict=True)],
}


def starred(values):
    return [f"*{value}" if value > 0.5 else value for value in values]


def vectors(first, second):
    return [f"[{a},{b}]" for a, b in zip(first, second, strict=True)]


# The tool, its outcome column and its columns.
EXPORTS = [
    ("scikit-learn", "y", {"0": REST, "1": SCORES, "y": outcomes()}),
    ("scikit-learn", "y_true", {"y_true": outcomes(), "y_pred": predicted(), "proba_0": REST, "proba_1": SCORES}),
    ("scikit-learn", "status", {"status": outcomes("gone", "here"), "prob_gone": SCORES, "prob_here": REST}),
    ("H2O", "Kept", {"predict": predicted(), "p0": REST, "p1": SCORES, "Kept": outcomes()}),
    ("H2O", "Kept", {"predict": predicted(True, False), "False": REST, "True": SCORES, "Kept": CASES}),
    (
        "tidymodels",
        "grade",
        {".pred_class": predicted("A", "B"), ".pred_A": SCORES, ".pred_B": REST, "grade": outcomes("A", "B")},
    ),
    ("PyCaret", "PCR", {"PCR": outcomes(), "prediction_label": predicted(), "prediction_score": CONFIDENCE}),
    (
        "PyCaret",
        "PCR",
        {"PCR": YES_NO, "prediction_label": SAID, "prediction_score_No": REST, "prediction_score_Yes": SCORES},
    ),
    ("PyCaret", "PCR", {"PCR": outcomes(), "Label": predicted(), "Score": CONFIDENCE}),
    (
        "Azure ML",
        "income",
        {
            "income": outcomes(">50K", "<=50K"),
            "Scored Labels": predicted(">50K", "<=50K"),
            "Scored Probabilities": SCORES,
        },
    ),
    (
        "Azure ML",
        "y",
        {"y": YES_NO, "Scored Probabilities_No": REST, "Scored Probabilities_Yes": SCORES, "Scored Labels": SAID},
    ),
    ("KNIME", "Kept", {"Kept": YES_NO, "P (Kept=No)": REST, "P (Kept=Yes)": SCORES, "Prediction (Kept)": SAID}),
    ("KNIME", "Kept", {"Kept": YES_NO, "Prediction (Kept)": SAID, "Prediction (Kept) (Confidence)": CONFIDENCE}),
    (
        "RapidMiner",
        "Kept",
        {"Kept": YES_NO, "confidence(No)": REST, "confidence(Yes)": SCORES, "prediction(Kept)": SAID},
    ),
    (
        "SAS",
        "BAD",
        {
            "BAD": outcomes(),
            "F_BAD": outcomes(),
            "I_BAD": predicted(),
            "P_BAD1": SCORES,
            "P_BAD0": REST,
            "EM_EVENTPROBABILITY": SCORES,
            "EM_PROBABILITY": CONFIDENCE,
            "EM_CLASSIFICATION": predicted(),
        },
    ),
    ("SAS", "Kept", {"Kept": outcomes(), "F_Kept": outcomes(), "I_Kept": predicted(), "P_0": REST, "P_1": SCORES}),
    ("SAS", "BAD", {"BAD": outcomes(), "EM_EVENTPROBABILITY": SCORES, "EM_CLASSIFICATION": predicted()}),
    ("SPSS", "Kept", {"Kept": YES_NO, "$R-Kept": SAID, "$RC-Kept": CONFIDENCE}),
    ("SPSS", "Kept", {"Kept": YES_NO, "$L-Kept": SAID, "$LP-Kept": CONFIDENCE, "$LP-No": REST, "$LP-Yes": SCORES}),
    ("Weka", "actual", WEKA | {"prediction": CONFIDENCE}),
    ("Weka", "actual", WEKA | {"distribution": starred(REST), "": starred(SCORES)}),
    (
        "ML.NET",
        "Label",
        {
            "Label": CASES,
            "Score": MARGINS,
            "Probability": SCORES,
            "Log-loss": OTHER,
            "PredictedLabel": predicted(True, False),
        },
    ),
    (
        "DataRobot",
        "Kept",
        {
            "Kept": outcomes(),
            "Kept_1_PREDICTION": SCORES,
            "Kept_0_PREDICTION": REST,
            "Kept_PREDICTION": predicted(),
            "THRESHOLD": 0.5,
            "POSITIVE_CLASS": 1,
        },
    ),
    (
        "Spark",
        "label",
        {
            "label": outcomes(1.0, 0.0),
            "rawPrediction": vectors(OTHER, MARGINS),
            "probability": vectors(REST, SCORES),
            "prediction": predicted(1.0, 0.0),
        },
    ),
]
FEATURES = {"age": [31, 45, 27, 52, 38, 61, 29, 44], "share": OTHER}


def test_every_tool_has_an_example():
    assert {tool for tool, _, _ in EXPORTS} == {convention.tool for convention in CONVENTIONS}


@pytest.mark.parametrize(
    ("actual", "columns"), [export[1:] for export in EXPORTS], ids=[export[0] for export in EXPORTS]
)
def test_an_export_is_read_with_no_options(actual, columns):
    predictions = read(FEATURES | columns)

    assert predictions.actual == actual
    assert figures(predictions) == (CASES, SCORES)
    is_last_standing = actual in ("Kept", "PCR") and not any(actual in name for name in columns if name != actual)
    assert [each.role for each in predictions.reasons if each.basis == "guessed"] == ["actual"] * is_last_standing
    assert set(predictions.table.columns) - predictions.role_columns == set(FEATURES)
    assert role_columns(predictions.table) == predictions.role_columns - {actual}
    assert figures(predictions_in(predictions.table, predictions.roles)) == (CASES, SCORES)


@pytest.mark.parametrize("index", [1, 6, 13, 20, 23])
def test_choosing_the_other_class_takes_its_probability(index):
    columns = EXPORTS[index][2]
    first = read(columns)
    (other,) = set(first.classes) - {first.positive}
    assert figures(read(columns, positive=other)) == ([not case for case in CASES], REST)


def test_an_ordinary_score_with_pycarets_name_is_left_alone():
    assert figures(read({"y": outcomes(), "prediction_label": predicted(), "prediction_score": SCORES}))[1] == SCORES


def test_a_confidence_without_its_labels_is_doubted():
    assert codes(read({"y": outcomes(), "prediction_score": CONFIDENCE})) == ["may_be_confidence"]


def test_another_predicted_column_does_not_hide_a_confidence():
    assert figures(read(EXPORTS[6][2] | {"predicted_segment": list("abababab")}))[1] == SCORES
