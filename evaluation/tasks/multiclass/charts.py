"""The pictures for several classes."""

import math
from dataclasses import replace

import numpy as np

from ...arrays import Ints
from ...document.charts import (
    Axis,
    BarChart,
    Cell,
    Line,
    LineChart,
    Marker,
    ReportTable,
    defined,
    share_axis,
    straight_line,
)
from ...stats import disclosure
from ...stats.confusion import part_of
from ...stats.counts import Counts, running_total
from ...stats.cut_offs import stops
from ...stats.pairs import row_positions
from ...text import numbers
from ...text.numbers import capital, count, fine_percent, percent
from . import wording
from .view import MulticlassView

_MOST_BARS, MOST_MIX_UPS, MOST_IN_MATRIX = 10, 6, 10
_THREE_PLACES = numbers.to_places(3)


def fact_box(view: MulticlassView) -> ReportTable:
    ways = view.shown_ways
    matrices = view.card.matrix, *map(view.matrix_of, ways)
    tallies = [part_of(each.right, each.total) for each in matrices]
    total, shown = tallies[0][1], view.shown.classes
    columns = [[right, among - right] for right, among in tallies]
    names = ["Right", "Wrong"]
    if is_shared := view.has_costs and view.prices.review is not None:
        names = ["Right with no review", "Wrong", "Reviewed by a person"]
        columns = [
            [0, 0, total] if way == "people" else [*each, 0] for way, each in zip([None, *ways], columns, strict=True)
        ]
        if view.cells:
            tally = view.cells.for_display()
            columns[0] = [tally.found, tally.false_alarms, tally.unlisted]
    rows: list[list[Cell]] = [[name, *map(count.cell, row)] for name, *row in zip(names, *columns, strict=True)]
    if not is_shared:
        name = "Classes mostly right" if shown.all() else "Classes shown that are mostly right"
        sizes = np.count_nonzero(matrices[0].sizes[shown])
        rows.append(
            [name, *(f"{np.sum((2 * each.cells.diagonal() > each.sizes)[shown])} of {sizes}" for each in matrices)]
        )
    if view.has_costs:
        rows.append(["Cost in this file", view.priced_cost, *map(view.priced_cost_of, ways)])
    return ReportTable([f"Of {view.words.n_rows(total)}", "The model", *map(view.heading_of, ways)], rows, stress=1)


def class_bars(view: MulticlassView) -> BarChart:
    matrix, names, ranked = view.card.matrix, view.class_names, wording.shown_classes(view)
    shown = ranked if len(ranked) <= _MOST_BARS else [*ranked[:3], *ranked[3 - _MOST_BARS :]]
    overall = matrix.right / matrix.total
    return BarChart(
        title="Each class, best first" if shown is ranked else f"The 3 best and 7 worst of {len(ranked)} classes",
        how_to_read=(
            "Each bar is the share of one real class that the model gets right. Those below the line hold it back."
        ),
        x_title=f"Real class of {view.words.names.quoted(view.predictions.actual)}",
        y_title="Share that the model gets right",
        categories=[names[code] for code, _ in shown],
        shares=[share for _, share in shown],
        notes=[f"{count(matrix.cells[code, code])} of {count(matrix.sizes[code])}" for code, _ in shown],
        baseline=overall,
        baseline_name=f"Overall: {percent(overall)}",
        table=ReportTable(
            ["Class", capital(view.words.all_rows), "Share right"],
            [[names[code], count.cell(matrix.sizes[code]), fine_percent.cell(share)] for code, share in ranked],
        ),
    )


