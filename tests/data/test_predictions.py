import numpy as np
import pytest

from tests.small_files import SCORES, outcomes, read

FILES = {
    "binary": {"actual": outcomes(), "score": SCORES},
    "multiclass": {"actual": list("abcabcab"), "predicted": list("abccbaab")},
    "regression": {"actual": [10 * score for score in SCORES], "predicted": [9 * score for score in SCORES]},
    "ranking": {"relevance": [0, 1, 2, 1] * 2, "score": SCORES, "query": list("aaaabbbb"), "item": list("pqrspqrs")},
}


@pytest.mark.parametrize("task", FILES)
def test_a_row_that_lacks_only_its_outcome_is_pending_with_its_prediction(task):
    columns = {name: list(cells) for name, cells in FILES[task].items()} | {"sample_weight": [1] * 8}
    outcome = next(iter(columns))
    columns[outcome][1] = columns[outcome][6] = columns["sample_weight"][6] = None
    found = read(columns)
    (model,) = found.models
    assert found.task == task
    assert model.pending.positions.tolist() == [1]
    assert model.pending.predicted.tolist() == [read(FILES[task]).models[0].judged.predicted[1]]
    assert np.isnan(model.pending.actual).all()
    assert model.judged.positions.tolist() == [0, 2, 3, 4, 5, 7]


def test_a_row_missing_from_the_second_file_is_pending_but_a_stray_outcome_is_not():
    ids = [f"c{number}" for number in range(8)]
    found = read({"id": ids, "score": SCORES}, {"id": ids[1:], "actual": [*outcomes("yes", "no")[1:-1], "maybe"]})
    (model,) = found.models
    assert [(each.code, each.positions.tolist()) for each in model.left_out] == [
        ("outcome_unmatched", [0]),
        ("outcome_stray", [7]),
    ]
    assert (model.pending.positions.tolist(), found.key) == ([0], ("id",))


def test_a_key_may_have_no_column_or_several():
    assert read(FILES["binary"]).key == ()
    assert read(FILES["ranking"]).key == ("query", "item")
