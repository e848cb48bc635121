"""A forecast's errors, totalled for each series and for each date."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from . import disclosure
from .clusters import sums_by
from .decision import Verdict, verdict_of
from .losses import FEWEST_FOR_VERDICT
from .periods import Days
from .ranges import holm
from .regression_errors import Errors
from .serial import cosine_terms, cosine_variance

MOST_POINTS = 400  # of a chart


@dataclass(frozen=True)
class SeriesResult:
    member: int  # one of its rows, by its place among those judged
    code: int
    rows: int
    weight: float
    size: float  # its real values together, whatever their sign
    miss: float
    lean: float
    wape: float | None
    miss_without: float
    value_added: float | None  # the share of the loss with no model that the model removes
    verdict: Verdict | None  # None with too few rows
    adjusted_p: float | None


def _p_values(series: Ints, steps: Ints, gaps: Floats, weights: Floats) -> Floats:
    """Test each series' mean gap against zero, allowing for time. One with too few dates gets NaN."""
    from scipy.special import stdtr  # slow to load

    span, wholes = int(steps.max()) + 2, sums_by(series, weights)
    means = sums_by(series, gaps * weights) / wholes
    cells, places = np.unique(series * span + steps + 1, return_inverse=True)
    parts, lengths = sums_by(places, (gaps - means[series]) * weights / wholes[series]), np.bincount(cells // span)
    p_values, starts = np.full(len(means), np.nan), lengths.cumsum() - lengths
    for length in np.unique(lengths[lengths >= FEWEST_FOR_VERDICT]).tolist():
        which = np.flatnonzero(lengths == length)
        error = np.sqrt(cosine_variance(parts[starts[which, None] + np.arange(length)]))
        p_values[which] = 2 * stdtr(cosine_terms(length), -np.abs(means[which]) / np.maximum(error, 1e-200))
    return p_values


def by_series(codes: Ints, own: Errors, other: Errors, prices: tuple[float, float] | None) -> list[SeriesResult]:
    """Set a model against no model in each series, the largest first.

    Value is added, and tested, on the costs or else on the average miss. The squared misses, on which the whole model
    is judged, must then point the same way: the best forecast for one kind can lose on the other.
    """
    distinct, members, series = np.unique(codes, return_index=True, return_inverse=True)
    weights, steps = np.ones(len(codes)) if own.weights is None else own.weights, own.sampling.periods
    assert steps is not None
    misses = np.abs(own.signed), np.abs(other.signed)
    shown = (own.costs(*prices), other.costs(*prices)) if prices else misses
    gaps = np.where(np.isclose(shown[0], shown[1], rtol=1e-9, atol=0), 0.0, shown[1] - shown[0])
    p_values = _p_values(series, steps, gaps, weights)
    leads = sums_by(series, (gaps if prices else misses[1] ** 2 - misses[0] ** 2) * weights)
    is_tested = ~np.isnan(p_values)
    p_values[is_tested] = holm(p_values[is_tested].tolist())
    sums = [sums_by(series, each * weights) for each in (np.abs(own.actual), own.signed, *misses, *shown)]
    columns = members, distinct, np.bincount(series), sums_by(series, weights), leads, p_values, is_tested, *sums

    def result(*figures: float) -> SeriesResult:
        member, code, rows, weight, lead, p, was_tested, size, lean, miss, without, loss, others_loss = figures
        verdict = verdict_of(lead, p if lead * (others_loss - loss) > 0 else 1.0) if was_tested else None
        means = miss / weight, lean / weight, miss / size if size else None, without / weight
        added = 1 - loss / others_loss if others_loss else None
        return SeriesResult(
            int(member), int(code), int(rows), weight, size, *means, added, verdict, p if was_tested else None
        )

    results = map(result, *(each.tolist() for each in columns))
    return sorted(results, key=lambda each: (-float(f"{each.size:.12g}"), each.code))


def summed_rules(errors: Errors, *others: Floats) -> list[disclosure.Rule]:
    """The rules for totals of the errors, of the real values and of any other amounts, with a part for each row."""
    weights, rows = np.where(errors.is_rounded, 0, errors.sampling.row_weights), np.ones(len(errors.actual))
    sums = [rows, (errors.actual != 0) * 1.0]
    zeros = disclosure.Rule(lambda rows, others: rows < disclosure.LARGE_GROUP and not others, sums)
    amounts = (disclosure.amounts(each * weights) for each in (errors.signed, errors.actual, *others))
    return [*amounts, disclosure.at_least(disclosure.FEWEST_ROWS, rows), zeros]


def _even_length(dates: int, season: int) -> int:
    """So many dates to a point leave few enough to draw. Whole seasons, such as weeks, leave no false pattern."""
    length = -(-dates // MOST_POINTS)
    return -(-length // season) * season if length > 1 and season * 30 <= dates else length


def even_runs(errors: Errors, season: int) -> Ints:
    """Give each row its point on a chart."""
    return errors.sampling.dates // _even_length(errors.sampling.period_count, season)


def shareable_runs(errors: Errors, periods: Ints | None, season: int) -> Ints:
    """The same, where no point's totals may give a row away.

    Runs end with the report's own `periods` where they can, so that no few rows lie between the two.
    """
    dates, count = errors.sampling.dates, errors.sampling.period_count
    firsts, length = np.unique(dates, return_index=True)[1], _even_length(count, season)
    starts = [] if periods is None else (np.flatnonzero(np.diff(periods[firsts])) + 1).tolist()
    rules = [*(rule.by(dates) for rule in summed_rules(errors)), *errors.of_clusters(dates)]
    edges = np.sort(disclosure.separated([*starts, *range(length, count, length)], rules))
    return np.searchsorted(edges, dates, "right") - 1


class Course(NamedTuple):
    """The averages over each run of dates."""

    first: Days
    last: Days
    actual: Floats
    predicted: Floats
    without: Floats  # what the alternative forecast
    miss: Floats
    miss_without: Floats

    @property
    def furthest_off(self) -> Ints:
        return np.argsort(-np.abs(self.predicted - self.actual), kind="stable")


def course_of(runs: Ints, days: Days, own: Errors, other: Errors, among: Ints | slice) -> Course:
    runs, days = np.unique(runs[among], return_inverse=True)[1], days[among].astype(np.int64)
    weights = np.ones(len(runs)) if own.weights is None else own.weights[among]
    first, last = np.full(runs.max() + 1, days.max()), np.full(runs.max() + 1, days.min())
    np.minimum.at(first, runs, days)
    np.maximum.at(last, runs, days)
    values = own.actual, own.predicted, other.predicted, np.abs(own.signed), np.abs(other.signed)
    means = (sums_by(runs, each[among] * weights) / sums_by(runs, weights) for each in values)
    return Course(first.astype("datetime64[D]"), last.astype("datetime64[D]"), *means)