def model_bars(view: MulticlassView, rival: MulticlassView) -> BarChart:
    names, matrices = [view.model.name, rival.model.name], [view.card.matrix, rival.card.matrix]
    *shares, baseline = (each.right / each.total for each in (*matrices, view.matrix_of(view.ways[0])))
    other = view.TODAY if view.today_column else f"always saying {wording.name(view, matrices[0].commonest)}"
    return BarChart(
        title="They are right for {} and {}".format(*wording.told_apart(*shares)),
        how_to_read=f"The dashed line is what {other} gets right.",
        x_title="Model",
        y_title=f"Share of {view.words.all_rows} right",
        categories=names,
        shares=shares,
        notes=[f"{count(each.right)} of {count(each.total)}" for each in matrices],
        baseline=baseline,
        baseline_name=f"{'Today' if view.today_column else 'No model'}: {percent(baseline)}",
        table=ReportTable(["Model", "Share right"], list(zip(names, map(fine_percent.cell, shares), strict=True))),
    )


def mix_ups(view: MulticlassView) -> ReportTable | None:
    matrix, names = view.card.matrix, view.class_names
    rows: list[list[Cell]] = [
        [
            names[actual],
            names[predicted],
            count.cell(times),
            percent.cell(times / matrix.sizes[actual]),
            *([view.cost_of_mix_up(actual, predicted, times)] if view.has_costs else []),
        ]
        for actual, predicted, times in wording.shown_mix_ups(view)[:MOST_MIX_UPS]
    ]
    header = ["Really", "Taken for", "Times", "Share of class", *(["Cost if unchecked"] if view.has_costs else [])]
    return ReportTable(header, rows, stress=2) if rows else None


def _largest_classes(view: MulticlassView, most: int | None) -> list[int]:
    order = np.argsort(-view.card.matrix.sizes, kind="stable")
    return sorted(order[view.shown.classes[order]][:most].tolist())


def class_aucs(view: MulticlassView) -> list[tuple[float, int]]:
    """Each class's AUC and code, weakest first."""
    return sorted(
        (area, code) for code, area in enumerate(view.card.aucs) if area is not None and view.shown.classes[code]
    )


def per_class(view: MulticlassView, most: int | None = None) -> ReportTable:
    matrix, aucs = view.card.matrix, view.card.aucs
    rows: list[list[Cell]] = [
        [
            view.class_names[code],
            count.cell(matrix.sizes[code]),
            *(defined(shares[code], fine_percent) for shares in (matrix.precision, matrix.recall)),
            *(defined(scores[code], _THREE_PLACES) for scores in (matrix.f1, aucs)),
        ]
        for code in _largest_classes(view, most)
    ]
    return ReportTable(["Class", "Rows", "Precision", "Recall", "F1", "AUC"], rows)


def small_matrix(view: MulticlassView) -> ReportTable:
    matrix = view.card.matrix
    codes = np.array(_largest_classes(view, MOST_IN_MATRIX))
    names = [view.class_names[code] for code in codes]
    rows: list[list[Cell]] = [
        [name, *(count.cell(matrix.cells[real, said]) if view.shown.cells[real, said] else "–" for said in codes)]
        for name, real in zip(names, codes, strict=True)
    ]
    return ReportTable(["Real ↓ Predicted →", *names], rows)


def largest(view: MulticlassView, what: str) -> str:
    shown, classes = len(_largest_classes(view, MOST_IN_MATRIX)), len(view.class_names)
    if shown == classes:
        return f"{what}, for every class."
    return f"{what}, for {f'the {shown} largest' if view.shown.classes.all() else shown} of {classes} classes."


def _along(view: MulticlassView) -> list[tuple[MulticlassView, float, float]]:
    """Each stop that decides something, with the share decided and the share of those that is right."""
    views = [view.at(position) for position in view.drawn_stops]
    return [(other, *other.shares) for other in views if other.position]


