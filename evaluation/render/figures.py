"""Any chart as a Plotly figure, from the same values that the pages, slides and images draw."""

import itertools
import math
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..document.blocks import Block, Live, LivePicture, Picture
from ..document.charts import Axis, BarChart, Chart, Line, LineChart, Marker
from ..document.dots import Dots
from ..document.layout import ticks
from ..document.palette import COLOURS
from ..document.plotly_theme import as_text, new_figure
from ..document.section import Section
from ..options import OPTIONS
from ..tasks.base.report_view import ReportView
from ..text.numbers import count
from .drawing import BAND_OPACITY, dot_runs, dot_shape, line_width

_HEIGHT, _TITLE_LINE, _GRID_HEIGHT, _GRID_WIDTH = 420, 24, 280, 620
_LETTERS_ACROSS, _LETTERS_UP = 72, 30
_DASHES = {"solid": "solid", "dashed": "dash", "dotted": "dot"}


def figures_of(report: ReportView, totals_only: bool) -> dict[str, go.Figure]:
    """Convert each chart, by its section's key. The rules for exports cover those of slides, and not those of pages."""
    view = report.for_sharing() if totals_only else report
    figures, seen = {}, set()
    for key, chart in itertools.chain(_of_slides(view), () if totals_only else _of_pages(view)):
        if isinstance(chart, Chart) and (said := (chart.title, str(chart.table.spelled))) not in seen:
            seen.add(said)
            keys = itertools.chain([key], (f"{key}-{number}" for number in itertools.count(2)))
            figures[next(each for each in keys if each not in figures)] = figure_of(chart, view)
    return figures


def _of_slides(shown: ReportView) -> Iterator[tuple[str, Picture | None]]:
    """Those of every deck, whichever is to be presented."""
    others = (replace(shown, options=shown.options | {"deck": deck}) for deck in OPTIONS["deck"].choices or ())
    sections: dict[str, tuple[Section[Any], ReportView]] = {}
    for view in (shown, *others):
        for section in view.slides():
            sections.setdefault(section.key, (section, view))
    return ((key, section.picture(view)) for key, (section, view) in sections.items())


def _of_pages(shown: ReportView) -> Iterator[tuple[str, Picture | None]]:
    view = replace(shown, screen=replace(shown.screen, is_analyst=True))

    def within(value: Any) -> Iterator[Picture]:
        match value:
            case LineChart() | BarChart() | Dots():
                yield value
            case Block():
                yield from within(list(value.values.values()))
            case Live() | LivePicture():
                yield from within(value.make(view))
            case list() | tuple():
                yield from itertools.chain.from_iterable(map(within, value))

    sections = (each for page in view.PAGES if page.applies(view) for each in page.sections if each.applies(view))
    return ((section.key, chart) for section in sections for chart in within(section.contents(view)))


def figure_of(chart: LineChart | BarChart | Dots, view: ReportView) -> go.Figure:
    title = textwrap.wrap(chart.title, _LETTERS_ACROSS)
    room = _TITLE_LINE * len(title) + 44
    figure = new_figure(_HEIGHT + room - 68)
    figure.update_layout(
        title={"text": "<br>".join(map(as_text, title)), "font": {"size": 17, "color": COLOURS["ink"]}},
        title_xref="container",
        title_x=0.01,
        title_yanchor="top",
        title_y=1,
        title_pad_t=28 if len(title) > 1 else 14,
        margin={"t": room, "r": 36},
        paper_bgcolor="white",  # the ink would be lost on a dark theme
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
    )
    match chart:
        case LineChart():
            _draw_lines(figure, chart, chart.markers(view))
        case BarChart():
            _draw_bars(figure, chart)
        case Dots():
            _draw_dots(figure, chart)
    return figure


def _axis(axis: Axis, letters: int = _LETTERS_UP) -> dict[str, Any]:
    """Ticks are spelled as everywhere else, and the traces keep the chart's own numbers."""
    marks = ticks(axis)
    shares, span = np.array([place for place, _ in marks]) / 100, (axis.high - axis.low) or 1
    scale: dict[str, Any] = {"range": [axis.low - span / 100, axis.low + span * 1.01]}
    places = axis.low + shares * span
    if axis.log_from:
        scale = {"type": "log", "range": [math.log10(axis.log_from / 2), math.log10(axis.high * 1.05)]}
        places = np.expm1(shares * math.log1p(axis.high / axis.log_from)) * axis.log_from
    labels = [as_text(label) for _, label in marks]
    title = "<br>".join(map(as_text, textwrap.wrap(axis.title, letters)))
    return scale | {"title_text": title, "tickvals": places.tolist(), "ticktext": labels}


