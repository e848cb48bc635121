"""The pictures of a forecast."""

import numpy as np

from ....document.charts import Axis, Cell, Line, LineChart, ReportTable, date_axis, date_places
from ....stats.series_errors import Course
from ....text import numbers
from ....text.numbers import capital, percent
from . import names
from .view import ForecastView

ON_A_SLIDE, ON_A_PAGE = 6, 50  # rows of a table
VERDICTS = {"better": "Better", "worse": "Worse", "unclear": "Unclear", None: "Too few"}
_MOST_WITH_A_RIVAL = 40  # points; among more, a third line only crowds the two that matter


def _stretches(view: ForecastView, course: Course) -> list[str]:
    ends = zip(course.first.tolist(), course.last.tolist(), strict=True)
    return [" to ".join(names.label(view.series, day) for day in dict.fromkeys(each)) for each in ends]


def real_against_forecast(view: ForecastView) -> LineChart:
    series, picked = view.series, view.picked
    course, step = view.course(picked), names.step(series)
    on_the_ticks = 0 if series.frequency.every in ("day", "week") else 3  # days into a month
    first, last = (date_places(days) + on_the_ticks for days in (course.first, course.last))
    x = (first + last) / 2
    has_dots = len(x) <= 12
    lines = [
        Line("Forecast", x, course.predicted, points=has_dots, is_dotted=True),
        Line("Real", x, course.actual, "real", points=has_dots),
    ]
    # A report's averages of a naive forecast would differ from the real ones by single rows.
    if not view.offered and len(x) <= _MOST_WITH_A_RIVAL:
        lines.append(Line(view.heading_of(view.against), x, course.without, "chance"))
    low, high = min(line.y.min() for line in lines), max(line.y.max() for line in lines)
    room = (high - low) / 12 or abs(high) / 2 or 1
    is_joined, each = bool((course.first != course.last).any()), round(view.dates / (view.runs.max() + 1))
    how_often = f"averaged over about {names.n_steps(series, each)}" if is_joined and each > 1 else f"{step} by {step}"
    which = view.names_of([picked])[0] if picked else f"Average of {names.n_series(series, len(view.results))}"
    spell = view.unit_format(4)
    return LineChart(
        title=f"Real against forecast, {how_often}",
        how_to_read=(
            "The closer the forecast stays to the real line, the better. Where it is above, it was too high."
            + f" Misses that cancel between {names.several(series)} do not show here." * bool(series.key and not picked)
            + " Dates are joined so that no point is one row's." * bool(view.offered and is_joined)
        ),
        x=date_axis("Date", np.array([first[0], last[-1]])),
        y=Axis(
            view.titled(which if series.key else view.words.names.column(view.predictions.actual)),
            float(high + room),
            float(0 if 0 <= low < high / 2 else low - room),
            numbers.to_figures(6),
        ),
        lines=lines,
        table=ReportTable(
            [capital(step), *(line.name for line in lines)],
            [[name, *(spell.cell(line.y[at]) for line in lines)] for at, name in enumerate(_stretches(view, course))],
        ),
    )


def series_table(view: ForecastView, most: int = ON_A_SLIDE) -> ReportTable | None:
    results, spell = view.shown_results[:most], view.unit_format(3)
    has_shares = most > ON_A_SLIDE and bool(view.card.errors.actual.min() >= 0)
    rows: list[list[Cell]] = [
        [
            name,
            VERDICTS[each.verdict],
            percent.cell(each.value_added),
            *map(spell.cell, (each.miss, each.miss_without)),
            *[percent.cell(each.wape)] * has_shares,
            spell.cell(each.lean),
        ]
        for name, each in zip(view.names_of(results), results, strict=True)
    ]
    misses = ["Average miss", "Today's miss" if view.against == "today" else "With no model"]
    header = [capital(names.one(view.series)), "Verdict", "Value added", *misses, *["Miss as a share"] * has_shares]
    return ReportTable([*header, "Lean"], rows, stress=2) if rows else None


def worst_table(view: ForecastView, most: int = ON_A_SLIDE) -> ReportTable:
    """The worst rows, or in a report the dates at which the chart's two lines are furthest apart."""
    series, header = view.series, [capital(names.step(view.series))]
    if view.offered:
        course = view.course()
        at, stretches = course.furthest_off[:most], _stretches(view, course)
        labels = [[stretches[each]] for each in at]
        figures, header = np.column_stack((course.actual[at], course.predicted[at])), [*header, "Real average"]
    else:
        misses = view.worst_misses(most)
        positions = np.array([each.position for each in misses])
        labels = [
            [*[name] * bool(series.key), names.label(series, day)]
            for name, day in zip(view.names_at(positions), series.days[positions].tolist(), strict=True)
        ]
        figures = np.array([each[1:] for each in misses])
        header = [*[capital(names.one(series))] * bool(series.key), *header, "Real"]
    spell = view.lined_up(figures)
    rows: list[list[Cell]] = [
        [*label, *map(spell.cell, (real, said, said - real))]
        for label, (real, said) in zip(labels, figures.tolist(), strict=True)
    ]
    return ReportTable([*header, "Forecast", "Forecast minus real"], rows, stress=len(header) + 1)
