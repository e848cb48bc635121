"""What holds for every role in the table, including any added later."""

import json

import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.roles import ROLES
from tests.small_files import SCORES, outcomes

FRAME = pd.DataFrame({"actual": outcomes(), "score": SCORES})
NAMING_COLUMNS = [role for role in ROLES.values() if role.names != "value"]


@pytest.mark.parametrize("role", NAMING_COLUMNS, ids=lambda role: role.name)
def test_a_role_given_to_a_missing_column_is_asked_about(role):
    frame = FRAME.assign(query=list("aaaabbbb")) if role.tasks == ("ranking",) else FRAME
    with pytest.raises(InputError, match='No column is called "gone"') as caught:
        evaluate(frame, **{role.name: "gone"}, task=role.tasks[0])
    assert caught.value.setting == role.name


@pytest.mark.parametrize("role", NAMING_COLUMNS, ids=lambda role: role.name)
def test_settings_are_refused_if_the_column_of_a_role_is_gone(role, tmp_path):
    settings = tmp_path / "settings.json"
    settings.write_text(json.dumps({"plainscore_settings": 1, role.name: "gone"}))
    with pytest.raises(InputError, match="The settings use “gone”"):
        evaluate(FRAME, settings=settings)
