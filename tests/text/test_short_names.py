"""Names stay whole wherever they fit, and distinct where they do not."""

import io
import random
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from pptx import Presentation

from evaluation import evaluate
from evaluation.features.dataset.level_bars import wrapped
from evaluation.text.labels import short_name

GRADES = ["BBB", "BBB-", "BBB+", "BBB- on watch for a downgrade"]
TOPICS = ["billing dispute", "billing query", "late delivery", "damaged item", "refund request", "account access"]
LONG = [f"{'a very long way to start ' * 8}{place}{' and as long a way to end' * 8}" for place in ("north", "south")]


def tickets(classes, rows=900):
    rng = np.random.default_rng(0)
    actual = rng.choice(classes, rows)
    predicted = np.where(rng.random(rows) < 0.7, actual, rng.choice(classes, rows))
    return pd.DataFrame({"actual": actual, "predicted": predicted})


@pytest.mark.parametrize("seed", range(20))
def test_labels_fit_and_differ_and_a_name_that_fits_is_whole(seed):
    rng = random.Random(seed)
    start, end = ("".join(rng.choices("ab -", k=rng.randrange(30))) for _ in range(2))
    names = sorted({start + "".join(rng.choices("ab -", k=rng.randrange(25))) + end for _ in range(12)})
    for room in (4, 8, 16, 40):
        labels = [short_name(name, room, names) for name in names]
        assert len(set(labels)) == len(names)
        assert max(map(len, labels)) <= room
        assert all(label == name for label, name in zip(labels, names, strict=True) if len(name) <= room)


def test_a_cut_keeps_the_part_that_differs():
    assert "north" in short_name(LONG[0], 24, LONG)
    assert "south" in wrapped(LONG[1], LONG)
    assert wrapped("the share of calls answered in a minute", []) == "the share of calls answered<br>in a minute"


@pytest.mark.parametrize("classes", [GRADES, [*TOPICS, *GRADES], [*LONG, "other"]], ids=["grades", "topics", "long"])
def test_data_files_hold_whole_names_and_a_deck_distinct_ones(classes):
    report = evaluate(tickets(classes), slides="all")
    book = load_workbook(io.BytesIO(report.export(".xlsx")))
    cells = {cell for sheet in book for row in sheet.values for cell in row if isinstance(cell, str)}
    assert set(classes) <= cells
    assert not any("…" in cell for cell in cells)

    shapes = [shape for slide in Presentation(io.BytesIO(report.export(".pptx"))).slides for shape in slide.shapes]
    (bars,) = [list(shape.chart.plots[0].categories) for shape in shapes if shape.has_chart]
    headers = [[cell.text for cell in shape.table.rows[0].cells] for shape in shapes if shape.has_table]
    matrix = next(header[1:] for header in headers if header[0].startswith("Real ↓"))
    for labels in (bars, matrix):
        assert len(set(labels)) == len(classes)
        assert {name for name in classes if len(name) < 20} <= set(labels)


def test_the_matrix_beside_the_images_holds_whole_names():
    classes = [*TOPICS, *GRADES]
    with zipfile.ZipFile(io.BytesIO(evaluate(tickets(classes)).export(".zip"))) as images:
        (name,) = [name for name in images.namelist() if name.endswith("matrix.csv")]
        matrix = pd.read_csv(images.open(name), index_col=0)
    assert sorted(matrix.columns) == sorted(matrix.index) == sorted(classes)
