"""Tables that stand in for a picture, on a page or a slide."""

from collections.abc import Sequence

from ....document.charts import Cell, ReportTable, defined
from ....stats.confusion import Confusion
from ....text.numbers import capital, count, percent, spelled_range, to_figures
from .. import measures
from ..view import BinaryView
from ..wording import money, trust
from ..wording.approvals import if_turned_away
from ..wording.the_list import cell_names, over_the_limit
from . import approvals


def outcomes(view: BinaryView, tallies: Sequence[Confusion]) -> list[list[Cell]]:
    names = cell_names(view)
    kinds = ("found", "missed", "false_alarms")
    return [[names[kind], *(count.cell(getattr(tally, kind)) for tally in tallies)] for kind in kinds]


def lengths(view: BinaryView, tallies: Sequence[Confusion]) -> list[Cell]:
    return [f"{capital(view.words.all_rows)} to {view.words.act}", *(count.cell(tally.listed) for tally in tallies)]


@if_turned_away(approvals.workloads)
def workloads(view: BinaryView, around: BinaryView | None = None) -> ReportTable:
    options = money.workloads(view, around)
    views = [option.view for option in options]
    tallies = [other.tally for other in views]
    rows = [lengths(view, tallies), *outcomes(view, tallies)]
    if worth := view.worth:
        if worth.spend(0) is not None:
            rows.append(["Cost", *(view.words.amount.cell(worth.spend(s.position) or 0) for s in views)])
        if not view.is_blurred_by_acting:
            rows.append([f"Gain {view.scope}", *(view.words.amount.cell(worth.curve.gain(s.position)) for s in views)])
    if any(map(over_the_limit, views)):
        rows.append(["Within your limit", *("No" if over_the_limit(s) else "Yes" for s in views)])
    stress = next(place for place, option in enumerate(options, 1) if option.is_middle)
    return ReportTable(["Workload", *(option.name for option in options)], rows, stress=stress)


def alternatives(view: BinaryView) -> ReportTable:
    assert view.worth is not None
    gains = {f"This {view.choice}": view.worth.curve.gain(view.position)} | money.other_gains(view)
    amount = view.words.amount
    return ReportTable([capital(view.scope), "Gain"], [[name, amount.cell(gain)] for name, gain in gains.items()])


@if_turned_away(approvals.plausible_rates)
def plausible_rates(view: BinaryView) -> ReportTable:
    def row(name: str, measure: measures.BinaryMeasure) -> list[Cell]:
        rough = percent if measure.bounds == (0, 1) else to_figures(2)
        return [name, defined(measure.compute(view), rough), spelled_range(measure.range(view), rough)]

    return ReportTable(
        ["Figure", capital(view.evidence), "Plausibly"], [row(*rate) for rate in trust.headline_rates(view)], stress=1
    )


def matrix(view: BinaryView) -> ReportTable:
    tally = view.tally
    found, false_alarms, missed, left_alone = map(count, tally.cells)
    return ReportTable(
        ["Confusion matrix", capital(view.words.happened()), capital(view.words.did_not()), "All"],
        [
            ["On the list", f"{found} found", f"{false_alarms} wrongly listed (Type I)", count.cell(tally.listed)],
            ["Not on it", f"{missed} missed (Type II)", f"{left_alone} rightly left alone", count.cell(tally.unlisted)],
            ["All", *map(count.cell, (tally.cases, tally.others, tally.total))],
        ],
    )
