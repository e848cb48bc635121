"""How many more rows would settle a trial that cannot tell yet."""

from dataclasses import dataclass

import numpy as np

from ....stats.disclosure import round_step
from ....stats.effect import times_the_rows
from ....text.numbers import rounded_up
from .analysis import ArmEffect, Trial

_MOST_TIMES = 20  # a difference that needs a larger trial than this is too slight to plan on
_LEAST_TIMES = 1.25


@dataclass(frozen=True)
class Plan:
    rows: int  # more, split between the arms as before
    gap: float  # the true difference that they would show four times in five
    is_as_seen: bool  # otherwise next to none was seen, and the gap is a round one that the range allows


def more_rows(trial: Trial, effect: ArmEffect) -> Plan | None:
    found, treatments = effect.found, len(trial.effects)
    if effect.doubt or effect.verdict != "unclear" or found.interval is None:
        return None
    gap = abs(found.difference)
    if not (is_as_seen := times_the_rows(found, gap, treatments) <= _MOST_TIMES):
        gap = float(round_step(np.array((found.interval.high - found.interval.low) / 2)))
    times = max(times_the_rows(found, gap, treatments), _LEAST_TIMES)
    rows = sum(found.rows) if effect.strata else sum(each.whole.rows for each in trial.tallies)
    return Plan(int(rounded_up(max((times - 1) * rows, 10))), gap, is_as_seen)
