"""The file that comes back from a list that was worked: only the list, or with outcomes that acting changed."""

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from tests.tasks.test_next_list import COSTS, codes, month

OLD, LATER = month(1, 4000), month(2, 4000)
LOTS = np.random.default_rng(3).random((2, 4000))
DAYS = pd.Timestamp("2026-01-01") + pd.to_timedelta(np.arange(4000) % 90, "D")


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    paths = {name: tmp_path_factory.mktemp(name) / "settings.json" for name in ("costs", "none")}
    paths["costs"].write_bytes(evaluate(OLD, **COSTS).settings())
    paths["none"].write_bytes(evaluate(OLD).settings())
    return paths


@pytest.fixture(scope="module")
def is_listed(settings):
    return LATER.score >= evaluate(LATER.drop(columns="churned"), settings=settings["costs"]).applied["threshold"]


def kept(is_called, share):
    """The model is as good as ever, and a call keeps that share of those who would have left."""
    return LATER.assign(churned=LATER.churned * ~(is_called & (LOTS[0] < share)))


def text(report):
    return " ".join(report.summary)


@pytest.mark.parametrize("dates", [{}, {"scored_on": DAYS}])
@pytest.mark.parametrize("money", ["costs", "none"])
def test_outcomes_filled_in_on_the_list_are_set_against_the_approved_list(settings, money, dates):
    listed = evaluate(LATER.drop(columns="churned"), settings=settings[money]).action_list()
    filled = listed.merge(LATER.assign(**dates).drop(columns="score"))
    report = evaluate(filled, settings=settings[money])
    assert (report.decision["advice"], report.changed["status"]) == ("use", "steady")
    assert not report.changed["scores_moved"]
    assert set(report.changed["figures"]) == {"hit_rate", *["gain"] * (money == "costs")}
    assert "list_only" in codes(report)
    assert "misses 0" not in text(report)
    assert " on the list" in report.summary[0]
    assert report.changed["approved_rows"] < len(OLD) / 2
    if money == "costs":
        gain = 30 * filled.churned.sum() - 5 * len(filled)
        assert report.changed["figures"]["gain"]["now"] == pytest.approx(1000 * gain / len(filled))
        assert report.changed["figures"]["gain"]["change"] == "unclear"


@pytest.mark.parametrize("scale", [{"volume": 40_000, "period": "month"}, {"base_rate": 0.1}])
def test_a_list_is_not_scaled_as_if_it_were_everybody(tmp_path, scale):
    approved = evaluate(OLD, **COSTS, **scale)
    (path := tmp_path / "settings.json").write_bytes(approved.settings())
    filled = LATER[LATER.score >= approved.threshold]
    report = evaluate(filled, settings=path)
    assert report.metrics["precision"] == pytest.approx(filled.churned.mean())
    assert report.decision["gain"] == pytest.approx(30 * filled.churned.sum() - 5 * len(filled))


@pytest.mark.parametrize("money", ["costs", "none"])
def test_a_list_that_is_no_better_than_a_random_pick_is_not_advised(settings, money):
    listed = evaluate(LATER.drop(columns="churned"), settings=settings[money]).action_list()
    filled = listed.assign(churned=(LOTS[0, : len(listed)] < OLD.churned.mean() - 0.01).astype(int))
    assert evaluate(filled, settings=settings[money]).decision["advice"] != "use"


@pytest.mark.parametrize("dates", [{}, {"scored_on": DAYS}])
@pytest.mark.parametrize("share", [0.4, 0.8])
def test_a_campaign_that_works_is_not_taken_for_a_model_that_failed(settings, is_listed, share, dates):
    report = evaluate(kept(is_listed, share).assign(**dates), settings=settings["costs"])
    assert report.changed["acting"] == "may_explain"
    assert report.decision["advice"] == ("use" if share == 0.4 else "hold")
    assert codes(report) & {"acted_on", "recent_decline", "fewer_cases"} == {"acted_on"}
    assert not any(unknown in text(report) for unknown in ("would not pay", "are false alarms", "like these, expect"))
    assert ("can't say what the list is worth" in text(report)) == (share == 0.8)
    assert share == 0.4 or "random list" not in text(report)
    assert ("Don't drop this model yet" in text(report)) == (share == 0.8)
    assert report.next_list(month(4).drop(columns="churned")).applied["advice"] == "use"


def test_a_model_that_fails_is_not_excused(settings, is_listed):
    failed = kept(is_listed, 0).assign(score=LATER.score.sample(frac=1, random_state=0).to_numpy())
    halved = kept(is_listed | True, 0.5)
    assert [evaluate(each, settings=settings["costs"]).changed["acting"] for each in (failed, halved)] == [None] * 2
    assert "recent_decline" in codes(evaluate(failed, settings=settings["costs"]))
    frauds = evaluate(kept(is_listed, 0.8), settings=settings["costs"], words="fraud")
    assert "recent_decline" in codes(frauds)


@pytest.mark.parametrize("whole", [True, False])
def test_a_control_group_tells_the_two_apart(settings, is_listed, whole):
    group = pd.Series(np.where(LOTS[1] < 0.25, "control", "treated")).where(is_listed)
    frame = kept(group == "treated", 0.7).assign(group=group)
    report = evaluate(frame if whole else frame[is_listed], settings=settings["costs"], deck="review")
    assert (report.changed["acting"], report.changed["status"]) == ("explains", "steady")
    assert report.decision["advice"] == "use"
    assert report.export(".pptx")
