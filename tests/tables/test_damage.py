"""Damaged and odd files give the right table, or a message that names the cause."""

import io
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from evaluation.tables import limits
from evaluation.tables.formats import parsing
from tests.small_files import CASES, SCORES, codes, figures, outcomes, read, refusal, table_of
from tests.tables.fuzzing import try_one
from tests.tables.saving import WRITERS, parts_of

FRAME = pd.DataFrame({"actual": outcomes(), "score": SCORES, "region": ["north", "south"] * 4})


def test_damaged_files_in_any_format(tmp_path):
    assert {try_one(seed, tmp_path) for seed in range(20)} == {True, False}


@pytest.mark.parametrize("form", WRITERS)
def test_each_format_that_is_fuzzed_is_read_when_whole(form):
    assert figures(read(WRITERS[form](FRAME))) == (CASES, SCORES)


def uncompressed(book):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in parts_of(book).items():
            archive.writestr(name, content)
    return saved.getvalue()


CHANGED = {
    "a score in a workbook": (uncompressed(WRITERS["xlsx"](FRAME)), b"0.437", b"0.937"),
    "a cell under a Parquet checksum": (WRITERS["Parquet with checksums"](FRAME), b"north", b"forth"),
    "a Parquet cell": (WRITERS["plain Parquet"](FRAME), b"north", b"n\xffrth"),
    "a Parquet heading": (WRITERS["plain Parquet"](FRAME), b"region", b"r\xffgion"),
}


@pytest.mark.parametrize(("content", "old", "new"), CHANGED.values(), ids=CHANGED)
def test_a_changed_byte_is_noticed(content, old, new):
    assert "damaged" in refusal(table_of, content.replace(old, new)).cause


def test_a_json_number_of_endless_digits_is_refused():
    assert "digits" in refusal(table_of, f'[{{"score": {"9" * 5000}}}]').cause


@pytest.mark.parametrize(
    "source", [r'[{"a\ud83d": "b\ud83d"}]', pd.DataFrame([["b\udcff"]], None, pd.Index(["a\udcff"], object), object)]
)
def test_half_a_character_becomes_a_question_mark(source):
    assert table_of(source).cells().to_dict("list") == {"a?": ["b?"]}


@pytest.mark.parametrize("kind", [pa.date32(), pa.timestamp("s"), pa.timestamp("s", "+02:00"), pa.duration("s")])
def test_a_time_that_python_cannot_hold_spoils_only_its_own_cell(kind):
    times = pa.array([0] * 6 + [None, 2**30 if kind == pa.date32() else 2**50], kind)
    table = table_of(FRAME.assign(when=pd.arrays.ArrowExtensionArray(times)))
    assert table.cells()["when"].isna().tolist() == [False] * 6 + [True, False]
    assert table.column("when").values[0] in (pd.Timestamp(0), "0 days 00:00:00")


def test_the_last_day_of_the_calendar_is_still_a_date():
    days = np.array(["2024-02-01", "9999-12-31"] * 4, "datetime64[s]")
    assert table_of(FRAME.assign(until=days)).column("until").values.tolist() == days.tolist()


def test_lines_past_the_limit_are_refused_while_they_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 7)
    assert "limit" in refusal(parsing.line_edges, b"1\n" * 8, 0).cause


@pytest.mark.parametrize(
    ("feature", "notes"),
    [
        ({"region": ["north"] * 7 + ["north."]}, ["similar_labels"]),
        ({"region": ["north"] * 7 + ["U.S."]}, []),
        ({"signup_date": range(45_300, 45_308)}, ["dates_as_numbers"]),
        ({"signup_date": range(2017, 2025)}, []),
        ({"salary": range(45_300, 45_308)}, []),
    ],
)
def test_a_slip_that_changes_a_features_groups_is_pointed_out(feature, notes):
    assert codes(read(FRAME.assign(**feature))) == notes


def test_naming_the_encoding_settles_a_file_too_short_to_tell():
    content = WRITERS["Windows-1252"](FRAME.assign(region="Genève"))
    assert table_of(content, encoding="windows-1252").column("region").values[0] == "Genève"


def test_an_encoding_that_cannot_be_a_name_is_refused():
    assert refusal(table_of, WRITERS["CSV"](FRAME), encoding="a\0").setting == "encoding"
