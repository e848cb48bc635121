"""Scores read as probabilities. `chances` holds one for each distinct score of the counts table."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import NormalDist, median
from typing import Literal

import numpy as np

from ..arrays import Floats
from .blocks import after, blocks, steps, summed
from .counts import Counts
from .ranges import Range, as_if_independent, share_range

Loss = Callable[[Floats], Floats]

CLIP = float(np.finfo(np.float64).eps)  # how far from 0 and 1 log loss keeps a chance, as scikit-learn does
# Fewer than this in either class cannot show that chances hold, only that they fail.
FEWEST_TO_TRUST_CHANCES = 100


def as_chances(counts: Counts, trained_rate: float | None = None) -> Floats | None:
    """The scores as chances, if they lie within 0 to 1. With `trained_rate`, they move to the table's base rate."""
    low, high = counts.score_range
    if low < 0 or high > 1:
        return None
    chances = 1 - counts.scores if counts.lower_is_likelier else counts.scores
    if trained_rate is None or not counts.has_both_classes:
        return chances
    moved = chances * odds_ratio(counts, trained_rate)
    return moved / (moved + (1 - chances))


def odds_ratio(counts: Counts, trained_rate: float) -> float:
    """The table's odds of a case, over those that the model was trained at."""
    return counts.cases.total / counts.others.total * (1 - trained_rate) / trained_rate


def _mean_loss(counts: Counts, chances: Floats, of_case: Loss, of_other: Loss) -> float:
    def loss(block: slice) -> float:
        cases, others = steps(counts.cases.weight, block), steps(counts.others.weight, block)
        at = np.flatnonzero(cases > 0)  # usually few
        return float(cases[at] @ of_case(chances[block][at]) + others @ of_other(chances[block]))

    return summed(loss, counts.levels) / counts.total


def log_loss(counts: Counts, chances: Floats) -> float:
    def clipped_log(chance: Floats) -> Floats:
        return np.log(np.clip(chance, CLIP, 1 - CLIP))

    return -_mean_loss(counts, chances, clipped_log, lambda chance: clipped_log(1 - chance))


def log_loss_of_base_rate(rate: float) -> float:
    return -sum(share * math.log(share) for share in (rate, 1 - rate) if share) + 0.0


def brier(counts: Counts, chances: Floats) -> float:
    return min(_mean_loss(counts, chances, lambda chance: (1 - chance) ** 2, np.square), 1.0)


def certain_and_wrong(counts: Counts, chances: Floats) -> int:
    """The number of rows given a chance of exactly 0 or 1 that turned out the other way."""
    # Chances fall along the table, so the certain ones are at its two ends.
    after_ones = bisect_left(chances, True, key=lambda chance: chance < 1)
    before_zeros = bisect_left(chances, True, key=lambda chance: chance == 0)
    return int(counts.others.rows[after_ones] + counts.cases.rows[-1] - counts.cases.rows[before_zeros])


@dataclass(frozen=True)
class CalibrationBand:
    """Rows with similar chances: what the model said, and what happened."""

    rows: float
    said: float
    happened: float
    range: Range
    is_off: bool


@dataclass(frozen=True)
class Calibration:
    bands: tuple[CalibrationBand, ...]  # likeliest first
    overall: CalibrationBand
    status: Literal["holds", "off", "too_few"]

    @property
    def worst(self) -> CalibrationBand:
        """The widest gap among those that are off, or else among all."""
        return max((*self.bands, self.overall), key=lambda band: (band.is_off, abs(band.said - band.happened)))


def _expected_cases(counts: Counts, chances: Floats) -> Floats:
    """The running total of the chances."""
    expected = np.zeros(counts.levels + 1)
    for block in blocks(counts.levels):
        expected[after(block)] = counts.level_sizes(block) * chances[block]
    return np.cumsum(expected, out=expected)


