"""What the trial earned as it was run, after its costs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....data import Model, UsableRows
from ....data.arms import tally_arms
from ....data.row_source import no_amount
from ....errors import InputError
from ....stats.arms import ArmTally
from ....stats.decision import Verdict
from ....stats.effect import Difference, compare
from ....stats.ranges import Range
from ....stats.value import LARGEST_AMOUNT, Costs
from .analysis import ArmEffect, Trial


@dataclass(frozen=True)
class Earnings:
    """Of the treated rows that were compared."""

    brought: float
    brought_range: Range
    spent: float
    verdict: Verdict  # on whether it paid
    units: Difference  # in what was valued
    scale: float  # the units that a difference of one brings, in the wanted direction
    takers: float  # of an incentive

    @property
    def gain(self) -> float:
        return self.brought - self.spent

    @property
    def interval(self) -> Range:
        return Range(*(edge - self.spent for edge in self.brought_range))


def earnings(trial: Trial, effect: ArmEffect, costs: Costs) -> Earnings | None:
    """None where no cause can be claimed."""
    found, each = _in_money(trial, effect, costs)
    if effect.doubt or found.interval is None:
        return None
    rate = effect.found.treated_mean if trial.sign > 0 else 1 - effect.found.treated_mean
    takers = found.weight * rate * trial.arms.is_yes_no
    spent = found.weight * costs.action_cost + takers * costs.incentive + costs.fixed_cost
    scale = trial.sign * found.weight
    low, high = sorted(edge * scale * each for edge in found.interval)
    # The range makes no allowance for the other treatments, so money alone never makes a winner.
    verdict: Verdict = (
        "better" if low > spent and effect.verdict == "better" else "worse" if high < spent else "unclear"
    )
    return Earnings(found.difference * scale * each, Range(low, high), spent, verdict, found, scale, takers)


def _in_money(trial: Trial, effect: ArmEffect, costs: Costs) -> tuple[Difference, float]:
    """A difference, and what one unit of it is worth."""
    if not isinstance(costs.case_value, str):
        return effect.found, costs.case_value
    name = trial.predictions.table.find(costs.case_value, "case_value")
    tallies = trial.memo.get("tallies of worth", (trial, name), lambda: _by_worth(trial, name))
    within = (effect.strata.edges, effect.strata.kept) if effect.strata else ()
    return compare(tallies[effect.place], tallies[0], False, *within), 1.0


def _by_worth(trial: Trial, name: str) -> tuple[ArmTally, ...]:
    model, arms = replace(trial.model, judged=rows_by_worth(trial, name)), replace(trial.arms, is_yes_no=False)
    return tally_arms(trial.predictions.table, model, arms, trial.control.lower_is_likelier)


def rows_by_worth(trial: Trial, name: str, model: Model[Any] | None = None) -> UsableRows:
    """The rows, with each outcome times its own worth."""
    table, rows = trial.predictions.table, (model or trial.model).judged
    if not isinstance(rows, UsableRows) or trial.options.get("base_rate"):
        cause = "A worth from a column needs all of a trial's rows in memory, in their real proportions."
        raise InputError(cause, "Give one amount for all.", setting="case_value")
    rows = rows.with_weight()
    worth = np.where(rows.actual == 0, 0.0, table.column(name).numbers()[rows.positions])
    if len(unusable := rows.positions[~(np.abs(worth) <= LARGEST_AMOUNT)]):
        raise no_amount(name, table.where(unusable), "case_value")
    return replace(rows, actual=worth * rows.actual)
