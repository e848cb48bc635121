"""Which rows each model is judged on."""

import pandas as pd
import pytest

from evaluation.data import left_out_rows, training_mask
from evaluation.roles import Roles
from tests.small_files import CASES, OTHER, SCORES, codes, figures, outcomes, read, refusal, table_of

BASE = {"actual": outcomes(), "score": SCORES}


def test_unusable_rows_are_left_out_once_each_with_their_lines():
    predictions = read("actual,score\n1,0.9\n,\n1,\n,0.4\n0,inf\n0,oops\n0,0.1\n1,0.3\n,oops\n0,0.2\n")
    assert figures(predictions) == ([True, False, True, False], [0.9, 0.1, 0.3, 0.2])
    assert left_out_rows(predictions, predictions.models[0]).values.tolist() == [
        [4, "the score is blank", "1", ""],
        [5, "the outcome is blank", "", "0.4"],
        [6, "the score is infinite", "0", "inf"],
        [7, "the score is not a number", "0", "oops"],
        [10, "the outcome is blank", "", "oops"],
    ]


def test_the_list_of_left_out_rows_keeps_columns_with_its_own_names():
    predictions = read(BASE | {"line": "a", "reason": "b"})
    assert left_out_rows(predictions, predictions.models[0]).shape == (0, 6)


def test_each_model_has_its_own_rows():
    first, second = read(BASE | {"score_b": [None, *OTHER[1:]]}).models
    assert (first.pair_keys.tolist(), second.pair_keys.tolist()) == (list(range(8)), list(range(1, 8)))


def test_no_usable_row_is_refused():
    assert "the score is blank" in str(refusal(read, "actual,score\n1,\n0,\n,0.3\n,0.4\n"))


def test_scores_to_100_stay_unless_some_have_a_percent_sign():
    assert figures(read("actual,score\n1,90\n0,20\n"))[1] == [90, 20]
    assert "line 2" in str(refusal(read, "actual,score\n1,90\n0,20%\n"))


def test_weights():
    weights = [2, 0, None, 1, 1, 1, 1, 3]
    (model,) = read(BASE | {"sample_weight": weights}).models
    assert model.judged.weights.tolist() == [2, 0, 1, 1, 1, 1, 3]
    assert model.left_out[0].positions.tolist() == [2]
    assert read(BASE | {"sample_weight": weights}, weight="").models[0].judged.weights is None
    assert "line 3" in str(refusal(read, BASE | {"w": [1, -1, *[1] * 6]}, weight="w"))


def test_a_column_called_weight_is_only_pointed_out():
    predictions = read(BASE | {"weight": range(60, 68)})
    assert predictions.models[0].judged.weights is None
    assert codes(predictions) == ["weight_not_used"]


@pytest.mark.parametrize(
    ("name", "training", "unseen"),
    [("split", "train", "test"), ("part", "Training", "Holdout"), ("is_test", 0, 1), ("_PartInd_", 1, 0)],
)
def test_training_rows_are_set_apart(name, training, unseen):
    columns = BASE | {name: [training] * 3 + [unseen] * 5}
    (model,) = read(columns).models
    assert (model.training.scores.tolist(), model.judged.scores.tolist()) == (SCORES[:3], SCORES[3:])
    assert model.left_out == ()
    assert training_mask(table_of(columns), Roles()).tolist() == [True] * 3 + [False] * 5
    assert figures(read(columns, split="")) == (CASES, SCORES)


@pytest.mark.parametrize("feature", [{"travel": ["train", "bus"] * 4}, {"role": ["training", "sales"] * 4}])
def test_a_feature_that_mentions_trains_is_no_split(feature):
    assert training_mask(table_of(BASE | feature), Roles()) is None


def test_only_training_rows_are_judged_with_a_problem():
    assert codes(read(BASE | {"split": "train"})) == ["only_training_rows"]


def test_a_chosen_split_must_say_which_rows_trained():
    assert refusal(read, BASE | {"fold": [1, 2] * 4}, split="fold").setting == "split"


def stacked(**columns):
    first, second = pd.DataFrame(BASE | columns), pd.DataFrame(BASE | columns | {"score": OTHER})
    return first.assign(model="zeta"), second.assign(model="alpha")


def test_stacked_models_are_paired_by_id():
    first, second = stacked(id=range(10, 18))
    zeta, alpha = read(pd.concat([first, second[::-1]])).models
    assert (zeta.name, alpha.name) == ("zeta", "alpha")
    assert alpha.judged.scores.tolist() == OTHER[::-1]
    assert alpha.pair_keys.tolist() == zeta.pair_keys.tolist()[::-1]


def test_without_ids_they_are_paired_only_if_their_outcomes_line_up():
    first, second = stacked()
    assert [model.pair_keys.tolist() for model in read(pd.concat([first, second])).models] == [list(range(8))] * 2
    assert [model.pair_keys for model in read(pd.concat([first, second[::-1]])).models] == [None, None]


def test_models_of_car_are_not_stacked_models():
    predictions = read(BASE | {"model": ["Golf"] * 5 + ["Polo"] * 3})
    assert figures(predictions) == (CASES, SCORES)
    assert codes(predictions) == ["model_column_not_used"]


def test_a_split_that_cannot_be_understood_is_pointed_out():
    assert codes(read(BASE | {"split": ["build", "test"] * 4})) == ["split_not_used"]
