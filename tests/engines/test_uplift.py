import numpy as np
import pyarrow as pa
import pytest

from evaluation import evaluate
from tests.uplift.trials import COSTS, trial

_TRIAL = trial(rows=3000, seed=1).round({"score": 3})
FILES = {
    "beside today's rule": _TRIAL.assign(picked_today=_TRIAL["score"] < 0.3),
    "scores of uplift": _TRIAL.drop(columns="score").assign(
        uplift_good=_TRIAL["score"] - 0.7, uplift_poor=np.random.default_rng(1).normal(size=3000).round(2)
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_an_engine_values_the_same_lists(any_engine, small_sample, name):
    frame = FILES[name]
    counted, in_memory = (evaluate(**data, **COSTS) for data in (any_engine(pa.table(frame)), {"data": frame}))
    assert in_memory.decision["advice"] == "use"
    for field in ("advice", "against", "gain", "interval"):
        assert counted.decision[field] == pytest.approx(in_memory.decision[field]), field
    for ours, theirs in zip(counted.effect["arms"][0]["scores"], in_memory.effect["arms"][0]["scores"], strict=True):
        assert ours["interval"] == pytest.approx(theirs["interval"])
    gains = ([each["gain"] for each in report.effect["list"]["curve"]] for report in (counted, in_memory))
    assert next(gains) == pytest.approx(next(gains))
    assert counted.export(".xlsx")
