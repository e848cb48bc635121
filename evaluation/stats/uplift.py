"""What acting adds along a list: the treated less the controls among its rows, times its length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from .arms import ArmTally, Sums, ratio
from .clusters import MOST_BATCHES, for_few, sums_by
from .counts import Counts, running_total
from .ranges import Z95


@dataclass(frozen=True, eq=False)
class Contrast:
    """One treatment and the control. Acting on a row adds the arms' means, each times its factor, and `each_row`."""

    arms: tuple[ArmTally, ArmTally]  # the treated, then the control
    is_yes_no: bool
    factors: tuple[float, float] = (1.0, -1.0)
    each_row: float = 0.0

    @property
    def direction(self) -> float:
        """Scores times this rise along the list."""
        return 1.0 if self.arms[0].lower_is_likelier else -1.0

    def lists(self, counts: Counts, positions: Ints | Sequence[int]) -> "UpliftLists":
        """Measure the lists at rising positions of a table of all the rows."""
        positions = np.asarray(positions)
        thresholds = np.where(positions > 0, counts.scores[positions - 1], -self.direction * np.inf)
        return self.down_to(thresholds, counts.listed[positions])

    def down_to(self, thresholds: Floats, lengths: Floats) -> "UpliftLists":
        return UpliftLists(self, [arm.listed(thresholds) for arm in self.arms], lengths, thresholds)

    def bands(self, counts: Counts, ends: Ints) -> "UpliftLists":
        """Measure the rows from each of the rising positions to the next, as lists of their own."""
        whole = self.lists(counts, ends)
        sides = [side.each(np.diff) for side in whole.sides]
        return UpliftLists(self, sides, np.diff(whole.lengths), whole.thresholds[1:], are_bands=True)


