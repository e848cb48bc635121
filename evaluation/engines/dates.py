"""Read the date of scoring of a table in an engine, which sends each different day once."""

from ..data import Predictions
from ..data.left_out import with_waiting
from ..data.timeline import Timeline, open_cells, read_timeline
from .cells import distinct_cells, exact
from .columns import Expr
from .engine import TableSample


def read_dates(
    sample: TableSample, found: Predictions, unseen: Expr, faults: dict[str, Expr]
) -> tuple[Timeline | None, dict[str, Expr]]:
    """Read the periods, and add the rows that are waiting to the faults."""
    name = found.roles.date
    if not name:
        return None, faults
    unknown, rows = faults["outcome_blank"] & unseen, sample.engine.rows
    dates = distinct_cells(sample, name, rows, "date", unknown.ifelse(exact(1), exact(0)))
    judged = dates.rows
    if found.roles.split:
        judged = distinct_cells(sample, name, rows, "date", unseen.ifelse(exact(1), exact(0))).weights
    timeline = read_timeline(dates.column, found.roles.every, judged, dates.weights)
    is_open = open_cells(timeline, dates.column)
    return timeline, faults if is_open is None else with_waiting(faults, unknown, dates.where(is_open) & unseen)
