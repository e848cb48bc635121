"""A later file with outcomes, set against the one that was approved."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from pptx import Presentation
from scipy.stats import binomtest, ttest_ind
from sklearn.metrics import roc_auc_score

from evaluation import evaluate
from evaluation.stats.loss_changes import LossTotals, change_in_loss
from evaluation.stats.losses import Sampling
from evaluation.stats.ranges import wilson
from evaluation.stats.since_approval import directions
from evaluation.tasks.base.what_changed import wording
from tests.dashboard.driver import Visit
from tests.dated_files import COSTS, months, other_task
from tests.files import csv


def month(seed, kept=1, rows=2000, **changes):
    return months((kept,), rows, seed, **changes).drop(columns="scored_on")


def approval(frame, **options):
    entries = json.loads(evaluate(frame, **options).settings())
    return {name: entries[name] for name in ("approved", *options) if name in entries}


MARCH = month(0)
APPROVED = approval(MARCH, **COSTS)


def changed(report):
    assert report.changed == json.loads(json.dumps(report.to_dict()))["models"][0]["changed"]
    return report.changed


def codes(report):
    return {each.code for each in report.findings} & {"recent_decline", "fewer_cases", "scores_moved"}


def test_both_files_are_counted_at_the_approved_rule():
    april = month(1, rows=1500)
    report = evaluate(april, **APPROVED).at(top=40)
    found, cut_off = changed(report), APPROVED["approved"]["rule"]["value"]
    for frame, value, bounds in ((MARCH, "approved", "approved_interval"), (april, "now", "interval")):
        listed = frame.churned[frame.score >= cut_off]
        assert {key: each[value] for key, each in found["figures"].items()} == pytest.approx(
            {
                "hit_rate": listed.mean(),
                "share_found": listed.sum() / frame.churned.sum(),
                "share_listed": len(listed) / len(frame),
                "gain": (listed * 30 - 5).sum() / len(frame) * 1000,
                "base_rate": frame.churned.mean(),
            }
        )
        expected = binomtest(int(listed.sum()), len(listed)).proportion_ci(method="wilson")
        assert found["figures"]["hit_rate"][bounds] == pytest.approx(list(expected))
    assert found["approved_auc"] == round(roc_auc_score(MARCH.churned, MARCH.score), 3)
    assert (found["status"], report.decision["advice"], codes(report)) == ("steady", "use", set())
    assert "No clear change: it does about as well as when it was approved." in report.summary


def test_there_is_nothing_to_compare_on_the_approved_file_or_without_one():
    assert [changed(each) for each in (evaluate(MARCH, **APPROVED), evaluate(MARCH))] == [None, None]
    assert changed(evaluate(month(1), **APPROVED, refit=True)) is None
    assert "gain" not in changed(evaluate(month(1), **APPROVED | {"action_cost": 6}))["figures"]


@pytest.mark.parametrize(
    ("change", "expected", "advice"),
    [
        ({"kept": 0.45}, "recent_decline", "hold"),
        ({"level": -0.9}, "fewer_cases", "use"),
        ({"raised": 1.0}, "scores_moved", "use"),
        ({"level": 0.7}, None, "use"),
    ],
)
def test_the_three_questions_are_kept_apart(change, expected, advice):
    report = evaluate(month(1, **change), **APPROVED)
    assert codes(report) - ({"fewer_cases"} if advice == "hold" else set()) == {expected} - {None}
    assert report.decision["advice"] == advice
    assert (report.decision["reasons"][0] == "recent_decline") == (advice == "hold")
    assert ("acted on" in " ".join(report.summary)) == (expected in ("recent_decline", "fewer_cases"))


def test_a_fall_that_is_too_slight_for_an_alarm_is_still_in_the_headline():
    report = evaluate(month(1, level=-0.6), **APPROVED)
    assert not codes(report)
    assert "when it was approved, but its gain for each 1,000 rows is lower." in " ".join(report.summary)


def test_a_list_of_a_fixed_length_is_valued_whole_whatever_the_size_of_the_file():
    april = month(1, rows=4000)
    report = evaluate(april, **approval(MARCH, **COSTS, capacity=100))
    gains = [(each.nlargest(100, "score").churned * 30 - 5).sum() for each in (MARCH, april)]
    assert [changed(report)["figures"]["gain"][side] for side in ("approved", "now")] == pytest.approx(gains)
    assert "This file is larger" in " ".join(report.summary)


def test_a_small_file_is_not_called_steady():
    report = evaluate(month(1, rows=35), **APPROVED)
    assert changed(report)["status"] == "too_few"
    assert "We cannot tell whether it has got worse" in " ".join(report.summary)


def test_a_small_month_keeps_a_sound_model_in_use_and_seldom_one_that_has_failed():
    sound, failed = ([evaluate(month(seed, kept, 100), **APPROVED) for seed in range(1, 41)] for kept in (1, 0))
    stood = [each for each in sound if each.decision["reasons"] == ["as_approved"]]
    assert len(stood) >= 10
    assert all(each.summary[0].startswith("Use the model") for each in stood)
    assert not any("should gain −" in str(each) for each in stood)
    assert all("as_approved" in {found.code for found in each.findings} for each in stood)
    in_use = [sum(each.decision["advice"] == "use" for each in reports) for reports in (sound, failed)]
    assert in_use[0] >= 34
    assert in_use[1] <= 2, in_use
    # The approval speaks for no other prices, and is not handed on with another rule.
    assert stood[0].at(action_cost=5.5).decision["advice"] == "hold"
    handed_on = json.loads(stood[0].at(top="30%").settings())["approved"]
    assert not any(
        "as_approved" in evaluate(month(seed, 1, 100), **APPROVED | {"approved": handed_on}).decision["reasons"]
        for seed in range(1, 9)
    )


def test_another_way_of_sampling_is_no_change_if_the_base_rate_is_given():
    april = month(1, rows=8000)
    thinned = april[(april.churned == 1) | (april.index % 4 == 0)]
    report = evaluate(thinned, **approval(MARCH, **COSTS, base_rate=MARCH.churned.mean()))
    assert (changed(report)["status"], codes(report)) == ("steady", set())
    assert {each["change"] for each in changed(report)["figures"].values()} == {"unclear"}


def test_periods_are_set_against_the_approval_and_the_two_agree():
    weak = months((0.4, 0.4, 0.4), 1200, seed=3)
    assert set(evaluate(weak, every="month").periods.status) == {"steady"}
    report = evaluate(weak, **APPROVED, every="month")
    assert (set(report.periods.status), changed(report)["status"]) == ({"worse"}, "worse")
    assert report.decision["advice"] != "use"
    was = changed(report)["figures"]["hit_rate"]["approved"]
    assert f"against {was:.0%} when it was approved" in " ".join(report.summary)
    report = evaluate(months((1, 0, 1, 1), 1200, seed=3), **APPROVED, every="month")
    assert (list(report.periods.status == "worse"), changed(report)["status"]) == ([0, 1, 0, 0], "steady")
    assert report.decision["advice"] == "use"


@pytest.mark.parametrize("options", [COSTS, COSTS | {"case_value": "spend", "rank_by": "worth"}])
def test_after_a_decline_only_the_periods_since_are_approved(options):
    def spending(frame):
        return frame.assign(spend=np.random.default_rng(0).uniform(30, 90, len(frame)))

    frame, following = spending(months((1,) * 4, 2000, level=-1)), spending(month(1, level=-1))
    report = evaluate(frame, **options, every="month")
    later = evaluate(following, **options, approved=json.loads(report.settings())["approved"])
    assert (changed(later)["approved_rows"], codes(later)) == (2000, set())
    assert changed(later)["figures"]["hit_rate"]["approved"] == pytest.approx(report.periods.hit_rate[3])
    assert changed(later)["figures"]["gain"]["approved"] == pytest.approx(report.periods.gain[3] / 2)
    low, high = report.next_list(following.drop(columns="churned")).applied["interval"]
    assert low < later.confusion["tp"] < high


@pytest.mark.parametrize("task", ["regression", "multiclass", "ranking"])
def test_other_tasks_are_compared_on_their_loss(task):
    before, later = other_task(task, False), other_task(task, True, seed=1)
    approved, is_june = approval(before), later.date.dt.month == 6
    sound, broken = (evaluate(later[rows].drop(columns="date"), **approved) for rows in (~is_june, is_june))
    assert (changed(sound)["status"], sound.decision["advice"], codes(sound)) == ("steady", "use", set())
    assert (changed(broken)["status"], broken.decision["reasons"][0]) == ("worse", "recent_decline")
    if task != "ranking":
        misses = (
            each.actual != each.predicted if task == "multiclass" else abs(each.actual - each.predicted)
            for each in (before, later[is_june])
        )
        loss = changed(broken)["figures"]["loss"]
        assert [loss["approved"], loss["now"]] == pytest.approx([each.mean() for each in misses], rel=1e-5)
    assert list(evaluate(later, **approved).periods.status) == ["steady"] * 5 + ["worse"]
    june = evaluate(later[~is_june], **approval(later)).changed["figures"]["loss"]["approved"]
    assert june == pytest.approx(changed(broken)["figures"]["loss"]["now"], rel=1e-5)
    review = broken.at(deck="review")
    assert "does worse than when it was approved" in review.export(".html").decode()
    assert "What changed" in load_workbook(io.BytesIO(broken.export(".xlsx"))).sheetnames


def test_a_summary_of_losses_is_tested_as_its_rows_are():
    rng = np.random.default_rng(0)
    one, two = rng.exponential(1, 3000), rng.exponential(1.3, 3000)
    before, now = (LossTotals.by_period(np.zeros(3000, int), None, each, Sampling())[0] for each in (one, two))
    z = change_in_loss(before.summary(1), now).z
    assert z == pytest.approx(change_in_loss(before, now).z)
    assert z == pytest.approx(ttest_ind(two, one).statistic, rel=0.03)


def test_a_figure_has_moved_only_beyond_luck():
    def rate(share):
        return share, wilson(share, 1000)

    pairs = [(rate(0.3), rate(0.33)), (rate(0.3), rate(0.2)), (rate(0.3), rate(0.4)), ((0.3, None), rate(0.9))]
    assert directions(pairs) == ["unclear", "lower", "higher", "unclear"]


def test_the_review_is_a_short_deck_that_draws_only_a_reports_own_lists():
    report = evaluate(month(1, kept=0.45), **APPROVED, deck="review")
    titles = [slide.shapes.title.text for slide in Presentation(io.BytesIO(report.export(".pptx"))).slides]
    assert len(titles) <= 5
    assert "It does worse than when it was approved" in " ".join(titles)
    shared = report._view.for_sharing()
    drawn = shared.changes.picture.lines[-1].x * shared.counts.total
    assert np.isin(drawn.round(6), shared.counts.listed).all()


def test_the_page_appears_with_a_later_file():
    visit = Visit(MARCH)
    visit.space.set(**COSTS | {"changed_share": 0.5})
    visit.space.use_settings(visit.space.settings_file())
    assert "This page needs saved settings" in visit.open("what_changed").text
    visit.open("start").upload(csv(pd.DataFrame(month(1, level=-0.9))), "april.csv")
    assert "The same scores bring fewer real cases than when it was approved" in visit.open("what_changed").text


def test_acting_seldom_excuses_a_model_that_has_gone_random_in_a_small_file():
    reasons = [evaluate(month(seed, 0, 300), **APPROVED).decision["reasons"] for seed in range(1, 31)]
    assert sum("acted_on" in each for each in reasons) <= 4


def test_an_approval_does_not_stand_against_a_rule_that_it_never_met():
    for seed in range(1, 31):
        frame = month(seed, 1, 100).assign(picked=np.random.default_rng(seed + 99).random(100) < 0.3)
        report = evaluate(frame, today="picked", **APPROVED)
        is_beaten = all(each.verdict == "better" for each in report._view.contests if each.against == "today")
        assert is_beaten or report.decision["advice"] != "use", seed


def test_the_page_says_why_a_model_that_has_not_changed_is_turned_down():
    report = evaluate(month(1), **APPROVED | {"action_cost": 40})
    assert (changed(report)["status"], report.decision["advice"]) == ("steady", "reject")
    assert wording.points_and_advice(report._view)[0] == report.summary[0]
