"""Geometry for the small SVG charts that follow the slider. Coordinates run from 0 to 100, with y downwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..text.labels import short_name
from .charts import Axis, Line, LineChart, Marker

_LONGEST_LINE_NAME = 36
_CHARACTER_WIDTH, _LABEL_HEIGHT = 1.75, 9.0


def along(axis: Axis, values: Floats) -> Floats:
    if axis.log_from:
        return np.log1p(np.maximum(values, 0) / axis.log_from) / math.log1p(axis.high / axis.log_from) * 100
    return (values - axis.low) / ((axis.high - axis.low) or 1) * 100


def round_steps(low: float, high: float) -> Floats:
    rough = ((high - low) or 1) / 5
    decade = 10 ** math.floor(math.log10(rough))
    step = next(size * decade for size in (1, 2, 5, 10) if size * decade >= rough * 0.85)
    return np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * float(step)


def ticks(axis: Axis) -> list[tuple[float, str]]:
    values = round_steps(axis.low, axis.high)
    if axis.step:
        values = axis.low + np.arange((axis.high - axis.low) // axis.step + 1) * axis.step
    if axis.log_from:
        powers = np.arange(math.ceil(math.log10(axis.log_from * 1.5)), math.floor(math.log10(axis.high) + 1e-9) + 1)
        values = np.concatenate(([0], 10.0**powers))
    # A count of 0.5 would be spelled like its neighbour, so only the tick nearest a label's meaning keeps it.
    places: dict[str, float] = {}
    for value, place in sorted(zip(values.round(12), along(axis, values), strict=True), key=lambda t: t[0] % 1):
        places.setdefault(axis.spell(float(value)), round(float(place), 2))
    return sorted((place, label) for label, place in places.items())


def _points(chart: LineChart, x: Floats, y: Floats) -> Floats:
    return np.column_stack((along(chart.x, x), np.clip(100 - along(chart.y, y), -1000, 1000)))


def _path(points: Floats) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points.tolist()) if len(points) else ""


def place(chart: LineChart, marker: Marker) -> tuple[float, float]:
    x, y = float(along(chart.x, np.array(marker.x))), 100 - float(along(chart.y, np.array(marker.y)))
    return round(min(max(x, 0.0), 100.0), 2), round(min(max(y, 0.0), 100.0), 2)


@dataclass(frozen=True)
class DrawnLine:
    line: Line
    label: str
    path: str
    band: str
    dots: list[list[float]]
    label_at: tuple[float, float] | None  # the centre of the label, if it has one


def drawn_lines(chart: LineChart, markers: Sequence[Marker] = ()) -> list[DrawnLine]:
    """Trace each line, and place its name clear of the other lines and of the markers' uprights."""
    traces = [_points(chart, line.x, line.y) for line in chart.lines]
    outlines = [_evenly(trace) for trace in traces]
    outlines += [_evenly(np.array([[place(chart, each)[0], y] for y in (0.0, 100.0)])) for each in markers]
    drawn = []
    for index, (line, trace) in enumerate(zip(chart.lines, traces, strict=True)):
        band = ""
        if line.band:
            low, high = (_points(chart, line.x, edge) for edge in line.band)
            band = _path(np.concatenate((low, high[::-1]))) + "Z"
        label = short_name(line.name, _LONGEST_LINE_NAME, [each.name for each in chart.lines])
        label_at = None
        if not line.is_upright:
            half = np.array([len(label) * _CHARACTER_WIDTH, _LABEL_HEIGHT]) / 2
            centre = _clear_spot(outlines[index], outlines[:index] + outlines[index + 1 :], half)
            outlines.append(centre + np.column_stack((np.linspace(-half[0], half[0], 9), np.zeros(9))))
            label_at = round(centre[0], 1), round(centre[1], 1)
        dots = trace.round(2).tolist() if line.points else []
        drawn.append(DrawnLine(line, label, _path(trace), band, dots, label_at))
    return drawn


def _evenly(trace: Floats) -> Floats:
    """The visible part of a line as points at equal distances."""
    trace = np.clip(trace, -5, 105)
    distance = np.concatenate(([0], np.hypot(*np.diff(trace, axis=0).T).cumsum()))
    marks = np.linspace(0, distance[-1], 120)
    even = np.column_stack([np.interp(marks, distance, trace[:, side]) for side in (0, 1)])
    visible: Floats = even[(even[:, 1] >= 0) & (even[:, 1] <= 100)]
    return visible if len(visible) else even


def _clear_spot(own: Floats, others: list[Floats], half: Floats) -> Floats:
    """A place for a label: beside its own line, on top of none, and as far from the rest as can be."""
    columns, rows = np.meshgrid(np.linspace(half[0] + 1, 99 - half[0], 30), np.linspace(half[1], 100 - half[1], 40))
    spots = np.column_stack((columns.ravel(), rows.ravel()))

    def gap(points: Floats) -> Floats:
        across = np.maximum(np.abs(columns[0, :, None] - points[:, 0]) - half[0], 0) * 1.6
        down = np.maximum(np.abs(rows[:, :1] - points[:, 1]) - half[1], 0)
        nearest: Floats = np.sqrt((down[:, None] ** 2 + across**2).min(axis=-1).ravel())
        return nearest

    to_own, to_others = gap(own), gap(np.concatenate(others)) if others else np.full(len(spots), 100.0)
    merit = np.minimum(to_others, 12) - 4 * np.abs(to_own - 2) - 100 * (np.minimum(to_own, to_others) < 0.5)
    best: Floats = spots[np.argmax(merit - np.abs(spots[:, 0] - 70) / 6)]
    return best


def mirrored_bars(above: Floats, below: Floats) -> tuple[float, str]:
    """Place the middle line, and outline the bars on one scale. A bar with any row in it stays visible."""
    scale, width = 96 / (above.max() + below.max()), 100 / len(above)
    middle = round(float(2 + above.max() * scale), 2)
    return middle, "".join(
        f"M{(index + 0.06) * width:.2f} {middle}v{max(share * scale, 1.1) * side:.2f}h{0.88 * width:.2f}V{middle}Z"
        for shares, side in ((above, -1), (below, 1))
        for index, share in enumerate(shares)
        if share
    )
