"""Values come back as they went in, and a column that nobody uses stops nothing."""

import csv
import io
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from pyarrow import parquet

from evaluation import evaluate
from evaluation.render.spreadsheet import to_csv
from tests.files import predictions
from tests.small_files import refusal

ROWS = 40
# By name: a column's type, and its cell in a given row, as it should be written.
DECIMALS = {
    "CUSTOMER_ID": (pa.decimal128(38, 0), lambda row: str(10**17 + row)),
    "wider": (pa.decimal128(38, 0), lambda row: str(10**30 + row)),
    "padded": (pa.decimal128(38, 9), lambda row: str(10**17 + 1_000 * row)),
    "with blanks": (pa.decimal128(18, 0), lambda row: str(10**17 + row) if row % 3 else ""),
    "balance": (pa.decimal128(20, 2), lambda row: f"{10**16 + row}.01"),
    "price": (pa.decimal128(38, 18), lambda row: f"{row}.125"),
}
MOMENTS = [
    datetime(9999, 12, 31, 23, 59, 59),
    datetime(1600, 1, 1, 1),
    datetime(2024, 2, 1, 12),
    datetime(2300, 1, 1, 1),
]


def typed_table():
    frame = predictions(ROWS)
    columns = {
        name: pa.array([Decimal(cell) if cell else None for cell in map(spelled, range(ROWS))], kind)
        for name, (kind, spelled) in DECIMALS.items()
    }
    return pa.table(
        columns
        | {
            "row": range(ROWS),
            "until": pa.array(MOMENTS * (ROWS // 4), pa.timestamp("us")),
            "actual": pa.array(map(Decimal, frame.actual.tolist()), pa.decimal128(38, 0)),
            "score": pa.array([Decimal(f"{score:.4f}") for score in frame.score], pa.decimal128(38, 18)),
        }
    )


def assert_listed_as_written(report, spelled=str):
    listed = list(csv.DictReader(io.StringIO(to_csv(report.action_list()).decode("utf-8-sig"))))
    assert len(listed) == ROWS
    for cells in listed:
        row = int(cells["row"])
        assert [cells[spelled(name)] for name in DECIMALS] == [cell(row) for _, cell in DECIMALS.values()]
        assert datetime.fromisoformat(cells["until"]).replace(tzinfo=None) == MOMENTS[row % 4]
    expected = evaluate(predictions(ROWS).round(4))
    assert report.metrics["brier"] == pytest.approx(expected.metrics["brier"])


def as_parquet(table, **options):
    file = io.BytesIO()
    parquet.write_table(table, file, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        as_parquet,
        pa.Table.to_pandas,
        lambda table: as_parquet(table, use_deprecated_int96_timestamps=True, store_schema=False),
    ],
    ids=["Parquet", "DataFrame", "INT96"],
)
def test_decimals_and_distant_dates_are_listed_as_they_were_written(saved):
    assert_listed_as_written(evaluate(saved(typed_table()), top="100%", segment=["until", "price"]))


def test_ids_in_bytes_stay_apart():
    ids = [bytes([200, row]) for row in range(ROWS)]
    listed = evaluate(predictions(ROWS).assign(id=ids), top="100%").action_list()
    assert sorted(map(bytes.fromhex, listed["id"])) == ids


@pytest.mark.parametrize(
    ("cells", "setting", "answer"),
    [(["01/02/2024", "03/04/2024"], "date_order", "day-first"), (["1,234", "2,345"], "decimal", ",")],
)
@pytest.mark.parametrize(
    "columns", [{}, {"actual": range(ROWS), "predicted": range(1, ROWS + 1)}], ids=["yes/no", "numbers"]
)
def test_a_column_with_two_readings_stops_only_what_needs_it(cells, setting, answer, columns):
    frame = predictions(ROWS).assign(extra=cells * (ROWS // 2), **columns)
    frame = frame.drop(columns="score") if columns else frame
    report = evaluate(frame)
    assert report.metrics == evaluate(frame.drop(columns="extra")).metrics
    assert "column_unclear" in [finding.code for finding in report.findings]
    assert report.export(".xlsx")
    assert refusal(lambda: evaluate(frame, segment="extra").to_dict()).setting == setting
    assert len(evaluate(frame, **{setting: answer}).segments) == 2
