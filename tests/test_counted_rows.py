"""Counted lines give the answer of the rows that they stand for."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from evaluation import InputError, evaluate
from evaluation.data import left_out_rows, read_predictions
from evaluation.roles import Roles
from evaluation.tables import read_table
from tests.counted_files import (
    as_bands,
    assert_same,
    classes,
    counted,
    numbers,
    results,
    shared_text,
    yes_no,
)

COSTS = {"action_cost": 12, "case_value": "amount", "changed_share": 0.5}
CASES = [
    (yes_no, counted, False, COSTS | {"today": "called"}),
    (yes_no, as_bands, True, {"payoff": "tp=30,fp=-4,fn=-amount", "base_rate": 0.1, "volume": 9000}),
    (yes_no, counted, False, {"cluster": "age", **COSTS}),
    (classes, counted, False, {"mistake_cost": 9, "review_cost": 3}),
    (classes, counted, True, {"mistake_cost": 9, "mix_up_costs": {"ash": {"elm": 30}}}),
    (classes, counted, False, {"positive": "elm"}),
    (numbers, counted, False, {"over_cost": 1, "under_cost": 4}),
    (numbers, counted, True, {"cluster": "age"}),
]


@pytest.mark.parametrize(("make", "group", "messy", "options"), CASES)
def test_every_figure_and_sentence_is_that_of_the_rows_written_out(make, group, messy, options):
    rows = make(0, messy=messy)
    lines = group(rows)
    assert lines["count"].max() > 4
    ours, theirs = evaluate(lines, count="count", **options), evaluate(rows, **options)
    assert_same(results(ours), results(theirs))
    if messy:  # weights bring in every rule on what a report may show
        assert shared_text(ours) == shared_text(theirs)


@pytest.fixture(scope="module")
def bands():
    rng = np.random.default_rng(1)
    score, loans = np.arange(1, 11) / 20, rng.integers(200, 900, 10)
    return pd.DataFrame({"score": score, "loans": loans, "bads": rng.binomial(loans, score)})


def labelled(bands, count="count"):
    halves = [bands.assign(bad=1, n=bands.bads), bands.assign(bad=0, n=bands.loans - bands.bads)]
    return pd.concat(halves, ignore_index=True)[["score", "bad", "n"]].rename(columns={"n": count})


def read(frame, **roles):
    return read_predictions(read_table(frame), Roles(**roles))


def oracle_auc(bands):
    lines = labelled(bands)
    return roc_auc_score(lines.bad, lines.score, sample_weight=lines["count"])


@pytest.mark.parametrize(
    ("spell", "count", "actual"),
    [
        (lambda bands: bands, "loans", "bads"),
        (lambda bands: bands.set_axis(["pd", "N", "n_default"], axis=1), "N", "n_default"),
        (lambda bands: bands.set_axis(["score", "customers", "churned"], axis=1), "customers", "churned"),
        (lambda bands: bands.assign(band_id=range(10), goods=bands.loans - bands.bads), "loans", "bads"),
        (lambda bands: bands.assign(bad_rate=bands.bads / bands.loans, cum_bads=bands.bads.cumsum()), "loans", "bads"),
        (lambda bands: bands.assign(score=bands.score * 1000).rename(columns={"bads": "bad"}), "loans", "bad"),
        (lambda bands: bands.assign(loans=(bands.loans).map("{:,}".format)), "loans", "bads"),
        (labelled, "count", "bad"),
        (lambda bands: labelled(bands, "Freq").reset_index(), "Freq", "bad"),
        (lambda bands: labelled(bands, "count_star()"), "count_star()", "bad"),
        (lambda bands: labelled(bands, "n_customers"), "n_customers", "bad"),
    ],
)
def test_a_plain_count_is_recognised(bands, spell, count, actual):
    found = read(spell(bands))
    assert (found.roles.count, found.actual, found.task) == (count, actual, "binary")
    rows = found.models[0].judged
    assert rows.row_count == bands.loans.sum()
    assert roc_auc_score(rows.is_case, rows.scores, sample_weight=rows.weights) == pytest.approx(oracle_auc(bands))
    assert not {"goods", "bad_rate", "cum_bads"} & set(found.table.columns)
    assert read(spell(bands), **vars(found.roles)).models[0].judged.row_count == rows.row_count


@pytest.mark.parametrize(
    ("lines", "task"),
    [
        (pd.DataFrame({"actual": [0, 0, 1, 1], "predicted": [0, 1, 0, 1], "n": [90, 8, 5, 30]}), "binary"),
        (pd.DataFrame({"label": [0, 1, 2] * 3, "predicted": np.repeat([0, 1, 2], 3), "count": 40}), "multiclass"),
        (counted(numbers(0)), "regression"),
        (counted(classes(0)), "multiclass"),
    ],
)
def test_labels_and_amounts_are_not_numbers_of_cases(lines, task):
    found = read(lines)
    assert (found.task, found.models[0].judged.row_count) == (task, lines.iloc[:, -1].sum())


@pytest.mark.parametrize("name", ["count", "n", "n_children", "loans", "frequency"])
@pytest.mark.parametrize(
    ("with_id", "digits", "size"), [(True, 1, 400), (False, 1, 400), (False, 6, 400), (False, 2, 25)]
)
def test_a_feature_is_not_a_count(name, with_id, digits, size):
    rng = np.random.default_rng(size + digits)
    rows = pd.DataFrame({"score": rng.random(size).round(digits), name: rng.poisson(12, size)})
    rows["churned"], rows["defaults"] = (rng.random(size) < rows.score) * 1, rng.poisson(1, size)
    found = read(rows.assign(customer_id=range(size)) if with_id else rows)
    assert (found.roles.count, found.actual, found.models[0].judged.row_count) == (None, "churned", size)
    assert ("count_not_used" in {each.code for each in found.findings}) == (not with_id and name in "count frequency")


def test_an_empty_value_turns_it_off_and_a_weight_stays_a_weight(bands):
    assert read(labelled(bands), count="").models[0].judged.row_count == 20
    assert read(labelled(bands), weight="count").models[0].judged.row_count == 20


def test_unfamiliar_bands_take_one_question(bands):
    bands = bands.set_axis(["score", "base", "k"], axis=1)
    with pytest.raises(InputError, match="table of bands") as question:
        read(bands)
    assert (question.value.setting, list(question.value.choices)) == ("count", ["base"])
    assert read(bands, count="base").actual == "k"


def test_goods_are_not_taken_for_all_the_rows(bands):
    with pytest.raises(InputError, match='"goods" plus "bads"'):
        read(bands.assign(loans=bands.loans - bands.bads).rename(columns={"loans": "goods"}))


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("loans", -300, 'count in "loans" is negative on row 4'),
        ("loans", 300.5, "not a whole number on row 4"),
        ("loans", None, "blank or is not a number on row 4"),
        ("bads", -1, 'number of cases in "bads" is negative on row 4'),
        ("bads", 5000, 'more cases in "bads" than rows in "loans" on row 4'),
        ("loans", 1e13, "add up to"),
    ],
)
def test_a_bad_count_is_refused_by_its_line(bands, column, cell, cause):
    bands = bands.astype(float)
    bands.loc[3, column] = cell
    with pytest.raises(InputError, match=cause):
        read(bands)


def test_a_ranking_has_no_count():
    lists = pd.DataFrame({"query": list("aabb"), "item": list("xyxy"), "relevance": [1, 0, 0, 1], "score": 0.5, "n": 3})
    with pytest.raises(InputError, match="cannot be counted"):
        read(lists, count="n")


def test_lines_that_count_nothing_are_no_rows(bands):
    lines = labelled(bands)
    extra = pd.DataFrame({"score": [0.9, None], "bad": [7, 1], "count": 0})
    assert_same(results(evaluate(pd.concat([lines, extra]))), results(evaluate(lines)))


def test_stacked_models_are_not_paired_line_by_line(bands):
    other = bands.assign(loans=bands.loans.to_numpy()[::-1], bads=np.sort(bands.bads))
    report = evaluate(pd.concat([bands.assign(model="old"), other.assign(model="new")]))
    assert [each.metrics["auc"] for each in report.models.values()] == pytest.approx(
        list(map(oracle_auc, (bands, other)))
    )
    assert not report.to_dict()["comparisons"]


def test_the_action_list_and_the_rows_left_out_are_the_files_own_lines(bands):
    bands = bands.assign(bad_rate=bands.bads / bands.loans, score=bands.score.where(bands.index > 0))
    report, top = evaluate(bands, threshold=0.4), bands[:6:-1].reset_index(drop=True)
    listed = report.action_list()
    assert listed[list(bands)].to_numpy().tolist() == top.to_numpy().tolist()
    assert listed["rank"].tolist() == (top.loans.cumsum() - top.loans + 1).tolist()
    assert report.to_dict()["rows"]["excluded"] == bands.loans[0]
    found = read(bands)
    assert left_out_rows(found, found.models[0]).loans.tolist() == [bands.loans[0]]


def test_the_count_is_saved_in_the_settings(bands, tmp_path):
    bands = bands.set_axis(["score", "base", "k"], axis=1)
    (path := tmp_path / "settings.json").write_bytes(evaluate(bands, count="base").settings())
    assert evaluate(bands, settings=path).metrics["auc"] == pytest.approx(
        oracle_auc(bands.set_axis(["score", "loans", "bads"], axis=1))
    )


def test_billions_of_rows_are_never_written_out(bands):
    huge = bands.assign(loans=bands.loans * 10**6, bads=bands.bads * 10**6)
    tracemalloc.start()
    try:
        report = evaluate(huge, action_cost=1, case_value=8, changed_share=0.5)
        text, peak = report.summary, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 200 * 1024**2
    assert report.metrics["auc"] == pytest.approx(oracle_auc(bands))
    assert np.ptp(report.intervals["auc"]) == pytest.approx(np.ptp(evaluate(bands).intervals["auc"]) / 1000, rel=0.01)
    assert any(f"{huge.loans.sum():,}" in line for line in text)
    assert "from a sample of 250,000 rows" in report.at(slides="all").export(".html").decode()


def test_a_count_with_two_readings_is_asked_about():
    text = b"score;customers;buyers\n3;1.000;300\n2;1.000;200\n1;1.000;90\n"
    with pytest.raises(InputError, match="decimal mark"):
        read(text)
    assert evaluate(text, decimal=",").to_dict()["rows"]["used"] == 3000


def test_a_table_of_bands_says_where_its_cases_are_counted():
    bands = pd.DataFrame({"score": [0.1, 0.5, 0.9], "loans": [500, 300, 200], "bads": [20, 90, 150]})
    said = " ".join(evaluate(bands, actual="bads", count="loans").summary)
    assert "those counted in “bads”" in said
