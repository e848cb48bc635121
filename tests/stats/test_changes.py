import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from evaluation.stats.band_changes import change_in_chances, change_in_ranking
from evaluation.stats.counts import count
from evaluation.stats.decline import find_declines
from evaluation.stats.loss_changes import LossTotals, change_in_loss
from evaluation.stats.losses import Sampling
from evaluation.stats.score_bands import BandTotals, chi_square_tail, frozen_edges, shift

EDGES = expit(1.4 * stats.norm.isf([0.01, 0.02, 0.05, *np.arange(1, 10) / 10]) - 1.8)


def period(rng, rows=1000, kept=1.0, level=0.0, spread=1.4, copies=1, clustered=False):
    """`kept` is how much of the score's meaning is left, and `level` moves the odds of a case everywhere."""
    risk = spread * rng.normal(size=rows)
    is_case = rng.random(rows) < expit(kept * risk - 1.8 + level)
    clusters = np.repeat(rng.choice(10**6, rows, replace=False), copies) if clustered else None
    return BandTotals.of(count(is_case.repeat(copies), expit(risk - 1.8).repeat(copies), clusters=clusters), EDGES)


def worse(periods):
    found = find_declines(dict(enumerate(periods)), change_in_ranking)
    return sorted(found.worse), list(found.ongoing)


@pytest.mark.parametrize("freedom", range(1, 12))
def test_the_tail_of_chi_square(freedom):
    for statistic in (0.1, 3, 25, 400):
        assert chi_square_tail(statistic, freedom) == pytest.approx(stats.chi2.sf(statistic, freedom), rel=1e-9)


def test_psi_and_its_test_are_the_textbooks():
    before, now = np.full(10, 500), np.array([70, 50, 45, 40, 40, 35, 30, 20, 20, 10])
    found = shift(BandTotals.of_rows(before), BandTotals.of_rows(now))
    assert found.psi == pytest.approx(stats.entropy(before, now) + stats.entropy(now, before))
    assert found.p_value == pytest.approx(stats.chi2_contingency([before, now]).pvalue)
    assert found.has_moved
    assert found.has_risen


def test_a_clear_but_slight_shift_is_no_move_and_a_surge_at_the_top_is():
    before = np.array([1, 1, 3, 5, *[10] * 9]) * 1000
    assert not shift(BandTotals.of_rows(before), BandTotals.of_rows(before * np.linspace(1.2, 0.9, 13))).has_moved
    surge = shift(BandTotals.of_rows(before), BandTotals.of_rows(before * np.array([3, *[1] * 12])))
    assert surge.has_moved
    assert surge.psi < 0.1


def test_bands_are_tenths_and_keep_a_large_tie_whole():
    even = count(np.zeros(200, bool), np.arange(200.0))
    assert BandTotals.of(even, frozen_edges(even)).rows.tolist() == [20] * 10
    labels = count(np.zeros(200, bool), (np.arange(200) < 185) * 1.0)
    assert BandTotals.of(labels, frozen_edges(labels)).rows.tolist() == [185, 15]


def test_the_test_of_chances_is_mantel_and_haenszels():
    rng = np.random.default_rng(0)
    before, now = period(rng, 5000), period(rng, 5000, level=-0.5)
    cases, rows = before.weight[0] + now.weight[0], before.rows + now.rows
    variance = (now.rows * before.rows * cases * (rows - cases) / rows**3).sum()
    expected = (now.rows * cases / rows - now.weight[0]).sum() / variance**0.5
    assert change_in_chances(before, now).z == pytest.approx(expected)


def test_counted_lines_give_what_their_rows_do():
    rng = np.random.default_rng(1)
    is_case, scores, repeats = rng.random(300) < 0.3, rng.random(300), rng.integers(1, 9, 300)
    lines = BandTotals.of(count(is_case, scores, repeats * 1.0, repeats=repeats * 1.0), EDGES)
    rows = BandTotals.of(count(is_case.repeat(repeats), scores.repeat(repeats)), EDGES)
    before = period(rng)
    assert change_in_ranking(before, lines).z == pytest.approx(change_in_ranking(before, rows).z)
    assert shift(before, lines).p_value == pytest.approx(shift(before, rows).p_value)


def test_copies_of_a_customer_are_no_more_evidence():
    rng = np.random.default_rng(2)
    pairs = [[period(rng, 300, copies=9, clustered=True) for _ in range(2)] for _ in range(60)]
    assert 0.7 < np.std([change_in_ranking(*pair).z for pair in pairs]) < 1.2
    assert sum(shift(*pair).has_moved for pair in pairs) <= 2


@pytest.mark.parametrize("change", [{"level": 1.2}, {"level": -1.0}, {"spread": 1.0}, {"kept": 1.6}, {"kept": 0.93}])
def test_other_rates_another_mix_and_a_slight_fall_are_not_a_worse_ranking(change):
    rng = np.random.default_rng(3)
    assert worse([*(period(rng, 20_000) for _ in range(3)), period(rng, 20_000, **change)]) == ([], [])


def test_a_dip_is_told_from_a_decline_that_goes_on():
    rng = np.random.default_rng(4)
    assert worse([period(rng, kept=kept) for kept in (1, 1, 0, 1, 1, 1)]) == ([2], [])
    assert worse([period(rng, kept=kept) for kept in (1, 1, 0, 1, 1, 0)]) == ([2, 5], [5])
    assert worse([period(rng, kept=kept) for kept in (1, 1, 1, 0.3, 0.3, 0.3)]) == ([3, 4, 5], [3, 4, 5])


def test_periods_that_are_too_small_alone_show_a_decline_together():
    rng = np.random.default_rng(5)
    _, ongoing = worse([period(rng, 25, kept=day < 40) for day in range(60)])
    assert 36 <= ongoing[0] <= 44


def test_scores_that_have_bunched_up_are_worse():
    rng = np.random.default_rng(6)
    broken = BandTotals.of(count(rng.random(1000) < 0.2, np.full(1000, 0.2)), EDGES)
    assert worse([period(rng), period(rng), broken]) == ([2], [2])


def losses(values, sizes=None, days=None):
    periods = np.repeat([0, 1], len(values) // 2)
    return LossTotals.by_period(periods, periods if days is None else days, values, Sampling(), sizes).values()


def test_a_grown_loss_is_tested_as_by_students_t():
    rng = np.random.default_rng(7)
    values = rng.exponential(np.repeat([1, 1.2], 2000))
    found = change_in_loss(*losses(values))
    assert found.z == pytest.approx(stats.ttest_ind(values[2000:], values[:2000]).statistic, rel=0.01)
    assert change_in_loss(*losses(values, sizes=np.repeat([100, 120.0], 2000))).size < 0.5


def test_rows_that_share_a_days_shock_are_no_more_evidence():
    rng = np.random.default_rng(8)
    days = np.arange(60).repeat(50)
    found = [change_in_loss(*losses(rng.exponential(size=60)[days], days=days)).z for _ in range(80)]
    assert np.std(found) < 1.2
