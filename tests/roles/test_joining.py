import pandas as pd
import pytest

from evaluation.engines import predictions_in
from tests.small_files import CASES, SCORES, codes, figures, outcomes, predicted, read, refusal, table_of

IDS = [f"{number:03}" for number in range(5, 13)]
SCORED = {"id": IDS, "score": SCORES}


def backwards(**columns):
    return {name: list(values)[::-1] for name, values in columns.items()}


@pytest.mark.parametrize("key", ["id", "ID", "customer_id"])
def test_outcomes_are_joined_by_id(key):
    predictions = read(SCORED, backwards(**{key: IDS, "actual": outcomes()}))
    assert figures(predictions) == (CASES, SCORES)
    assert predictions.findings == ()


def test_any_shared_column_of_unique_text_is_a_key():
    emails = [f"{letter}@example.com" for letter in "abcdefgh"]
    assert figures(read({"email": emails, "score": SCORES}, backwards(email=emails, y=outcomes()))) == (CASES, SCORES)


def test_unmatched_rows_are_reported_on_both_sides():
    predictions = read(SCORED, {"id": [*IDS[1:], "099"], "actual": [*outcomes()[1:], 1]})
    assert figures(predictions) == (CASES[1:], SCORES[1:])
    assert predictions.models[0].left_out[0].positions.tolist() == [0]
    assert "no outcome (line 2)" in predictions.findings[0].message
    assert "no score (line 9 of the file of outcomes)" in predictions.findings[0].message


def test_a_repeated_id_is_refused_by_name():
    error = refusal(read, SCORED, {"id": [*IDS, "007"], "actual": [*outcomes(), 0]})
    assert '"007"' in error.cause
    assert "lines 4 and 10" in error.cause


def test_stacked_models_share_their_outcomes():
    scored = {"id": IDS * 2, "model": ["a"] * 8 + ["b"] * 8, "score": SCORES * 2}
    models = read(scored, backwards(id=IDS, actual=outcomes())).models
    assert [model.judged.is_case.tolist() for model in models] == [CASES, CASES]


def test_ids_still_match_after_a_spreadsheet_drops_their_zeros():
    predictions = read(SCORED, pd.DataFrame(backwards(id=map(float, IDS), actual=outcomes())))
    assert figures(predictions) == (CASES, SCORES)
    assert codes(predictions) == ["ids_matched_as_numbers"]


@pytest.mark.parametrize(("entry", "roles"), [(SCORES, {}), (predicted(), {}), (SCORES, {"actual": "Survived"})])
def test_a_competition_entry_has_the_name_of_its_outcome(entry, roles):
    scored, truth = {"PassengerId": IDS, "Survived": entry}, backwards(PassengerId=IDS, Survived=outcomes())
    predictions = read(scored, truth, **roles)
    assert figures(predictions) == (CASES, entry)
    assert figures(predictions_in(table_of(scored), predictions.roles, table_of(truth))) == (CASES, entry)


def test_without_ids_rows_are_joined_by_position_with_a_warning():
    predictions = read({"score": SCORES}, {"actual": outcomes()})
    assert figures(predictions) == (CASES, SCORES)
    assert codes(predictions) == ["joined_by_position"]


def test_an_id_in_one_file_only_needs_the_users_word():
    assert refusal(read, SCORED, {"actual": outcomes()}).setting == "id"
    assert figures(read(SCORED, {"actual": outcomes()}, id="")) == (CASES, SCORES)


def test_files_that_cannot_be_matched_are_refused():
    assert "8 rows" in str(refusal(read, {"score": SCORES}, {"actual": outcomes()[1:]}))
    assert "No id is in both" in str(refusal(read, SCORED, {"id": list("abcdefgh"), "actual": outcomes()}))


def test_a_join_on_row_numbers_gets_the_same_warning_as_one_by_position():
    predictions = read({"": range(8), "score": SCORES}, backwards(**{"": range(8), "actual": outcomes()}))
    assert figures(predictions) == (CASES, SCORES)
    assert codes(predictions) == ["joined_by_position"]


def test_the_row_numbers_of_the_second_file_do_not_become_a_feature():
    joined = read(",id,score\n0,a,0.9\n1,b,0.1\n2,c,0.4\n", ",id,actual\n0,c,0\n1,a,1\n2,b,0\n")
    assert joined.table.columns == ("row name", "id", "score", "actual")
