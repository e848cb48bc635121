"""Tables and text in a deck, measured in DejaVu Sans, which LibreOffice shows where Calibri is missing."""

from pathlib import Path

import pytest
from matplotlib import get_data_path
from PIL import ImageFont

from evaluation.document.charts import ReportTable
from evaluation.render.pptx.layouts import HEADLINE, POINTS
from tests.render.exported import report_showing, slides

LONG = ["Versicherungsnehmerinnen", "Kundenrückgewinnungsmaßnahmen", "Zahlungsunfähigkeitsmeldungen", "WOMBAT_MEMO"]
GRIDS = {
    "facts": ReportTable(["Same effort", "The model's list", "A random list"], [[f"{LONG[1]} found", "1,200", "9"]], 1),
    "workloads": ReportTable(["Workload", "Lighter", "Recommended", "Heavier"], [[LONG[0], "1", "12,345,678", "3"]], 2),
    "matrix": ReportTable(["Real", *LONG], [[name, "1", "2", "3", "4"] for name in LONG], 3),
}


def width(text, size, bold):
    path = Path(get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' * bold}.ttf")
    return ImageFont.truetype(path, 200).getlength(text) * size / 200


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_no_word_is_wider_than_its_cell_and_no_cell_is_lost(grid):
    deck, shown = report_showing(grid, points=["A point."]).export(".pptx"), {}
    tables = [shape.table for slide in slides(deck) for shape in slide.shapes if shape.has_table]
    for table in (each for each in tables if each.cell(0, 0).text == grid.header[0]):
        for row in table.rows:
            for heading, column, cell in zip(table.rows[0].cells, table.columns, row.cells, strict=True):
                font = cell.text_frame.paragraphs[0].runs[0].font
                widest = max(width(word, font.size.pt, bool(font.bold)) for word in cell.text.split())
                assert widest <= column.width.pt - cell.margin_left.pt - cell.margin_right.pt, cell.text
                shown[row.cells[0].text, heading.text] = cell.text
    rows = (grid.header, *grid.rows)
    assert shown == {(row[0], heading): text for row in rows for heading, text in zip(grid.header, row, strict=True)}


def test_a_table_split_by_columns_keeps_those_that_name_its_rows():
    rows = [[LONG[1], other, "15", "6.9%", "300"] for other in (LONG[0], LONG[2])]
    grid = ReportTable(["Really", "Taken for", "Times", "Share of class", "Cost if unchecked"], rows)
    deck = report_showing(grid, points=["A point."]).export(".pptx")
    tables = [shape.table for slide in slides(deck) for shape in slide.shapes if shape.has_table]
    parts = [table for table in tables if table.cell(0, 0).text == "Really"]
    assert len(parts) > 1
    assert all(table.cell(0, 1).text == "Taken for" for table in parts)


def test_the_headline_and_the_points_have_room_too():
    headline = f"Its commonest mistake is to take “{LONG[1]}” for “{LONG[2]}”: it does so 15 times."
    deck = report_showing(GRIDS["facts"], headline=headline, points=[f"Call the {LONG[1]} now."]).export(".pptx")
    runs = {
        each.name: each.text_frame.paragraphs[0].runs[0]
        for each in slides(deck)[1].placeholders
        if each.text and not each.text.isdigit()
    }
    title, points = (runs[slot.name].font.size for slot in (HEADLINE, POINTS))
    assert width(LONG[1], points.pt if points else POINTS.largest, False) <= POINTS.box.width
    size, lines = title.pt if title else HEADLINE.largest, [""]
    for word in headline.split():
        if width(longer := f"{lines[-1]} {word}".strip(), size, True) <= HEADLINE.box.width:
            lines[-1] = longer
        else:
            lines.append(word)
    assert len(lines) * size * 1.17 <= HEADLINE.box.height
