"""What a chart says, apart from how it is drawn. Each has one message, a guide to reading it, and a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..arrays import Floats
from ..text import numbers
from .measures import Measure, V


@dataclass(frozen=True)
class ReportTable:
    """A table of finished text. The first column names the row."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    stress: int | None = None  # the column to read first
    prose: bool = False  # sentences, which are set flush left


@dataclass(frozen=True)
class Axis:
    title: str
    high: float
    low: float = 0.0
    spell: Callable[[float], str] = numbers.decimal
    # Above this value each step multiplies, which gives a rare outcome's short lists room.
    log_from: float | None = None


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    x: Floats
    y: Floats
    colour: str = "found"
    stroke: Literal["solid", "dashed", "dotted"] = "solid"
    band: tuple[Floats, Floats] | None = None
    points: bool = False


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
    """Shares, with a baseline across them."""

    x_title: str
    y_title: str
    categories: Sequence[str]
    shares: Sequence[float | None]
    notes: Sequence[str]
    baseline: float
    baseline_name: str

    @property
    def letters_across(self) -> int:
        """The room that the bars' names need side by side, if they wrap only between words."""
        return len(self.categories) * max(len(word) for name in self.categories for word in name.split() or [" "])


def share_axis(title: str, high: float = 1) -> Axis:
    return Axis(title, high, spell=numbers.percent)


def straight_line(name: str, axis: Axis, start: float, end: float) -> Line:
    """The no-model line, with enough points to bend on a multiplying axis."""
    x = (
        np.concatenate(([0], np.geomspace(axis.high / 1e6, axis.high, 80)))
        if axis.log_from
        else np.array([0, axis.high])
    )
    return Line(name, x, start + (end - start) * x / axis.high, "chance", "dashed")


def measures_table(view: V, declared: Sequence[Measure[V]]) -> ReportTable:
    rows = [[each.name, each.reading(view), each.range_reading(view), each.chance_reading(view)] for each in declared]
    return ReportTable(["Measure", "Model", "95% range", "No model"], rows, stress=1)