def _reading(chart: LineChart, x: float, y: float) -> str:
    if not (math.isfinite(x) and math.isfinite(y)):
        return ""
    return "<br>".join(as_text(f"{axis.title}: {axis.spell(float(at))}") for axis, at in ((chart.x, x), (chart.y, y)))


def _draw_line(figure: go.Figure, chart: LineChart, line: Line) -> None:
    colour, name = COLOURS[line.colour], as_text(line.name)
    if line.band:
        figure.add_scatter(
            x=np.append(line.x, line.x[::-1]),
            y=np.append(line.band[0], line.band[1][::-1]),
            name=f"{name}: range",
            mode="none",
            fill="toself",
            fillcolor=colour,
            opacity=BAND_OPACITY,
            hoverinfo="skip",
            legendgroup=name,
            showlegend=False,
        )
    figure.add_scatter(
        x=line.x,
        y=line.y,
        name=name,
        mode="lines+markers" if line.points else "lines",
        line={"color": colour, "width": line_width(line), "dash": _DASHES[line.stroke]},
        hovertext=[_reading(chart, *point) for point in zip(line.x, line.y, strict=True)],
        hoverinfo="text+name",
        legendgroup=name,
    )


def _draw_lines(figure: go.Figure, chart: LineChart, markers: Iterable[Marker]) -> None:
    for line in chart.lines:
        _draw_line(figure, chart, line)
    for marker in markers:
        figure.add_scatter(
            x=[marker.x],
            y=[marker.y],
            name=as_text(marker.label),
            mode="markers",
            marker={"color": COLOURS[marker.colour], "size": 12, "line": {"color": "white", "width": 2}},
            hovertext=_reading(chart, marker.x, marker.y),
            hoverinfo="text+name",
            showlegend=bool(marker.label),
            cliponaxis=False,
        )
    figure.update_layout(xaxis=_axis(chart.x, _LETTERS_ACROSS), yaxis=_axis(chart.y), showlegend=True)


def _draw_bars(figure: go.Figure, chart: BarChart) -> None:
    """Bars stand at numbers, since Plotly would merge two of one name, or read names as dates."""
    places = list(range(len(chart.categories)))
    names = [as_text(name).replace("\n", "<br>") for name in chart.categories]
    figure.add_bar(
        x=places,
        y=list(chart.shares),
        name=as_text(chart.y_title),
        text=[as_text(str(chart.spell.cell(share))) for share in chart.shares],
        textposition="outside",
        cliponaxis=False,
        marker_color=COLOURS["found"],
        hovertext=[f"{name}<br>{as_text(note)}" for name, note in zip(names, chart.notes, strict=True)],
        hoverinfo="text",
        showlegend=False,
    )
    figure.add_scatter(
        x=[-0.5, len(places) - 0.5],
        y=[chart.baseline] * 2,
        name=as_text(chart.baseline_name),
        mode="lines",
        line={"color": COLOURS["chance"], "width": 1.75, "dash": "dash"},
        hoverinfo="name",
    )
    figure.update_layout(
        xaxis={"title_text": as_text(chart.x_title), "tickvals": places, "ticktext": names},
        yaxis=_axis(Axis(chart.y_title, chart.ceiling, spell=chart.spell)) | {"range": [0, chart.ceiling]},
        showlegend=bool(chart.baseline_name),
    )


def _draw_dots(figure: go.Figure, chart: Dots) -> None:
    cell = min(_GRID_WIDTH / chart.grid.width, _GRID_HEIGHT / chart.grid.height, 36)
    for part, cells in dot_runs(chart):
        shape, colour = dot_shape(part), COLOURS[part.colour]
        across, down = zip(*cells, strict=True) if cells else ([None], [None])  # a part with no rows keeps its key
        figure.add_scatter(
            x=across,
            y=down,
            name=as_text(f"{part.name}: {count(part.rows)}"),
            mode="markers",
            marker={
                "symbol": "diamond" if shape.is_diamond else "circle-open" if shape.hole else "circle",
                "size": (1.5 if shape.is_diamond or shape.hole else 2) * shape.radius * cell,
                "color": colour,
                "line": {"color": colour, "width": cell / 6 if shape.hole else 0},
            },
            hoverinfo="name",
        )
    figure.update_layout(
        xaxis={"visible": False, "range": [-0.5, chart.grid.width - 0.5], "constrain": "domain"},
        yaxis={"visible": False, "range": [chart.grid.height - 0.5, -0.5], "scaleanchor": "x", "constrain": "domain"},
        hoverlabel_namelength=-1,
        showlegend=True,
    )
