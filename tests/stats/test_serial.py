"""Means over periods, against SciPy's cosine transform and Student's law."""

import numpy as np
import pytest
from scipy import fft, signal, stats

from evaluation.stats.losses import Sampling
from evaluation.stats.serial import cosine_terms


def cosine_test(by_period):
    """As Lazarus and others write it: the standard error of the mean, and its degrees of freedom."""
    terms = max(int(0.4 * len(by_period) ** (2 / 3)), 1)
    waves = fft.dct(by_period, norm="ortho")[1 : terms + 1]
    return np.sqrt(np.mean(waves**2) / len(by_period)), terms


@pytest.mark.parametrize(("periods", "terms"), [(1, 0), (2, 1), (11, 1), (12, 2), (104, 8), (125, 10), (1000, 40)])
def test_the_number_of_waves(periods, terms):
    assert cosine_terms(periods) == terms


@pytest.mark.parametrize(("periods", "products"), [(12, 1), (30, 7), (104, 3), (365, 1)])
def test_a_mean_is_tested_on_its_periods_averages(periods, products):
    rng = np.random.default_rng(periods)
    values = 0.4 + rng.normal(size=(periods, 1)).cumsum(axis=0) / 9 + rng.normal(size=(periods, products))
    error, terms = cosine_test(values.mean(axis=1))
    order = rng.permutation(values.size)
    mean = Sampling(periods=np.repeat(np.arange(periods) * 3 + 5, products)[order]).mean(values.ravel()[order])
    assert mean.p_value == pytest.approx(2 * stats.t.sf(abs(values.mean()) / error, terms))
    assert mean.range() == pytest.approx(stats.t.interval(0.95, terms, values.mean(), error))


def test_two_periods_are_students_test_on_the_two():
    values = np.random.default_rng(0).normal(1, 1, (2, 20))
    mean = Sampling(periods=np.repeat([0, 1], 20)).mean(values.ravel())
    assert mean.p_value == pytest.approx(stats.ttest_1samp(values.mean(axis=1), 0).pvalue)


def test_one_period_gives_no_test_and_no_range():
    mean = Sampling(periods=np.zeros(50, int)).mean(np.arange(50.0))
    assert (mean.p_value, mean.range(), mean.is_too_few) == (1.0, None, True)


def test_a_weight_counts_as_so_many_rows_of_its_period():
    rng = np.random.default_rng(1)
    values, periods, times = rng.normal(size=90), np.arange(90) // 3, rng.integers(1, 4, 90)
    weighted = Sampling(times * 1.0, periods=periods).mean(values)
    written_out = Sampling(periods=periods.repeat(times)).mean(values.repeat(times))
    assert weighted.range() == pytest.approx(written_out.range())


def test_chosen_clusters_can_only_widen_the_range():
    rng = np.random.default_rng(2)
    periods, stores = np.repeat(np.arange(40), 12), np.tile(np.arange(12), 40)
    values = rng.normal(size=480) + 3 * rng.normal(size=12)[stores]
    both = Sampling(clusters=stores, periods=periods).mean(values)
    assert both.range() == Sampling(clusters=stores).mean(values).range()
    assert np.ptp(both.range()) > np.ptp(Sampling(periods=periods).mean(values).range())


def test_shared_shocks_that_run_on_name_few_false_winners():
    rng = np.random.default_rng(3)
    shocks = signal.lfilter([1], [1, -0.5], rng.normal(size=(300, 104)))
    files = (shocks[..., None] + rng.normal(size=(300, 104, 10))).reshape(300, -1)
    in_time, by_row = Sampling(periods=np.repeat(np.arange(104), 10)), Sampling()
    assert np.mean([in_time.mean(each).p_value < 0.05 for each in files]) < 0.09
    assert np.mean([by_row.mean(each).p_value < 0.05 for each in files]) > 0.5
