"""The pictures for predicted numbers."""

import numpy as np

from ...arrays import Floats
from ...document.charts import Axis, Cell, Line, LineChart, Marker, ReportTable, share_axis
from ...document.cost_model import PricedAmount
from ...stats.disclosure import separated
from ...stats.regression_errors import Errors
from ...text import numbers
from ...text.numbers import capital, count, fine_percent, percent
from ..loss.costs import rounded
from .view import RegressionView

_WORST_ROWS = 10
_PLAIN = numbers.to_figures(6)


def fact_box(view: RegressionView) -> ReportTable:
    both, miss = (view.card.errors, *map(view.errors_of, view.shown_ways)), view.unit_format()
    rows: list[list[Cell]] = [
        ["Typical miss", *(miss.cell(view.typical(errors)) for errors in both)],
        ["Average miss", *(miss.cell(errors.absolute.value) for errors in both)],
        ["Nine in ten within", *(miss.cell(view.covering(0.9, errors)) for errors in both)],
    ]
    if view.has_costs:
        rows.append(["Cost in this file", *(_costs(view, errors)[-1] for errors in both)])
    return ReportTable(
        [f"Over {view.words.n_rows(view.card.total)}", "The model", *map(view.heading_of, view.shown_ways)],
        rows,
        stress=1,
    )


def tolerance_curve(view: RegressionView, rival: RegressionView | None = None) -> LineChart:
    stops, models = view.drawn_stops, [view, rival] if rival else [view]
    if rival and view.offered:
        stops = [stops[place] for place in sorted(separated(range(len(stops)), view.rules(stops, rival.card.errors)))]
    views = [view.at(stop) for stop in stops if stop <= view.reach][
        :: 10 if view.card.unit_count < 20 and not view.offered else 1
    ]
    x = np.array([other.position for other in views])
    names = [each.model.name for each in models] if rival else ["The model"]

    def shares(errors: Errors) -> Floats:
        return np.array([other.within(errors) for other in views])

    lines = [
        Line(names[0], x, shares(view.card.errors)),
        *([Line(names[1], x, shares(rival.card.errors), "rival")] if rival else []),
        Line(view.heading_of(view.ways[0]), x, shares(view.without), "chance"),
    ]
    return LineChart(
        title="Their average misses are {} and {}".format(
            *(view.spell_loss(each.card.mean_plain_loss) for each in models)
        )
        if rival
        else f"Its typical miss is {view.in_units(view.typical())}",
        how_to_read=(
            "Read up from a size of miss to the share of predictions that are at least that close. "
            + (
                "Costs count too high and too low differently, and this does not."
                if view.has_costs
                else "The further a line is above the dashed one, the more the model helps."
            )
        ),
        x=Axis(view.titled("Size of the miss"), view.reach, spell=_PLAIN),
        y=share_axis(f"Share of {view.words.all_rows} at least this close"),
        lines=lines,
        markers=lambda other: [Marker(other.position, other.within(), f"{percent(other.within())} within")],
        table=ReportTable(
            [view.titled("Within"), *(line.name for line in lines)],
            [
                [_PLAIN.cell(x[index]), *(fine_percent.cell(line.y[index]) for line in lines)]
                for index in range(0, len(x), max(len(x) // 10, 1))
            ],
        ),
    )


def tenths(view: RegressionView) -> LineChart:
    predicted, actual = np.array([(tenth.predicted, tenth.actual) for tenth in view.tenths]).T
    low, high = min(predicted.min(), actual.min()), max(predicted.max(), actual.max())
    margin = (high - low) / 12 or abs(high) / 2 or 1
    ends = np.array([low - margin, high + margin])
    return LineChart(
        title=f"Ten equal groups of {view.words.all_rows}, by prediction",
        how_to_read=(
            "Each dot is a tenth of the file. On the dashed line, a group's real average is what the model predicted. "
            "Dots above it were underestimated. A useless model's dots lie level."
        ),
        x=Axis(view.titled("Predicted average"), ends[1], ends[0], _PLAIN),
        y=Axis(view.titled("Real average"), ends[1], ends[0], _PLAIN),
        lines=[Line("The model", predicted, actual, points=True), Line("Exactly right", ends, ends, "chance")],
        table=ReportTable(
            ["Tenth, lowest first", "Predicted", "Real"],
            [
                [count.cell(place), *map(view.unit_format(4).cell, averages)]
                for place, averages in enumerate(zip(predicted, actual, strict=True), 1)
            ],
        ),
    )


def _costs(view: RegressionView, errors: Errors) -> list[PricedAmount]:
    """Of the misses that are too high, of those too low, and of both."""
    over, under = view.too_high_and_low(errors)
    total = over * view.prices[0] + under * view.prices[1]
    whole, high = rounded(total, total), rounded(over * view.prices[0], total)
    return [
        PricedAmount(high, view.words.amount, {"over_cost": over}),
        PricedAmount(whole - high, view.words.amount, {"under_cost": under}),
        PricedAmount(whole, view.words.amount, {"over_cost": over, "under_cost": under}),
    ]


def cost_table(view: RegressionView) -> ReportTable:
    columns = (_costs(view, errors) for errors in (view.card.errors, *map(view.errors_of, view.shown_ways)))
    rows = list(zip(("Too high", "Too low", "In all"), *columns, strict=True))
    return ReportTable(["Cost of misses", "The model", *map(view.heading_of, view.shown_ways)], rows, stress=1)


def worst_rows(view: RegressionView) -> ReportTable:
    """List the largest misses by row, for the dashboard only."""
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
    spell = view.lined_up(figures[:, :2])
    cells: list[list[Cell]] = [[name, *map(spell.cell, row)] for name, row in zip(names, figures.tolist(), strict=True)]
    return ReportTable(
        [id_column or capital(table.layout.row_noun), "Real", "Predicted", "Predicted minus real"], cells, stress=3
    )
