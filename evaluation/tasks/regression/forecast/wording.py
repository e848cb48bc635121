"""Sentences about a forecast."""

import numpy as np

from ....stats.series_errors import SeriesResult
from ....tables.names import words
from ....text.numbers import count, listing, percent
from . import names
from .view import ForecastView

_SAYS_NOTHING = words("actual actuals real true truth observed target value y")


def _pair(view: ForecastView, one: float, other: float) -> tuple[str, str]:
    """Two amounts, with a third figure if it takes one to tell them apart."""
    figures = 2 + (view.in_units(one) == view.in_units(other))
    return view.in_units(one, figures), view.in_units(other, figures)


def average_misses(view: ForecastView) -> str:
    own, other = _pair(view, view.card.errors.absolute.value, view.rival_errors.absolute.value)
    return f"It misses by {own} on average, against {other} for {view.rival_name}."


def picked_misses(view: ForecastView) -> str:
    """A headline has no sentence before it to say what is forecast, so it names that unless a unit does."""
    it, misses = "It", (view.card.errors.absolute.value, view.rival_errors.absolute.value)
    if picked := view.picked:
        it, misses = f"For “{view.names_of([picked])[0]}” it", (picked.miss, picked.miss_without)
    own, other = _pair(view, *misses)
    outcome = view.words.names.column(view.predictions.actual)
    what = "" if view.words.unit else " the real figure" + f" for “{outcome}”" * bool(words(outcome) - _SAYS_NOTHING)
    return f"{it} misses{what} by {own} on average, against {other} for {view.rival_name}."


def in_a_nutshell(view: ForecastView) -> str:
    misses = view.card.errors.absolute.value, view.without.absolute.value
    own, other = _pair(view, *misses)
    is_closer = own != other and misses[0] < misses[1]
    return f"it misses by {own} on average, against {other}" if is_closer else "its large misses are smaller"


def subject(view: ForecastView) -> str:
    series, average = view.series, view.in_units(float(view.card.average.predicted[0]), 3)
    which = f" for {names.n_series(series, len(view.results))}" if series.key else ""
    outcome = view.words.names.quoted(view.predictions.actual)
    return (
        f"The model forecasts {outcome}{which} over {names.n_steps(series, view.dates)}. The real average is {average}."
    )


def as_a_share(view: ForecastView) -> str:
    errors = view.card.errors
    if errors.wape is None or errors.actual.min() < 0:
        return ""
    return f"Together its misses come to {percent(errors.wape)} of the real figures."


def closer_dates(view: ForecastView) -> str:
    course = view.course()
    if view.offered or len(course.first) < view.dates:
        return ""
    closer = int(np.count_nonzero(course.miss < course.miss_without))
    return f"It was the closer of the two in {count(closer)} of the {names.n_steps(view.series, view.dates)}." * (
        view.series.frequency.stride == 1
    )


def horizon(view: ForecastView) -> str:
    """Say how far ahead the forecasts are taken to be, where the comparison rests on it."""
    series = view.series
    if not view.model.rival:
        return ""
    if not isinstance(series.horizon, int):
        column = view.words.names.quoted(series.horizon_column)
        return f"Each comparison uses only what was known at the time, going by {column}."
    if view.is_horizon_assumed:
        return f"This assumes that each forecast was made {names.n_steps(series, 1)} ahead."
    return f"Each forecast was made {names.n_steps(series, series.horizon)} ahead." * bool(view.options.get("horizon"))


def history(view: ForecastView) -> str:
    if not (rows := view.model.history_rows):
        return ""
    earliest = "The earliest row serves" if rows == 1 else f"The earliest {count(rows)} rows serve"
    return f"{earliest} only as history, and {'is' if rows == 1 else 'are'} in no figure."


def why_this_rival(view: ForecastView) -> str:
    if view.model.rival is None:
        return "Repeating the last figure or last season's does no better here than one fixed guess."
    same = f" for the same {names.step(view.series)}" * (view.model.method in view.series.frequency.seasons)
    return f"The best forecast that needs no model is {view.NO_MODEL}{same}, so that is the one to beat."


