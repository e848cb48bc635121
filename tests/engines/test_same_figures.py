"""Every engine gives the report that memory gives, though it recognises roles on a small sample."""

from dataclasses import astuple
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from evaluation import evaluate
from tests.engines import tables
from tests.engines.tables import assert_close, assert_same, in_memory, plain, same_as_memory

pytestmark = pytest.mark.usefixtures("small_sample")


def test_an_awkward_table_with_every_option(any_engine):
    table = tables.as_named_in(any_engine, tables.awkward())
    options = tables.ROLES | {"segment": [tables.REGION, "age", "day"], "today": "called"}
    options |= {"action_cost": 8, "case_value": tables.AMOUNT, "changed_share": 0.5, "threshold": 0.3}
    report, expected = evaluate(**any_engine(table), **options), in_memory(table, **options)

    assert_same(report, expected)
    assert report.to_dict()["rows"]["used"] > 1_500
    assert len(report.to_dict()["comparisons"]) == 1
    views = report._view, expected._view
    assert_close(*(astuple(view.rule.against_model) for view in views))
    for length in (40, 700):
        assert_close(*(astuple(view.analysis.comparisons[0].pair.overlap(length)) for view in views))
    listed, wanted = report.action_list(), expected.action_list().sort_values(["rank", "customer_id"])
    assert listed[["rank", "customer_id"]].to_dict("list") == wanted[["rank", "customer_id"]].to_dict("list")


def stacked(ids=True):
    first, second = plain(1_500), plain(1_500)
    second["score"] = (second["score"] + np.random.default_rng(2).normal(0, 0.2, 1_500)).round(2)
    second["score"][:20] = np.nan
    frame = pd.concat([pd.DataFrame(first).assign(model="one"), pd.DataFrame(second).assign(model="two")[::-1]])
    return frame.rename_axis("customer_id").reset_index(drop=not ids)


def test_stacked_models_are_recognised_and_paired_by_id(any_engine):
    assert same_as_memory(any_engine, stacked()).to_dict()["comparisons"][0]["rows"] == 1_480


def test_stacked_models_without_ids_are_judged_but_not_compared(duckdb):
    report = evaluate(**duckdb(pa.table(stacked(ids=False))))
    assert_close(report.to_dict()["models"], in_memory(pa.table(stacked(ids=False))).to_dict()["models"])
    assert report.to_dict()["comparisons"] == []
    assert "comparison_unavailable" in [finding.code for finding in report.findings]


def test_stacked_models_that_disagree_about_their_rows_are_not_paired(duckdb):
    frame = stacked()
    frame.loc[100, "actual"] = 1 - frame.loc[100, "actual"]
    assert same_as_memory(duckdb, frame).to_dict()["comparisons"] == []


def test_stacked_models_with_a_repeated_id_are_judged_but_not_paired(duckdb):
    """Memory tells an id's rows apart by their order, which an engine does not have."""
    frame = stacked()
    frame.loc[100, "customer_id"] = 101
    found = evaluate(**duckdb(pa.table(frame))).to_dict()
    for ours, expected in zip(found["models"], in_memory(pa.table(frame)).to_dict()["models"], strict=True):
        assert_close(ours["metrics"], expected["metrics"])
        # Over 1,000 clusters, an engine's batches are not memory's.
        assert ours["intervals"]["precision"] == pytest.approx(expected["intervals"]["precision"], abs=0.003)
    assert found["comparisons"] == []


def test_numbers_stored_as_text_and_a_label_that_the_sample_lacks(any_engine):
    rng, columns = np.random.default_rng(3), plain(20_000)
    columns["score"] = tables.spoiled(rng, map(str, columns["score"]), "", "NA", " 0.5 ", "oops", "inf", "0.5\n", None)
    columns["actual"] = ["fine"] * 19_998 + ["stolen"] * 2
    assert same_as_memory(any_engine, columns).to_dict()["columns"]["positive"] == "stolen"


@pytest.mark.parametrize(
    "labels",
    [
        {"no": 15_000, "yes": 4_996, "Y": 1, "TRUE": 1, "maybe": 1, " No": 1},
        {"stayed": 10_001, "left": 9_999},
        {"stayed": 9_999, "left": 10_001},
        {"stayed": 15_000, "left": 4_999, "lefft": 1},
        {"no": 20_000},
        {0.0: 15_000, 1.0: 4_990, np.nan: 10},
        {False: 19_999, True: 1},
    ],
)
def test_labels_are_settled_on_the_whole_table(duckdb, labels):
    actual = np.random.default_rng(4).permutation(np.repeat(list(labels), list(labels.values())))
    same_as_memory(duckdb, plain(20_000, actual=actual))


