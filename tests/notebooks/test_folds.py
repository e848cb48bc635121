"""Each fold's figures against scikit-learn's, and their mean and spread against NumPy's."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics

from evaluation import evaluate

ROWS = 360


def scored(seed=0):
    rng = np.random.default_rng(seed)
    chance = expit(rng.normal(-1, 1.5, ROWS))
    return pd.DataFrame({"actual": (rng.random(ROWS) < chance) * 1, "score": chance, "fold": np.arange(ROWS) % 12 + 1})


def agrees(report, key, frame, oracle, by="fold"):
    expected = [oracle(fold) for _, fold in frame.groupby(by)]
    assert report.folds[key].tolist() == pytest.approx(expected)
    spread = np.mean(expected), np.std(expected, ddof=1), min(expected), max(expected), len(expected)
    assert report.across_folds.loc[key].tolist() == pytest.approx(spread)


def auc(fold):
    return metrics.roc_auc_score(fold.actual, fold.score, sample_weight=fold.get("sample_weight"))


def test_yes_or_no_at_the_one_cut_off():
    frame = scored().assign(sample_weight=lambda each: each.score + 1)
    report = evaluate(frame, threshold=0.3)
    assert report.folds.fold.tolist() == [str(each) for each in range(1, 13)]
    agrees(report, "auc", frame, auc)
    spread = report.across_folds.loc["auc"]
    assert f"AUC {spread['mean']:.3f} {spread.sd:.3f}" in " ".join(str(report).split())
    agrees(report, "brier", frame, lambda f: metrics.brier_score_loss(f.actual, f.score, sample_weight=f.sample_weight))
    for cut_off in (0.3, 0.2):
        agrees(
            report.at(threshold=cut_off),
            "recall",
            frame,
            lambda f, at=cut_off: metrics.recall_score(f.actual, f.score >= at, sample_weight=f.sample_weight),
        )
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["models"][0]["folds"]["columns"] == ["fold"]


def test_a_list_by_expected_worth_keeps_the_chances_of_its_scores():
    frame = scored().assign(amount=np.arange(ROWS) * 7 % 50 + 1.0)
    report = evaluate(frame, action_cost=2, case_value="amount", changed_share=0.5, rank_by="worth")
    agrees(report, "brier", frame, lambda fold: metrics.brier_score_loss(fold.actual, fold.score))
    agrees(report, "auc", frame.assign(score=frame.score * frame.amount), auc)


def test_the_other_tasks():
    rng, frame = np.random.default_rng(1), scored()
    amounts = frame.assign(actual=frame.score * 90 + rng.normal(0, 5, ROWS), predicted=frame.pop("score") * 90)
    amounts = amounts.drop(columns="score", errors="ignore")
    agrees(evaluate(amounts), "r2", amounts, lambda fold: metrics.r2_score(fold.actual, fold.predicted))
    series = amounts.assign(date=pd.date_range("2024-01-01", periods=ROWS))
    report = evaluate(series)
    judged = series.tail(report.to_dict()["rows"]["used"])
    agrees(report, "mae", judged, lambda fold: metrics.mean_absolute_error(fold.actual, fold.predicted))
    kinds = frame.assign(actual=rng.choice(list("abc"), ROWS), predicted=rng.choice(list("abc"), ROWS))
    agrees(evaluate(kinds), "mcc", kinds, lambda fold: metrics.matthews_corrcoef(fold.actual, fold.predicted))
    lists = pd.DataFrame({"query": np.arange(ROWS) // 6, "relevance": np.arange(ROWS) % 3, "score": rng.random(ROWS)})
    lists["fold"] = lists["query"] % 4

    def ndcg(fold):
        return metrics.ndcg_score(*(each.to_numpy().reshape(-1, 6) for each in (fold.relevance, fold.score)), k=3)

    agrees(evaluate(lists, k=3, gain="linear"), "ndcg", lists, ndcg)
    assert evaluate(lists.assign(fold=np.arange(ROWS) % 2)).folds.empty


def test_each_repeat_has_its_own_folds():
    first, rng = scored(), np.random.default_rng(2)
    rounds = [first.assign(repeat=n, fold=rng.permutation(ROWS) % 3, score=first.score ** (n + 1)) for n in range(2)]
    frame = pd.concat(rounds)
    for given in (frame, frame.rename_axis("row").reset_index()):
        report = evaluate(given)
        agrees(report, "auc", frame, auc, ["fold", "repeat"])
    assert report.folds.fold[1] == "fold 0, repeat 1"


def test_a_case_counts_in_full_in_each_resample_that_holds_it():
    first = scored().drop(columns="fold").rename_axis("row").reset_index()
    frame = pd.concat(first.sample(frac=0.4, random_state=n).assign(Resample=f"Resample0{n}") for n in range(5))
    agrees(evaluate(frame), "auc", frame, auc, "Resample")


def test_a_fold_without_a_figure_is_counted_out():
    frame = scored()
    frame.loc[frame.fold == 1, "actual"] = 0
    report = evaluate(frame.assign(fold=frame.fold.mask(frame.fold == 2)))
    assert (len(report.folds), *report.across_folds.folds[["auc", "accuracy"]]) == (11, 10, 11)
    expected = np.mean([auc(fold) for number, fold in frame.groupby("fold") if number > 2])
    assert report.across_folds["mean"]["auc"] == pytest.approx(expected)


@pytest.mark.parametrize(
    "column",
    [
        {"rep": np.random.default_rng(0).choice(["north", "south", "west"], ROWS)},
        {"fold": np.where(np.arange(ROWS) % 2, "train", "test")},
        {"fold": 1},
        {"fold": np.arange(ROWS)},
    ],
)
def test_what_is_no_cross_validation_has_no_folds(column):
    report = evaluate(scored().drop(columns="fold").assign(**column))
    assert report.to_dict()["models"][0]["folds"] is None
    assert report.across_folds.empty
