"""Where the list ends, and the parts that it is cut into."""

import itertools

import numpy as np
import pytest

from evaluation.errors import InputError
from evaluation.stats.confusion import Confusion
from evaluation.stats.counts import count
from evaluation.stats.cut_offs import CutOff, shortest_threshold, stops
from evaluation.stats.slices import buckets, deciles
from tests.stats.helpers import every_list, sample, sample_view


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("ties", [False, True])
def test_each_rule_picks_the_list_that_a_search_would(ties, weighted):
    frame = sample(1, ties=ties, weighted=weighted)
    view = sample_view(frame)
    lists = np.array(every_list(frame.score))
    lengths, found = lists @ frame.weight.to_numpy(), lists @ (frame.weight * frame.actual).to_numpy()
    for share in (0, 0.1, 0.5, 0.8, 0.95, 1):
        pure = found >= share * lengths - 1e-9
        expected = {
            CutOff("score", share): len(set(frame.score[frame.score >= share])),
            CutOff("count", share * 100): np.flatnonzero(lengths <= share * 100 + 1e-9)[-1],
            CutOff("share", share): np.flatnonzero(lengths <= share * lengths[-1] + 1e-9)[-1],
            CutOff("find", share): np.flatnonzero(found >= share * found[-1] - 1e-9)[0],
            CutOff("purity", share): np.flatnonzero(pure & (found >= found[pure].max() - 1e-9))[0],
        }
        assert {rule: rule.position(view.counts) for rule in expected} == expected
    assert view.position == 1 + np.argmin(np.abs(lengths[1:] - found[-1]))
    for times, position in view.card.lift_depths.items():
        assert position == np.flatnonzero(found >= times * found[-1] / lengths[-1] * lengths - 1e-9)[-1]


@pytest.mark.parametrize(("kind", "value"), [("score", np.nan), ("count", -1), ("share", 1.1), ("find", -0.1)])
def test_an_impossible_cut_off_is_refused(kind, value):
    with pytest.raises(InputError):
        CutOff(kind, value)


@pytest.mark.parametrize("rate", [0.002, 0.05, 0.5])
def test_the_slider_gives_any_outcome_the_same_room(rate):
    rng = np.random.default_rng(0)
    counts = count(rng.random(100_000) < rate, rng.random(100_000))
    lengths = counts.listed[stops(counts)]
    assert (lengths[0], lengths[-1]) == (0, 100_000)
    assert 150 <= len(lengths) <= 202
    assert 0.35 <= np.mean(lengths <= counts.cases.total) <= 0.6


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("scale", [1e-300, 1e-7, 1, 1e18])
def test_the_shortest_threshold_gives_the_same_list(scale, lower):
    scores = np.append(np.random.default_rng(0).normal(size=80), [0, 0.3, 0.1 + 0.2, 1]) * scale
    counts = count(np.arange(84) % 2 == 0, scores, lower_is_likelier=lower)
    for position in range(1, counts.levels + 1):
        threshold = shortest_threshold(counts, position)
        assert (scores <= threshold if lower else scores >= threshold).sum() == counts.listed[position]


def test_the_shortest_threshold_is_short():
    counts = count(np.array([True, False]), np.array([0.73456, 0.7123]))
    assert [shortest_threshold(counts, position) for position in range(3)] == [None, 0.73, 0.71]


@pytest.mark.parametrize("ties", [False, True])
def test_deciles_share_ties_and_part_rows(ties):
    frame = sample(2, rows=47, ties=ties)
    shared = frame.assign(share=frame.groupby("score").actual.transform("mean")).sort_values("score", ascending=False)
    expected = np.repeat(shared.share.to_numpy() / 10, 10).reshape(10, -1).sum(axis=1)
    result = deciles(sample_view(frame).counts)
    assert [each.positives for each in result] == pytest.approx(expected)
    assert [each.gain for each in result] == pytest.approx(expected.cumsum() / frame.actual.sum())
    assert [each.lift for each in result] == pytest.approx(expected / 4.7 / frame.actual.mean())


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(("start", "width"), [(0, 0.1), (-1.2, 0.3)])
def test_a_score_on_an_edge_opens_its_bucket(start, width, lower):
    scores = (start + width * np.arange(11)).round(6)
    result = buckets(count(np.arange(11) == 3, scores, lower_is_likelier=lower))
    rising = result if lower else result[::-1]
    assert [each.rows for each in rising] == [1] * 9 + [2]
    assert [each.low for each in rising if each.positives] == [scores[3]]


def test_whole_counts_add_up_and_hide_nothing():
    for cells in itertools.starmap(Confusion, itertools.product([0, 0.2, 0.5, 1, 2.6, 7.4], repeat=4)):
        whole = cells.for_display()
        assert whole.total == pytest.approx(cells.total, abs=0.51)
        for exact, shown in zip(cells.cells, whole.cells, strict=True):
            assert abs(shown - exact) < 2
            assert (shown > 0) == (exact > 0)