@pytest.mark.parametrize(
    "options",
    [
        {"lower_is_likelier": True, "top": "10%", "today_threshold": 0.2},
        {
            "base_rate": 0.02,
            "volume": 1e6,
            "trained_rate": 0.5,
            "today": "called",
            "segment": ["called", tables.AMOUNT],
        },
        {"payoff": {"tp": tables.AMOUNT, "fp": -3, "fn": f"-{tables.AMOUNT}", "tn": 1}, "base_rate": 0.1},
        {"weight": "", "split": "", "find": 0.8},
    ],
)
def test_other_settings(duckdb, options):
    report = same_as_memory(duckdb, tables.awkward(), **tables.ROLES | options)
    expected = in_memory(tables.awkward(), **tables.ROLES | options)
    assert_close(*(astuple(each._view.analysis.comparisons[0].pair.overlap(300)) for each in (report, expected)))
    assert_close(*(sorted(each.action_list().get("corrected chance", [])) for each in (report, expected)))


def test_predicted_labels_alone(duckdb):
    columns = plain()
    predicted = np.where(columns.pop("score") > 0.3, "yes", "no").tolist()
    columns["predicted"] = tables.spoiled(np.random.default_rng(5), predicted, None, "Y", "perhaps")
    assert same_as_memory(duckdb, columns).metrics["auc"] is None


def test_one_class_against_the_rest(duckdb):
    columns = plain()
    columns["actual"] = np.where(columns["actual"], "cat", np.random.default_rng(6).choice(["dog", "hen"], 3_000))
    same_as_memory(duckdb, columns, positive="cat", score="score")


def test_a_spark_probability_vector(spark_session, spark):
    from pyspark.ml.functions import array_to_vector

    columns = plain()
    table = pa.table({"label": columns["actual"], "probability": [[1 - p, p] for p in columns["score"]]})
    frame = spark(table)["data"].withColumn("probability", array_to_vector("probability"))
    report = evaluate(frame.withColumn("features", frame["probability"]))
    assert_close(report.metrics, in_memory(pa.table(columns)).metrics)


def test_a_folder_partitioned_by_a_column(with_duckdb, tmp_path):
    table = pa.table(plain(shop=["a b", "c/d", None] * 1_000, year=[2023, 2024] * 1_500))
    parquet.write_to_dataset(table, tmp_path, partition_cols=["shop", "year"])
    assert_same(evaluate(tmp_path, segment=["shop", "year"]), in_memory(table, segment=["shop", "year"]))


@pytest.mark.parametrize("folders", [("Score=1/a", "Score=1/b"), ("shop=a", ".")])
def test_folders_that_only_look_like_partitions(with_duckdb, tmp_path, folders):
    table = pa.table(plain())
    for folder, rows in zip(folders, (table[:900], table[900:]), strict=True):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        parquet.write_table(rows, tmp_path / folder / "part.parquet")
    assert_same(evaluate(tmp_path), in_memory(table))


def test_types_that_only_postgres_has(postgres, postgres_url):
    import psycopg

    columns = plain(shop=["a", "b"] * 1_500, spend=np.arange(3_000) / 4, until=[date(2024, 1, 1), None] * 1_500)
    place = postgres(pa.table(columns))
    schema = place["table"].partition(".")[0]
    with psycopg.connect(postgres_url) as connection:
        connection.execute(f"""
            CREATE TYPE {schema}."Shop" AS ENUM ('a', 'b');
            CREATE DOMAIN {schema}.chance AS float8;
            CREATE VIEW {schema}.typed AS SELECT actual, score::{schema}.chance, shop::{schema}."Shop",
                spend::numeric::money, coalesce(until, 'infinity') AS until, shop::tsvector AS words
            FROM {place["table"]}""")
    options = {"segment": ["shop", "until"], "action_cost": 8, "case_value": "spend", "changed_share": 0.5}
    report = evaluate(postgres_url, table=f"{schema}.typed", **options)
    assert_same(report, in_memory(pa.table(columns), **options))
    assert "words" not in report.action_list()


def test_an_ibis_query(with_duckdb):
    import ibis

    table = pa.table(plain(kept=np.arange(3_000) % 3))
    backend = ibis.duckdb.connect()
    backend.con.from_arrow(table).create("scores")
    rows = backend.table("scores")
    assert_same(evaluate(rows.filter(rows.kept > 0)), in_memory(table.filter(np.arange(3_000) % 3 > 0)))
