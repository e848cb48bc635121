import bz2
import datetime
import gzip
import json
import lzma
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation.engines import predictions_in
from evaluation.tables import limits, read_table
from tests.small_files import CASES, CSV, REST, SCORES, codes, figures, outcomes, read, refusal, table_of, workbook
from tests.tables.saving import zipped

FRAME = pd.DataFrame({"actual": outcomes(), "score": SCORES})
SHEET = [["actual", "score"], *zip(outcomes(), SCORES, strict=True)]


def with_password_flag(archive):
    flags = archive.index(b"PK\x01\x02") + 8
    return archive[:flags] + b"\x01" + archive[flags + 1 :]


FORMATS = {
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(CSV.encode()),
    "fast bzip2": bz2.compress(CSV.encode(), 1),
    "xz": lzma.compress(CSV.encode()),
    "zip from a Mac": zipped({"out/a.csv": CSV, "__MACOSX/out/._a.csv": "\0", "README.txt": "Scores"}),
    "zipped workbook": zipped({"a.xlsx": workbook(Scores=SHEET)}),
    "Parquet": FRAME.to_parquet(),
    "Parquet of 32-bit floats": FRAME.astype({"score": "float32", "actual": "bool"}).to_parquet(),
    "JSON Lines": FRAME.to_json(orient="records", lines=True),
    "fenced JSON": f"```json\n{FRAME.to_json(orient='records', indent=2)}\n```",
    "JSON in a wrapper": json.dumps({"count": 8, "rows": FRAME.to_dict("records")}),
    "JSON lists": json.dumps(FRAME.to_dict("list")),
    **{f"JSON {shape}": FRAME.to_json(orient=shape) for shape in ("records", "columns", "index", "split", "table")},
    "DataFrame": FRAME,
    "DataFrame of other types": FRAME.astype({"actual": "category", "score": "Float64"}),
    "DataFrame of mixed objects": FRAME.assign(score=[str(SCORES[0]), *SCORES[1:]]),
    "Spark Parquet": pd.DataFrame(
        {"label": outcomes(), "probability": [{"type": 1, "values": pair} for pair in zip(REST, SCORES, strict=True)]}
    ).to_parquet(),
}


