"""The approved rule: what is stored, and that it gives the same list on any later file."""

import json

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.cli import main
from evaluation.options import saved
from evaluation.options.approval import approval_in
from tests.dashboard.driver import Visit
from tests.files import csv
from tests.task_files import TASK_FILES

COSTS = {"action_cost": 5, "case_value": 60, "changed_share": 0.5}
BY_WORTH = {**COSTS, "case_value": "spend", "rank_by": "worth"}


def month(seed, rows=1200, lift=0.0):
    rng = np.random.default_rng(seed)
    scores = 1 / (1 + np.exp(1.8 - lift - 1.3 * rng.normal(size=rows)))
    spend = rng.uniform(10, 150, rows).round(2)
    return pd.DataFrame({"score": scores, "churned": 1 * (rng.random(rows) < scores), "spend": spend})


MARCH, APRIL = month(0), month(1, 900)


def approval_of(report):
    return approval_in(saved.load(report.settings()))


def stored(report):
    return json.loads(report.settings())


def listed(report):
    return report.confusion["tp"] + report.confusion["fp"]


def codes(report):
    return {each.code for each in report.findings}


@pytest.fixture
def reopened(tmp_path):
    def reopen(report, frame, **options):
        (tmp_path / "settings.json").write_bytes(report.settings())
        return evaluate(frame, settings=tmp_path / "settings.json", **options)

    return reopen


@pytest.mark.parametrize(
    "options",
    [
        COSTS,
        {},
        {"top": 250},
        {"top": "7%"},
        {"find": 0.8},
        {"purity": 0.5},
        {"threshold": 0.3},
        {**COSTS, "capacity": 900},
    ],
)
def test_the_list_on_screen_is_stored_as_a_score_that_is_never_fitted_again(reopened, options):
    report = evaluate(MARCH, **options)
    approval, later = approval_of(report), reopened(report, APRIL)
    assert approval.rule.kind == "score"
    assert not {"top", "find", "purity", "threshold"} & json.loads(report.settings()).keys()
    assert (MARCH.score >= approval.rule.value).sum() == listed(report)
    assert (later.threshold, listed(later)) == (approval.rule.value, (APRIL.score >= approval.rule.value).sum())
    same = reopened(report, MARCH)
    assert (same.summary, same.decision, same.threshold) == (report.summary, report.decision, report.threshold)


@pytest.mark.parametrize(
    ("options", "length"), [({"capacity": 100}, 100), ({"budget": 400}, 80), ({"capacity": 900, "top": 70}, 70)]
)
def test_a_limit_makes_it_a_length(reopened, options, length):
    report = evaluate(MARCH, **COSTS, **options)
    assert f"a length: act on the top {length} " in report.what_is_saved
    assert listed(reopened(report, month(2, lift=1))) == length
    assert listed(reopened(report, APRIL, capacity=50)) == 50


def test_the_gain_is_that_of_the_fixed_list(reopened):
    report = evaluate(MARCH, **COSTS)
    later = reopened(report, APRIL)
    gains = (APRIL.score >= approval_of(report).rule.value) * (APRIL.churned * 30 - 5)
    without = max((APRIL.churned * 30 - 5).sum(), 0)
    assert later.decision["gain"] == pytest.approx(gains.sum() - without)
    assert reopened(report, APRIL, action_cost=9).threshold == later.threshold
    assert reopened(report, APRIL, refit=True).decision == evaluate(APRIL, **COSTS).decision


def test_a_score_that_lists_too_many_is_advised_only_as_far_as_the_limit(reopened):
    later = reopened(evaluate(MARCH, **COSTS, capacity=700), month(2, lift=1.5))
    assert listed(later) > 700
    assert "top 700 of" in later.summary[0]


def test_a_rule_that_lists_nobody_says_so_and_what_to_do(reopened):
    later = reopened(evaluate(MARCH, **COSTS, threshold=0.6), APRIL.assign(score=APRIL.score / 2))
    assert later.decision["advice"] != "use"
    assert "rule_lists_nobody" in later.decision["reasons"]
    assert "set the approval aside" in " ".join(later.summary)


