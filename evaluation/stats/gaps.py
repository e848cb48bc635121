"""Gaps between groups of people on one list. Each group is set against the largest, on three rates.

They are facts about the list, and a model that is exactly right has them too.
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, NamedTuple, TypeVar

from .clusters import ClusteredSquares, for_few
from .confusion import Confusion, ratio
from .counts import Counts
from .groups import LUCK
from .ranges import Z95, Range, holm, rate_range, ratio_range, two_sided_p

K = TypeVar("K", bound=Hashable)
Measure = Literal["listed", "missed", "wrongly_listed"]

# The cells that each rate counts, and the rest of those that it is a share of.
MEASURES: Mapping[Measure, tuple[Sequence[str], Sequence[str]]] = {
    "listed": (("found", "false_alarms"), ("missed", "left_alone")),
    "missed": (("missed",), ("found",)),
    "wrongly_listed": (("false_alarms",), ("left_alone",)),
}
RATIO_THAT_MATTERS = 1.25
FEWEST_TO_COMPARE = 10  # independent rows behind each of two rates
_FAR_TAIL = 0.002  # about where a test ends up, after the correction for many


class GroupCells(NamedTuple):
    """One group's share of a list."""

    cells: Confusion
    squares: Confusion
    rows: Confusion  # of the file, whatever they weigh

    @classmethod
    def of(cls, counts: Counts, position: int) -> "GroupCells":
        on, whole = ([float(each.rows[at]) for each in (counts.cases, counts.others)] for at in (position, -1))
        rows = Confusion(on[0], on[1], whole[0] - on[0], whole[1] - on[1])
        return cls(counts.confusion(position), counts.squared_weights(position), rows)

    @classmethod
    def of_rows(cls, rows: Sequence[float], of_case: float, of_other: float) -> "GroupCells":
        """From the four counts of independent rows, and what one of each class stands for."""
        factors = (of_case, of_other) * 2
        scaled = (
            Confusion(*(float(n * each**power) for n, each in zip(rows, factors, strict=True))) for power in (1, 2, 0)
        )
        return cls(*scaled)


@dataclass(frozen=True)
class Rate:
    """One group's rate, beside the largest group's. A rate of no rows is None."""

    value: float | None
    range: Range | None = None
    rows: float = 0.0  # that it rests on, in effect, if they were independent
    worth: float = 1.0  # what each of those is worth as evidence
    ratio: float | None = None
    ratio_range: Range | None = None  # its top may be infinite
    z: float | None = None  # None if it was not tested
    adjusted_p: float | None = None
    is_large: bool = False

    @property
    def beyond_chance(self) -> bool:
        return self.adjusted_p is not None and self.adjusted_p < LUCK

    @property
    def is_gap(self) -> bool:
        return self.beyond_chance and self.is_large


@dataclass(frozen=True, eq=False)
class GroupRates(Generic[K]):
    group: K
    counted: GroupCells
    rates: Mapping[Measure, Rate]

    @property
    def base_rate(self) -> float:
        return self.counted.cells.cases / self.counted.cells.total

    @property
    def has_gap(self) -> bool:
        return any(rate.is_gap for rate in self.rates.values())

    @property
    def is_tested(self) -> bool:
        return any(rate.z is not None for rate in self.rates.values())


@dataclass(frozen=True, eq=False)
class ColumnGaps(Generic[K]):
    column: str
    reference: GroupRates[K]  # the largest, which is among the `groups`
    groups: Sequence[GroupRates[K]]

    @property
    def has_gap(self) -> bool:
        return any(group.has_gap for group in self.groups)


