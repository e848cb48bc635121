"""Two sets of scores on the same rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from ..arrays import Bools, Floats, Ints
from .clusters import changes_in_mean
from .counts import Counts, Running, count, squared
from .ranges import Range, around, two_sided_p
from .roc import FEWEST_FOR_VERDICT, auc, changes_in_auc, share_ahead, variance_by_luck, variance_of_mean


@dataclass(frozen=True)
class Overlap:
    """Rows and cases on both lists however ties fall, and how many more cases the first finds at equal length."""

    both: tuple[float, float]
    extra_found: float
    extra_range: Range


@dataclass(frozen=True, eq=False)
class Pair:
    first: Counts
    second: Counts
    count_jointly: Callable[[], Counts]
    auc_difference: float | None
    difference_range: Range | None
    p_value: float | None  # paired DeLong, unadjusted

    @cached_property
    def joint(self) -> Counts:
        """Scored by the length at which a row is on both lists, which makes any overlap a look-up."""
        return self.count_jointly()

    @property
    def has_enough_rows(self) -> bool:
        return self.first.rarer_rows >= FEWEST_FOR_VERDICT

    @property
    def lead(self) -> float:
        return (self.auc_difference or 0.0) if self.has_enough_rows else 0.0

    def overlap(self, length: float, *, second_sets_length: bool = False) -> Overlap:
        """Compare both lists at one length. With `second_sets_length`, the second is a fixed rule that sets it."""
        shared = self.joint.position_of(length * (1 + 1e-12))
        both = self.joint.confusion(shared)
        extra = self.first.found_within(length) - self.second.found_within(length)
        return Overlap(
            both=(both.listed, both.found),
            extra_found=extra,
            extra_range=around(extra, self._variance(length, shared, second_sets_length)),
        )

    def _variance(self, length: float, shared: int, second_sets_length: bool) -> float:
        """As in McNemar's test, but at a fixed length a listed row pushes out one from the end of the list.

        So it adds its outcome less the hit rate there, and rows without the outcome move the difference too.
        """
        if not 0 < length < self.first.total * (1 - 1e-12):
            return 0.0
        first_rate = _hit_rate_near(self.first, length)
        second_rate = first_rate if second_sets_length else _hit_rate_near(self.second, length)
        variance = 0.0
        for outcome, one, two, joint in (
            (1, self.first.cases, self.second.cases, self.joint.cases),
            (0, self.first.others, self.second.others, self.joint.others),
        ):
            in_one, in_two = outcome - first_rate, outcome - second_rate
            variance += in_one**2 * _listed_squares(self.first, one, length)
            variance += in_two**2 * _listed_squares(self.second, two, length)
            variance -= 2 * in_one * in_two * float(joint.squares[shared])
            # One more row of each class, for the disagreement that a short list happens to lack.
            variance += (in_one**2 + in_two**2) / 2 * one.row_weight**2
        if self.first.clusters is None or self.second.clusters is None:
            return variance
        ours, theirs = _cells_by_batch(self.first, length), _cells_by_batch(self.second, length)
        sums = ours[0] - first_rate * ours[:2].sum(axis=0) - theirs[0] + second_rate * theirs[:2].sum(axis=0)
        return self.first.allowing_for(variance, changes_in_mean(sums, ours.sum(axis=0)))


def _cells_by_batch(counts: Counts, length: float) -> Floats:
    whole, part = _whole_and_part(counts, length)
    return (1 - part) * counts.cells_by_batch(whole) + part * counts.cells_by_batch(whole + 1)


def _whole_and_part(counts: Counts, length: float) -> tuple[int, float]:
    """The last position within a length, and how much of the next tie is within it too."""
    whole = min(counts.position_within(length), counts.levels - 1)
    tie = float(counts.listed[whole + 1] - counts.listed[whole])
    return whole, (length - float(counts.listed[whole])) / tie if tie else 0.0


def _hit_rate_near(counts: Counts, length: float) -> float:
    reach = min(length, counts.total - length) / 2
    before, after = counts.pro_rata(counts.cases.weight, np.array([length - reach, length + reach]))
    return float(after - before) / (2 * reach)


def _listed_squares(counts: Counts, group: Running, length: float) -> float:
    """The squared weights on the list, where a row in a shared tie has only part of its weight there."""
    whole, part = _whole_and_part(counts, length)
    return float(group.squares[whole] + part**2 * (group.squares[whole + 1] - group.squares[whole]))


def row_positions(counts: Counts, scores: Floats) -> Ints:
    """The position at which each row joins the list."""
    # Searching in sorted order is several times faster on large tables than searching at random.
    order = np.argsort(scores)
    positions = np.empty(len(scores), np.int32)  # half the room, as each model keeps one
    positions[order] = counts.positions_of(scores[order])
    return cast(Ints, positions)


def pair(
    is_case: Bools,
    weights: Floats | None,
    first: tuple[Counts, Ints],
    second: tuple[Counts, Ints],
    *,
    repeats: Floats | None = None,
) -> Pair:
    """Run DeLong's paired test. Each side is a counts table, built with `weights`, and `row_positions` in it."""
    (one, in_one), (two, in_two) = first, second

    def joint() -> Counts:
        lengths = np.maximum(one.listed[in_one], two.listed[in_two])
        return count(is_case, lengths, weights, lower_is_likelier=True, repeats=repeats)

    def squares(difference: float) -> tuple[float, float]:
        def of_class(members: Bools, gaps: Floats) -> float:
            weighted = (gaps - difference) * (1 if weights is None else weights[members])
            # Sorted, so that row order cannot change the sum's last digit.
            return float(np.sort(squared(weighted, None if repeats is None else repeats[members])).sum())

        case_gaps = share_ahead(two.others)[in_two[is_case] - 1] - share_ahead(one.others)[in_one[is_case] - 1]
        other_gaps = share_ahead(one.cases)[in_one[~is_case] - 1] - share_ahead(two.cases)[in_two[~is_case] - 1]
        return of_class(is_case, case_gaps), of_class(~is_case, other_gaps)

    return pair_from_sums(one, two, joint, squares)


def pair_from_sums(
    one: Counts, two: Counts, joint: Callable[[], Counts], squares: Callable[[float], tuple[float, float]]
) -> Pair:
    """Finish DeLong's paired test. `squares` sums each class's (weight × (the row's gap − the difference))²."""
    areas = auc(one), auc(two)
    if areas[0] is None or areas[1] is None:
        return Pair(one, two, joint, None, None, None)
    difference = areas[0].value - areas[1].value
    if areas[0].variance is None:
        return Pair(one, two, joint, difference, None, None)
    of_cases, of_others = squares(difference)
    variance = variance_of_mean(of_cases, one.cases) + variance_of_mean(of_others, one.others)
    if one.clusters and two.clusters:
        variance = one.allowing_for(variance, changes_in_auc(one) - changes_in_auc(two))
    if variance < 1e-24:
        if abs(difference) < 1e-12:
            return Pair(one, two, joint, difference, None, 1.0)
        # DeLong's method sees no spread between a perfect and a constant score. This is the most that luck gives.
        by_luck = math.sqrt(variance_by_luck(one)) + math.sqrt(variance_by_luck(two))
        return Pair(one, two, joint, difference, None, two_sided_p(difference / by_luck))
    return Pair(
        one, two, joint, difference, around(difference, variance), two_sided_p(difference / math.sqrt(variance))
    )
