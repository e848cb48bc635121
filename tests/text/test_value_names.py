"""A display name for a value that its column lacks."""

import numpy as np
import pytest

from evaluation import InputError, evaluate
from tests.files import FILES
from tests.trial_files import campaign

ROWS = np.arange(300)
FRAME = FILES["good"][:300].assign(area=np.where(ROWS % 3, "north", "south"), age=ROWS % 60 + 18, note=ROWS % 40)


@pytest.mark.parametrize(("column", "value"), [("area", "nroth"), ("age", "up to 99"), ("actual", "yes")])
def test_a_mistyped_value_is_refused_with_those_there_are(column, value):
    names = {column: {value: "A name"}}
    for call in (lambda: evaluate(FRAME, value_names=names), lambda: evaluate(FRAME).at(value_names=names)):
        with pytest.raises(InputError, match=f'no value or band called "{value}"') as refusal:
            call()
        assert refusal.value.setting == "value_names"
    assert column != "area" or refusal.value.choices == ("north", "south")


def test_every_group_that_a_report_shows_can_be_named():
    report = evaluate(FRAME)
    names = {"area": {" NORTH": "x"}, "actual": {"1": "x"}}
    for groups in (report.segments, report.gaps):
        for column, group in zip(groups.column, groups.group, strict=True):
            names.setdefault(column, {})[group] = "x"
    assert {"25 to 34", "up to 32"} <= names["age"].keys()
    assert report.at(value_names=names).metrics == report.metrics


def test_a_trial_with_no_score_is_checked_too():
    frame = campaign(300).drop(columns="score")
    report = evaluate(frame)
    column, control = report._view.predictions.arms.column, report.effect["control"]["name"]
    assert report.at(value_names={column: {control: "Left alone"}}).effect
    with pytest.raises(InputError, match="no value or band"):
        report.at(value_names={column: {"contrl": "Left alone"}})


def test_saved_names_may_be_for_another_file(tmp_path):
    (path := tmp_path / "a.json").write_bytes(evaluate(FRAME, value_names={"area": {"south": "The coast"}}).settings())
    assert evaluate(FRAME.assign(area="north"), settings=path).at(top=20).confusion
