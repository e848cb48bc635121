"""Which files hold a trial, and which arm is the control."""

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from tests.trial_files import campaign

FRAME = campaign(600)


def labelled(column, treated, control, scores=("score",)):
    return FRAME[[*scores, "bought"]].assign(**{column: np.where(FRAME.group == "treated", treated, control)})


@pytest.mark.parametrize("scores", [(), ("score",)])
@pytest.mark.parametrize(
    ("column", "treated", "control"),
    [
        ("group", "treated", "control"),
        ("cell", "Called", "Holdout"),
        ("segment", "Mens E-Mail", "No E-Mail"),
        ("treatment", 1, 0),
        ("is_control", "no", "yes"),
    ],
)
def test_the_control_is_recognised(column, treated, control, scores):
    found = evaluate(labelled(column, treated, control, scores)).effect["control"]
    alone = FRAME.bought[FRAME.group == "control"]
    assert found == {"name": str(control), "rows": len(alone), "mean": pytest.approx(alone.mean())}


@pytest.mark.parametrize(
    ("column", "one", "other"), [("split", "train", "holdout"), ("study", "case", "control"), ("holdout", 0, 1)]
)
def test_look_alikes_are_no_trial(column, one, other):
    assert evaluate(labelled(column, one, other)).effect is None


def test_a_trial_can_be_turned_off():
    report = evaluate(FRAME, treatment="")
    assert report.effect is None
    with pytest.raises(InputError, match="who was acted on"):
        evaluate(FRAME, treatment="", deck="trial")


def test_it_asks_which_is_the_control():
    frame = labelled("variant", "B", "A", ())
    for options in ({}, {"treatment": "variant"}, {"treatment": "variant", "control": "C"}):
        with pytest.raises(InputError) as question:
            evaluate(frame, **options)
        assert (question.value.setting, list(question.value.choices)) == ("control", ["A", "B"])
    one, other = (evaluate(frame, control=name).effect["arms"][0]["difference"] for name in "AB")
    assert one == -other > 0
    assert "may_be_trial" in [each.code for each in evaluate(labelled("variant", "B", "A")).findings]


@pytest.mark.parametrize("outcome", ["bought", "spend"])
def test_a_lists_record_and_its_outcomes_need_no_options(outcome):
    whole = FRAME.assign(customer_id=[f"C{n}" for n in FRAME.index], spend=FRAME.bought * FRAME.age * 1.5)
    record = whole.sort_values("score", ascending=False).head(400).assign(rank=range(1, 401))
    report = evaluate(record[["rank", "customer_id", "score", "group"]], truth=whole[["customer_id", outcome]])
    means = record.groupby("group")[outcome].mean()
    assert report.effect["arms"][0]["difference"] == pytest.approx(means.treated - means.control)
    assert report.effect["arms"][0]["doubt"] is None
    assert "unmatched_rows" not in [each.code for each in report.findings]
    assert bool(report.models) == (outcome == "bought")  # a chance of buying is no forecast of the amount


def test_a_forecast_of_the_amount_is_judged_too():
    spend = FRAME.age + np.random.default_rng(0).normal(0, 5, len(FRAME))
    report = evaluate(pd.DataFrame({"group": FRAME.group, "predicted_spend": FRAME.age, "spend": spend}))
    assert (report.task, report.verdict, report.effect["arms"][0]["verdict"]) == ("regression", "better", "unclear")


def test_saved_settings_read_the_next_trial(tmp_path):
    frame = labelled("variant", "B", "A", ())
    report = evaluate(frame, control="A", aim="lower", control_share=0.4, action_cost=1, case_value=50)
    (settings := tmp_path / "settings.json").write_bytes(report.settings())
    assert evaluate(frame, settings=settings).effect == report.effect