def _with_verdict(view: ForecastView, verdict: str) -> list[SeriesResult]:
    return [each for each in view.results if each.verdict == verdict]


def by_series(view: ForecastView) -> str:
    results, series = view.results, view.series
    gains = [-each.miss if each.value_added is None else each.value_added for each in results]
    ahead = sum(gain > 0 for gain in gains)
    every = f"both {names.several(series)}" if len(results) == 2 else f"all {names.n_series(series, len(results))}"
    if max(gains) < 0:
        return f"It {'costs more' if view.has_costs else 'is further off'} than {view.rival_name} for {every}."
    which = (
        every
        if ahead == len(results)
        else f"{count(ahead) if ahead else 'none'} of the {names.n_series(series, len(results))}"
    )
    return f"It {'costs less' if view.has_costs else 'is closer'} than {view.rival_name} for {which}."


def _named(view: ForecastView, results: list[SeriesResult]) -> str:
    """A report names no customers."""
    if view.offered and view.series.is_of_people:
        return names.n_series(view.series, len(results))
    first = [f"“{name}”" for name in view.names_of(results[:4])]
    return listing([*first, *[""] * (len(results) - len(first))])


def behind(view: ForecastView) -> str:
    worse = _with_verdict(view, "worse")
    return f"It is clearly worse for {_named(view, worse)}." if worse else ""


def beyond_luck(view: ForecastView) -> str:
    better, one = _with_verdict(view, "better"), names.one(view.series)
    if not any(each.verdict for each in view.results):
        return f"No {one} has enough dates to be judged alone."
    if not (better or behind(view)):
        return f"One {one} alone is too little to be sure of, so go by all of them together."
    return " ".join(filter(None, [f"It is clearly better for {_named(view, better)}." * bool(better), behind(view)]))


def what_value_added_is(view: ForecastView) -> str:
    what = "cost" if view.has_costs else "average miss"
    return f"Value added is the share of the {what} that the model removes. A lean above 0 is too high."


def series_left_out(view: ForecastView, most: int) -> str:
    shown, every = len(view.shown_results), len(view.results)
    if shown < every and shown <= most:
        return f"To keep single rows private, this leaves out {names.n_series(view.series, every - shown)}."
    return f"These are the largest {most} of {names.n_series(view.series, every)}." if shown > most else ""


def _off_by(view: ForecastView, actual: float, predicted: float) -> str:
    spell = view.lined_up(np.array([[actual, predicted]]))
    return f"{spell(abs(predicted - actual))} too {'high' if predicted > actual else 'low'}"


def worst(view: ForecastView) -> str:
    series = view.series
    if view.offered:
        course = view.course()
        at = int(course.furthest_off[0])
        when = names.during(series, course.first[at].item(), course.last[at].item())
        return f"It was furthest off {when}: {_off_by(view, course.actual[at], course.predicted[at])} on average."
    miss = view.worst_misses(1)[0]
    day, name = series.days[miss.position].item(), view.names_at(np.array([miss.position]))[0]
    where = f"{f'for “{name}” ' * bool(series.key)}{names.during(series, day, day)}"
    which = "dearest" if view.has_costs else "worst"
    return f"Its {which} miss was {where}: {_off_by(view, miss.actual, miss.predicted)}."


def where_misses_fall(view: ForecastView) -> str:
    """Name the series with the most error, beside its share of the real figures."""
    results = view.results
    wholes = sum(each.miss * each.weight for each in results), sum(each.size for each in results)
    top = max(results, key=lambda each: each.miss * each.weight)
    if len(results) < 2 or not all(wholes) or top not in view.shown_results:
        return ""
    shares = percent(top.miss * top.weight / wholes[0]), percent(top.size / wholes[1])
    return f"“{view.names_of([top])[0]}” has {shares[0]} of all the error, and {shares[1]} of the real figures."


def about_the_worst(view: ForecastView) -> list[str]:
    private = "A report holds totals only. The dashboard names single misses." * bool(view.offered)
    return [where_misses_fall(view), private]
