"""Variances over clusters, against Obuchowski's formula and the jackknife done the long way."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from benchmarks import clustered, simulations
from benchmarks.clustered import Panel
from evaluation.stats.clusters import for_few
from evaluation.stats.counts import count
from evaluation.stats.losses import Sampling
from evaluation.stats.pairs import pair, row_positions
from evaluation.stats.ranges import as_if_independent, rate_range, wilson
from evaluation.stats.roc import auc

WORLD = Panel(rows=600, units=80, size_spread=0.5, outcome_shared=0.6)
CLUSTERS = WORLD.clusters


@pytest.fixture(scope="module")
def rows():
    rng, is_case, _ = next(WORLD.outcomes(1))
    return is_case, (is_case + WORLD.noise(rng)).round(1), (is_case + WORLD.noise(rng)).round(1)


def left_out_in_turn(figure):
    return np.var([figure(cluster != CLUSTERS) for cluster in range(WORLD.units)]) * (WORLD.units - 1)


@pytest.mark.parametrize(("clusters", "tail"), [(5, 0.025), (30, 0.025), (1000, 0.025), (10, 0.001), (20, 1e-5)])
def test_few_clusters_widen_as_student_does(clusters, tail):
    assert for_few(clusters, tail) == pytest.approx((stats.t.ppf(tail, clusters - 1) / stats.norm.ppf(tail)) ** 2, 2e-3)


def test_auc_has_obuchowskis_variance(rows):
    is_case, scores, _ = rows
    counts = count(is_case, scores, clusters=CLUSTERS)
    wins = (np.sign(scores[is_case, None] - scores[~is_case]) + 1) / 2
    of_cases, of_others = (
        np.bincount(CLUSTERS[own], wins.mean(axis) - wins.mean(), WORLD.units) / own.sum()
        for own, axis in ((is_case, 1), (~is_case, 0))
    )
    obuchowski = ((of_cases + of_others) ** 2).sum() * WORLD.units / (WORLD.units - 1)
    found = auc(counts).variance / for_few(counts.rarer_rows)
    assert obuchowski < found < 1.1 * obuchowski
    assert found == pytest.approx(left_out_in_turn(lambda kept: roc_auc_score(is_case[kept], scores[kept])), 0.01)
    assert auc(count(is_case, -scores, clusters=CLUSTERS, lower_is_likelier=True)) == auc(counts)


def test_a_difference_in_auc_has_the_jackknifes_variance(rows):
    is_case, *both = rows
    tables = [count(is_case, scores, clusters=CLUSTERS) for scores in both]
    low, high = pair(is_case, None, *zip(tables, map(row_positions, tables, both), strict=True)).difference_range
    variance = left_out_in_turn(lambda kept: np.diff([roc_auc_score(is_case[kept], each[kept]) for each in both]))
    assert (high - low) / 2 == pytest.approx(stats.t.ppf(0.975, tables[0].rarer_rows - 1) * variance**0.5, 0.01)


@pytest.mark.parametrize("lower", [False, True])
def test_a_rate_has_the_jackknifes_variance_at_any_cut_off(rows, lower):
    is_case, scores, _ = rows
    weights = np.random.default_rng(0).lognormal(0, 0.3, WORLD.rows)
    counts = count(is_case, -scores if lower else scores, weights, clusters=CLUSTERS, lower_is_likelier=lower)
    for threshold in (-0.5, 0.3):
        position, listed = counts.position_of(-threshold if lower else threshold), scores >= threshold
        cells, squares = counts.confusion(position), counts.squared_weights(position)
        squares = as_if_independent(squares, ["found"], ["false_alarms"])
        found = (cells.false_alarms**2 * squares.found + cells.found**2 * squares.false_alarms) / cells.listed**4
        variance = left_out_in_turn(lambda kept, on=listed: np.average(is_case[kept & on], None, weights[kept & on]))
        assert variance < found < 1.15 * variance


@pytest.mark.parametrize("found", [40, 25])
def test_copies_of_rows_give_the_range_of_the_rows_themselves(found):
    units = np.repeat(np.arange(100), 12)
    counts = count(units < found, (units < 40) * 1.0, clusters=units)
    bounds = rate_range(counts.confusion(1), counts.squared_weights(1), ["found"], ["false_alarms"])
    assert bounds == pytest.approx(tuple(wilson(found / 40, 40)), abs=0.006)


def test_clusters_never_narrow_a_range():
    is_case, scores = np.arange(400) % 2 == 0, np.repeat(np.random.default_rng(0).normal(size=200), 2)
    assert auc(count(is_case, scores, clusters=np.arange(400) // 2)).variance == auc(count(is_case, scores)).variance


def test_a_mean_has_the_jackknifes_variance(rows):
    values, weights = rows[1], np.random.default_rng(0).lognormal(size=WORLD.rows)
    mean, sizes = Sampling(weights, CLUSTERS * 3).mean(values), np.bincount(CLUSTERS, weights)
    assert mean.variance == pytest.approx(left_out_in_turn(lambda kept: np.average(values[kept], None, weights[kept])))
    assert mean.rows == pytest.approx(sizes.sum() ** 2 / (sizes**2).sum())


def test_ranges_cover_and_a_useless_model_is_not_praised():
    world = Panel(rows=720, units=60, size_spread=0.7)
    covered = simulations.rate_coverage(world, 100) | clustered.losses(world, 100)
    assert covered.pop("false winner") <= 0.1
    assert min(covered.values()) >= 0.88
    assert simulations.ranking_verdicts(replace(world, strength=0), 100)["better"] <= 0.06


def test_the_gain_is_cross_fitted_on_whole_clusters():
    """Held-out rows of customers who helped to choose the cut-off would give most of the gain seen in the file."""
    money = simulations.money(Panel(rows=720, units=60, strength=0, break_even=0.25, score_shared=0.99), 12)
    assert money["cross-fitted"] < money["same rows"] / 2
    assert money["better"] == 0
    assert money["band"] >= 0.8
