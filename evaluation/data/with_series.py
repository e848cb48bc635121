"""The predictions as they stand once each series has its naive forecast, and the rows that lack one are history."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from ..findings import Finding, most_severe_first
from ..stats.naive import Backtest, Method, NaiveRival, Past, Prices
from .predictions import LeftOut, Model, Predictions, UsableRows
from .series import SeriesIndex
from .values import read_numbers

_FEWEST_DATES = 2  # to be judged: one date's rows share its luck, so nothing shows how much that is
_TOO_SHORT = Finding(
    "series_too_short",
    "warning",
    "The rows form series, but too few earlier real values are in the file to compare the forecast with repeating "
    "the last one. Add the earlier dates as rows with a real value and no forecast.",
)


@dataclass(frozen=True, eq=False, kw_only=True)
class SeriesModel(Model):
    series: SeriesIndex
    rival: NaiveRival | None  # with a value for each row of the table; None if one fixed guess is harder to beat
    history_rows: int  # not judged: they only give later rows something to repeat
    blurred: int = 0  # for a report: the rows on which the rival's miss is rounded

    @property
    def method(self) -> Method | None:
        return self.rival.method if self.rival else None


@dataclass(frozen=True, eq=False, kw_only=True)
class WithSeries(Predictions):
    whole: Predictions


def without_series(predictions: Predictions) -> Predictions:
    return predictions.whole if isinstance(predictions, WithSeries) else predictions


def _own_fields(instance: Any, kind: type) -> dict[str, Any]:
    return {each.name: getattr(instance, each.name) for each in fields(kind)}


def _has_dates_to_judge(steps: Ints) -> bool:
    return int(np.count_nonzero(np.bincount(steps))) >= _FEWEST_DATES


def with_series(predictions: Predictions, series: SeriesIndex, prices: Prices | None) -> Predictions:
    """Find the naive forecast that is hardest to beat, which is the same for every model.

    With too short a past for any, the predictions stay as they are, with a warning.
    """
    actual, weights = read_numbers(predictions.table, predictions.actual, "outcome").values, None
    is_judged = np.zeros(len(actual), np.bool_)
    for rows in (model.judged.with_weight() for model in predictions.models):
        is_judged[rows.positions] = True
        if rows.weights is not None:
            weights = np.zeros(len(actual)) if weights is None else weights
            weights[rows.positions] = rows.weights
    forecasts = Past(series.codes, series.steps, actual).forecasts(series.horizon, series.frequency.seasons)
    at = np.flatnonzero(is_judged & (series.steps >= 0))
    if not _has_dates_to_judge(series.steps[at][~np.isnan(forecasts["last"][at])]):
        if isinstance(series.horizon, int) and series.horizon > 1:
            cause = f"The file's dates are too few to compare with figures from {series.horizon} steps before."
            raise InputError(cause, "Add earlier real values, or give a shorter horizon.", setting="horizon")
        findings = most_severe_first([*predictions.findings, _TOO_SHORT])
        return WithSeries(**_own_fields(replace(predictions, findings=findings), Predictions), whole=predictions)
    backtest = Backtest(
        actual[at], series.codes[at], series.steps[at], None if weights is None else weights[at], prices
    )
    if rival := backtest.hardest({method: values[at] for method, values in forecasts.items()}):
        values = np.full(len(actual), np.nan)
        values[at] = rival.values
        rival = rival._replace(values=values)
    changes: dict[str, Any] = {}
    if is_unclustered := _only_names_the_series(predictions, series):
        changes["roles"] = replace(predictions.roles, cluster=None)
        changes["findings"] = tuple(each for each in predictions.findings if each.code != "rows_clustered")
    changes["models"] = tuple(_on_series(model, series, rival, is_unclustered) for model in predictions.models)
    return WithSeries(**_own_fields(predictions, Predictions) | changes, whole=predictions)


def _only_names_the_series(predictions: Predictions, series: SeriesIndex) -> bool:
    """Five products are no sample of five: the same ones are forecast next month. Customers stay clusters."""
    cluster = predictions.roles.cluster
    is_chosen = predictions.was_chosen("cluster")
    return cluster in series.key and not series.is_of_people and (not is_chosen or cluster == predictions.roles.id)


def _on_series(model: Model, series: SeriesIndex, rival: NaiveRival | None, is_unclustered: bool) -> SeriesModel:
    rows = model.judged
    is_dated = series.steps[rows.positions] >= 0
    kept = is_dated & ~np.isnan(rival.values[rows.positions]) if rival else is_dated
    if not kept.any():
        cause = f"No row that “{model.name}” forecasts has an earlier real value to compare it with."
        raise InputError(cause, 'Add earlier dates, or give "" as the series.', setting="series")
    left_out, unforecast = _apart_from_the_past(
        model.left_out, series.steps, int(series.steps[rows.positions][kept].min())
    )
    if not is_dated.all():
        left_out.append(LeftOut("date_blank", int((~is_dated).sum()), rows.positions[~is_dated]))
    judged = rows if kept.all() else rows.only(kept)
    changes: dict[str, Any] = {
        "judged": _by_real_value(replace(judged, clusters=None) if is_unclustered else judged, series),
        "left_out": tuple(left_out),
        "pair_keys": None if model.pair_keys is None else model.pair_keys[kept],
    }
    is_history = is_dated & ~kept
    history = unforecast + int((is_history if rows.weights is None else is_history & (rows.weights > 0)).sum())
    return SeriesModel(**_own_fields(model, Model) | changes, series=series, rival=rival, history_rows=history)


def _apart_from_the_past(left_out: tuple[LeftOut, ...], steps: Ints, start: int) -> tuple[list[LeftOut], int]:
    """A blank forecast before the first that is judged is no fault: the row was put there as history."""
    faults, past = [], 0
    for each in left_out:
        if each.code != "prediction_blank" or each.positions is None:
            faults.append(each)
            continue
        later = each.positions[(steps[each.positions] >= start) | (steps[each.positions] < 0)]
        past += each.row_count - len(later)
        faults += [LeftOut(each.code, len(later), later)] * bool(len(later))
    return faults, past


def _by_real_value(rows: UsableRows, series: SeriesIndex) -> UsableRows:
    """Several forecasts of one real value are a cluster, so that no report takes them for several values."""
    if rows.clusters is not None:
        return rows
    distinct, clusters = np.unique(series.cells[rows.positions], return_inverse=True)
    return replace(rows, clusters=clusters) if len(distinct) < len(clusters) else rows
