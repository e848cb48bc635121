"""Charts for deciding: the profit curve, calibration, and several models together."""

from dataclasses import replace

import numpy as np

from ....document.charts import (
    Axis,
    Cell,
    Line,
    LineChart,
    Marker,
    ReportTable,
    defined,
    measure_cell,
    p_value_cell,
    share_axis,
    straight_line,
)
from ....stats.confusion import Confusion
from ....text import numbers
from ....text.numbers import capital, count, fine_percent, percent
from ..analysis.comparison import AucComparison
from ..measures import MEASURES, OVER_ALL_CUT_OFFS
from ..view import BinaryView
from ..wording import comparison, money, trust
from ..wording.approvals import if_turned_away
from . import approvals, curves
from .tables import lengths, outcomes


@if_turned_away(approvals.profit)
def profit(view: BinaryView) -> LineChart:
    assert view.worth is not None
    words, curve, cross_fit = view.words, view.worth.curve, view.worth.cross_fit
    positions, axis = cross_fit.positions, curves.length_axis(view)
    gains = curve.gains(positions)
    band = gains - cross_fit.band_below, gains + cross_fit.band_above
    random = straight_line("Random list", axis, -curve.fixed_cost, curve.random_gain(view.counts.total))
    today = view.rule and capital(view.name_of("today"))
    todays_gain = money.gains_without(view)["today"] if today else 0.0
    high = max(float(band[1].max()), todays_gain, 0) * 1.08
    # Far past the peak, losses can dwarf the gain that the chart is about.
    low = max(min(float(band[0].min()), float(random.y.min()), 0), -1.5 * high if curve.best else -np.inf)
    high = max(high, -low / 8) or 1
    lines = [Line("Model", view.counts.listed[positions], gains, band=band), random]
    if today and todays_gain >= low:
        lines.append(replace(straight_line(today, axis, todays_gain, todays_gain), colour="rival"))
    if curve.longest < view.counts.total:
        lines.append(Line("Your limit", np.full(2, curve.longest), np.array([low, high]), "ink"))
        axis = replace(axis, title=f"{axis.title}. Dotted upright: your limit of {count(int(curve.longest))}")
    return LineChart(
        title=money.peak(view.exact),
        how_to_read=(
            f"The line is each list's gain {view.evidence} over acting on nobody, which is the zero line. "
            "The dashed line is a random list, and both end at acting on everybody. "
            "The shaded band holds for all lengths at once: a list surely pays only where all of it is above zero."
        ),
        x=axis,
        y=Axis(f"Gain{view.per_volume} over acting on nobody", high, low, words.amount),
        lines=lines,
        markers=lambda s: [Marker(s.cells.listed, curve.gain(s.position), words.amount(curve.gain(s.position)))],
        table=curves.by_length(
            view,
            [f"Gain{view.per_volume}", "Gain of a random list"],
            lambda s: map(words.amount.cell, (curve.gain(s.position), curve.random_gain(s.cells.listed))),
        ),
    )


def calibration(view: BinaryView) -> LineChart:
    assert view.card.calibration is not None
    bands = view.card.calibration.bands[::-1]
    said, happened, low, high = np.array([(band.said, band.happened, *band.range) for band in bands]).T
    top = min(max(float(said.max()), float(high.max())) * 1.1, 1)
    axis = share_axis("The chance that the model gave", top)
    return LineChart(
        title=trust.calibration(view).removesuffix("."),
        how_to_read=(
            f"Each dot is a group of {view.words.all_rows} with similar scores. On the dashed line, things happen as "
            "often as the model says. Below it the model overstates, and above it understates. "
            "The shading is the plausible range."
        ),
        x=axis,
        y=share_axis(f"Share that {view.words.happened()}", top),
        lines=[
            Line("Model", said, happened, band=(low, high), points=True),
            straight_line("Exactly right", axis, 0, top),
        ],
        table=ReportTable(
            ["The model said", capital(view.words.all_rows), "It happened", "Plausible range"],
            [
                [
                    fine_percent.cell(band.said),
                    count.cell(band.rows),
                    fine_percent.cell(band.happened),
                    numbers.spelled_range(band.range, fine_percent),
                ]
                for band in bands[::-1]
            ],
        ),
    )


