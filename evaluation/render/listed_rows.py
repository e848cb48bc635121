"""The rows of a list as a file, in which no cell is ever a formula."""

import io
import math
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import InputError
from ..tables import Table
from ..tasks.base.report_view import ReportView
from .spreadsheet import to_csv
from .writing import Output

_MOST_ROWS = 1_048_575  # that a sheet holds under its heading
_WIDTHS, _ROWS_MEASURED = (9, 40), 200


def list_file(rows: pd.DataFrame, table: Table, ending: str) -> bytes:
    """Write a workbook for ".xlsx", and otherwise CSV. `table` is where the rows came from."""
    return _workbook(rows, table) if ending.lower() == ".xlsx" else to_csv(rows)


def list_outputs(view: ReportView, path: Path) -> list[Output]:
    """Give the list and, if some of it is held back, the record of both groups, to be written beside it."""
    files = {path: view.action_list()}
    if (record := view.trial_record()) is not None:
        files[path.with_stem(f"{path.stem}-groups")] = record
    table = view.predictions.table
    return [Output(place, "action_list", list_file(rows, table, path.suffix)) for place, rows in files.items()]


def _as_numbers(cells: "pd.Series[Any]", table: Table) -> "pd.Series[Any]":
    """A text file's numbers, if a sheet can hold them unchanged: not 007, 1.10 among 1.9, or a card's 16 digits."""
    name = table.get(str(cells.name))
    if name is None or table.layout.settled.separator is None or table.sample.column(name).kind != "number":
        return cells
    filled, mark = cells[cells.notna() & (cells != "")].astype("str"), table.layout.settled.decimal or "."
    if not filled.str.fullmatch(rf"-?(0|[1-9]\d{{0,10}})([{mark}]\d+)?").all():
        return cells
    decimals = filled.str.replace(rf"^[^{mark}]*.?", "", regex=True)
    if decimals.str.fullmatch(r"\d+0").any() and decimals.str.len().nunique() > 1:
        return cells
    return filled.str.replace(mark, ".").astype("float64").reindex(cells.index)


def _workbook(rows: pd.DataFrame, table: Table) -> bytes:
    from .office import cell_text, new_workbook  # only here, as it is slow to import

    if len(rows) > _MOST_ROWS:
        cause = f"The list has {len(rows):,} rows, and a sheet holds {_MOST_ROWS:,}."
        raise InputError(cause, "Write it as CSV.", setting="action_list")
    with new_workbook(written := io.BytesIO()) as workbook:
        sheet, bold = workbook.add_worksheet("List"), workbook.add_format({"bold": True, "bottom": 1})
        for place, (name, cells) in enumerate(rows.reset_index(drop=True).items()):
            sheet.write_string(0, place, cell_text(str(name)), bold)
            widest = max(len(str(each)) for each in (name, *cells.head(_ROWS_MEASURED))) + 3
            sheet.set_column(place, place, min(max(widest, _WIDTHS[0]), _WIDTHS[1]))
            for row, cell in _as_numbers(cells, table).dropna().items():
                if isinstance(cell, int | float) and not isinstance(cell, bool) and math.fabs(cell) < 1e11:
                    sheet.write_number(row + 1, place, cell)  # type: ignore[operator]
                elif text := cell_text(str(cell)):
                    sheet.write_string(row + 1, place, text)  # type: ignore[operator]
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(rows.columns) - 1)
    return written.getvalue()
