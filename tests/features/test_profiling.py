import numpy as np
import pandas as pd
import pytest
from scipy import stats

from evaluation.stats.profiling import links
from evaluation.stats.profiling.bins import bins_for
from evaluation.stats.profiling.grouping import grouping_of
from evaluation.stats.profiling.oddities import stand_ins, surplus_copies
from evaluation.stats.profiling.summary import summarise
from evaluation.stats.profiling.tally import tally_of
from evaluation.stats.profiling.treatment import Treatment, treat

NAN = np.nan


def tally(values):
    return tally_of(np.asarray(values, float))


def column(seed):
    rng = np.random.default_rng(seed)
    values = (rng.lognormal(0, 2, rng.integers(30, 400)) * rng.choice([-1, 1, 1000])).round(seed % 3)
    return np.where(rng.random(len(values)) < 0.1, NAN, np.append(values[1:], values[-1]))


@pytest.mark.parametrize("seed", range(12))
def test_statistics_match_pandas(seed):
    series, ours = pd.Series(column(seed)), summarise(tally(column(seed)))
    expected = {
        "count": series.count(),
        "distinct": series.nunique(),
        "mode": series.mode()[0] if series.dropna().duplicated().any() else None,
        "mean": series.mean(),
        "q1": series.quantile(0.25),
        "median": series.median(),
        "q3": series.quantile(0.75),
        "range": series.max() - series.min(),
        "variance": series.var(ddof=0),
        "sample_std": series.std(),
        "skewness": series.skew(),
        "kurtosis": series.kurt(),
    }
    assert {name: getattr(ours, name) for name in expected} == pytest.approx(expected, rel=1e-10)
    assert summarise(tally(column(seed)[::-1])) == ours


def test_what_is_undefined_is_none():
    constant, pair = summarise(tally([0.1] * 7)), summarise(tally([1, 2]))
    assert (constant.mean, constant.variance, constant.skewness, constant.kurtosis) == (0.1, 0, None, None)
    assert (pair.mode, pair.skewness, pair.sample_variance) == (None, None, 0.5)
    assert summarise(tally([1, 2, 4])).kurtosis is None
    assert summarise(tally([3])).sample_std is None
    assert summarise(tally([NAN])) is None


def test_a_large_offset_costs_no_accuracy():
    assert summarise(tally(np.array([1, 2, 2, 3, 10]) + 1e9)).variance == pytest.approx(10.64)


@pytest.mark.parametrize("values", [*map(column, range(6)), [5], [0.1] * 3, [1e17, 1e17 + 16], [0.1, 0.2, 0.3, 0.7]])
def test_bins_hold_every_row_as_numpy_would(values):
    bins, filled = bins_for(tally(values)), pd.Series(values).dropna()
    assert bins.count(tally(values)).tolist() == np.histogram(filled, [-np.inf, *bins.edges, np.inf])[0].tolist()
    assert 2 <= len(bins.edges) <= 48


def test_one_huge_value_does_not_squash_the_histogram():
    values = tally([*np.random.default_rng(0).normal(size=1000), 1e6])
    assert bins_for(values).count(values).max() < 200


@pytest.mark.parametrize("is_category", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_groups_count_the_rows_that_they_code(seed, is_category):
    grouping, unseen = grouping_of(tally(column(seed)), is_category), column(seed + 3)
    assert (
        grouping.count(tally(unseen)).tolist() == np.bincount(grouping.codes(unseen), minlength=grouping.size).tolist()
    )


@pytest.mark.parametrize("seed", range(6))
def test_copies_match_pandas(seed):
    frame = pd.DataFrame(np.random.default_rng(seed).choice([0, 1, 2, NAN], (120, 1 + seed)))
    assert surplus_copies(frame.to_numpy().T, 120).tolist() == np.flatnonzero(frame.duplicated()).tolist()


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([-1, 3, 8, 20], [-1]),
        ([-1, 30, 40, 50, 999], [-1, 999]),
        ([-999, -4, 0, 5], [-999]),
        ([*range(60, 99), *[99] * 30], [99]),
        ([-1, 0, 1], []),
        ([-3, -1, 4, 9], []),
        (range(100), []),
    ],
)
def test_stand_ins(values, expected):
    assert stand_ins(tally(list(values))) == expected


def test_links_match_scipy():
    rng = np.random.default_rng(0)
    first = rng.integers(0, 5, 20_000)
    second = np.where(rng.random(20_000) < 0.5, first % 3, rng.integers(0, 3, 20_000))
    table = links.cross_table(first, second)
    assert links.cramers_v(table) == pytest.approx(stats.contingency.association(table), abs=1e-3)
    blanked = np.where(rng.random(20_000) < 0.2, NAN, -second)
    expected = stats.spearmanr(first, blanked, nan_policy="omit").statistic
    assert links.rank_correlation(links.ranks(first * 1.0), links.ranks(blanked)) == pytest.approx(expected)


def link(values, is_case, is_category=False):
    return links.outcome_link(tally(values), tally(values[is_case]), is_category)


def test_noise_is_almost_never_a_link():
    rng = np.random.default_rng(0)
    found = [link(rng.integers(0, 25, 300) * 1.0, rng.random(300) < 0.2, True) for _ in range(200)]
    assert sum(each.strength > 0 for each in found) <= 2
    assert not any(each.gives_away for each in found)


def test_a_giveaway_is_seen_even_when_the_outcome_is_very_rare():
    rng = np.random.default_rng(0)
    is_case, noise = np.arange(5000) < 10, rng.random(5000)
    assert link(noise + is_case, is_case).gives_away
    assert link(noise - is_case, is_case).gives_away
    assert link(np.where(is_case, NAN, noise), is_case).gives_away
    assert link(np.where(is_case, noise, NAN), is_case).gives_away
    assert link(np.where(is_case, 99.0, rng.integers(0, 60, 5000)), is_case, True).gives_away
    assert not link(noise + is_case * 0.3, is_case).gives_away
    assert not link(np.arange(5000.0), is_case, True).gives_away


@pytest.mark.parametrize(
    ("treatment", "expected", "dropped", "changed"),
    [
        (Treatment("drop"), [1, 2, 2, 4, 100], 1, 0),
        (Treatment("median"), [1, 2, 2, 2, 4, 100], 0, 1),
        (Treatment("min"), [1, 1, 2, 2, 4, 100], 0, 1),
        (Treatment("max"), [1, 2, 2, 4, 100, 100], 0, 1),
        (Treatment("max", "drop"), [1, 2, 2, 4, 4], 1, 1),
        (Treatment("mode", "cap"), [1, 2, 2, 2, 4, 7], 0, 2),
        (Treatment("keep", "max"), [1, 2, 2, 4, 4], 0, 1),
        (Treatment("drop", as_blank=(100,)), [1, 2, 2, 4], 2, 0),
    ],
)
def test_treatments_on_a_worked_example(treatment, expected, dropped, changed):
    values = np.array([1, 2, 2, 4, 100, NAN])  # quartiles 2 and 4, so the upper fence is 7
    values.flags.writeable = False
    treated = treat(values, treatment)
    assert np.repeat(treated.tally.values, treated.tally.counts).tolist() == expected
    assert (treated.dropped, treated.changed) == (dropped, changed)
