import numpy as np
import pandas as pd
import pytest

from evaluation.engines import predictions_in
from tests.small_files import CASES, SCORES, figures, outcomes, refusal, table_of


def column(*cells, name="x", **options):
    return table_of({name: cells, "other": "a"}, header_row=1, **options).column(name)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0,5", "1,234"], [0.5, 1.234]),
        (["1,234", "1,234.5"], [1234, 1234.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1,234,567", "12,34,567"], [1234567, 1234567]),
        (["1 234,5", "1\u202f000", "1'000"], [1234.5, 1000, 1000]),
        (["$1,200.50", "-$3", "($4.25)", "5 €", "EUR 6"], [1200.5, -3, -4.25, 5, 6]),
        (["−2", "3-", "+4", "1E-3", ".5"], [-2, -3, 4, 0.001, 0.5]),
        (["43.7%", "0.7%"], [0.437, 0.007]),
        (["43,7 %", "0,7 %", "1e1%"], [0.437, 0.007, 0.1]),
        (["\uff11\uff12", "3"], [12, 3]),
        (["0.1", "0.30000000000000004", "2.2250738585072011e-308"], [0.1, 0.1 + 0.2, 2.2250738585072011e-308]),
        (["1", "NA", "", "#DIV/0!", "null", "-inf"], [1, np.nan, np.nan, np.nan, np.nan, -np.inf]),
    ],
)
def test_numbers_are_read_exactly(cells, expected):
    assert column(*cells).kind == "number"
    np.testing.assert_array_equal(column(*cells).values, expected)


def test_the_quick_and_the_careful_ways_agree_on_a_long_column():
    values = np.random.default_rng(0).random(5000).tolist()
    cells = [repr(value).replace(".", ",") for value in values]
    assert column(*cells).values.tolist() == values
    cells[1234] = "1.234,5"
    assert column(*cells).values.tolist() == [*values[:1234], 1234.5, *values[1235:]]


@pytest.mark.parametrize(
    ("cell", "decimal", "value"), [("1,234", ".", 1234), ("1,234", ",", 1.234), ("1.234", ",", 1234)]
)
def test_a_number_with_two_readings_is_asked_about(cell, decimal, value):
    text = f"x;y\n{cell};a\n12;b\n"
    error = refusal(lambda: table_of(text).column("x").values)
    assert (error.setting, error.choices) == ("decimal", (".", ","))
    assert f'"x" holds "{cell}"' in error.cause
    assert table_of(text, decimal=decimal).column("x").values[0] == value


def test_another_column_settles_the_decimal_mark():
    assert table_of("x;y\n1.234;0,5\n12;0,7\n").column("x").values[0] == 1234
    assert table_of("x;y\n1.234;0.5\n12;0.7\n").column("x").values[0] == 1.234


def test_an_unused_ambiguous_column_blocks_nothing():
    table = table_of({"spend": "1,234", "day": "01/02/2024", "actual": outcomes(), "score": range(8)})
    assert figures(predictions_in(table)) == (CASES, list(range(8)))
    assert [table.column(name).kind for name in ("spend", "day")] == ["number", "date"]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-02-13"],
        ["2024/2/1", "2024/2/13"],
        ["01/02/2024", "13/02/2024"],
        ["2/1/24", "2/13/24"],
        ["01.02.2024", "02.02.2024"],
        ["1 Feb 2024", "13-Feb-24"],
        ["February 1, 2024", "Feb 13th, 2024"],
        ["2024-02-01T01:00:00+01:00", "2024-02-13T00:00:00Z"],
        ["2/1/2024 12:00 AM", "2/13/2024 3:15 PM"],
    ],
)
def test_dates_in_their_usual_spellings(cells):
    dates = column(*cells, "")
    assert dates.kind == "date"
    assert dates.values[0] == pd.Timestamp("2024-02-01")
    assert dates.values.dt.month.tolist()[:2] == [2, 2]
    assert dates.values.isna().tolist() == [False, False, True]


def test_a_date_with_two_readings_is_asked_about():
    error = refusal(lambda: column("01/02/2024", "03/04/2024").values)
    assert error.setting == "date_order"
    assert "01/02/2024" in error.cause
    assert column("01/02/2024", date_order="month-first").values[0] == pd.Timestamp("2024-01-02")


def test_spellings_of_a_label_are_merged_whatever_the_row_order():
    cells = ["Café", " café", "CAFÉ ", "Cafe\u0301", "None", "NA", "new  york", "New York", ""]
    for order in (cells, cells[::-1]):
        labels = column(*order).values
        assert labels.value_counts().to_dict() == {"Café": 4, "New York": 2, "None": 1, "NA": 1}


def test_labels_of_numbers_lose_their_zeros():
    assert column("1", "1.0", "0.0", "0", "NA").labels().value_counts().to_dict() == {"0": 2, "1": 2}


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("code", ["007", "120", "033"], "id"),
        ("CustomerID", [5, 9, 12], "id"),
        ("customer", ["Ann", "Bo", "Cy"], "id"),
        ("paid", [5, 9, 12], "number"),
        ("index", SCORES, "number"),
        ("month", ["01", "02"] * 10, "category"),
        ("children", ["1", "2", "3+", "3+"], "category"),
        ("x", ["", " "], "empty"),
    ],
)
def test_kinds(name, cells, kind):
    assert column(*cells, name=name).kind == kind


def test_a_column_that_is_nearly_all_blank_is_not_called_empty():
    assert column(*[""] * 20_000, "4.5").values.sum() == 4.5