def test_the_totals_are_the_files_own_with_an_edge_at_the_cut_off():
    frame = MARCH.assign(w=np.random.default_rng(0).uniform(1, 3, len(MARCH)))
    report = evaluate(frame, **COSTS | {"case_value": "spend"}, weight="w", base_rate=0.1, volume=5000)
    approval = approval_of(report)
    bands = approval.bands
    assert bands.edges[bands.listed - 1] == approval.rule.value
    assert not np.isin(bands.edges, frame.score).any()
    frame = frame.assign(band=(frame.score.to_numpy()[:, None] < bands.edges).sum(axis=1), amount=frame.w * frame.spend)
    frame["square"] = frame.w**2
    cases = frame.astype({"band": "category"})[frame.churned == 1].groupby("band", observed=False)
    assert [band.rows for band in bands.bands] == frame.groupby("band").size().tolist()
    assert bands.totals.weight[0] == pytest.approx(cases.w.sum())
    assert bands.totals.squares[0] == pytest.approx(cases.square.sum())
    assert bands.sums_of("spend")[0] == pytest.approx(cases.amount.sum())
    assert bands.totals.weight.sum(axis=1) * approval.factors == pytest.approx([500, 4500])
    assert not cases.size().between(1, 4).any()


def test_repeated_rows_count_once_and_counted_lines_count_in_full():
    once = approval_of(evaluate(MARCH.head(400), top="30%")).bands.totals
    thrice = pd.concat([MARCH.head(400).assign(customer=range(400))] * 3)
    clustered = approval_of(evaluate(thrice, cluster="customer", top="30%")).bands.totals
    assert clustered.effective_rows == pytest.approx(once.effective_rows, rel=0.25)
    assert approval_of(evaluate(MARCH.head(400).assign(n=3), count="n")).bands.totals.effective_rows == 1200


def test_no_total_comes_down_to_a_row():
    short = approval_of(evaluate(MARCH, top=2))
    assert (short.bands.listed, (MARCH.score >= short.rule.value).sum()) == (None, 2)
    assert min(band.rows for band in short.bands.bands) >= 20
    assert approval_of(evaluate(MARCH.head(12))).bands is None
    huge = MARCH.assign(spend=MARCH.spend.mask(MARCH.index == MARCH.churned.idxmax(), 1e7))
    assert approval_of(evaluate(huge, **COSTS | {"case_value": "spend"})).bands.summed == ()
    report = evaluate(MARCH, top=123)
    ends = report._view.counts.positions_of(approval_of(report).bands.edges)
    assert np.isin(ends, report._view.for_sharing().card.marks).all()


def test_lower_scores_and_labels_keep_their_rules(reopened):
    points = evaluate(MARCH.assign(score=700 - 300 * MARCH.score), lower_is_likelier=True, **COSTS)
    later = reopened(points, new := APRIL.assign(score=700 - 300 * APRIL.score))
    assert listed(later) == (new.score <= approval_of(points).rule.value).sum() > 0
    assert "or less" in points.what_is_saved
    labels = [each[["churned"]].assign(predicted=1 * (each.score > 0.3)) for each in (MARCH, APRIL)]
    assert listed(reopened(evaluate(labels[0], **COSTS), labels[1])) == labels[1].predicted.sum()


def test_expected_worth_is_corrected_as_it_was_whatever_the_new_base_rate(reopened):
    report, new = evaluate(MARCH, **BY_WORTH, trained_rate=0.4), month(2, lift=1)
    odds = MARCH.churned.mean() / (1 - MARCH.churned.mean()) * 0.6 / 0.4
    chance = new.score * odds / (new.score * odds + 1 - new.score)
    approval = approval_of(report)
    assert listed(reopened(report, new)) == (chance * new.spend >= approval.rule.value).sum()
    assert approval.by_score.bands[0].rows == (MARCH.score >= approval.by_score.edges[0]).sum()
    assert reopened(report, MARCH).summary == report.summary


