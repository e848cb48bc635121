"""A sheet that is made from a slide's table holds numbers, with the digits that the slide shows."""

import re

import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.document.charts import ReportTable
from evaluation.text.numbers import count, fine_percent, percent, to_figures
from evaluation.text.vocabulary import Vocabulary
from tests.render.exported import report_showing, slides, workbook

FIGURE = re.compile(r"(−?)€?([\d,]+\.?(\d*))(%?)(\xa0kg)?")
AMOUNTS = pd.DataFrame({"actual": [n * 37.13 % 900 for n in range(200)]}).eval("predicted = actual * 0.917 + 21")
CLASSES = pd.DataFrame({"actual": list("abcabcaab") * 31, "predicted": list("abcabbacb") * 31})


@pytest.mark.parametrize(("frame", "options"), [(AMOUNTS, {"unit": "kg"}), (AMOUNTS, {"unit": "€"}), (CLASSES, {})])
def test_each_figure_of_a_slide_is_a_number_with_the_same_digits_and_unit(frame, options):
    report = evaluate(frame, **options)
    book = workbook(report.export(".xlsx"))
    (shape,) = (each for each in slides(report.export(".pptx"))[1].shapes if each.has_table)
    texts = [cell.text for row in list(shape.table.rows)[1:] for cell in row.cells]
    cells = [cell for row in book["1 The verdict"].iter_rows(min_row=5) for cell in row]
    figures = [(cell, FIGURE.fullmatch(text)) for cell, text in zip(cells, texts, strict=True)]
    assert [cell.value for cell, found in figures if not found] == [
        text for text in texts if not FIGURE.fullmatch(text)
    ]
    assert sum(bool(found) for _, found in figures) >= 4
    for cell, found in (each for each in figures if each[1]):
        assert cell.value == float(found[2].replace(",", ""))
        assert ("." + "0" * len(found[3]) in cell.number_format) == bool(found[3])
        assert options.get("unit", "") in cell.number_format


@pytest.mark.parametrize(
    ("cell", "value", "places"),
    [
        (percent.cell(0.73612), 0.74, 0),
        (percent.cell(0.99971), 0.9997, 2),
        (fine_percent.cell(0.73612), 0.736, 1),
        (fine_percent.cell(0.009996), 0.01, 0),
        (count.cell(1234.56), 1235, 0),
        (to_figures(2).cell(-12345.6), -12000, 0),
        (Vocabulary(currency="€").price.cell(0.00005123), 0.000051, 6),
    ],
)
def test_a_sheet_holds_no_digit_that_its_slide_does_not_show(cell, value, places):
    report = report_showing(ReportTable(["Name", "Figure"], [["a", cell]]), frame=CLASSES)
    ((_, held),) = workbook(report.export(".xlsx"))["1 A picture"].iter_rows(min_row=5)
    decimals = re.search(r"0(?:\.(0+))?", held.number_format)[1] or ""
    assert (held.value, len(decimals)) == (value, places)


def test_tables_of_the_same_numbers_are_equal():
    def table(amount):
        return ReportTable(["Gain", "Score"], [[Vocabulary(currency="€").amount.cell(amount), to_figures(3).cell(0.5)]])

    assert table(20) == table(20)
    assert table(20) != table(21)
