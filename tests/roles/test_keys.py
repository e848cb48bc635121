"""Two files are matched by what their values show, or asked about, and never paired wrongly."""

import json

import numpy as np
import pandas as pd
import pytest

from evaluation import InputError, evaluate
from evaluation.cli import main
from evaluation.engines import predictions_in
from evaluation.options.applying import second_options
from evaluation.roles import Roles
from evaluation.tables.second_file import SecondFile
from tests.dashboard.driver import Visit
from tests.files import csv, predictions
from tests.small_files import codes, refusal, table_of, workbook

ROWS = 120
RNG = np.random.default_rng(0)
BASE = predictions(ROWS)[["actual", "score"]]
AUC = evaluate(BASE).metrics["auc"]
ORDER, COUNT = RNG.permutation(ROWS), np.arange(1, ROWS + 1)
CODES, SPARSE = [f"C{row:04}" for row in range(ROWS)], RNG.choice(90_000, ROWS, replace=False) + 10_000
REGIONS = RNG.choice(["north", "south", "east"], ROWS)
CUSTOMERS, MONTHS = np.repeat(CODES[: ROWS // 3], 3), ["2026-01-01", "2026-02-01", "2026-03-01"] * (ROWS // 3)


def files(order=ORDER, **shared):
    """The scores, and the outcomes in another order."""
    both = BASE.assign(**shared)
    return both.drop(columns="actual"), both.drop(columns="score").iloc[order].reset_index(drop=True)


def numbered(pair, name="id"):
    return [frame.assign(**{name: COUNT}) for frame in pair]


def joined(pair, id=None, **options):
    truth = SecondFile(
        table_of(csv(pair[1]), date_order=options.pop("truth_date_order", None)), second_options(options)
    )
    return predictions_in(table_of(csv(pair[0])), Roles(id=id), truth)


def read(pair, **options):
    """The columns of the key, and the findings' codes, of a join that must have paired every row rightly."""
    found = joined(pair, **options)
    assert found.models[0].judged.is_case.tolist() == BASE.actual.astype(bool).tolist()
    return found.key, [code for code in codes(found) if code != "rows_clustered"]


KEYS = {
    "a code": {"customer_id": CODES},
    "a number under any name": {"policy": SPARSE},
    "close-packed numbers": {"policy": COUNT + 500},
    "text": {"邮箱": [f"{code}@example.com" for code in CODES]},
    "a day": {"day": pd.date_range("2024-01-01", periods=ROWS)},
    "a customer and month": {"customer_id": CUSTOMERS, "month": MONTHS},
    "no id at all": {
        "shop": np.repeat(list("abcd"), 30),
        "aisle": np.repeat([1, 2, 3] * 4, 10),
        "week": [*range(10)] * 12,
    },
}


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
@pytest.mark.parametrize("counter", [None, "id", "", "index"])
@pytest.mark.parametrize("more", [{}, {"region": REGIONS}], ids=["alone", "with a feature"])
def test_the_key_is_found_by_its_values_whatever_else_counts_the_rows(key, counter, more):
    pair = files(**more, **key)
    names, found = read(pair if counter is None else numbered(pair, counter))
    assert (set(names) - set(more), found) == (set(key), [])


@pytest.mark.parametrize("values", [CODES, SPARSE])
def test_the_two_files_may_call_the_key_differently(values):
    scores, outcomes = numbered(files(policy=values))
    pair = scores, outcomes.rename(columns={"policy": "vertrag"})
    for options in ({}, {"key": "policy"}, {"truth_key": "vertrag"}, {"key": "policy", "truth_key": "vertrag"}):
        assert read(pair, **options) == (("policy",), [])


def test_a_key_under_any_name_is_the_id_and_no_feature():
    found = joined(numbered(files(policy=SPARSE, region=REGIONS)))
    assert found.table.columns == ("score", "policy", "region", "id", "actual")
    assert ("policy" in found.role_columns, ("Matched by", '"policy"') in found.table.layout.facts) == (True, True)


@pytest.mark.parametrize("values", [CODES[:20], SPARSE[:20].tolist()], ids=["labels", "amounts"])
@pytest.mark.parametrize(("names", "roles"), [(("predicted", "actual"), {}), ("ab", {"score": "a", "actual": "b"})])
def test_good_predictions_are_no_key_to_their_outcomes(values, names, roles):
    guesses = [values[1], values[0], *values[2:]]
    report = evaluate(pd.DataFrame({names[0]: guesses}), truth=pd.DataFrame({names[1]: values}), **roles)
    assert "joined_by_position" in codes(report)


def test_a_month_matches_however_each_file_spells_it():
    scores, outcomes = files(customer_id=CUSTOMERS, month=MONTHS)
    assert read((scores.assign(month=scores.month.str[:7]), outcomes))[1] == []
    pair = scores, outcomes.assign(month=pd.to_datetime(outcomes.month).dt.strftime("%d/%m/%Y"))
    assert refusal(joined, pair).setting == "truth_date_order"
    assert read(pair, truth_date_order="day-first")[1] == []


def test_outcomes_for_one_month_are_not_spread_over_the_others():
    scores, outcomes = files(customer_id=CUSTOMERS, month=MONTHS)
    found = joined((scores, outcomes[outcomes.month == MONTHS[1]]))
    assert found.models[0].judged.positions.tolist() == list(range(1, ROWS, 3))


def test_two_keys_that_pair_the_rows_differently_are_asked_about_unless_another_column_tells():
    error = refusal(joined, pair := numbered(files(customer_id=CODES), "ticket_id"))
    assert (error.setting, error.choices) == ("key", ("customer_id", "ticket_id"))
    assert read(pair, key="customer_id")[0] == ("customer_id",)
    assert read(numbered(files(customer_id=CODES, region=REGIONS), "ticket_id"))[0] == ("customer_id",)


def test_a_count_under_an_ids_name_does_not_hide_a_key_under_another():
    scores, outcomes = files(policy=SPARSE)
    pair = scores.assign(record_no=COUNT + 1_000), outcomes.assign(record_no=COUNT + 1_000)[::-1]
    assert set(refusal(joined, pair).choices) == {"policy", "record_no"}


def test_an_answer_may_name_two_columns():
    error = refusal(joined, pair := numbered(files(customer_id=CUSTOMERS, month=MONTHS), "ticket_id"))
    assert read(pair, key=error.choices[0])[0] == ("customer_id", "month")


def test_a_running_id_is_believed_only_as_far_as_the_other_columns_bear_it_out():
    same_order = np.arange(ROWS)
    assert read(numbered(files(same_order, region=REGIONS))) == (("id",), [])
    assert read(numbered(files(same_order))) == (("id",), ["joined_by_position"])
    assert read(numbered(files(same_order)), key="id") == (("id",), [])
    assert read(files(id=COUNT)) == (("id",), [])
    assert '"region" differs' in refusal(joined, shuffled := numbered(files(region=REGIONS))).cause
    assert "joined_columns_differ" in codes(joined(shuffled, key="id"))


def test_a_running_id_does_not_join_files_about_different_customers():
    scores, outcomes = numbered(files(customer_id=CODES))
    assert (
        "No id is in both" in refusal(joined, (scores, outcomes.assign(customer_id="X" + outcomes.customer_id))).cause
    )


def test_a_shared_column_with_blanks_loses_no_row_that_the_id_has():
    assert read(files(id=COUNT, income=np.where(COUNT % 5, SPARSE, np.nan))) == (("id",), [])


def test_a_column_that_changed_with_time_is_no_objection():
    scores, outcomes = files(customer_id=CODES)
    assert (
        read((scores.assign(month="2026-01", balance=SPARSE), outcomes.assign(month="2026-04", balance=SPARSE + 7)))[1]
        == []
    )


@pytest.mark.parametrize(
    ("values", "options"), [(SPARSE, {"id": ""}), *(([*SPARSE[1:], SPARSE[1]], each) for each in ({}, {"id": ""}))]
)
def test_rows_are_never_paired_by_position_against_a_possible_key(values, options):
    error = refusal(joined, files(policy=values), **options)
    assert ("policy" in error.cause, error.setting) == (True, "key")


def test_nor_against_a_key_that_one_file_spells_as_other_numbers():
    scores, outcomes = files(policy=SPARSE)
    assert '"policy" differs' in refusal(joined, (scores, outcomes.assign(policy=outcomes.policy / 1000))).cause


@pytest.mark.parametrize("key", [{"policy": SPARSE}, {"customer_id": CUSTOMERS, "month": MONTHS}])
def test_a_key_is_never_taken_for_the_missing_outcome(key):
    scores, outcomes = files(**key)
    assert "only ids" in refusal(joined, (scores, outcomes.drop(columns="actual"))).cause


def test_outcomes_written_with_an_exponent_are_still_a_yes_and_a_no():
    scores, outcomes = files(customer_id=CODES)
    assert read((scores, outcomes.assign(actual=outcomes.actual.map("{:.0E}".format))))[1] == []


def test_nor_against_any_other_shared_column_without_the_users_word():
    assert refusal(joined, files(region=REGIONS)).setting == "id"
    assert {"joined_by_position", "joined_columns_differ"} <= set(codes(joined(files(region=REGIONS), id="")))
    assert read(files(np.arange(ROWS), region=REGIONS)) == ((), ["joined_by_position"])


def test_repeated_keys_are_reported_on_either_side():
    scores, outcomes = files(customer_id=CODES)
    report = joined((pd.concat([scores, scores[:2]]), outcomes))
    message = next(each.message for each in report.findings if each.code == "repeated_keys")
    assert ("4 rows" in message, '"C0000" does on lines 2 and 122' in message) == (True, True)
    assert "3 keys are repeated" in refusal(joined, (scores, pd.concat([outcomes, outcomes[:3]]))).cause
    stacked = pd.concat([scores.assign(model="a"), scores.assign(model="b")])
    assert "repeated_keys" not in codes(joined((stacked, outcomes)))


@pytest.mark.parametrize("seed", range(28))
def test_files_with_any_mix_of_shared_columns_are_joined_rightly_or_asked_about(seed):
    rng = np.random.default_rng(seed)
    extras = {
        "region": REGIONS,
        "age": rng.integers(18, 70, ROWS),
        "spend": rng.random(ROWS),
        "batch_id": ["b1"] * ROWS,
    }
    shared = list(KEYS.values())[seed % len(KEYS)] | {name: each for name, each in extras.items() if rng.random() < 0.5}
    pair = files(rng.permutation(ROWS), **shared)
    for name in rng.choice(["id", "row", "ticket_id", "序号"], rng.integers(3), replace=False):
        pair = numbered(pair, name)
    pair = [frame[rng.permutation(frame.columns)] for frame in pair]
    try:
        read(pair)
        return
    except InputError as question:
        choices = question.choices
    assert "ticket_id" in choices
    read(pair, key=next(choice for choice in choices if choice != "ticket_id"))


def test_a_rankings_judgements_may_have_their_own_names_for_query_and_item():
    run = pd.DataFrame({"query": np.repeat(CODES[:12], 10), "item": CODES[:10] * 12, "score": BASE.score})
    judged = run.drop(columns="score").assign(relevance=BASE.actual)[::-2]
    renamed = judged.rename(columns={"query": "b", "item": "a"})
    assert evaluate(run, truth=renamed, truth_key=["b", "a"]).metrics == evaluate(run, truth=judged).metrics


def two_sheets():
    scores, outcomes = files(policy=SPARSE)
    rows = [["contract", "actual"], *outcomes[["policy", "actual"]].to_numpy().tolist()]
    return scores, workbook(Draft=[rows[0], *([key, 1 - actual] for key, actual in rows[1:])], Final=rows)


def test_the_second_files_options_are_flags_and_settings(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scores, book = two_sheets()
    scores.to_csv("scores.csv", index=False)
    (tmp_path / "later.xlsx").write_bytes(book)
    start = ["report", "scores.csv", "--truth", "later.xlsx", "--json"]
    chosen = ["--truth-sheet", "Final", "--key", "policy", "--truth-key", "contract", "--save-settings", "s.json"]
    for more in (chosen, ["--settings", "s.json"]):
        assert main([*start, *more]) == 0
        assert json.loads(capsys.readouterr().out)["models"][0]["metrics"]["auc"] == pytest.approx(AUC)
    assert main([*start, "--truth-sheet", "None"]) == 2
    said = capsys.readouterr().err
    assert ('In "later.xlsx": No sheet' in said, "Option: --truth-sheet" in said) == (True, True)
    assert refusal(evaluate, BASE, key="score").setting == "truth"


@pytest.mark.parametrize(
    ("content", "options", "setting"),
    [
        ("", {}, "truth"),
        ("id,actual\n1,0,5\n2,1\n3,1\n", {}, "truth"),
        ("id,actual\n1,0\n", {"truth_encoding": "none"}, "truth_encoding"),
        ("id,actual\n1,0\n", {"actual": "gone"}, "actual"),
        ("id,actual\n1,0\n", {"truth_key": "gone"}, "truth_key"),
        ("id,actual\n1,0\n1,1\n", {}, "key"),
        ("id\n1\n2\n", {}, "truth"),
        ('id,actual\n1,"1,234"\n2,"2,345"\n3,"3,456"\n', {"task": "regression"}, "truth_decimal"),
    ],
)
def test_the_second_files_errors_carry_its_name_and_its_option(content, options, setting, tmp_path):
    (truth := tmp_path / "later.csv").write_text(content)
    error = refusal(evaluate, pd.DataFrame({"id": [1, 2, 3], "predicted": [0.2, 0.4, 0.9]}), truth=truth, **options)
    assert ('"later.csv"' in error.cause, error.setting) == (True, setting)


def test_a_bad_outcome_is_placed_on_the_line_of_its_own_file(tmp_path):
    scores, outcomes = files(customer_id=CODES)
    outcomes.assign(actual=[*outcomes.actual[:3], "yse", *outcomes.actual[4:]]).to_csv(
        tmp_path / "later.csv", index=False
    )
    assert '"yse" on line 5 of "later.csv"' in str(evaluate(scores, truth=tmp_path / "later.csv").findings)


def test_the_dashboard_has_the_second_files_own_controls_and_saves_them():
    scores, book = two_sheets()
    visit = Visit(scores)
    visit.app.get_by_key("asked-truth-0").upload("later.xlsx", b"PK\x03\x04")
    assert "later.xlsx cannot be joined" in visit.run().text
    visit.app.get_by_key("asked-truth-1").upload("later.xlsx", book)
    assert visit.run().widget("key").value == ["policy"]
    visit.set("truth_sheet", "Final").set("truth_key", ["contract"])
    settings = json.loads(visit.space.settings_file())
    assert (settings["truth_sheet"], settings["truth_key"]) == ("Final", ["contract"])

    again = Visit(scores, **settings)  # with an approved rule, scores alone open as the next list
    again.app.get_by_key("truth-0").upload("next.xlsx", book)
    for each in (visit, again.run()):
        assert each.space.view.model.judged.is_case.tolist() == BASE.actual.astype(bool).tolist()


def test_the_dashboard_asks_for_the_key():
    scores, outcomes = numbered(files(customer_id=CODES), "ticket_id")
    visit = Visit(scores)
    visit.app.get_by_key("asked-truth-0").upload("later.csv", csv(outcomes))
    assert "One question about later.csv" in visit.run().text
    assert visit.set("answer", "customer_id").space.loaded.predictions.key == ("customer_id",)