def gains_together(first: BinaryView, second: BinaryView) -> LineChart:
    """Draw what two models find, on the rows that they share. `first` is the chosen one."""
    counts, words = first.counts, first.words
    axis, names = curves.length_axis(first), [first.card.name, second.card.name]

    def line(view: BinaryView, colour: str) -> Line:
        views = curves.along_the_list(view)
        found = curves.values(views, lambda s: s.cells.found)
        return Line(view.card.name, curves.values(views, curves.listed), found, colour)

    def markers(view: BinaryView) -> list[Marker]:
        length = view.cells.listed * counts.total / view.cells.total
        return [
            Marker(length, s.counts.found_within(length), colour=colour)
            for s, colour in ((second, "rival"), (first, "found"))
        ]

    own, other = (view.counts.found_within(counts.total / 10) for view in (first, second))
    finds = f"“{first.card.name}” {words.finds} {words.n_cases(own)}"
    return LineChart(
        title=f"In its {words.first} tenth, {finds}, against {count(other)}",
        how_to_read=(
            f"For any number {words.listed}, the higher line {words.finds} more {words.all_cases}. "
            f"Where the lines cross, the better model depends on how many you {words.act}."
        ),
        x=axis,
        y=Axis(f"{capital(words.all_cases)} {words.found}", counts.cases.total, spell=count),
        lines=[
            line(first, "found"),
            line(second, "rival"),
            straight_line(words.random_line, axis, 0, counts.cases.total),
        ],
        markers=markers,
        table=curves.by_length(
            first,
            names,
            lambda s: [numbers.shared_count.cell(view.counts.found_within(s.cells.listed)) for view in (first, second)],
        ),
    )


def roc_together(first: BinaryView, second: BinaryView) -> LineChart:
    alone, auc = curves.roc(first), MEASURES["auc"]
    own, other = (replace(curves.roc_line(view, view.card.name), band=None) for view in (first, second))
    marks = np.linspace(0.1, 0.9, 9)
    return replace(
        alone,
        title=f"ROC: AUC is {auc.reading(first)} against {auc.reading(second)}",
        how_to_read="The line nearer the top left corner ranks better. A random score follows the diagonal.",
        lines=[own, replace(other, colour="rival"), alone.lines[1]],
        markers=lambda _: (),
        table=ReportTable(
            ["Sensitivity at a fall-out of", first.card.name, second.card.name],
            [
                [percent.cell(mark), *(fine_percent.cell(_sensitivity(view, mark)) for view in (first, second))]
                for mark in marks.tolist()
            ],
        ),
    )


def _sensitivity(view: BinaryView, fall_out: float) -> float:
    cases, others = view.counts.cases, view.counts.others
    return float(np.interp(fall_out * others.total, others.weight, cases.weight)) / cases.total


def side_by_side(view: BinaryView, pair: AucComparison) -> ReportTable:
    """Tabulate both models with a list of exactly the current length, sharing ties."""
    sides, rows = comparison.sides(view, pair), outcomes(view, comparison.tallies(view, pair))
    if gains := comparison.gains(view, pair):
        rows.append([f"Gain {view.scope}", *map(view.words.amount.cell, gains)])
    corner = "At this approval rate" if view.words.turns_away else "At this length"
    return ReportTable([corner, *(side.card.name for side in sides)], rows)


def beside_today(view: BinaryView, today: Confusion) -> ReportTable:
    """Tabulate today's rule, the model and its challenger, each with a list of today's share of the rows."""
    names, tallies = [capital(view.name_of("today"))], [today.for_display()]
    for side in comparison.sides(view, view.comparison):
        length = today.listed * side.counts.total / today.total
        names.append(side.card.name)
        tallies.append(side.cells.with_list(length, side.counts.found_within(length)).for_display())
    corner = f"Same number {view.words.declined}" if view.words.turns_away else "Same effort"
    return ReportTable([corner, *names], [lengths(view, tallies), *outcomes(view, tallies)])


def all_models(view: BinaryView) -> ReportTable:
    views = [view.with_card(card) for card in view.analysis.cards]
    rows: list[list[Cell]] = [
        [each.name, *(measure_cell(each, other) for other in views)] for each in OVER_ALL_CUT_OFFS
    ]
    rows.append(["AUC's 95% interval", *map(MEASURES["auc"].range_reading, views)])
    return ReportTable(["Measure", *view.predictions.model_names], rows)


def paired_tests(view: BinaryView) -> ReportTable:
    def row(each: AucComparison) -> list[Cell]:
        pair, area = each.pair, numbers.to_places(4)
        return [
            f"{each.first.name} − {each.second.name}",
            defined(pair.auc_difference, area),
            numbers.spelled_range(pair.difference_range, area),
            *("Undefined" if p is None else p_value_cell(p) for p in (pair.p_value, each.adjusted_p)),
            each.winner or "Too close to call",
        ]

    return ReportTable(
        ["Pair", "Difference in AUC", "95% interval", "p", "Holm p", "Better"], list(map(row, view.comparisons))
    )
