"""Read the date of scoring of a table in memory."""

from dataclasses import replace

import numpy as np

from ..arrays import Bools, Ints
from ..roles.finder import RoleFinder
from ..tables import Table
from .left_out import OUTCOME_UNKNOWN, Faults, with_waiting
from .timeline import Timeline, no_date, open_cells, read_timeline


def read_dates(
    finder: RoleFinder, unseen: Bools, faults: Faults, queries: Ints | None
) -> tuple[Timeline | None, Faults]:
    """Read the periods, and add the rows that are waiting to the faults."""
    reason, repeats = finder.groups.get("date"), finder.table.repeats
    if (
        reason
        and queries is not None
        and reason.basis != "chosen"
        and _are_of_items(finder.table, reason.value, queries)
    ):
        del finder.groups["date"]
    if reason is None or "date" not in finder.groups:
        if finder.roles.every and finder.roles.date != "":
            raise no_date()
        return None, faults
    column = finder.table.column(reason.value)
    unknown = np.any([unseen & rows for code, rows in faults.items() if code in OUTCOME_UNKNOWN] or [unseen & False], 0)
    sizes = (unseen, unknown) if repeats is None else (unseen * repeats, unknown * repeats)
    timeline = read_timeline(column, finder.roles.every, *sizes)
    if (is_open := open_cells(timeline, column)) is None:
        return timeline, faults
    if queries is not None:  # a list is judged whole or not at all
        is_open = np.isin(queries, queries[is_open])
    if (joined := finder.joined) and joined.unmatched.any() and is_open[joined.unmatched & unseen].all():
        finder.joined = replace(joined, findings=joined.if_pending)
    return timeline, with_waiting(faults, unknown, is_open & unseen)


def _are_of_items(table: Table, name: str, queries: Ints) -> bool:
    """Whether the dates differ within the lists, as those of documents do."""
    days, codes = table.column(name).rough_days
    of_query = np.zeros(queries.max() + 2, days.dtype)
    of_query[queries] = days[codes]
    return bool((of_query[queries] != days[codes]).mean() > 0.1)
