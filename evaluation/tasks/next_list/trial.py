"""How much of the next list a trial would have to leave alone."""

import math
from dataclasses import dataclass
from statistics import harmonic_mean

from ...stats.trial import rows_per_group, smallest_control
from ...text.numbers import count, percent, rough_count
from ..binary.wording.trial import MOST_LISTS
from .view import NextListView

_SHARE_WITHOUT_COSTS = 0.25


@dataclass(frozen=True)
class TrialSize:
    """What it takes for four trials in five to show that acting pays or, with no costs, that it changes anything."""

    per_group: int  # in two equal groups
    share: float  # of each list, to hold back
    lists: int


def trial_size(view: NextListView) -> TrialSize | None:
    if not view.may_hold_back or view.cases is None or not view.cases.value or view.listed < 2:
        return None
    rate, costs, rows = view.cases.value / view.listed, view.costs, view.listed / view.plan.new.widening
    effect, needed = rate * (costs.changed_share if costs else _SHARE_WITHOUT_COSTS), 0.0
    if costs and (gain := view.plan.gain()):
        spend = view.listed * costs.action_cost + costs.fixed_cost * view.plan.periods
        needed = effect * spend / (gain.value + spend) if gain.value > 0 else math.inf
    if effect <= 0 or (size := rows_per_group(rate, rate - effect, needed)) is None:
        return None
    if (lists := math.ceil(2 * size / rows)) > 1:
        return TrialSize(size, 0.5, lists)
    return TrialSize(
        size, min(math.ceil(smallest_control(rate, rate - effect, needed, rows) / rows * 100) / 100, 0.5), 1
    )


def suggested_share(view: NextListView) -> float | None:
    size = trial_size(view)
    return size.share if size and size.lists <= MOST_LISTS else None


def advice(view: NextListView) -> str:
    """Say what a trial needs, or whether the share that is held back is enough for one."""
    if (size := trial_size(view)) is None:
        return ""
    share = percent(view.costs.changed_share if view.costs else _SHARE_WITHOUT_COSTS)
    shows = "that it pays" if view.costs else "it"
    guess = f"acting makes the difference for {share} of the {view.words.all_cases}"
    power = f"If {guess}, four such trials in five will show {shows}."
    if view.held_back:
        each = harmonic_mean([view.held_back, view.acted_on]) / view.plan.new.widening
        if (lists := math.ceil(size.per_group / each)) == 1:
            return power
        is_better = size.lists < min(lists, MOST_LISTS + 1)
        better = f", or {count(size.lists)} with {percent(size.share)} held back" * is_better
        return f"That is too few for one list to tell: a trial takes about {rough_count(lists)} lists{better}."
    if size.lists > MOST_LISTS:
        return f"A trial would take about {rough_count(size.lists)} lists of this length, which is too long to wait."
    if size.lists > 1:
        return f"Hold back half of the next {size.lists} lists, as one is too short for a trial. {power}"
    return (
        f"Hold back {percent(size.share)} of the list, or {view.words.n_rows(round(size.share * view.listed))}. {power}"
    )
