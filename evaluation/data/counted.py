"""Read a table whose lines are counted rows, or bands with their number of cases."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..roles import Reason
from ..roles.counting import Counting, find_counting
from ..roles.finder import RoleFinder
from ..roles.points import written_bands
from ..stats.population import MOST_ROWS
from ..tables import Table
from ..tables.counted import CountedTable
from ..tables.phrases import quoted

_FIXES = {
    "is blank or is not a number": "Fill it in, with 0 where there are none.",
    "is negative": "Correct it: a number of rows is 0 or more.",
    "is not a whole number": "Give whole numbers of rows, not shares. If these are weights, choose them as weights.",
}


def counted(finder: RoleFinder) -> RoleFinder:
    """Give the finder of the table as it is meant: that of its counted lines, if it has a count."""
    table = finder.table
    if isinstance(table, CountedTable):  # an engine's, which has been through this
        cases = Reason.chosen("actual", table.cases) if table.cases else None
        return RoleFinder(table, finder.roles, finder.joined, Reason.chosen("count", table.count), cases)
    if (counting := find_counting(finder)) is None:
        return finder
    return _with_entries(finder, counting)


def _with_entries(finder: RoleFinder, counting: Counting) -> RoleFinder:
    table, count, cases = finder.table, counting.count.value, counting.cases.value if counting.cases else None
    numbers = {name: table.column(name).numbers() for name in filter(None, (count, cases))}
    with np.errstate(invalid="ignore"):
        faults = faults_of(count, cases, numbers, {name: ~np.isfinite(values) for name, values in numbers.items()})
    for refusal, is_faulty in faults.items():
        if is_faulty.any():
            raise refused(*refusal, table.where(np.flatnonzero(is_faulty)))
    check_total(count, float(numbers[count].sum()))
    entries = _entries(table, counting)
    if cases and (bands := written_bands(finder)):
        entries.score_bands(*bands)
    joined = finder.joined and replace(
        finder.joined,
        table=entries,
        unmatched=finder.joined.unmatched[entries.written_places(np.arange(entries.row_count))],
    )
    return RoleFinder(entries, finder.roles, joined, counting.count, counting.cases)


def _entries(table: Table, counting: Counting) -> CountedTable:
    if counting.cases is None:
        return CountedTable.of_labels(table, counting.count.value)
    return CountedTable.of_bands(table, counting.count.value, counting.cases.value, counting.summaries)


def faults_of(
    count: str, cases: str | None, numbers: dict[str, Any], blank: dict[str, Any]
) -> dict[tuple[str, str], Any]:
    """The lines that have each fault, by its cause and fix. The columns are NumPy's or an engine's."""
    faults = {}
    for name, values in numbers.items():
        noun, tests = "count" if name == count else "number of cases", (blank[name], values < 0, values // 1 != values)
        for (what, fix), test in zip(_FIXES.items(), tests, strict=True):
            faults[f"The {noun} in {quoted(name)} {what}", fix] = test
    if cases:
        cause = f"There are more cases in {quoted(cases)} than rows in {quoted(count)}"
        fix = "Correct them, or choose as the count the column that holds all the rows, cases included."
        faults[cause, fix] = numbers[cases] > numbers[count]
    return faults


def refused(cause: str, fix: str, where: str) -> InputError:
    return InputError(f"{cause} on {where}.", fix, setting="count")


def check_total(count: str, total: float) -> None:
    if not 0 < total <= MOST_ROWS:
        cause = f"The counts in {quoted(count)} add up to {total:,.15g} rows."
        raise InputError(cause, f"Give from 1 to {MOST_ROWS:,.0f} rows, or use another column.", setting="count")
