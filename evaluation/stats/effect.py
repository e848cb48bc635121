"""What acting changed: one arm against the control, by Newcombe's method for rates and Welch's for amounts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, Ints
from .arms import ArmTally, Sums, ratio
from .clusters import changes_in_mean, effective_clusters, for_few, jackknife_variance, sums_by
from .ranges import Z95, Range, two_sided_p, wilson

FEWEST_UNITS = 5  # in each arm, for a verdict
_NO_EDGES = np.zeros(0)
_MOST_SKEW = 0.15  # of the difference itself; beyond it, Welch's range errs to one side
_LARGEST_Z = 37.0  # beyond which a p-value is 0 in floating point


@dataclass(frozen=True)
class Difference:
    """The treated less the control."""

    treated_mean: float
    control_mean: float  # within bands: of controls who score as the treated do
    interval: Range | None  # None where amounts show no spread to go by, or an arm has no rows
    variance: float
    p_value: float  # two-sided, with no allowance for other arms
    weight: float  # of the treated rows that were compared
    rows: tuple[int, int]  # those compared: the treated, and the controls
    units: float  # the independent rows or clusters of the arm that has fewer, in effect

    @property
    def difference(self) -> float:
        return self.treated_mean - self.control_mean


def compare(
    treated: ArmTally,
    control: ArmTally,
    is_yes_no: bool,
    edges: Floats | None = None,
    kept: Sequence[int] | None = None,
) -> Difference:
    """With `edges`, compare within those bands of score, or the `kept` ones, each counting as its treated rows do."""
    edges = _NO_EDGES if edges is None else edges
    ours, theirs = treated.in_bands(edges), control.in_bands(edges)
    is_used = (ours.rows > 0) & (theirs.rows > 0)
    if kept is not None:
        is_used &= np.isin(np.arange(len(is_used)), kept)
    matched = ratio(ours.weight, theirs.weight) if np.count_nonzero(is_used) > 1 else 1.0
    factors = is_used * 1.0, is_used * matched
    sides = [sums.reweighted(factor)[is_used].summed() for sums, factor in zip((ours, theirs), factors, strict=True)]
    rows = int(sides[0].rows), int(sides[1].rows)
    if not is_used.any():
        return Difference(0.0, 0.0, None, 0.0, 1.0, 0.0, rows, 0.0)
    widening, units = _allowing_for_clusters((treated, control), sides, edges, factors)
    interval: Range | None
    if is_yes_no:
        interval, variance, p_value = _newcombe(sides, widening, units)
    else:
        interval, variance, p_value = _welch(sides, widening, units, max(abs(treated.skewness), abs(control.skewness)))
    fewest = round(min(units or [side.effective_rows for side in sides]), 6)
    return Difference(sides[0].mean, sides[1].mean, interval, variance, p_value, sides[0].weight, rows, fewest)


def _allowing_for_clusters(
    tallies: Sequence[ArmTally], sides: Sequence[Sums], edges: Floats, factors: Sequence[Floats]
) -> tuple[float, list[float]]:
    """The factor on the difference's variance, by leaving out one cluster at a time, and each arm's clusters."""
    parts = [each.parts for each in tallies if each.parts is not None]
    if len(parts) < len(tallies):
        return 1.0, []
    count = max(int(each.clusters.max()) for each in parts) + 1
    changes, sizes = [], []
    for tally, own, side, factor in zip(tallies, parts, sides, factors, strict=True):
        scale = factor[tally.bands_of(own.scores, edges)]
        sizes.append(sums_by(own.clusters, own.weight * scale, count))
        gaps = sums_by(own.clusters, (own.total - side.mean * own.weight) * scale, count)
        changes.append(changes_in_mean(gaps / side.weight, sizes[-1]) if sizes[-1].any() else gaps)
    units = [max(effective_clusters(each), 1.0) for each in sizes]
    if independent := sum(side.variance for side in sides):
        present: Ints = np.flatnonzero(sizes[0] + sizes[1])
        widening = jackknife_variance((changes[0] - changes[1])[present]) / independent
    else:  # nothing shows how alike a cluster's rows are, so they are taken for copies
        widening = max(side.effective_rows / each for side, each in zip(sides, units, strict=True))
    return max(round(widening, 7), 1.0), units


def _newcombe(sides: Sequence[Sums], widening: float, units: Sequence[float]) -> tuple[Range, float, float]:
    widening *= for_few(min(units)) if units else 1.0
    rates = [min(max(side.mean, 0.0), 1.0) for side in sides]
    # Kish's number, unless the weights go with the outcome in a way that leaves the rate less certain still.
    rows = [
        min(side.effective_rows, rate * (1 - rate) / side.variance if side.variance else math.inf) / widening
        for side, rate in zip(sides, rates, strict=True)
    ]

    def at(z: float) -> Range:
        ours, theirs = (wilson(rate, size, z) for rate, size in zip(rates, rows, strict=True))
        down = math.hypot(rates[0] - ours.low, theirs.high - rates[1])
        up = math.hypot(ours.high - rates[0], rates[1] - theirs.low)
        return Range(rates[0] - rates[1] - down, rates[0] - rates[1] + up)

    # The p-value is that of the widest range which leaves out zero, so the two cannot disagree.
    low, high = 0.0, _LARGEST_Z
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if at(middle).excludes(0) else (low, middle)
    interval = at(Z95)
    return interval, ((interval.high - interval.low) / (2 * Z95)) ** 2, two_sided_p(low)


def _welch(
    sides: Sequence[Sums], widening: float, units: Sequence[float], skewness: float
) -> tuple[Range | None, float, float]:
    from scipy.special import stdtr, stdtrit  # slow to load, and a yes or a no never needs it

    sizes = [side.effective_rows for side in sides]
    if min(*sizes, *units) < 1.5 or not any(side.variance for side in sides):
        return None, 0.0, 1.0
    variances = [side.variance * size / (size - 1) for side, size in zip(sides, sizes, strict=True)]
    shares = [each / sum(variances) for each in variances]
    freedom = 1 / sum(share**2 / (size - 1) for share, size in zip(shares, units or sizes, strict=True))
    gap, variance = sides[0].mean - sides[1].mean, sum(variances) * widening
    ours, theirs = (1 / size for size in sizes)
    if skewness * abs(ours - theirs) / math.sqrt(ours + theirs) > _MOST_SKEW:
        # A small arm that drew none of the rare large amounts looks low and steady, so it borrows the other's spread.
        pooled = sum(side.variance * size**2 for side, size in zip(sides, sizes, strict=True)) / (sum(sizes) - 2)
        variance = max(variance, pooled * (ours + theirs) * widening)
    margin = float(stdtrit(freedom, 0.975)) * math.sqrt(variance)
    return Range(gap - margin, gap + margin), variance, float(2 * stdtr(freedom, -abs(gap) / math.sqrt(variance)))


def times_the_rows(found: Difference, gap: float, arms: int = 1) -> float:
    """How much larger a trial would show a true difference of `gap` four times in five, among so many treatments."""
    z = NormalDist().inv_cdf(1 - 0.025 / arms) + NormalDist().inv_cdf(0.8)
    return z**2 * found.variance / gap**2 if gap else math.inf
