"""Gaps between groups of people as tables, a chart, a sheet and JSON."""

import math
from typing import Any

from ....document.charts import BarChart, Cell, ReportTable
from ....document.sheets import WHOLE, Sheet, sheet_format
from ....stats.gaps import MEASURES, Measure, Rate
from ....text.numbers import between, capital, count, in_hundred, percent, to_figures
from ....text.sentences import SOME_GROUPS_HIDDEN
from ..view import BinaryView
from ..wording import the_list
from . import found, wording
from .found import Column, Group

_MOST_SIDE_BY_SIDE, _MOST_ON_A_SLIDE, _MOST_BARS = 3, 7, 8
_SHARE, _ROUGH_SHARE, _RATIO = sheet_format("0.0%"), sheet_format("0%"), sheet_format("0.00")


def title_of(view: BinaryView, measure: Measure) -> str:
    words, others = view.words, wording.non_cases(view) or "others wrongly"
    if words.turns_away:
        titles = words.approved, f"{words.all_cases} {words.approved}", f"{others} {words.declined}"
    else:
        titles = "on the list", f"{words.all_cases} missed", f"{others} listed"
    return capital(dict(zip(("listed", "missed", "wrongly_listed"), titles, strict=True))[measure])


def _base_rate_title(view: BinaryView) -> str:
    return capital(view.words.happened() if view.words.outcome else view.words.all_cases)


def _figures(view: BinaryView, column: Column, group: Group, measure: Measure) -> list[float]:
    """A rate as the audience counts it, and then the ends of its range: as much of that as may be given."""
    rate = group.rates[measure]
    if rate.value is None or not found.may_give(view, column, group, measure):
        return []
    figures = [rate.value, *(rate.range or ())]
    if wording.counts_the_rest(view, measure):
        figures = [1 - figures[0], *sorted(1 - edge for edge in figures[1:])]
    return figures if found.is_counted(view, column, group) else [percent.rounded(figures[0])]


def _size_and_base_rate(view: BinaryView, column: Column, group: Group) -> tuple[float | None, float | None]:
    if found.is_counted(view, column, group):
        return group.counted.cells.total, group.base_rate
    if not found.may_give(view, column, group, None):
        return None, None
    return to_figures(2).rounded(group.counted.cells.total), percent.rounded(group.base_rate)


def leading_column(view: BinaryView) -> Column | None:
    return next(iter([*(gap.column for gap in found.on_this_list(view)), *found.columns(view)]), None)


def _chief_groups(view: BinaryView, column: Column, most: int) -> list[Group]:
    """The largest, those with a gap, the unknowns and then the next in size, in their usual order."""
    groups = found.named_groups(view, column)
    first = [column.reference, *(gap.group for gap in found.on_this_list(view))]
    first += [each for each in groups if each.group.meaning == "unknown"]
    first += sorted(groups, key=lambda each: -each.counted.cells.total)
    kept = [each for each in dict.fromkeys(first) if each in groups][:most]
    return [each for each in groups if each in kept]


def of_column(view: BinaryView, column: Column, groups: list[Group], with_ranges: bool) -> ReportTable:
    measures, hurts = found.measures(view), found.error_that_hurts(view)

    def cell(group: Group, measure: Measure) -> Cell:
        figures = _figures(view, column, group, measure)
        if with_ranges and figures[1:]:
            return f"{percent(figures[0])} ({between(*map(in_hundred, figures[1:]))})"
        return percent.cell(figures[0] if figures else None)

    def row(group: Group) -> list[Cell]:
        size, base_rate = _size_and_base_rate(view, column, group)
        named = capital(wording.group_name(view, column, group.group)), wording.verdict_on(column, group)[0]
        return [*named, count.cell(size), percent.cell(base_rate), *(cell(group, each) for each in measures)]

    header = [capital(wording.column_name(view, column.column)), "Finding", capital(view.words.all_rows)]
    header += [_base_rate_title(view), *(title_of(view, each) for each in measures)]
    return ReportTable(header, list(map(row, groups)), stress=4 + measures.index(hurts or "listed"))


def for_a_slide(view: BinaryView) -> ReportTable | None:
    if (column := leading_column(view)) is None:
        return None
    groups = _chief_groups(view, column, _MOST_ON_A_SLIDE)
    full = of_column(view, column, groups, with_ranges=False)
    marks = [" (largest)" if each is column.reference else " (gap)" * each.has_gap for each in groups]
    header, rows = [full.header[0], *full.header[2:]], [row[2:] for row in full.rows]
    names = [f"{row[0]}{mark}" for row, mark in zip(full.rows, marks, strict=True)]
    if len(groups) > _MOST_SIDE_BY_SIDE:
        stress = full.stress and full.stress - 1
        return ReportTable(header, [[name, *row] for name, row in zip(names, rows, strict=True)], stress=stress)
    stress = next((place for place, each in enumerate(groups, 1) if each.has_gap), None)
    return ReportTable([header[0], *names], list(zip(header[1:], *rows, strict=True)), stress=stress)


