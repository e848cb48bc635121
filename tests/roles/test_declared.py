"""What holds for every role in the table, including any added later."""

import json

import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.roles import ROLES
from tests.small_files import SCORES, outcomes

FRAME = pd.DataFrame({"actual": outcomes(), "score": SCORES})
NAMING_COLUMNS = [role for role in ROLES.values() if role.names != "value"]
# What is said when each is gone. A trial's settings are meant for the lists that follow it, which have no arms.
SPARE = {"id": ["note"], "date": ["note"], "split": ["note"], "cluster": ["warning"], "treatment": []}


@pytest.mark.parametrize("role", NAMING_COLUMNS, ids=lambda role: role.name)
def test_a_role_given_to_a_missing_column_is_asked_about(role):
    frame = FRAME.assign(query=list("aaaabbbb")) if role.tasks == ("ranking",) else FRAME
    with pytest.raises(InputError, match='No column is called "gone"') as caught:
        evaluate(frame, **{role.name: "gone"}, task=role.tasks[0])
    assert caught.value.setting == role.name


def settings_naming_a_missing_column(role, folder):
    settings = folder / "settings.json"
    settings.write_text(json.dumps({"plainscore_settings": 1, role: "gone"}))
    return settings


@pytest.mark.parametrize("role", [role.name for role in NAMING_COLUMNS if role.name not in SPARE])
def test_settings_are_refused_if_the_column_of_a_role_is_gone(role, tmp_path):
    with pytest.raises(InputError, match="The settings use “gone”"):
        evaluate(FRAME, settings=settings_naming_a_missing_column(role, tmp_path))


@pytest.mark.parametrize(("role", "severities"), SPARE.items())
def test_settings_still_open_without_a_column_that_a_later_file_may_lack(role, severities, tmp_path):
    report = evaluate(FRAME, settings=settings_naming_a_missing_column(role, tmp_path))
    assert report.metrics == evaluate(FRAME).metrics
    said = [each for each in report.findings if each.code == "settings_column_gone" and "“gone”" in each.message]
    assert [each.severity for each in said] == severities
