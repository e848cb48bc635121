import numpy as np
import pytest

from evaluation.stats.chances import as_chances, calibration, certain_and_wrong
from evaluation.stats.counts import count
from tests.stats.helpers import sample, sample_view


def table(*levels):
    """Each level is a score, its number of cases and its number of other rows."""
    is_case = np.concatenate([np.arange(cases + others) < cases for _, cases, others in levels])
    return count(is_case, np.concatenate([np.full(cases + others, float(score)) for score, cases, others in levels]))


def status(counts):
    return calibration(counts, as_chances(counts)).status


def test_scores_trained_at_another_rate_follow_bayes_rule():
    counts = sample_view(sample(1)).counts
    if_case, if_other = counts.scores / 0.6 * counts.base_rate, (1 - counts.scores) / 0.4 * (1 - counts.base_rate)
    assert as_chances(counts, 0.6) == pytest.approx(if_case / (if_case + if_other))


@pytest.mark.parametrize("trained_rate", [None, 0.1, 0.3, 0.5, 0.7, 0.9])
def test_certainty_stays_certain_after_the_correction(trained_rate):
    counts = table((1, 3, 2), (0.5, 4, 40), (0, 1, 9))
    chances = as_chances(counts, trained_rate)
    assert (chances[0], chances[-1]) == (1, 0)
    assert certain_and_wrong(counts, chances) == 3


def test_bands_hold_every_row_and_say_what_happened():
    counts = table((0.8, 80, 20), (0.4, 40, 60), (0.1, 10, 90))
    result = calibration(counts, as_chances(counts))
    assert np.array([(band.rows, band.said, band.happened) for band in result.bands]) == pytest.approx(
        np.array([(100, 0.8, 0.8), (100, 0.4, 0.4), (100, 0.1, 0.1)])
    )
    assert result.status == "holds"


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ([(0.8, 8, 2), (0.1, 1, 9)], "too_few"),
        ([(0.9, 5, 25), (0.1, 1, 9)], "off"),
        ([(0.5, 51_000, 49_000)], "holds"),  # beyond luck, but too small to matter
        ([(0.5, 120, 120), (0.0001, 1, 400)], "holds"),  # one stray case is no evidence
        ([(0.5, 120, 120), (0.0001, 6, 400)], "off"),
    ],
)
def test_chances_are_off_only_when_the_gap_is_both_real_and_wide(levels, expected):
    assert status(table(*levels)) == expected


def test_a_band_without_the_heavy_class_is_not_called_off():
    counts = table((0.4, 30, 0), (0.01, 470, 500)).scaled(1, 93)
    assert status(counts) == "holds"
