"""Every declared measure against scikit-learn or SciPy, and the properties that all of them share."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from evaluation.render.plain import as_data
from evaluation.stats import roc
from evaluation.stats.counts import count
from evaluation.tasks.binary.measures import MEASURES
from tests.files import FILES, costs, payoff, view_of
from tests.stats.helpers import sample, sample_view


def measured(view):
    return {key: measure.compute(view) for key, measure in MEASURES.items()}


def oracle(actual, chance, listed, weights):
    def of(metric, guess, **options):
        return metric(actual, guess, sample_weight=weights, **options)

    rate = np.average(actual, weights=weights)
    fall_out, recall, _ = of(metrics.roc_curve, chance)
    return {
        "accuracy": of(metrics.accuracy_score, listed),
        "null_accuracy": max(of(metrics.accuracy_score, np.full(len(actual), guess)) for guess in (0, 1)),
        "error_rate": of(metrics.zero_one_loss, listed),
        "balanced_accuracy": of(metrics.balanced_accuracy_score, listed),
        "precision": of(metrics.precision_score, listed),
        "recall": of(metrics.recall_score, listed),
        "specificity": of(metrics.recall_score, listed, pos_label=0),
        "fall_out": of(metrics.confusion_matrix, listed, normalize="true")[0, 1],
        "miss_rate": of(metrics.confusion_matrix, listed, normalize="true")[1, 0],
        "npv": of(metrics.precision_score, listed, pos_label=0),
        "f1": of(metrics.f1_score, listed),
        "mcc": of(metrics.matthews_corrcoef, listed),
        "lift": of(metrics.precision_score, listed) / rate,
        "auc": of(metrics.roc_auc_score, chance),
        "gini": 2 * of(metrics.roc_auc_score, chance) - 1,
        "average_precision": of(metrics.average_precision_score, chance),
        "ks": np.abs(recall - fall_out).max(),
        "log_loss": of(metrics.log_loss, chance),
        "brier": of(metrics.brier_score_loss, chance),
    }


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("ties", [False, True])
def test_every_measure_matches_scikit_learn(ties, weighted, lower):
    frame = sample(1, ties=ties, weighted=weighted)
    view = sample_view(frame, threshold=0.4, lower_is_likelier=lower)
    listed = frame.score <= 0.4 if lower else frame.score >= 0.4
    chance = 1 - frame.score if lower else frame.score
    assert measured(view) == pytest.approx(oracle(frame.actual, chance, listed * 1, frame.weight))


def test_a_given_base_rate_is_a_weight_on_each_class():
    frame = sample(2, weighted=True)
    rate = np.average(frame.actual, weights=frame.weight)
    weights = frame.weight * np.where(frame.actual, 0.02 / rate, 0.98 / (1 - rate))
    view = sample_view(frame, threshold=0.4, base_rate=0.02, volume=5000)
    assert measured(view) == pytest.approx(oracle(frame.actual, frame.score, (frame.score >= 0.4) * 1, weights))
    assert (view.cells.cases, view.cells.total) == pytest.approx((100, 5000))


@pytest.mark.parametrize("ties", [False, True])
def test_ks_matches_scipy(ties):
    frame = sample(3, ties=ties)
    expected = stats.ks_2samp(frame.score[frame.actual == 1], frame.score[frame.actual == 0], method="asymp")
    assert sample_view(frame).card.ks == pytest.approx(expected.statistic)


@pytest.mark.parametrize("money", [costs(5, "amount", 0.7, 20), payoff(40, -10, "-amount", 0.1)])
@pytest.mark.parametrize("base_rate", [None, 0.15])
@pytest.mark.parametrize("weighted", [False, True])
def test_row_order_changes_no_digit_of_the_report(weighted, base_rate, money):
    frame = sample(4, rows=400, weighted=weighted)
    frame = frame.assign(group=np.resize(["a", "b", "c"], 400), today=frame.rival > 0.4, zero=np.resize([0, -0.0], 400))
    options = money | {"base_rate": base_rate, "today": "today", "segment": ["group", "amount", "zero"]}
    orders = frame, frame[::-1], frame.sample(frac=1, random_state=0)
    reports = {json.dumps(as_data(sample_view(rows, ["score", "rival"], **options))) for rows in orders}
    assert len(reports) == 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rescale", "lower"), [(lambda s: np.exp(9 * s) - 40, []), (lambda s: -3 * s, ["score"])])
def test_only_the_order_of_scores_matters(seed, rescale, lower):
    frame = sample(seed, ties=seed > 0, weighted=seed > 1)
    before = sample_view(frame, **costs(5, 20, 1))
    after = sample_view(frame.assign(score=rescale(frame.score)), lower_is_likelier=lower, **costs(5, 20, 1))
    for measure in MEASURES.values():
        expected = None if measure.needs == "chances" else measure.compute(before)
        assert (measure.compute(after), measure.range(after)) == (expected, measure.range(before)), measure.key
    assert after.card.deciles == before.card.deciles
    assert after.worth.cross_fit.range == before.worth.cross_fit.range


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", [{}, {"top": "25%"}, costs(9, "amount", 0.5)])
def test_whole_number_weights_equal_repeated_rows(seed, options):
    frame = sample(seed, ties=seed > 0).assign(weight=np.random.default_rng(seed).integers(0, 5, 150))
    weighted = sample_view(frame, **options)
    repeated = sample_view(frame.loc[frame.index.repeat(frame.weight)].drop(columns="weight"), **options)
    assert weighted.cells == repeated.cells
    assert measured(weighted) == pytest.approx(measured(repeated))
    assert (weighted.card.deciles, weighted.card.buckets) == (repeated.card.deciles, repeated.card.buckets)


def test_the_unit_of_the_weights_changes_no_range():
    frame = sample(5, weighted=True)
    small, large = (sample_view(frame.assign(weight=frame.weight * unit)) for unit in (1, 1000))
    for measure in MEASURES.values():
        assert measure.range(large) == pytest.approx(measure.range(small)), measure.key


@pytest.mark.parametrize("name", FILES)
def test_counts_add_up_and_values_keep_within_their_bounds(name):
    start = view_of(FILES[name])
    variants = [start]
    if start.counts.has_both_classes:
        variants.append(view_of(FILES[name], base_rate=0.03))
    for view in (
        each.at(int(position)) for each in variants for position in [*each.card.stops[::9], each.counts.levels]
    ):
        assert min(view.cells.cells) >= 0
        assert sum(view.cells.cells) == pytest.approx(view.counts.total)
        assert sum(view.tally.cells) == round(view.cells.total)
        for measure in MEASURES.values():
            value, bounds = measure.compute(view), measure.range(view)
            if value is None:
                assert bounds is None
                assert measure.why_undefined(view)
                continue
            low, high = bounds or (value, value)
            assert measure.bounds[0] <= low <= value + 1e-12, measure.key
            assert value - 1e-12 <= high <= measure.bounds[1], measure.key


@pytest.mark.parametrize("measure", [each for each in MEASURES.values() if each.scale], ids=lambda each: each.key)
def test_a_good_model_beats_no_model_in_the_declared_direction(measure):
    view = view_of(FILES["good"])
    assert (measure.compute(view) > measure.by_chance(view)) is measure.higher_is_better


def test_the_glossary_gives_each_direction_and_span():
    assert MEASURES["fall_out"].scale == "Lower is better. It runs from 0% up to 100%."
    assert MEASURES["mcc"].scale == "Higher is better. It runs from −1 up to 1."
    assert MEASURES["log_loss"].scale == "Lower is better. It runs from 0 upwards."


ONE_CLASS = {"balanced_accuracy", "mcc", "auc", "gini", "ks"}


@pytest.mark.parametrize(
    ("name", "share", "undefined"),
    [
        ("good", 0.5, set()),
        ("good", 0, {"precision", "lift", "mcc"}),
        ("good", 1, {"npv", "mcc"}),
        ("no cases", 0.5, ONE_CLASS | {"recall", "miss_rate", "lift", "average_precision"}),
        ("no cases", 0, ONE_CLASS | {"recall", "miss_rate", "lift", "average_precision", "precision", "f1"}),
        ("all cases", 0.5, ONE_CLASS | {"specificity", "fall_out"}),
        ("margins", 0.5, {"log_loss", "brier"}),
        ("labels only", 0.5, {"auc", "gini", "average_precision", "ks", "log_loss", "brier"}),
    ],
)
def test_undefined_is_none(name, share, undefined):
    values = measured(view_of(FILES[name], top=f"{share:.0%}"))
    assert {key for key, value in values.items() if value is None} == undefined


def test_high_accuracy_and_f1_can_hide_a_model_that_nearly_always_says_yes():
    frame = pd.DataFrame(
        np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [80, 13, 3, 4], 0), columns=["actual", "predicted"]
    )
    view = view_of(frame)
    model, always_yes = measured(view), measured(view.at(view.counts.levels))
    assert [round(model[key], 3) for key in ("accuracy", "f1", "specificity")] == [0.84, 0.909, 0.235]
    assert [round(always_yes[key], 3) for key in ("accuracy", "f1")] == [0.83, 0.907]


@pytest.mark.parametrize("weighted", [False, True])
def test_merging_scores_between_rare_cases_changes_no_area(weighted):
    rng = np.random.default_rng(0)
    is_case, weights = rng.random(3_000) < 0.02, rng.uniform(0.5, 3, 3_000) if weighted else None
    scores = rng.normal(is_case).round(3)
    counts = count(is_case, scores, weights)
    assert counts.corners.levels < counts.levels / 10
    fall_out, recall, _ = metrics.roc_curve(is_case, scores, sample_weight=weights)
    assert roc.auc(counts).value == pytest.approx(metrics.roc_auc_score(is_case, scores, sample_weight=weights))
    assert roc.ks(counts) == pytest.approx(np.abs(recall - fall_out).max())
    assert roc.average_precision(counts) == pytest.approx(
        metrics.average_precision_score(is_case, scores, sample_weight=weights)
    )
    unmerged = count(is_case, scores, weights)
    vars(unmerged)["corners"] = unmerged
    assert roc.auc(counts).variance == pytest.approx(roc.auc(unmerged).variance)
