import numpy as np
import pyarrow as pa
import pytest

from evaluation import evaluate

from ..trial_files import campaign

_SOUND = campaign()
_LOST = (_SOUND.group == "control") & (np.arange(len(_SOUND)) % 3 == 0)
FILES = {
    "no score": _SOUND.drop(columns="score"),
    "partly by score": campaign(treated=lambda score, age: 0.2 + 0.6 * score),
    "outcomes missing": _SOUND.assign(bought=_SOUND.bought.mask(_LOST)),
}


@pytest.mark.parametrize("name", FILES)
def test_an_engine_counts_the_same_trial(any_engine, small_sample, name):
    frame, costs = FILES[name], {"action_cost": 1, "case_value": 60}
    counted, in_memory = (evaluate(**data, **costs) for data in (any_engine(pa.table(frame)), {"data": frame}))
    assert counted.effect["control"] == pytest.approx(in_memory.effect["control"])
    ours, theirs = counted.effect["arms"][0], in_memory.effect["arms"][0]
    for field in ("rows", "mean", "difference", "interval", "verdict", "doubt", "gain"):
        assert ours[field] == pytest.approx(theirs[field]), field
    assert counted.export(".xlsx")