@pytest.mark.parametrize(
    "change",
    [{"model": "score_b"}, {"lower_is_likelier": True}, {"positive": "0"}, BY_WORTH],
    ids=lambda each: [*each][-1],
)
def test_a_rule_is_not_applied_to_another_order_and_that_is_said(reopened, change):
    report, new = evaluate(MARCH.assign(score_b=MARCH.score**2), threshold=0.41), APRIL.assign(score_b=APRIL.score**2)
    assert "approval_not_applied" not in codes(reopened(report, new))
    later = reopened(report, new, **change)
    assert "approval_not_applied" in codes(later)
    assert later.threshold != 0.41


def test_scores_on_another_scale_are_refused(reopened):
    with pytest.raises(InputError, match="ran from 0 to 1"):
        reopened(evaluate(MARCH), APRIL.assign(score=APRIL.score * 100))


@pytest.mark.parametrize("options", [COSTS, {**COSTS, "capacity": 100}])
def test_saving_again_keeps_the_approval_until_the_rule_is_changed(reopened, options):
    report = evaluate(MARCH, **options)
    later = reopened(report, APRIL)
    assert stored(later) == stored(later.at(top=listed(later))) == stored(report)
    assert "keep the approved rule" in later.what_is_saved
    for changed in (later.at(top=60), later.at(refit=True)):
        assert (approval_of(changed).rows, b"refit" in changed.settings()) == (len(APRIL), False)
        assert listed(reopened(changed, APRIL)) == listed(changed)
    assert "That is not the approved rule" in " ".join(later.at(top=60).summary)


def test_the_decision_is_stored_and_the_command_line_says_what_was(tmp_path, capsys):
    (tmp_path / "in.csv").write_bytes(csv(MARCH.assign(score=MARCH.score[::-1].to_numpy())))
    main(["report", str(tmp_path / "in.csv"), "--threshold", "0.3", "--save-settings", str(tmp_path / "s.json")])
    said = capsys.readouterr().out.splitlines()[-1]
    assert "a score: act on every row with 0.3 or more" in said
    assert "not to use the model yet" in said
    assert approval_in(saved.load((tmp_path / "s.json").read_bytes())).advice == "hold"
    assert not approval_of(evaluate(MARCH, **COSTS, top="100%")).is_advised


def test_the_confidence_for_review_is_kept(reopened):
    frame, costs = TASK_FILES["classes"][1], {"mistake_cost": 10, "review_cost": 2}
    report = evaluate(frame.iloc[::2], **costs)
    later, rule = reopened(report, frame.iloc[1::2]), approval_of(report).rule
    assert later.threshold == rule.value != evaluate(frame.iloc[1::2], **costs).threshold
    value = later.to_dict()["models"][0]["value"]
    without = min(value["no_model"], 2 * len(frame.iloc[1::2]))
    assert later.decision["gain"] == pytest.approx(without - value["cost"])
    assert stored(later) == stored(report)


def test_the_dashboard_says_which_rule_and_can_choose_again():
    visit = Visit(MARCH)
    visit.space.set(**COSTS)
    visit.space.ask("stop", 250)
    assert "store the rule, which is a score" in visit.open("present").text
    visit.space.use_settings(settings := visit.space.settings_file())
    assert visit.space.view.tally.listed == 250
    visit.space.ask("suggested")
    assert visit.space.view.tally.listed == listed(evaluate(MARCH, **COSTS))
    visit.open("start").upload(csv(APRIL), "april.csv")
    assert visit.space.view.slider.suggested == "Approved"
    assert json.loads(visit.space.settings_file()) == json.loads(settings)
    visit.open("present").set("refit", True)
    assert visit.space.view.tally.listed == listed(evaluate(APRIL, **COSTS))


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: entry["rule"].update(kind="share"),
        lambda entry: entry["bands"]["bands"][1].update(cases=10**6),
        lambda entry: entry["bands"]["bands"][1].update(edge=5),
        lambda entry: entry["bands"].update(bands=[]),
        lambda entry: entry.update(factors=[0, 1]),
    ],
)
def test_a_damaged_approval_is_refused(damage):
    entry = json.loads(evaluate(MARCH.head(300)).settings())["approved"]
    damage(entry)
    with pytest.raises(InputError, match="approved rule cannot be read"):
        evaluate(APRIL, approved=entry)
