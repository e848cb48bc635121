"""Any column as a few groups: categories as they are, numbers in bands, dates in periods."""

from functools import singledispatch

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..measures.counts import Counts
from ..reading import Column, Predictions, Table
from ..reading.limits import MOST_ROWS_READ_WHOLE
from .scorecard import Scorecard

MOST_GROUPS = 30
MOST_PLAIN_NUMBERS = 8
QUARTERS = (0.25, 0.5, 0.75, 1)
_MOST_PERIODS = 24
_MOST_SUGGESTED = 20
BLANK, REST = "(blank)", "(all the rest)"


@singledispatch
def counts_by_group(card: Scorecard, table: Table, name: str) -> dict[str, Counts]:
    groups = members_by_group(table, name, card.rows.positions)
    return {group: card.count(card.rows.only(rows)).scaled(*card.factors) for group, rows in groups.items()}


def members_by_group(table: Table, name: str, positions: Ints) -> dict[str, Ints]:
    """For each group, its places among `positions`."""
    groups = _groups(table, name, positions)
    if groups.isna().any():
        groups = groups.cat.set_categories(groups.cat.categories.union([BLANK], sort=False)).fillna(BLANK)
    codes = groups.cat.codes.to_numpy()
    order = np.argsort(codes, kind="stable")
    members = np.split(order, np.cumsum(np.bincount(codes, minlength=len(groups.cat.categories)))[:-1])
    return {str(group): rows for group, rows in zip(groups.cat.categories, members, strict=True) if len(rows)}


def groupable(table: Table, name: str) -> Column:
    column = table.column(name)
    if column.kind in ("id", "empty"):
        cause = f"“{name}” {'is empty' if column.kind == 'empty' else 'identifies rows'}, so it forms no groups."
        raise InputError(cause, "Choose a category, a number or a date.", setting="segment")
    return column


def _groups(table: Table, name: str, positions: Ints) -> pd.Series:
    column = groupable(table, name)
    values = column.values.iloc[positions]
    if column.kind == "date":
        return periods_of(values)
    return _bands(values) if column.kind == "number" else commonest(values, values.value_counts())


def commonest(values: pd.Series, sizes: pd.Series) -> pd.Series:
    """`sizes` has the rows in each category."""
    sizes = sizes.sort_index().sort_values(ascending=False, kind="stable")
    names = [str(group) for group in sizes[sizes > 0].index]
    if len(names) <= MOST_GROUPS:
        return values.cat.set_categories(names)
    kept = list(dict.fromkeys([*names[: MOST_GROUPS - 1], REST]))
    grouped = values.cat.set_categories(kept)
    return grouped.mask(grouped.isna() & values.notna(), REST)


def _bands(values: pd.Series) -> pd.Series:
    numbers = values.to_numpy(np.float64) + 0.0  # turns -0.0 into 0.0
    known = np.isfinite(numbers)
    ordered = np.sort(numbers[known])
    tops = np.unique(ordered)
    if len(tops) > MOST_PLAIN_NUMBERS:
        tops = np.unique(np.quantile(ordered, QUARTERS, method="inverted_cdf"))
    bottoms = ordered[np.searchsorted(ordered, np.concatenate(([-np.inf], tops))[:-1], side="right")]
    codes = np.where(known, np.searchsorted(tops, numbers), -1)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(band_names(bottoms, tops))))


def band_names(bottoms: Floats, tops: Floats) -> list[str]:
    for figures in (4, 8, 17):
        ends = [[_plain(end, figures) for end in band] for band in zip(bottoms, tops, strict=True)]
        names = [low if low == high else f"{low} to {high}" for low, high in ends]
        if len(set(names)) == len(names):
            break
    return names


def _plain(number: float, figures: int) -> str:
    whole = number == round(number) or (figures == 4 and abs(number) >= 1000)
    return f"{number:,.0f}".replace(",", "," if abs(number) >= 10_000 else "") if whole else f"{number:.{figures}g}"


def periods_of(dates: pd.Series) -> pd.Series:
    for length in ("D", "W", "M", "Q", "Y"):
        periods = dates.dt.tz_localize(None).dt.to_period(length)
        if periods.nunique() <= (_MOST_PERIODS // 2 if length in "DW" else _MOST_PERIODS):
            break
    spelling = {"D": "%d %b %Y", "W": "week to %d %b %Y", "M": "%b %Y", "Q": "Q%q %Y", "Y": "%Y"}[length]
    named: pd.Series = periods.astype("category").cat.rename_categories(lambda period: period.strftime(spelling))
    return named


def feature_columns(predictions: Predictions) -> tuple[str, ...]:
    return tuple(name for name in predictions.table.columns if name not in predictions.role_columns)


@singledispatch
def suggested_segments(predictions: Predictions) -> tuple[str, ...]:
    """The columns worth checking unasked: those that form a few groups."""
    if predictions.table.row_count > MOST_ROWS_READ_WHOLE:
        return ()
    suggested = []
    for name in feature_columns(predictions)[: _MOST_SUGGESTED * 5]:
        column = predictions.table.column(name)
        distinct = column.values.nunique()
        if distinct > 1 and (
            column.kind in ("number", "date") or (column.kind == "category" and distinct <= MOST_GROUPS)
        ):
            suggested.append(name)
    return tuple(suggested[:_MOST_SUGGESTED])
