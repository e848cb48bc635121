"""One column in words: its shape, its statistics, and what treating its blanks and outliers would do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Ints
from ...stats.profiling.grouping import grouping_of
from ...stats.profiling.summary import Summary, summarise
from ...stats.profiling.tally import Tally
from ...stats.profiling.treatment import Treated, Treatment
from ...tables.phrases import counted
from ...text import numbers
from ..dataset.dataset import Variable
from ..dataset.figures import amount, figure
from ..dataset.naming import Naming, Noun, quote, spell
from .profile import ColumnProfile

KINDS = {"number": "Number", "category": "Category", "date": "Date", "id": "Id", "empty": "Empty"}
_FILLS = {"median": "the middle value", "mode": "the commonest value", "min": "the lowest", "max": "the highest"}
FOR_BLANKS = {"keep": "Keep them", "drop": "Leave those rows out"} | {k: f"Fill with {v}" for k, v in _FILLS.items()}
FOR_OUTLIERS = {"keep": "Keep them", "drop": "Leave those rows out", "cap": "Cap them at the usual limits"} | {
    fill: f"Replace with {name}" + (" usual value" if fill in ("min", "max") else "") for fill, name in _FILLS.items()
}
MOST_BARS = 12
_MANY_VALUES = 12  # with fewer, gaps between the values would pass for dips between humps


@dataclass(frozen=True)
class Statistic:
    field: str
    plain: str
    technical: str
    is_a_value: bool = False  # of the column, so a date if the column holds dates
    for_analysts: bool = False

    @property
    def brief(self) -> str:
        return f"{self.field} (n)" if self.field in ("std", "variance") else self.field


STATISTICS = (
    Statistic("mode", "Commonest", "Mode", True),
    Statistic("mean", "Average", "Mean", True),
    Statistic("median", "Middle value", "Median", True),
    Statistic("min", "Lowest", "Minimum", True),
    Statistic("q1", "A quarter are up to", "Lower quartile", True),
    Statistic("q3", "Three quarters are up to", "Upper quartile", True),
    Statistic("max", "Highest", "Maximum", True),
    Statistic("range", "Lowest to highest", "Range"),
    Statistic("std", "Usual distance from average", "Standard deviation (n)"),
    Statistic("sample_std", "", "Standard deviation (n − 1)", for_analysts=True),
    Statistic("variance", "", "Variance (n)", for_analysts=True),
    Statistic("sample_variance", "", "Variance (n − 1)", for_analysts=True),
    Statistic("skewness", "", "Skewness", for_analysts=True),
    Statistic("kurtosis", "", "Excess kurtosis", for_analysts=True),
)
HOW_MEASURED = (
    "The standard deviation, or usual distance from average, divides by the number of values (n), not by n − 1. "
    "Outliers lie more than 1.5 times the middle half's width outside that half. "
    "Where that half is one value, they are only those far from all the rest."
)


@dataclass(frozen=True, eq=False)
class ColumnPart:
    """Some rows of a column, or the column after a treatment."""

    title: str
    rows: Noun
    tally: Tally
    colour: str = "rows"

    @cached_property
    def summary(self) -> Summary | None:
        return summarise(self.tally)


def outline(column: ColumnProfile) -> list[float]:
    """Bar heights from 0 to 1, for a thumbnail. A count above zero always shows."""
    if column.summary is None or column.variable.kind == "id":
        return []
    counts = bar_counts(column, column.tally)
    counts = np.trim_zeros(counts[counts > 0] if column.variable.is_labelled else counts)
    return [round(max(rows / int(counts.max()), 0.04), 3) if rows else 0.0 for rows in counts.tolist()]


def bar_counts(column: ColumnProfile, tally: Tally) -> Ints:
    if column.variable.is_labelled:
        return grouping_of(column.tally, True, MOST_BARS).count(tally)
    return column.bins.count(tally)


def applies(statistic: Statistic, variable: Variable) -> bool:
    if variable.kind == "date":
        return statistic.is_a_value or statistic.field == "range"
    return variable.kind == "number" or statistic.field == "mode"


def reading(statistic: Statistic, variable: Variable, summary: Summary | None) -> str:
    if not applies(statistic, variable):
        return ""
    if summary is None:
        return "no values"
    value = getattr(summary, statistic.field)
    if value is None:
        return "no repeats" if statistic.field == "mode" else "too few values" if summary.variance else "no spread"
    if statistic.is_a_value:
        return spell(variable, value)
    if variable.kind == "date":
        return f"{figure(value)} day{'s' * (value != 1)}"
    return amount(value, variable.precision) if statistic.field == "range" else figure(value)


def outliers_in(column: ColumnProfile, tally: Tally | None = None) -> str:
    """Count the outliers of the whole column, or of a part of it by the same limits."""
    return numbers.count(column.fences.count(tally or column.tally)) if column.fences else ""


def overview_cells(wanted: Sequence[Statistic], column: ColumnProfile) -> list[str]:
    """Spell a column's blanks, different values and outliers, and then the statistics that are wanted."""
    counts = [numbers.count(column.missing), numbers.count(column.distinct), outliers_in(column)]
    return counts + [reading(statistic, column.variable, column.summary) for statistic in wanted]