def bars(view: BinaryView) -> BarChart | None:
    """Only for a page, where every figure may be given."""
    if (column := leading_column(view)) is None:
        return None
    measure: Measure = next((gap.leading_measure for gap in found.on_this_list(view)), "listed")
    groups, title = _chief_groups(view, column, _MOST_BARS), title_of(view, measure)
    part, rest = MEASURES[measure]
    everyone = view.cells.sum_of(part) / view.cells.sum_of((*part, *rest))
    everyone = 1 - everyone if wording.counts_the_rest(view, measure) else everyone
    name = wording.column_name(view, column.column)
    return BarChart(
        title=f"{title}, by {name}",
        how_to_read=wording.how_judged(view),
        table=of_column(view, column, groups, with_ranges=False),
        x_title=capital(name),
        y_title="Share within each group",
        categories=[capital(wording.group_name(view, column, each.group)) for each in groups],
        shares=[next(iter(_figures(view, column, each, measure)), None) for each in groups],
        notes=[view.words.n_rows(each.counted.cells.total) for each in groups],
        baseline=everyone,
        baseline_name=f"Everyone: {percent(everyone)}",
        follows_slider=True,
    )


def has_hidden_figures(view: BinaryView) -> bool:
    return not all(found.is_counted(view, column, each) for column in found.columns(view) for each in column.groups)


def sheets(view: BinaryView) -> list[Sheet]:
    groups = [(column, each) for column in found.columns(view) for each in found.named_groups(view, column)]
    if not groups:
        return []

    def row(column: Column, group: Group) -> list[Cell]:
        size, base_rate = _size_and_base_rate(view, column, group)
        share = _SHARE if found.is_counted(view, column, group) else _ROUGH_SHARE
        cells: list[Cell] = [wording.column_name(view, column.column), wording.group_name(view, column, group.group)]
        cells += [wording.verdict_on(column, group)[0], WHOLE.cell(size), share.cell(base_rate)]
        for measure in found.measures(view):
            own, theirs = (_figures(view, column, each, measure) for each in (group, column.reference))
            times = own[0] / theirs[0] if own and theirs and theirs[0] else None
            is_tested, is_sure = group.rates[measure].z is not None, group.rates[measure].beyond_chance
            cells += [share.cell(each) for each in [*own, None, None, None][:3]]
            cells += [_RATIO.cell(times), ("Yes" if is_sure else "No") * (is_tested and bool(own))]
        return cells

    header = ["Column", "Group", "Finding", capital(view.words.all_rows), _base_rate_title(view)]
    for title in (title_of(view, measure) for measure in found.measures(view)):
        header += [title, *(f"{title}: {part}" for part in ("from", "to", "times the largest group's", "beyond luck"))]
    notes = [wording.headline(view), wording.CANNOT_SAY * bool(found.on_this_list(view))]
    notes += [
        "Figures are for the current list, with 95% ranges.",
        wording.whom_it_counts(view),
        the_list.scaling(view),
    ]
    note = " ".join(filter(None, [*notes, SOME_GROUPS_HIDDEN * has_hidden_figures(view)]))
    marked = [place for place, (_, group) in enumerate(groups) if group.has_gap]
    table = ReportTable(header, [row(*each) for each in groups])
    return [Sheet("Gaps", "How the list falls on groups of people", note, table, marked)]


def _rate_data(rate: Rate) -> dict[str, Any]:
    return {
        "rate": rate.value,
        "rate_interval": rate.range and list(rate.range),
        "ratio": rate.ratio,
        "interval": rate.ratio_range and [edge if math.isfinite(edge) else None for edge in rate.ratio_range],
        "adjusted_p_value": rate.adjusted_p,
        "beyond_chance": rate.beyond_chance,
        "is_gap": rate.is_gap,
    }


def data(view: BinaryView) -> list[dict[str, Any]]:
    def of_group(group: Group) -> dict[str, Any]:
        about = {"group": group.group.name, "rows": int(group.counted.rows.total), "base_rate": group.base_rate}
        return about | {measure: _rate_data(rate) for measure, rate in group.rates.items()}

    return [
        {"column": each.column, "reference": each.reference.group.name, "groups": list(map(of_group, each.groups))}
        for each in found.columns(view)
    ]
