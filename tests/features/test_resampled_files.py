"""Resampled files are a model's input, so their cells come back as they went in."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from evaluation.cli import main

HARMLESS = ["-10 to 0", "+44 (UK)", "@home", "=5", "- none -", "-5 (cold)", "+1!", "a (b)", "one\rtwo", "'quoted"]
CALLS = ["=SUM(A1)", "+cmd|' /C calc'!A0", '-2+hyperlink ("x")', "@LOG10(1)", "=1+\nT(1)", "='a.ods'#$b.A1", "=ДЕНЬ(1)"]


@pytest.fixture
def resample(tmp_path, capsys):
    def run(source, out, method="random-over"):
        main(["resample", str(tmp_path / source), "--out", str(tmp_path / out), "--method", method, "--json"])
        found = json.loads(capsys.readouterr().out)["findings"]
        files = tmp_path / out, tmp_path / out.replace(".", "-untouched.")
        return files, [finding["message"] for finding in found if finding["code"] == "cells_guarded"]

    return run


def table(notes):
    rows = np.arange(80)
    return pd.DataFrame(
        {
            "id": [f"{row:03}" for row in rows],
            "+band": np.resize(notes, 80),
            "age": [str(20 + row % 37) if row != 3 else "" for row in rows],
            "spend": [f"{row * 1.25:.2f}" for row in rows],
            "phone": [f"+44{row:09}" for row in rows],
            "actual": np.where(rows % 4, "no", "yes"),
        }
    )


def save(frame, path):
    frame.to_csv(path, index=False, lineterminator="\r\n")


def together(files, read=lambda file: pd.read_csv(file, dtype=str, keep_default_na=False)):
    return pd.concat(map(read, files)).drop_duplicates().sort_values("id", ignore_index=True)


def test_csv_changes_no_cell_that_cannot_call_a_function(resample, tmp_path):
    save(source := table(HARMLESS), tmp_path / "in.csv")
    files, said = resample("in.csv", "out.csv")
    pd.testing.assert_frame_equal(together(files), source)
    assert not said


def test_csv_guards_calls_and_says_how_many(resample, tmp_path):
    save(source := table(CALLS), tmp_path / "in.csv")
    files, (said,) = resample("in.csv", "out.csv")
    assert together(files)["+band"].tolist() == ("'" + source["+band"]).tolist()
    assert f"In “+band”, {sum(len(pd.read_csv(file)) for file in files)} cells" in said
    assert "Parquet" in said


def test_parquet_keeps_all_text_and_holds_plain_numbers_as_numbers(resample, tmp_path):
    save(table(CALLS + HARMLESS), tmp_path / "in.csv")
    files, said = resample("in.csv", "out.parquet")
    expected = pd.read_csv(tmp_path / "in.csv", dtype={"id": str, "phone": str})
    pd.testing.assert_frame_equal(together(files, pd.read_parquet), expected)
    assert parquet.read_schema(files[0]) == parquet.read_schema(files[1])
    assert not said


@pytest.mark.parametrize("ending", ["parquet", "csv"])
def test_typed_columns_keep_their_types_through_smote(ending, resample, tmp_path):
    rows = range(80)
    source = pa.table(
        {
            "id": pa.array([2**60 + row for row in rows]),
            "visits": pa.array([row % 23 if row % 9 else None for row in rows], pa.int32()),
            "spend": [row * 1.25 for row in rows],
            "member": [row % 3 == 0 if row % 7 else None for row in rows],
            "joined": pa.array([19_000 + row * 3 for row in rows], pa.date32()),
            "score": [row / 100 for row in rows],
            "actual": [row % 4 == 0 for row in rows],
        }
    )
    parquet.write_table(source, tmp_path / "in.parquet")
    files, _ = resample("in.parquet", f"out.{ending}", "smote")
    if ending == "csv":
        assert not pd.read_csv(files[0], dtype=str)[["id", "visits"]].stack().str.contains(r"\.").any()
        return
    written = pa.concat_tables(map(parquet.read_table, files))
    assert written.schema == source.schema
    assert written["id"].null_count == 30
    assert written.filter(written["id"].is_valid()).sort_by("id") == source


@pytest.mark.parametrize(
    ("cells", "saved", "kept"),
    [
        (["1.50", "2.25"], "csv", [1.5, 2.25]),
        (["0.30000000000000004", "1.0", "7"], "csv", [0.1 + 0.2, 1, 7]),
        (["1.000000000000000056e-01", "2.500000000000000000e-01"], "csv", [0.1, 0.25]),
        (["1.10", "1.1", "1.9"], "csv", None),
        (["123456789012345.678", "1.5"], "csv", None),
        (["1.234", "2.500"], "csv with decimal commas", None),
        (["1.50", "2.25"], "parquet", None),
        (["1", "2"], "parquet", None),
    ],
)
def test_parquet_makes_numbers_of_text_only_where_nothing_is_lost(cells, saved, kept, resample, tmp_path):
    source = table(cells)
    if saved == "parquet":
        source.to_parquet(tmp_path / "in")
    elif saved == "csv":
        save(source, tmp_path / "in")
    else:
        source.assign(spend=source["spend"].str.replace(".", ",")).to_csv(tmp_path / "in", index=False, sep=";")
    files, _ = resample("in", "out.parquet")
    assert together(files, pd.read_parquet)["+band"][: len(cells)].tolist() == (kept or cells)
