"""A trial's figures, against published examples, SciPy and sums done by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from evaluation import InputError, evaluate
from evaluation.stats.arms import ArmTally
from evaluation.stats.effect import compare
from tests.trial_files import WORDS, campaign, counted, spending


def arm(frame, **options):
    return evaluate(frame, **options).effect["arms"][0]


def tally(amounts):
    return ArmTally.of_amounts(np.asarray(amounts, float), np.zeros(len(amounts)))


@pytest.mark.parametrize(
    ("treated", "control", "interval"),
    [  # Newcombe (1998), method 10
        ((56, 70), (48, 80), (0.0524, 0.3339)),
        ((9, 10), (3, 10), (0.1705, 0.8090)),
        ((5, 56), (0, 29), (-0.0381, 0.1926)),
        ((0, 10), (0, 20), (-0.1611, 0.2775)),
        ((10, 10), (0, 20), (0.6791, 1.0)),
    ],
)
def test_rates_have_newcombes_range(treated, control, interval):
    found = arm(counted(treated=treated, control=control))
    assert found["interval"] == pytest.approx(interval, abs=1e-4)
    assert found["verdict"] == ("better" if interval[0] > 0 else "unclear")
    assert (found["p_value"] < 0.05) == (interval[0] > 0)


@pytest.mark.parametrize("sizes", [(40, 40), (900, 300), (300, 900)])
def test_amounts_have_welchs_range(sizes):
    rng = np.random.default_rng(0)
    treated, control = rng.normal(52, 15, sizes[0]), rng.normal(50, 5, sizes[1])
    found, expected = arm(spending(treated, control)), stats.ttest_ind(treated, control, equal_var=False)
    assert found["interval"] == pytest.approx(list(expected.confidence_interval()))
    assert found["p_value"] == pytest.approx(expected.pvalue)


def test_a_small_control_that_drew_no_large_amounts_proves_nothing():
    rng, ours, welchs = np.random.default_rng(1), 0, 0
    for _ in range(200):
        treated, control = ((rng.random(rows) < 0.05) * rng.lognormal(0, 1, rows) for rows in (1800, 200))
        ours += compare(tally(treated), tally(control), False).interval.low > 0
        welchs += stats.ttest_ind(treated, control, equal_var=False, alternative="greater").pvalue < 0.025
    assert ours <= 5 < 15 <= welchs


def test_several_treatments_are_corrected_by_holm():
    report = evaluate(counted(control=(200, 1000), email=(239, 1000), letter=(205, 1000), call=(300, 1000)))
    call, email, letter = report.effect["arms"]
    assert [each["adjusted_p_value"] / each["p_value"] for each in (call, email, letter)] == pytest.approx([3, 2, 1])
    assert email["p_value"] < 0.05
    assert [each["verdict"] for each in (call, email, letter)] == ["better", "unclear", "unclear"]
    assert report.summary[0].startswith("“call” worked")


def test_it_gives_counts_and_then_the_extra_cases():
    summary = evaluate(counted(called=(773, 1998), control=(708, 2054)), **WORDS).summary
    assert summary[:2] == [
        "Calling worked: it brought about 84 extra buyers, plausibly 25 to 140.",
        "Of every 100 customers we called, 39 bought; of every 100 we left alone, 34 did.",
    ]


@pytest.mark.parametrize(
    ("outcome", "options", "verdict"),
    [("bought", {}, "better"), ("churned", {}, "worse"), ("bought", {"aim": "lower"}, "worse")],
)
def test_more_of_an_unwanted_outcome_is_harm(outcome, options, verdict):
    report = evaluate(counted(treated=(300, 1000), control=(200, 1000)).rename(columns={"bought": outcome}), **options)
    assert report.effect["arms"][0]["verdict"] == verdict
    assert report.effect["arms"][0]["difference"] == pytest.approx(0.1)
    assert ("did harm" in report.summary[0]) == (report.effect["advice"] == "stop") == (verdict == "worse")


def test_everybody_who_buys_takes_the_incentive():
    frame = counted(treated=(300, 1000), control=(100, 500))
    found = arm(frame, action_cost=2, case_value=60, incentive=5, fixed_cost=100)
    spent = 1000 * 2 + 300 * 5 + 100
    assert found["gain"] == pytest.approx(100 * 60 - spent)
    assert found["gain_interval"] == pytest.approx([edge * 60_000 - spent for edge in found["interval"]])
    kept = arm(frame, aim="lower", action_cost=2, case_value=60, incentive=5)
    assert kept["gain"] == pytest.approx(-100 * 60 - 2000 - 700 * 5)


def test_a_worth_from_a_column_is_compared_as_an_amount():
    frame = campaign().drop(columns="score")
    means = (frame.age * frame.bought).groupby(frame.group).mean()
    expected = (frame.group == "treated").sum() * (means.treated - means.control - 1)
    assert arm(frame, action_cost=1, case_value="age")["gain"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("buyers", "cost", "advice", "said"),
    [
        (300, 1, "carry_on", "Carry on: calling works, and it pays."),
        (300, 5, "keep_testing", "Calling works, but keep the trial going to see whether it pays."),
        (300, 12, "stop", "Don't repeat this as it was run: calling cost more than it brought."),
        (220, 1, "keep_testing", "Keep the trial going before deciding."),
        (220, 6, "stop", "Don't repeat this as it was run: calling cost more than it brought."),
        (120, 0, "stop", "Stop calling in this way: it did harm."),
    ],
)
def test_the_advice_allows_for_the_costs(buyers, cost, advice, said):
    report = evaluate(counted(called=(buyers, 1000), control=(200, 1000)), action_cost=cost, case_value=60, **WORDS)
    assert report.effect["advice"] == advice
    assert said in report.summary
    assert (report.effect["arms"][0]["more_rows"] is not None) == (advice == "keep_testing" or buyers == 220)


@pytest.mark.parametrize("scores", [[], ["score"]])
def test_half_the_costs_are_refused(scores):
    with pytest.raises(InputError, match="case value is missing"):
        evaluate(campaign(300)[["group", "bought", *scores]], action_cost=2)


def test_the_rows_that_it_asks_for_give_80_percent_power():
    rows = 1000 + arm(counted(treated=(120, 500), control=(100, 500)))["more_rows"]
    needed = 2 * (stats.norm.ppf(0.975) + stats.norm.ppf(0.8)) ** 2 * (0.24 * 0.76 + 0.2 * 0.8) / 0.04**2
    assert rows == pytest.approx(needed, rel=0.05)


def test_a_large_trial_that_shows_nothing_says_how_little_is_left():
    lines = pd.DataFrame({"group": ["control", "treated"], "visitors": 500_000, "conversions": [100_000, 100_020]})
    assert any("only if a gain of" in sentence for sentence in evaluate(lines).summary)


def test_a_trial_that_leans_to_harm_is_not_simply_kept_going():
    summary = evaluate(counted(treated=(96, 455), control=(102, 445))).summary
    assert summary[1] == "Of every 100 rows we acted on, 21 bought; of every 100 we left alone, 23 did."
    assert any(sentence.startswith("Keep the trial going only if a gain of") for sentence in summary)


@pytest.mark.parametrize("outcome", ["bought", "spend"])
def test_row_order_changes_nothing(outcome):
    frame = campaign(1500, treated=lambda score, age: 0.2 + 0.6 * score)
    frame = frame.assign(spend=frame.bought * np.random.default_rng(3).lognormal(3, 1, 1500))
    frame = frame[["age", "score", "group", outcome]]
    first, second = (
        evaluate(each, action_cost=1, case_value=9) for each in (frame, frame.sample(frac=1, random_state=0))
    )
    assert first.effect == second.effect
    assert first.summary == second.summary


def test_counted_lines_give_the_answer_of_their_rows():
    lines = pd.DataFrame({"group": ["control", "treated"], "visitors": [800, 1000], "conversions": [100, 160]})
    assert arm(lines)["interval"] == pytest.approx(arm(counted(treated=(160, 1000), control=(100, 800)))["interval"])


def test_copies_of_a_customer_add_no_certainty():
    frame = counted(treated=(60, 200), control=(48, 200)).rename_axis("customer_id").reset_index()
    assert arm(pd.concat([frame] * 5), cluster="customer_id")["interval"] == pytest.approx(
        arm(frame)["interval"], abs=0.005
    )
