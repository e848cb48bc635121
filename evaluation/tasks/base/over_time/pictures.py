"""A model's periods as small charts, a slide's bars and a table."""

from collections.abc import Sequence

from ....document.blocks import Block, block
from ....document.charts import BarChart, Cell, ReportTable
from ....stats.track import Period
from ....text import periods
from ....text.numbers import capital, spelled_range, to_places
from ..tracker import Gauge
from ..view import View
from . import wording
from .wording import STATUSES, tracker_of

MOST_ON_A_PAGE, MOST_ON_A_SLIDE = 36, 12
_LETTERS_ACROSS = 52  # of a small chart
_MARKS = {"worse": "Worse", "waiting": "Not in"}


def latest(view: View, most: int) -> Sequence[Period]:
    return tracker_of(view).track.periods[-most:]


def _label(view: View, period: Period) -> str:
    return periods.label(period.start, tracker_of(view).track.calendar.every) + " (part)" * wording.is_part(
        view, period.code
    )


def _short_names(view: View, shown: Sequence[Period]) -> list[str]:
    """The year is given once, and again where it changes."""
    every, years = tracker_of(view).track.calendar.every, [0, *(each.start.year for each in shown)]
    return [
        f"{periods.within_the_year(each.start, every)}\n{each.start.year if each.start.year != year else ''}".strip()
        for each, year in zip(shown, years, strict=False)
    ]


def small_chart(view: View, gauge: Gauge) -> Block:
    """Bars that start at zero, each with its range."""
    tracker, shown = tracker_of(view), latest(view, MOST_ON_A_PAGE)
    readings = [tracker.readings(each.code).get(gauge.key) for each in shown]
    limits = [tracker.capacity(each.code) if gauge is tracker.gauges[0] else None for each in shown]
    ends = [
        0.0,
        *filter(None, limits),
        *(end for each in readings if each for end in (each.value, *(each.range or ()))),
    ]
    low, span = min(ends), (max(ends) - min(ends)) or 1.0

    def stretch(*values: float) -> str:
        bottom, top = (round((end - low) / span * 100) for end in (min(values), max(values)))
        return f"bottom:{bottom}%;height:{top - bottom}%"

    figures = [gauge.spell(each.value) if each else "" for each in readings]
    last = max((place for place, figure in enumerate(figures) if figure), default=len(shown) - 1)

    def spaced(letters: int) -> range:
        """The places that there is room to label, with the latest figure among them."""
        step = -(-len(shown) * (letters + 1) // _LETTERS_ACROSS)
        return range(last % step, len(shown), step)

    named = spaced(max(len(periods.within_the_year(each.start, tracker.track.calendar.every)) or 4 for each in shown))
    names = dict(zip(named, _short_names(view, [shown[place] for place in named]), strict=True))
    figured = spaced(max(map(len, figures)))
    bars = [
        {
            "status": period.status,
            "name": names.get(place, ""),
            "figure": figures[place] * (place in figured),
            "bar": reading and stretch(0, reading.value),
            "range": reading and reading.range and stretch(*reading.range),
            "top": reading and stretch(max(0, reading.value, *(reading.range or ()))),
            "limit": limit and stretch(limit),
        }
        for place, (period, reading, limit) in enumerate(zip(shown, readings, limits, strict=True))
    ]
    title = gauge.name + ", against the capacity (dashed)" * any(limits)
    return block("period_bars", title=title, bars=bars, zero=stretch(0))


def key(view: View) -> list[tuple[str, str]]:
    """The kinds of bar in the small charts, with their names."""
    drawn = {each.status for each in latest(view, MOST_ON_A_PAGE)}
    return [(status, name) for status, name in STATUSES.items() if status in drawn]


def table(view: View, most: int, *, with_ranges: bool = False) -> ReportTable:
    tracker = tracker_of(view)
    technical = view.screen.is_analyst and tracker.shown is None
    has_auc = technical and view.MAKES_A_LIST and not view.model.labels_only

    def figures(period: Period, gauge: Gauge) -> list[Cell]:
        reading = tracker.readings(period.code).get(gauge.key)
        bounds = [spelled_range(reading and reading.range, gauge.spell)] * (
            with_ranges and gauge is not tracker.gauges[0]
        )
        return [gauge.spell.cell(reading and reading.value), *bounds]

    def row(period: Period) -> list[Cell]:
        notes = {"moved": period.scores_moved, "over capacity": tracker.is_over_capacity(period.code)}
        notes[f"fewer {view.words.all_cases}"] = (
            period.code in tracker.track.fewer_cases.worse and period.status != "worse"
        )
        said = ", ".join(f"{'scores ' * (note == 'moved')}{note}" for note, holds in notes.items() if holds)
        cells = [cell for gauge in tracker.gauges for cell in figures(period, gauge)]
        cells += [to_places(3).cell(period.shift.psi if period.shift else None)] * technical
        cells += [to_places(3).cell(tracker.own_fields(period).get("auc"))] if has_auc else []
        return [_label(view, period), STATUSES[period.status], *cells, capital(said)]

    names = [
        name
        for gauge in tracker.gauges
        for name in (gauge.name, "Plausibly")[: 1 + (with_ranges and gauge is not tracker.gauges[0])]
    ]
    header = [capital(tracker.track.calendar.every), "Result", *names, *["PSI"] * technical, *["AUC"] * has_auc, "Note"]
    rows = list(map(row, latest(view, most)))
    return (
        ReportTable(header, rows)
        if any(each[-1] for each in rows)
        else ReportTable(header[:-1], [each[:-1] for each in rows])
    )


def bars(view: View, which: int) -> BarChart:
    """One gauge for a slide, against what it was before, or against the capacity."""
    tracker, shown = tracker_of(view), latest(view, MOST_ON_A_SLIDE)
    gauge, track = tracker.gauges[which], tracker.track
    readings = [tracker.readings(each.code).get(gauge.key) for each in shown]
    usual = tracker.readings(*(track.earlier or [track.periods[0].code])).get(gauge.key)
    capacity = None if which else tracker.capacity(shown[-1].code)
    approved = None if track.earlier else wording.as_approved(view, gauge)
    level = capacity or approved or (usual.value if usual else 0.0)
    name = "Capacity" if capacity else "Approved" if approved else "Before"
    marks = [_MARKS.get(each.status, "") * which for each in shown]
    ranges = [spelled_range(each and each.range, gauge.spell) for each in readings]
    rows: list[list[Cell]] = [
        [_label(view, period), STATUSES[period.status], gauge.spell.cell(reading and reading.value), *[bounds] * which]
        for period, reading, bounds in zip(shown, readings, ranges, strict=True)
    ]
    every = track.calendar.every
    return BarChart(
        title=f"{gauge.name}, by {every}",
        how_to_read=f"Each bar is one {every}. The dashed line is the {'capacity' if capacity else 'earlier level'}.",
        table=ReportTable([capital(every), "Result", gauge.name, "Plausibly"][: 3 + bool(which)], rows),
        x_title=capital(every),
        y_title=gauge.name,
        categories=["\n".join(filter(None, pair)) for pair in zip(_short_names(view, shown), marks, strict=True)],
        shares=[each and each.value for each in readings],
        notes=ranges,
        baseline=level,
        baseline_name=f"{name}: {gauge.spell(level)}" if capacity or approved or usual else "",
        spell=gauge.spell,
        follows_slider=True,
    )
