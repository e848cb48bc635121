"""The short cuts that large files take must give what the long way gives."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation import evaluate
from evaluation.errors import InputError
from evaluation.features.dataset.dataset import Dataset
from evaluation.features.profiling.profile import profile_of
from evaluation.tables import limits, read_table
from evaluation.tables.formats import delimited, parsing

ROWS = 30_000


def lines(first=str):
    return [f"{first(row)},{row % 70},north,{row / ROWS:.6f},{int(row % 9 == 0)}" for row in range(ROWS)]


def text(body):
    return "\n".join(["customer_id,tenure,region,score,actual", *body, ""])


def test_a_report_types_only_the_columns_that_it_uses(tmp_path):
    path = tmp_path / "predictions.csv"
    path.write_text(text(lines()))
    report = evaluate(path, segment=["region"])
    report.to_dict()
    table, whole_column = report._view.predictions.table, {"_numbers", "_labels", "text", "values"}
    typed = [name for name in table.columns if whole_column & vars(table.column(name)).keys()]
    assert typed == ["region", "score", "actual"]


@pytest.fixture
def passes(monkeypatch):
    """Makes any file count as long, and records the columns of each pass over all of its rows."""
    made, parse = [], parsing.parse_quickly

    def recorded(body, *arguments):
        parsed = parse(body, *arguments)
        if len(parsed[0][0]) >= ROWS:
            made.append(list(arguments[-1]))
        return parsed

    monkeypatch.setattr(delimited, "SMALL_BYTES", 0)
    monkeypatch.setattr(limits, "MOST_ROWS_READ_WHOLE", 0)
    monkeypatch.setattr(parsing, "parse_quickly", recorded)
    return made


def test_a_column_is_cut_only_when_it_is_needed(tmp_path, passes):
    path = tmp_path / "predictions.csv"
    path.write_text(text([line.replace("north", "nsew"[row % 4]) for row, line in enumerate(lines())]))
    evaluate(path, segment=[]).to_dict()
    assert passes == [[3, 4]]
    evaluate(path, segment=["region"]).to_dict()
    assert passes[1:] == [[2, 3, 4]]
    profile_of(Dataset(read_table(path)))
    assert passes[2:] == [[3, 4], [0, 1, 2]]


def test_a_wide_file_is_not_read_once_for_each_column(passes):
    rows = (",".join([str(row)] * 20) for row in range(ROWS))
    table = read_table("\n".join([",".join(f"x{number}" for number in range(20)), *rows]).encode())
    assert table.cells([7]).iloc[0].tolist() == ["7"] * 20
    assert len(passes) == 1
    assert table.cells().iloc[7].tolist() == ["7"] * 20
    assert [len(columns) for columns in passes] == [1, 1, 1, 17]


def as_read(data):
    try:
        table = read_table(data)
    except InputError as error:
        return str(error)
    picked = table.cells([table.row_count - 1, 3, 3, 0]).to_dict("list")
    sample, kinds = table.sample.cells().to_dict("list"), [table.column(name).kind for name in table.columns]
    return (
        picked,
        sample,
        kinds,
        table.cells().to_dict("list"),
        table.line_numbers(range(table.row_count)).tolist(),
        table.layout,
    )


ODD_LINES = ["", ",,,,", "1,2", "# note", "Total,,,,9", '7,1,"a,b",0.5,1', '7,1,"a\nb",0.5,1', "7,1,x,0.5,1,,", "7,,,,"]


@pytest.mark.parametrize("seed", range(40))
def test_cutting_columns_later_gives_the_same_table(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    body = [line.replace("north", "nsew"[row % 4]) for row, line in enumerate(lines()[:2_300])]
    for odd in rng.choice(ODD_LINES, rng.integers(0, 4)):
        body.insert(rng.choice([len(body), rng.integers(len(body))]), odd)
    data = text(body).replace("\n", rng.choice(["\n", "\r\n", "\r"]))[: rng.choice([None, -1])].encode()
    at_once = as_read(data)
    monkeypatch.setattr(delimited, "SMALL_BYTES", 0)
    assert as_read(data) == at_once


@pytest.mark.parametrize(
    "body",
    [
        [*lines()[:50], *[",,,,"] * 3_000],  # as a spreadsheet pads a table
        [*lines()[:2_100], '7,1,"a\nb",0.5,1', *lines()[:200], "8,1,x,0.5,1\r9,1,y,0.5,0", *lines()[:200]],
    ],
)
def test_lines_that_are_not_one_row_each_give_the_same_table(body, monkeypatch):
    at_once = as_read(text(body).encode())
    monkeypatch.setattr(delimited, "SMALL_BYTES", 0)
    assert as_read(text(body).encode()) == at_once


def score_column(cells):
    return read_table(pd.DataFrame({"score": pd.arrays.ArrowExtensionArray(cells)})).column("score")


@pytest.mark.parametrize(("cell", "value"), [("0,25", 0.25), ("1.234,5", 1234.5), ("1.234", 1234), ("25%", 0.25)])
def test_an_odd_cell_among_decimal_commas_is_still_read(cell, value):
    column = score_column(pa.chunked_array([pa.array(["9,9", *["0,5"] * ROWS]).slice(1), [cell]]))
    np.testing.assert_array_equal(column.numbers(), [0.5] * ROWS + [value])


@pytest.mark.parametrize(
    ("cell", "value", "unreadable"),
    [(" 0.25 ", 0.25, False), ("", np.nan, False), ("n.a.", np.nan, False), ("25%", 0.25, False), ("?!", np.nan, True)],
)
def test_an_odd_cell_that_the_sample_misses_is_still_read(cell, value, unreadable):
    column = score_column(pa.chunked_array([["0.5"] * ROWS, [cell], ["0.75"] * ROWS]))
    np.testing.assert_array_equal(column.numbers(), [0.5] * ROWS + [value] + [0.75] * ROWS)
    assert column.unreadable.sum() == unreadable


@pytest.mark.parametrize("first", [str, "C{:06}".format, "c{}".format, "S{}".format])
@pytest.mark.parametrize("clutter", [",,,,", " ,,,,", "---,---,---,---,---", "Subtotal,,,,7", text([]).strip()])
def test_clutter_in_the_middle_is_found_whatever_the_first_column_holds(first, clutter):
    body = lines(first)[:600]
    assert read_table(text([*body[:400], clutter, *body[400:]]).encode()).row_count == 600


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("accented", [slice(None), slice(-1, None)])
def test_accents_survive_in_a_long_file(encoding, accented):
    body = lines()
    body[accented] = [line.replace("north", "Zürich") for line in body[accented]]
    table = read_table(text(body).encode(encoding))
    assert (table.columns[0], table.row_count) == ("customer_id", ROWS)
    assert table.cells([ROWS - 1])["region"][0] == "Zürich"


@pytest.mark.parametrize(("last", "distinct"), [("5", 599), ("05", 600), ("x", 600), ("599", 600)])
def test_ids_are_told_apart_by_their_spelling(last, distinct):
    table = read_table(text(lines(lambda row: last if row == 599 else row)[:600]).encode())
    assert len(Dataset(table).variable("customer_id").labels) == distinct


def test_a_last_line_of_only_a_byte_order_mark_gives_the_same_table(monkeypatch):
    data = (text(lines()[:50]) + "\ufeff").encode()
    at_once = as_read(data)
    monkeypatch.setattr(delimited, "SMALL_BYTES", 0)
    assert as_read(data) == at_once
