"""Which of a trial's figures a report may show."""

import numpy as np

from ....data import UsableRows
from ....data.arms import arm_codes
from ....data.array_rows import ArrayColumns
from ....stats import disclosure
from ....stats.disclosure import FEWEST_ROWS, Rule
from .analysis import Trial
from .money import rows_by_worth


def hidden_arms(trial: Trial) -> list[bool]:
    """Whether each arm's mean would give a row away, by itself or when taken from the totals of a judged model."""
    sums = [each.whole for each in trial.tallies]
    rows, weight, total, squares, cross = (
        np.array([getattr(each, part) for each in sums]) for part in ("rows", "weight", "total", "squares", "cross")
    )
    rules = [disclosure.at_least(FEWEST_ROWS, rows)]
    if any(each.parts for each in trial.tallies):
        alone = -1 - np.arange(FEWEST_ROWS)  # no two rows of such an arm share a cluster
        rules.append(
            disclosure.several_clusters(rows, [each.parts.clusters if each.parts else alone for each in trial.tallies])
        )
    if trial.arms.is_yes_no:
        cases = np.round(rows * np.array([each.mean for each in sums]), 9)
        rules.append(disclosure.mixed(cases, rows - cases))
        if (weight**2 < rows * squares * (1 - 1e-9)).any():  # the weights vary, so a count is a sum of amounts
            sides = (total, cross), (weight - total, squares - cross)
            rules += [disclosure.undominated(rows * (size > 0), size, of_squares) for size, of_squares in sides]
    else:
        rules += [disclosure.undominated(rows, weight, squares), _of_amounts(trial, trial.model.judged.with_weight())]
    hidden = disclosure.with_complement(rules)
    outside = trial.model.judged.row_count - rows.sum()
    if not trial.arms.is_alone and 0 < outside < disclosure.LARGE_GROUP:  # the whole less the arms gives those rows
        hidden[np.argmin(rows)] = True
    return list(map(bool, hidden))


def hidden_worths(trial: Trial, column: str) -> list[bool]:
    """The same for each arm's total of a worth that comes from a column."""
    rows = rows_by_worth(trial, trial.predictions.table.find(column, "case_value"))
    return list(map(bool, disclosure.with_complement([_of_amounts(trial, rows)])))


def _of_amounts(trial: Trial, rows: UsableRows) -> Rule:
    count = len(trial.tallies)
    codes = arm_codes(ArrayColumns(trial.predictions.table, rows.positions), trial.arms)
    rule = disclosure.amounts(rows.actual / (np.abs(rows.actual).max() or 1)).times(rows.repeats).by(codes, count + 1)
    return Rule(rule.is_broken, [each[:count] for each in rule.sums])
