"""Named rows with a bar on each, and the pieces that such figures share."""

import textwrap
from collections.abc import Callable, Sequence

import plotly.graph_objects as go

from ...document.charts import Chart
from ...document.layout import round_steps
from ...document.palette import COLOURS
from ...document.plotly_theme import as_text, new_figure
from ...text.labels import short_name

Drawn = tuple[Chart, go.Figure]
INK = {"color": COLOURS["ink"]}
_LINE_LENGTH, _MOST_LINES = 28, 3


def wrapped(name: str, among: Sequence[str]) -> str:
    """A label for Plotly, which wraps nothing by itself."""
    label = short_name(name, lambda label: len(textwrap.wrap(label, _LINE_LENGTH)) <= _MOST_LINES, among)
    return "<br>".join(map(as_text, textwrap.wrap(label, _LINE_LENGTH)))


def named_rows(
    names: Sequence[str], x_title: str, high: float, spell: Callable[[float], str], most: float
) -> go.Figure:
    """Start a figure with a row for each name. The axis runs from zero to `high`, and has no tick beyond `most`."""
    labels = [wrapped(name, names) for name in names]
    row_height = 30 + 14 * max((label.count("<br>") for label in labels), default=0)
    figure = new_figure(max(row_height * len(names), 90) + 84)
    ticks = {spell(step): step for step in round_steps(0, high).round(12).tolist()[::-1] if step <= most}
    figure.update_xaxes(
        title_text=as_text(x_title), range=[0, high], tickvals=[*ticks.values()], ticktext=[*ticks], tickangle=0
    )
    figure.update_yaxes(
        range=[len(names) - 0.5, -0.5],
        tickvals=list(range(len(names))),
        ticktext=labels,
        tickfont=INK,
        ticklabelstandoff=8,
        showgrid=False,
    )
    figure.update_layout(bargap=0.3, hovermode=False)
    return figure


def add_bars(figure: go.Figure, lengths: Sequence[float], labels: Sequence[str], colour: str) -> None:
    marker = {"color": COLOURS[colour], "cornerradius": 3}
    figure.add_bar(x=lengths, y=list(range(len(lengths))), orientation="h", marker=marker)
    # A label with its own background stays legible where the baseline runs through it.
    style = {"font": INK, "bgcolor": "white", "showarrow": False, "xanchor": "left", "xshift": 3, "borderpad": 0}
    notes = [style | {"x": lengths[row], "y": row, "text": as_text(label)} for row, label in enumerate(labels)]
    figure.update_layout(annotations=notes)


def add_baseline(figure: go.Figure, at: float, name: str) -> None:
    figure.add_vline(x=at, line={"color": COLOURS["chance"], "dash": "dash", "width": 2})
    figure.add_annotation(x=at, y=1, yref="paper", yanchor="bottom", text=as_text(name), showarrow=False)
    figure.update_layout(margin_t=26)


def add_legend(figure: go.Figure) -> None:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
    figure.update_layout(showlegend=True, legend=legend | {"font": INK, "itemsizing": "constant"}, margin_t=34)
