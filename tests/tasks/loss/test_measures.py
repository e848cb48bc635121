"""Every measure of the other tasks against scikit-learn, SciPy or brute force."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from evaluation import InputError, evaluate
from evaluation.tasks.regression.wording import worst_few
from tests.files import view_of
from tests.task_files import amounts, classes, rankings

SEEDS = range(5)


def weighted(frame, seed):
    weights = np.random.default_rng(seed).uniform(0.2, 3, len(frame)) if seed % 2 else np.ones(len(frame))
    return frame.assign(sample_weight=weights), weights


@pytest.mark.parametrize("seed", SEEDS)
def test_classes(seed):
    frame, weights = weighted(classes(300, seed=seed), seed)
    names = sorted(frame.actual.unique())
    both, chances = (frame.actual, frame.predicted), frame[[f"prob_{name}" for name in names]]
    report = evaluate(frame.sample(frac=1, axis=1, random_state=seed))
    expected = {
        "accuracy": metrics.accuracy_score(*both, sample_weight=weights),
        "mcc": metrics.matthews_corrcoef(*both, sample_weight=weights),
        "log_loss": metrics.log_loss(frame.actual, chances, sample_weight=weights),
        "auc": metrics.roc_auc_score(frame.actual, chances, multi_class="ovr", sample_weight=weights),
        "top_k_accuracy": metrics.top_k_accuracy_score(frame.actual, chances, k=2, sample_weight=weights),
    }
    for average in ("macro", "weighted"):
        values = metrics.precision_recall_fscore_support(*both, average=average, sample_weight=weights)
        expected |= {
            f"{average}_{key}": value for key, value in zip(("precision", "recall", "f1"), values, strict=False)
        }
    assert {key: report.metrics[key] for key in expected} == pytest.approx(expected)
    matrix = pd.DataFrame(report.confusion).T.loc[names, names].to_numpy()
    assert matrix == pytest.approx(metrics.confusion_matrix(*both, sample_weight=weights))


def test_a_class_never_named_has_no_precision_and_is_left_out_of_its_mean():
    report = evaluate(pd.DataFrame({"actual": list("aabbc"), "predicted": list("aabbb")}), task="multiclass")
    assert report.metrics["macro_precision"] == pytest.approx((1 + 2 / 3) / 2)
    assert "never_predicted" in {finding.code for finding in report.findings}


def test_automation_and_its_cost():
    frame = classes()
    surest = frame.assign(sure=frame.filter(like="prob_").max(axis=1)).nlargest(450, "sure")
    wrong = surest[surest.actual != surest.predicted]
    special = ((wrong.actual == "billing") & (wrong.predicted == "other")).sum()
    report = evaluate(frame, top="75%", mistake_cost=10, review_cost=2, mix_up_costs={"Billing": {"other": 50}})
    assert report.to_dict()["models"][0]["automation"] == {
        "decided": 450,
        "right": 450 - len(wrong),
        "to_a_person": 150,
    }
    assert report.value["cost"] == 10 * len(wrong) + 40 * special + 2 * 150
    assert special


@pytest.mark.parametrize("seed", SEEDS)
def test_amounts(seed):
    frame, weights = weighted(amounts(200, seed=seed), seed)
    both, error = (frame.actual, frame.predicted), frame.predicted - frame.actual
    report = evaluate(frame, tolerance=250, over_cost=2, under_cost=5)
    oracles = {
        "r2": metrics.r2_score,
        "mse": metrics.mean_squared_error,
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
        "mape": metrics.mean_absolute_percentage_error,
        "median_error": metrics.median_absolute_error,
    }
    expected = {key: oracle(*both, sample_weight=weights) for key, oracle in oracles.items()}
    expected |= {
        "bias": np.average(error, weights=weights),
        "wape": error.abs() @ weights / (frame.actual.abs() @ weights),
    }
    assert report.metrics == pytest.approx(expected)
    assert report.to_dict()["models"][0]["share_within"] == pytest.approx(
        np.average(error.abs() <= 250, weights=weights)
    )
    assert report.value["cost"] == pytest.approx(np.where(error > 0, 2 * error, -5 * error) @ weights)


def test_ranges_and_comparisons_are_students():
    frame = amounts(40).assign(predicted_rival=lambda f: f.predicted * 1.05)
    data, errors = evaluate(frame).to_dict(), frame[["predicted", "predicted_rival"]].sub(frame.actual, axis=0)
    assert data["models"][0]["intervals"]["bias"] == pytest.approx(
        stats.ttest_1samp(errors.predicted, 0).confidence_interval()
    )
    assert data["comparisons"][0]["p_value"] == pytest.approx(stats.ttest_rel(*(errors**2).to_numpy().T).pvalue)


def test_deciles_and_the_worst_rows():
    frame = amounts(200)
    report, squares = evaluate(frame), np.sort((frame.predicted - frame.actual) ** 2)
    by_prediction = frame.sort_values("predicted", ascending=False).actual.to_numpy().reshape(10, 20).mean(axis=1)
    assert report.deciles.actual.tolist() == pytest.approx(by_prediction)
    assert f"2 worst misses make {squares[-2:].sum() / squares.sum():.0%} of all" in worst_few(view_of(frame))


def test_an_error_equal_to_the_tolerance_is_within_it():
    frame = pd.DataFrame({"actual": [0.1, 1000.1, 5.5], "predicted": [0.4, 1000.4, 9.5]})
    assert evaluate(frame, task="regression", tolerance=0.3).to_dict()["models"][0]["share_within"] == pytest.approx(
        2 / 3
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("gain", ["linear", "exponential"])
def test_ndcg_with_ties(seed, gain):
    frame, k = rankings(30, seed=seed).round({"score": 0}), seed * 3 + 1
    grades, scores = (frame[name].to_numpy().reshape(30, 12) for name in ("relevance", "score"))
    kept = grades.any(axis=1)
    gains = grades if gain == "linear" else 2**grades - 1
    report = evaluate(frame.sample(frac=1, random_state=seed), k=k, gain=gain)
    assert report.metrics["ndcg"] == pytest.approx(metrics.ndcg_score(gains[kept], scores[kept], k=k))
    assert report.to_dict()["models"][0]["queries"] == {"used": kept.sum(), "excluded": (~kept).sum()}


@pytest.mark.parametrize("seed", SEEDS)
def test_ranking_measures_are_the_mean_over_every_order_of_the_ties(seed):
    rng = np.random.default_rng(seed)
    relevant, scores = rng.permutation([1, 1, 1, 0, 0, 0]), rng.integers(0, 3, 6)
    orders = [relevant[list(order)] for order in permutations(range(6)) if (np.diff(scores[list(order)]) <= 0).all()]
    # A fourth relevant item was never returned.
    frame = pd.DataFrame({"query": "q", "relevance": [*relevant, 1], "score": [*scores, np.nan]})
    expected = {
        "precision": [order[:2].mean() for order in orders],
        "recall": [order[:2].sum() / 4 for order in orders],
        "map": [(order.cumsum() / np.arange(1, 7)) @ order / 4 for order in orders],
        "mrr": [1 / (order.argmax() + 1) for order in orders],
    }
    found = evaluate(frame, task="ranking", k=2).metrics
    assert {key: found[key] for key in expected} == pytest.approx(
        {key: np.mean(each) for key, each in expected.items()}
    )


def test_more_queries_than_fit_in_sixteen_bits():
    frame = pd.DataFrame({"query": np.repeat(np.arange(70_000), 2), "relevance": [1, 0] * 70_000})
    frame["score"] = np.where(frame["query"] % 4, frame.relevance, -frame.relevance) + frame["query"] / 7
    assert evaluate(frame, task="ranking").metrics["mrr"] == pytest.approx(0.75 + 0.25 / 2)


@pytest.mark.parametrize(
    ("frame", "options", "says"),
    [
        (amounts(), {"payoff": "tp=1"}, "means nothing"),
        (amounts(), {"tolerance": -1}, "tolerance"),
        (rankings(), {"k": 0}, "whole number"),
        (rankings().assign(length=range(720)), {"segment": "length"}, "varies within a query"),
        (classes(), {"mix_up_costs": {"billing": {"pirates": 3}}}, "not a mix-up"),
        (classes()[["actual", "predicted"]], {"top": "50%"}, "how sure"),
    ],
)
def test_options_that_cannot_be_used_are_refused(frame, options, says):
    with pytest.raises(InputError, match=says):
        evaluate(frame, **options)
