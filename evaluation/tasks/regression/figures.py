"""Single rows, for the dashboard only: predicted against actual, and residuals."""

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...document.charts import Chart, ReportTable
from ...document.palette import COLOURS
from ...document.plotly_theme import as_text, new_figure
from . import charts, wording
from .view import RegressionView

_MOST_POINTS, _CELLS = 3000, 70


def _cloud(view: RegressionView, y: Floats, y_title: str, exact_slope: int) -> go.Figure:
    """Points for a small file. A large one is counted into cells, so that every row is still in the picture."""
    x, figure = view.card.rows.predicted, new_figure(360)
    if view.card.unit_count <= _MOST_POINTS:
        marker = {"color": COLOURS["found"], "size": 7, "opacity": 0.5}
        figure.add_scatter(
            x=x, y=y, mode="markers", marker=marker, hovertemplate="%{x:,.4~g}, %{y:,.4~g}<extra></extra>"
        )
    else:
        rows, edges = np.histogramdd([x, y], _CELLS, weights=view.card.rows.repeats)
        centres = [(each[1:] + each[:-1]) / 2 for each in edges]
        shade = np.where(rows > 0, np.log1p(rows), np.nan).round(2).T
        scale = [[0, "#C4DAF2"], [1, COLOURS["found"]]]
        hover = {
            "customdata": rows.T.astype(int),
            "hovertemplate": "Rows: %{customdata:,}<extra></extra>",
            "hoverongaps": False,
        }
        figure.add_heatmap(x=centres[0], y=centres[1], z=shade, colorscale=scale, showscale=False, **hover)
    ends = np.array([x.min(), x.max()])
    line = {"color": COLOURS["chance"], "dash": "dash", "width": 2}
    figure.add_scatter(x=ends, y=ends * exact_slope, mode="lines", line=line, hoverinfo="skip")
    figure.add_annotation(
        x=ends[1],
        y=ends[1] * exact_slope,
        text="Exactly right",
        showarrow=False,
        xanchor="right",
        yshift=14,
        bgcolor="white",
    )
    figure.update_xaxes(title_text=as_text(view.titled("Predicted")), tickformat=",~r")
    figure.update_yaxes(title_text=as_text(view.titled(y_title)), tickformat=",~r")
    return figure


def _each(view: RegressionView) -> str:
    return (
        f"Each dot is one {view.words.row}." if view.card.unit_count <= _MOST_POINTS else "Darker cells hold more rows."
    )


def predicted_against_actual(view: RegressionView) -> tuple[Chart, go.Figure]:
    how = f"{_each(view)} The closer they hug the dashed line, the better. Those above it were underestimated."
    about = Chart(
        title=f"Predictions are typically {view.in_units(view.typical())} from the line",
        how_to_read=how,
        table=charts.tenths(view).table,
    )
    return about, _cloud(view, view.card.rows.actual, f"Real {view.words.names.column(view.predictions.actual)}", 1)


def residuals(view: RegressionView) -> tuple[Chart, go.Figure]:
    how = (
        f"{_each(view)} Above the line the model ran high. A level, even band is healthy. "
        "A slope means that it leans one way, and a funnel that large predictions miss by more."
    )
    rows = [
        [view.in_units(tenth.predicted, 4), view.in_units(tenth.predicted - tenth.actual, 3)]
        for tenth in view.card.errors.tenths
    ]
    about = Chart(
        title=wording.lean(view).removesuffix("."),
        how_to_read=how,
        table=ReportTable(["Predicted, by tenth", "Too high by"], rows),
    )
    return about, _cloud(view, view.card.errors.signed, "Too high by", 0)
