"""How well the scores put cases first, over all cut-offs."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .blocks import after, blocks, steps, summed
from .clusters import changes_in_mean
from .counts import Counts, Running
from .decision import Contest, verdict_of
from .ranges import Z95, Range, around, two_sided_p, wilson

# Below this many rows in either class, the normal approximations behind a verdict do not hold.
FEWEST_FOR_VERDICT = 5
# With fewer rows' worth of the smaller class out of order, AUC's errors are lopsided.
_FEWEST_FOR_EVEN_RANGE = 5
# Such a file may also lack the odd case that scores low, so its variance is not taken at its word. Set by simulation.
_MOST_TRIALS_IN_A_ROW = 8


@dataclass(frozen=True)
class Auc:
    value: float
    variance: float | None  # DeLong's; None with a single row in a class
    rarer_rows: float = math.inf

    @property
    def range(self) -> Range | None:
        """DeLong's interval, or None when it sees no spread, as with a perfect or a constant score."""
        if not self.variance:
            return None
        low, high = around(self.value, self.variance)
        if 0 < self.rarer_rows * min(self.value, 1 - self.value) < _FEWEST_FOR_EVEN_RANGE:
            rows = min(self.value * (1 - self.value) / self.variance, _MOST_TRIALS_IN_A_ROW * self.rarer_rows)
            lopsided = wilson(self.value, rows)
            low, high = min(low, lopsided.low), max(high, lopsided.high)
        return Range(max(low, 0.0), min(high, 1.0))


def share_ahead(group: Running, block: slice | None = None) -> Floats:
    """For each distinct score, the share of `group` ranked ahead of it, counting ties as half."""
    block = block or slice(0, len(group.weight) - 1)
    return (group.weight[block] + group.weight[after(block)]) / (2 * group.total)


def variance_of_mean(squared_deviations: float, group: Running) -> float:
    """The variance of a class's mean, from the sum of (weight × deviation)²."""
    return squared_deviations / group.total**2 * group.row_count / (group.row_count - 1)


def auc(counts: Counts) -> Auc | None:
    if not counts.has_both_classes:
        return None
    counts = counts.corners
    cases, others = counts.cases, counts.others
    ahead = summed(lambda block: steps(others.weight, block) @ share_ahead(cases, block), counts.levels)
    value = min(ahead / others.total, 1.0)
    if min(cases.row_count, others.row_count) < 2:
        return Auc(value, None)

    def variance_from(group: Running, rest: Running, mean: float) -> float:
        squares = summed(lambda at: steps(group.squares, at) @ (share_ahead(rest, at) - mean) ** 2, counts.levels)
        return variance_of_mean(squares, group)

    variance = variance_from(cases, others, 1 - value) + variance_from(others, cases, value)
    if counts.clusters is not None:
        variance = counts.allowing_for(variance, changes_in_auc(counts))
    return Auc(value, variance if variance > 1e-24 else 0.0, counts.rarer_rows)


def changes_in_auc(counts: Counts) -> Floats:
    """How far each cluster moves AUC: Obuchowski's sums of DeLong's placements, scaled as the jackknife does."""
    assert counts.clusters is not None
    cases, others = counts.cases, counts.others
    sums = counts.sums_by_cluster((1 - share_ahead(others)) / cases.total, share_ahead(cases) / others.total)
    shares = counts.clusters.shares[:, counts.clusters.present]
    return changes_in_mean(sums[0], shares[0]) + changes_in_mean(sums[1], shares[1])


def variance_by_luck(counts: Counts) -> float:
    """The variance of AUC when scores have nothing to do with outcomes: Mann and Whitney's, allowing for ties."""
    cases, others = counts.cases, counts.others
    rows = cases.effective_rows + others.effective_rows
    per_case, per_other = cases.effective_rows / cases.total, others.effective_rows / others.total

    def cubed_ties(block: slice) -> float:
        tied = steps(cases.weight, block) * per_case + steps(others.weight, block) * per_other
        return float(tied @ tied**2)

    untied_share = max(1 - summed(cubed_ties, counts.levels) / rows**3, 0.0)
    return untied_share * rows**2 / (rows - 1) / (12 * cases.effective_rows * others.effective_rows)


def against_chance(counts: Counts, area: Auc | None) -> Contest:
    """Test AUC against chance. DeLong's range and Mann-Whitney must agree, as each alone errs on small files."""
    if area is None or counts.rarer_rows < FEWEST_FOR_VERDICT:
        return Contest("random", "unclear", 1.0, False, reason="too_few" if area else "one_class")
    luck, lead, bounds = variance_by_luck(counts), area.value - 0.5, area.range
    if not luck or counts.levels == 1:
        return Contest("random", "unclear", 1.0, False)
    margin = 0.0 if bounds is None else area.value - bounds.low if lead > 0 else bounds.high - area.value
    p_value = two_sided_p(lead / max(math.sqrt(luck), margin / Z95))
    return Contest("random", verdict_of(lead, p_value), p_value, lead > 0)


def average_precision(counts: Counts) -> float | None:
    if not counts.cases.total:
        return None
    found, listed = counts.corners.cases.weight, counts.corners.listed_at
    total = summed(lambda block: steps(found, block) @ (found[after(block)] / listed(after(block))), len(found) - 1)
    return min(total / counts.cases.total, 1.0)


def ks(counts: Counts) -> float | None:
    if not counts.has_both_classes:
        return None
    cases, others = counts.corners.cases, counts.corners.others
    gaps = (cases.weight[at] / cases.total - others.weight[at] / others.total for at in blocks(len(cases.weight)))
    return float(max(np.abs(gap).max() for gap in gaps))


def largest_tie(counts: Counts) -> float:
    """The share of all rows that have the commonest score."""
    return float(max(counts.level_sizes(block).max() for block in blocks(counts.levels))) / counts.total
