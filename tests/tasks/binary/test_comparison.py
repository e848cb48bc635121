import math

import numpy as np
import pytest
from scipy import stats

from evaluation.errors import InputError
from tests.stats.helpers import delong, every_list, sample, sample_view

BOTH = ["score", "rival"]


def comparison(frame, **options):
    (only,) = sample_view(frame, BOTH, **options).comparisons
    return only


@pytest.mark.parametrize("blanks", [False, True])
@pytest.mark.parametrize("ties", [False, True])
def test_the_paired_test_is_delongs_on_the_rows_both_have_scored(ties, blanks):
    frame = sample(1, ties=ties)
    if blanks:
        frame.loc[::9, "score"], frame.loc[::7, "rival"] = np.nan, np.nan
    shared, result = frame.dropna(), comparison(frame).pair
    areas, covariance = delong(shared.actual, shared.score, shared.rival)
    gap, spread = areas[0] - areas[1], math.sqrt([1, -1] @ covariance @ [1, -1])
    assert result.difference_range == pytest.approx(stats.norm.interval(0.95, gap, spread))
    assert result.p_value == pytest.approx(2 * stats.norm.sf(abs(gap) / spread))


def test_neither_a_base_rate_nor_a_declared_direction_changes_the_test():
    frame = sample(2, weighted=True)
    turned = comparison(frame.assign(rival=-frame.rival), lower_is_likelier=["rival"], base_rate=0.01)
    assert turned.pair.p_value == pytest.approx(comparison(frame).pair.p_value)


def test_the_same_ranking_has_no_winner():
    frame = sample(3)
    result = comparison(frame.assign(rival=frame.score / 2))
    assert (result.pair.p_value, result.winner, result.pair.overlap(40).extra_found) == (1, None, 0)


def test_a_perfect_score_beats_a_constant_one():
    frame = sample(3)
    assert comparison(frame.assign(score=0.5, rival=frame.actual * 0.8 + 0.1)).winner == "rival"


def test_several_comparisons_are_corrected():
    frame = sample(4)
    found = sample_view(frame.assign(third=frame.amount / 100), [*BOTH, "third"]).comparisons
    smallest = min(found, key=lambda each: each.pair.p_value)
    assert smallest.adjusted_p == pytest.approx(3 * smallest.pair.p_value)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("ties", [False, True])
def test_the_overlap_is_that_of_the_two_lists(ties, weighted):
    frame = sample(5, ties=ties, weighted=weighted)
    pair = comparison(frame).pair

    def held(rows):
        return frame.weight[rows].sum(), (frame.weight * frame.actual)[rows].sum()

    lists = {name: every_list(frame[name]) for name in BOTH}
    totals = {name: np.array([held(rows) for rows in lists[name]]).T for name in BOTH}
    for length in (0, 1, 17, 60.5, frame.weight.sum()):
        first, second = (lists[name][np.flatnonzero(totals[name][0] <= length + 1e-9)[-1]] for name in BOTH)
        overlap = pair.overlap(length)
        assert overlap.both == pytest.approx(held(first & second))
        extra = np.interp(length, *totals["score"]) - np.interp(length, *totals["rival"])
        assert overlap.extra_found == pytest.approx(extra)
        assert not overlap.extra_range.excludes(overlap.extra_found)


@pytest.mark.parametrize("marks", [("yes", "no"), (1, 0), (True, False)])
def test_todays_rule_lists_the_marked_rows_and_not_the_blank_ones(marks):
    frame = sample(6, ties=False)
    listed = (frame.rival > 0.3) & (frame.index > 4)
    rule = sample_view(frame.assign(today=[None] * 5 + [marks[not on] for on in listed[5:]]), today="today").rule
    assert (rule.cells.listed, rule.cells.found) == (listed.sum(), frame.actual[listed].sum())
    assert rule.against_model.extra_found == frame.nlargest(listed.sum(), "score").actual.sum() - rule.cells.found


@pytest.mark.parametrize(("mark", "listed"), [("yes", 150), ("no", 0)])
def test_todays_rule_may_list_everybody_or_nobody(mark, listed):
    rule = sample_view(sample().assign(today=mark), today="today").rule
    assert (rule.cells.listed, rule.against_model.extra_found) == (listed, 0)


def test_todays_rule_may_be_a_cut_off():
    frame = sample(7)
    assert sample_view(frame, today_threshold=0.5).rule.cells.listed == (frame.score >= 0.5).sum()


@pytest.mark.parametrize("column", ["amount", "actual"])
def test_todays_rule_must_be_another_yes_no_column(column):
    with pytest.raises(InputError, match="yes/no"):
        sample_view(sample(), today=column)
