"""A table on a sheet of its own."""

from collections.abc import Sequence

from ...document.charts import Cell
from ...document.palette import COLOURS
from ...document.sheets import FIRST_ROW, Sheet
from .writer import MUTED, RULED, Book, characters, format_code, height_of, shown_width

_NARROWEST, _WIDEST, _LEAST_TOTAL = 14.0, 80.0, 100.0
_HEADER_ROW = FIRST_ROW - 2  # counted from 0
_HEADING = {"bold": True, "text_wrap": True, "font_color": "#FFFFFF", "bg_color": COLOURS["ink"]}
_MARKED = {"bg_color": "#DEEAF8", "bold": True}
_WORDS, _FIGURES = {"align": "left", "indent": 1, "text_wrap": True}, {"align": "right"}


def _is_text(cells: Sequence[Cell]) -> bool:
    return all(isinstance(cell, str) for cell in cells)


def _width(title: str, cells: Sequence[Cell]) -> float:
    heading = max(characters(title, True) / 2 + 3, *(characters(word, True) for word in title.split(" ")))
    widest = max(map(shown_width, cells), default=0)
    return max(min(heading, _WIDEST / 3), min(widest, _WIDEST) if _is_text(cells) else widest, _NARROWEST)


def add_sheet(book: Book, given: Sheet) -> None:
    header, rows = given.table.header, given.table.rows
    columns = [[row[place] for row in rows] for place in range(len(header))]
    alignments = [_WORDS if _is_text(cells) else _FIGURES for cells in columns]
    widths = list(map(_width, header, columns))
    widths = [width * max(_LEAST_TOTAL / sum(widths), 1) for width in widths]
    sheet = book.sheet(given.name, given.title, widths)
    book.paragraph(sheet, 1, 0, widths, given.note, **MUTED)
    sheet.set_row(2, 6)
    for row, cells in enumerate([header, *rows], -1):
        style = _HEADING if row < 0 else RULED | (_MARKED if row in given.marked else {})
        height = 0.0
        for place, cell in enumerate(cells):
            code = {} if row < 0 else {"num_format": format_code(cell)}
            book.write(sheet, _HEADER_ROW + 1 + row, place, cell, **alignments[place] | style | code)
            height = max(height, height_of(cell if isinstance(cell, str) else "", widths[place], bold="bold" in style))
        sheet.set_row(_HEADER_ROW + 1 + row, height)
    sheet.freeze_panes(_HEADER_ROW + 1, 0)
    sheet.repeat_rows(_HEADER_ROW)
    sheet.set_landscape()
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
