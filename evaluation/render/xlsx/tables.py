"""A table of raw numbers on a sheet of its own."""

from dataclasses import replace
from typing import Any

from ...document.palette import COLOURS
from .model import HEADER_ROW, TEXT, Cell, Formula, SheetColumn, SheetTable
from .writer import MUTED, RULED, Book, characters, height_of

_NARROWEST, _WIDEST, _LEAST_TOTAL = 14.0, 80.0, 100.0
_MARK = "#DEEAF8"


def shown_width(cell: Cell, number_format: str) -> float:
    """Leaves a formula room to grow, since a number too wide for its cell shows as ####."""
    value = cell.value if isinstance(cell, Formula) else cell
    if value is None or isinstance(value, str):
        return characters(value or "", bold=True)
    if number_format == "General":
        return characters(f"{value:.10g}") + 1
    marks = number_format.rpartition(";")[2].replace("#,##0", "").replace('"', "")
    return characters(f"{value:,.0f}{marks}", bold=True) + 3 * isinstance(cell, Formula)


def _formats(column: SheetColumn) -> list[str]:
    each = column.number_format
    return [each] * len(column.cells) if isinstance(each, str) else list(each)


def _width(column: SheetColumn) -> float:
    title = max(characters(column.title, True) / 2 + 3, *(characters(word, True) for word in column.title.split(" ")))
    cells = max(map(shown_width, column.cells, _formats(column)), default=0)
    return max(min(title, _WIDEST / 3), min(cells, _WIDEST) if column.number_format == TEXT else cells, _NARROWEST)


def _alignment(column: SheetColumn) -> dict[str, Any]:
    return {"align": "left", "indent": 1, "text_wrap": True} if column.number_format == TEXT else {"align": "right"}


def add_table(book: Book, table: SheetTable) -> None:
    columns, count = table.columns, len(table.columns[0].cells)
    widths = list(map(_width, columns))
    widths = [width * max(_LEAST_TOTAL / sum(widths), 1) for width in widths]
    sheet = book.sheet(table.name, table.title, widths)
    book.paragraph(sheet, 1, 0, widths, table.note, **MUTED)
    sheet.set_row(2, 6)
    sheet.set_row(HEADER_ROW, max(height_of(each.title, w, bold=True) for each, w in zip(columns, widths, strict=True)))
    heading = {"bold": True, "text_wrap": True, "font_color": "#FFFFFF", "bg_color": COLOURS["ink"]}
    for place, column in enumerate(columns):
        book.write(sheet, HEADER_ROW, place, column.title, **_alignment(column) | heading)
    formats = list(map(_formats, columns))
    last = {f"{column.key}_last": table.address(column.key, count - 1, fixed=True) for column in columns}
    for row in range(count):
        addresses = {column.key: table.address(column.key, row) for column in columns} | last
        mark, height = {"bg_color": _MARK, "bold": True} if row in table.marked else {}, 0.0
        for place, column in enumerate(columns):
            cell, style = column.cells[row], RULED | mark | _alignment(column) | {"num_format": formats[place][row]}
            if isinstance(cell, Formula):
                cell = replace(cell, text=cell.text.format_map(addresses))
            book.write(sheet, HEADER_ROW + 1 + row, place, cell, **style)
            height = max(height, height_of(cell if isinstance(cell, str) else "", widths[place], bold=bool(mark)))
        sheet.set_row(HEADER_ROW + 1 + row, height)
    sheet.freeze_panes(HEADER_ROW + 1, 0)
    sheet.repeat_rows(HEADER_ROW)
    sheet.set_landscape()
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
