"""Lines, bars and dots, with the same geometry as on the page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path

from ...arrays import Floats
from ...document.charts import Axis, BarChart, Chart, LineChart, Marker
from ...document.dots import Dots, Part
from ...document.layout import along, drawn_lines, place, ticks
from ...text.numbers import count
from ..drawing import BAND_OPACITY, KEY_DOT, SLANT, bar_names, dot_runs, dot_shape, dots_and_keys, line_width
from ..fitting import LEADING, Box
from .canvas import Canvas, paint
from .fonts import RULER

_SIZE, _LABEL_SIZE = 14, 15
_SLANTED: dict[str, Any] = {"ha": "right", "rotation": SLANT, "rotation_mode": "anchor"}
_ON_WHITE = {"facecolor": "white", "linewidth": 0, "pad": 1}


def draw_chart(canvas: Canvas, chart: Chart, view: object, box: Box) -> None:
    match chart:
        case Dots():
            _draw_dots(canvas, chart, box)
        case BarChart():
            _draw_bars(canvas, chart, box)
        case LineChart():
            _draw_lines(canvas, chart, chart.markers(view), box)


def _draw_frame(canvas: Canvas, x_title: str, y: Axis, box: Box, above: float, right: float, below: float) -> Box:
    """The titles and the upright axis. Returns the room left for the data."""
    canvas.paragraph(replace(box, height=20), y.title, (_SIZE, 12, 10), "muted")
    marks = ticks(y)
    gutter = max(RULER.width(label, _SIZE) for _, label in marks) + 10
    plot = box.inset(gutter, 30 + above, right, below + 26)
    for height, label in marks:
        level = plot.bottom - plot.height * height / 100
        canvas.line([plot.left, plot.right], [level, level], "muted" if label == y.spell(0) else "grid")
        canvas.text(plot.left - 8, level, label, _SIZE, "muted", ha="right")
    title = RULER.shorten(x_title, plot.width, _SIZE)
    canvas.text(plot.left + plot.width / 2, box.bottom - 8, title, _SIZE, "muted", ha="center")
    return plot


def _draw_bars(canvas: Canvas, chart: BarChart, box: Box) -> None:
    ceiling, room = chart.ceiling, (box.width - 150) / len(chart.categories) - 4
    names = bar_names(chart, RULER, room, _SIZE)
    below = names.height + 6
    plot = _draw_frame(canvas, chart.x_title, Axis(chart.y_title, ceiling, spell=chart.spell), box, 0, 100, below)
    each, level = plot.width / len(names.texts), plot.bottom - plot.height * chart.baseline / ceiling
    middles = [plot.left + (index + 0.5) * each for index in range(len(names.texts))]
    bars = [(middle, share) for middle, share in zip(middles, chart.shares, strict=True) if share is not None]
    for middle, name in zip(middles, names.texts, strict=True):
        if names.is_slanted:
            canvas.text(middle, plot.bottom + 10, name, names.size, "muted", **_SLANTED)
        else:
            lines = [line for part in name.split("\n") for line in RULER.wrap(part, room, names.size)]
            canvas.lines(middle, plot.bottom + 6, lines, names.size, "muted", ha="center")
    for middle, share in bars:
        height = plot.height * share / ceiling
        canvas.block(Box(middle - 0.38 * each, plot.bottom - height, 0.76 * each, height), "found")
    canvas.line([plot.left, plot.right], [level, level], "chance", 1.75, "dashed")
    for middle, share in bars:
        top, figure = plot.bottom - plot.height * share / ceiling - 12, chart.spell(share)
        canvas.text(
            middle, top, figure, min(17, each / RULER.width(figure, 1.1)), bold=True, ha="center", bbox=_ON_WHITE
        )
    label = RULER.wrap(RULER.shorten(chart.baseline_name, 92, _SIZE, 3, True), 92, _SIZE, True)
    canvas.lines(plot.right + 8, level - len(label) * _SIZE * LEADING / 2, label, _SIZE, "muted", True)


def _draw_lines(canvas: Canvas, chart: LineChart, markers: Sequence[Marker], box: Box) -> None:
    labelled, marks = [each for each in markers if each.label], ticks(chart.x)
    overhang = RULER.width(marks[-1][1], _SIZE) / 2
    plot = _draw_frame(canvas, chart.x.title, chart.y, box, 16 if labelled else 0, overhang, 24)

    def across(shares: Floats | float) -> Floats:
        return np.asarray(plot.left + plot.width * shares / 100)

    def up(values: Floats) -> Floats:
        return plot.bottom - plot.height * np.clip(along(chart.y, values), -1e4, 1e4) / 100

    # Every other label goes when long figures would run together.
    crowded = 2 * overhang + 8 > plot.width * np.diff([share for share, _ in marks]).min(initial=100) / 100
    for share, label in marks[:: 2 if crowded else 1]:
        canvas.text(float(across(share)), plot.bottom + 15, label, _SIZE, "muted", ha="center")
    for line in reversed(chart.lines):
        x, y = across(along(chart.x, line.x)), up(line.y)
        if line.band:
            outline = np.column_stack((np.append(x, x[::-1]), np.append(up(line.band[0]), up(line.band[1])[::-1])))
            shade = Polygon(outline, color=paint(line.colour), alpha=BAND_OPACITY, linewidth=0, transform=canvas.points)
            canvas.add(shade, plot)
        canvas.line(x, y, line.colour, line_width(line), line.stroke, plot.inset(-2, -2, -2, -2))
        for point in zip(x, y, strict=True) if line.points else ():
            canvas.dot(*point, line.colour, 9)
    for line, left, top in ((each.line, *each.label_at) for each in drawn_lines(chart, labelled) if each.label_at):
        name = RULER.shorten(line.name, 260, _LABEL_SIZE, bold=True, among=[each.name for each in chart.lines])
        level = plot.top + plot.height * top / 100
        canvas.text(float(across(left)), level, name, _LABEL_SIZE, line.colour, True, ha="center")
    for marker in markers:
        left, top = place(chart, marker)
        middle = float(across(left))
        if marker.label:
            canvas.line([middle, middle], [plot.top, plot.bottom], marker.colour, 1)
            label = RULER.shorten(marker.label, plot.width / 2, _LABEL_SIZE, bold=True)
            half = RULER.width(label, _LABEL_SIZE, bold=True) / 2
            centre = min(max(middle, plot.left + half), box.right - half)
            canvas.text(centre, plot.top - 11, label, _LABEL_SIZE, bold=True, ha="center")
        canvas.dot(middle, plot.top + plot.height * top / 100, marker.colour, 12)


def _draw_dots(canvas: Canvas, chart: Dots, box: Box) -> None:
    cell, keys = dots_and_keys(chart, box)
    for (part, cells), key in zip(dot_runs(chart), keys, strict=True):
        _draw_run(canvas, part, (np.reshape(cells, (-1, 2)) + 0.5) * cell + (box.left, box.top), cell)
        _draw_run(canvas, part, np.array([[key.left + KEY_DOT / 2, key.top + 15]]), KEY_DOT)
        words = key.inset(KEY_DOT + 6, right=4)
        canvas.paragraph(replace(words, height=30), count(part.rows), range(24, 13, -1), bold=True)
        canvas.paragraph(words.inset(top=29), part.name, (15, 13, 11), "muted")


def _draw_run(canvas: Canvas, part: Part, centres: Floats, cell: float) -> None:
    shape = dot_shape(part)
    outline = Path.unit_regular_polygon(4) if shape.is_diamond else Path.unit_circle()
    # A hole is the same outline, smaller and turning the other way.
    sizes = [(shape.radius, shape.radius), *([(shape.hole, -shape.hole)] if shape.hole else [])]
    corners = np.asarray(outline.vertices) * cell
    dots = [Path(corners * size + centre, outline.codes) for centre in centres for size in sizes]
    if dots:
        whole = Path.make_compound_path(*dots)
        canvas.add(PathPatch(whole, facecolor=paint(part.colour), linewidth=0, transform=canvas.points))
