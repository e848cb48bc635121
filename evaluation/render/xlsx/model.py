"""What a workbook holds, whatever the task. Text is always text: only a `Formula` is ever run."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_rowcol_to_cell

from ...document.cost_model import Kind

HEADER_ROW = 3  # of a table's sheet, counted from 0
TEXT, WHOLE, ONE_PLACE, TWO_PLACES, THREE_PLACES, SHARE = "@", "#,##0", "#,##0.0", "#,##0.00", "0.000", "0.0%"


@dataclass(frozen=True)
class Formula:
    """Never built from a user's text. `value` is what shows until a program recalculates, as in a preview."""

    text: str
    value: float | str


Cell = Formula | float | str | None


@dataclass(frozen=True)
class SheetColumn:
    """In its formulas, {key} is that column's cell in the same row, and {key_last} its cell in the last row."""

    key: str
    title: str
    cells: Sequence[Cell]
    number_format: str | Sequence[str] = TEXT  # one for all, or one for each row


@dataclass(frozen=True)
class SheetTable:
    name: str
    title: str
    note: str
    columns: Sequence[SheetColumn]
    marked: Sequence[int] = ()  # rows to highlight, which a column also names in words

    def address(self, key: str, row: int, fixed: bool = False) -> str:
        place = [column.key for column in self.columns].index(key)
        return str(xl_rowcol_to_cell(HEADER_ROW + 1 + row, place, row_abs=fixed, col_abs=fixed))

    def formula(self, key: str, row: int) -> Formula:
        cell = next(column for column in self.columns if column.key == key).cells[row]
        assert isinstance(cell, Formula)
        return cell

    def reference(self, key: str, row: int, last_row: int | None = None) -> str:
        """A cell or a run of cells, as seen from another sheet."""
        end = "" if last_row is None else f":{self.address(key, last_row)}"
        return f"'{self.name}'!{self.address(key, row)}{end}"


@dataclass(frozen=True)
class Figure:
    """A line of the summary. Formulas anywhere can use its `name`."""

    label: str
    cell: Cell
    number_format: str
    note: Formula | str = ""
    name: str = ""
    accepts: Kind | None = None  # makes it an input
    is_total: bool = False


@dataclass(frozen=True)
class Block:
    title: str
    note: str
    figures: Sequence[Figure]
