import math

import numpy as np
import pytest
from scipy import stats

from evaluation.stats.confusion import Confusion
from evaluation.stats.counts import count
from evaluation.stats.ranges import Z95, holm, lift_range, rate_range, share_range, unseen_rate_bound
from evaluation.stats.roc import against_chance, auc, variance_by_luck
from tests.stats.helpers import delong, sample


def counted(frame):
    return count(frame.actual.to_numpy(bool), frame.score.to_numpy())


def scipy_wilson(part, rows):
    return tuple(stats.binomtest(part, rows).proportion_ci(method="wilson"))


@pytest.mark.parametrize(("part", "rest"), [(0, 1), (0, 40), (1, 9), (200, 800), (17, 0)])
def test_a_rate_has_wilsons_range(part, rest):
    assert share_range(part, rest, part, rest) == pytest.approx(scipy_wilson(part, part + rest))


def test_a_fifth_of_a_thousand_is_plausibly_18_to_23_in_100():
    assert [round(100 * edge) for edge in share_range(200, 800, 200, 800)] == [18, 23]


@pytest.mark.parametrize("false_alarms", [0, 3])
def test_a_weight_on_one_class_scales_the_odds_even_if_none_of_it_is_listed(false_alarms):
    rows = np.array([40, false_alarms, 460, 500 - false_alarms])
    weights = np.array([1, 99, 1, 99])
    bounds = rate_range(Confusion(*rows * weights), Confusion(*rows * weights**2), ["found"], ["false_alarms"])
    assert bounds == pytest.approx([edge / (edge + 99 * (1 - edge)) for edge in scipy_wilson(40, 40 + false_alarms)])


def test_with_a_known_base_rate_lift_follows_the_likelihood_ratio():
    rows = np.array([3000, 1000, 2000, 4000])
    weights = np.array([0.02, 0.98, 0.02, 0.98])
    margin = Z95 * math.sqrt(1 / 3000 - 1 / 5000 + 1 / 1000 - 1 / 5000)
    expected = [1 / (0.02 + 0.98 / (3 * math.exp(side * margin))) for side in (-1, 1)]
    bounds = lift_range(Confusion(*rows * weights), Confusion(*rows * weights**2), base_rate_known=True)
    assert bounds == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("rows", [(200, 800, 300, 8700), (900, 100, 100, 900), (500, 0, 0, 4500)])
def test_lift_has_the_range_of_a_bootstrap_of_whole_rows(rows):
    found, false_alarms, missed, _ = (
        np.random.default_rng(0).multinomial(sum(rows), np.divide(rows, sum(rows)), 20_000).T
    )
    low, high = np.quantile(found * sum(rows) / (found + false_alarms) / (found + missed), [0.025, 0.975])
    assert lift_range(Confusion(*rows), Confusion(*rows)) == pytest.approx((low, high), abs=(high - low) / 20)


@pytest.mark.parametrize("known", [False, True])
def test_a_short_list_without_a_case_may_still_beat_chance(known):
    cells = Confusion(0, 10, 50, 940)
    low, high = lift_range(cells, cells, base_rate_known=known)
    assert low == 0
    assert high > 1


def test_no_misses_among_n_allows_about_three_in_n():
    assert stats.binom.pmf(0, 200, unseen_rate_bound(200)) == pytest.approx(0.05)
    assert unseen_rate_bound(200) == pytest.approx(3 / 200, rel=0.01)


@pytest.mark.parametrize("ties", [False, True])
def test_auc_has_delongs_range_and_mann_whitneys_variance_by_luck(ties):
    frame = sample(1, ties=ties)
    counts = counted(frame)
    (area,), variance = delong(frame.actual, frame.score)
    assert auc(counts).range == pytest.approx(stats.norm.interval(0.95, area, math.sqrt(variance)))
    test = stats.mannwhitneyu(
        frame.score[frame.actual == 1], frame.score[frame.actual == 0], use_continuity=False, method="asymptotic"
    )
    assert (area - 0.5) / math.sqrt(variance_by_luck(counts)) == pytest.approx(stats.norm.isf(test.pvalue / 2))


@pytest.mark.parametrize(("cases", "sign", "expected"), [(4, 1, "unclear"), (5, 1, "better"), (5, -1, "worse")])
def test_even_a_perfect_score_needs_five_of_each_outcome_for_a_verdict(cases, sign, expected):
    counts = count(np.arange(50) < cases, -sign * np.arange(50.0))
    assert against_chance(counts, auc(counts)).verdict == expected


@pytest.mark.parametrize("seed", range(5))
def test_holm_rejects_what_the_step_down_procedure_rejects(seed):
    p_values = (np.random.default_rng(seed).random(8) ** 3).round(2).tolist()
    for level in (0.011, 0.051, 0.201, 0.901):
        left = sorted(p_values)
        while left and left[0] <= level / len(left):
            left.pop(0)
        assert [adjusted <= level for adjusted in holm(p_values)] == [p not in left for p in p_values]
