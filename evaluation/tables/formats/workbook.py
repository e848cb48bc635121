"""Excel and OpenDocument workbooks."""

import io
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ...errors import InputError
from ..cells import Cells
from ..labels import label_key
from ..layout import FileOptions
from ..limits import MAX_SHEET_CELLS, check_count, check_shape
from ..names import is_id_name, is_role_name
from ..phrases import listed, quoted
from .clutter import remove_clutter
from .header import HEAD_ROWS, Row, find_header, record_header
from .raw_table import RawTable


def read_workbook(data: bytes, options: FileOptions) -> RawTable:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in found)
            visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
            candidates = visible or names if options.sheet is None else [_chosen_sheet(options.sheet, names)]
            merits = {name: _merit(_rows(book, name, HEAD_ROWS)) for name in candidates} if len(candidates) > 1 else {}
            if not candidates:
                raise InputError("The workbook has no sheet of cells.", "Export it again with its rows.")
            name = max(candidates, key=lambda name: merits.get(name, ()))
            grid = _read_sheet(_rows(book, name), name, options)
    except CalamineError as error:
        # Given bytes and no file name, calamine reports a locked .xlsx as a format that it does not know.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            fix = "Open it, remove the password and save a copy."
            raise InputError("The workbook is protected by a password.", fix) from error
        if "limit exceeded" in str(error):
            cause = f"A sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells."
            raise InputError(cause, "Delete any stray cell far from the table, or save the table as CSV.") from error
        cause = "The file is damaged or cut off, or is an office document other than a workbook."
        raise InputError(cause, "Save the table again as an Excel workbook or as CSV.") from error
    grid.sheets = names
    if challengers := [other for other, merit in merits.items() if other != name and merit[:2] == merits[name][:2]]:
        grid.cautions.append(
            f"The sheet {quoted(name)} was read, but there is a similar table on {listed(challengers)}. "
            "Choose another sheet if this is the wrong one."
        )
    return grid


def _chosen_sheet(spelling: str, names: tuple[str, ...]) -> str:
    for name in (spelling, *names):
        if name in names and label_key(name) == label_key(spelling):
            return name
    raise InputError(f"No sheet is called {quoted(spelling)}.", "Which sheet is it?", setting="sheet", choices=names)


def _rows(book: CalamineWorkbook, name: str, most: int | None = None) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        return []
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    check_count(min(height, most or height) * width, MAX_SHEET_CELLS, "cells")
    return sheet.to_python(skip_empty_area=False, nrows=most)


def _head(rows: list[list[Any]], size: int) -> list[Row]:
    return [(number, [_spelled(cell) for cell in row]) for number, row in enumerate(rows[:size], start=1)]


def _merit(rows: list[list[Any]]) -> tuple[bool, int, int]:
    """Highest for a sheet that has a table, then headings like those of predictions, then the most rows."""
    head = _head(rows, HEAD_ROWS)
    header = find_header(head, None, "row")
    headings = [] if header.index is None else head[header.index][1]
    body = sum(sum(map(bool, cells)) > 1 for _, cells in head[header.body :])
    return body > 1, min(2, sum(is_role_name(name) and not is_id_name(name) for name in headings)), body


def _read_sheet(rows: list[list[Any]], name: str, options: FileOptions) -> RawTable:
    width = len(rows[0]) if rows else 0
    check_shape(len(rows), width)
    head = _head(rows, HEAD_ROWS + (options.header_row or 0))
    header = find_header(head, options.header_row, "row")
    header_row, headings = (0, [""] * width) if header.index is None else head[header.index]
    body = rows[header.body :]
    columns = [_column([row[column] for row in body]) for column in range(width)]
    grid = RawTable(headings, columns, np.arange(header.body + 1, len(rows) + 1), FileOptions(name, header_row))
    grid.facts += [("Format", "Workbook"), ("Sheet", name)]
    record_header(grid, head, header)
    remove_clutter(grid)
    return grid


def _column(cells: list[Any]) -> Cells:
    if all(type(cell) in (float, int) or cell == "" for cell in cells):
        numbers = pa.array([None if cell == "" else float(cell) for cell in cells], pa.float64())
        try:
            return numbers.cast(pa.int64())  # a sheet stores whole numbers, ids among them, as floats
        except pa.ArrowInvalid:
            return numbers
    return pa.array([_spelled(cell) for cell in cells], pa.string())


def _spelled(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a stored 1.234 from being taken for a thousand and more among text cells.
        return text + "0" if text[-4:-3] == "." and abs(cell) >= 1 else text
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
