"""An engine takes a vector's order from the same evidence as memory does."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.engines.tables import same_as_memory

CHANCE = np.random.default_rng(0).random(300).round(4)
HAPPENED = np.random.default_rng(1).random(300) < CHANCE


@pytest.mark.parametrize(
    "order",
    [{"labels": [["paid off", "default"]] * 300}, {"predicted": np.where(CHANCE > 0.5, "paid off", "default")}],
    ids=["listed", "by the labels"],
)
def test_the_first_number_can_be_the_later_class(duckdb, order):
    columns = {"actual": np.where(HAPPENED, "paid off", "default"), "probabilities": [[p, 1 - p] for p in CHANCE]}
    report = same_as_memory(duckdb, columns | order, positive="paid off", segment=[])
    assert report.metrics["auc"] == pytest.approx(roc_auc_score(HAPPENED, CHANCE))
