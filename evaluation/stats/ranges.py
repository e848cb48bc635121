"""95% ranges for rates at a fixed cut-off, and the correction for many comparisons."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .clusters import ClusteredSquares
from .confusion import CELLS, Confusion

Z95 = NormalDist().inv_cdf(0.975)
Z_FOR_POWER = Z95 + NormalDist().inv_cdf(0.8)  # standard errors that a real gap must span to show four times in five
_CASE_CELLS = ("found", "missed")
_CLASSMATE = {"found": "missed", "missed": "found", "false_alarms": "left_alone", "left_alone": "false_alarms"}


class Range(NamedTuple):
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


def around(estimate: float, variance: float) -> Range:
    margin = Z95 * math.sqrt(max(variance, 0.0))
    return Range(estimate - margin, estimate + margin)


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def wilson(rate: float, rows: float, z: float = Z95) -> Range:
    centre = (rate + z * z / (2 * rows)) / (1 + z * z / rows)
    margin = z * math.sqrt(rate * (1 - rate) / rows + z * z / (4 * rows * rows)) / (1 + z * z / rows)
    return Range(max(centre - margin, 0.0) if rate > 0 else 0.0, min(centre + margin, 1.0) if rate < 1 else 1.0)


def share_range(
    part: float, rest: float, part_squares: float, rest_squares: float, *, unseen: tuple[float, float] = (0.0, 0.0)
) -> Range | None:
    """Wilson's range for part / (part + rest), found on each side's effective rows and then weighted.

    An empty side cannot say what one of its rows would weigh. `unseen` does; otherwise it is like the other side.
    """
    if part + rest <= 0 or part_squares + rest_squares <= 0:
        return None
    usual = (part_squares + rest_squares) / (part + rest)
    part_unit = row_weight(part, part_squares) or unseen[0] or usual
    rest_unit = row_weight(rest, rest_squares) or unseen[1] or usual
    rows = part / part_unit + rest / rest_unit
    edges = wilson(part / part_unit / rows, rows)
    return Range(*(edge * part_unit / (edge * part_unit + (1 - edge) * rest_unit) for edge in edges))


def row_weight(weight: float, squares: float) -> float:
    """What one effective row weighs, or 0 where there are none."""
    return squares / weight if weight > 0 else 0.0


def as_if_independent(
    squares: Confusion,
    part: Sequence[str],
    rest: Sequence[str],
    *,
    base_rate_known: bool = False,
    over_base_rate: bool = False,
    tail: float = 0.025,
) -> Confusion:
    """Allow for any clusters in the squares behind some cells' share of themselves and the `rest`."""
    if not isinstance(squares, ClusteredSquares):
        return squares
    own, other = (np.array([CELLS.index(name) for name in names]) for names in (part, rest))
    whole = squares.by_batch.sum(axis=1, keepdims=True)

    def figure(cells: NDArray[Any]) -> NDArray[Any]:
        classes = cells[:2] + cells[2:]
        if base_rate_known:
            cells = cells * np.tile((whole[:2] + whole[2:]) / classes, (2, 1))
        share: NDArray[Any] = cells[own].sum(axis=0) / (cells[own].sum(axis=0) + cells[other].sum(axis=0))
        return share * classes.sum(axis=0) / classes[0] if over_base_rate and not base_rate_known else share

    return squares.for_figure(figure, own, other, tail)


def rate_range(
    cells: Confusion, squares: Confusion, part: Sequence[str], rest: Sequence[str], *, base_rate_known: bool = False
) -> Range | None:
    """The range of some cells' share of themselves and the `rest`, both named by their fields in Confusion."""
    squares = as_if_independent(squares, part, rest, base_rate_known=base_rate_known)
    of_case, of_other = row_weight(cells.cases, squares.cases), row_weight(cells.others, squares.others)

    def heaviest(names: Sequence[str]) -> float:
        return max(of_case if name in _CASE_CELLS else of_other for name in names)

    sums = cells.sum_of(part), cells.sum_of(rest), squares.sum_of(part), squares.sum_of(rest)
    plain = share_range(*sums, unseen=(heaviest(part), heaviest(rest)))
    within_one_class = len({name in _CASE_CELLS for name in (*part, *rest)}) == 1
    if plain is None or within_one_class or not (base_rate_known and of_case and of_other):
        return plain
    # With the size of each class given, only the share of each that lands in its cell is uncertain.
    amounts = [_amount_in_class(cells, squares, name) for name in part]
    if len(part) == len(rest) == 1:
        return _share_of_sum(amounts[0], _amount_in_class(cells, squares, rest[0]))
    down = math.hypot(*(amount - bounds.low for amount, bounds in amounts))
    up = math.hypot(*(bounds.high - amount for amount, bounds in amounts))
    whole = sums[0] + sums[1]
    return Range(max(sums[0] - down, 0.0) / whole, min((sums[0] + up) / whole, 1.0))


