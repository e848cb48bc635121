"""Whether a score finds those whom acting works on, and the share of outcomes that acting changes."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..threads import LONG, side_by_side
from .arms import ArmTally, ratio
from .clusters import effective_clusters, for_few, sums_by, widened
from .ranges import Range, around, lowest_ratio, two_sided_p
from .uplift import Contrast, UpliftLists

FEWEST_CASES = 10  # an arm needs more than this, and as many of the rest


@dataclass(frozen=True)
class Targeting:
    """Q: how much more the outcome goes with a row's place on the list among the treated than among the controls."""

    q: float
    variance: float
    has_enough_cases: bool

    @property
    def interval(self) -> Range:
        return around(self.q, self.variance)

    @property
    def p_value(self) -> float:
        return two_sided_p(self.q / math.sqrt(self.variance)) if self.has_enough_cases and self.variance else 1.0


def targeting(contrast: Contrast, *, by_score: bool = False) -> Targeting:
    """A row's place is its mid-rank among both arms, as a share that is highest at the top, or else its own score."""
    if not all(arm.whole.weight for arm in contrast.arms):
        return Targeting(0.0, 0.0, False)
    by_cluster, units = [], []

    def of_arm(side: int) -> tuple[float, float]:
        arm, other, factor = contrast.arms[side], contrast.arms[1 - side], contrast.factors[side]
        whole = arm.whole
        weights, totals, mean = np.diff(arm.running.weight), np.diff(arm.running.total), whole.mean
        places = arm.scores.copy() if by_score else _places(arm, other, weights)
        places -= _dot(weights, places) / whole.weight
        own, running = _dot(places, totals) / whole.weight, arm.running
        known = {id(running.weight): weights, id(running.total): totals}  # all there is, for plain yes/no rows
        squares, cross, second = (
            known[id(each)] if id(each) in known else np.diff(each)
            for each in (running.squares, running.cross, running.second)
        )
        squared = places * places
        spread = _dot(squared, second) - 2 * mean * _dot(squared, cross) + mean**2 * _dot(squared, squares)
        spread += own**2 * whole.squares - 2 * own * (_dot(places, cross) - mean * _dot(places, squares))
        if (parts := arm.parts) is not None:
            at = places[np.maximum(arm.positions_of(parts.scores) - 1, 0)]
            moves = factor * (at * (parts.total - mean * parts.weight) - own * parts.weight) / whole.weight
            by_cluster.append((parts.clusters, moves))
            units.append(effective_clusters(sums_by(parts.clusters, parts.weight)))
        return factor * own, factor**2 * max(float(spread), 0.0) / whole.weight**2

    is_long = all(len(arm.scores) > LONG and arm.parts is None for arm in contrast.arms)
    treated, control = side_by_side(of_arm, (0, 1), at_once=is_long)
    q, variance = treated[0] + control[0], treated[1] + control[1]
    if by_cluster:
        clusters, changes = map(np.concatenate, zip(*by_cluster, strict=True))
        moves, few = sums_by(clusters, changes), max(min(units), 2)
        variance = widened(variance, float(moves @ moves) * few / (few - 1) * for_few(few))
    return Targeting(q, variance, has_enough_cases(contrast))


def _dot(one: Floats, other: Floats) -> float:
    """Without BLAS, whose threads go on spinning long after so short a sum."""
    return float(np.einsum("i,i", one, other))


def places_of(contrast: Contrast, side: int, scores: Floats) -> Floats:
    """The mid-ranks of some rows of one arm."""
    arm, other = contrast.arms[side], contrast.arms[1 - side]
    return _places(arm, other, np.diff(arm.running.weight))[arm.positions_of(scores) - 1]


def _places(arm: ArmTally, other: ArmTally, weights: Floats) -> Floats:
    # A stable sort merges two runs in one pass, which is several times quicker than a search for each score.
    keys = np.concatenate((other.scores, arm.scores))
    keys *= 1 if arm.lower_is_likelier else -1
    through = np.flatnonzero(np.argsort(keys, kind="stable") >= len(other.scores)) - np.arange(len(arm.scores))
    shared = np.flatnonzero(np.append(np.nan, other.scores)[through] == arm.scores)
    ahead, tied = other.running.weight[through], through[shared]
    ahead[shared] = (ahead[shared] + other.running.weight[tied - 1]) / 2
    ahead += arm.running.weight[1:] - weights / 2
    ahead /= -(arm.whole.weight + other.whole.weight)
    return np.asarray(np.add(ahead, 1, out=ahead))


def has_enough_cases(contrast: Contrast) -> bool:
    return all(round(_effective_cases(arm, contrast.is_yes_no), 6) > FEWEST_CASES for arm in contrast.arms)


def _effective_cases(arm: ArmTally, is_yes_no: bool) -> float:
    """Kish's number for the rarer outcome. For amounts that are never negative, it is for those that are not 0."""
    whole, parts = arm.whole, arm.parts
    is_signed = not is_yes_no and (np.diff(arm.running.total) < 0).any()
    found = [whole.effective_rows if is_signed else ratio(whole.total**2, whole.second)]
    if is_yes_no:
        found.append(ratio((whole.weight - whole.total) ** 2, whole.squares - whole.second))
    if parts is not None:
        sides = [parts.weight if is_signed else parts.total, *[parts.weight - parts.total] * is_yes_no]
        found += [effective_clusters(sums_by(parts.clusters, each)) for each in sides]
    return float(min(found))


class MeasuredShare(NamedTuple):
    estimate: float
    low: float
    high: float


def changed_share(listed: UpliftLists, at: int = 0) -> MeasuredShare | None:
    """Of one list's cases in the arm that has more, the share that the other arm lacks. It is below 0 for harm.

    So it never overstates, whether or not a later file's rows were acted on. The range is MOVER's, for their ratio.
    """
    rates = [float(side.mean[at]) for side in listed.sides]
    if not listed.is_measured[at] or not any(rates):
        return None
    margins = listed.mean_margins()
    arms = [
        (rate, rate - float(down[at]), rate + float(up[at])) for rate, (down, up) in zip(rates, margins, strict=True)
    ]
    more, fewer = arms if listed.contrast.factors[0] > 0 else arms[::-1]  # as it is, if acting does good

    def share(top: float, bottom: float) -> float:
        return float((top - bottom) / max(top, bottom))

    low = share(lowest_ratio(more[0], more[1], fewer[0], fewer[2]), 1)
    high = share(1, lowest_ratio(fewer[0], fewer[1], more[0], more[2]))
    estimate = share(more[0], fewer[0])
    return MeasuredShare(estimate, min(low, estimate), max(high, estimate))
