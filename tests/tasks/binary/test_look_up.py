"""Looking up one id, and the file's own reasons for its score."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from evaluation import evaluate
from evaluation.data.grouping import feature_columns
from evaluation.errors import InputError


def customers(rows=900, seed=0):
    rng = np.random.default_rng(seed)
    score = rng.random(rows).round(6)
    return pd.DataFrame(
        {
            "customer_id": [f"C{number:05}" for number in range(rows)],
            "age": rng.integers(18, 80, rows),
            "actual": (rng.random(rows) < score) * 1,
            "score": score,
        }
    )


@pytest.mark.parametrize("lower", [False, True])
def test_rank_and_place_are_those_of_the_action_list(lower):
    frame = customers().assign(score=lambda f: f.score.round(2))
    report = evaluate(frame, top=200, lower_is_likelier=lower)
    listed, ranks = set(report.action_list().customer_id), frame.score.rank(method="min", ascending=lower)
    for place in range(0, 900, 30):
        row, found = frame.iloc[place], report.look_up(frame.customer_id[place]).iloc[0]
        assert (found["rank"], found.tied) == (ranks[place], (frame.score == row.score).sum())
        assert (found.listed, found.is_case, found.score) == (row.customer_id in listed, row.actual, row.score)


@pytest.mark.parametrize(("rank", "first"), [(1, 0), (400, 370), (900, 840)])
def test_those_scored_alike_are_its_neighbours_with_wilsons_range(rank, first):
    ranked = customers().sort_values("score", ascending=False)
    found = evaluate(ranked).look_up(ranked.customer_id.iloc[rank - 1]).iloc[0]
    cases = int(ranked.actual.iloc[first : first + 60].sum())
    assert (found.alike_rows, found.alike_rate) == (60, pytest.approx(cases / 60))
    assert (found.alike_low, found.alike_high) == pytest.approx(binomtest(cases, 60).proportion_ci(method="wilson"))


def test_copies_of_a_row_do_not_narrow_its_range():
    frame = customers(400)
    copies = pd.concat([frame] * 9)
    clustered, apart = (evaluate(copies, cluster=each).look_up("C00007") for each in ("customer_id", ""))
    assert len(clustered) == 9
    assert (clustered.alike_high - clustered.alike_low)[0] > 2 * (apart.alike_high - apart.alike_low)[0]


@pytest.mark.parametrize(
    ("spell", "typed", "wanted"),
    [
        ("C{:05}".format, [" c00123 ", "C-00123", "c123", "123", "“C00123”", "#C00123", "\uff23123"], ["C00123"]),
        ("{:06}".format, ["123", "000123", "0123", 123, 123.0], ["000123"]),
        (lambda n: n + 1000, ["1,123", "1123.0", "1 123", np.int64(1123)], ["1123"]),
        (lambda n: n + 1e15, ["1000000000000123", 1e15 + 123], ["1000000000000123"]),
        (lambda n: f"{'AB'[n % 2]}-{n // 2}", ["A-61", "a61"], ["A-61"]),
        (lambda n: f"{'AB'[n % 2]}-{n // 2}", ["61"], ["A-61", "B-61"]),
        (lambda n: f"{'aA'[n % 2]}x{n // 2}", ["Ax61"], ["Ax61"]),
        ("Zoë.{}+x@example.org".format, ["zoë.123+X@example.org"], ["Zoë.123+x@example.org"]),
        ("C{:05}".format, ["C0012 3 4 5", "D00123", ".*", "", "C00123' OR 1=1 --", "(", "C1230"], []),
    ],
)
def test_an_id_is_found_as_people_type_it(spell, typed, wanted):
    report = evaluate(customers(300).assign(customer_id=list(map(spell, range(300)))))
    assert [sorted(report.look_up(each).id) for each in typed] == [wanted] * len(typed)


def test_rows_that_are_not_judged_say_why():
    frame = customers().astype({"actual": float}).assign(split="test", sample_weight=1.0)
    frame.loc[0, ["actual", "score"]], frame.loc[1, ["actual", "score"]] = (np.nan, 0.9), (np.nan, 0.1)
    frame.loc[2, "score"], frame.loc[3:50, "split"], frame.loc[51, "sample_weight"] = np.nan, "train", 0
    report = evaluate(frame, threshold=0.5)
    found = pd.concat([report.look_up(number) for number in (0, 1, 2, 3, 51)])
    assert list(found.status) == ["pending", "pending", "left_out", "training", "left_out"]
    assert list(found.listed.astype(object).fillna("none")) == [True, False, "none", "none", "none"]
    assert found["rank"].iloc[0] == (frame.score[52:] > 0.9).sum() + 1
    assert found.is_case.iloc[:3].isna().all()
    assert found.alike_rate.iloc[0] > 0.7 > 0.3 > found.alike_rate.iloc[1]


def test_a_list_by_worth_ranks_by_worth_and_finds_neighbours_by_score():
    frame = customers().assign(value=np.random.default_rng(1).integers(10, 900, 900))
    report = evaluate(frame, action_cost=50, case_value="value", changed_share=1)
    by_score, by_worth = (each.look_up("C00005").iloc[0] for each in (report, report.at(rank_by="worth")))
    assert by_worth["rank"] == (frame.score * frame.value).rank(ascending=False)[5] != by_score["rank"]
    assert (by_worth.score, by_worth.alike_rate) == (by_score.score, by_score.alike_rate)


def test_a_file_with_no_ids_says_so():
    with pytest.raises(InputError, match="holds ids"):
        evaluate(customers().drop(columns="customer_id")).look_up("1")


def _pushes(rows=300):
    return np.random.default_rng(2).normal(size=(2, rows)).round(3) * [[1], [0.001]] + [[0.0001], [0]]


AGE, SCORE = _pushes()
WORDS = np.resize(["age", "credit_score", "tenure"], 300)
YES_NO = np.resize([0, 1], 300)
NAMINGS = {
    "shap": ({"shap_age": AGE, "shap_churn_score": SCORE, "shap_base_value": 0.3}, "age", True),
    "suffix": ({"age_shap": AGE, "probability_SHAP": SCORE, "base_value": 0.3}, "age", True),
    "codes": ({"reason_1": WORDS, "reason_2": WORDS[::-1], "reason_code_3": YES_NO}, "age", False),
    "top reason": ({"top_reason": WORDS, "Top Reason Score": np.abs(AGE) / 9}, "age", None),
    "adverse action": ({"AdverseActionCode1": "A14", "RC2": YES_NO}, "A14", False),
    "H2O": ({"age0": AGE, "tenure": SCORE, "BiasTerm": -1.2}, "age", True),
    "H2O, ranked": ({"top_feature_1": WORDS, "top_value_1": AGE, "BiasTerm": -1.2}, "age", True),
    "Driverless": ({"contrib_age": AGE, "contrib_score": SCORE, "contrib_bias": -1.2}, "age", True),
    "DataRobot": (
        {
            "EXPLANATION_1_FEATURE_NAME": WORDS,
            "EXPLANATION_1_STRENGTH": AGE,
            "EXPLANATION_1_ACTUAL_VALUE": YES_NO,
            "EXPLANATION_1_QUALITATIVE_STRENGTH": "+++",
            "explanation1Label": YES_NO,
        },
        "age",
        True,
    ),
}


@pytest.mark.parametrize("naming", NAMINGS)
def test_the_files_own_reasons_are_shown_and_have_no_other_role(naming):
    added, first, has_strength = NAMINGS[naming]
    frame = customers(300).rename(columns={"actual": "churned"}).assign(**added)
    report = evaluate(frame)
    predictions = report._view.predictions
    assert (predictions.actual, predictions.model_names) == ("churned", ["score"])
    assert feature_columns(predictions) == ("age",)
    assert "guessed_role" not in [finding.code for finding in report.findings]
    reason = report.look_up("C00000").reasons[0][0]
    assert reason["name"] == first
    assert has_strength is None or reason["strength"] == (pytest.approx(AGE[0]) if has_strength else None)


def test_features_with_such_names_stay_features():
    features = {
        "REASON": np.resize(["DebtCon", "HomeImp"], 300),
        "call_reason": WORDS,
        "main_driver": np.resize(["self", "spouse"], 300),
        "risk_factor_1": YES_NO,
        "feature_1": np.resize([1, 2, 3], 300),
        "factor_2": AGE,
        "pension_contribution": np.abs(AGE),
        "employer_contribution": np.abs(SCORE),
        "bias": SCORE,
        "shape": WORDS,
        "base_value": np.abs(AGE),
    }
    assert feature_columns(evaluate(customers(300).assign(**features))._view.predictions) == ("age", *features)


def test_a_column_that_was_chosen_keeps_its_role():
    frame = customers(300).rename(columns={"score": "shap_total"})
    assert evaluate(frame, score="shap_total").verdict == "better"


def test_no_export_holds_an_id_or_a_reason():
    report = evaluate(customers(300).assign(reason_1=np.resize(["Late twice", "New address"], 300)))
    assert report.look_up("C00007").reasons[0] == [{"name": "New address", "value": None, "strength": None}]
    with zipfile.ZipFile(io.BytesIO(report.export(".xlsx"))) as book:
        everything = report.at(slides="all").export(".html") + b"".join(map(book.read, book.namelist()))
    assert b"C000" not in everything
    assert b"New address" not in everything
