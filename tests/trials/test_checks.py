"""A broken trial claims no cause."""

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from tests.trial_files import campaign, counted

SOUND = campaign()
_EVERY_THIRD = np.arange(len(SOUND)) % 3 == 0
BROKEN = {
    "only high scores": (campaign(effect=0, treated=lambda score, age: score > 0.6), {}, "not_random"),
    "mostly the old": (campaign(treated=lambda score, age: age / 100), {}, "not_random"),
    "only those who answered": (
        SOUND.assign(group=SOUND.group.mask((SOUND.group == "treated") & _EVERY_THIRD, "No answer")),
        {},
        "not_random",
    ),
    "another split": (SOUND, {"control_share": "50%"}, "split_differs"),
    "controls lost": (
        SOUND.assign(bought=SOUND.bought.mask((SOUND.group == "control") & _EVERY_THIRD)),
        {},
        "outcomes_missing",
    ),
    "three controls": (counted(treated=(90, 100), control=(0, 3)), {}, "too_few"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_no_cause_is_claimed(name):
    frame, options, doubt = BROKEN[name]
    report = evaluate(frame, action_cost=1, case_value=60, **options)
    arm = report.effect["arms"][0]
    assert (arm["doubt"], arm["verdict"], arm["gain"], arm["extra"]) == (doubt, "unclear", None, None)
    assert report.effect["advice"] == "no_claim"
    assert {"too_few": "small_trial"}.get(doubt, doubt) in [each.code for each in report.findings]
    assert report.summary[0].startswith("This file can't show")


def test_a_sound_trial_passes():
    frame = SOUND.assign(bought=SOUND.bought.mask(_EVERY_THIRD)).drop(columns="score")
    report = evaluate(frame, control_share=0.4)
    assert (report.effect["arms"][0]["doubt"], report.effect["advice"]) == (None, "carry_on")
    assert "It leaves out the 33% of rows whose outcome or score is not known." in report.summary


@pytest.mark.parametrize("effect", [0, 0.1])
def test_where_acting_went_partly_by_the_score_like_scores_are_compared(effect):
    report = evaluate(campaign(8000, effect, lambda score, age: 0.1 + 0.8 * score))
    arm = report.effect["arms"][0]
    assert arm["interval"][0] < effect < arm["interval"][1] < arm["mean"] - report.effect["control"]["mean"]
    assert arm["verdict"] == ("better" if effect else "unclear")
    assert "not_random" in [each.code for each in report.findings]


def test_a_column_that_acting_changed_is_no_imbalance():
    luck = np.random.default_rng(1).random(len(SOUND))
    changed = (luck < np.where(SOUND.group == "treated", 0.5, 0.2)) * 1
    doubt = lambda name, **options: evaluate(SOUND.assign(**{name: changed}), **options).effect["arms"][0]["doubt"]  # noqa: E731
    assert (doubt("visited"), doubt("mood"), doubt("mood", after="mood")) == (None, "not_random", None)
    assert doubt("visited", after=[]) == "not_random"


@pytest.mark.parametrize("outcome", ["bought", "spend"])
def test_a_list_of_the_buyers_alone_is_not_read_as_everybody(outcome):
    record = campaign(effect=0).rename_axis("customer_id").reset_index()
    record["customer_id"] = record.customer_id.map("C{}".format)
    buyers = record[record.bought == 1].assign(spend=record.age * 1.5)[["customer_id", outcome]]
    report = evaluate(record[["customer_id", "group"]], truth=pd.DataFrame(buyers))
    assert report.effect["arms"][0]["doubt"] == "outcomes_missing"
    assert "only the rows with a result have an outcome" in report.summary[0]
    assert not any(sentence.startswith("Of every") for sentence in report.summary)


@pytest.mark.parametrize("share", [0, "100%"])
def test_a_planned_split_has_both_arms(share):
    with pytest.raises(InputError) as refusal:
        evaluate(counted(treated=(5, 20), control=(5, 20)), control_share=share)
    assert refusal.value.setting == "control_share"


@pytest.mark.parametrize("label", [None, "Not listed"])
def test_rows_that_were_not_in_the_draw_are_left_out_and_counted(label):
    is_listed = SOUND.score > 0.5
    report = evaluate(SOUND.assign(group=SOUND.group.where(is_listed, label)))
    (arm,) = report.effect["arms"]
    assert (arm["interval"], arm["doubt"]) == (evaluate(SOUND[is_listed]).effect["arms"][0]["interval"], None)
    assert f"leaves out {(~is_listed).sum():,} in no group" in " ".join(report.summary)