def _amount_in_class(cells: Confusion, squares: Confusion, name: str) -> tuple[float, Range]:
    own, beside = getattr(cells, name), getattr(cells, _CLASSMATE[name])
    share = share_range(own, beside, getattr(squares, name), getattr(squares, _CLASSMATE[name]))
    assert share is not None
    return own, Range(share.low * (own + beside), share.high * (own + beside))


def _share_of_sum(part: tuple[float, Range], rest: tuple[float, Range]) -> Range:
    lowest = lowest_ratio(part[0], part[1].low, rest[0], rest[1].high)
    lowest_inverse = lowest_ratio(rest[0], rest[1].low, part[0], part[1].high)
    return Range(lowest / (1 + lowest), 1 / (1 + lowest_inverse))


def lift_range(cells: Confusion, squares: Confusion, *, base_rate_known: bool = False) -> Range | None:
    """The range of the list's hit rate over the base rate, with whole rows as the unit of sampling.

    Lift is set by the ratio of the hit rates on and off the list, and by the list's share of all rows.
    Those vary independently, so their margins add as squares, on a log scale.
    """
    # The clusters on the list, or those that hold cases, may be the fewer.
    known = {"base_rate_known": base_rate_known, "over_base_rate": True}
    either = (as_if_independent(squares, ["found"], [rest], **known) for rest in ("false_alarms", "missed"))
    squares = max(either, key=lambda each: each.total)
    on = rate_range(cells, squares, ["found"], ["false_alarms"], base_rate_known=base_rate_known)
    off = rate_range(cells, squares, ["missed"], ["left_alone"])
    lengths = share_range(cells.listed, cells.unlisted, squares.listed, squares.unlisted)
    lift = cells.lift
    if on is None or off is None or lengths is None or lift is None or not cells.others:
        return None
    if base_rate_known:
        return Range(*(edge * cells.total / cells.cases for edge in on))
    on_rate, off_rate = cells.found / cells.listed, cells.missed / cells.unlisted
    share = cells.listed / cells.total
    lowest = lowest_ratio(on_rate, on.low, off_rate, off.high)
    lowest_inverse = lowest_ratio(off_rate, off.low, on_rate, on.high)
    low, high = lowest / (share * lowest + 1 - share), 1 / (share + (1 - share) * lowest_inverse)
    if not low:
        return Range(low, high)
    least, most = sorted(on_rate / (length * on_rate + (1 - length) * off_rate) for length in lengths)
    down = math.hypot(math.log(low / lift), math.log(least / lift))
    up = math.hypot(math.log(high / lift), math.log(most / lift))
    return Range(lift * math.exp(-down), lift * math.exp(up))


def ratio_range(top: float, top_range: Range, bottom: float, bottom_range: Range) -> Range:
    """The range of the ratio of two independent figures. It has no top if the second may be zero."""
    inverse = lowest_ratio(bottom, bottom_range.low, top, top_range.high)
    return Range(lowest_ratio(top, top_range.low, bottom, bottom_range.high), 1 / inverse if inverse else math.inf)


def lowest_ratio(top: float, top_low: float, bottom: float, bottom_high: float) -> float:
    """Donner and Zou's MOVER, from the ranges of two independent figures. Either may be zero."""
    a, b = top_low * (2 * top - top_low), bottom_high * (2 * bottom - bottom_high)
    product = top * bottom
    return a / (product + math.sqrt(max(product**2 - a * b, 0.0))) if a > 0 else 0.0


def unseen_rate_bound(rows: float) -> float:
    """The highest rate at which seeing none among `rows` still happens one time in twenty: about 3 / rows."""
    return float(1 - 0.05 ** (1 / rows))


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted = [0.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(1.0, p_values[index] * (len(p_values) - rank)))
        adjusted[index] = floor
    return adjusted
