"""When each row was scored: its period, and whether its outcome is still to come."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..stats.periods import LENGTHS, Calendar, Days
from ..tables import Column
from ..tables.phrases import quoted
from .row_source import ColumnSource, Values

MOST_PERIODS = 400


@dataclass(frozen=True, eq=False)
class Timeline:
    column: str
    calendar: Calendar

    def periods_in(self, columns: ColumnSource) -> Values:
        """Give each of some rows its period, or the one after the last if it has no date."""
        column, entries, _, spread = columns.values(self.column, "date", whole_table=True)
        days, codes = column.days
        return spread(self.calendar.periods_of(days)[codes[entries]], len(self.calendar))


def read_timeline(column: Column, every: str | None, rows: Floats | Bools, unknown: Floats | Bools) -> Timeline:
    """Gather the dates into periods. Each cell stands for so many `rows`, of which the `unknown` have no outcome."""
    length = next((each for each in LENGTHS if each == (every or "").strip().lower()), None)
    if every and length is None:
        raise InputError(f"There is no period called {quoted(every)}.", "Which one?", setting="every", choices=LENGTHS)
    days, codes = column.days
    sums = _by_day(days, codes, rows), _by_day(days, codes, unknown)
    if not sums[0][~np.isnat(days)].any():
        fix = "Choose a column with dates such as 2026-03-31, 2026-03 or 2026-Q1, or none."
        raise InputError(f"{quoted(column.name)} holds no dates.", fix, setting="date")
    calendar = Calendar.of(days, *sums, length)
    if len(calendar) > MOST_PERIODS:
        cause = f"{quoted(column.name)} runs over {len(calendar):,} {calendar.every}s, and the limit is {MOST_PERIODS}."
        longer: Sequence[str] = LENGTHS[LENGTHS.index(calendar.every) + 1 :]
        raise InputError(cause, "Choose a longer period.", setting="every", choices=longer)
    return Timeline(column.name, calendar)


def _by_day(days: Days, codes: Ints, amounts: Floats | Bools) -> Floats:
    if amounts.dtype == np.bool_:
        return np.bincount(codes if amounts.all() else np.compress(amounts != 0, codes), minlength=len(days)).astype(
            np.float64
        )
    return np.bincount(codes, amounts, len(days)).astype(np.float64)


def open_cells(timeline: Timeline, column: Column) -> Bools | None:
    """Find the cells of the days whose outcomes are still coming in, if there are any."""
    days, codes = column.days
    are_open = timeline.calendar.are_open(days)
    return are_open[codes] if are_open.any() and not timeline.calendar.waiting.all() else None


def no_date() -> InputError:
    cause = "A length of period was given, but no column was recognised as the date of scoring."
    return InputError(cause, "Choose that column with --date, or leave the period out.", setting="date")
