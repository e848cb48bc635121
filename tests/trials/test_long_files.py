import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.tables import limits


@pytest.mark.parametrize("went_by", ["lots", "score", "age"])
def test_a_long_trial_is_checked_as_a_short_one_is(monkeypatch, went_by):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"score": rng.random(4000), "age": rng.integers(18, 80, 4000)})
    lean = {"lots": 0.5, "score": frame.score, "age": frame.age / 80}[went_by]
    is_treated = rng.random(4000) < 0.2 + 0.6 * lean
    frame["group"] = np.where(is_treated, "treated", "control")
    frame["actual"] = rng.random(4000) < 0.5 * frame.score + 0.1 * is_treated
    short = evaluate(frame)
    monkeypatch.setattr(limits, "MOST_ROWS_READ_WHOLE", 0)
    long = evaluate(frame)
    assert long.to_dict()["effect"] == short.to_dict()["effect"]
    assert ("not_random" in {each.code for each in long.findings}) == (went_by != "lots")