def _band_edges(counts: Counts, expected: Floats) -> list[int]:
    """Bands hold equal parts of the rows and of the expected cases, so that a rare outcome's top scores get several."""

    def progress(at: int) -> float:
        return float(counts.listed_at(at) / counts.total + (expected[at] / expected[-1] if expected[-1] else 0))

    marks = np.linspace(0, progress(counts.levels), int(np.clip(counts.rarer_rows // 10, 3, 10)) + 1)[1:-1]
    return sorted({0, *(bisect_left(range(counts.levels), mark, key=progress) for mark in marks), counts.levels})


def calibration(counts: Counts, chances: Floats) -> Calibration:
    expected = _expected_cases(counts, chances)
    edges = _band_edges(counts, expected)
    tail = 0.025 / len(edges)
    most_by_luck = NormalDist().inv_cdf(1 - tail) ** 2
    heaviest = max(counts.cases.row_weight, counts.others.row_weight)
    case_weight, other_weight = counts.cases.row_weight or heaviest, counts.others.row_weight or heaviest

    def cases_due(block: slice) -> float:
        # The test counts effective rows, so each chance is moved to the mix of classes that the file really holds.
        in_file = chances[block] / (chances[block] + (1 - chances[block]) * (case_weight / other_weight))
        rows = steps(counts.cases.weight, block) / case_weight + steps(counts.others.weight, block) / other_weight
        return float(rows @ in_file)

    @cache
    def rows_alike(start: int, stop: int, tail: float) -> float:
        """The factor by which any clusters raise the variance of a band's rate."""
        squares = counts.squared_weights(stop, start)
        return as_if_independent(squares, ["found"], ["false_alarms"], tail=tail).listed / (squares.listed or 1)

    # A band that happens to lack a large cluster's cases looks both off and sure, so it is taken to be like the rest.
    usual = median(rows_alike(*span, tail) for span in pairwise(edges))

    def band(start: int, stop: int, due: float) -> CalibrationBand | None:
        cases, others = (float(group.weight[stop] - group.weight[start]) for group in (counts.cases, counts.others))
        squares = counts.squared_weights(stop, start)
        if cases + others <= 0 or squares.listed <= 0:
            return None
        for_range, for_test = rows_alike(start, stop, 0.025), max(rows_alike(start, stop, tail), usual)
        unseen = case_weight * for_range, other_weight * for_range
        bounds = share_range(cases, others, squares.found * for_range, squares.false_alarms * for_range, unseen=unseen)
        assert bounds is not None
        rows = cases + others
        said, happened = min(float(expected[stop] - expected[start]) / rows, 1.0), cases / rows
        surprise = _deviance(cases / case_weight / for_test, others / other_weight / for_test, due / for_test)
        return CalibrationBand(rows, said, happened, bounds, surprise > most_by_luck and _gap_matters(said, happened))

    is_even = case_weight == other_weight
    dues = [
        float(expected[stop] - expected[start]) / case_weight if is_even else summed(cases_due, stop, start)
        for start, stop in pairwise(edges)
    ]
    bands = tuple(filter(None, map(band, edges[:-1], edges[1:], dues)))
    overall = band(0, counts.levels, sum(dues)) or bands[0]
    if any(each.is_off for each in (*bands, overall)):
        return Calibration(bands, overall, "off")
    return Calibration(bands, overall, "holds" if counts.rarer_rows >= FEWEST_TO_TRUST_CHANCES else "too_few")


def _deviance(cases: float, others: float, due: float) -> float:
    """The likelihood-ratio statistic. A z-test cries wolf where less than one case is due."""
    surplus = math.copysign(max(abs(cases - due) - 0.5, 0.0), cases - due)  # counts move in whole rows
    others_due = cases + others - due
    sides = (due + surplus, due), (others_due - surplus, others_due)
    return 2 * sum(seen * math.log(seen / max(wanted, CLIP)) for seen, wanted in sides if seen > 0)


def _gap_matters(said: float, happened: float) -> bool:
    """Five points, or a quarter of the rarer side: with enough rows, any gap is beyond luck."""
    return abs(said - happened) > min(0.05, min(said, 1 - said) / 4)
