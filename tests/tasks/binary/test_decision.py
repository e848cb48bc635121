import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import norm, ttest_1samp

from benchmarks.decisions import MARKETS, decisions
from evaluation import evaluate
from evaluation.stats.trial import smallest_control
from evaluation.tasks.binary.charts.fact_box import table as fact_box
from evaluation.tasks.binary.wording import advice, trial
from tests.files import FILES, costs, payoff, predictions, view_of

COSTS = costs(10, 200, 0.3)


def with_experts(model_noise, expert_noise, rows=3000, seed=0):
    rng = np.random.default_rng(seed)
    risk = rng.normal(size=rows)
    return pd.DataFrame(
        {
            "actual": (rng.random(rows) < expit(2.2 * risk - 2.6)).astype(int),
            "score": expit(risk + model_noise * rng.normal(size=rows) - 2),
            "expert": np.where(risk + expert_noise * rng.normal(size=rows) > 0.9, "yes", "no"),
        }
    )


@pytest.mark.parametrize("money", [{}, COSTS], ids=["no costs", "costs"])
@pytest.mark.parametrize(("noises", "expected"), [((1.8, 0.3), "reject"), ((0.2, 1.8), "use"), ((0.7, 0.7), "hold")])
def test_the_model_is_judged_against_todays_rule(noises, expected, money):
    report = evaluate(with_experts(*noises), today="expert", **money)
    assert report.verdict == "better"
    assert (report.decision["advice"], report.decision["against"]) == (expected, "today")
    assert ("Keep today's rule" in " ".join(report.summary)) == (expected != "use")


def test_the_gain_over_today_is_a_paired_difference():
    frame = with_experts(0.2, 1.8).assign(amount=np.random.default_rng(1).uniform(50, 350, 3000))
    report = evaluate(frame, today="expert", top=300, **costs(10, "amount", 0.3))
    listed, picked = frame.score >= report.threshold, frame.expert == "yes"
    each = (listed * 1 - picked) * (frame.actual * frame.amount * 0.3 - 10)
    assert report.decision["gain"] == pytest.approx(each.sum())
    expected = np.array(ttest_1samp(each, 0).confidence_interval()) * len(frame)
    assert report.decision["interval"] == pytest.approx(expected, abs=np.ptp(expected) / 100)


def test_beating_a_rule_that_loses_money_is_not_enough():
    frame = with_experts(60, 60)
    decision = evaluate(frame, today="expert", **costs(40, 200, 0.3)).decision
    assert decision["advice"] != "use"
    assert decision["against"] == "nobody"


def test_an_empty_list_gains_exactly_nothing():
    report = evaluate(predictions(3000, strength=0, seed=1), **costs(20, 200, 0.3))
    assert report.value["best_rows"] == 0
    assert (report.decision["gain"], report.decision["interval"]) == (0, [0, 0])


def test_todays_rule_is_no_group():
    assert evaluate(with_experts(1.8, 0.3), today="expert").segments.empty


def test_todays_rule_is_held_to_the_capacity_too():
    frame = with_experts(0.5, 0.5)
    report = evaluate(frame, today="expert", capacity=100, top=90, **COSTS)
    each = frame.actual * 60 - 10
    expected = each[frame.score >= report.threshold].sum() - 100 * each[frame.expert == "yes"].mean()
    assert report.decision["gain"] == pytest.approx(expected)
    assert "counts only 100 rows of its list" in " ".join(report.summary)


def test_the_headline_gain_leaves_out_what_needs_no_model():
    report = evaluate(predictions(4000, rate=0.3, strength=2.5), **payoff(9, -1))
    decision, value = report.decision, report.value
    assert (decision["advice"], decision["against"]) == ("use", "everybody")
    assert decision["gain"] == pytest.approx(value["estimate"] - value["everybody"])
    assert report.summary[0].endswith("more than acting on everybody.")
    assert fact_box(report._view).header[-1] == "Everybody"


