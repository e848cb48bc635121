"""Files that are large in other ways than rows: in columns, models, text or packing."""

import gzip
import io
import lzma

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from scipy import stats

from evaluation import evaluate
from evaluation.errors import InputError
from evaluation.roles import wide
from evaluation.tables import limits, read_table
from evaluation.tables.cells import SAMPLE_ROWS
from evaluation.tables.formats import archives, text
from tests.files import predictions
from tests.stats.helpers import delong

ROWS = 300


def refusal(source):
    with pytest.raises(InputError) as caught:
        evaluate(source)
    return str(caught.value)


def among_features(monkeypatch, **columns):
    """The columns stand in the middle of a table that counts as very wide."""
    monkeypatch.setattr(wide, "_MOST_COLUMNS", 10)
    monkeypatch.setattr(wide, "_AT_AN_END", 2)
    features = pd.DataFrame(np.random.default_rng(0).normal(50, 9, (ROWS, 12))).add_prefix("f")
    return pd.concat([features.iloc[:, :6], pd.DataFrame(columns), features.iloc[:, 6:]], axis="columns")


def in_full(monkeypatch, frame, **options):
    monkeypatch.setattr(wide, "_MOST_COLUMNS", 10**6)
    return evaluate(frame, **options).to_dict()


@pytest.mark.parametrize(
    ("outcome", "score", "options"),
    [("actual", "score", {}), ("x", "z", {"actual": "X", "score": "z"}), ("x", "score", {}), ("x", "z", {})],
)
def test_a_wide_table_gives_what_looking_at_every_column_gives(monkeypatch, outcome, score, options):
    known = predictions(ROWS)
    frame = among_features(monkeypatch, **{outcome: known.actual, score: known.score})
    assert evaluate(frame, **options).to_dict() == in_full(monkeypatch, frame, **options)


def test_a_feature_at_the_end_of_a_wide_table_is_not_taken_for_an_outcome_in_the_middle(monkeypatch):
    frame = among_features(monkeypatch, depth=np.linspace(0, 99, ROWS))
    frame = frame.assign(f0=frame.depth + 3 * np.cos(frame.depth), predicted_depth=frame.depth + np.sin(frame.depth))
    assert evaluate(frame)._view.predictions.actual == "depth"


def test_of_many_models_the_best_and_the_chosen_meet_all_the_rest_and_every_pair_is_paid_for():
    rng = np.random.default_rng(0)
    actual = rng.random(ROWS) < 0.3
    frame = pd.DataFrame({f"score_{n}": rng.normal(actual * (3 if n == 7 else 1)) for n in range(12)})
    found = evaluate(frame.assign(actual=actual), model="score_2").to_dict()["comparisons"]
    assert len(found) == 21
    assert all({"score_2", "score_7"} & set(each["models"]) for each in found)
    clearest = min(found, key=lambda each: each["p_value"])
    areas, covariance = delong(actual, *(frame[name] for name in clearest["models"]))
    p_value = 2 * stats.norm.sf(abs(areas[0] - areas[1]) / np.sqrt([1, -1] @ covariance @ [1, -1]))
    assert (clearest["winner"], clearest["adjusted_p_value"] / p_value) == ("score_7", pytest.approx(66))


def test_free_text_is_not_read_whole_for_a_report():
    frame = predictions(2 * SAMPLE_ROWS).assign(notes=lambda rows: rows.index.astype(str) + " word" * 40)
    report = evaluate(frame)
    report.export(".xlsx")
    assert not {"_labels", "text"} & vars(report._view.predictions.table.column("notes")).keys()


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_letter_that_straddles_two_pieces_of_text_is_kept(codec):
    written = "a" + "東京\r\n" * 400_000
    assert text.as_utf8(written.encode(codec), codec)[0] == written.encode()


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress])
def test_a_large_packed_file_is_measured_before_it_is_kept(monkeypatch, pack):
    content = predictions(ROWS).to_csv().encode()
    monkeypatch.setattr(archives, "_BLOCK_BYTES", 100)
    monkeypatch.setattr(archives, "_KEPT_UNMEASURED", 250)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", len(content))
    assert archives.unpack(io.BytesIO(pack(content)))[0] == content
    assert "limit" in refusal(pack(content + b"\n"))


def test_an_xz_file_says_its_own_size():
    assert archives._size_in_xz(io.BytesIO(lzma.compress(bytes(3_000_001), preset=0))) == 3_000_001
    assert archives._size_in_xz(io.BytesIO(lzma.compress(bytes(300))[:-20])) == 0


def workbook_with(cell):
    file, frame = io.BytesIO(), predictions(50)
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for place, name in enumerate(("actual", "score")):
            sheet.write_column(0, place, [name, *frame[name]])
        sheet.write(cell, "see above")
        sheet.write_blank("XFD1048570", None, book.add_format({"bold": True}))
    return file.getvalue()


@pytest.mark.parametrize("cell", ["XFD1048576", "A1048576", "XFD99", "ZZ3000"])
def test_a_stray_far_cell_is_named(cell):
    assert f"furthest cell is {cell}." in refusal(workbook_with(cell))


def test_a_note_some_way_under_a_table_is_no_fault():
    assert read_table(workbook_with("A900")).row_count == 50


def test_too_many_predictions_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LOSSES", 99)
    numbers = pd.DataFrame({"actual": np.arange(100) / 3, "predicted": np.arange(100) / 3 + 0.1})
    assert limits.MEMORY_VARIABLE in refusal(numbers)
    assert evaluate(predictions(100)).task == "binary"


def test_many_forecasts_are_compared_in_the_same_way():
    rng = np.random.default_rng(0)
    actual = rng.normal(50, 9, ROWS)
    frame = pd.DataFrame({f"predicted_{n}": rng.normal(actual, 1 if n == 7 else 4) for n in range(12)})
    found = evaluate(frame.assign(actual=actual), model="predicted_2").to_dict()["comparisons"]
    assert len(found) == 21
    assert [each["winner"] for each in found if "predicted_7" in each["models"]] == ["predicted_7"] * 11
