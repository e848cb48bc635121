"""What the audience calls a series, its steps and its naive forecast."""

from datetime import date

from ....data.series import SeriesIndex
from ....roles.series_columns import noun_of
from ....stats.naive import NaiveRival
from ....text import grammar, periods
from ....text.numbers import count


def one(series: SeriesIndex) -> str:
    """Such as "product"."""
    if series.key == (series.date,):
        return "time of day"
    return (noun_of(series.key[0]) if len(series.key) == 1 else None) or "series"


def several(series: SeriesIndex) -> str:
    return {"series": "series", "time of day": "times of day"}.get(one(series)) or grammar.plural(one(series))


def n_series(series: SeriesIndex, number: int) -> str:
    return f"{count(number)} {one(series) if number == 1 else several(series)}"


def n_steps(series: SeriesIndex, steps: float) -> str:
    """Such as "12 months"."""
    frequency = series.frequency
    number = round(steps) * frequency.stride
    unit = "working day" if frequency.every == "day" and sum(frequency.weekdays) < 7 else frequency.every
    return f"{'one' if number == 1 else count(number)} {unit}{'s' * (number != 1)}"


def step(series: SeriesIndex) -> str:
    return series.frequency.every if series.frequency.stride == 1 else "period"


def label(series: SeriesIndex, day: date) -> str:
    return periods.label(day, series.frequency.every)


def during(series: SeriesIndex, first: date, last: date) -> str:
    every = series.frequency.every
    if first == last:
        return periods.during(first, every)
    return f"from {periods.name(first, every)} to {periods.name(last, every)}"


def rival(series: SeriesIndex, naive: NaiveRival) -> str:
    """Complete "the model beats …"."""
    horizon, every = series.horizon, step(series)
    if naive.method == "average":
        name = f"each {one(series)}'s average so far" if series.key else "the average so far"
    elif naive.method != "last":
        is_the_last = isinstance(horizon, int) and horizon <= series.frequency.seasons[naive.method]
        name = f"{'last' if is_the_last else 'an earlier'} {naive.method}'s figure"
    elif not isinstance(horizon, int):
        name = "the latest known figure"
    elif horizon > 1:
        name = f"the figure from {n_steps(series, horizon)} before"
    else:
        name = "the previous day's figure" if every == "day" else f"last {every}'s figure"
    return name + " with a margin" * naive.has_margin
