"""Tables that stand in for a picture, on a page or a slide."""

from collections.abc import Sequence

from ....document.charts import ReportTable
from ....stats.confusion import Confusion
from ....stats.counts import Counts
from ....stats.groups import Group
from ....text.numbers import capital, count, percent
from .. import measures
from ..view import BinaryView
from ..wording import money, trust
from ..wording.the_list import cell_names, over_the_limit

_MOST_GROUPS = 5


def outcomes(view: BinaryView, tallies: Sequence[Confusion]) -> list[list[str]]:
    names = cell_names(view)
    kinds = ("found", "missed", "false_alarms")
    return [[names[kind], *(count(getattr(tally, kind)) for tally in tallies)] for kind in kinds]


def lengths(view: BinaryView, tallies: Sequence[Confusion]) -> list[str]:
    return [f"{capital(view.words.all_rows)} to {view.words.act}", *(count(tally.listed) for tally in tallies)]


def gains(view: BinaryView) -> list[str]:
    return [f"Gain {view.scope}", *map(view.words.amount, money.gains_side_by_side(view))] if view.worth else []


def fact_box(view: BinaryView) -> ReportTable:
    tallies = [view.tally, view.random_tally, *([view.rule.cells.for_display()] if view.rule else [])]
    rows = [lengths(view, tallies), *outcomes(view, tallies), *filter(None, [gains(view)])]
    return ReportTable(
        ["Same effort", "The model's list", "A random list", "Today's rule"][: len(tallies) + 1], rows, stress=1
    )


def workloads(view: BinaryView, around: BinaryView | None = None) -> ReportTable:
    options = money.workloads(view, around)
    views = [option.view for option in options]
    tallies = [other.tally for other in views]
    rows = [lengths(view, tallies), *outcomes(view, tallies)]
    if worth := view.worth:
        if worth.spend(0) is not None:
            rows.append(["Cost", *(view.words.amount(worth.spend(s.position) or 0) for s in views)])
        rows.append([f"Gain {view.scope}", *(view.words.amount(worth.curve.gain(s.position)) for s in views)])
    if any(map(over_the_limit, views)):
        rows.append(["Within your limit", *("No" if over_the_limit(s) else "Yes" for s in views)])
    stress = next(place for place, option in enumerate(options, 1) if option.is_middle)
    return ReportTable(["Workload", *(option.name for option in options)], rows, stress=stress)


def alternatives(view: BinaryView) -> ReportTable:
    assert view.worth is not None
    gains = dict(
        zip(("This list", "A random list as long", "Today's rule"), money.gains_side_by_side(view), strict=False)
    )
    gains |= {"Everybody": view.worth.curve.gain(view.counts.levels), "Nobody": 0}
    return ReportTable([capital(view.scope), "Gain"], [[name, view.words.amount(gain)] for name, gain in gains.items()])


def plausible_rates(view: BinaryView) -> ReportTable:
    def row(name: str, measure: measures.BinaryMeasure) -> list[str]:
        value = measure.compute(view)
        return [name, "Undefined" if value is None else trust.roughly(measure, value), trust.rough_range(measure, view)]

    return ReportTable(
        ["Figure", capital(view.evidence), "Plausibly"], [row(*rate) for rate in trust.headline_rates(view)], stress=1
    )


def weaker_groups(view: BinaryView) -> ReportTable | None:
    def row(segment: Group[Counts]) -> list[str]:
        assert segment.value is not None
        assert segment.elsewhere is not None
        where = f"{capital(segment.column)} is “{segment.group}”"
        return [where, f"{percent(segment.value)} of the time", percent(segment.elsewhere)]

    weaker = view.weaker_groups[:_MOST_GROUPS]
    header = ["Weaker where", f"{capital(view.words.all_cases)} outrank the rest", "Elsewhere"]
    return ReportTable(header, list(map(row, weaker)), stress=1) if weaker else None


def matrix(view: BinaryView) -> ReportTable:
    found, false_alarms, missed, left_alone = map(count, view.tally.cells)
    return ReportTable(
        ["Confusion matrix", capital(view.words.happened()), capital(view.words.did_not()), "All"],
        [
            ["On the list", f"{found} found", f"{false_alarms} wrongly listed (Type I)", count(view.tally.listed)],
            ["Not on it", f"{missed} missed (Type II)", f"{left_alone} rightly left alone", count(view.tally.unlisted)],
            ["All", count(view.tally.cases), count(view.tally.others), count(view.tally.total)],
        ],
    )