def statistics(column: ColumnProfile, tallies: Sequence[Tally], analyst: bool) -> list[list[str]]:
    """A line for each statistic, with a figure for each part of the column."""
    variable, summaries = column.variable, list(map(summarise, tallies))
    lines = [
        ["Rows", *(numbers.count(tally.rows) for tally in tallies)],
        ["Blanks", *(numbers.count(tally.blanks) for tally in tallies)],
        ["Different values", *(numbers.count(len(tally.values)) for tally in tallies)],
    ]
    if column.fences:
        lines.append(["Outliers", *(outliers_in(column, tally) for tally in tallies)])
    for each in STATISTICS:
        if applies(each, variable) and (analyst or not each.for_analysts):
            lines.append([each.technical if analyst else each.plain, *(reading(each, variable, s) for s in summaries)])
    return lines


def at_a_glance(column: ColumnProfile) -> str:
    variable, summary = column.variable, column.summary
    if summary is None:
        return "Blank on every row"
    if summary.distinct == 1:
        return f"Always {spell(variable, summary.min)}"
    if summary.mode is not None and variable.kind != "id" and (variable.is_labelled or _is_mostly_one(summary)):
        return f"{numbers.percent(summary.mode_count / len(variable.values))} are {_named(variable, summary.mode)}"
    if variable.is_labelled:
        return f"{numbers.count(summary.distinct)} different values"
    if variable.kind == "date":
        return _span(variable, summary.min, summary.max)
    if variable.precision.is_years or summary.q1 == summary.q3:
        return f"Half are {_span(variable, summary.q1, summary.q3)}"
    # A card has room for no digit beyond the second figure of the span's width.
    power = math.floor(math.log10(summary.q3 - summary.q1))
    ends = (figure(end, max(math.floor(math.log10(abs(end) or 1)) - power, 0) + 2) for end in (summary.q1, summary.q3))
    return f"Half are {' to '.join(ends)}"


def _span(variable: Variable, low: float, high: float) -> str:
    return " to ".join(spell(variable, end) for end in dict.fromkeys((low, high)))


def _is_mostly_one(summary: Summary) -> bool:
    return summary.mode_count * 2 > summary.count or summary.distinct == 2


def _named(variable: Variable, value: float) -> str:
    return quote(spell(variable, value)) if variable.is_labelled else spell(variable, value)


def shape(column: ColumnProfile) -> str:
    variable, summary, name = column.variable, column.summary, quote(column.name)
    if summary is None:
        return f"{name} is blank on every row."
    if summary.distinct == 1:
        return f"{name} is always {_named(variable, summary.min)}."
    if summary.mode is not None and _is_mostly_one(summary):
        share = numbers.percent(summary.mode_count / len(variable.values))
        return f"{name} is {_named(variable, summary.mode)} on {share} of rows."
    if variable.is_labelled:
        different = f"{name} has {numbers.count(summary.distinct)} different values"
        if summary.mode is None:
            return f"{different}, and none is repeated."
        share = numbers.percent(summary.mode_count / len(variable.values))
        return f"{different}. None is commoner than {_named(variable, summary.mode)}, on {share} of rows."
    if variable.kind == "date":
        first, middle, last = (spell(variable, value) for value in (summary.min, summary.median, summary.max))
        return f"{name} runs from {first} to {last}, and half its dates are up to {middle}."
    return _number_shape(column, summary, name)


