"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...errors import InputError
from ...findings import Finding
from ..cells import UNCALCULATED, Cells
from ..labels import label_key
from ..layout import FileOptions
from ..limits import MAX_SHEET_CELLS, check_count, check_shape
from ..names import is_id_name, is_role_name
from ..phrases import counted, listed, quoted
from .clutter import remove_clutter
from .header import HEAD_ROWS, Row, find_header, record_header
from .merged import unmerge
from .raw_table import RawTable
from .sheet_xml import SheetMarks, furthest_cell, is_open_document, marks_of

_TOO_FEW_TO_JUDGE, _SHORT = 20, 100  # rows
_MOST_EMPTY_CELLS, _MOST_CELLS_A_BYTE = 1_000_000, 20  # however well it is packed, a filled sheet has fewer


def read_workbook(data: bytes, options: FileOptions) -> RawTable:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in found)
            visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
            candidates = visible or names if options.sheet is None else [_chosen_sheet(options.sheet, names)]
            if not candidates:
                raise InputError("The workbook has no sheet of cells.", "Export it again with its rows.")
            name, cautions = _likeliest_sheet(book, data, candidates)
            grid = _read_sheet(book, data, name, options)
    except (ParseError, LookupError, BadZipFile) as error:
        raise _damaged() from error
    except CalamineError as error:
        # Given bytes and no file name, calamine reports a locked .xlsx as a format that it does not know.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            fix = "Open it, remove the password and save a copy."
            raise InputError("The workbook is protected by a password.", fix) from error
        raise _damaged() from error
    grid.sheets = names
    grid.cautions += cautions
    return grid


def _damaged() -> InputError:
    cause = "The file is damaged or cut off, or is an office document other than a workbook."
    return InputError(cause, "Save the table again as an Excel workbook or as CSV.")


class _Merit(NamedTuple):
    """What speaks for a sheet, the weightiest first."""

    has_table: bool
    role_names: int  # among its headings, up to two
    first_rows: int


def _likeliest_sheet(book: CalamineWorkbook, data: bytes, names: Sequence[str]) -> tuple[str, list[str]]:
    """Totals by region or month have headings like those of predictions, but far fewer rows than their source."""
    if len(names) == 1:
        return names[0], []
    merits, heights = {}, {}
    for name in names:
        sheet = _sheet(book, data, name, with_merges=False)
        merits[name], heights[name] = _merit(_rows(sheet, HEAD_ROWS)), sheet.height
    named = best = max(names, key=merits.__getitem__)
    rows = merits[best].first_rows
    longer = [name for name in names if merits[name].has_table and rows < _SHORT and heights[name] > 10 * rows]
    longer = sorted((name for name in longer if name != best), key=merits.__getitem__, reverse=True)
    if longer and rows < _TOO_FEW_TO_JUDGE and merits[longer[0]].role_names:
        best = longer[0]
    elif longer and (rows < _TOO_FEW_TO_JUDGE or merits[longer[0]].role_names):
        cause = (
            f"The sheet {quoted(best)} has headings like those of predictions, but only {counted(rows, 'row')}, "
            f"and {quoted(longer[0])} has about {heights[longer[0]] - 1:,}."
        )
        raise InputError(cause, "Which sheet has a row for each prediction?", setting="sheet", choices=[best, *longer])
    rivals = names if best == named else longer
    alike = [name for name in rivals if name != best and merits[name][:2] == merits[best][:2]]
    caution = (
        f"The sheet {quoted(best)} was read, but there is a similar table on {listed(alike)}. "
        "Choose another sheet if this is the wrong one."
    )
    return best, [caution] if alike else []


def _chosen_sheet(spelling: str, names: tuple[str, ...]) -> str:
    for name in (spelling, *names):
        if name in names and label_key(name) == label_key(spelling):
            return name
    raise InputError(f"No sheet is called {quoted(spelling)}.", "Which sheet is it?", setting="sheet", choices=names)


def _sheet(book: CalamineWorkbook, data: bytes, name: str, *, with_merges: bool) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=with_merges)
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise _too_far(data, name, f"spans more than the limit of {MAX_SHEET_CELLS:,} cells") from error
        raise


def _too_far(data: bytes, sheet: str, fault: str) -> InputError:
    where = f" Its furthest cell is {cell}." if (cell := furthest_cell(data, sheet)) else ""
    fix = "Delete any stray cell far from the table, or save the table as CSV."
    return InputError(f"The sheet {quoted(sheet)} {fault}.{where}", fix)


def _rows(sheet: CalamineSheet, most: int | None = None) -> list[list[Any]]:
    if sheet.end is None:
        return []
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    check_count(min(height, most or height) * width, MAX_SHEET_CELLS, "cells")
    return sheet.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)


def _head(rows: list[list[Any]], size: int) -> list[Row]:
    return [(number, [_spelled(cell) for cell in row]) for number, row in enumerate(rows[:size], start=1)]


def _merit(rows: list[list[Any]]) -> _Merit:
    head = _head(rows, HEAD_ROWS)
    header = find_header(head, None, "row")
    headings = [] if header.index is None else head[header.index][1]
    body = sum(sum(map(bool, cells)) > 1 for _, cells in head[header.body :])
    return _Merit(body > 1, min(2, sum(is_role_name(name) and not is_id_name(name) for name in headings)), body)


def _whole_sheet(book: CalamineWorkbook, data: bytes, name: str) -> tuple[list[list[Any]], SheetMarks]:
    tells_merges = not is_open_document(data)
    sheet, marks = _sheet(book, data, name, with_merges=tells_merges), marks_of(data, name)
    height, width = (end + 1 for end in sheet.end or (0, 0))
    if height * width > max(_MOST_EMPTY_CELLS, _MOST_CELLS_A_BYTE * len(data)):
        raise _too_far(data, name, f"reaches row {height:,} and column {width:,}, but is nearly all empty")
    rows = _rows(sheet)
    if marks.uncalculated:  # calamine takes them for empty, so they may lie outside its rows
        height, width = (max(ends) + 1 for ends in zip(sheet.end or (0, 0), *marks.uncalculated, strict=True))
        check_count(height * width, MAX_SHEET_CELLS, "cells")
        rows = [row + [""] * (width - len(row)) for row in [*rows, *[[]] * (height - len(rows))]]
        for row, column in marks.uncalculated:
            rows[row][column] = UNCALCULATED
    unmerge(rows, sheet.merged_cell_ranges if tells_merges else marks.merges)
    return rows, marks


def _read_sheet(book: CalamineWorkbook, data: bytes, name: str, options: FileOptions) -> RawTable:
    rows, marks = _whole_sheet(book, data, name)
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
    is_hidden = np.zeros(len(rows), np.bool_)
    for hidden in marks.hidden:
        is_hidden[hidden.start : hidden.stop] = True
    if count := int(is_hidden[grid.lines - 1].sum()):
        message = (
            f"Of the {counted(len(grid.lines), 'row')} on the sheet {quoted(name)}, a filter or someone has hidden "
            f"{count:,}. All were read. To judge only the rows in sight, copy them to a new sheet."
        )
        grid.findings.append(Finding("hidden_rows", "warning", message))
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
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a stored 1.234 from being taken for a thousand and more among text cells.
        return text + "0" if text[-4:-3] == "." and abs(cell) >= 1 else text
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
