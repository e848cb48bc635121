"""Which of the file's other columns differ most between one period and some earlier ones."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..stats.disclosure import LARGE_GROUP
from ..stats.ranges import holm
from ..stats.score_bands import BandTotals, shift
from ..tables.cells import sample_positions
from .array_rows import ArrayColumns
from .grouping import feature_columns, grouping
from .predictions import Predictions
from .timeline import Timeline

_MOST_ROWS, _MOST_COLUMNS, _MOST_NAMED = 5_000, 50, 3
_ALARMS = 0.01


@dataclass(frozen=True)
class MovedColumn:
    column: str
    psi: float
    group: str  # the one that grew most
    before: float  # its share
    now: float


def moved_columns(
    predictions: Predictions, timeline: Timeline, earlier: Collection[int], period: int
) -> list[MovedColumn]:
    """Name the few that moved most, going by a sample of each side."""
    table = predictions.table
    names = [name for name in feature_columns(predictions) if name != timeline.column][:_MOST_COLUMNS]
    names = [name for name in names if table.sample.column(name).kind in ("number", "category")]
    if not names:
        return []
    days, codes = table.column(timeline.column).rough_days
    periods = timeline.calendar.periods_of(days)
    sides = [np.flatnonzero(chosen[codes]) for chosen in (np.isin(periods, list(earlier)), periods == period)]
    sides = [rows[sample_positions(len(rows), _MOST_ROWS)] for rows in sides]
    if min(table.rows_at(rows) for rows in sides) < LARGE_GROUP:
        return []
    rows = np.sort(np.concatenate(sides))
    sample, is_now = table.part(rows, names), periods[codes[rows]] == period
    repeats = np.ones(len(rows)) if table.repeats is None else table.repeats[rows]
    found = []
    for name in names:
        with suppress(InputError):  # nobody asked for the column, so its doubtful cells must not stop the report
            groups, members = grouping(ArrayColumns(sample, np.arange(len(rows))), name)
            counts = np.array([np.bincount(members[side], repeats[side], len(groups)) for side in (~is_now, is_now)])
            moved, (before, now) = shift(*map(BandTotals.of_rows, counts)), counts / counts.sum(axis=1, keepdims=True)
            grown = int(np.argmax(now - before))
            found.append((moved.p_value, MovedColumn(name, moved.psi, groups[grown], before[grown], now[grown])))
    clear = [each for (_, each), p_value in zip(found, holm([p for p, _ in found]), strict=True) if p_value < _ALARMS]
    return sorted(clear, key=lambda each: -each.psi)[:_MOST_NAMED]
