"""The training rows before and after resampling: as points, and one column at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...document.charts import Chart, ReportTable
from ...document.layout import round_steps
from ...document.palette import COLOURS
from ...document.plotly_theme import as_text, new_figure
from ...stats.resampling.methods import Resampled
from ...stats.resampling.recheck import Shift
from ...stats.resampling.space import Space
from ...text.labels import short_name
from ...text.numbers import capital, count, percent
from ..dataset.dataset import Variable
from ..dataset.level_bars import Drawn, add_legend, named_rows, wrapped
from ..dataset.naming import Naming, group_name, spell
from . import imbalance, rebalancing
from .lab import Lab

_MOST_POINTS, _FEWEST_OF_A_KIND = 1500, 100
_MARKERS: dict[str, dict[str, Any]] = {
    "common": {"color": COLOURS["rows"], "size": 6, "opacity": 0.75},
    "kept": {"color": COLOURS["muted"], "size": 6.5},
    "dropped": {"symbol": "x-thin", "size": 5, "line": {"color": COLOURS["rule"], "width": 1.3}},
    "rare": {"color": COLOURS["rare"], "symbol": "triangle-up", "size": 8},
    "copied": {"color": COLOURS["added"], "symbol": "circle-open", "size": 13, "opacity": 0.5},
    "made up": {"color": COLOURS["added"], "symbol": "cross", "size": 6, "opacity": 0.75},
}


@dataclass(frozen=True, eq=False)
class _Layer:
    kind: str
    name: str
    rows: int
    points: Floats


def scatters(lab: Lab, result: Resampled, axes: tuple[int, int] | None, naming: Naming) -> tuple[Drawn, Drawn]:
    """Plot the rows before and after. `axes` are two features of numbers or dates; None is a projection of them all."""
    training = lab.training
    # One shuffle and one share, so that a row is drawn in both pictures, and under every method.
    order, share = np.random.default_rng(0).permutation(len(training.is_rare)), _MOST_POINTS / len(training.is_rare)

    def thinned(rows: Ints) -> Ints:
        return rows[: max(round(len(rows) * share), _FEWEST_OF_A_KIND)]

    rare, common = order[training.is_rare[order]], order[~training.is_rare[order]]
    is_kept = np.isin(common, result.kept)
    kept, dropped, new = thinned(common[is_kept]), thinned(common[~is_kept]), thinned(np.arange(len(result.parents)))
    is_copy = result.recipe.method == "random-over"
    added = training.values[np.intersect1d(result.parents, thinned(rare))] if is_copy else result.added_values[new]
    parts = [*(training.values[rows] for rows in (kept, dropped, thinned(rare))), added]
    values = np.concatenate(parts)
    points = values[:, axes] if axes else Space(training).flattened(training.values[order[:_MOST_POINTS]], values)
    at_kept, at_dropped, at_rare, at_added = np.split(points, np.cumsum([len(part) for part in parts])[:-1])
    rare_layer = _Layer("rare", capital(naming.rare.many), training.rare, at_rare)
    commons = _Layer("common", capital(naming.common.many), training.common, np.concatenate((at_kept, at_dropped)))
    if result.dropped:
        after = [_Layer("dropped", "Dropped", result.dropped, at_dropped), rare_layer]
        after.append(_Layer("kept", "Kept", result.common, at_kept))
    else:
        kind = "copied" if is_copy else "made up"
        after = [commons, _Layer(kind, capital(kind), len(result.parents), at_added), rare_layer]
    variables = (lab.features[axes[0]], lab.features[axes[1]]) if axes else None
    real = points[: len(points) - len(added)]
    how = "Each mark is a training row. " + (
        "Rows with a blank in either column are not drawn."
        if axes
        else "All the columns are flattened onto one map, so rows that are alike sit close together."
    )
    how += f" A few far-off rows lie outside the frame{', and only a sample is drawn' if share < 1 else ''}."
    before_title = f"Before: {imbalance.ratio(training.common, training.rare)}"
    after_title = f"After: {rebalancing.balance_after(result)}"
    return (
        _scatter(before_title, how, [commons, rare_layer], real, variables),
        _scatter(after_title, f"{rebalancing.what_it_did(result, naming)}. {how}", after, real, variables),
    )


def _scatter(
    title: str, how: str, layers: list[_Layer], frame: Floats, axes: tuple[Variable, Variable] | None
) -> Drawn:
    figure, layers = new_figure(400), [layer for layer in layers if layer.rows]
    for layer in layers:
        x, y = layer.points.T
        figure.add_scatter(
            x=x,
            y=y,
            mode="markers",
            marker=_MARKERS[layer.kind],
            name=wrapped(layer.name, [each.name for each in layers]),
        )
    add_legend(figure)
    figure.update_layout(hovermode=False, meta=as_text(title))
    for place, update in enumerate((figure.update_xaxes, figure.update_yaxes)):
        filled = frame[~np.isnan(frame[:, place]), place]
        low, high = np.quantile(filled, [0.005, 0.995], method="nearest").tolist() if len(filled) else (0.0, 0.0)
        margin = (high - low) * 0.06 or max(abs(high) * 0.01, 1.0)
        update(range=[low - margin, high + margin], showgrid=False, showline=True, linecolor=COLOURS["rule"])
        if axes:
            ticks = round_steps(low - margin, high + margin).tolist()
            names = [spell(axes[place], tick) for tick in ticks]
            update(
                title_text=as_text(short_name(axes[place].name, 50, [axis.name for axis in axes])),
                tickvals=ticks,
                ticktext=names,
            )
        else:
            update(showticklabels=False, mirror=True, title_text="" if place else "Rows that are alike sit together")
    table = ReportTable(["Training rows", "Number"], [[layer.name, count.cell(layer.rows)] for layer in layers])
    return Chart(title=title, how_to_read=how, table=table), figure


def shift_charts(lab: Lab, shifts: list[Shift], naming: Naming) -> list[Drawn]:
    """One feature in each class, on one scale."""
    groups = np.flatnonzero(sum(shift.before + shift.after for shift in shifts))
    longest = max(float(shares.max()) for shift in shifts for shares in shift.shares)
    return [_shift_chart(lab, shift, groups, longest, naming) for shift in shifts]


def _shift_chart(lab: Lab, shift: Shift, groups: Ints, longest: float, naming: Naming) -> Drawn:
    feature, noun = lab.features[shift.feature], naming.rare if shift.of_rare else naming.common
    names = [group_name(feature, shift.grouping, group) for group in groups.tolist()]
    before, after = (shares[groups].tolist() for shares in shift.shares)
    figure = named_rows(names, f"Share of {noun.many}", longest * 1.05, percent, 1)
    colour = COLOURS["rare" if shift.of_rare else "rows"]
    hollow = {"color": "white", "line": {"color": colour, "width": 1.5}}
    for name, shares, marker in (("Before", before, hollow), ("After", after, {"color": colour})):
        figure.add_bar(x=shares, y=list(range(len(names))), orientation="h", name=name, marker=marker)
    add_legend(figure)
    figure.update_xaxes(showgrid=True, gridcolor=COLOURS["grid"])
    how = "Hollow bars are the training rows as they were, and solid bars are the resampled ones. They should match."
    lines = list(zip(names, map(percent.cell, before), map(percent.cell, after), strict=True))
    table = ReportTable([feature.name, "Before", "After"], lines)
    return Chart(title=rebalancing.changed_most(lab, shift, naming), how_to_read=how, table=table), figure
