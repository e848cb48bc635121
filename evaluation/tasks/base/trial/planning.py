"""How many more rows would settle a trial that cannot tell yet."""

from dataclasses import dataclass

import numpy as np

from ....stats.disclosure import round_step
from ....stats.effect import times_the_rows
from ....text.numbers import rounded_up
from .analysis import ArmEffect, Trial
from .money import Earnings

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
    return Plan(_further(trial, effect, times_the_rows(found, gap, treatments)), gap, is_as_seen)


def more_rows_for_money(trial: Trial, effect: ArmEffect, money: Earnings | None) -> int | None:
    """Where acting works but may not pay. None if it is so near to breaking even that no likely trial would tell."""
    if money is None or money.verdict != "unclear" or effect.verdict != "better" or not money.brought:
        return None
    times = times_the_rows(money.units, money.units.difference * money.gain / money.brought)
    return _further(trial, effect, times) if times <= _MOST_TIMES else None


def _further(trial: Trial, effect: ArmEffect, times: float) -> int:
    rows = sum(effect.found.rows) if effect.strata else sum(each.whole.rows for each in trial.tallies)
    return int(rounded_up(max((max(times, _LEAST_TIMES) - 1) * rows, 10)))