def test_todays_rule_takes_the_random_lists_place_and_sets_the_starting_length():
    frame = with_experts(0.2, 1.8)
    box = fact_box(view_of(frame, today="expert"))
    assert list(box.header) == ["Same effort", "The model's list", "Today's rule"]
    assert [cell.value for cell in box.rows[0][1:]] == [(frame.expert == "yes").sum()] * 2


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), (1, 0), (True, False)])
def test_yes_means_picked_whatever_the_outcome_of_interest(yes, no):
    frame = with_experts(0.5, 0.5)
    picked = frame.expert == "yes"
    frame = frame.assign(actual=np.where(frame.actual, no, yes), expert=np.where(picked, yes, no))
    today = evaluate(frame, positive=no, today="expert").to_dict()["models"][0]["today"]["confusion"]
    assert (today["tp"], today["fp"]) == ((picked & (frame.actual == no)).sum(), (picked & (frame.actual != no)).sum())


@pytest.mark.parametrize(
    ("name", "is_used", "is_offered"),
    [
        ("picked_today", True, False),
        ("Current Rule", True, False),
        ("baseline", False, True),
        ("current_plan", False, True),
        ("called_today", False, True),
        ("smoker", False, False),
    ],
)
def test_a_column_named_like_todays_rule_is_used_or_offered(name, is_used, is_offered):
    frame = with_experts(1.8, 0.3).rename(columns={"expert": name})
    report = evaluate(frame)
    assert (report.decision["against"] == "today") == is_used
    assert ("today_not_used" in {finding.code for finding in report.findings}) == is_offered
    assert evaluate(frame, today="").decision["against"] == "random"


def test_a_cut_off_in_use_gets_a_verdict():
    frame = predictions(4000)
    strict, right = (evaluate(frame, today_threshold=score, **COSTS) for score in (0.8, 1 / 6))
    assert strict.summary[0].endswith("more than today's cut-off.")
    assert (right.decision["advice"], right.decision["against"]) == ("hold", "today")
    assert right.summary[0] == "Don't move today's cut-off yet: no other list is shown to gain more."


def test_the_slider_marks_todays_cut_off_and_the_models_own():
    frame = predictions().assign(predicted=lambda rows: (rows.score >= 0.5) * 1)
    view = view_of(frame, today_threshold=0.3)
    lengths = {name: view.at(position).cells.listed for name, position in view.slider.landmarks.items()}
    assert lengths == {"Today": (frame.score >= 0.3).sum(), "The model's own cut-off": frame.predicted.sum()}
    assert set(view.slider.landmarks.values()) <= set(view.stops)
    assert not view_of(frame.assign(predicted=np.roll(frame.predicted, 1))).slider.landmarks


def test_a_likely_leak_holds_the_model_until_it_is_checked():
    held = evaluate(FILES["perfect"], **COSTS)
    assert (held.decision["advice"], held.decision["reasons"]) == ("hold", ["suspiciously_perfect", "ahead"])
    assert held.summary[0] == "Don't use this model yet: it looks too good to be true."
    assert held.at(leak_checked=True).decision["advice"] == "use"


def test_training_rows_alone_hold_the_model():
    assert evaluate(FILES["good"].assign(split="train")).decision["reasons"] == ["only_training_rows", "ahead"]


def test_a_lucky_model_among_many_is_not_praised():
    rng, actual = np.random.default_rng(3), predictions(500).actual
    scores = {f"score_{number}": rng.random(500) for number in range(20)}
    lucky = actual * 0.1 + scores["score_0"]
    assert evaluate(pd.DataFrame({"actual": actual, "score": lucky})).verdict == "better"
    report = evaluate(pd.DataFrame({"actual": actual, **scores, "score_0": lucky}))
    assert (report.verdict, report.decision["reasons"]) == ("unclear", ["one_of_many"])


