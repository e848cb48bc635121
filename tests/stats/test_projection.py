import numpy as np
import pytest
from scipy.stats import chisquare

from evaluation.stats.holding_back import draw_held_back
from evaluation.stats.projection import Projection, Prospect, RowGain, widened_by, without_hindsight
from evaluation.stats.ranges import Z95, Range
from evaluation.stats.score_bands import BandTotals

SEEN, RATES = np.array([1000.0, 1000, 4000]), np.array([0.5, 0.3, 0.05])
REFERENCE, NEW = BandTotals.of_rows(SEEN, SEEN * RATES), np.array([3000.0, 2000, 5000])


def test_whole_bands_give_the_textbook_sum_and_variance():
    cases, rows = Projection(REFERENCE, NEW, 5000).cases, NEW * [1, 1, 0]
    margin = Z95 * (rows @ (RATES * (1 - RATES) * (1 + rows / SEEN))) ** 0.5
    assert cases.value == pytest.approx(2100)
    assert cases.range == pytest.approx((2100 - margin, 2100 + margin), abs=2)


def test_the_top_of_a_band_holds_more_than_its_share():
    """The rate falls in a straight line from 0.6 to 0, so any list's cases are an integral."""
    reference = BandTotals.of_rows([1e6] * 3, np.array([0.5, 0.3, 0.1]) * 1e6)
    for length in (400, 1500, 2900):
        assert Projection(reference, np.full(3, 1000.0), length).cases.value == pytest.approx(
            0.6 * length - length**2 / 1e4
        )


def test_a_band_with_no_cases_still_leaves_room_for_some():
    cases = Projection(BandTotals.of_rows([40.0, 100], [0.0, 0]), np.array([400.0, 0]), 400).cases
    assert cases.value == cases.range.low == 0
    assert 20 < cases.range.high < 60


def test_a_flat_gain_follows_the_cases():
    projection = Projection(REFERENCE, NEW, 5000)
    gain = projection.gain(RowGain(25.0), RowGain(-5.0))
    assert gain.value == pytest.approx(30 * 2100 - 5 * 5000)
    assert np.diff(gain.range) == pytest.approx(30 * np.diff(projection.cases.range), rel=0.02)
    assert projection.gain(RowGain(25.0), RowGain(-5.0), share=0.8).value == pytest.approx(0.8 * gain.value)
    assert Projection(REFERENCE, NEW, 9000).most_valuable_length(RowGain(25.0), RowGain(-5.0)) == 5000


def test_a_list_that_ends_where_the_gain_peaked_is_not_credited_with_its_luck():
    rng, chances = np.random.default_rng(0), np.linspace(0.6, 0, 1000)
    errors = []
    for _ in range(1000):
        found = np.append(0, (rng.random(1000) < chances).cumsum())
        best = int(np.argmax(found - 0.25 * np.arange(1001)))
        ends = np.array([0, best - 100, best, best + 100, 1000])
        seen = BandTotals.of_rows(np.diff(ends), np.diff(found[ends]))
        errors.append([each.weight[0, :2].sum() - chances[:best].sum() for each in (seen, without_hindsight(seen, 2))])
    plain, corrected = np.mean(errors, axis=0)
    assert plain > 4
    assert abs(corrected) < 1.2


def test_independent_doubts_add_in_squares():
    assert widened_by(Prospect(10, Range(7, 13)), (6, 10)) == Prospect(10, Range(5, 13))


def test_every_row_is_as_likely_to_be_held_back():
    names, rows = [f"c{number}" for number in range(20)], np.ones(20)
    draws = np.array([draw_held_back(names, rows, 0.25, str(seed)) for seed in range(400)])
    assert set(draws.sum(axis=1)) == {5}
    assert chisquare(draws.sum(axis=0)).pvalue > 0.01


@pytest.mark.parametrize(("units", "share", "held"), [(1, 0.9, 0), (2, 0.01, 1), (3, 0.99, 2), (3, 0, 0)])
def test_neither_group_is_left_empty(units, share, held):
    assert draw_held_back(list("abc"[:units]), np.ones(units), share, "").sum() == held
