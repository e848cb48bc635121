"""The user's money applied to a trial's arms."""

from dataclasses import replace
from typing import Any

from ....data import Model, UsableRows
from ....data.arms import arm_codes, tally_arms
from ....data.array_rows import ArrayColumns
from ....data.row_source import Values
from ....options.values import share
from ....stats.uplift import Contrast
from ....stats.value import Costs
from ..trial.analysis import Trial
from ..trial.money import rows_by_worth
from ..trial.targeting import Finder, compared


def row_worths(trial: Trial, model: Model[Any], costs: Costs) -> UsableRows:
    """Give the rows with what the outcome of each is worth, less any incentive that it took."""
    assert isinstance(costs.case_value, str)
    table = trial.predictions.table
    rows = rows_by_worth(trial, table.find(costs.case_value, "case_value"), model)
    is_treated = arm_codes(ArrayColumns(table, rows.positions), trial.arms) > 0
    takes = is_treated & ((model.judged.with_weight().actual > 0) == (trial.sign > 0))
    return replace(rows, actual=trial.sign * rows.actual - costs.incentive * takes + 0.0)


def contrast_of(trial: Trial, finder: Finder, costs: Costs | None, among: Values | None = None) -> Contrast:
    """What acting adds: in money if there are costs, and on the rows for which `among` is 1 if that is given."""
    contrast, model, arms = finder.contrast, finder.model, trial.arms
    assert contrast is not None
    if costs and isinstance(costs.case_value, str):
        model, arms = replace(model, judged=row_worths(trial, model, costs)), replace(arms, is_yes_no=False)
        contrast = Contrast(contrast.arms, is_yes_no=False, each_row=-costs.action_cost)
    elif costs:  # all of the treated who end as wanted take the incentive
        worth, incentive = trial.sign * float(costs.case_value), costs.incentive
        each_row = -costs.action_cost - incentive * (trial.sign < 0)
        contrast = replace(contrast, factors=(worth - trial.sign * incentive, -worth), each_row=each_row)
    if among is None and model is finder.model:
        return contrast
    is_lower, base_rate = contrast.arms[0].lower_is_likelier, share(trial.options.get("base_rate"), "base_rate")
    tallies = tally_arms(trial.predictions.table, model, arms, is_lower, base_rate, among)
    alike = compared(trial, finder.effect, (tallies[finder.effect.place], tallies[0]))
    assert alike is not None
    return replace(contrast, arms=alike)
