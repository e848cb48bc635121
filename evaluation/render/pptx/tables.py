"""A table of results as a native table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from ...document.charts import ReportTable
from ..fitting import CELL_MARGIN, Box, FittedTable, fit_table, is_bold
from .fonts import STAND_IN
from .template import TABLE_STYLE
from .text import alt_text, describe, lengths, write

_SIZES = (20, 18, 16, 14, 13, 12, 11)


def _fitted(grid: ReportTable, box: Box) -> FittedTable:
    """A cell cannot shrink its text, so it leaves room for a font wider than the deck's own."""
    return fit_table(grid, box, STAND_IN, _SIZES[2:] if grid.prose or len(grid.header) > 4 else _SIZES)


def _columns(grid: ReportTable, kept: Sequence[int]) -> ReportTable:
    header, *rows = ([row[column] for column in kept] for row in grid.spelled)
    return replace(grid, header=header, rows=rows, stress=kept.index(grid.stress) if grid.stress in kept else None)


def _naming_columns(grid: ReportTable) -> int:
    """How many of the first columns it takes to tell the rows apart."""
    width, rows = len(grid.header), grid.spelled[1:]
    return next((n for n in range(1, width) if len({tuple(row[:n]) for row in rows}) == len(rows)), width)


def pages(grid: ReportTable, box: Box) -> list[ReportTable]:
    """Halve a table that is too wide or too tall at the smallest size, until each part fits a slide."""
    fitted, width, names = _fitted(grid, box), len(grid.header), _naming_columns(grid)
    if fitted.breaks_words and width > names + 1:
        middle = (names + width + 1) // 2
        halves = range(middle), [*range(names), *range(middle, width)]
        return [page for half in halves for page in pages(_columns(grid, half), box)]
    if len(grid.rows) < 2 or sum(fitted.heights) <= box.height + 0.01:
        return [grid]
    half = (len(grid.rows) + 1) // 2
    return [page for rows in (grid.rows[:half], grid.rows[half:]) for page in pages(replace(grid, rows=rows), box)]


def add_table(slide: Any, grid: ReportTable, box: Box) -> None:
    fitted = _fitted(grid, box)
    shape = slide.shapes.add_table(len(fitted.rows), len(fitted.widths), *lengths(box))
    describe(shape, "Table", alt_text(grid))
    table = shape.table
    table.horz_banding = False
    shape.element.xpath(".//a:tableStyleId")[0].text = TABLE_STYLE
    for column, width in zip(table.columns, fitted.widths, strict=True):
        column.width = Pt(width)
    for r, (row, texts, height) in enumerate(zip(table.rows, fitted.rows, fitted.heights, strict=True)):
        row.height = Pt(height)
        for c, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            # A little under what was allowed for, in case the font runs wide.
            cell.margin_left = cell.margin_right = Pt(CELL_MARGIN - 1)
            cell.margin_top = cell.margin_bottom = Pt(2)
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = PP_ALIGN.RIGHT if c and not grid.prose else PP_ALIGN.LEFT
            write(paragraph, text, fitted.size, is_bold(grid, r, c))
            if c == grid.stress:
                cell.fill.solid()
                cell.fill.fore_color.theme_color = MSO_THEME_COLOR.BACKGROUND_2
