"""The curve, Q and the measured share, against independent workings."""

import warnings

import numpy as np
import pytest
from scipy.stats import rankdata
from scipy.stats.contingency import relative_risk

from evaluation import evaluate
from evaluation.stats.arms import ArmTally
from evaluation.stats.counts import count
from evaluation.stats.targeting import changed_share, targeting
from evaluation.stats.uplift import Contrast
from evaluation.stats.uplift_choice import Choice, round_lengths
from tests.uplift.trials import COSTS, trial


def counted(frame):
    def counts(rows):
        return count(rows["bought"].to_numpy() == 1, rows["score"].to_numpy().copy())

    arms = (ArmTally.of_counts(counts(frame[frame["group"] == name])) for name in ("treated", "control"))
    return Contrast(tuple(arms), is_yes_no=True), counts(frame)


def test_the_curve_is_scikit_uplifts_on_untied_scores():
    frame = trial(rows=1500, treated=0.7)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # it calls a deprecated part of scikit-learn
        from sklift.metrics import uplift_curve

        lengths, expected = uplift_curve(frame["bought"], frame["score"], (frame["group"] == "treated") * 1)
    contrast, counts = counted(frame)
    ours = contrast.lists(counts, np.arange(counts.levels + 1))
    assert ours.lengths.tolist() == lengths.tolist()
    # It takes an arm that is absent for a rate of 0, where we give no effect.
    assert ours.is_measured[20:].all()
    assert ours.added[ours.is_measured] == pytest.approx(expected[ours.is_measured], abs=1e-9)
    curve = evaluate(frame).effect["list"]["curve"]
    assert len(curve) > 40
    assert [each["extra"] for each in curve] == pytest.approx([expected[int(each["rows"])] for each in curve])


@pytest.mark.parametrize("places", [1, 12])
def test_q_and_its_variance_follow_the_definition(places):
    frame = trial(rows=3000, treated=0.7).round({"score": places})
    frame["place"], q, variance = (rankdata(frame["score"]) - 0.5) / len(frame), 0, 0
    for name, arm in frame.groupby("group"):
        products = (arm["place"] - arm["place"].mean()) * (arm["bought"] - arm["bought"].mean())
        q += products.mean() * (1 if name == "treated" else -1)
        variance += products.var(ddof=0) / len(arm)
    found = targeting(counted(frame)[0])
    assert (found.q, found.variance) == pytest.approx((q, variance))


def test_ten_cases_in_an_arm_give_no_verdict():
    frame = trial("sleeping dogs")
    controls = frame.index[(frame["group"] == "control") & (frame["bought"] == 1)]
    for cases, has_enough in ((10, False), (11, True)):
        found = targeting(counted(frame.drop(controls[cases:]))[0])
        assert (found.has_enough_cases, found.p_value < 1) == (has_enough, has_enough)


@pytest.mark.parametrize("effect", ["top", "harm"])
def test_the_share_is_one_less_the_ratio_of_the_rates(effect):
    frame = trial(effect)
    (fewer, n), (more, m) = sorted(frame.groupby("group")["bought"].agg(["sum", "size"]).to_numpy().tolist())
    ratio, sign = relative_risk(fewer, n, more, m), 1 if effect == "top" else -1
    contrast, counts = counted(frame)
    share = changed_share(contrast.lists(counts, [counts.levels]))
    assert share.estimate == pytest.approx(sign * (1 - ratio.relative_risk))
    assert share[1:] == pytest.approx(sorted(sign * (1 - each) for each in ratio.confidence_interval()), abs=0.002)


def test_folds_drawn_from_totals_give_what_folds_of_rows_do():
    frame, rng = trial("none", rows=4000, seed=3), np.random.default_rng(0)
    contrast, counts = counted(frame)
    choice = Choice(contrast.lists(counts, round_lengths(counts, counts.levels, np.inf)))
    listed = frame["score"].to_numpy()[:, None] >= choice.lists.thresholds[choice.candidates]
    is_treated, bought = (frame["group"] == "treated").to_numpy(), frame["bought"].to_numpy()
    # What each row adds to each list, so that a fold which lacks an arm still has a value.
    adds = sum(
        sign * (listed & arm[:, None]) * (bought[:, None] - side.mean[choice.candidates]) / side.rows[choice.candidates]
        for sign, arm, side in zip((1, -1), (is_treated, ~is_treated), choice.lists.sides, strict=True)
    )
    adds, gains, values = adds * choice.lists.lengths[choice.candidates], choice.gains[choice.candidates], []
    for _ in range(100):
        for fold in adds[rng.permutation(4000)].reshape(10, 400, -1).sum(axis=1):
            values.append((gains + 10 * fold)[np.argmax(gains - 10 * fold / 9)])
    hindsight = gains.max() - np.mean(values)
    assert hindsight > 5
    assert choice.estimate == pytest.approx(np.mean(values), abs=hindsight / 3)


def test_row_order_changes_nothing():
    frame = trial(rows=3000).round({"score": 2}).assign(weight=lambda rows: 1 + rows.index % 7 / 3)
    one, two = (evaluate(each, weight="weight", **COSTS) for each in (frame, frame.sample(frac=1, random_state=0)))
    assert (one.effect, one.decision, one.summary) == (two.effect, two.decision, two.summary)
