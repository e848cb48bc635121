"""A scorecard's points are scores, and so are its bands when they are written as text."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from evaluation import evaluate
from evaluation.errors import InputError
from tests.files import csv, predictions

LOANS = predictions(300).assign(term=np.arange(300) % 7 * 6, age=np.arange(300) % 41 + 20)
POINTS = (700 - 200 * LOANS.score).round().astype(int)
ROWS, BADS = [120, 300, 500, 400, 200], [60, 75, 50, 16, 2]


def with_points(name, outcome="bad"):
    return LOANS.drop(columns="score").rename(columns={"actual": outcome}).assign(**{name: POINTS})


@pytest.mark.parametrize("name", ["points", "Total Points", "scorecard", "scorecard_points", "ApplicationScorecard"])
def test_points_are_the_score(name):
    report = evaluate(with_points(name))
    assert list(report.models) == [name]
    assert "guessed_role" not in [each.code for each in report.findings if name in each.message]


def test_other_points_are_no_score():
    assert list(evaluate(with_points("points").assign(probability=LOANS.score)).models) == ["probability"]
    with pytest.raises(InputError, match="no column is clearly"):
        evaluate(with_points("loyalty_points", "actual"))


def test_points_beside_another_outcome_are_a_guess():
    assert "guessed_role" in [each.code for each in evaluate(with_points("points", "actual")).findings]


def bands(labels, name="score_band"):
    return csv(pd.DataFrame({name: labels, "loans": ROWS, "bads": BADS}).iloc[[3, 0, 4, 1, 2]])


@pytest.mark.parametrize(
    ("labels", "second"),
    [
        (["<500", "500–549", "550–599", "600–649", "650+"], 549),
        (["Under 500", "500 to 549", "550 to 599", "600 to 649", "over 649"], 549),
        (["01. <= 499", "02. 500-549", "03. 550-599", "04. 600-649", "05. 650 and above"], 549),
        (["(-inf, 500]", "(500, 550]", "(550, 600]", "(600, 650]", "(650, inf]"], 550),
        (["0-999", "1,000-1,499", "1,500-1,999", "2,000-2,499", ">=2,500"], 1499),
    ],
)
@pytest.mark.parametrize("name", ["score_band", "band", "score"])
def test_bands_written_as_text_give_the_figures_of_their_rows(labels, second, name):
    report = evaluate(bands(labels, name), lower_is_likelier=True, threshold=second)
    sizes = [*BADS, *np.subtract(ROWS, BADS)]
    expected = roc_auc_score([1] * 5 + [0] * 5, [*range(5, 0, -1)] * 2, sample_weight=sizes)
    assert report.metrics["auc"] == pytest.approx(expected)
    assert (report.confusion["tp"], report.confusion["fp"]) == (135, 285)


def test_bands_of_risk_are_cut_at_their_lower_end_and_saved(tmp_path):
    table = bands(["20%+", "10-20%", "5-10%", "2-5%", "<2%"], "pd_band")
    (saved := tmp_path / "saved.json").write_bytes(evaluate(table, threshold=10).settings())
    assert evaluate(table, settings=saved).confusion["tp"] == 135


def test_a_line_with_no_score_is_left_out():
    report = evaluate(bands(["No score", "500–549", "550–599", "600–649", "650+"]))
    assert report.to_dict()["rows"]["excluded"] == 120


@pytest.mark.parametrize(
    ("labels", "name"),
    [(["<500", "450-549", "550-599", "600-649", "650+"], "band"), (["<25", "25-34", "35-44", "45-54", "55+"], "age")],
)
def test_overlapping_bands_and_those_of_a_feature_are_refused(labels, name):
    with pytest.raises(InputError):
        evaluate(bands(labels, name))