def _number_shape(column: ColumnProfile, summary: Summary, name: str) -> str:
    variable = column.variable
    span, middle = _span(variable, summary.min, summary.max), spell(variable, summary.median)
    if summary.skewness is None or summary.count < 5:
        return f"{name} runs from {span}, with too few values to have a shape."
    lean, pull = summary.skewness, (summary.mean - summary.median) / summary.std
    if abs(lean) >= 1 and lean * pull > 0:
        most, few, side = ("small", "very large", "above") if lean > 0 else ("high", "very low", "below")
        return f"Most {name} values are {most}; a few {few} ones pull the average {side} the middle value."
    peaks = column.bins.peaks(column.tally) if summary.distinct > _MANY_VALUES else []
    if len(peaks) == 2:
        near = numbers.listing(spell(variable, peak) for peak in peaks)
        return f"{name} has two humps, near {near}, so one average describes it poorly."
    if abs(lean) >= 0.5:
        side = "high" if lean > 0 else "low"
        return f"{name} gathers around {middle}, and trails off towards {side} values."
    tails = summary.kurtosis or 0.0
    if tails < -0.9:
        return f"{name} is spread widely from {span}, with no strong centre."
    extremes = ", with more extreme values than a bell curve has" if tails > 1 else ""
    return f"{name} falls about equally on both sides of {middle}{extremes}."


def by_outcome(variable: Variable, cases: Summary | None, others: Summary | None, naming: Naming) -> str:
    field, what = ("mode", "commonest") if variable.is_labelled else ("median", "middle")
    first, second = (getattr(summary, field, None) for summary in (cases, others))
    if first is None or second is None:
        return ""
    if first == second:
        return f"The {what} value is {_named(variable, first)} for {naming.cases.many} and {naming.others.many} alike."
    return (
        f"The {what} value is {_named(variable, first)} for {naming.cases.many}, "
        f"and {_named(variable, second)} for {naming.others.many}."
    )


def blanks_and_outliers(column: ColumnProfile) -> str:
    blanks = counted(column.missing, "blank") if column.missing else "no blanks"
    if column.fences is None or not column.outliers:
        return f"{quote(column.name)} has {blanks}{' and no outliers' if column.fences else ''}."
    limits = _span(column.variable, column.fences.low, column.fences.high)
    outliers = counted(column.outliers, "outlier")
    return f"{quote(column.name)} has {blanks}, and {outliers} beyond its usual limits of {limits}."


def effect(column: ColumnProfile, treated: Treated, naming: Naming) -> str:
    if not treated.dropped and not treated.changed:
        return "That would change nothing in this column."
    steps = [f"leave out {naming.rows.n(treated.dropped)}"] if treated.dropped else []
    steps += [f"change {counted(treated.changed, 'value')}"] if treated.changed else []
    said = f"That would {' and '.join(steps)}"
    tidied = summarise(treated.tally)
    if column.variable.is_labelled or column.summary is None or tidied is None:
        return f"{said}."
    before, after = (spell(column.variable, summary.mean) for summary in (column.summary, tidied))
    return f"{said}, and " + (
        f"keep the average at {after}." if before == after else f"move the average from {before} to {after}."
    )


def caution(column: ColumnProfile, treatment: Treatment) -> str:
    if treatment.blanks in ("min", "max") and (column.missing or treatment.as_blank):
        return "Filling blanks with the lowest or highest value invents extremes that nobody recorded."
    if treatment.outliers != "keep" and column.outliers:
        return "Check first: an outlier may be real, and the very row that matters."
    return ""
