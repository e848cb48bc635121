"""Single rows, for the dashboard only: predicted against actual, residuals, and the worst misses."""

import math

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...document.charts import Chart, Grid
from ...document.palette import COLOURS
from ...document.plotly_theme import as_text, new_figure
from ...text import numbers
from ...text.numbers import capital, count
from . import charts, wording
from .view import RegressionView

_MOST_POINTS, _CELLS, _WORST_ROWS = 3000, 70, 10


def _cloud(view: RegressionView, y: Floats, y_title: str, exact_slope: int) -> go.Figure:
    """Points for a small file. A large one is counted into cells, so that every row is still in the picture."""
    x, figure = view.card.rows.predicted, new_figure(360)
    if len(x) <= _MOST_POINTS:
        marker = {"color": COLOURS["found"], "size": 7, "opacity": 0.5}
        figure.add_scatter(
            x=x, y=y, mode="markers", marker=marker, hovertemplate="%{x:,.4~g}, %{y:,.4~g}<extra></extra>"
        )
    else:
        rows, *edges = np.histogram2d(x, y, _CELLS)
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
        f"Each dot is one {view.words.row}." if len(view.card.loss) <= _MOST_POINTS else "Darker cells hold more rows."
    )


def predicted_against_actual(view: RegressionView) -> tuple[Chart, go.Figure]:
    how = f"{_each(view)} The closer they hug the dashed line, the better. Those above it were underestimated."
    about = Chart(
        title=f"Predictions are typically {view.in_units(view.typical())} from the line",
        how_to_read=how,
        table=charts.tenths(view).table,
    )
    return about, _cloud(view, view.card.rows.actual, f"Real {view.predictions.actual}", 1)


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
        table=Grid(["Predicted, by tenth", "Too high by"], rows),
    )
    return about, _cloud(view, view.card.errors.signed, "Too high by", 0)


def worst_rows(view: RegressionView) -> Grid:
    rows, table, id_column = view.card.rows, view.predictions.table, view.predictions.roles.id
    sizes = view.card.plain_loss
    few = np.argpartition(-sizes, min(_WORST_ROWS, len(sizes)) - 1)[:_WORST_ROWS]
    worst = few[np.lexsort((few, -sizes[few]))]
    positions = rows.positions[worst]
    names = (
        table.cells(positions, [id_column]).iloc[:, 0].astype("str").fillna("")
        if id_column
        else map(count, table.line_numbers(positions))
    )
    figures = np.column_stack((rows.actual[worst], rows.predicted[worst], view.card.errors.signed[worst]))
    # One number of decimals throughout, so that the columns line up.
    largest_miss = max(sizes[worst].max(), np.abs(figures).max() / 1e6)  # anything less is rounding error
    places = max(2 - math.floor(math.log10(largest_miss or 1)), 0)
    cells = [
        [name, *(numbers.with_currency(numbers.fixed(value, places), view.words.unit) for value in row)]
        for name, row in zip(names, figures.tolist(), strict=True)
    ]
    return Grid(
        [id_column or capital(table.layout.row_noun), "Real", "Predicted", "Predicted minus real"], cells, stress=3
    )
