"""Any column as a few groups: categories as they are, numbers in bands, dates in periods."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..stats.counts import Counts
from ..tables import Table
from .array_rows import ArrayColumns, members_of
from .predictions import Predictions
from .row_source import ColumnSource, RowSource, Values

MOST_GROUPS = 30
_MOST_PLAIN_NUMBERS = 8
_QUARTERS = np.array([0.25, 0.5, 0.75, 1])
_MOST_PERIODS = 24
BLANK, REST = "(blank)", "(all the rest)"


def counts_by_group(
    rows: RowSource, name: str, without: Mapping[str, Sequence[str]] | None = None
) -> dict[str, Counts]:
    """Count each group of a column, scaled as all the rows are, `without` some groups of other columns."""
    names, codes = grouping(rows.columns, name)
    for column, groups in (without or {}).items():
        theirs, their_codes = grouping(rows.columns, column)
        for group in groups:
            codes = rows.recoded(codes, their_codes == theirs.index(group), len(names))
    counted = rows.counts_by(codes).items()
    return {names[code]: counts.scaled(*rows.by_score.factors) for code, counts in counted if code < len(names)}


def members_by_group(table: Table, name: str, positions: Ints) -> dict[str, Ints]:
    """Find each group's places among `positions`."""
    names, codes = grouping(ArrayColumns(table, positions), name)
    return {names[code]: members for code, members in members_of(codes).items()}


def grouping(columns: ColumnSource, name: str) -> tuple[list[str], Values]:
    """Sort rows into the groups of a column: the groups' names, and each row's place among them."""
    kind = columns.table.column(name).kind
    if kind in ("id", "empty"):
        cause = f"“{name}” {'is empty' if kind == 'empty' else 'identifies rows'}, so it forms no groups."
        raise InputError(cause, "Choose a category, a number or a date.", setting="segment")
    if kind == "number":
        bottoms, tops, codes = columns.bands(name, "segment", _band_ends)
        return [*_band_names(bottoms, tops), BLANK], codes
    column, entries, repeats, spread = columns.values(name, "segment")
    if kind == column.kind == "date":
        groups = _periods(column.values.iloc[entries])
    else:
        groups = _commonest(column.labels().iloc[entries], repeats)
    names = list(dict.fromkeys([*map(str, groups.cat.categories), BLANK]))
    codes, blank = groups.cat.codes.to_numpy(), names.index(BLANK)
    return names, spread(np.where(codes < 0, np.min_scalar_type(blank).type(blank), codes), blank)


def _commonest(values: pd.Series, repeats: Floats | None) -> pd.Series:
    sizes = values.value_counts() if repeats is None else pd.Series(repeats).groupby(values, observed=False).sum()
    sizes = sizes.sort_index().sort_values(ascending=False, kind="stable")
    names = [str(group) for group in sizes[sizes > 0].index]
    if len(names) <= MOST_GROUPS:
        return values.cat.set_categories(names)
    kept = list(dict.fromkeys([*names[: MOST_GROUPS - 1], REST]))
    grouped = values.cat.set_categories(kept)
    return grouped.mask(grouped.isna() & values.notna(), REST)


def _band_ends(rows_so_far: Floats) -> Ints:
    """A few different numbers each make a band, and more are cut into quarters."""
    if len(rows_so_far) <= _MOST_PLAIN_NUMBERS:
        return np.arange(len(rows_so_far))
    return np.unique(np.searchsorted(rows_so_far, _QUARTERS * rows_so_far[-1]))


def _band_names(bottoms: Floats, tops: Floats) -> list[str]:
    """Bands are open at the far ends and meet at a round number, so that no name quotes one row's cell."""
    meetings = [_meeting(*map(float, ends)) for ends in zip(tops, bottoms[1:], strict=False)]
    lows, highs = [None, *(low for _, low in meetings)], [*(high for high, _ in meetings), None]

    def name(band: int, figures: int) -> str:
        if bottoms[band] == tops[band]:
            return _plain(tops[band], figures)
        low, high = (None if end is None else _plain(end, figures) for end in (lows[band], highs[band]))
        if low and high:
            return low if low == high else f"{low} to {high}"
        return f"{low} or more" if low else f"up to {high}" if high else "any number"

    for figures in (4, 8, 17):
        names = [name(band, figures) for band in range(len(tops))]
        if len(set(names)) == len(names):
            break
    return names


def _meeting(top: float, bottom: float) -> tuple[float, float]:
    """The end of one band and the start of the next. Whole numbers that follow each other have nothing between."""
    if top.is_integer() and bottom == top + 1:
        return top, bottom
    rounded = (float(f"{top / 2 + bottom / 2:.{figures}g}") for figures in range(1, 18))
    return next(((cut, cut) for cut in rounded if top < cut < bottom), (top, bottom))


def _plain(number: float, figures: int) -> str:
    whole = number == round(number) or (figures == 4 and abs(number) >= 1000)
    return f"{number:,.0f}".replace(",", "," if abs(number) >= 10_000 else "") if whole else f"{number:.{figures}g}"


def _periods(dates: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(dates.dt.tz_localize(None).dt.floor("D"), use_na_sentinel=False)
    days: pd.Series = pd.Series(distinct)
    for length in ("D", "W", "M", "Q", "Y"):
        periods = days.dt.to_period(length)
        if periods.nunique() <= (_MOST_PERIODS // 2 if length in "DW" else _MOST_PERIODS):
            break
    spelling = {"D": "%d %b %Y", "W": "week to %d %b %Y", "M": "%b %Y", "Q": "Q%q %Y", "Y": "%Y"}[length]
    named: pd.Series = periods.astype("category").cat.rename_categories(lambda period: period.strftime(spelling))
    return named.take(codes)


def feature_columns(predictions: Predictions) -> tuple[str, ...]:
    return tuple(name for name in predictions.table.columns if name not in predictions.role_columns)
