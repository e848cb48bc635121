"""A spreadsheet's errors and uncalculated formulas, named as what they are."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import numpy as np

from ..errors import InputError
from ..findings import Finding
from ..tables import Table
from ..tables.cells import UNCALCULATED
from ..tables.phrases import listed, quoted


def about_errors(table: Table, judged: Collection[str]) -> list[Finding]:
    """Warn of those in the `judged` columns, and of any column that has nothing else, as it may have had a role."""
    lost = _lost_columns(table)
    names = [name for name in table.columns if name in lost or (name in judged and table.column(name).errors.any())]
    return [Finding("spreadsheet_errors", "warning", " ".join(_described(table, name))) for name in names]


@contextmanager
def naming_lost_columns(*tables: Table | None) -> Iterator[None]:
    """A refusal for want of a column starts with the likely reason."""
    try:
        yield
    except InputError as error:
        said = [_described(table, name) for table in filter(None, tables) for name in _lost_columns(table)[:3]]
        if not said:
            raise
        cause = " ".join([*(seen for seen, _ in said), *dict.fromkeys(fix for _, fix in said), error.cause])
        raise InputError(cause, error.fix, setting=error.setting, choices=error.choices) from error


def _lost_columns(table: Table) -> list[str]:
    seen = map(table.sample.column, table.columns)
    return [column.name for column in seen if column.kind == "empty" and column.errors.any()]


def _described(table: Table, name: str) -> tuple[str, str]:
    column = table.column(name)
    at = np.flatnonzero(column.errors)
    spellings = column.text.take(at).unique().to_pylist()
    what, fix = [], []
    if errors := [spelling for spelling in spellings if spelling != UNCALCULATED]:
        what.append(f"the spreadsheet error{'s' * (len(errors) > 1)} {listed(errors)}")
        fix.append("Correct the formulas there.")
    if UNCALCULATED in spellings:
        what.append("formulas that were never calculated")
        fix.append("Open the workbook in a spreadsheet, recalculate it and save it.")
    return f"The column {quoted(name)} holds {' and '.join(what)}, on {table.where(at, name)}.", " ".join(fix)
