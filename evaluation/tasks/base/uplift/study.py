"""What is asked of a trial whose rows have scores."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ....data import Model
from ....data.array_rows import source_of
from ....data.row_source import Values
from ....options import Options, values
from ....stats.counts import Counts
from ....stats.population import Population
from ....stats.value import Costs, Limits
from ..trial.analysis import Trial

_FINEST = 0.02  # of the rows: a larger tie at the lowest score hides how the scores end


@dataclass(frozen=True)
class Study:
    """The last three are about the chosen score."""

    trial: Trial
    counts: Counts  # of all the chosen score's rows, which gives each list its length
    counts_of: Callable[[Model[Any]], Counts] = field(compare=False)  # the same for any score
    costs: Costs | None
    longest: float
    trial_of: str | None  # "everybody" or "list"; None where only the file can tell
    fixed: int | None = None  # the position of a list that was not chosen on these rows
    today: int | None = None  # today's cut-off, as a position
    picked: "Picked | None" = None

    @classmethod
    def of(cls, trial: Trial, options: Options, counts_of: Callable[[Model[Any]], Counts]) -> "Study":
        costs = values.trial_costs(options)
        longest = Limits(options.get("capacity"), options.get("budget")).longest_list(costs)
        return cls(trial, counts_of(trial.model), counts_of, costs, longest, options.get("trial_of"))


@dataclass(frozen=True)
class Picked:
    """Today's rule, where a column gives it."""

    column: str
    length: float
    rows: Values = field(compare=False)  # 1 for each row on its list


def counter(trial: Trial, options: Options) -> Callable[[Model[Any]], Counts]:
    """Count the rows at each score, for a report that has not done so already."""
    population = Population(values.share(options.get("base_rate"), "base_rate"), None, options.get("volume"))

    def counts_of(model: Model[Any]) -> Counts:
        def count() -> Counts:
            rows = model.judged if trial.arms.is_yes_no else replace(model.judged, actual=model.judged.actual != 0)
            source = source_of(trial.predictions.table, rows)
            is_lower = trial.tallies_of(model)[0].lower_is_likelier
            return replace(source, lower_is_likelier=is_lower, population=population).by_score.counts

        return trial.memo.get(("all arms", model.name), (trial, population), count)

    return counts_of


def ends_abruptly(counts: Counts) -> bool:
    """Whether the scores were cut off. A model's own thin out towards the end, or else run down to 0."""
    if counts.lower_is_likelier or counts.listed[-2] < (1 - _FINEST) * counts.total:
        return False
    tenth, twentieth = counts.scores[counts.positions_within(np.array([0.9, 0.95]) * counts.total)]
    last = counts.scores[-1]
    return bool(last > 2 * (tenth - last) and twentieth - last < 2 * (tenth - twentieth))
