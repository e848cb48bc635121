import math

import numpy as np
import pandas as pd
import pytest

from evaluation.errors import InputError
from evaluation.tasks.binary.wording import money as sentences
from tests.files import FILES, costs, payoff, predictions, view_of
from tests.stats.helpers import every_list, sample, sample_view


def values_by_hand(frame, money):
    def each(amount):
        return amount if not isinstance(amount, str) else -frame.amount if amount[0] == "-" else frame.amount

    if "payoff" in money:
        tp, fp, fn, tn = map(each, money["payoff"].values())
    else:
        fp, fn, tn = -money["action_cost"], 0, 0
        tp = each(money["case_value"]) * money["changed_share"] + fp
    acted, left = np.where(frame.actual, tp, fp), np.where(frame.actual, fn, tn)
    lists = np.array(every_list(frame.score))
    return np.where(lists, acted, left) @ frame.weight.to_numpy() - money["fixed_cost"] * lists.any(axis=1)


def blocks(*levels):
    """Each level is a score, its number of cases and its number of other rows."""
    rows = [(int(row < cases), score) for score, cases, others in levels for row in range(cases + others)]
    return pd.DataFrame(rows, columns=["actual", "score"])


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    "money",
    [costs(5, 30, 0.5), costs(7, "amount", 0.4, 25), payoff(40, -30, -5, 1, 12), payoff(0, -20, "-amount", "amount")],
)
def test_the_value_of_every_list_is_the_sum_over_its_rows(money, weighted):
    frame = sample(1, ties=weighted, weighted=weighted)
    curve, expected = sample_view(frame, **money).worth.curve, values_by_hand(frame, money)
    assert [curve.value(position) for position in range(len(expected))] == pytest.approx(expected)
    assert (curve.nobody, curve.everybody) == pytest.approx((expected[0], expected[-1]))
    assert curve.best == np.argmax(expected)
    near = expected - expected[0] >= 0.95 * (expected.max() - expected[0])
    first, last = curve.nearly_best
    assert first <= curve.best <= last
    assert near[first : last + 1].all()
    assert not near[[each for each in (first - 1, last + 1) if 0 <= each < len(near)]].any()


def test_amounts_follow_their_rows_past_blanks_and_a_given_base_rate():
    frame, money = sample(2), costs(2, "amount", 0.5)
    frame.loc[::7, "score"] = np.nan
    curve = sample_view(frame, base_rate=0.1, volume=1000, **money).worth.curve
    used = frame.dropna()
    weights = np.where(used.actual, 100 / used.actual.sum(), 900 / (1 - used.actual).sum())
    assert curve.gains(np.arange(curve.counts.levels + 1)) == pytest.approx(
        values_by_hand(used.assign(weight=weights), money)
    )


@pytest.mark.parametrize("amounts", [np.nan, "many"])
def test_a_column_without_usable_amounts_is_refused(amounts):
    with pytest.raises(InputError, match="amount"):
        sample_view(sample().assign(amount=amounts), **costs(2, "amount", 1))


@pytest.mark.parametrize("seed", range(4))
def test_the_advice_holds_exactly_as_far_as_the_cost_leeway(seed):
    frame = sample(seed, ties=False, weighted=True)
    curve = sample_view(frame, **costs(10, 30, 1, 15)).worth.curve

    def holds(change):
        gains = values_by_hand(frame, payoff(20 - change, -10 - change, fixed_cost=15))
        return gains[curve.best] >= 0.95 * gains.max()

    fall, rise = curve.cost_leeway
    assert [holds(fall - 1e-6), holds(fall + 1e-6), holds(rise - 1e-6), holds(rise + 1e-6)] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("limits", "longest"),
    [
        ({}, math.inf),
        ({"capacity": 12}, 12),
        ({"budget": 100}, 16),
        ({"capacity": 30, "budget": 100}, 16),
        ({"budget": 19}, 0),
    ],
)
def test_the_best_list_keeps_within_the_limits(limits, longest):
    frame, money = sample(3, ties=False), costs(5, 40, 1, 20)
    view = sample_view(frame, **money, **limits)
    allowed = np.sum(every_list(frame.score), axis=1) <= longest
    assert view.position == np.argmax(values_by_hand(frame, money)[allowed])


