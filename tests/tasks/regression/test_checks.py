"""Doing what a sentence says must have the effect that it promises."""

import re

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate


@pytest.mark.parametrize("shift", [-60, 60])
def test_following_the_correction_removes_the_lean(shift):
    rng = np.random.default_rng(0)
    actual = rng.normal(500, 200, 400)
    predicted = actual + shift + rng.normal(0, 20, 400)
    findings = evaluate(pd.DataFrame({"actual": actual, "predicted": predicted})).to_dict()["findings"]
    (message,) = [each["message"] for each in findings if each["code"] == "biased"]
    side, size, verb = re.search(r"run (high|low), by (\d+) on average\. (Adding|Subtracting)", message).groups()
    assert side == ("high" if shift > 0 else "low")
    assert np.mean(predicted + int(size) * (1 if verb == "Adding" else -1) - actual) == pytest.approx(0, abs=1)
