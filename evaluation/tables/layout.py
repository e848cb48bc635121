"""How a file is laid out: what the user may say about it, and what was found."""

from dataclasses import dataclass

from ..errors import InputError
from ..findings import Finding
from .limits import MAX_ROWS

DECIMAL_MARKS = (".", ",")
DATE_ORDERS = ("day-first", "month-first")

Fact = tuple[str, str]


@dataclass(frozen=True)
class FileOptions:
    """What the user says about a file's layout.

    Whatever is None is recognised from the file. `header_row` is a line counted from 1, or 0 for no header.
    """

    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    date_order: str | None = None

    def check(self) -> None:
        if self.decimal not in (None, *DECIMAL_MARKS):
            cause = f'"{self.decimal}" is not a decimal mark.'
            raise InputError(cause, "Which mark does the file use?", setting="decimal", choices=DECIMAL_MARKS)
        if self.date_order not in (None, *DATE_ORDERS):
            cause = f'"{self.date_order}" is not an order for dates.'
            raise InputError(cause, "Which comes first?", setting="date_order", choices=DATE_ORDERS)
        if self.header_row is not None and not 0 <= self.header_row <= MAX_ROWS:
            fix = "Give the line that holds the column names, counting from 1, or 0 if there is none."
            raise InputError(f"There is no line {self.header_row}.", fix, setting="header_row")


@dataclass(frozen=True)
class FileLayout:
    """How a file was found to be laid out.

    `settled` holds what was used; a field stays None if it does not apply, or if nothing in the file settles it.
    """

    settled: FileOptions
    sheets: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    row_noun: str = "line"  # what a line number counts: "line", "row" or "record"
    findings: tuple[Finding, ...] = ()
    accented: tuple[str, ...] = ()  # some words of a text that was not in Unicode, to check its encoding by
    outcome: str | None = None  # the column that the file itself marks as what was to be predicted