def test_a_clearly_better_model_is_named_only_if_it_is_ready():
    frame = FILES["good"].assign(score_weak=predictions(strength=0.7).score)
    report = evaluate(frame, score=["score_weak", "score"])
    assert report.decision["better_model"] == "score"
    assert report.summary[1] == "“score”, also in this file, is clearly better: switch to it."
    useless = pd.DataFrame({"actual": frame.actual, "score": -frame.score, "score_b": FILES["useless"].score})
    report = evaluate(useless)
    assert report.decision["better_model"] is None
    assert report.summary[-1] == "“score_b” ranks rows better than “score”, but neither is ready to use."


def test_a_hold_says_how_many_rows_would_settle_it():
    report = evaluate(predictions(200, strength=0.25, seed=5))
    assert report.decision["reasons"] == ["could_be_luck"]
    needed = int(re.search(r"A test on about ([\d,]+) rows", " ".join(report.summary))[1].replace(",", ""))
    z = norm.isf(report._view.skill.p_value / 2)
    assert norm.cdf(z * np.sqrt(needed / 200) - 1.96) == pytest.approx(0.8, abs=0.03)


def test_the_trial_fits_the_list():
    view = view_of(predictions(20_000), words="sales-leads", **costs(2, 200, 0.5))
    listed, alone = (int(each.replace(",", "")) for each in re.findall(r"\d[\d,]+", trial.plan(view)))
    assert listed == view.tally.listed
    assert alone < listed / 2
    short = view_of(predictions(600), words="sales-leads", **costs(2, 200, 0.05))
    assert "too long to wait" in trial.plan(short)
    assert "trial" not in advice.closing(short)


@pytest.mark.parametrize("rates", [(0.3, 0.15, 0.05), (0.15, 0.3, 0.05), (0.6, 0.5, 0.0)])
def test_the_smallest_control_group_has_enough_power(rates):
    rng, alone = np.random.default_rng(0), smallest_control(*rates, 3000)
    sizes = np.array([[3000 - alone], [alone]])
    seen = rng.binomial(sizes, np.array(rates[:2])[:, None], (2, 20_000)) / sizes
    spread = np.sqrt((seen * (1 - seen) / sizes).sum(axis=0))
    assert 0.78 <= (abs(seen[0] - seen[1]) - 1.96 * spread > rates[2]).mean() <= 0.95


@pytest.mark.parametrize("words", [{"words": "fraud"}, {"words": "credit"}, {"action": "inspect"}, {"cases": "frauds"}])
@pytest.mark.parametrize("money", [{}, COSTS])
def test_no_harm_is_left_alone_for_a_trial(words, money):
    view = view_of(predictions(5000), **words, **money)
    assert "leave a random" not in " ".join([*view.sentences(), *advice.next_steps(view)])
    assert "leave a random" in " ".join(view_of(predictions(5000), words="churn", **money).sentences())


@pytest.mark.parametrize("name", ["today's rule is as good, 400 rows", "useless model, poor rule today"])
def test_a_model_with_no_true_lead_is_seldom_advised(name):
    rates = decisions(MARKETS[name], 25)
    assert rates["use"] <= 0.08
    assert rates["covered"] >= 0.84


@pytest.mark.parametrize(
    ("slide", "original", "options"),
    [
        (
            "recommendation",
            "The model beats chance: act on the top 115 of 600 rows, and you reach 68 of the 115 real cases.",
            {},
        ),
        ("limits", "The model beats chance, and no check raised a warning.", costs(10, 60, 1)),
    ],
)
def test_a_headline_edited_in_release_0_2_still_applies(slide, original, options):
    report = evaluate(FILES["good"], headlines={slide: {"text": "Go ahead.", "original": original}}, **options)
    assert "Go ahead." in report.export(".html").decode().partition("<script")[0]


def test_a_report_decides_on_a_rival_with_few_scores():
    frame = FILES["good"].assign(score_coarse=FILES["good"].score.round(1))
    assert "score_coarse" in evaluate(frame, **COSTS, slides="all").export(".html").decode()
