"""One column's values: a histogram for numbers and dates, and bars for categories."""

from itertools import pairwise

import numpy as np
import plotly.graph_objects as go

from ...arrays import Ints
from ...document.charts import Chart, ReportTable
from ...document.layout import round_steps
from ...document.palette import COLOURS
from ...document.plotly_theme import as_text, new_figure
from ...stats.profiling.grouping import grouping_of
from ...stats.profiling.summary import Summary
from ...text.labels import short_name
from ...text.numbers import count, percent
from ..dataset.level_bars import INK, Drawn, add_bars, named_rows
from ..dataset.naming import group_name, quote, spell
from .columns import MOST_BARS, ColumnPart, bar_counts
from .profile import ColumnProfile

_MARKS = (("mean", "Average", "solid"), ("median", "Middle", "dash"), ("mode", "Commonest", "dot"))


def distributions(column: ColumnProfile, parts: list[ColumnPart], normal: bool = False) -> list[Drawn]:
    """A chart for each part, all on one scale. The column must hold a value."""
    counts = [bar_counts(column, part.tally) for part in parts]
    tallest = max(float(each.max() / max(each.sum(), 1)) for each in counts) or 1.0
    shown = np.flatnonzero(np.sum(counts, axis=0))
    if column.variable.is_labelled:
        return [_bars(column, part, each, shown, tallest) for part, each in zip(parts, counts, strict=True)]
    return [_histogram(column, part, each, shown, tallest, normal) for part, each in zip(parts, counts, strict=True)]


def _table(column: ColumnProfile, part: ColumnPart, names: list[str], counts: Ints) -> tuple[ReportTable, list[float]]:
    shares = (counts / max(counts.sum(), 1)).tolist()
    lines = zip(names, map(count.cell, counts.tolist()), map(percent.cell, shares), strict=True)
    return ReportTable([column.name, f"Number of {part.rows.many}", "Share"], list(lines)), shares


def _bars(column: ColumnProfile, part: ColumnPart, counts: Ints, shown: Ints, tallest: float) -> Drawn:
    grouping = grouping_of(column.tally, True, MOST_BARS)
    names = [group_name(column.variable, grouping, group) for group in shown.tolist()]
    table, shares = _table(column, part, names, counts[shown])
    labels = [percent(share) for share in shares]
    if part.summary and part.summary.mode is not None:
        commonest = grouping.codes(np.array([part.summary.mode]))[0]
        if commonest < grouping.rest:
            labels[int(np.searchsorted(shown, commonest))] += ", commonest"
    figure = named_rows(names, f"Share of {part.rows.many}", tallest * 1.5, percent, 1)
    add_bars(figure, shares, labels, part.colour)
    how = f"Each bar is one value of {quote(column.name)}. The longer it is, the more {part.rows.many} have that value."
    return Chart(title=part.title, how_to_read=how, table=table), figure


def _bin_names(column: ColumnProfile) -> list[str]:
    bins, variable = column.bins, column.variable

    def name(low: float, high: float) -> str:
        if bins.whole:
            return " to ".join(dict.fromkeys((spell(variable, low), spell(variable, high - 1))))
        return f"{spell(variable, low)} to under {spell(variable, high)}"

    edges = bins.edges.tolist()
    inner = [name(low, high) for low, high in pairwise(edges)]
    return [f"Under {spell(variable, edges[0])}", *inner, f"{spell(variable, edges[-1])} or more"]


