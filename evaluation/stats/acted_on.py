"""What working a list does to the file that comes back: it may hold only the list, and its outcomes have changed."""

import math
from statistics import NormalDist

import numpy as np

from ..arrays import Floats
from .band_changes import auc_of_bands, change_in_chances, change_in_ranking, expected_cases
from .score_bands import BandTotals
from .since_approval import ALARMS

_LEAST_ABSENT = 0.1  # of the approved rows
_LEAST_LEAD = 0.05  # of AUC over chance, for its loss to be seen
_BY_LUCK = 1e-6
_BEYOND_LUCK = NormalDist().inv_cdf(1 - ALARMS)


def part(totals: BandTotals, bands: slice) -> BandTotals:
    by_batch = None if totals.by_batch is None else totals.by_batch[:, bands]
    return BandTotals(totals.weight[:, bands], totals.squares[:, bands], by_batch)


def bands_reached(before: Floats, now: Floats, units: float) -> int:
    """Count the bands down to where a file was cut off, or all of them if it was not. Both give rows by band."""
    reached = int(np.flatnonzero(now).max(initial=0)) + 1
    absent = before[reached:].sum() / before.sum()
    return reached if absent >= _LEAST_ABSENT and (1 - absent) ** units < _BY_LUCK else len(before)


def has_fallen_on_the_list(before: BandTotals, now: BandTotals, listed: int) -> bool:
    return change_in_chances(part(before, slice(listed)), part(now, slice(listed))).z > _BEYOND_LUCK


def is_the_rest_unchanged(before: BandTotals, now: BandTotals, listed: int) -> bool:
    """Cases that acting prevents are gone. Those that a failing model loses turn up below its list."""
    rest = slice(listed, None)
    if not now.rows[rest].sum():
        return True
    due, seen = (np.add.reduceat(each, [0, listed]) for each in (expected_cases(before, now.rows), now.weight[0]))
    on_the_list, below = (math.log((one + 0.5) / (other + 0.5)) for one, other in zip(seen, due, strict=True))
    has_moved_down, has_fallen_too = seen[1] - due[1] > (due[0] - seen[0]) / 2, below < on_the_list / 2
    ranks_worse = change_in_ranking(part(before, rest), part(now, rest)).p_value() < ALARMS
    return not (has_moved_down or has_fallen_too or ranks_worse or _looks_random(part(before, rest), part(now, rest)))


def _looks_random(before: BandTotals, now: BandTotals) -> bool:
    """A small file proves nothing either way, so it is asked which it is nearer to: the approved order, or none."""
    if not now.weight.sum(axis=1).all():
        return False
    lead, lead_now = (auc_of_bands(*each.weight) - 0.5 for each in (before, now))
    return lead >= _LEAST_LEAD and lead_now < lead / 2
