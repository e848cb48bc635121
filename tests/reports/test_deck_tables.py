"""Tables in a deck, measured in DejaVu Sans, which LibreOffice shows where Calibri is missing."""

import pytest

from evaluation.charts.model import Grid
from evaluation.reports.exports import FORMATS
from evaluation.reports.exports.images.fonts import RULER
from tests.reports.exported import slides, story_of

LONG = ["Versicherungsnehmerinnen", "Kundenrückgewinnungsmaßnahmen", "Zahlungsunfähigkeitsmeldungen", "WOMBAT_MEMO"]
GRIDS = {
    "facts": Grid(["Same effort", "The model's list", "A random list"], [[f"{LONG[1]} found", "1,200", "9"]], 1),
    "workloads": Grid(["Workload", "Lighter", "Recommended", "Heavier"], [[LONG[0], "1", "12,345,678", "3"]], 2),
    "matrix": Grid(["Real", *LONG], [[name, "1", "2", "3", "4"] for name in LONG], 3),
}


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_no_word_is_wider_than_its_cell_and_no_cell_is_lost(grid):
    deck, shown = FORMATS[".pptx"].render(story_of(grid, points=["A point."])), {}
    tables = [shape.table for slide in slides(deck) for shape in slide.shapes if shape.has_table]
    for table in (each for each in tables if each.cell(0, 0).text == grid.header[0]):
        for row in table.rows:
            for heading, column, cell in zip(table.rows[0].cells, table.columns, row.cells, strict=True):
                font = cell.text_frame.paragraphs[0].runs[0].font
                widest = max(RULER.width(word, font.size.pt, bool(font.bold)) for word in cell.text.split())
                assert widest <= column.width.pt - cell.margin_left.pt - cell.margin_right.pt, cell.text
                shown[row.cells[0].text, heading.text] = cell.text
    rows = (grid.header, *grid.rows)
    assert shown == {(row[0], heading): text for row in rows for heading, text in zip(grid.header, row, strict=True)}
