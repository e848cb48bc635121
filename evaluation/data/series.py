"""Recognise series: a real value at each date, perhaps for each of several products."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..arrays import Ints
from ..errors import InputError
from ..roles import series_columns as named
from ..roles.repeats import possible_clusters
from ..roles.scoring_date import named_dates
from ..stats.frequency import SLIPS, Frequency
from ..stats.periods import Days, starts_of
from ..tables import Column, Table
from ..tables.cells import as_text, encoded
from ..tables.phrases import listed, quoted
from .grouping import BLANK, feature_columns
from .predictions import Predictions
from .screening import is_long

_MOST_KEYS, _MOST_TRIED, _MOST_LOOKED_AT = 3, 8, 60  # columns
_FIRST_ROWS = 2000  # on which a key is tried before the whole table is
_MOST_TIMES_A_DAY = 288
_TIME = r"(?P<time>\d{1,2}:\d\d(?::\d\d)? ?(?i:[ap]m)?)"


@dataclass(frozen=True, eq=False)
class SeriesIndex:
    """Where each row of a table stands in its series. Undated rows have a step of -1."""

    table: Table
    date: str  # the column of the dates that are forecast
    key: tuple[str, ...]  # tells the series apart; the date's own column stands for its time of day
    frequency: Frequency
    days: Days
    steps: Ints
    codes: Ints
    horizon: int | Ints  # in steps
    horizon_column: str | None

    @cached_property
    def cells(self) -> Ints:
        """Number each series' dates. Forecasts of one real value, made at several times, share a number."""
        return np.asarray(self.codes * (int(self.steps.max()) + 2) + self.steps + 1)

    @property
    def is_of_people(self) -> bool:
        return bool(set(self.key) & set(possible_clusters(self.table, None)))

    def labels(self, positions: Ints) -> list[tuple[str, ...]]:
        """Give each of some rows its cells in the key."""
        parts = (_labelled(self.table.column(name), name == self.date) for name in self.key)
        cells = [np.array([BLANK, *labels], object)[codes[positions]].tolist() for labels, codes in parts]
        return list(zip(*cells, strict=True)) if cells else [()] * len(positions)


def _labelled(column: Column, is_time: bool) -> tuple[Sequence[str], Ints]:
    """A column's labels, and each row's place among them from 1, which is 0 for a blank."""
    if not is_time:
        return column.categories.tolist(), column.codes + 1
    moments, cells = encoded(column.text)
    times = pc.struct_field(pc.extract_regex(as_text(moments), _TIME), "time").to_pandas()
    codes, labels = pd.factorize(times.str.strip().str.replace(r"(:\d\d):00", r"\1", regex=True), sort=True)
    return labels.tolist(), np.append(codes, -1)[cells] + 1


def _joined(parts: Sequence[Ints], rows: int) -> Ints:
    """Number each row's combination of codes, in an order that ignores that of the rows."""
    codes = np.zeros(rows, np.int64)
    for part in parts:
        codes = pd.factorize(codes * (int(part.max()) + 1) + part, sort=True)[0]
    return codes


def _is_before(table: Table, first: str, second: str) -> bool:
    (ours, our_cells), (theirs, their_cells) = (table.sample.column(name).rough_days for name in (first, second))
    ours, theirs = ours[our_cells], theirs[their_cells]
    return bool((ours <= theirs).mean() >= 0.9 and (ours < theirs).any())


def _target(table: Table, scored: str) -> str:
    """A forecast is scored on one date and is about a later one. Most files give only the second."""
    others = [*filter(named.is_target, table.columns), *named_dates(table)] if named.is_origin(scored) else []
    return next((name for name in others if name != scored and _is_before(table, scored, name)), scored)


def _horizon_column(table: Table, date: str, frequency: Frequency) -> str | None:
    def fits(name: str) -> bool:
        if named.is_horizon(name, frequency.every):
            return (column := table.sample.column(name)).kind == "number" and not column.has_fractions
        return named.is_origin(name) and table.sample.column(name).kind == "date" and _is_before(table, name, date)

    return next(filter(fits, table.columns), None)


def _horizons(column: Column, frequency: Frequency, dates: Days, steps: Ints) -> Ints:
    """Read each row's horizon, from a number of steps or from the date on which its forecast was made."""
    if column.kind == "number" and not column.has_fractions:
        return np.asarray(np.nan_to_num(column.numbers(), nan=1).clip(1, steps.max() + 1), np.int64)
    if column.kind != "date":
        cause = f"{quoted(column.name)} holds neither whole numbers nor dates."
        fix = "Give a number of steps ahead, or a column with those or with the date on which each forecast was made."
        raise InputError(cause, fix, setting="horizon")
    made, cells = column.days
    if named.is_last_known(column.name):
        known = np.searchsorted(dates, made, "right")
    else:  # the period in which a forecast is made has not ended
        known = np.searchsorted(starts_of(dates, frequency.every), starts_of(made, frequency.every))
    return np.asarray((steps - np.append(-1, frequency.steps(dates))[known][cells]).clip(1))