def confidence_curve(view: MulticlassView) -> LineChart:
    along, axis = _along(view), share_axis("Share decided automatically, surest first")
    decided, right = np.array([shares for _, *shares in along]).T
    return LineChart(
        title=f"If it decides them all, {percent(right[-1])} are right",
        how_to_read=(
            "Moving right, the model decides more and a person checks fewer. "
            "The line is the share of those decisions that is "
            "right. If the model knows when it is unsure, the line starts above the dashed one and falls to it."
        ),
        x=axis,
        y=Axis("Share right", 1, max(math.floor(right.min() * 10 - 0.3) / 10, 0), percent),
        lines=[Line("Surest first", decided, right), straight_line("Deciding them all", axis, right[-1], right[-1])],
        markers=lambda other: (
            [Marker(other.shares[0], other.shares[1], f"{percent(other.shares[1])} right")] if other.position else []
        ),
        table=ReportTable(
            ["Decided", "Right"],
            [[percent.cell(x), fine_percent.cell(y)] for _, x, y in along[:: max(len(along) // 10, 1)]],
        ),
    )


def cost_curve(view: MulticlassView) -> LineChart | ReportTable:
    if not view.prices_reviews:
        return fact_box(view)
    views = [view.at(position) for position in view.drawn_stops]
    decided, costs = np.array([(other.shares[0], other.cost) for other in views]).T
    axis, without = share_axis("Share decided automatically, surest first"), list(map(view.cost_of, view.ways))
    others = [
        replace(straight_line(view.heading_of(way), axis, cost, cost), colour="rival" if way == "today" else "chance")
        for way, cost in zip(view.ways, without, strict=True)
    ]
    return LineChart(
        title=f"In this file, deciding {percent(decided[costs.argmin()])} automatically costs least",
        how_to_read=(
            "On the left a person reviews everything, and on the right the model decides everything. Lower is cheaper."
        ),
        x=axis,
        y=Axis("Cost of mix-ups and reviews", max(float(costs.max()), *without) * 1.05 or 1, spell=view.words.amount),
        lines=[Line("With the model", decided, costs), *others],
        markers=lambda other: [Marker(other.shares[0], other.cost, view.words.amount(other.cost))],
        table=ReportTable(
            ["Decided", "Cost"],
            [[percent.cell(other.shares[0]), other.priced_cost] for other in views[:: max(len(views) // 10, 1)]],
        ),
    )


def _roc_positions(view: MulticlassView, code: int, counts: Counts) -> Ints:
    """In a report, no point may be the class's own column of the matrix but for a few rows."""
    if not view.offered:
        return stops(counts)
    assert view.card.rows.chances is not None
    said = view.card.rows.only(view.card.predicted == code)
    levels = row_positions(counts, view.card.rows.chances[view.card.predicted == code, code]) - 1
    named, wanted = running_total(np.bincount(levels, said.repeats, counts.levels)), stops(counts)
    apart = (counts.cases.rows + counts.others.rows + said.row_count - 2 * named)[wanted]
    return disclosure.lists_apart(counts, [], [], wanted[~disclosure.are_few(apart)])


def roc(view: MulticlassView) -> LineChart:
    ranked = class_aucs(view)
    axis = share_axis("Fall-out (false positive rate)")

    def line(code: int, colour: str) -> Line:
        counts = view.card.against_the_rest(code)
        positions = _roc_positions(view, code, counts)
        x, y = (group.weight[positions] / group.total for group in (counts.others, counts.cases))
        return Line(f"Class {view.class_names[code]}", x, y, colour)

    return LineChart(
        title="ROC of the strongest and the weakest class, each against the rest",
        how_to_read="The nearer a line is to the top left corner, the better that class's probability picks it out.",
        x=axis,
        y=share_axis("Sensitivity (recall)"),
        lines=[line(ranked[-1][1], "found"), line(ranked[0][1], "rival"), straight_line("Random", axis, 0, 1)],
        table=ReportTable(
            ["Class", "AUC"], [[view.class_names[code], _THREE_PLACES.cell(area)] for area, code in ranked[::-1]]
        ),
    )


def auc_headline(view: MulticlassView) -> str:
    areas = [area for area, _ in class_aucs(view)]
    return f"One against the rest, AUC runs from {numbers.fixed(min(areas))} to {numbers.fixed(max(areas))}."
