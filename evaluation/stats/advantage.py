"""What a model's list gains over another way of choosing, on the same rows."""

import math
from dataclasses import dataclass

from .clusters import changes_in_mean
from .cross_fit import CrossFit, unseen_variance
from .decision import Against, Contest, Verdict, verdict_of
from .ranges import Z95, Range, two_sided_p
from .value import Gains, ValueCurve, gains_by_batch


@dataclass(frozen=True, eq=False)
class Alternative:
    """A way of working without the model: it acts on a random `share` of some rows."""

    against: Against
    share: float
    # What those rows add, in the order of the model's list. None comes after `end`.
    cases: Gains
    others: Gains
    end: int
    fixed_cost: float
    hindsight: float = 0.0  # what it gains in the file only because its own cut-off was chosen there

    @property
    def gain(self) -> float:
        added = float(self.cases.total[self.end] + self.others.total[self.end])
        return self.share * added - self.fixed_cost - self.hindsight if self.share else 0.0

    @classmethod
    def without_model(cls, curve: ValueCurve) -> "Alternative":
        """The best of nobody, everybody and a random list within the limits."""
        share = curve.baseline_length / curve.counts.total if curve.baseline_gain else 0.0
        against: Against = "nobody" if not share else "everybody" if share >= 1 else "random"
        return cls(against, share, curve.cases, curve.others, curve.counts.levels, curve.fixed_cost)

    @classmethod
    def picking(cls, curve: ValueCurve, cases: Gains, others: Gains, length: float) -> "Alternative":
        """Today's rule, which picks so many rows. It is held to the same limits as the model."""
        share = min(curve.longest / length, 1.0) if length else 0.0
        return cls("today", share, cases, others, curve.counts.levels, curve.fixed_cost)

    @classmethod
    def cut_at(cls, curve: ValueCurve, position: int) -> "Alternative":
        """Today's cut-off on the model's own score."""
        end = min(position, curve.last_allowed)
        return cls("today", float(end > 0), curve.cases, curve.others, end, curve.fixed_cost)


def _variance(curve: ValueCurve, other: Alternative, position: int, base_rate_known: bool) -> float:
    """Of the difference in gain, to which a row adds its amount × (listed by the model − listed by the other)."""
    counts, share, end = curve.counts, other.share, other.end
    variance, sums = 0.0, []
    for own, theirs, group in ((curve.cases, other.cases, counts.cases), (curve.others, other.others, counts.others)):
        both = theirs.squares[min(position, end)]
        variance += own.squares[position] - 2 * share * both + share**2 * theirs.squares[end]
        sums.append((own.total[position] - share * theirs.total[end], group.row_count))
    if not base_rate_known:
        sums = [(sums[0][0] + sums[1][0], counts.row_count)]
    variance = max(float(variance - sum(total**2 / rows for total, rows in sums)), 0.0)
    if counts.clusters:
        gaps = gains_by_batch(counts, curve.cases, curve.others, position)
        gaps -= share * gains_by_batch(counts, other.cases, other.others, end)
        sizes = counts.cells_by_batch(0).sum(axis=0)
        variance = counts.allowing_for(variance, changes_in_mean(gaps.sum(axis=0), sizes))
    return variance + unseen_variance(curve)


def _judged(curve: ValueCurve, other: Alternative, position: int, gain: float, variance: float) -> tuple[Range, float]:
    """The range and the p-value of a difference in gain, allowing also for a share that a trial measured."""
    theirs = 0.0 if other.cases.slope is None else other.share * float(other.cases.slope[other.end])
    margin = Z95 * math.sqrt(variance)
    below, above = map(float, curve.with_share(margin, margin, curve.slopes(position) - theirs))
    towards_zero = below if gain > 0 else above
    return Range(gain - below, gain + above), two_sided_p(Z95 * gain / towards_zero) if towards_zero else 1.0


def contest(
    curve: ValueCurve, cross_fit: CrossFit, other: Alternative, position: int, base_rate_known: bool = False
) -> Contest:
    """Set a list against the alternative. None is expected to gain more than the best one does, cross-fitted."""
    is_best, in_file = position == curve.best > 0, curve.gain(position) - other.gain
    expected = cross_fit.estimate if is_best else min(curve.gain(position), cross_fit.estimate)
    gain = (expected if position else 0.0) - other.gain  # an empty list is sure to gain nothing
    by_luck = _variance(curve, other, position, base_rate_known) + (other.hindsight / 2) ** 2
    variance = by_luck + ((in_file - gain) / 2) ** 2  # as in cross_fit, half of what hindsight added counts as error
    interval, p_value = _judged(curve, other, position, gain, variance if position or other.share else 0.0)
    interval = cross_fit.range if is_best and other.against == "nobody" else interval
    if in_file < 0:  # hindsight only flatters a list, so one that is behind in the file is behind
        p_value = _judged(curve, other, position, in_file, by_luck)[1]
    verdict: Verdict = "better" if interval.low > 0 else "worse" if in_file < 0 and p_value < 0.05 else "unclear"
    if other.against != "today":
        # The band is the stricter test, as it holds for all lists at once.
        verdict = "unclear" if cross_fit.verdict == "better" and interval.low <= 0 else cross_fit.verdict
        p_value = 0.0 if verdict == "worse" else p_value
    # More rows of this kind settle nothing if most of the doubt is in the measured share.
    is_the_share = verdict == "unclear" and gain > 0 and (gain - interval.low) ** 2 > 2 * Z95**2 * variance
    reason = "share_unsure" if is_the_share and any(curve.share_margins) else ""
    return Contest(other.against, verdict, p_value, gain > 0, gain, interval, reason)


def of_a_fixed_list(curve: ValueCurve, other: Alternative, position: int) -> Contest:
    """Set a list that was not chosen on these rows against the alternative."""
    gain, variance = curve.gain(position) - other.gain, _variance(curve, other, position, base_rate_known=False)
    interval, p_value = _judged(curve, other, position, gain, variance)
    p_value = p_value if interval.low < interval.high else float(not gain)
    return Contest(other.against, verdict_of(gain, p_value), p_value, gain > 0, gain, interval)