def _candidates(predictions: Predictions, date: str, besides: str | None) -> list[str]:
    """List the columns that could tell series apart, the likeliest first. A long table's must be named like it."""
    table, roles = predictions.table, predictions.roles
    people = set(possible_clusters(table, None)) - {roles.cluster}  # ids of theirs that repeat are the cluster
    names = [*feature_columns(predictions), *filter(named.may_name_series, table.columns), roles.id, roles.cluster]
    free = dict.fromkeys(name for name in names if name and name not in (date, besides, roles.model_column, *people))
    if roles.id != roles.cluster and roles.cluster != "":
        free.pop(roles.id or "", None)  # it names one row
    likely = [name for name in free if named.may_name_series(name) or name == roles.cluster]
    others = [] if is_long(table) else [name for name in free if name not in likely][:_MOST_LOOKED_AT]

    def fits(name: str) -> bool:
        column = table.sample.column(name)
        is_code = column.kind == "number" and not column.question and not column.has_fractions
        return (is_code or column.kind in ("category", "id")) and len(column.categories) > 1

    def by_kind(names: list[str]) -> list[str]:
        return sorted(filter(fits, names), key=lambda name: table.sample.column(name).kind != "category")

    has_times = 1 < len(_labelled(table.sample.column(date), True)[0]) <= _MOST_TIMES_A_DAY
    return [*[date] * has_times, *by_kind(likely), *by_kind(others)][:_MOST_TRIED]


def _comes_once(codes: Ints, moments: Ints) -> bool:
    return len(pd.unique(codes * (int(moments.max()) + 1) + moments)) >= (1 - SLIPS) * len(codes)


def _runs_on(codes: Ints, steps: Ints) -> bool:
    """Whether most rows follow one of their own series. Sales of houses have dates too, but here and there."""
    cells = pd.Index(codes * (int(steps.max()) + 2) + steps).unique()
    return bool(2 * (cells - 1).isin(cells).sum() >= max((cells % (int(steps.max()) + 2) > steps.min()).sum(), 1))


def _key_of(table: Table, date: str, names: Sequence[str], rows: Ints, steps: Ints, moments: Ints) -> list[str] | None:
    """Find the fewest columns under whose values each date comes once, and follows the one before."""
    sizes = np.bincount(steps).cumsum()
    first = np.flatnonzero(steps <= np.searchsorted(sizes, min(_FIRST_ROWS, len(steps))))
    codes: dict[str, Ints] = {}
    for size in range(_MOST_KEYS + 1):
        for key in combinations(names, size):
            codes |= {name: _labelled(table.column(name), name == date)[1][rows] for name in key if name not in codes}
            if _comes_once(_joined([codes[name][first] for name in key], len(first)), moments[first]):
                whole = _joined([codes[name] for name in key], len(rows))
                if _comes_once(whole, moments) and _runs_on(whole, steps):
                    return list(key)
    return None


def _not_a_series(date: str, key: Sequence[str], setting: str) -> InputError:
    which = f"each {listed(key, _MOST_KEYS + 1)}" if key else "the file"
    cause = f"A series has one row for each date in {quoted(date)}, and {which} has several."
    return InputError(cause, "Choose every column that tells the series apart, or add those rows up.", setting=setting)


def find_series(predictions: Predictions, key: Sequence[str], horizon: int | str | None) -> SeriesIndex | None:
    """Recognise or read the series. Raises InputError if a `key` or a `horizon` is given for rows that form none."""
    table, model, setting = predictions.table, predictions.models[0], "series" if key else "horizon" if horizon else ""
    if model.timeline is None or table.repeats is not None or predictions.arms:
        if not setting:
            return None
        lack = "a column of dates" if model.timeline is None else "rows that are neither counted nor in a trial"
        fix = f"{'Choose that column with --date, or leave' if model.timeline is None else 'Leave'} the {setting} out."
        raise InputError(f"A series needs {lack}.", fix, setting=setting)
    date = _target(table, model.timeline.column)
    distinct, cells = table.column(date).days
    dates, places = np.unique(distinct, return_inverse=True)
    if len(dates := dates[~np.isnat(dates)]) < 2:
        return None
    frequency = Frequency.of(dates)
    steps = np.append(frequency.steps(dates), -1)[places.clip(max=len(dates))][cells]
    if not len(rows := model.judged.positions[steps[model.judged.positions] >= 0]):
        return None
    column = table.find(horizon, "horizon") if isinstance(horizon, str) else _horizon_column(table, date, frequency)
    aheads = _horizons(table.column(column), frequency, dates, steps) if column else None
    moments = steps[rows] if aheads is None else _joined([steps[rows], aheads[rows]], len(rows))
    names = [table.find(name, "series") for name in dict.fromkeys(key)]
    if not names:
        candidates = _candidates(predictions, date, column)
        if (found := _key_of(table, date, candidates, rows, steps[rows], moments)) is None and not setting:
            return None
        names = found or []
    codes = _joined([_labelled(table.column(name), name == date)[1] for name in names], table.row_count)
    if setting and not _comes_once(codes[rows], moments):
        raise _not_a_series(date, names, setting)
    if isinstance(horizon, int) or aheads is None:
        return SeriesIndex(table, date, tuple(names), frequency, distinct[cells], steps, codes, int(horizon or 1), None)
    return SeriesIndex(table, date, tuple(names), frequency, distinct[cells], steps, codes, aheads, column)