def test_a_budget_needs_the_cost_of_an_action():
    with pytest.raises(InputError, match="budget"):
        sample_view(sample(), budget=100, **payoff(5, -1))


def test_calling_the_top_thousand_of_ten_thousand_customers():
    view = view_of(blocks((0.9, 200, 800), (0.1, 300, 8700)), **costs(5, 60, 1))
    curve, cross_fit = view.worth.curve, view.worth.cross_fit
    assert (view.cells.listed, view.cells.lift, view.worth.spend(view.position)) == (1000, 4, 5000)
    assert (curve.gain(view.position), curve.random_gain(1000), curve.everybody) == (7000, -2000, -20_000)
    assert "42%" in sentences.break_even(view)
    margin = 1.96 * math.sqrt(200 * 55**2 + 800 * 5**2 - 7000**2 / 10_000)
    assert (cross_fit.verdict, cross_fit.estimate) == ("better", pytest.approx(7000))
    assert cross_fit.range == pytest.approx((7000 - margin, 7000 + margin), abs=margin / 12)


@pytest.mark.parametrize(
    ("frame", "money"),
    [
        (blocks((0.5, 30, 270)), costs(0.7, 7, 1)),
        (blocks((0.5, 10, 20)), costs(0.1, 0.3, 1)),
        (blocks((0.9, 10, 20), (0.1, 20, 40)), costs(0.3, 0.9, 1)),
        (blocks((0.9, 30, 0), (0.1, 0, 40)), costs(0.3, 3, 0.1)),
        (blocks((0.5, 30, 0)), payoff(0.1 + 0.2, fixed_cost=9)),
        (blocks((0.5, 3, 0)), payoff(0.1, fixed_cost=0.3)),
    ],
)
def test_when_acting_only_breaks_even_nobody_is_listed(frame, money):
    worth = sample_view(frame, **money).worth
    assert (worth.curve.best, worth.curve.baseline_gain, worth.cross_fit.verdict) == (0, 0, "unclear")


@pytest.mark.parametrize(("cost", "best", "verdict"), [(20, 1, "better"), (90, 0, "worse"), (0.5, 2, "worse")])
def test_bare_labels_keep_their_list_and_win_only_if_it_beats_nobody_and_everybody(cost, best, verdict):
    view = view_of(FILES["labels only"], **costs(cost, 100, 1))
    assert (view.position, view.worth.curve.best, view.worth.cross_fit.verdict) == (1, best, verdict)


def test_a_list_that_surely_pays_has_no_loss_in_its_range():
    fits = [view_of(predictions(200, seed=seed), **costs(4, 10, 1)).worth.cross_fit for seed in range(25)]
    lows = [each.range.low for each in fits if each.verdict == "better"]
    assert 5 < len(lows) < 25
    assert min(lows) > 0
    assert all(each.range.low <= each.estimate <= each.range.high for each in fits)


@pytest.mark.parametrize("name", FILES)
def test_any_file_has_a_cross_fit_and_only_a_real_model_is_better(name):
    view = view_of(FILES[name], **costs(3, 10, 1, 2))
    cross_fit = view.worth.cross_fit
    assert cross_fit.range.low <= cross_fit.estimate <= cross_fit.range.high
    assert np.isfinite(cross_fit.band_below + cross_fit.band_above).all()
    assert cross_fit.verdict != "better" or view.verdict == "better"
    assert cross_fit.verdict == "better" or name not in ("good", "perfect", "tied", "margins", "weighted")


def test_a_few_dominant_weights_earn_no_verdict():
    frame = blocks((0.9, 60, 0), (0.1, 0, 200)).assign(weight=1.0)
    frame.loc[:1, "weight"] = 60
    assert sample_view(frame, **costs(5, 10, 1)).worth.cross_fit.verdict == "unclear"