def _rate(counted: GroupCells, measure: Measure) -> Rate:
    """A real base rate fixes only the whole file's share of cases, so a group's own stays uncertain."""
    cells, (part, rest) = counted.cells, MEASURES[measure]
    value = ratio(cells.sum_of(part), cells.sum_of(part) + cells.sum_of(rest))
    bounds = None if value is None else rate_range(cells, counted.squares, part, rest)
    if value is None or bounds is None:
        return Rate(value)
    # The rows that would give so wide a range, by turning Wilson's formula round.
    low, high = bounds
    excess = value**2 / (low * high) if value >= 0.5 else (1 - value) ** 2 / ((1 - low) * (1 - high))
    rows = Z95**2 / max(excess - 1, 1e-15)
    if isinstance(counted.squares, ClusteredSquares):
        rows *= for_few(rows) / for_few(rows, _FAR_TAIL)
    # A side that by luck holds no heavy row would make the rate look surer than it is.
    evenly = cells.sum_of((*part, *rest)) ** 2 / counted.squares.sum_of((*part, *rest))
    return Rate(value, bounds, float(f"{evenly:.9g}"), min(round(rows / evenly, 6), 1.0))


def _z(own: Rate, largest: Rate) -> float | None:
    """The weaker of two tests, as each is too bold in one tail: that of the ranges, and the pooled score test."""
    if min(own.rows * own.worth, largest.rows * largest.worth) < FEWEST_TO_COMPARE:
        return None
    # A rate that is far out by luck also hides how alike a cluster's rows are, so the other group has a say in that.
    rows, their_rows = (each.rows * min(own.worth, largest.worth) for each in (own, largest))
    assert own.value is not None and own.range and largest.value is not None and largest.range  # noqa: PT018
    gap = own.value - largest.value
    if not gap:
        return 0.0
    facing = own.range[gap < 0] - own.value, largest.range[gap > 0] - largest.value
    pooled = (own.value * rows + largest.value * their_rows) / (rows + their_rows)
    return gap / max(math.hypot(*facing) / Z95, math.sqrt(pooled * (1 - pooled) * (1 / rows + 1 / their_rows)))


def _against(own: Rate, largest: Rate, is_tested: bool) -> Rate:
    if own.value is None or own.range is None or largest.value is None or largest.range is None:
        return own
    # Either side counts: 90 in 100 declined against 80 is half as many approved.
    sides = sorted((own.value, largest.value)), sorted((1 - own.value, 1 - largest.value))
    return replace(
        own,
        ratio=ratio(own.value, largest.value),
        ratio_range=ratio_range(own.value, own.range, largest.value, largest.range),
        z=_z(own, largest) if is_tested else None,
        is_large=any(high > low and high >= RATIO_THAT_MATTERS * low * (1 - 1e-12) for low, high in sides),
    )


def _rates_in(groups: Mapping[K, GroupCells], largest: K, comparable: Sequence[K]) -> dict[K, dict[Measure, Rate]]:
    theirs = {measure: _rate(groups[largest], measure) for measure in MEASURES}
    return {
        group: {
            measure: replace(rate, ratio=1.0 if rate.value else None, ratio_range=Range(1, 1) if rate.value else None)
            if group == largest
            else _against(_rate(counted, measure), rate, group in comparable)
            for measure, rate in theirs.items()
        }
        for group, counted in groups.items()
    }


def compare_groups(columns: Mapping[str, tuple[Mapping[K, GroupCells], Sequence[K]]]) -> list[ColumnGaps[K]]:
    """Compare the groups of each column, which comes with those of them that may be tested.

    Holm's correction is over every rate of every group and column, since any would be reported.
    """
    largest = {
        name: max(comparable, key=lambda group: float(f"{groups[group].cells.total:.10g}"))
        for name, (groups, comparable) in columns.items()
    }
    found = {name: _rates_in(groups, largest[name], comparable) for name, (groups, comparable) in columns.items()}

    def tests() -> Iterator[tuple[dict[Measure, Rate], Measure, float]]:
        for rates in (rates for groups in found.values() for rates in groups.values()):
            yield from ((rates, measure, two_sided_p(rate.z)) for measure, rate in rates.items() if rate.z is not None)

    tested = list(tests())
    for (rates, measure, _), adjusted in zip(tested, holm([p for *_, p in tested]), strict=True):
        rates[measure] = replace(rates[measure], adjusted_p=adjusted)

    def gaps(name: str) -> ColumnGaps[K]:
        groups = {group: GroupRates(group, columns[name][0][group], rates) for group, rates in found[name].items()}
        return ColumnGaps(name, groups[largest[name]], list(groups.values()))

    return list(map(gaps, columns))
