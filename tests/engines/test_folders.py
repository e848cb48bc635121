"""Folders and globs as Spark, Hive and their like leave them, and values that must come back from them."""

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from evaluation import evaluate
from tests.engines.tables import assert_same, in_memory, plain, spelling_of
from tests.small_files import refusal
from tests.tables.test_exact_values import assert_listed_as_written, typed_table

pytestmark = pytest.mark.usefixtures("with_duckdb")
TABLE = pa.table(plain(400))


def write(folder, names, table=TABLE, **options):
    size = len(table) // len(names)
    for place, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        parquet.write_table(table[place * size : (place + 1) * size], folder / name, **options)


def vectors(rows):
    return [{"type": 1, "size": None, "indices": None, "values": list(row)} for row in rows]


def test_a_folder_of_sparks_vectors_keeps_its_scores(tmp_path):
    score = TABLE["score"].to_numpy()
    columns = {"features": vectors(np.ones((400, 3))), "label": TABLE["actual"], "prediction": (score > 0.5) * 1.0}
    table = pa.table(columns | {"probability": vectors(zip(1 - score, score, strict=True))})
    write(tmp_path, ["part-0.snappy.parquet", "part-1.snappy.parquet"], table)
    assert evaluate(tmp_path).metrics == pytest.approx(in_memory(TABLE).metrics)


@pytest.mark.parametrize("names", [["a.parquet", "b.parquet"], ["000000_0", "000001_0"], ["a.parquet", "0001_part_00"]])
@pytest.mark.parametrize("pattern", ["", "*", "**/*"])
def test_what_writers_leave_beside_their_parts_is_passed_over(names, pattern, tmp_path):
    write(folder := tmp_path / "_out", names)
    write(folder, ["_temporary/0/a.parquet", "_metadata"])
    for name, content in {
        "_SUCCESS": "",
        "_committed_1": "{}",
        ".a.crc": "crc",
        "DONE": "",
        "README": "Scores",
    }.items():
        (folder / name).write_text(content)
    assert_same(evaluate(folder / pattern), in_memory(TABLE))


def test_a_glob_of_text_takes_parts_with_no_ending_and_leaves_notes(tmp_path):
    frame = TABLE.to_pandas()
    frame[:100].to_csv(tmp_path / "a.csv", index=False)
    frame[100:].to_csv(tmp_path / "rest", index=False)
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "LICENSE").write_text("Free for all\nto use")
    report = evaluate(tmp_path / "*")
    assert_same(report, in_memory(TABLE))
    assert ("Skipped: files of another kind", "LICENSE") in report._view.predictions.table.layout.facts


@pytest.mark.parametrize("pattern", ["", "*"])
def test_a_damaged_part_is_never_passed_over(pattern, tmp_path):
    write(tmp_path, ["000000_0", "000001_0"])
    (tmp_path / "000001_0").write_bytes((tmp_path / "000001_0").read_bytes()[:-20])
    assert "could not read" in refusal(evaluate, tmp_path / pattern).cause


def test_a_glob_may_ask_for_names_with_an_underscore(tmp_path):
    write(tmp_path, ["_a.parquet", "_b.parquet"])
    assert_same(evaluate(tmp_path / "_*.parquet"), in_memory(TABLE))


@pytest.mark.parametrize(
    ("kind", "sign"),
    [("Delta", "_delta_log/0.json"), ("Iceberg", "metadata/v1.metadata.json"), ("Hudi", ".hoodie/hoodie.properties")],
)
def test_a_table_that_keeps_old_files_is_refused_by_every_way_in(kind, sign, tmp_path):
    write(table := tmp_path / "scores", ["day=1/old.parquet", "day=1/new.parquet"])
    (table / sign).parent.mkdir()
    (table / sign).write_text("{}")
    for path in (table, table / "day=1", table / "*/*.parquet", tmp_path):
        assert kind in refusal(evaluate, path).cause
    assert evaluate(table / "day=1/new.parquet", engine="duckdb").to_dict()["rows"]["used"] == 200


def test_decimals_and_distant_dates_are_listed_as_they_were_written(any_engine):
    report = evaluate(**any_engine(typed_table()), top="100%", segment=["until", "price"])
    assert_listed_as_written(report, spelling_of(any_engine))


def test_so_are_times_in_sparks_own_form(tmp_path):
    write(tmp_path, ["a.parquet", "b.parquet"], typed_table(), use_deprecated_int96_timestamps=True, store_schema=False)
    assert_listed_as_written(evaluate(tmp_path, top="100%"))
