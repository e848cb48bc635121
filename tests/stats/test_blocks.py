"""Where the blocks end must not show in any figure."""

import numpy as np
import pytest

from evaluation.stats import blocks, chances, roc, slices
from evaluation.stats.counts import count


def figures(counts):
    given = chances.as_chances(counts)
    area, calibration = roc.auc(counts), chances.calibration(counts, given)
    return [
        *(area.value, area.variance, roc.variance_by_luck(counts)),
        *(roc.average_precision(counts), roc.ks(counts), roc.largest_tie(counts)),
        *(chances.log_loss(counts, given), chances.brier(counts, given)),
        *(slices.deepest_with_share(counts, share) for share in (0, 0.4, 0.6, 1)),
        *(value for band in calibration.bands for value in (band.rows, band.said, band.happened, band.is_off)),
    ]


@pytest.mark.parametrize("size", [1, 7, 100])
@pytest.mark.parametrize("weighted", [False, True])
def test_any_size_of_block_gives_the_same_figures(monkeypatch, size, weighted):
    rng = np.random.default_rng(0)
    scores = rng.random(2_000).round(2)
    counts = count(rng.random(2_000) < scores**2, scores, rng.random(2_000) if weighted else None)
    in_one_block = figures(counts)
    monkeypatch.setattr(blocks, "BLOCK", size)
    assert figures(counts) == pytest.approx(in_one_block, rel=1e-12)