@pytest.mark.parametrize("source", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_same_figures(source):
    assert figures(read(source)) == (CASES, SCORES)


@pytest.mark.parametrize("ending", ["xls", "ods"])
def test_a_workbook_from_libreoffice_keeps_its_figures_ids_dates_and_accents(ending):
    table = read_table(Path(__file__).parent / "files" / f"libreoffice.{ending}")
    assert figures(predictions_in(table)) == (CASES, SCORES)
    first_row = [table.column(name).values[0] for name in ("customer_id", "joined", "region")]
    assert first_row == ["000", pd.Timestamp("2024-02-01"), "Genève"]


def test_the_content_decides_the_format_not_the_name(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_bytes(FRAME.to_parquet())
    table = read_table(path)
    assert (table.name, dict(table.layout.facts)["Format"]) == ("scores.csv", "Parquet")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert "no file" in str(refusal(read_table, tmp_path / "absent.csv"))
    assert "cannot be read" in str(refusal(read_table, tmp_path))


def test_the_sheet_with_the_predictions_is_found_and_another_can_be_chosen():
    data = workbook(
        Notes=[["About the model"]],
        Prices=[["item", "price"], *([f"item {n}", n] for n in range(30))],
        Scores=[
            ["Spring"],
            [],
            ["who", *SHEET[0]],
            *([f"C{n}", *row] for n, row in enumerate(SHEET[1:])),
            ["Total", 3],
        ],
    )
    table = table_of(data)
    assert (table.layout.settled.sheet, table.layout.sheets) == ("Scores", ("Notes", "Prices", "Scores"))
    assert figures(predictions_in(table)) == (CASES, SCORES)
    assert table.line_numbers([0, 7]).tolist() == [4, 11]
    assert table_of(data, sheet="prices").columns == ("item", "price")
    assert refusal(table_of, data, sheet="Other").choices == ("Notes", "Prices", "Scores")


def test_a_second_sheet_of_predictions_is_pointed_out():
    assert codes(read(workbook(May=SHEET, June=SHEET))) == ["untidy_file"]


def test_a_sheet_keeps_its_own_numbers_and_dates_among_text():
    day = datetime.date(2024, 2, 1)
    table = table_of(workbook(S=[["x", "day", "id"], [1.234, day, 123456789012345], ["0,5", day, 2], [2.5, None, 3]]))
    assert table.column("x").values.tolist() == [1.234, 0.5, 2.5]
    assert table.column("day").values[0] == pd.Timestamp(day)
    assert table.column("id").values[0] == "123456789012345"


def test_a_frame_is_neither_changed_nor_shared_and_a_named_index_is_a_column():
    frame = FRAME.rename_axis("customer_id").copy()
    table = read_table(frame)
    assert frame.equals(FRAME)
    frame.loc[0, "score"] = 0.0
    assert table.columns == ("customer_id", "actual", "score")
    assert table.column("score").values.tolist() == SCORES
    assert read_table(FRAME).columns == ("actual", "score")


def test_json_lines_are_numbered_as_in_the_file():
    assert table_of('{"a": 1}\n\n{"a": 2, "b": {"c": 3}}\n').line_numbers([0, 1]).tolist() == [1, 3]


DAMAGED = {
    "random bytes": (np.random.default_rng(0).bytes(3000), "not text"),
    "cut-off gzip": (FORMATS["gzip"][:-9], "cut off"),
    "cut-off workbook": (workbook(S=SHEET)[:900], "cut off"),
    "cut-off Parquet": (FORMATS["Parquet"][:-20], "cut off"),
    "cut-off JSON": (FORMATS["JSON records"][:-9], "cut off"),
    "JSON of no table": ("[[1, 2], 3]", "not hold a table"),
    "two tables zipped": (zipped({"a.csv": CSV, "b.csv": CSV}), '"a.csv" and "b.csv"'),
    "locked zip": (with_password_flag(zipped({"a.csv": CSV})), "password"),
    "locked workbook": ((Path(__file__).parent / "files" / "locked.xlsx").read_bytes(), "password"),
    "Word document": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "other than a workbook"),
    "empty sheet": (workbook(S=[]), "no rows"),
}


@pytest.mark.parametrize(("source", "said"), DAMAGED.values(), ids=DAMAGED)
def test_an_unusable_file_is_refused_with_its_cause(source, said):
    assert said in str(refusal(table_of, source))


@pytest.mark.parametrize(
    ("limit", "value", "source"),
    [
        ("MAX_BYTES", 20, CSV),
        ("MAX_UNPACKED_BYTES", 20, FORMATS["gzip"]),
        ("MAX_UNPACKED_BYTES", 20, FORMATS["zip from a Mac"]),
        ("MAX_ROWS", 7, CSV),
        ("MAX_ROWS", 7, FORMATS["Parquet"]),
        ("MAX_ROWS", 7, FRAME),
        ("MAX_ROWS", 7, FORMATS["JSON Lines"] + "refused before this line is parsed"),
        ("MAX_COLUMNS", 1, CSV),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("MAX") else "",
)
def test_input_past_a_limit_is_refused_with_advice(monkeypatch, limit, value, source):
    monkeypatch.setattr(limits, limit, value)
    error = refusal(table_of, source)
    assert "limit" in error.cause
    assert "sample" in error.fix


def test_an_impossible_time_of_day_is_refused():
    times = pd.arrays.ArrowExtensionArray(pa.array([2**62] * len(FRAME)).cast(pa.time64("us")))
    assert "impossible date or time" in str(refusal(table_of, FRAME.assign(at=times)))