@dataclass(frozen=True, eq=False)
class UpliftLists:
    """Some lists, each longer than the one before. Every array has an entry for each."""

    contrast: Contrast
    sides: Sequence[Sums]  # each arm's rows on them
    lengths: Floats  # with the rows of any other arms, and scaled as the report is
    thresholds: Floats
    are_bands: bool = False  # each then starts where the one before ends

    @cached_property
    def fewest_rows(self) -> Floats:
        return np.asarray(np.minimum(self.sides[0].rows, self.sides[1].rows))

    @cached_property
    def is_measured(self) -> Bools:
        return self.fewest_rows > 0

    @cached_property
    def by_row(self) -> Floats:
        """A list that lacks an arm shows no effect."""
        terms = (factor * side.mean for factor, side in zip(self.contrast.factors, self.sides, strict=True))
        return np.asarray(sum(terms) * self.is_measured + self.contrast.each_row)

    @cached_property
    def added(self) -> Floats:
        return self.lengths * self.by_row + 0.0

    def mean_margins(self, z: float = Z95) -> list[tuple[Floats, Floats]]:
        """How far each arm's real mean could lie below and above its own: by Wilson for rates, Student for amounts."""
        margins = []
        for side, arm in zip(self.sides, self.contrast.arms, strict=True):
            if self.contrast.is_yes_no:
                margins.append(_wilson_margins(side, self.widening, z))
                continue
            # A stretch that happens to lack the large amounts hides their spread, so it has at least its arm's.
            rows, usual = np.maximum(side.effective_rows, 2), arm.whole.variance * arm.whole.effective_rows
            variance = np.maximum(side.variance * rows, usual) / (rows - 1)
            margin = z * np.sqrt(variance * self.widening * np.array(list(map(for_few, rows))))
            margins.append((margin, margin))
        return margins

    def row_margins(self, z: float = Z95) -> tuple[Floats, Floats]:
        """The same for what acting on one row adds. The arms' margins add as squares, as in Newcombe's range."""
        pairs = zip(self.contrast.factors, self.mean_margins(z), strict=True)
        treated, control = (abs(factor) * np.array(both if factor > 0 else both[::-1]) for factor, both in pairs)
        below, above = np.hypot(treated, control)
        return below, above

    def edges(self, z: float = Z95) -> tuple[Floats, Floats]:
        """The ends of the range of what each list adds."""
        below, above = self.row_margins(z)
        return self.added - below * self.lengths, self.added + above * self.lengths

    @cached_property
    def widening(self) -> Floats:
        """The factor on each list's variance that allows for clusters."""
        if self.by_batch is None:
            return np.ones(len(self.lengths))
        independent = sum(
            (scale * side.weight) ** 2 * side.variance for scale, side in zip(self._scales, self.sides, strict=True)
        )
        return np.asarray(np.maximum(ratio((self.by_batch**2).sum(axis=0), independent).round(7), 1.0))

    @cached_property
    def _scales(self) -> list[Floats]:
        """What one unit of an arm's total is worth to each list."""
        pairs = zip(self.contrast.factors, self.sides, strict=True)
        return [factor * ratio(self.lengths, side.weight) * self.is_measured for factor, side in pairs]

    @cached_property
    def by_batch(self) -> Floats | None:
        """How each list moves as a batch of clusters is left out, scaled so that the squares add to its variance."""
        if any(arm.parts is None for arm in self.contrast.arms):
            return None
        direction, spans = self.contrast.direction, len(self.lengths) + 1
        changes, units, is_present = np.zeros((MOST_BATCHES, spans - 1)), [], np.zeros(MOST_BATCHES, np.bool_)
        for arm, factor in zip(self.contrast.arms, self.contrast.factors, strict=True):
            parts = arm.parts
            assert parts is not None
            spans_of = np.searchsorted(self.thresholds * direction, parts.scores * direction)
            cells = parts.clusters % MOST_BATCHES * spans + spans_of
            weights, totals = (
                sums_by(cells, each, MOST_BATCHES * spans).reshape(-1, spans)[:, :-1]
                for each in (parts.weight, parts.total)
            )
            if not self.are_bands:
                weights, totals = weights.cumsum(axis=1), totals.cumsum(axis=1)
            whole = weights.sum(axis=0)
            gaps, rest = totals - ratio(totals.sum(axis=0), whole) * weights, whole - weights
            changes += factor * ratio(gaps, np.where(rest > 1e-9 * whole, rest, 0))
            units.append(ratio(whole**2, (weights**2).sum(axis=0)))
            is_present |= weights.any(axis=1)
        batches = max(int(is_present.sum()), 1)
        few = np.array(list(map(for_few, np.minimum(*units)))) * (batches - 1) / batches
        return np.asarray(changes * np.sqrt(few) * self.lengths * self.is_measured)

    def covariance(self, other: "UpliftLists") -> Floats:
        """Between each of these lists and each of `other`, whose arms are these or some of their rows."""
        direction = self.contrast.direction
        shorter = np.minimum.outer(self.thresholds * direction, other.thresholds * direction) * direction
        found = np.zeros(shorter.shape)
        for place, arm in enumerate(other.contrast.arms):
            both, ours, theirs = arm.listed(shorter), self.sides[place].mean[:, None], other.sides[place].mean
            spread = both.second - (ours + theirs) * both.cross + ours * theirs * both.squares
            found += spread * np.outer(self._scales[place], other._scales[place])
        return found

    def variance_against(self, other: "UpliftLists", share: float) -> Floats:
        """Of what each list adds, less a `share` of what the one list of `other` adds."""
        variance = np.diag(self.covariance(self)) - 2 * share * self.covariance(other)[:, 0]
        variance = np.maximum(variance + share**2 * other.covariance(other)[0, 0], 0)
        if self.by_batch is not None and other.by_batch is not None:
            variance = np.maximum(variance, ((self.by_batch - share * other.by_batch) ** 2).sum(axis=0))
        # The rows in which the two differ may happen to hold no case, so each arm is given two.
        for arm, scale in zip(other.contrast.arms, other._scales, strict=True):
            whole = arm.whole
            one_case = 1.0 if self.contrast.is_yes_no else _usual_amount(whole)
            variance += 2 * (scale[0] * one_case * ratio(whole.squares, whole.weight)) ** 2 * max(share, 1 - share)
        return np.asarray(variance)


def _usual_amount(whole: Sums) -> float:
    """The size of a row that stands out: the spread, or where most amounts are 0, that of one which is not."""
    spread = float(np.sqrt(whole.variance * whole.effective_rows))
    return spread * float(np.clip(ratio(spread, abs(whole.mean)), 1, 10))


def _wilson_margins(side: Sums, widening: Floats, z: float) -> tuple[Floats, Floats]:
    rate = np.clip(side.mean, 0, 1)
    by_spread = np.where(side.variance > 0, ratio(rate * (1 - rate), side.variance), np.inf)
    rows = np.minimum(side.effective_rows, by_spread) / widening
    centre = (rate * rows + z**2 / 2) / (rows + z**2)
    margin = z * np.sqrt(rate * (1 - rate) * rows + z**2 / 4) / (rows + z**2)
    return np.maximum(rate - centre + margin, 0), np.maximum(centre + margin - rate, 0)


def balanced(arm: ArmTally, edges: Floats, factors: Floats) -> ArmTally:
    """Multiply an arm's weights by a factor for each band of score. The bands past the last factor are dropped."""
    bands = arm.bands_of(arm.scores, edges)
    kept = int(np.count_nonzero(bands < len(factors)))
    running = arm.steps[:kept].reweighted(factors[bands[:kept]]).each(running_total)
    parts = arm.parts
    if parts is not None:
        scale = np.append(factors, 0)[np.minimum(arm.bands_of(parts.scores, edges), len(factors))]
        parts = replace(parts, weight=parts.weight * scale, total=parts.total * scale)
    return replace(arm, scores=arm.scores[:kept], running=running, parts=parts)
