"""Lines and bars as native charts. Their labels, bands and markers are series too, so they move with the chart."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pptx.enum.chart import XL_CHART_TYPE

from ...arrays import Floats
from ...document.charts import Axis, BarChart, Line, LineChart, Marker
from ...document.layout import drawn_lines
from ...text.numbers import NumberFormat
from ..drawing import BAND_OPACITY, SLANT, bar_names, line_width
from ..fitting import CALIBRI, LEADING, Box
from ..office import number_format, printable
from .chart_data import ChartData, Label, Scale, Series
from .fonts import STAND_IN
from .text import alt_text, describe, lengths

_SIZE, _BAND_STROKES = 13, 320
_LABEL_GAP = 8.0  # between a bar and its figure, with the figure's own margins
_BELOW = 48.0  # for one line of ticks and the axis title


def _tick_width(axis: Axis, scale: Scale, value: float) -> float:
    return CALIBRI.width(axis.spell(value / scale.divisor) + "bn" * (scale.divisor > 1), _SIZE)


def _scales(x: Axis, y: Axis, box: Box) -> tuple[Scale, Scale, float]:
    """Both axes, and the room that the upright one takes."""
    across = Scale.of(x, CALIBRI.shorten(x.title, box.width * 0.8, _SIZE))
    length = box.height * 0.75
    # A line along the very top, or a label on it, can be lost to rounding.
    up = Scale.of(replace(y, high=y.high + (y.high - y.low) / 250), CALIBRI.shorten(y.title, length, _SIZE, lines=2))
    title = len(CALIBRI.wrap(up.title, length, _SIZE)) * _SIZE * LEADING
    ticks = max(_tick_width(y, up, value) for value in (up.low, up.high // up.step * up.step, up.step))
    return across, up, min(title + ticks + 32, box.width / 2)


def add_bars(slide: Any, chart: BarChart, box: Box) -> None:
    x, y, gutter = _scales(Axis(chart.x_title, 1), Axis(chart.y_title, chart.ceiling, spell=chart.spell), box)
    name = "\n".join(CALIBRI.wrap(CALIBRI.shorten(chart.baseline_name, 76, 14, 3, bold=True), 76, 14, bold=True))
    plot = box.inset(gutter, 8, 88)
    each = plot.width / len(chart.categories)
    names = bar_names(chart, STAND_IN, each - 4, _SIZE)
    categories = names.texts
    shares = [share and round(share, 12) for share in chart.shares]
    shown = {point: share for point, share in enumerate(chart.shares) if share is not None}
    widest = max((STAND_IN.width(chart.spell(share), 1.05, bold=True) for share in shown.values()), default=1)
    figure_size = int(np.clip(each / widest, 8, 16))
    formats = {at: _as_spelled(share, chart.spell) for at, share in shown.items()}
    plot = plot.inset(bottom=_BELOW + names.height - names.size * LEADING)

    def rise(share: float) -> float:
        """Lift a figure over the dashed line where it would stand on it."""
        room = ((chart.baseline or 0) - share) / (y.high - y.low) * plot.height
        return round(room / box.height, 5) if 0 < room < figure_size * LEADING + _LABEL_GAP else 0.0

    labels = [Label(at, "outEnd", size=figure_size, number_format=formats[at], rise=rise(shown[at])) for at in shown]
    beside = Label(len(categories) - 1, "r", "muted", shift=each / 2 / box.width)
    series = [
        Series(printable(chart.y_title), categories, shares, "found", labels=labels),
        Series(name, categories, [chart.baseline] * len(categories), "chance", 1.75, "dashed", labels=[beside]),
    ]
    data = ChartData(series, x, bars=True, y=y, box=box, plot=plot, size=_SIZE, names=names, slant=SLANT)
    describe(slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *lengths(box), data), "Chart", alt_text(chart))


def _as_spelled(share: float, spell: NumberFormat) -> str:
    """A format that reads as the sentences do, even for 22.5%, which Office alone would round up."""
    places = spell.places(share)
    usual = number_format(spell, places)
    is_tie = spell.is_share and math.isclose(share * 10 ** (places + 2) % 1, 0.5, abs_tol=1e-9)
    return f'[={share:.{places + 3}f}]"{spell(share)}";{usual}' if is_tie else usual


def add_lines(slide: Any, chart: LineChart, markers: Sequence[Marker], box: Box) -> None:
    x, y, gutter = _scales(chart.x, chart.y, box)
    overhang = max(_tick_width(chart.x, x, x.high) / 2 + 6, 28)
    plot = box.inset(gutter, 28 if any(each.label for each in markers) else 10, overhang, _BELOW)
    lines = [_in_view(line, x) for line in chart.lines]
    markers = [replace(each, x=min(max(each.x, x.low), x.high), y=min(max(each.y, y.low), y.high)) for each in markers]
    series = [_band(line, x, y, plot) for line in chart.lines if line.band and len(line.x) > 1]
    for line in reversed(lines):
        name, width = printable(line.name), line_width(line)
        series.append(Series(name, line.x.tolist(), line.y.tolist(), line.colour, width, line.stroke, 9 * line.points))
    for marker in markers:
        if marker.label:
            upright = [marker.x] * 2, [y.low, y.value_at(0.996)]
            series.append(Series(printable(marker.label), *upright, marker.colour, 1, labels=[Label(1, "t")]))
        series.append(Series("Marked point", [marker.x], [marker.y], marker.colour, dot=12))
    series += _names(replace(chart, lines=lines), [each for each in markers if each.label], x, y)
    data = ChartData(series, x, bars=False, y=y, box=box, plot=plot, size=_SIZE)
    describe(slide.shapes.add_chart(XL_CHART_TYPE.XY_SCATTER_LINES, *lengths(box), data), "Chart", alt_text(chart))


def _in_view(line: Line, x: Scale) -> Line:
    """A multiplying axis has no zero, so a line starts where it enters the picture."""
    shown = line.x > x.low
    if not x.is_log or shown.all():
        return replace(line, band=None)
    across, up = np.append(x.low, line.x[shown]), np.append(np.interp(x.low, line.x, line.y), line.y[shown])
    return replace(line, x=across, y=up, band=None)


def _band(line: Line, x: Scale, y: Scale, plot: Box) -> Series:
    """A scatter chart has no areas, so a pale line shades the band by running up and down it."""
    assert line.band is not None
    places = np.array([x.value_at(share) for share in np.linspace(0, 1, _BAND_STROKES)])
    places = np.unique(np.clip(places, max(line.x.min(), x.low), line.x.max()))
    edges = np.column_stack([np.interp(places, line.x, edge) for edge in line.band])
    seen = (edges[:, 1] >= y.low) & (edges[:, 0] <= y.high)
    edges[1::2] = edges[1::2, ::-1]
    heights = [
        end if shown else None
        for ends, shown in zip(edges.clip(y.low, y.high).tolist(), seen, strict=True)
        for end in ends
    ]
    name, width = printable(f"{line.name}: plausible range"), 1.4 * plot.width / _BAND_STROKES
    return Series(name, np.repeat(places, 2).tolist(), heights, line.colour, width, opacity=BAND_OPACITY)


def _names(chart: LineChart, markers: Sequence[Marker], x: Scale, y: Scale) -> list[Series]:
    """Each line's name, as the label of an unseen point beside it."""

    def across(values: Floats) -> Floats:
        return np.log(values) if x.is_log else values

    low, high = across(np.array([x.low, x.high])).tolist()
    names = [line.name for line in chart.lines]
    lines = [
        replace(line, name=CALIBRI.shorten(line.name, 240, 14, among=names), x=across(line.x)) for line in chart.lines
    ]
    drawn = replace(chart, x=Axis("", high, low), y=Axis("", y.high, y.low), lines=lines)
    uprights = [replace(each, x=math.log(each.x)) if x.is_log else each for each in markers]
    places = [(each.line, *each.label_at) for each in drawn_lines(drawn, uprights) if each.label_at]
    return [
        Series(line.name, [x.value_at(left / 100)], [y.value_at(1 - top / 100)], labels=[Label(0, "ctr", line.colour)])
        for line, left, top in places
    ]
