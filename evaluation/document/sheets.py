"""What a workbook holds, whatever the task. Text is always text: only a `Formula` is ever run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple

from ..text.numbers import Number, NumberFormat, typed
from .charts import Cell, ReportTable
from .cost_model import Kind

FIRST_ROW = 5  # of a table's figures, as a spreadsheet numbers its rows


def sheet_format(code: str) -> NumberFormat:
    """Make a format from a spreadsheet's own code, for numbers that only a sheet shows."""
    return NumberFormat(typed, sheet_code=code)


GENERAL, WHOLE, TWO_PLACES = map(sheet_format, ("General", "#,##0", "#,##0.00"))


@dataclass(frozen=True)
class Formula(Number):
    """A cell that a spreadsheet works out. Its value shows until then, as in a preview."""

    text: str  # never built from a user's text
    wording: str = ""  # what it gives, if that is not a number

    @property
    def result(self) -> float | str:
        return self.wording if self.value is None else self.value


class SheetColumn(NamedTuple):
    """A column to lay out. In a formula, {key} is its cell in the same row, and {key_last} its last cell."""

    key: str
    title: str
    cells: Sequence[Cell]


def _address(place: int, row: int, fixed: bool = False) -> str:
    mark = "$" if fixed else ""
    return f"{mark}{ascii_uppercase[place]}{mark}{FIRST_ROW + row}"


@dataclass(frozen=True)
class Sheet:
    """A table on a sheet of its own."""

    name: str
    title: str
    note: str
    table: ReportTable
    marked: Sequence[int] = ()  # rows to highlight, which a column also names in words
    keys: Sequence[str] = ()  # of the columns, if formulas refer to them

    @classmethod
    def of_columns(
        cls, name: str, title: str, note: str, columns: Sequence[SheetColumn], marked: Sequence[int] = ()
    ) -> "Sheet":
        """Lay columns side by side, with addresses in place of the keys in their formulas."""
        keys, titles, cells = zip(*columns, strict=True)
        last = {f"{key}_last": _address(place, len(cells[0]) - 1, fixed=True) for place, key in enumerate(keys)}

        def addressed(row: int, cell: Cell) -> Cell:
            if not isinstance(cell, Formula):
                return cell
            beside = {key: _address(place, row) for place, key in enumerate(keys)}
            return replace(cell, text=cell.text.format_map(beside | last))

        rows = [[addressed(row, cell) for cell in own] for row, own in enumerate(zip(*cells, strict=True))]
        return cls(name, title, note, ReportTable(titles, rows), marked, keys)

    def formula(self, key: str, row: int) -> Formula:
        cell = self.table.rows[row][self.keys.index(key)]
        assert isinstance(cell, Formula)
        return cell

    def reference(self, key: str, row: int, last_row: int | None = None) -> str:
        """Give the address of a cell or a run of cells, as seen from another sheet."""
        place = self.keys.index(key)
        end = "" if last_row is None else f":{_address(place, last_row)}"
        return f"'{self.name}'!{_address(place, row)}{end}"


@dataclass(frozen=True)
class SummaryLine:
    """A figure on the summary sheet. Formulas anywhere can use its `name`."""

    label: str
    cell: Number
    note: Formula | str = ""
    name: str = ""
    accepts: Kind | None = None  # makes it an input
    is_total: bool = False


@dataclass(frozen=True)
class SummaryPart:
    title: str
    note: str
    lines: Sequence[SummaryLine]


@dataclass(frozen=True)
class Workbook:
    summary: Sequence[SummaryPart]
    sheets: Sequence[Sheet]
