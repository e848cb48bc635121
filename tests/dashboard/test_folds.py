"""The analyst view gives the folds' mean and spread, for any task."""

import pytest

from evaluation import evaluate
from tests.dashboard.driver import Visit
from tests.files import FILES
from tests.task_files import TASK_FILES


@pytest.mark.parametrize(("frame", "key"), [(FILES["good"][:200], "auc"), (TASK_FILES["amounts"][1], "r2")])
def test_the_folds_are_for_the_analyst(frame, key):
    frame = frame.assign(fold=frame.index % 4)
    visit = Visit(frame).open("trust")
    assert "cross-validation" not in visit.text
    text, spread = visit.set("analyst_view", True).text, evaluate(frame).across_folds.loc[key]
    assert "Across the 4 folds" in text
    assert "It is not a range" in text
    assert f"{spread['mean']:.3f} {spread.sd:.3f}" in text