def _histogram(
    column: ColumnProfile, part: ColumnPart, counts: Ints, shown: Ints, tallest: float, normal: bool
) -> Drawn:
    bins, last = column.bins, len(counts) - 1
    places = np.arange(0 if shown[:1] == 0 else 1, last + 1 if shown[-1:] == last else last)
    names = [_bin_names(column)[place] for place in places.tolist()]
    table, shares = _table(column, part, names, counts[places])
    # A bar of whole numbers is centred on those it holds, so that the bar for 3 stands over the 3.
    centres = bins.edges[0] + (places - 0.5) * bins.step - 0.5 * bins.whole
    is_tail = (places == 0) | (places == last)
    figure = new_figure(370)
    figure.add_bar(
        x=centres,
        y=[max(share, tallest / 200) if share else 0 for share in shares],
        width=bins.step * 0.92,
        marker={"color": COLOURS[part.colour], "pattern": {"shape": np.where(is_tail, "/", ""), "solidity": 0.5}},
        hovertext=[as_text(f"{name}: {rows} ({share})") for name, rows, share in table.rows],
        hoverinfo="text",
    )
    low, high = float(centres[0] - bins.step * 0.6), float(centres[-1] + bins.step * 0.6)
    for place in np.flatnonzero(is_tail & (counts[places] > 0)).tolist():
        side, text = "right" if place else "left", f"{table.rows[place][1]} at<br>{names[place].lower()}"
        text += f",<br>reaching {spell(column.variable, part.tally.values[-1 if place else 0])}"
        x = high if place else low
        figure.add_annotation(
            x=x,
            y=shares[place],
            text=text,
            xanchor=side,
            align=side,
            yanchor="bottom",
            yshift=4,
            xshift=-4 if place else 4,
        )
    if part.summary:
        _mark_centres(figure, column, part.summary, float(centres[0]), float(centres[-1]))
        if normal and part.summary.std:
            at = np.linspace(low, high, 160)
            heights = bins.normal_shares(part.summary.mean, part.summary.std, at)
            line = {"color": COLOURS["ink"], "width": 2.5}
            figure.add_scatter(x=at, y=heights, mode="lines", line=line, hoverinfo="skip")
    _axes(figure, column, part, (low, high), tallest)
    how = (
        f"The taller a bar, the more {part.rows.many} have a value there. Half lie on each side of the middle value. "
        + ("A striped bar gathers all the values beyond the edge. " if is_tail.any() else "")
        + ("The curve is a bell with the same average and spread." if normal else "")
    )
    return Chart(title=part.title, how_to_read=how.strip(), table=table), figure


def _mark_centres(figure: go.Figure, column: ColumnProfile, summary: Summary, low: float, high: float) -> None:
    """The labels step down away from the nearer edge, so that no line crosses one. One at the far edge turns back."""
    marks = [(value, name, dash) for field, name, dash in _MARKS if (value := getattr(summary, field)) is not None]
    rightwards = summary.median <= (low + high) / 2
    for step, (value, name, dash) in enumerate(sorted(marks, reverse=not rightwards)):
        x, top = min(max(value, low - column.bins.step / 2), high + column.bins.step / 2), 1 - step * 0.072
        has_room = (high - x if rightwards else x - low) >= (high - low) / 5
        to_the_right = rightwards == has_room
        line = {"color": COLOURS["ink"], "width": 1.5, "dash": dash}
        figure.add_shape(type="line", x0=x, x1=x, y0=0, y1=top, yref="paper", line=line)
        figure.add_annotation(
            x=x,
            y=top,
            yref="paper",
            text=f"{name} <b>{spell(column.variable, value)}</b>{'' if x == value else ', off the scale'}",
            font=INK,
            xanchor="left" if to_the_right else "right",
            xshift=3 if to_the_right else -3,
            yanchor="top",
            yshift=4,
        )


def _axes(
    figure: go.Figure, column: ColumnProfile, part: ColumnPart, span: tuple[float, float], tallest: float
) -> None:
    across = [x for x in round_steps(*span).tolist() if not (column.bins.whole and x % 1)]
    up = [y for y in round_steps(0, tallest * 1.05).round(12).tolist() if y <= 1]
    figure.update_annotations(showarrow=False)
    figure.update_xaxes(
        title_text=as_text(short_name(column.name, 60)),
        range=span,
        tickvals=across,
        ticktext=[spell(column.variable, x) for x in across],
    )
    figure.update_yaxes(
        title_text=as_text(f"Share of {part.rows.many}"),
        range=[0, tallest * 1.32],
        tickvals=up,
        ticktext=list(map(percent, up)),
    )
