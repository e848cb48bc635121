"""Sheets and cells in one look."""

import io
import math
from typing import Any

from ...document.charts import Cell
from ...document.palette import COLOURS
from ...document.sheets import Formula
from ...tasks.base.story import Story
from ..fitting import CALIBRI, Box, scale_to_fit
from ..office import cell_text, number_format, printable

_POINTS_IN_A_CHARACTER = 5.25  # the unit of a column's width
_POINTS_IN_A_PIXEL = 0.75
_LOGO = Box(0, 0, 160, 40)
_TALLEST_ROW, _LONGEST_FOOTER, _A4 = 409, 110, 9
MUTED = {"font_color": COLOURS["muted"]}
RULED = {"bottom": 1, "bottom_color": COLOURS["rule"]}


def characters(text: str, bold: bool = False) -> float:
    return CALIBRI.width(text, 11, bold) / _POINTS_IN_A_CHARACTER + 3


def format_code(cell: Cell) -> str:
    if isinstance(cell, str):
        return "@"
    return cell.format.sheet_code or number_format(cell.format, cell.format.places(cell.value or 0))


def _content(cell: Cell) -> float | str | None:
    return cell if isinstance(cell, str) else cell.result if isinstance(cell, Formula) else cell.value


def shown_width(cell: Cell) -> float:
    """Measure a cell. A formula gets room to grow, since a number too wide for its cell shows as ####."""
    value, code = _content(cell), format_code(cell)
    if value is None or isinstance(value, str):
        return characters(value or "", bold=True)
    if code == "General":
        return characters(f"{value:.10g}") + 1
    marks = code.rpartition(";")[2].replace("#,##0", "").replace('"', "")
    return characters(f"{value:,.0f}{marks}", bold=True) + 3 * isinstance(cell, Formula)


def height_of(text: str, width: float, size: int = 11, bold: bool = False) -> float:
    """Work out a row's height, which Excel does not fit to merged cells, or to any cell until it is edited."""
    lines = CALIBRI.wrap(text, (width - 2) * _POINTS_IN_A_CHARACTER, size, bold)
    return min(len(lines) * size * 1.33 + 5, _TALLEST_ROW)


class Book:
    def __init__(self, workbook: Any, story: Story) -> None:
        self.workbook, self.story = workbook, story
        self._formats: dict[frozenset[tuple[str, Any]], Any] = {}

    def format(self, **style: Any) -> Any:
        key = frozenset(style.items())
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format({"font_color": COLOURS["ink"], "valign": "vcenter"} | style)
        return self._formats[key]

    def sheet(self, name: str, title: str, widths: list[float], logo: bytes | None = None) -> Any:
        """Add a sheet with its title in the first row, under any logo, and set to print one page wide."""
        sheet = self.workbook.add_worksheet(name)
        for place, width in enumerate(widths):
            sheet.set_column(place, place, width)
        sheet.hide_gridlines(2)
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(left=0.5, right=0.5, top=0.6)
        footer = printable(self.story.footer)[-_LONGEST_FOOTER:].replace("&", "&&")
        sheet.set_footer(f"&L&8 {footer}&R&8Page &P of &N")
        rule = {"bottom": 5, "bottom_color": self.story.presentation.accent}
        self.paragraph(sheet, 0, 0, widths, title, font_size=18, bold=True, valign="bottom", **rule)
        if logo:
            scale = scale_to_fit(logo, _LOGO) / _POINTS_IN_A_PIXEL
            look = {"x_scale": scale, "y_scale": scale, "x_offset": 3, "y_offset": 4, "description": "Logo"}
            sheet.insert_image(0, 0, "logo.png", {"image_data": io.BytesIO(logo), **look})
            sheet.set_row(0, height_of(title, sum(widths), 18, bold=True) + _LOGO.height + 6)
        return sheet

    def write(self, sheet: Any, row: int, column: int, cell: Cell, **style: Any) -> None:
        value, look = _content(cell), self.format(**style)
        if isinstance(cell, Formula):
            sheet.write_formula(row, column, cell.text, look, value)
        elif isinstance(value, str) and value:
            sheet.write_string(row, column, cell_text(printable(value)), look)
        elif isinstance(value, int | float) and math.isfinite(value):
            sheet.write_number(row, column, value, look)
        else:
            sheet.write_blank(row, column, None, look)

    def paragraph(self, sheet: Any, row: int, first: int, widths: list[float], text: str, **style: Any) -> None:
        """Write text from the `first` column to the last, in a row as tall as it needs."""
        style |= {"text_wrap": True}
        if first < len(widths) - 1:
            sheet.merge_range(row, first, row, len(widths) - 1, "", self.format(**style))
        self.write(sheet, row, first, text, **style)
        sheet.set_row(row, height_of(text, sum(widths[first:]), style.get("font_size", 11), style.get("bold", False)))
