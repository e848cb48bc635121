"""What a chart says, apart from how it is drawn. Each has one message, a guide to reading it, and a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import numpy as np

from ..arrays import Floats
from ..text import numbers
from .measures import Measure, V

Cell = str | numbers.Number
_DAY_ZERO = date(1899, 12, 30)  # of Office
_MONTH, _MOST_TICKS = 365.25 / 12, 6
_PLAIN = numbers.NumberFormat(numbers.decimal)


@dataclass(frozen=True)
class ReportTable:
    """A table of text and of numbers with their formats, which each output spells. The first column names the row."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    stress: int | None = None  # the column to read first
    prose: bool = False  # sentences, which are set flush left

    @property
    def spelled(self) -> list[list[str]]:
        """The header and then the rows, as text."""
        return [list(map(str, row)) for row in (self.header, *self.rows)]

    @property
    def table(self) -> "ReportTable":
        """Itself, so that every kind of picture has a table."""
        return self


@dataclass(frozen=True)
class Axis:
    title: str
    high: float
    low: float = 0.0
    spell: numbers.NumberFormat = _PLAIN
    # Above this value each step multiplies, which gives a rare outcome's short lists room.
    log_from: float | None = None
    step: float | None = None  # from `low` to each tick in turn, where round numbers would mean nothing


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    x: Floats
    y: Floats
    colour: str = "found"
    band: tuple[Floats, Floats] | None = None
    points: bool = False
    is_dotted: bool = False  # for one that stands beside another solid line

    @property
    def stroke(self) -> str:
        """The stroke that goes with its colour, so that lines differ without colour too."""
        strokes = {"found": "solid", "real": "solid", "chance": "dashed"}
        return "dotted" if self.is_dotted else strokes.get(self.colour, "dotted")

    @property
    def is_upright(self) -> bool:
        """Whether it marks a place on the axis, whose title then names it. A label could be taken for a marker's."""
        return len(self.x) == 2 and bool(self.x[0] == self.x[1])


@dataclass(frozen=True)
class Marker:
    x: float
    y: float
    label: str = ""
    colour: str = "ink"


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    how_to_read: str
    table: ReportTable


@dataclass(frozen=True, kw_only=True)
class LineChart(Chart):
    x: Axis
    y: Axis
    lines: Sequence[Line]
    markers: Callable[[Any], Sequence[Marker]] = lambda _: ()  # for a view at any stop of its slider


@dataclass(frozen=True, kw_only=True)
class BarChart(Chart):
    """Shares, or other amounts of 0 or more, with a baseline across them."""

    x_title: str
    y_title: str
    categories: Sequence[str]
    shares: Sequence[float | None]
    notes: Sequence[str]
    baseline: float
    baseline_name: str
    spell: numbers.NumberFormat = numbers.percent
    follows_slider: bool = False

    @property
    def ceiling(self) -> float:
        """The top of the upright axis, with room for the tallest bar's figure."""
        return max([self.baseline, *filter(None, self.shares)]) * 1.12 or 1

    @property
    def letters_across(self) -> int:
        """The room that the bars' names need side by side, if they wrap only between words."""
        return len(self.categories) * max(len(word) for name in self.categories for word in name.split() or [" "])


def share_axis(title: str, high: float = 1) -> Axis:
    return Axis(title, high, spell=numbers.percent)


def date_places(days: np.ndarray) -> Floats:
    """Number some days as Office does, so that a native chart can name them."""
    return np.asarray((days - np.datetime64(_DAY_ZERO)).astype(np.float64))


def date_axis(title: str, places: Floats) -> Axis:
    """Make an axis for some `date_places`. Office can only tick evenly, so a month's tick is on about its fourth."""
    first, last = float(places.min()), float(places.max())

    def day(place: float) -> date:
        return _DAY_ZERO + timedelta(int(place))

    if days := next((days for days in (1, 2, 7, 14, 28) if last - first <= days * _MOST_TICKS), None):
        spell = numbers.NumberFormat(lambda at: f"{day(at).day} {day(at):%b %y}", sheet_code="d mmm yy")
        return Axis(title, last, first, spell, step=days)
    lengths = (1, 2, 3, 6, 12, 24, 60, 120)
    months = next((n for n in lengths if last - first <= n * _MONTH * _MOST_TICKS), int(last - first) // 1800 * 12)
    start = np.datetime64(day(first - 3), "Y" if months > 12 else "M")
    low = float(date_places(np.array(start, "datetime64[D]"))) + 3
    spell = numbers.NumberFormat(lambda at: f"{day(at):%b %Y}", sheet_code="mmm yyyy")
    return Axis(title, last, low, spell, step=months * _MONTH)


def straight_line(name: str, axis: Axis, start: float, end: float) -> Line:
    """Make the no-model line, with enough points to bend on a multiplying axis."""
    x = (
        np.concatenate(([0], np.geomspace(axis.high / 1e6, axis.high, 80)))
        if axis.log_from
        else np.array([0, axis.high])
    )
    return Line(name, x, start + (end - start) * x / axis.high, "chance")


def defined(value: float | None, spell: numbers.NumberFormat) -> Cell:
    """Make a cell of a figure that may have no value."""
    return "Undefined" if value is None else spell.cell(value)


def p_value_cell(p: float) -> Cell:
    return numbers.p_value(p) if p < numbers.LEAST_P else numbers.to_places(3).cell(p)


def measure_cell(measure: Measure[V], view: V) -> Cell:
    """Make a cell of a measure's value, or of why it has none."""
    value = measure.compute(view)
    return measure.reading(view) if value is None else measure.spell.cell(value)


def measures_table(view: V, declared: Sequence[Measure[V]]) -> ReportTable:
    def row(each: Measure[V]) -> list[Cell]:
        chance = None if each.compute(view) is None else each.by_chance(view)
        return [each.name, measure_cell(each, view), each.range_reading(view), each.spell.cell(chance)]

    return ReportTable(["Measure", "Model", "95% range", "No model"], list(map(row, declared)), stress=1)
